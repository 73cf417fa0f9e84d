// Reads the scene's files into three.js objects.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as THREE from 'three/webgpu';
import { decodePng } from '../../scene/png.mjs';

export function openAssets(folder) {
    const read = name => readFileSync(join(folder, name));
    const array = (ArrayType, name) => new ArrayType(new Uint8Array(read(name)).buffer);
    const description = JSON.parse(read('scene.json'));

    function texture(name, colorSpace = THREE.NoColorSpace) {
        const { width, height, data } = decodePng(read(name));
        return Object.assign(new THREE.DataTexture(data, width, height), {
            colorSpace,
            generateMipmaps: true,
            minFilter: THREE.LinearMipmapLinearFilter,
            magFilter: THREE.LinearFilter,
            wrapS: THREE.RepeatWrapping,
            wrapT: THREE.RepeatWrapping,
            needsUpdate: true,
        });
    }

    function maps(material) {
        const { albedo, normal, cut_out } = description.materials[material];
        return { albedo: texture(albedo, THREE.SRGBColorSpace), normal: texture(normal), isCutOut: cut_out };
    }

    /** One geometry per level of detail. */
    function lods(model) {
        const gltf = JSON.parse(read(model.file));
        const { buffer } = array(Uint8Array, gltf.buffers[0].uri);
        const attribute = (index, size, ArrayType = Float32Array) => {
            const { bufferView, count } = gltf.accessors[index];
            return new THREE.BufferAttribute(
                new ArrayType(buffer, gltf.bufferViews[bufferView].byteOffset, count * size).slice(),
                size,
            );
        };
        return gltf.meshes.map(({ primitives: [{ attributes, indices }] }) =>
            new THREE.BufferGeometry()
                .setIndex(attribute(indices, 1, Uint16Array))
                .setAttribute('position', attribute(attributes.POSITION, 3))
                .setAttribute('normal', attribute(attributes.NORMAL, 3))
                .setAttribute('tangent', attribute(attributes.TANGENT, 4))
                .setAttribute('uv', attribute(attributes.TEXCOORD_0, 2)),
        );
    }

    function table({ file, count, columns }) {
        const values = array(Float32Array, file);
        return Array.from({ length: count }, (_, row) => values.subarray(row * columns, (row + 1) * columns));
    }

    return { description, array, texture, maps, lods, table };
}
