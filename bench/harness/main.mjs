// Times highground and the peers on one scene and prints the comparison. run.sh and run-on-gpu.sh start it.
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { copyScene, measureQuality } from './quality.mjs';
import { listRenderers, render, work } from './renderers.mjs';
import { formatTable } from './table.mjs';

const usage = `Usage: ./run bench [OPTION...] [OUT]

Writes table.txt, results.jsonl, log.txt and the pictures into OUT (default: build/bench).

  --software      Use Mesa's CPU drivers instead of the machine's own
  --quality       Also check the quality rule; slow in software
  --only NAME     Run only highground, three or ogre; repeatable
  --camera NAME   Use only street, battle or strategic; repeatable
  --size WxH      Change the picture's size, for a quick trial`;

/** The items with the wanted names, or all of them. */
function choose(items, wanted) {
    const names = items.map(({ name }) => name);
    const unknown = wanted?.find(name => !names.includes(name));
    if (unknown !== undefined) throw new Error(`"${unknown}" is none of ${names.join(', ')}`);
    return items.filter(({ name }) => wanted?.includes(name) ?? true);
}

function parseSize(text) {
    const match = /^([1-9]\d*)x([1-9]\d*)$/i.exec(text);
    if (!match) throw new Error(`--size takes WxH, such as 640x360, not "${text}"`);
    return { width: Number(match[1]), height: Number(match[2]) };
}

/** Reads the command line, and writes the scene that it asks for into `scratch`. */
function prepare(scratch) {
    const flag = { type: 'boolean' };
    const list = { type: 'string', multiple: true };
    const { values, positionals } = parseArgs({
        options: { software: flag, quality: flag, help: flag, only: list, camera: list, size: { type: 'string' } },
        allowPositionals: true,
    });
    if (values.help) {
        console.log(usage);
        process.exit(0);
    }
    if (positionals.length > 1) throw new Error('Name one output folder at most');

    const scene = join(scratch, 'scene');
    const out = resolve(positionals[0] ?? process.env.BENCH_OUT);
    copyScene(join(work, 'scene'), scene, description => {
        description.cameras = choose(description.cameras, values.camera);
        if (values.size) Object.assign(description.image, parseSize(values.size));
    });
    const renderers = choose(listRenderers(values.software), values.only);
    return { renderers, quality: values.quality, scratch, scene, out, log: join(out, 'log.txt') };
}

function measure(run) {
    mkdirSync(run.out, { recursive: true });
    writeFileSync(run.log, `${availableParallelism()} cores of ${cpus()[0]?.model}\n`);

    // One renderer's failure leaves the others' results standing.
    const attempt = (renderer, step) => {
        try {
            step();
        } catch (error) {
            const message = `${renderer.name} failed: ${error.message}`;
            console.error(message);
            appendFileSync(run.log, `${message}\n`);
            process.exitCode = 1;
        }
    };
    const timed = new Map();
    for (const renderer of run.renderers) {
        console.error(`Timing ${renderer.name}`);
        attempt(renderer, () => timed.set(renderer, render(renderer, run)));
    }
    if (run.quality) {
        for (const [renderer, results] of timed) attempt(renderer, () => measureQuality(renderer, results, run));
    }

    const results = [...timed.values()].flat();
    const table = formatTable(results);
    writeFileSync(join(run.out, 'results.jsonl'), results.map(result => `${JSON.stringify(result)}\n`).join(''));
    writeFileSync(join(run.out, 'table.txt'), table);
    process.stdout.write(table);
}

const scratch = mkdtempSync(join(tmpdir(), 'highground-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
let run;
try {
    run = prepare(scratch);
} catch (error) {
    console.error(error.message);
    process.exit(2);
}
measure(run);
