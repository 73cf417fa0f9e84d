// The quality rule: how close a renderer's timed picture is to its own supersampled, full-detail render.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { psnrDb, readPicture, reduce, writePicture } from './pictures.mjs';
import { pictureFile, render, work } from './renderers.mjs';

const supersampling = 4;
const cache = process.env.BENCH_REFERENCES ?? join(work, 'references');

/** Copies a scene folder, lets `edit` change the copy's description, and returns that. */
export function copyScene(from, to, edit) {
    const description = JSON.parse(readFileSync(join(from, 'scene.json')));
    edit(description);
    cpSync(from, to, { recursive: true });
    writeFileSync(join(to, 'scene.json'), JSON.stringify(description));
    return description;
}

function digest(label, folders) {
    const hash = createHash('sha256').update(label);
    for (const folder of folders) {
        for (const name of readdirSync(folder, { recursive: true }).sort()) {
            if (statSync(join(folder, name)).isFile()) hash.update(name).update(readFileSync(join(folder, name)));
        }
    }
    return hash.digest('hex').slice(0, 24);
}

/** Adds `psnr_db` to the results of the scene's cameras. `run` holds the folders and the log of the timed run. */
export function measureQuality(renderer, results, run) {
    const scene = join(run.scratch, 'reference-scene');
    const large = join(run.scratch, 'large');
    const { cameras } = copyScene(run.scene, scene, ({ image }) => {
        image.width *= supersampling;
        image.height *= supersampling;
        image.lod_error_px = 0;
    });

    // Only the peers' references are kept: highground changes from one run to the next.
    const { version, device } = results[0];
    const folder = renderer.harness
        ? join(cache, digest(`${version} on ${device}`, [scene, renderer.harness]))
        : join(run.scratch, 'references');
    if (!cameras.every(({ name }) => existsSync(pictureFile(folder, renderer, name)))) {
        console.error(`Rendering the references of ${renderer.name}`);
        const variables = { BENCH_WARM_UP: '0', BENCH_FRAMES: renderer.harness ? '0' : '1' };
        render(renderer, { scene, out: large, log: run.log, variables });
        mkdirSync(folder, { recursive: true });
        for (const { name } of cameras) {
            const file = pictureFile(folder, renderer, name);
            writePicture(`${file}.part`, reduce(readPicture(pictureFile(large, renderer, name)), supersampling));
            renameSync(`${file}.part`, file);
        }
    }

    for (const result of results.filter(({ camera }) => cameras.some(({ name }) => name === camera))) {
        const [picture, reference] = [run.out, folder].map(from =>
            readPicture(pictureFile(from, renderer, result.camera)),
        );
        result.psnr_db = psnrDb(picture, reference);
    }
}
