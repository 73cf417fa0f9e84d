// Blinn-Phong node materials; on this scene the standard material looks alike and costs more.
import { MeshPhongNodeMaterial } from 'three/webgpu';
import {
    Fn,
    If,
    attribute,
    cameraViewMatrix,
    ivec2,
    mix,
    positionGeometry,
    positionWorld,
    tangentGeometry,
    normalGeometry,
    texture,
    textureLoad,
    uv,
    vec2,
    vec3,
} from 'three/tsl';

const phong = nodes => Object.assign(new MeshPhongNodeMaterial({ specular: 0x303030, shininess: 12 }), nodes);
const decode = texel => texel.xyz.mul(2).sub(1);
const toView = (n, tangent, bitangent, normal) =>
    cameraViewMatrix.transformDirection(tangent.mul(n.x).add(bitangent.mul(n.y)).add(normal.mul(n.z)));

/** Cheaper than the built-in filter's five rotated taps. */
export const fourTapFilter = Fn(({ depthTexture, shadowCoord, shadow: { mapSize } }) =>
    [
        [-0.5, -0.5],
        [0.5, -0.5],
        [-0.5, 0.5],
        [0.5, 0.5],
    ]
        .map(([x, y]) =>
            texture(depthTexture, shadowCoord.xy.add(vec2(x / mapSize.x, y / mapSize.y))).compare(shadowCoord.z),
        )
        .reduce((sum, tap) => sum.add(tap))
        .mul(0.25),
);

/** Instances carry `origin`, `basis` (cosine and sine of the yaw, and scale) and `tint`. */
export function modelMaterial({ albedo, normal }) {
    const basis = attribute('basis', 'vec3');
    const color = texture(albedo, uv());
    const turn = v => vec3(v.x.mul(basis.x).add(v.z.mul(basis.y)), v.y, v.z.mul(basis.x).sub(v.x.mul(basis.y)));
    const n = turn(normalGeometry).toVarying();
    const t = turn(tangentGeometry).toVarying();
    return phong({
        positionNode: turn(positionGeometry).mul(basis.z).add(attribute('origin', 'vec3')),
        colorNode: color.rgb.mul(mix(attribute('tint', 'vec3'), vec3(1), color.a)),
        normalNode: toView(decode(texture(normal, uv())), t, n.cross(t), n),
    });
}

/** `surface` holds a normal and a height per sample. Vertices are sample offsets, with y lowering the skirts. */
export function terrainMaterial({ samples, size_m, layer_repeat_m }, surface, splat, layers) {
    const sample = positionGeometry.xz.add(attribute('origin', 'vec3').xz);
    const texel = textureLoad(surface, ivec2(sample));
    const xz = sample.mul(size_m / (samples - 1)).sub(size_m / 2);
    const n = texel.xyz.toVarying();
    const weights = texture(splat, positionWorld.xz.div(size_m).add(0.5));
    const blend = read =>
        Fn(() => {
            const sum = vec3(0).toVar();
            const at = positionWorld.xz.div(layer_repeat_m).toVar();
            const w = weights.toVar();
            for (const [i, layer] of layers.entries()) {
                If(w['xyzw'[i]].greaterThan(0), () => {
                    sum.addAssign(read(layer, at).mul(w['xyzw'[i]]));
                });
            }
            return sum;
        })();
    const t = vec3(n.y, n.x.negate(), 0);
    return phong({
        positionNode: vec3(xz.x, texel.w.add(positionGeometry.y), xz.y),
        colorNode: blend((layer, at) => texture(layer.albedo, at).rgb),
        normalNode: toView(
            blend((layer, at) => decode(texture(layer.normal, at))),
            t,
            n.cross(t),
            n,
        ),
    });
}

export function waterMaterial({ repeat_m }, { albedo, normal }) {
    const at = positionWorld.xz.div(repeat_m);
    return phong({
        colorNode: texture(albedo, at).rgb,
        normalNode: toView(decode(texture(normal, at)), vec3(1, 0, 0), vec3(0, 0, -1), vec3(0, 1, 0)),
    });
}
