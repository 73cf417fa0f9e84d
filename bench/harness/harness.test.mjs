// Run by `./run test` where Node is installed.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { judge } from './targets.mjs';

test('a trial at another size judges only what failed to run', () => {
    const device = 'A GPU';
    const results = [
        { part: 'million', scene: 'million', size: '1920x1080', device, ms_overlapped: 7, device_mb: 3000 },
        { part: 'features', case: 'hud', device, ms: 0.1, target_ms: 0.2 },
        { part: 'features', case: 'icons', error: 'it broke' },
        { part: 'failure', name: 'three', message: 'it broke' },
    ];
    const verdicts = isFullSize => judge(results, isFullSize).map(row => row.isMet);
    assert.deepEqual(verdicts(true), [true, false, true, false, false]);
    assert.deepEqual(verdicts(false), [undefined, undefined, undefined, false, false]);
});

test('the program that is being timed ends with the harness', { timeout: 20_000 }, async context => {
    const folder = mkdtempSync(join(tmpdir(), 'highground-'));
    context.after(() => rmSync(folder, { recursive: true }));

    // The stand-in for highground holds a connection for as long as it lives, and lives no longer than that.
    const [program, socket] = [join(folder, 'program.cjs'), join(folder, 'socket')];
    writeFileSync(program, `#!${process.execPath}\nrequire('net').connect(${JSON.stringify(socket)}).resume();`, {
        mode: 0o755,
    });
    const server = createServer().listen(socket);
    context.after(() => server.close());

    const main = fileURLToPath(new URL('main.mjs', import.meta.url));
    const harness = spawn(process.execPath, [main, '--part', 'million', folder], {
        env: { ...process.env, BENCH_WORK: folder, BENCH_HIGHGROUND: program },
    });
    const [connection] = await once(server, 'connection');
    context.after(() => connection.destroy());
    harness.kill('SIGTERM');
    await Promise.all([once(connection.resume(), 'close'), once(harness, 'exit')]);
});
