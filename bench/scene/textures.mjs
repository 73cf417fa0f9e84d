// Albedo and tangent-space normal maps for the ground layers, the water and the model atlases.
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
const grain = (cells, seed) => (u, v) => fbm(u * cells, v * cells, 5, seed, cells);
const courses = (columns, rows, seed) => (u, v) => {
    const row = Math.floor(v * rows);
    const x = u * columns + (row & 1) / 2;
    const joint = x % 1 < 0.06 || (v * rows) % 1 < 0.1;
    return (joint ? 0.1 : 0.45 + 0.3 * hash(Math.floor(x) % columns, row, seed)) + 0.2 * grain(16, seed)(u, v);
};

const surface =
    (color, relief, teamMask = 0) =>
    () => ({ color, relief, teamMask });
const atlas =
    (...tiles) =>
    (u, v) => {
        const tile = tiles[(u >= 0.5) + 2 * (v >= 0.5)]();
        return { ...tile, relief: (s, t) => tile.relief((s * 2) % 1, (t * 2) % 1) };
    };

export const materials = {
    grass: surface(0x6f8a3c, grain(16, 1)),
    dirt: surface(0x9a8a55, grain(8, 2)),
    sand: surface(0xd6c496, grain(32, 3)),
    rock: surface(0x857c70, grain(4, 4)),
    water: surface(0x1c5470, grain(8, 5)),
    nature: atlas(
        surface(0x35582b, grain(16, 6)),
        surface(0x587a30, grain(16, 7)),
        surface(0x5a4430, grain(8, 8)),
        surface(0x8a8478, grain(4, 9)),
    ),
    building: atlas(
        surface(0xe3d5b8, courses(12, 20, 10)),
        surface(0xa8553a, courses(16, 14, 11)),
        surface(0x56606b, courses(16, 14, 12)),
        surface(0x40342a, grain(8, 13)),
    ),
    unit: atlas(
        surface(0x8c9094, courses(3, 4, 14)),
        surface(0xd8d8d8, courses(2, 3, 15), 1),
        surface(0x303032, courses(1, 16, 16)),
        surface(0x5c6064, grain(8, 17)),
    ),
};

/** sRGB colour; alpha is 1 where the team colour is absent, so that ordinary viewers show it opaque. */
export const albedoMap = material =>
    paint(size, (u, v) => {
        const { color, relief, teamMask } = material(u, v);
        const shade = (0.65 + 0.6 * relief(u, v)) / 255;
        return [(color >> 16) * shade, ((color >> 8) & 255) * shade, (color & 255) * shade, 1 - teamMask];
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
