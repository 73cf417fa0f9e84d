// Runs the benchmark's parts and prints the report. run.sh and run-on-gpu.sh start it.
import { appendFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { drawChart } from './chart.mjs';
import { parts, usualFrames } from './parts.mjs';
import { makeFolder } from './renderers.mjs';
import { formatReport } from './table.mjs';
import { ofParts } from './targets.mjs';

const usage = `Usage: ./run bench [OPTION...] [OUT]

Writes table.md, results.jsonl, log.txt, the pictures and sweep.svg into OUT (default: build/bench).

  --all           Run every part, instead of peers alone
  --part NAME     Run this part; repeatable:
                    peers      highground, three.js and OGRE-Next on the benchmark's scenes
                    quality    peers, and then the quality rule; slow in software
                    forward    highground's forward shading on those scenes
                    scenes     harbour and battle at 1080p and 4K
                    million    a million units, with memory
                    features   highground_features' cases with targets
                    sweep      frame time against scene size, with a chart
                    loading    loading maps of four formats
                    lavapipe   peers again, on Mesa's CPU drivers
  --inputs DIR    Real maps, for the time from start to first picture
  --software      Use Mesa's CPU drivers for every part
  --only NAME     Run only highground, three or ogre; repeatable
  --scene NAME    Use only skirmish or town; repeatable
  --camera NAME   Use only street, battle or strategic; repeatable
  --size WxH      Change the pictures' size, for a quick trial that judges no target`;

/** The wanted names in their usual order, or undefined if none was asked for. */
function choose(names, wanted) {
    const unknown = wanted?.find(name => !names.includes(name));
    if (unknown !== undefined) throw new Error(`"${unknown}" is none of ${names.join(', ')}`);
    return wanted && names.filter(name => wanted.includes(name));
}

function parseSize(text) {
    const match = /^([1-9]\d*)x([1-9]\d*)$/i.exec(text);
    if (!match) throw new Error(`--size takes WxH, such as 640x360, not "${text}"`);
    return { width: Number(match[1]), height: Number(match[2]) };
}

function readCommandLine() {
    const flag = { type: 'boolean' };
    const list = { type: 'string', multiple: true };
    const { values, positionals } = parseArgs({
        options: {
            all: flag,
            software: flag,
            help: flag,
            part: list,
            only: list,
            scene: list,
            camera: list,
            inputs: { type: 'string' },
            size: { type: 'string' },
        },
        allowPositionals: true,
    });
    if (values.help) {
        console.log(usage);
        process.exit(0);
    }
    if (positionals.length > 1) throw new Error('Name one output folder at most');

    if (values.inputs !== undefined && !existsSync(values.inputs)) throw new Error(`${values.inputs}: no such folder`);

    const wanted = values.all ? Object.keys(parts) : (values.part ?? ['peers']);
    const [renderers, scenes] = [
        ['highground', 'three', 'ogre'],
        ['skirmish', 'town'],
    ];
    return {
        parts: choose(Object.keys(parts), wanted.includes('quality') ? ['peers', ...wanted] : wanted),
        renderers: choose(renderers, values.only) ?? renderers,
        scenes: choose(scenes, values.scene) ?? scenes,
        cameras: choose(['street', 'battle', 'strategic'], values.camera),
        size: values.size === undefined ? undefined : parseSize(values.size),
        inputs: values.inputs,
        software: values.software,
        frames: usualFrames(values.software),
        out: resolve(positionals[0] ?? process.env.BENCH_OUT),
    };
}

function writeReport({ out, results, size }) {
    const report = formatReport(results, !size);
    const points = ofParts(results, 'sweep');
    writeFileSync(join(out, 'results.jsonl'), results.map(result => `${JSON.stringify(result)}\n`).join(''));
    writeFileSync(join(out, 'table.md'), report);
    if (points.length > 0) writeFileSync(join(out, 'sweep.svg'), drawChart(points));
    return report;
}

let run;
try {
    run = readCommandLine();
    // Beside the results, so that pictures move there without being copied.
    run.scratch = mkdtempSync(join(makeFolder(run.out), '.scratch-'));
} catch (error) {
    console.error(error.message);
    process.exit(2);
}
process.on('exit', () => rmSync(run.scratch, { recursive: true }));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
Object.assign(run, { results: [], log: join(run.out, 'log.txt') });
writeFileSync(run.log, `${availableParallelism()} cores of ${cpus()[0]?.model}\n`);

// The report follows each part, so that a run that is cut short leaves one.
let report;
for (const name of run.parts) {
    await parts[name](run);
    appendFileSync(run.log, `== ${name} ended after ${Math.round(process.uptime())} s\n`);
    report = writeReport(run);
}
process.stdout.write(report);
