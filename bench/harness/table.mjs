// The report, in Markdown: the targets first, then the figures behind them.
import { groupBy, isSoftware, judge, ofParts } from './targets.mjs';

const distinct = values => [...new Set(values)];

function section(title, heading, rows) {
    if (rows.length === 0) return [];
    const cells = [heading, ...rows].map(row => row.map(cell => `${cell ?? ''}`.replaceAll('|', '\\|')));
    const widths = heading.map((_, column) => Math.max(3, ...cells.map(row => row[column].length)));
    const line = row => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
    return [
        [
            `**${title}**\n`,
            ...cells
                .toSpliced(
                    1,
                    0,
                    widths.map(width => '-'.repeat(width)),
                )
                .map(line),
        ].join('\n'),
    ];
}

function times(result) {
    const [first, second] = [result.ms_overlapped, result.ms_median].map(ms => ms.toFixed(ms < 100 ? 2 : 0));
    return `${first} (${second})`;
}

/** A row for each scene and camera, and a column for each renderer. */
function comparison(title, results, cell) {
    const names = distinct(results.map(({ name }) => name));
    const rows = groupBy(results, 'scene', 'camera').map(group => [
        group[0].scene,
        group[0].camera,
        ...names.map(name => group.filter(result => result.name === name).map(cell)[0]),
    ]);
    return section(title, ['Scene', 'Camera', ...names], rows);
}

export function formatReport(results, isFullSize) {
    const verdict = isMet => (isMet === undefined ? '' : isMet ? 'met' : 'MISSED');
    const drawn = ofParts(results, 'peers', 'forward', 'lavapipe');
    const inMs = 'ms per frame, overlapped (median of single frames)';
    const costs = result => [times(result), result.cpu_ms.toFixed(2), result.triangles, result.device_mb];
    const costHeading = ['Frame', 'CPU', 'Triangles', 'Device MB'];
    const devices = results
        .filter(({ renderer }) => renderer)
        .map(({ renderer, version, device }) => `- ${renderer} ${version} on ${device}`);
    const sections = [
        distinct(devices).join('\n'),
        section(
            'Targets',
            ['What', 'Target', 'Figure', 'Result'],
            judge(results, isFullSize).map(({ what, target, figure, isMet }) => [what, target, figure, verdict(isMet)]),
        ),
        comparison(
            `On the GPU, ${inMs}`,
            drawn.filter(result => !isSoftware(result)),
            times,
        ),
        comparison(`In software, ${inMs}`, drawn.filter(isSoftware), times),
        comparison(
            "PSNR in dB against each renderer's own reference",
            drawn.filter(result => 'psnr_db' in result),
            result => result.psnr_db.toFixed(2),
        ),
        section(
            `Built-in scenes, ${inMs}`,
            ['Scene', 'Size', 'Camera', ...costHeading],
            ofParts(results, 'scenes', 'million').map(result => [
                result.scene,
                result.size,
                result.camera,
                ...costs(result),
            ]),
        ),
        section(
            `Against scene size, ${inMs}`,
            ['Kind', 'Count', ...costHeading],
            ofParts(results, 'sweep').map(result => [result.kind, result.count, ...costs(result)]),
        ),
    ];
    return `${sections.flat().filter(Boolean).join('\n\n')}\n`;
}
