// Houses and fortifications: large flat walls under repeating textures, with mouldings on the finer levels.
const bay = 4;
const repeating = (u, v, width, height) => [(u * width) / bay, (-v * height) / bay];
const sloping = (u, v, width, height) => repeating(u - 0.5, v, width, height);
const stoneBand = (u, v) => [0.5 * u, 0.06 - 0.04 * v];

export const houseSize = { width: 16, depth: 12 };

const house = floors => (mesh, lod) => {
    const { width, depth } = houseSize;
    mesh.box(repeating, [0, -bay, 0], [width, (floors + 1) * bay, depth]);
    if (lod < 3) mesh.box(stoneBand, [0, floors * bay - 0.4, 0], [width + 0.5, 0.35, depth + 0.5]);
    for (const x of lod < 3 ? [-5, 4] : []) mesh.box(stoneBand, [x, floors * bay, 1], [1.4, 5.5, 0.8]);

    // Around each window: a sill, a lintel and two jambs, as sideways and upward offset, width, height and depth.
    const mouldings = [
        [0, 0.8, 1.9, 0.16, 0.5],
        [0, 3.04, 1.9, 0.22, 0.3],
        [-0.84, 0.96, 0.16, 2.08, 0.16],
        [0.84, 0.96, 0.16, 2.08, 0.16],
    ].slice(0, [4, 1, 0, 0][lod]);
    for (let floor = 0; floor < floors; floor++) {
        for (const z of [-depth / 2, depth / 2]) {
            for (let x = (bay - width) / 2; x < width / 2; x += bay) {
                for (const [dx, dy, ...size] of mouldings) mesh.box(stoneBand, [x + dx, floor * bay + dy, z], size);
            }
        }
    }
};

function roof(mesh, lod) {
    const { width, depth } = houseSize;
    mesh.box(sloping, [0, -0.05, 0], [width + 0.6, 4.5, depth + 0.6], [0.7, 0]);
    for (const x of lod < 3 ? [-4, 0, 4] : []) mesh.box(sloping, [x, 1, 0], [1.6, 1.6, depth - 3], [0.2, 0.9]);
}

/** Merlons along both long edges of a top that is `length` long in x. */
function battlements(mesh, lod, length, y, depth) {
    for (const z of [0.4 - depth / 2, depth / 2 - 0.4]) {
        if (lod === 3) mesh.box(repeating, [0, y, z], [length, 0.8, 0.8]);
        for (let x = 1.5 - length / 2; x < length / 2 && lod < 3; x += 3)
            mesh.box(repeating, [x, y, z], [1.8, 1.4, 0.8]);
    }
}

export const wallLength = 30;

function wall(mesh, lod) {
    mesh.box(repeating, [0, -2, 0], [wallLength, 18, 5], [1, 0.8]);
    battlements(mesh, lod, wallLength, 16, 4);
    for (const x of [-7.5, 7.5]) mesh.box(repeating, [x, -2, 0], [2, 14, 8], [1, 0.5]);
}

function tower(mesh, lod) {
    mesh.box(repeating, [0, -2, 0], [13, 28, 13], [12 / 13, 12 / 13]);
    battlements(mesh, lod, 12, 26, 12);
}

export const buildings = [
    { name: 'low_house', material: 'plaster', floors: 3 },
    { name: 'brick_house', material: 'brick', floors: 4 },
    { name: 'tall_house', material: 'plaster', floors: 5 },
    { name: 'roof', material: 'tiles', build: roof },
    { name: 'wall', material: 'masonry', build: wall },
    { name: 'tower', material: 'masonry', build: tower },
].map(model => (model.floors ? { ...model, build: house(model.floors), eaves_m: model.floors * bay } : model));
