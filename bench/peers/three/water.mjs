// The water: one quad over each terrain patch that is not wholly dry, and a ring of long ones around the map.
import * as THREE from 'three/webgpu';
import { drawOrder } from './batches.mjs';
import { waterMaterials } from './materials.mjs';

export function waterPlane(assets, lighting) {
    const { terrain, water } = assets.description;
    const patches = assets.table(terrain.patches);
    const across = Math.sqrt(patches.length);
    const last = across + 2;
    const positions = [];
    const indices = [];
    const coordinate = i => (i % last ? ((i - 1) / across - 0.5) * terrain.size_m : (i ? 0.5 : -0.5) * water.size_m);
    const isDry = (column, row) =>
        [column, row].every(i => i >= 0 && i < across) && patches[row * across + column][2] > water.level_m;
    for (let row = 0; row <= last; row++) {
        for (let column = 0; column <= last; column++) {
            const d = positions.length / 3;
            const b = d - last - 1;
            positions.push(coordinate(column), water.level_m, coordinate(row));
            if (row > 0 && column > 0 && !isDry(column - 2, row - 2)) indices.push(b - 1, d, b, b - 1, d - 1, d);
        }
    }
    const geometry = new THREE.BufferGeometry()
        .setIndex(indices)
        .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3));
    const { color } = waterMaterials(lighting, water, assets.maps(water.material));
    return Object.assign(new THREE.Mesh(geometry, color), { renderOrder: drawOrder.water });
}
