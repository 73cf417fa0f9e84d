// The parts of a run, in their order. Each adds to `run.results`.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { timeRenderers } from './peers.mjs';
import { measure } from './programs.mjs';
import { measureQuality } from './quality.mjs';
import { highgroundBench, lavapipe } from './renderers.mjs';
import { sweep } from './sweep.mjs';

const frames = (warmUp, timed) => ({
    BENCH_WARM_UP: process.env.BENCH_WARM_UP ?? `${warmUp}`,
    BENCH_FRAMES: process.env.BENCH_FRAMES ?? `${timed}`,
});

/** On a GPU the peers need many frames of warm-up, for Node's compiler and the drivers' threads. */
export const usualFrames = software => (software ? frames(3, 9) : frames(40, 60));

/** `input` is a built-in scene and its options. */
async function timeBuiltIn(run, part, input, resolution) {
    const size = run.size ? `${run.size.width}x${run.size.height}` : resolution;
    for (const camera of run.cameras?.map(name => ['--camera', name]) ?? [[]]) {
        const command = highgroundBench(run.software, ...input.split(' '), '--size', size, ...camera);
        await measure(run, { part, scene: input, size }, command);
    }
}

/** Parts of the names of highground_features' cases. */
const casesWithTargets = [
    'hud',
    'rings',
    'fog_',
    'icons',
    'particles',
    'unseen_',
    'cpu_frame_',
    'worst_',
    'tick_100k',
    'start_warm_map',
    'start_warm_input',
];

function timeFeatures(run, cases) {
    const program = join(dirname(process.env.BENCH_HIGHGROUND), 'highground_features');
    const options = [...(run.software || run.size ? ['--small'] : []), ...(run.inputs ? ['--inputs', run.inputs] : [])];
    return measure(
        run,
        { part: 'features' },
        [program, ...options, ...cases],
        run.software ? { VK_DRIVER_FILES: lavapipe } : {},
    );
}

export const parts = {
    peers: run => timeRenderers(run, 'peers', run.renderers),
    quality: measureQuality,
    forward: run =>
        timeRenderers({ ...run, frames: run.software ? run.frames : frames(5, 20) }, 'forward', ['forward']),

    async scenes(run) {
        for (const input of ['harbour --hour 22', 'battle'])
            for (const size of run.size ? [undefined] : ['1920x1080', '3840x2160'])
                await timeBuiltIn(run, 'scenes', input, size);
    },

    million: run => timeBuiltIn(run, 'million', 'million', '1920x1080'),

    features: run => timeFeatures(run, casesWithTargets),
    sweep,
    loading: run => timeFeatures(run, ['load_']),

    // A bundle has no software drivers, and a run in software has done this as `peers`.
    async lavapipe(run) {
        if (run.software || !existsSync(lavapipe)) return;
        await timeRenderers({ ...run, software: true, frames: usualFrames(true) }, 'lavapipe', run.renderers);
    },
};
