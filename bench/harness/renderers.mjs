// How each renderer is started. All print one line of JSON for each camera and write NAME-CAMERA.png.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const work = process.env.BENCH_WORK;
export const lavapipe = join(work, 'env/share/vulkan/icd.d/lvp_icd.x86_64.json');

/** Copies a scene folder, and lets `edit` change the copy's description. Returns the copy's folder. */
export function copyScene(from, to, edit) {
    const description = JSON.parse(readFileSync(join(from, 'scene.json')));
    cpSync(from, to, { recursive: true });
    edit(description);
    writeFileSync(join(to, 'scene.json'), JSON.stringify(description));
    return to;
}

export function makeFolder(...parts) {
    mkdirSync(join(...parts), { recursive: true });
    return join(...parts);
}

export const highgroundBench = (software, input, ...options) => [
    process.env.BENCH_HIGHGROUND,
    'bench',
    input,
    '--json',
    ...(software ? ['--device', 'cpu'] : []),
    ...options,
];

/**
 * `command` draws a scene folder into `out`. With a `camera`, the scene must have no other.
 * A peer's `harness` is the folder whose content decides its pictures.
 */
export function listRenderers(software) {
    const drivers = software
        ? {
              VK_DRIVER_FILES: lavapipe,
              __EGL_VENDOR_LIBRARY_FILENAMES: join(work, 'env/share/glvnd/egl_vendor.d/50_mesa.json'),
              LD_LIBRARY_PATH: join(work, 'env/lib'),
          }
        : {};
    const ogreLibraries = [join(work, 'ogre/lib'), drivers.LD_LIBRARY_PATH ?? process.env.LD_LIBRARY_PATH];
    const highground =
        (...options) =>
        (scene, out, camera) =>
            highgroundBench(
                software,
                join(scene, 'scene.json'),
                '-o',
                out,
                ...options,
                ...(camera ? ['--camera', camera] : []),
            );
    return [
        { name: 'highground', command: highground() },
        { name: 'forward', command: highground('--set', 'shading=forward') },
        {
            name: 'three',
            harness: join(work, 'app/peers/three'),
            command: (scene, out) => [process.execPath, join(work, 'app/peers/three/main.mjs'), scene, out],
            variables: drivers,
        },
        {
            name: 'ogre',
            harness: join(work, 'ogre'),
            command: (scene, out) => [join(work, 'ogre/ogre-peer'), scene, out],
            variables: { ...drivers, LD_LIBRARY_PATH: ogreLibraries.filter(Boolean).join(':') },
        },
    ];
}
