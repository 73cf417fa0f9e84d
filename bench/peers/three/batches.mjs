// Culling and level selection into instanced draws: one per shape, level of detail and view.
import * as THREE from 'three/webgpu';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

/** Floats per instance: origin, basis, tint. */
export const stride = 9;

/** Each kind hides those after it. Within a kind, finer levels are nearer and come first. */
export const drawOrder = { opaque: 0, cutOut: 10, terrain: 20, water: 30 };

/** The camera or a shadow cascade, with a scene of the batches that it draws. */
export class View {
    scene = Object.assign(new THREE.Scene(), { matrixWorldAutoUpdate: false });
    texelSize = 0; // Casters need no detail finer than a shadow texel.

    constructor(camera) {
        this.camera = camera;
    }

    follow() {
        const { projectionMatrix, matrixWorldInverse, coordinateSystem } = this.camera;
        this.frustum = new THREE.Frustum().setFromProjectionMatrix(
            projectionMatrix.clone().multiply(matrixWorldInverse),
            coordinateSystem,
        );
        this.planes = Float64Array.from(this.frustum.planes.flatMap(({ normal, constant }) => [...normal, constant]));
    }

    /** Keeps only casters whose shadow can enter the main view between two depths before it reaches `floorY`. */
    followCascade(main, near, far, sun, floorY) {
        const toward = new THREE.Vector3(...sun.toward);
        const slice = main.frustum.clone().planes;
        slice[4].constant += far - main.camera.far;
        slice[5].constant -= near - main.camera.near;
        this.planes = Float64Array.from(
            slice.flatMap(({ normal, constant }) => {
                const reach = Math.max(0, -normal.dot(toward)) / toward.y;
                return [normal.x, normal.y + reach, normal.z, constant - reach * floorY].map(
                    value => value / (1 + reach),
                );
            }),
        );
        this.texelSize = (this.camera.right - this.camera.left) / sun.shadow_size;
    }

    sees(x, y, z, radius) {
        const p = this.planes;
        for (let i = 0; i < 24; i += 4) if (p[i] * x + p[i + 1] * y + p[i + 2] * z + p[i + 3] < -radius) return false;
        return true;
    }
}

/** Casters need few attributes, so their vertices can be shared across creases and seams. */
function weld({ index, attributes: { position, uv } }, keepsUv) {
    const geometry = new THREE.BufferGeometry().setIndex(index).setAttribute('position', position);
    return mergeVertices(keepsUv ? geometry.setAttribute('uv', uv) : geometry);
}

class Batch {
    count = 0;

    constructor(scene, source, material, renderOrder, capacity) {
        this.buffer = new THREE.InstancedInterleavedBuffer(new Float32Array(capacity * stride), stride);
        this.geometry = new THREE.InstancedBufferGeometry().setIndex(source.index);
        Object.assign(this.geometry.attributes, source.attributes);
        for (const [i, name] of ['origin', 'basis', 'tint'].entries()) {
            this.geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(this.buffer, 3, 3 * i));
        }
        this.mesh = Object.assign(new THREE.Mesh(this.geometry, material), { frustumCulled: false, renderOrder });
        scene.add(this.mesh);
    }

    add(records, offset) {
        const target = this.buffer.array;
        const first = stride * this.count++;
        for (let i = 0; i < stride; i++) target[first + i] = records[offset + i];
    }

    upload() {
        this.mesh.visible = this.count > 0;
        this.geometry.instanceCount = this.count;
        this.buffer.clearUpdateRanges();
        this.buffer.addUpdateRange(0, this.count * stride);
        this.buffer.needsUpdate = true;
        this.count = 0;
    }
}

/** The batches of one shape. */
export class BatchSet {
    constructor(views, lods, { color, caster }, capacity, order) {
        const [main, ...cascades] = views;
        const casters = lods.map(geometry => weld(geometry, order === drawOrder.cutOut));
        const levels = ({ scene }, geometries, material) =>
            geometries.map((geometry, lod) => new Batch(scene, geometry, material, order + lod, capacity));
        this.views = views;
        this.batches = [levels(main, lods, color), ...cascades.map(view => levels(view, casters, caster))];
    }

    /** Adds a record to each of the first views that sees its bounding sphere, at the coarsest level within `tolerance`. */
    add(records, offset, x, y, z, radius, errors, errorScale, tolerance, viewCount = this.views.length) {
        for (let v = 0; v < viewCount; v++) {
            const view = this.views[v];
            if (!view.sees(x, y, z, radius)) continue;
            const limit = Math.max(tolerance, view.texelSize) / errorScale;
            let lod = errors.length - 1;
            while (errors[lod] > limit) lod--;
            this.batches[v][lod].add(records, offset);
        }
    }

    upload() {
        for (const levels of this.batches) for (const batch of levels) batch.upload();
    }
}
