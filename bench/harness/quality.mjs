// The quality rule: how close a renderer's timed picture is to its own supersampled, full-detail render.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pictureFile, sceneFor } from './peers.mjs';
import { attempt, inParallel, start } from './programs.mjs';
import { listRenderers, makeFolder, work } from './renderers.mjs';

const supersampling = 4;
const cache = process.env.BENCH_REFERENCES ?? join(work, 'references');
const pictureJob = [process.execPath, fileURLToPath(new URL('picture-job.mjs', import.meta.url))];

function digest(label, folders) {
    const hash = createHash('sha256').update(label);
    for (const folder of folders) {
        for (const name of readdirSync(folder, { recursive: true }).sort()) {
            if (statSync(join(folder, name)).isFile()) hash.update(name).update(readFileSync(join(folder, name)));
        }
    }
    return hash.digest('hex').slice(0, 24);
}

/** Only the peers' references are kept: highground changes from one run to the next. */
async function findReference(run, { name, version, device, scene, camera }) {
    const { harness, command, variables } = listRenderers(run.software).find(renderer => renderer.name === name);
    const label = `${scene}-${camera}-${name}`;
    const folder = sceneFor(run, label, scene, camera, image => {
        image.width *= supersampling;
        image.height *= supersampling;
        image.lod_error_px = 0;
    });
    const reference = harness
        ? join(makeFolder(cache), `${label}-${digest(`${version} on ${device}`, [folder, harness])}.png`)
        : join(run.scratch, `${label}.png`);
    if (!existsSync(reference)) {
        const frames = { BENCH_WARM_UP: '0', BENCH_FRAMES: harness ? '0' : '1' };
        await start(run, command(folder, folder, camera), { ...variables, ...frames });
        await start(run, [
            ...pictureJob,
            'reduce',
            join(folder, `${name}-${camera}.png`),
            `${supersampling}`,
            reference,
        ]);
    }
    rmSync(folder, { recursive: true });
    return reference;
}

/** Adds `psnr_db` to the results of the part `peers`. */
export async function measureQuality(run) {
    console.error('Drawing the references');
    const timed = run.results.filter(({ part, camera }) => part === 'peers' && camera !== 'zoom');
    await inParallel(timed, Number(process.env.BENCH_JOBS ?? 1), result =>
        attempt(run, `quality, ${result.scene}, ${result.camera}, ${result.name}`, async () => {
            const reference = await findReference(run, result);
            Object.assign(
                result,
                ...(await start(run, [...pictureJob, 'compare', pictureFile(run, result), reference])),
            );
        }),
    );
}
