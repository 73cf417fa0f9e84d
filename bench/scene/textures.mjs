// Albedo and tangent-space normal maps from materials: functions of u and v that describe the surface there.
import { fbm, hash } from './noise.mjs';

const size = 512;

/** A square RGBA8 image from a function of texture coordinates that returns four values in [0, 1]. */
export function paint(width, shade) {
    const data = new Uint8ClampedArray(width * width * 4);
    for (let i = 0; i < width * width; i++) {
        const texel = shade(((i % width) + 0.5) / width, (Math.floor(i / width) + 0.5) / width);
        for (let c = 0; c < 4; c++) data[i * 4 + c] = 255 * texel[c];
    }
    return { width, height: width, data };
}

// A relief maps the unit square to heights in [0, 1], and repeats.
export const grain = (cells, seed) => (u, v) => fbm(u * cells, v * cells, 5, seed, cells);
export const courses = (columns, rows, seed) => (u, v) => {
    const row = Math.floor(v * rows);
    const x = u * columns + (row & 1) / 2;
    const joint = x % 1 < 0.06 || (v * rows) % 1 < 0.1;
    return (joint ? 0.1 : 0.45 + 0.3 * hash(Math.floor(x) % columns, row, seed)) + 0.2 * grain(16, seed)(u, v);
};

export const surface =
    (color, relief, teamMask = 0) =>
    () => ({ color, relief, teamMask });
export const atlas =
    (...tiles) =>
    (u, v) => {
        const tile = tiles[(u >= 0.5) + 2 * (v >= 0.5)]((u * 2) % 1, (v * 2) % 1);
        return { ...tile, relief: (s, t) => tile.relief((s * 2) % 1, (t * 2) % 1) };
    };

/** sRGB colour. Alpha is 0 under team colour and in the holes of a cut-out; no material has both. */
export const albedoMap = material =>
    paint(size, (u, v) => {
        const { color, relief, teamMask, isHole } = material(u, v);
        const shade = (0.65 + 0.6 * relief(u, v)) / 255;
        return [(color >> 16) * shade, ((color >> 8) & 255) * shade, (color & 255) * shade, teamMask || isHole ? 0 : 1];
    });

/** Red points along +u and green along -v, as in glTF. */
export const normalMap = material =>
    paint(size, (u, v) => {
        const { relief } = material(u, v);
        const height = relief(u, v);
        const strength = 3;
        const x = strength * (height - relief(u + 1 / size, v));
        const y = strength * (relief(u, v + 1 / size) - height);
        const scale = 0.5 / Math.hypot(x, y, 1);
        return [0.5 + x * scale, 0.5 + y * scale, 0.5 + scale, 1];
    });
