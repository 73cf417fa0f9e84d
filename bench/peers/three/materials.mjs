// Node materials. Each function returns two for one kind of surface: `color` and `caster`.
import * as THREE from 'three/webgpu';
import {
    Fn,
    If,
    attribute,
    faceDirection,
    ivec2,
    mix,
    normalGeometry,
    positionGeometry,
    tangentGeometry,
    texture,
    textureLoad,
    uv,
    vec3,
    vec4,
} from 'three/tsl';
import { frameUniform } from './lighting.mjs';

// The built-in transform multiplies by the model, view and projection matrices in turn.
const clipFromWorld = frameUniform(new THREE.Matrix4()).onRenderUpdate(({ camera }, { value }) =>
    value.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
);

const material = (position, fragmentNode, options) =>
    Object.assign(
        new THREE.NodeMaterial(),
        { vertexNode: clipFromWorld.mul(vec4(position, 1)), fragmentNode },
        options,
    );

/** Back faces cast, as three.js has it, so they need no bias. */
const opaque = (position, color) => ({
    color: material(position, vec4(color, 1)),
    caster: material(position, vec4(0), { side: THREE.BackSide }),
});

const decode = texel => texel.xyz.mul(2).sub(1);
const bend = (n, tangent, normal) => tangent.mul(n.x).add(normal.cross(tangent).mul(n.y)).add(normal.mul(n.z));

/** Alpha becomes coverage over about a pixel. Both sides cast, so they need a bias. */
function cutOut(position, alpha, color) {
    const side = THREE.DoubleSide;
    const covered = Fn(() => {
        const value = alpha.toVar();
        const coverage = value.sub(0.5).div(value.fwidth().max(1e-4)).add(0.5).toVar();
        coverage.lessThanEqual(0).discard();
        return vec4(color, coverage.min(1));
    })();
    const tested = Fn(() => {
        alpha.lessThan(0.5).discard();
        return vec4(0);
    })();
    return {
        color: material(position, covered, { side, alphaToCoverage: true }),
        caster: material(position, tested, {
            side,
            polygonOffset: true,
            polygonOffsetFactor: 1.5,
            polygonOffsetUnits: 64,
        }),
    };
}

/** Instances carry `origin`, `basis` (cosine and sine of the yaw, and scale) and `tint`. */
export function modelMaterials(lighting, { albedo, normal, isCutOut }, hasTeams) {
    const basis = attribute('basis', 'vec3');
    const turn = v => vec3(v.x.mul(basis.x).add(v.z.mul(basis.y)), v.y, v.z.mul(basis.x).sub(v.x.mul(basis.y)));
    const position = turn(positionGeometry).mul(basis.z).add(attribute('origin', 'vec3'));
    const texel = texture(albedo, uv());
    const bent = bend(
        decode(texture(normal, uv())),
        turn(tangentGeometry).toVarying(),
        turn(normalGeometry).toVarying(),
    );
    const tinted = hasTeams ? texel.rgb.mul(mix(attribute('tint', 'vec3'), vec3(1), texel.a)) : texel.rgb;
    const color = lighting.shade(tinted, isCutOut ? bent.mul(faceDirection) : bent, position.toVarying());
    return isCutOut ? cutOut(position, texel.a, color) : opaque(position, color);
}

/** `surface` holds a normal and a height per sample. Vertices are sample offsets, with y lowering the skirts. */
export function terrainMaterials(lighting, { samples, size_m, layer_repeat_m }, surface, splat, layers) {
    const sample = positionGeometry.xz.add(attribute('origin', 'vec3').xz);
    const texel = textureLoad(surface, ivec2(sample));
    const xz = sample.mul(size_m / (samples - 1)).sub(size_m / 2);
    const position = vec3(xz.x, texel.w.add(positionGeometry.y), xz.y);
    const [point, n] = [position.toVarying(), texel.xyz.toVarying()];
    const color = Fn(() => {
        const [albedo, bump] = [vec3(0).toVar(), vec3(0).toVar()];
        const at = point.xz.div(layer_repeat_m).toVar();
        const weights = texture(splat, point.xz.div(size_m).add(0.5)).toVar();
        for (const [i, layer] of layers.entries()) {
            const weight = weights['xyzw'[i]];
            If(weight.greaterThan(0), () => {
                albedo.addAssign(texture(layer.albedo, at).rgb.mul(weight));
                bump.addAssign(decode(texture(layer.normal, at)).mul(weight));
            });
        }
        return lighting.shade(albedo, bend(bump, vec3(n.y, n.x.negate(), 0), n), point);
    })();
    return opaque(position, color);
}

export function waterMaterials(lighting, { repeat_m }, { albedo, normal }) {
    const point = positionGeometry.toVarying();
    const at = point.xz.div(repeat_m);
    const n = decode(texture(normal, at));
    return opaque(positionGeometry, lighting.shade(texture(albedo, at).rgb, vec3(n.x, n.z, n.y.negate()), point));
}
