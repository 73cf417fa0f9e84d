// Trees as games build them: a trunk and limbs under a crown of cut-out cards. Coarser levels have fewer, larger cards.
import { add, cross, scale, unit } from '../mesh.mjs';
import { randomSequence } from '../noise.mjs';
import { cone } from '../skirmish/models.mjs';

const [darkLeaves, lightLeaves, needles, bark] = [0, 1, 2, 3];
const goldenAngle = 2.39996;

function axesAround(direction) {
    const first = unit(cross([0.01, 1, 0], direction));
    return [first, cross(direction, first)];
}

/** The `index`th of `count` directions, spread evenly from straight up to `lowest` in y. */
function spread(index, count, lowest) {
    const y = 1 - ((1 - lowest) * (index + 0.5)) / count;
    const ring = Math.sqrt(1 - y * y);
    return [ring * Math.cos(goldenAngle * index), y, ring * Math.sin(goldenAngle * index)];
}

function trunk(mesh, lod, radius, height) {
    const grid = [
        [12, 5],
        [6, 1],
        [4, 1],
        [3, 1],
    ][lod];
    mesh.lathe(bark, [0, -0.5, 0], 'y', grid, cone(radius, 0.3 * radius, height + 0.5));
}

function limb(mesh, lod, base, reach) {
    const [first, second] = axesAround(unit(reach));
    mesh.patch(
        bark,
        ...[
            [6, 3],
            [3, 1],
        ][lod],
        (u, v) => {
            const around = add(scale(first, Math.cos(2 * Math.PI * u)), scale(second, Math.sin(2 * Math.PI * u)));
            return add(add(base, scale(reach, v)), scale(around, 0.16 - 0.12 * v));
        },
    );
}

const broadleaf =
    (tile, { radius, height, centre, cards, card_m }) =>
    (mesh, lod) => {
        const random = randomSequence(cards);
        const inCrown = ([x, y, z], depth) => [x * radius * depth, y * height * depth, z * radius * depth];
        if (centre > height) trunk(mesh, lod, 0.09 * radius, centre);
        for (let i = 0; i < 7 && lod < 2 && centre > height; i++)
            limb(mesh, lod, [0, centre - height * (0.3 + 0.1 * i), 0], inCrown(spread(i, 7, 0.3), 0.9));

        const share = [1, 1, 0.45, 0.16][lod];
        const count = Math.round(cards * share);
        const size = card_m / share ** 0.36;
        const grid = lod === 0 ? 2 : 1;
        for (let i = 0; i < count; i++) {
            const outward = spread(i, count, -0.75);
            const middle = add([0, centre, 0], inCrown(outward, random(0.55, 1) * share ** 0.15));
            const facing = unit(add(outward, [random(-0.6, 0.6), random(-0.2, 0.7), random(-0.6, 0.6)]));
            const [across, up] = axesAround(facing).map(axis => scale(axis, size));
            mesh.patch(tile, grid, grid, (u, v) => {
                const bulge = 0.12 * size * (0.4 - (u - 0.5) ** 2 - (v - 0.5) ** 2);
                return add(add(middle, scale(facing, bulge)), add(scale(across, u - 0.5), scale(up, v - 0.5)));
            });
        }
    };

function spruce(mesh, lod) {
    const random = randomSequence(3);
    const count = [72, 72, 36, 14][lod];
    const grid = [
        [2, 3],
        [2, 1],
        [1, 1],
        [1, 1],
    ][lod];
    trunk(mesh, lod, 0.3, 14);
    for (let i = 0; i < count; i++) {
        const rise = (i + 1) / count;
        const length = (4.2 - 3.3 * rise) * random(0.85, 1.1);
        const width = length * 0.8 * (72 / count) ** 0.4;
        const [cos, sin] = [Math.cos(goldenAngle * i), Math.sin(goldenAngle * i)];
        mesh.patch(needles, ...grid, (u, v) => {
            const side = (u - 0.5) * width;
            const droop = length * v * (0.45 + 0.15 * v) + 0.9 * side * (u - 0.5);
            return [length * v * cos - side * sin, 4 + 11 * rise - droop, length * v * sin + side * cos];
        });
    }
}

export const trees = Object.entries({
    lime: broadleaf(lightLeaves, { radius: 3.2, height: 3.8, centre: 7.6, cards: 64, card_m: 2.7 }),
    oak: broadleaf(darkLeaves, { radius: 5, height: 4.2, centre: 8.4, cards: 96, card_m: 3.3 }),
    shrub: broadleaf(darkLeaves, { radius: 1.2, height: 0.9, centre: 0.8, cards: 20, card_m: 1.6 }),
    spruce,
}).map(([name, build]) => ({ name, material: 'foliage', build }));
