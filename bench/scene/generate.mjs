// Writes a scene. Usage: node generate.mjs skirmish|town FOLDER
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeGltf } from './gltf.mjs';
import { heightSampler, makeHeights, makeSplat, measurePatches, patches, terrain } from './island.mjs';
import { Mesh, geometricError } from './mesh.mjs';
import { encodePng } from './png.mjs';
import { skirmish } from './skirmish/scene.mjs';
import { albedoMap, normalMap } from './textures.mjs';
import { town } from './town/scene.mjs';

const [sceneName, folder] = process.argv.slice(2);
const scene = { skirmish, town }[sceneName];
if (!scene || !folder) throw new Error('Usage: node generate.mjs skirmish|town FOLDER');
mkdirSync(folder, { recursive: true });

function write(name, data) {
    writeFileSync(join(folder, name), data);
    return name;
}

const writeMaterial = ([name, material]) => [
    name,
    {
        albedo: write(`${name}_albedo.png`, encodePng(albedoMap(material))),
        normal: write(`${name}_normal.png`, encodePng(normalMap(material))),
        cut_out: material.isCutOut,
    },
];

function writeModel({ name, material, build }) {
    const meshes = [0, 1, 2, 3].map(lod => {
        const mesh = new Mesh();
        build(mesh, lod);
        return mesh;
    });
    const lods = meshes.map((mesh, lod) => ({ mesh, error_m: lod && +geometricError(meshes[0], mesh).toFixed(3) }));
    const { json, buffer } = encodeGltf(name, material, lods, scene.materials[material].isCutOut);
    write(`${name}.bin`, buffer);
    return {
        name,
        material,
        file: write(`${name}.gltf`, JSON.stringify(json)),
        error_m: lods.map(lod => lod.error_m),
        triangles: meshes.map(mesh => mesh.triangles.length),
    };
}

const writeTable = (name, rows) => ({
    file: write(`${name}.f32`, Float32Array.from(rows.flat())),
    count: rows.length,
    columns: rows[0].length,
});

const towardSun = [-0.64, 0.6, 0.48];
const heights = makeHeights(scene.elevation);
const heightAt = heightSampler(heights, terrain);
const { props, buildings, units } = scene.populate(heightAt);
const above = (x, height, z) => [x, Math.round(heightAt(x, z) + height), z];

write(
    'scene.json',
    JSON.stringify(
        {
            name: sceneName,
            image: { width: 1920, height: 1080, samples: 4, exposure: 1.6, lod_error_px: 1, frame_step_s: 1 / 60 },
            sun: { toward: towardSun, irradiance: [3.4, 3.1, 2.6], cascades: 2, shadow_size: 2048 },
            ambient: { sky: [0.24, 0.3, 0.42], ground: [0.12, 0.11, 0.08] },
            background: [0.35, 0.52, 0.85],
            teams: [
                [0.05, 0.15, 0.9],
                [0.9, 0.05, 0.04],
                [0.9, 0.6, 0.03],
                [0.45, 0.08, 0.7],
            ],
            materials: Object.fromEntries(Object.entries(scene.materials).map(writeMaterial)),
            terrain: {
                ...terrain,
                heights: write('heights.u16', heights),
                splat: write('splat.png', encodePng(makeSplat((x, z) => scene.weightsAt(heightAt, x, z)))),
                layers: scene.layers,
                layer_repeat_m: 16,
                patches: { ...patches, ...writeTable('patches', measurePatches(heightAt, towardSun)) },
            },
            water: { level_m: 0, size_m: 16384, material: 'water', repeat_m: 64 },
            models: scene.models.map(writeModel),
            props: writeTable('props', props),
            buildings: writeTable('buildings', buildings),
            units: writeTable('units', units),
            cameras: scene.cameras(above).map(camera => ({ ...camera, far_m: 6000, fov_y_deg: scene.fov_y_deg })),
        },
        null,
        1,
    ),
);
