// Places armies, towns and forests so that they do not overlap. Rows follow the README's tables.
import { slopeAt } from '../island.mjs';
import { models } from './models.mjs';
import { fbm, randomSequence } from '../noise.mjs';

const modelIndex = name => models.findIndex(model => model.name === name);
const plotSize = 80;

export function populate(heightAt) {
    const random = randomSequence(1);
    const taken = new Set();
    const plotKey = (x, z) => `${Math.round(x / plotSize)},${Math.round(z / plotSize)}`;
    const isLevel = (x, z) =>
        [-35, 0, 35].every(dx =>
            [-35, 0, 35].every(dz => heightAt(x + dx, z + dz) > 2 && slopeAt(heightAt, x + dx, z + dz) < 0.45),
        );

    // Level plots, roughly from the centre outwards, where the cameras look.
    const plots = [];
    for (let z = -960; z <= 960; z += plotSize) {
        for (let x = -960; x <= 960; x += plotSize) {
            if (isLevel(x, z)) plots.push({ x, z, rank: Math.hypot(x, z) * random(0.2, 1), use: random() });
        }
    }
    plots.sort((a, b) => a.rank - b.rank);

    const units = [];
    const buildings = [];
    const props = [];
    for (const { x, z, use } of plots) {
        if (units.length < 10_000 && (use < 0.45 || buildings.length === 2000)) addSquad(x, z);
        else if (buildings.length < 2000 && (use < 0.8 || units.length === 10_000)) addBlock(x, z);
        else continue;
        taken.add(plotKey(x, z));
    }
    if (units.length !== 10_000 || buildings.length !== 2000) throw new Error('The island has too few level plots');
    while (props.length < 50_000) tryProp(random(-1024, 1024), random(-1024, 1024));
    return { props, buildings, units };

    function addSquad(x, z) {
        const model = modelIndex(random() < 0.5 ? 'light_tank' : 'heavy_tank');
        const team = (x > 0) + 2 * (z > 0);
        const phase = random(0, 2 * Math.PI);
        const rate = random(0.3, 0.6);
        for (let i = 0; i < 100; i++) {
            units.push([x + ((i % 10) - 4.5) * 7, z + (Math.floor(i / 10) - 4.5) * 7, 5, phase, rate, model, team]);
        }
    }

    function addBlock(x, z) {
        for (let i = 0; i < 25; i++) {
            const px = x + ((i % 5) - 2) * 15.5;
            const pz = z + (Math.floor(i / 5) - 2) * 15.5;
            const model = modelIndex(['cottage', 'cottage', 'townhouse', 'hall'][Math.floor(random(0, 4))]);
            buildings.push([
                px,
                heightAt(px, pz),
                pz,
                (Math.floor(random(0, 4)) * Math.PI) / 2,
                random(0.85, 1),
                model,
            ]);
        }
    }

    function tryProp(x, z) {
        const y = heightAt(x, z);
        if (y < 1 || taken.has(plotKey(x, z))) return;
        const isRock = y < 4 || slopeAt(heightAt, x, z) > 0.55 || random() < 0.08;
        if (random() > (isRock ? 0.4 : 5 * (fbm(x / 110, z / 110, 3, 60) - 0.35))) return;
        const tree = fbm(x / 200, z / 200, 2, 70) + random(-0.1, 0.1) > 0.5 ? 'conifer' : 'broadleaf';
        props.push([x, y, z, random(0, 2 * Math.PI), random(0.7, 1.2), modelIndex(isRock ? 'rock' : tree)]);
    }
}
