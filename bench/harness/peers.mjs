// Times the renderers on the benchmark's scenes, one program at a time.
import { readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { measure } from './programs.mjs';
import { copyScene, listRenderers, makeFolder, work } from './renderers.mjs';

/** A copy of a scene at the run's size, or at a multiple of it, with all its cameras or with one. */
export function sceneFor(run, folder, scene, camera, edit) {
    return copyScene(join(work, scene), join(run.scratch, folder), description => {
        description.cameras = description.cameras.filter(({ name }) => name === (camera ?? name));
        Object.assign(description.image, run.size);
        edit?.(description.image);
    });
}

export const pictureFile = (run, { part, scene, camera, name }) =>
    join(run.out, `${part === 'lavapipe' ? 'lavapipe-' : ''}${scene}-${camera}-${name}.png`);

export async function timeRenderers(run, part, names) {
    const renderers = listRenderers(run.software).filter(({ name }) => names.includes(name));
    for (const scene of run.scenes) {
        for (const camera of run.cameras ?? [undefined]) {
            const folder = sceneFor(run, 'scene', scene, camera);
            for (const { name, command, variables } of renderers) {
                const drawn = makeFolder(run.scratch, 'drawn');
                await measure(run, { part, scene, name }, command(folder, drawn, camera), variables);
                for (const file of readdirSync(drawn))
                    renameSync(
                        join(drawn, file),
                        pictureFile(run, { part, scene, name, camera: /-(\w+)/.exec(file)[1] }),
                    );
            }
        }
    }
}
