// Culling and level selection into instanced draws: one per shape, level of detail and view.
import * as THREE from 'three/webgpu';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

/** Floats per instance: origin, basis, tint. */
export const stride = 9;

/** The camera or a shadow cascade. Each draws only the batches on its own layer. */
export class View {
    texelSize = 0; // Casters need no detail finer than a shadow texel.

    constructor(camera, layer) {
        Object.assign(this, { camera, layer });
        camera.layers.set(layer);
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

/** Casters need positions only, so their vertices can be shared across creases and seams. */
const weld = ({ index, attributes }) =>
    mergeVertices(new THREE.BufferGeometry().setIndex(index).setAttribute('position', attributes.position));

class Batch {
    count = 0;

    constructor(source, material, capacity, layer) {
        this.buffer = new THREE.InstancedInterleavedBuffer(new Float32Array(capacity * stride), stride);
        const geometry = new THREE.InstancedBufferGeometry().setIndex(source.index);
        Object.assign(geometry.attributes, source.attributes);
        for (const [i, name] of ['origin', 'basis', 'tint'].entries()) {
            geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(this.buffer, 3, 3 * i));
        }
        this.mesh = Object.assign(new THREE.Mesh(geometry, material), {
            frustumCulled: false,
            matrixAutoUpdate: false,
            castShadow: true,
            receiveShadow: true,
        });
        this.mesh.layers.set(layer);
    }

    add(records, offset) {
        const target = this.buffer.array;
        const first = stride * this.count++;
        for (let i = 0; i < stride; i++) target[first + i] = records[offset + i];
    }

    upload() {
        this.mesh.visible = this.count > 0;
        this.mesh.geometry.instanceCount = this.count;
        this.buffer.clearUpdateRanges();
        this.buffer.addUpdateRange(0, this.count * stride);
        this.buffer.needsUpdate = true;
        this.count = 0;
    }
}

/** The batches of one shape. */
export class BatchSet {
    constructor(scene, views, lods, material, capacity, renderOrder = 0) {
        this.views = views;
        const casters = lods.map(weld);
        this.batches = views.map(({ layer }) =>
            (layer ? casters : lods).map(geometry => new Batch(geometry, material, capacity, layer)),
        );
        for (const levels of this.batches) {
            for (const [lod, { mesh }] of levels.entries()) {
                mesh.renderOrder = renderOrder + lod; // Finer levels are nearer, and hide what follows.
                scene.add(mesh);
            }
        }
    }

    /** Adds a record to every view that sees its bounding sphere, at the coarsest level within `tolerance`. */
    add(records, offset, x, y, z, radius, errors, errorScale, tolerance) {
        for (let v = 0; v < this.views.length; v++) {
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
