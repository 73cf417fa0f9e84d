// Sets highground's results against the best peer's, camera by camera.

const toleranceDb = 0.5;

const isOurs = result => result.renderer === 'highground';
const distinct = values => [...new Set(values)];

function alignColumns(rows) {
    const widths = rows[0].map((_, column) => Math.max(...rows.map(row => row[column].length)));
    const pad = (cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[column]));
    return rows.map(row => row.map(pad).join('   ').trimEnd()).join('\n');
}

/** One row for each camera with a value under `key`. The last column is `judge(ours, those of the peers)`. */
function section(results, { title, key, verdict, judge }) {
    const known = results.filter(result => key in result);
    const renderers = distinct(known.map(result => result.renderer));
    if (known.length === 0) return [];
    const rows = distinct(known.map(result => result.camera)).map(camera => {
        const here = known.filter(result => result.camera === camera);
        const ours = here.find(isOurs);
        const peers = here.filter(result => !isOurs(result)).map(result => result[key]);
        const cells = renderers.map(name => here.find(result => result.renderer === name)?.[key].toFixed(2) ?? '-');
        return [camera, ...cells, ours && peers.length > 0 ? judge(ours[key], peers) : '-'];
    });
    return [`${title}\n${alignColumns([['camera', ...renderers, verdict], ...rows])}`];
}

function judgeQuality(ours, peers) {
    const leadDb = ours - Math.max(...peers);
    return `${leadDb >= -toleranceDb ? 'yes' : 'NO'} (${leadDb >= 0 ? '+' : ''}${leadDb.toFixed(2)})`;
}

export function formatTable(results) {
    const software = results.every(({ device }) => /llvmpipe/i.test(device));
    const speed = (name, key, counts) => ({
        title: `${name} ms per frame${counts ? `: the measure that counts ${software ? 'in software' : 'on a GPU'}` : ''}`,
        key,
        verdict: 'fastest peer / highground',
        judge: (ours, peers) => `${(Math.min(...peers) / ours).toFixed(2)}x`,
    });
    const sections = [
        speed('Median', 'ms_median', software),
        speed('Overlapped', 'ms_overlapped', !software),
        {
            title: "PSNR in dB against each renderer's own reference",
            key: 'psnr_db',
            verdict: `within ${toleranceDb} dB of the best peer`,
            judge: judgeQuality,
        },
    ];
    const devices = distinct(results.map(({ renderer, version, device }) => `${renderer} ${version} on ${device}`));
    return `${[devices.join('\n'), ...sections.flatMap(columns => section(results, columns))].join('\n\n')}\n`;
}
