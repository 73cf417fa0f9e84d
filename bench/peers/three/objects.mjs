// Props, buildings and units.
import { BatchSet, drawOrder, stride } from './batches.mjs';
import { modelMaterials } from './materials.mjs';

const cellSize = 64;
const sortedWithin = 200; // Metres within which objects are large enough for their order to matter.

const rangeOf = (records, i, eye) => (records[i * stride] - eye.x) ** 2 + (records[i * stride + 2] - eye.z) ** 2;

export function loadShapes(assets, lighting, views, stillRows, unitRows) {
    const { models } = assets.description;
    const rows = [...stillRows, ...unitRows];
    const withTeams = new Set(unitRows.map(row => models[row[5]].material));
    const known = {};
    return models.map((model, index) => {
        const lods = assets.lods(model);
        const capacity = rows.filter(row => row[5] === index).length;
        known[model.material] ??= modelMaterials(lighting, assets.maps(model.material), withTeams.has(model.material));
        const materials = known[model.material];
        const order = assets.description.materials[model.material].cut_out ? drawOrder.cutOut : drawOrder.opaque;
        lods[0].computeBoundingSphere();
        const { center, radius } = lods[0].boundingSphere;
        return {
            errors: Float64Array.from(model.error_m),
            centreY: center.y,
            radius: radius + Math.hypot(center.x, center.z),
            batches: new BatchSet(views, lods, materials, capacity, order),
        };
    });
}

function select(shape, records, offset, { eye, metresPerPixel }, margin) {
    const scale = records[offset + 5];
    const radius = shape.radius * scale + margin;
    const x = records[offset];
    const y = records[offset + 1] + shape.centreY * scale;
    const z = records[offset + 2];
    const distance = Math.sqrt((x - eye.x) ** 2 + (y - eye.y) ** 2 + (z - eye.z) ** 2);
    shape.batches.add(
        records,
        offset,
        x,
        y,
        z,
        radius,
        shape.errors,
        scale,
        Math.max(0, distance - radius) * metresPerPixel,
    );
}

/** Returns a function that refills the batches of still objects, nearest cells first. */
export function stillObjects(rows, shapes, views) {
    const groups = new Map();
    for (const row of rows) {
        const key = `${Math.floor(row[0] / cellSize)},${Math.floor(row[2] / cellSize)}`;
        (groups.get(key) ?? groups.set(key, []).get(key)).push(row);
    }
    const cells = [...groups.values()].map(members => {
        const [x, y, z] = members[0];
        return {
            x,
            y,
            z,
            radius: Math.max(
                ...members.map(m => Math.hypot(m[0] - x, m[1] - y, m[2] - z) + 2 * m[4] * shapes[m[5]].radius),
            ),
            order: [...members.keys()],
            shapes: members.map(m => shapes[m[5]]),
            records: Float32Array.from(
                members.flatMap(([x, y, z, yaw, scale]) => [x, y, z, Math.cos(yaw), Math.sin(yaw), scale, 1, 1, 1]),
            ),
        };
    });
    const used = new Set(cells.flatMap(cell => cell.shapes));

    return (viewer, margin) => {
        const range = cell => (cell.x - viewer.eye.x) ** 2 + (cell.z - viewer.eye.z) ** 2;
        for (const cell of cells.sort((a, b) => range(a) - range(b))) {
            if (!views.some(view => view.sees(cell.x, cell.y, cell.z, cell.radius + margin))) continue;
            if (range(cell) < sortedWithin ** 2)
                cell.order.sort((a, b) => rangeOf(cell.records, a, viewer.eye) - rangeOf(cell.records, b, viewer.eye));
            for (const i of cell.order) select(cell.shapes[i], cell.records, i * stride, viewer, margin);
        }
        for (const shape of used) shape.batches.upload();
    };
}

/** Returns a function that moves every unit and refills their batches. */
export function movingUnits(rows, shapes, teams, heightAt) {
    const records = Float32Array.from(rows.flatMap(row => [0, 0, 0, 1, 0, 1, ...teams[row[6]]]));
    const used = new Set(rows.map(row => shapes[row[5]]));

    return (viewer, time) => {
        let [yaw, cos, sin] = [0, 1, 0];
        for (let i = 0, offset = 0; i < rows.length; i++, offset += stride) {
            const row = rows[i];
            // The units of a squad follow each other, and face the same way.
            if (yaw !== row[3] + row[4] * time) {
                yaw = row[3] + row[4] * time;
                cos = Math.cos(yaw);
                sin = Math.sin(yaw);
            }
            const x = row[0] - row[2] * cos;
            const z = row[1] + row[2] * sin;
            records[offset] = x;
            records[offset + 1] = heightAt(x, z);
            records[offset + 2] = z;
            records[offset + 3] = cos;
            records[offset + 4] = sin;
            select(shapes[row[5]], records, offset, viewer, 0);
        }
        for (const shape of used) shape.batches.upload();
    };
}
