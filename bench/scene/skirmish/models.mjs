// The models. Each builder fills a mesh for one level of detail, 0 to 3. Units face +z.
import { randomSequence } from '../noise.mjs';

const [needles, leaves, bark, stone] = [0, 1, 2, 3];
const [plaster, terracotta, slate, timber] = [0, 1, 2, 3];
const [armour, team, rubber, steel] = [0, 1, 2, 3];

export const cone = (bottom, top, height) => v => [bottom + (top - bottom) * v, height * v];
const dome = (radius, height) => v => [radius * Math.cos((v * Math.PI) / 2), height * Math.sin((v * Math.PI) / 2)];
const blob = (radius, height, seed) => (v, angle) => {
    const ring = Math.sin(Math.PI * v);
    return [radius * ring * (1 + 0.1 * ring * Math.sin(3 * angle + 7 * v + seed)), -height * Math.cos(Math.PI * v)];
};

function trunk(mesh, lod, profile) {
    const divisions = [
        [10, 2],
        [5, 1],
        [3, 1],
        [3, 1],
    ];
    mesh.lathe(bark, [0, -0.5, 0], 'y', divisions[lod], profile);
}

function conifer(mesh, lod) {
    trunk(mesh, lod, cone(0.3, 0.22, 3));
    if (lod === 3) return mesh.lathe(needles, [0, 1.5, 0], 'y', [5, 1], cone(2.6, 0, 8.5));
    for (let tier = 0; tier < 6; tier++) {
        mesh.lathe(
            needles,
            [0, 1.5 + 1.25 * tier, 0],
            'y',
            [
                [20, 3],
                [10, 2],
                [6, 1],
            ][lod],
            (v, angle) => [
                (2.5 - 0.33 * tier) * (1 - v) * (1 - 0.25 * v) * (1 + 0.05 * Math.sin(5 * angle + tier)),
                2.3 * v,
            ],
        );
    }
}

function broadleaf(mesh, lod) {
    trunk(mesh, lod, cone(0.38, 0.25, 4.5));
    if (lod === 3) return mesh.lathe(leaves, [0, 5.4, 0], 'y', [5, 3], blob(3.3, 2.5, 0));
    for (const [i, centre] of [
        [0, 6.3, 0],
        [1.4, 4.8, 0.3],
        [-0.9, 4.9, 1.2],
        [-0.6, 4.6, -1.3],
    ].entries()) {
        mesh.lathe(
            leaves,
            centre,
            'y',
            [
                [12, 7],
                [8, 5],
                [5, 3],
            ][lod],
            blob(1.9, 1.6, i),
        );
    }
}

function rock(mesh, lod) {
    mesh.lathe(
        stone,
        [0, 0.3, 0],
        'y',
        [
            [18, 10],
            [10, 6],
            [6, 4],
            [4, 2],
        ][lod],
        blob(1.5, 1, 2),
    );
}

const house = (width, depth, floors, roof) => (mesh, lod) => {
    const height = 3 * floors;
    mesh.box(plaster, [0, -2, 0], [width, height + 2, depth]);
    mesh.box(roof, [0, height, 0], [width + 0.6, 0.45 * depth, depth + 0.6], [0.8, 0]);
    if (lod < 3) mesh.box(plaster, [width / 4, height + 1, 1], [0.8, 0.45 * depth, 0.8]);
    if (lod < 2)
        mesh.lathe(
            terracotta,
            [width / 4, height + 1 + 0.45 * depth, 1],
            'y',
            [
                [16, 2],
                [5, 1],
            ][lod],
            dome(0.25, 0.5),
        );
    for (let floor = 0; floor < floors && lod < 3; floor++) {
        for (const side of [-1, 1]) {
            for (let x = 1.5 - width / 2; x < width / 2 - 1; x += 2.25) {
                const y = 3 * floor + 1;
                const z = (side * depth) / 2;
                if (lod === 2) {
                    mesh.patch(timber, 1, 1, (u, v) => [x + side * (u - 0.5), y + 1.4 * v, z + side * 0.05]);
                    continue;
                }
                mesh.box(timber, [x, y, z], [1, 1.4, 0.1]);
                mesh.box(plaster, [x, y - 0.15, z], [1.4, 0.15, 0.5]);
                if (lod > 0) continue;
                for (const offset of [-0.55, 0, 0.55]) mesh.box(plaster, [x + offset, y, z], [0.08, 1.4, 0.2]);
                for (const offset of [0.8, 1.4]) mesh.box(plaster, [x, y + offset, z], [1.2, 0.08, 0.2]);
            }
        }
    }
};

const vehicle = (length, wheels, barrels) => (mesh, lod) => {
    const random = randomSequence(wheels);
    if (lod === 3) {
        mesh.box(armour, [0, 0, 0], [3.3, 1.5, length], [0.85, 0.85]);
        return mesh.box(team, [0, 1.5, -0.3], [2.1, 0.8, 2.1], [0.7, 0.7]);
    }
    mesh.box(armour, [0, 0.7, 0], [3, 0.8, length], [0.85, 0.8]);
    mesh.lathe(
        team,
        [0, 1.5, -0.3],
        'y',
        [
            [24, 6],
            [10, 3],
            [6, 2],
        ][lod],
        dome(1.15, 0.85),
    );
    for (const x of barrels)
        mesh.lathe(
            steel,
            [x, 1.9, 0.6],
            'z',
            [
                [12, 3],
                [5, 1],
                [3, 1],
            ][lod],
            cone(0.14, 0.09, 2.8),
        );
    for (const side of [-1, 1]) {
        if (lod < 2) mesh.box(team, [side * 1.4, 0.9, 0], [0.6, 0.15, length]);
        mesh.box(rubber, [side * 1.3, 0, 0], [0.6, 0.9, length * 0.9], [1, 1.1]);
        for (let i = 0; i < wheels && lod < 2; i++) {
            const hub = [side * 1.6, 0.42, ((i + 0.5) / wheels - 0.5) * length * 0.9];
            mesh.lathe(
                steel,
                hub,
                'x',
                [
                    [16, 3],
                    [6, 1],
                ][lod],
                (v, angle) => {
                    const [radius, along] = dome(0.4, 0.1)(side > 0 ? v : 1 - v, angle);
                    return [radius, side * along];
                },
            );
        }
    }
    for (let i = 0; i < [40, 8, 0][lod]; i++) {
        const size = i < 8 ? 0.25 : 0.08;
        mesh.box(steel, [random(-1.1, 1.1), 1.5, random(-0.36, 0.36) * length], [2 * size, size, 2 * size]);
    }
};

export const models = [
    { name: 'conifer', material: 'nature', build: conifer },
    { name: 'broadleaf', material: 'nature', build: broadleaf },
    { name: 'rock', material: 'nature', build: rock },
    { name: 'cottage', material: 'building', build: house(10, 7, 2, terracotta) },
    { name: 'townhouse', material: 'building', build: house(10, 8, 3, slate) },
    { name: 'hall', material: 'building', build: house(14, 9, 3, terracotta) },
    { name: 'light_tank', material: 'unit', build: vehicle(4.6, 4, [0]) },
    { name: 'heavy_tank', material: 'unit', build: vehicle(6, 6, [-0.3, 0.3]) },
];
