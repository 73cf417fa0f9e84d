// Writes a model as glTF: one mesh per level of detail, of which the default scene shows the first.

/** Returns the JSON document and its buffer. Every accessor has a tightly packed view of its own. */
export function encodeGltf(name, material, lods, isCutOut) {
    const parts = [];
    const bufferViews = [];
    const accessors = [];
    let byteOffset = 0;
    const accessor = (ArrayType, type, rows, bounds = {}) => {
        const bytes = Buffer.from(ArrayType.from(rows.flat()).buffer);
        const isIndex = ArrayType === Uint16Array;
        parts.push(bytes, Buffer.alloc(bytes.length % 4));
        bufferViews.push({ buffer: 0, byteOffset, byteLength: bytes.length, target: isIndex ? 34963 : 34962 });
        byteOffset += bytes.length + (bytes.length % 4);
        const componentType = isIndex ? 5123 : 5126;
        return (
            accessors.push({ bufferView: bufferViews.length - 1, componentType, type, count: rows.length, ...bounds }) -
            1
        );
    };

    const meshes = lods.map(({ mesh, error_m }, lod) => {
        const extreme = pick => [0, 1, 2].map(axis => Math.fround(pick(...mesh.positions.map(p => p[axis]))));
        const attributes = {
            POSITION: accessor(Float32Array, 'VEC3', mesh.positions, {
                min: extreme(Math.min),
                max: extreme(Math.max),
            }),
            NORMAL: accessor(Float32Array, 'VEC3', mesh.normals),
            TANGENT: accessor(Float32Array, 'VEC4', mesh.tangents),
            TEXCOORD_0: accessor(Float32Array, 'VEC2', mesh.uvs),
        };
        const indices = accessor(Uint16Array, 'SCALAR', mesh.triangles.flat());
        return { name: `lod${lod}`, extras: { error_m }, primitives: [{ attributes, indices, material: 0 }] };
    });

    const json = {
        asset: { version: '2.0' },
        scene: 0,
        scenes: [{ nodes: [0] }],
        nodes: [{ name, mesh: 0 }],
        meshes,
        materials: [
            {
                pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0, roughnessFactor: 0.7 },
                normalTexture: { index: 1 },
                ...(isCutOut && { alphaMode: 'MASK', doubleSided: true }),
            },
        ],
        textures: [{ source: 0 }, { source: 1 }],
        images: [{ uri: `${material}_albedo.png` }, { uri: `${material}_normal.png` }],
        accessors,
        bufferViews,
        buffers: [{ uri: `${name}.bin`, byteLength: byteOffset }],
    };
    return { json, buffer: Buffer.concat(parts) };
}
