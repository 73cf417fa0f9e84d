// The town's plan: a walled grid of blocks, with parks, squares and a citadel, in a forest.
import { islandHeight, slopeAt, wildWeights } from '../island.mjs';
import { fbm, hash, mix, randomSequence, smoothstep } from '../noise.mjs';
import { models as skirmishModels } from '../skirmish/models.mjs';
import { buildings as buildingModels, houseSize, wallLength } from './buildings.mjs';
import { trees } from './trees.mjs';

export const models = [...trees, ...buildingModels, ...skirmishModels.filter(({ material }) => material === 'unit')];
const modelIndex = name => models.findIndex(model => model.name === name);
const houses = models.filter(model => model.eaves_m);

// Streets run along the multiples of `pitch`. Blocks are numbered by their corner of least x and z.
const pitch = 90;
const halfBlock = 33;
const blocksFromCentre = 5;
const wallDistance = blocksFromCentre * pitch + 15;
const quarterTurns = [0, 1, 2, 3].map(turn => (turn * Math.PI) / 2);
const fromCentre = (x, z) => Math.max(Math.abs(x), Math.abs(z));

function blockUse(column, row) {
    const fixed = {
        '-1,-1': 'citadel',
        '-1,0': 'square',
        '0,0': 'park',
        '0,-1': 'houses',
        '-1,1': 'houses',
        '0,1': 'houses',
    };
    const lot = hash(column, row, 5);
    return fixed[`${column},${row}`] ?? (lot < 0.13 ? 'park' : lot < 0.22 ? 'square' : 'houses');
}

export const elevation = (x, z) =>
    mix(
        islandHeight(x, z),
        11 + 6 * fbm(x / 400, z / 400, 2, 80),
        smoothstep(wallDistance + 160, wallDistance + 20, fromCentre(x, z)),
    );

/** The weights of grass, dirt, paving and rock. */
export function weightsAt(heightAt, x, z) {
    const [grass, dirt, sand, rock] = wildWeights(heightAt, x, z);
    const [column, row] = [x, z].map(along => Math.floor(along / pitch));
    const inBlock = fromCentre(x - (column + 0.5) * pitch, z - (row + 0.5) * pitch);
    const green = { park: halfBlock, houses: halfBlock - houseSize.depth }[blockUse(column, row)] ?? -2;
    const paved = fromCentre(x, z) < wallDistance ? smoothstep(green - 1, green + 1, inBlock) : 0;
    return [grass * (1 - paved), (dirt + sand) * (1 - paved), paved, rock * (1 - paved)];
}

/** Calls `place(x, z, yaw)` for offsets along each side of a square, with +z of the yaw pointing outwards. */
function alongSides(x, z, distance, offsets, place) {
    for (const yaw of quarterTurns) {
        const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
        for (const along of offsets) place(x + along * cos + distance * sin, z + distance * cos - along * sin, yaw);
    }
}

const evenly = (count, step) => Array.from({ length: count }, (_, i) => (i - (count - 1) / 2) * step);

class Town {
    props = [];
    buildings = [];
    units = [];
    random = randomSequence(2);

    constructor(heightAt) {
        this.heightAt = heightAt;
    }

    pick = choices => choices[Math.floor(this.random(0, choices.length))];

    plant(name, x, z) {
        this.props.push([
            x,
            this.heightAt(x, z),
            z,
            this.random(0, 2 * Math.PI),
            this.random(0.8, 1.2),
            modelIndex(name),
        ]);
    }

    build(name, x, z, yaw, { lift = 0, scale = 1 } = {}) {
        this.buildings.push([x, this.heightAt(x, z) + lift, z, yaw, scale, modelIndex(name)]);
    }

    /** One plant in each cell of a square grid. */
    grove(names, x, z, count, step) {
        const shift = () => this.random(-0.4, 0.4) * step;
        for (const dz of evenly(count, step))
            for (const dx of evenly(count, step)) this.plant(this.pick(names), x + dx + shift(), z + dz + shift());
    }

    squad(x, z, columns, rows) {
        const kind = [
            this.random(0, 2 * Math.PI),
            this.random(0.3, 0.6),
            modelIndex(this.pick(['light_tank', 'heavy_tank'])),
        ];
        for (const dz of evenly(rows, 7))
            for (const dx of evenly(columns, 7)) this.units.push([x + dx, z + dz, 1.5, ...kind, (x > 0) + 2 * (z > 0)]);
    }

    fortify(x, z, distance) {
        const count = Math.round((2 * distance) / wallLength);
        const offsets = evenly(count, wallLength);
        alongSides(x, z, distance, offsets, (...place) => this.build('wall', ...place));
        const towers = offsets.filter((_, i) => i % 3 === 0).map(offset => offset - wallLength / 2);
        alongSides(x, z, distance, towers, (...place) => this.build('tower', ...place));
    }

    houses(x, z) {
        const { width, depth } = houseSize;
        const offsets = evenly(3, width + 0.8).map(offset => offset + depth / 2 + 1);
        alongSides(x, z, halfBlock - depth / 2, offsets, (...place) => {
            const { name, eaves_m } = this.pick(houses);
            this.build(name, ...place);
            this.build('roof', ...place, { lift: eaves_m });
        });
        this.grove(['oak', 'lime', 'spruce'], x, z, 3, 11);
    }

    park(x, z) {
        this.grove(['oak', 'oak', 'lime', 'spruce'], x, z, 6, 10);
        this.grove(['shrub'], x, z, 7, 8);
        alongSides(x, z, halfBlock - 1, evenly(24, 2.6), (x, z) => this.plant('shrub', x, z));
    }

    square(x, z) {
        this.squad(x, z, 8, 8);
    }

    citadel(x, z) {
        this.fortify(x, z, wallLength);
        this.build('tower', x, z, 0, { scale: 2 });
    }

    forest(count) {
        for (const total = this.props.length + count; this.props.length < total; ) {
            const [x, z] = [this.random(-1024, 1024), this.random(-1024, 1024)];
            const isFree =
                fromCentre(x, z) > wallDistance + 25 && this.heightAt(x, z) > 4 && slopeAt(this.heightAt, x, z) < 0.55;
            if (isFree && this.random() < 5 * (fbm(x / 110, z / 110, 3, 60) - 0.3))
                this.plant(fbm(x / 200, z / 200, 2, 70) > 0.5 ? 'spruce' : 'oak', x, z);
        }
    }
}

export function populate(heightAt) {
    const town = new Town(heightAt);
    for (let row = -blocksFromCentre; row < blocksFromCentre; row++) {
        for (let column = -blocksFromCentre; column < blocksFromCentre; column++) {
            const [x, z] = [(column + 0.5) * pitch, (row + 0.5) * pitch];
            const use = blockUse(column, row);
            town[use](x, z);
            if (use !== 'citadel') alongSides(x, z, halfBlock + 4.5, evenly(6, 11), (x, z) => town.plant('lime', x, z));
            if (town.random() < 0.5) town.squad(x, row * pitch, 8, 1);
            if (town.random() < 0.5) town.squad(column * pitch, z, 1, 8);
        }
    }
    town.fortify(0, 0, wallDistance);
    town.forest(12_000);
    return town;
}
