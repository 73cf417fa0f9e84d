// How each renderer is started. All print one line of JSON for each camera and write NAME-CAMERA.png.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';

export const work = process.env.BENCH_WORK;

export const pictureFile = (folder, renderer, camera) => join(folder, `${renderer.name}-${camera}.png`);

/** A peer's `harness` is the folder whose content decides its pictures. */
export function listRenderers(software) {
    const drivers = software
        ? {
              VK_DRIVER_FILES: join(work, 'env/share/vulkan/icd.d/lvp_icd.x86_64.json'),
              __EGL_VENDOR_LIBRARY_FILENAMES: join(work, 'env/share/glvnd/egl_vendor.d/50_mesa.json'),
              LD_LIBRARY_PATH: join(work, 'env/lib'),
          }
        : {};
    const ogreLibraries = [join(work, 'ogre/lib'), drivers.LD_LIBRARY_PATH ?? process.env.LD_LIBRARY_PATH];
    const device = software ? ['--device', 'cpu'] : [];
    return [
        {
            name: 'highground',
            command: (scene, out) => [
                process.env.BENCH_HIGHGROUND,
                'bench',
                join(scene, 'scene.json'),
                '--json',
                '-o',
                out,
                ...device,
            ],
        },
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

/** Draws every camera of a scene folder into `out`, and returns the printed results. */
export function render(renderer, { scene, out, log, variables }) {
    const [program, ...parameters] = renderer.command(scene, out);
    mkdirSync(out, { recursive: true });
    const { error, status, signal, stdout, stderr } = spawnSync(program, parameters, {
        env: { ...process.env, ...renderer.variables, ...variables },
        timeout: 1000 * Number(process.env.BENCH_TIMEOUT ?? 0),
        killSignal: 'SIGKILL',
        maxBuffer: 8 << 20,
        encoding: 'utf8',
    });
    appendFileSync(log, `== ${[program, ...parameters].join(' ')}\n${stderr ?? ''}${stdout ?? ''}`);
    if (error || status !== 0) {
        throw new Error(error?.message ?? `${signal ?? `status ${status}`}: ${stderr.trim().split('\n').at(-1)}`);
    }
    return stdout
        .split('\n')
        .filter(line => line.startsWith('{'))
        .map(line => JSON.parse(line));
}
