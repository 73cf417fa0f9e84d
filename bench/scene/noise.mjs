// Deterministic random numbers, value noise and small scalar functions.

export const clamp = (x, low = 0, high = 1) => Math.min(high, Math.max(low, x));
export const mix = (a, b, t) => a + (b - a) * t;

export function smoothstep(low, high, x) {
    const t = clamp((x - low) / (high - low));
    return t * t * (3 - 2 * t);
}

/** A value in [0, 1) for three integers. */
export function hash(x, y, seed) {
    let h = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
    h = Math.imul(h ^ (h >>> 15), 0x85ebca6b);
    h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
    return ((h ^ (h >>> 16)) >>> 0) / 2 ** 32;
}

/** A function that returns the next value in [low, high) of a fixed sequence. */
export function randomSequence(seed) {
    let count = 0;
    return (low = 0, high = 1) => mix(low, high, hash(count++, 0, seed));
}

/** Fractal value noise in [0, 1) that repeats every `period`, a power of two. */
export function fbm(x, y, octaves, seed, period = 4096) {
    let sum = 0;
    let total = 0;
    for (let octave = 0, weight = 1; octave < octaves; octave++, weight /= 2) {
        const ix = Math.floor(x);
        const iy = Math.floor(y);
        const mask = (period << octave) - 1;
        const u = smoothstep(0, 1, x - ix);
        const v = smoothstep(0, 1, y - iy);
        const at = (i, j) => hash((ix + i) & mask, (iy + j) & mask, seed + octave);
        sum += weight * mix(mix(at(0, 0), at(1, 0), u), mix(at(0, 1), at(1, 1), u), v);
        total += weight;
        x *= 2;
        y *= 2;
    }
    return sum / total;
}
