// Draws the sweep as SVG: milliseconds over a logarithmic count, with a line for each kind of object.

const [width, height] = [640, 320];
const [left, right, top, bottom] = [48, 600, 48, 276];
const kinds = [
    { kind: 'units', name: 'Units, which the CPU moves in every frame', color: '#c2410c' },
    { kind: 'props', name: 'Trees', color: '#1d6fa5' },
];
const asText = text => text.replace(/[&<>]/g, character => `&#${character.charCodeAt(0)};`);

const label = (x, y, text, anchor, style = '') =>
    `<text x="${x}" y="${y}" text-anchor="${anchor}"${style}>${asText(`${text}`)}</text>`;

/** 1, 2 or 5 times a power of ten, so that five steps or fewer reach `highest`. */
function tickStep(highest) {
    const power = 10 ** Math.floor(Math.log10(highest / 5));
    return power * [1, 2, 5, 10].find(factor => 5 * factor * power >= highest);
}

export function drawChart(points) {
    const highest = Math.max(...points.map(point => point.ms_overlapped));
    const step = tickStep(highest);
    const steps = Math.ceil(highest / step);
    const x = count => Math.round(left + ((right - left) * (Math.log10(count) - 3)) / 3);
    const y = ms => Math.round(bottom - ((bottom - top) * ms) / (steps * step));

    const grid = Array.from({ length: steps + 1 }, (_, i) => +(i * step).toPrecision(3)).flatMap(ms => [
        `<path d="M${left} ${y(ms)}H${right}" stroke="#ddd"/>`,
        label(left - 8, y(ms) + 4, ms, 'end'),
    ]);
    const ticks = ['1,000', '10,000', '100,000', '1,000,000'].map((text, i) =>
        label(x(1000 * 10 ** i), bottom + 18, text, 'middle'),
    );
    const lines = kinds.flatMap(({ kind, name, color }, i) => {
        const own = points.filter(point => point.kind === kind).map(point => [x(point.count), y(point.ms_overlapped)]);
        return [
            `<polyline points="${own.join(' ')}" fill="none" stroke="${color}" stroke-width="2"/>`,
            ...own.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3" fill="${color}"/>`),
            label(left + 8, top + 18 + 18 * i, name, 'start', ` fill="${color}"`),
        ];
    });
    return [
        `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="13" fill="#333">`,
        `<rect width="${width}" height="${height}" fill="#fff"/>`,
        label(16, 28, `Milliseconds per frame on ${points[0].device}`, 'start', ' font-weight="bold"'),
        label((left + right) / 2, height - 8, 'Objects in view', 'middle'),
        ...grid,
        ...ticks,
        ...lines,
        '</svg>\n',
    ].join('\n');
}
