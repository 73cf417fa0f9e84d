// Frame time against scene size: a square of tanks or trees that fills the picture, however many there are.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { heightSampler } from '../scene/island.mjs';
import { measure } from './programs.mjs';
import { copyScene, highgroundBench, work } from './renderers.mjs';

const counts = [1e3, 1e4, 1e5, 3e5, 1e6];
const spacing = 7;
const mapScale = 8; // The island then holds a million.

/** A table's row for the `i`th object; `model` finds an index by name. */
const kinds = {
    units: ({ x, z }, model) => [x, z, 5, 0, 0.5, model('heavy_tank'), (x > 0) + 2 * (z > 0)],
    props: ({ x, y, z, i }, model) => [x, y, z, i % 7, 1, model(i % 3 ? 'broadleaf' : 'conifer')],
};

function fillSquare(description, folder, kind, count) {
    const { terrain, models, cameras } = description;
    terrain.size_m *= mapScale;
    const heightAt = heightSampler(
        new Uint16Array(new Uint8Array(readFileSync(join(folder, terrain.heights))).buffer),
        terrain,
    );
    const model = name => models.findIndex(entry => entry.name === name);
    const side = Math.ceil(Math.sqrt(count));
    for (const name of ['units', 'props', 'buildings']) {
        const table = Object.assign(description[name], { count: name === kind ? count : 0 });
        const values = new Float32Array(table.count * table.columns);
        for (let i = 0; i < table.count; i++) {
            const [x, z] = [i % side, Math.floor(i / side)].map(step => (step - side / 2) * spacing);
            values.set(kinds[kind]({ x, y: heightAt(x, z), z, i }, model), i * table.columns);
        }
        writeFileSync(join(folder, table.file), values);
    }

    const [width, ground] = [side * spacing, heightAt(0, 0)];
    Object.assign(
        cameras.find(({ name }) => name === 'strategic'),
        {
            eye: [0, ground + 1.2 * width, width],
            target: [0, ground, 0.08 * width],
            pan_mps: [width / 70, 0, 0],
            near_m: width,
            shadow_far_m: 2.2 * width,
        },
    );
}

export async function sweep(run) {
    const folder = join(run.scratch, 'sweep');
    for (const kind of Object.keys(kinds)) {
        for (const count of counts) {
            copyScene(join(work, 'skirmish'), folder, description => {
                Object.assign(description.image, run.size);
                fillSquare(description, folder, kind, count);
            });
            const command = highgroundBench(run.software, join(folder, 'scene.json'), '--camera', 'strategic');
            await measure(run, { part: 'sweep', kind, count }, command);
        }
    }
}
