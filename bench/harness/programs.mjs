// Starts programs, and keeps all that they say in the run's log.
import { execFile } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { promisify } from 'node:util';

const children = new Set();
process.on('exit', () => {
    for (const child of children) child.kill('SIGKILL');
});

/** Returns the lines of JSON that the command printed. On failure, the error's `results` holds those so far. */
export async function start(run, [program, ...parameters], variables) {
    const started = performance.now();
    const running = promisify(execFile)(program, parameters, {
        env: { ...process.env, ...variables },
        timeout: 1000 * Number(process.env.BENCH_TIMEOUT ?? 0),
        killSignal: 'SIGKILL',
        maxBuffer: 8 << 20,
    });
    children.add(running.child);
    const outcome = await running.catch(error => error);
    children.delete(running.child);
    const { stdout = '', stderr = '' } = outcome;
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    appendFileSync(run.log, `== ${[program, ...parameters].join(' ')} (${seconds} s)\n${stderr}${stdout}`);

    const results = stdout
        .split('\n')
        .filter(line => /^{.*}$/.test(line))
        .map(line => JSON.parse(line));
    if (!(outcome instanceof Error)) return results;
    const ending = outcome.killed ? 'it ran out of time' : `it ended with ${outcome.signal ?? outcome.code}`;
    const [cause] = /^\w*Error\b.*/m.exec(stderr) ?? stderr.trim().split('\n').slice(-1);
    throw Object.assign(new Error(cause ? `${ending}: ${cause}` : ending), { results });
}

/** Awaits a step that adds to the run's results. Its failure is noted, and leaves the other steps standing. */
export async function attempt(run, name, step) {
    try {
        await step();
    } catch (error) {
        console.error(`${name} failed: ${error.message}`);
        run.results.push({ part: 'failure', name, message: error.message });
        process.exitCode = 1;
    }
}

/** Times one command alone, and adds its results to the run's, each with `labels`. */
export function measure(run, labels, command, variables) {
    const name = Object.values(labels).join(', ');
    const keep = (results = []) => run.results.push(...results.map(result => ({ ...result, ...labels })));
    console.error(`Timing ${name}`);
    return attempt(run, name, () =>
        start(run, command, { ...run.frames, ...variables }).then(keep, error => {
            keep(error.results);
            throw error;
        }),
    );
}

/** Calls `job` for each item, `width` at a time. Nothing may be timed meanwhile. */
export function inParallel(items, width, job) {
    const queue = items.values();
    return Promise.all(
        Array.from({ length: width }, async () => {
            for (const item of queue) await job(item);
        }),
    );
}
