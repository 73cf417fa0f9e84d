// Terrain as instanced, skirted grid patches that fetch their heights in the vertex shader.
import * as THREE from 'three/webgpu';
import { BatchSet, drawOrder } from './batches.mjs';
import { terrainMaterials } from './materials.mjs';

function patchGeometry(cells, step, skirtDepth) {
    const last = cells / step + 2;
    const positions = [];
    const indices = [];
    const coordinate = i => Math.min(cells, Math.max(0, (i - 1) * step));
    for (let row = 0; row <= last; row++) {
        for (let column = 0; column <= last; column++) {
            const isSkirt = row % last === 0 || column % last === 0;
            const d = positions.length / 3;
            const b = d - last - 1;
            positions.push(coordinate(column), isSkirt ? -skirtDepth : 0, coordinate(row));
            if (row > 0 && column > 0) indices.push(b - 1, d, b, b - 1, d - 1, d);
        }
    }
    return new THREE.BufferGeometry()
        .setIndex(indices)
        .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3));
}

function surfaceTexture({ samples, size_m }, heightAt) {
    const data = new Float32Array(samples * samples * 4);
    const step = size_m / (samples - 1);
    const normal = new THREE.Vector3();
    for (let i = 0; i < samples * samples; i++) {
        const x = (i % samples) * step - size_m / 2;
        const z = Math.floor(i / samples) * step - size_m / 2;
        normal.set(
            heightAt(x - step, z) - heightAt(x + step, z),
            2 * step,
            heightAt(x, z - step) - heightAt(x, z + step),
        );
        normal.normalize().toArray(data, 4 * i)[4 * i + 3] = heightAt(x, z);
    }
    return Object.assign(new THREE.DataTexture(data, samples, samples, THREE.RGBAFormat, THREE.FloatType), {
        needsUpdate: true,
    });
}

/** Returns a function that refills the terrain's batches. */
export function terrainPatches(assets, lighting, views, heightAt) {
    const { terrain, water } = assets.description;
    const { cells, steps, skirt_m } = terrain.patches;
    const materials = terrainMaterials(
        lighting,
        terrain,
        surfaceTexture(terrain, heightAt),
        assets.texture(terrain.splat),
        terrain.layers.map(assets.maps),
    );
    const width = (cells * terrain.size_m) / (terrain.samples - 1);
    const patches = assets
        .table(terrain.patches)
        .filter(row => row[3] > water.level_m)
        .map(([column, row, low, high, casts, ...errors]) => {
            const x = (column / (terrain.samples - 1) - 0.5) * terrain.size_m;
            const z = (row / (terrain.samples - 1) - 0.5) * terrain.size_m;
            const box = new THREE.Box3(new THREE.Vector3(x, low, z), new THREE.Vector3(x + width, high, z + width));
            return {
                box,
                views: casts ? views.length : 1,
                sphere: box.getBoundingSphere(new THREE.Sphere()),
                errors: Float64Array.from(errors),
                record: Float32Array.of(column, 0, row, 0, 0, 0, 0, 0, 0),
            };
        });
    const batches = new BatchSet(
        views,
        steps.map(step => patchGeometry(cells, step, skirt_m)),
        materials,
        patches.length,
        drawOrder.terrain,
    );

    return ({ eye, metresPerPixel }, margin) => {
        for (const patch of patches) patch.distance = Math.max(0, patch.box.distanceToPoint(eye) - margin);
        for (const {
            record,
            sphere: { center, radius },
            errors,
            distance,
            views,
        } of patches.sort((a, b) => a.distance - b.distance)) {
            batches.add(
                record,
                0,
                center.x,
                center.y,
                center.z,
                radius + margin,
                errors,
                1,
                distance * metresPerPixel,
                views,
            );
        }
        batches.upload();
    };
}
