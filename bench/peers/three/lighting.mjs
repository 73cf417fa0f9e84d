// The sun, its cascades and the sky. three.js fits the cascades; drawing and reading them here spares the
// built-in lights' view space, Fresnel term, blending of cascades and separate clear.
import * as THREE from 'three/webgpu';
import { Fn, If, cameraPosition, float, mix, renderGroup, texture, uniform, vec2, vec3, vec4 } from 'three/tsl';
import { SunLight } from 'three/addons/lights/SunLight.js';

const shininess = 12;
const specular = 0.017;
const taps = [
    [-0.5, -0.5],
    [0.5, -0.5],
    [-0.5, 0.5],
    [0.5, 0.5],
];

export const frameUniform = value => uniform(value).setGroup(renderGroup);

function createAtlas(size) {
    const depthTexture = Object.assign(new THREE.DepthTexture(2 * size, size), {
        compareFunction: THREE.LessEqualCompare,
        minFilter: THREE.LinearFilter,
        magFilter: THREE.LinearFilter,
    });
    return new THREE.RenderTarget(2 * size, size, { count: 0, depthTexture });
}

export class Lighting {
    #light = new SunLight();
    #atlasFromWorld = [0, 1].map(() => frameUniform(new THREE.Matrix4()));
    #depthFromWorld = frameUniform(new THREE.Vector4());
    #ends = frameUniform(new THREE.Vector2());

    constructor(renderer, { sun, ambient }) {
        Object.assign(this, {
            renderer,
            sun,
            ambient,
            atlas: createAtlas(sun.shadow_size),
            shadow: this.#light.shadow,
        });
        this.#light.position.fromArray(sun.toward);
        this.#light.updateMatrixWorld();
        this.shadow.mapSize.setScalar(sun.shadow_size);
        this.shadow.camera.coordinateSystem = renderer.coordinateSystem;
    }

    /** Fits the cascades to the camera, and returns the depths between which they lie. */
    follow(camera, shadowFar) {
        this.shadow.camera.far = shadowFar;
        this.shadow.updateMatrices(this.#light, camera);
        const flipRows = new THREE.Matrix4().makeScale(1, -1, 1).setPosition(0, 1, 0);
        for (const [i, { value }] of this.#atlasFromWorld.entries())
            value.multiplyMatrices(flipRows, this.shadow.getMatrix(i));
        const view = camera.matrixWorldInverse.elements;
        this.#depthFromWorld.value.set(view[2], view[6], view[10], view[14]).negate();
        const splits = this.shadow._cascadeSplits;
        this.#ends.value.set(splits[1], splits[2]);
        return splits;
    }

    draw(cascades) {
        const { renderer, atlas } = this;
        renderer.setRenderTarget(atlas);
        for (const [i, { scene, camera }] of cascades.entries()) {
            atlas.viewport.copy(this.shadow.getViewport(i)).multiplyScalar(atlas.height);
            renderer.autoClear = i === 0;
            renderer.render(scene, camera);
        }
        renderer.autoClear = true;
    }

    #sunlitShare(position) {
        const { depthTexture, width, height } = this.atlas;
        const point = vec4(position, 1).toVar();
        const depth = point.dot(this.#depthFromWorld).toVar();
        const share = float(1).toVar();
        If(depth.lessThan(this.#ends.y), () => {
            const [near, far] = this.#atlasFromWorld.map(matrix => matrix.mul(point).xyz);
            const at = depth.lessThan(this.#ends.x).select(near, far).toVar();
            const tap = ([x, y]) => texture(depthTexture, at.xy.add(vec2(x / width, y / height))).compare(at.z);
            share.assign(
                taps
                    .map(tap)
                    .reduce((sum, value) => sum.add(value))
                    .mul(0.25),
            );
        });
        return share;
    }

    /** Blinn-Phong in world space. What faces away from the sun reads no shadow. */
    shade(albedoNode, normalNode, position) {
        const toward = vec3(...this.sun.toward);
        return Fn(() => {
            const albedo = albedoNode.toVar();
            const normal = normalNode.normalize().toVar();
            const sky = mix(vec3(...this.ambient.ground), vec3(...this.ambient.sky), normal.y.mul(0.5).add(0.5));
            const color = albedo.mul(sky).toVar();
            const facing = normal.dot(toward).toVar();
            If(facing.greaterThan(0), () => {
                const halfway = cameraPosition.sub(position).normalize().add(toward).normalize();
                const highlight = normal.dot(halfway).max(1e-3).pow(shininess).mul(specular);
                const sunlight = vec3(...this.sun.irradiance).mul(facing.mul(this.#sunlitShare(position)));
                color.addAssign(
                    albedo
                        .mul(1 / Math.PI)
                        .add(highlight)
                        .mul(sunlight),
                );
            });
            return color;
        })();
    }
}
