// The heightfield and the splat weights.
import { clamp, fbm, mix, smoothstep } from './noise.mjs';
import { paint } from './textures.mjs';

export const terrain = { samples: 1025, size_m: 2048, height_min_m: -32, height_max_m: 160 };

export function islandHeight(x, z) {
    const radius = Math.hypot(x, z) / 1024;
    const shore = radius + 0.3 * (fbm(x / 380, z / 380, 4, 10) - 0.5);
    const land = smoothstep(1.02, 0.8, shore) * smoothstep(1, 0.94, radius);
    const ridge = 1 - Math.abs(2 * fbm(x / 260, z / 260, 6, 20) - 1);
    const highland = smoothstep(0.6, 0.85, fbm(x / 520, z / 520, 2, 33)) * smoothstep(0.5, 0.72, radius);
    return mix(-20, 3 + 22 * fbm(x / 230, z / 230, 5, 40) + 115 * highland * ridge * ridge, land);
}

export function makeHeights(elevation) {
    const { samples, size_m, height_min_m, height_max_m } = terrain;
    const step = size_m / (samples - 1);
    return Uint16Array.from({ length: samples * samples }, (_, i) => {
        const y = elevation((i % samples) * step - size_m / 2, Math.floor(i / samples) * step - size_m / 2);
        return Math.round(65535 * clamp((y - height_min_m) / (height_max_m - height_min_m)));
    });
}

/** The bilinear height in metres at (x, z), as a function. */
export function heightSampler(heights, { samples, size_m, height_min_m, height_max_m }) {
    const cells = samples - 1;
    const scale = (height_max_m - height_min_m) / 65535;
    return (x, z) => {
        const u = clamp(x / size_m + 0.5) * cells;
        const v = clamp(z / size_m + 0.5) * cells;
        const column = Math.min(u | 0, cells - 1);
        const row = Math.min(v | 0, cells - 1);
        const i = row * samples + column;
        const near = mix(heights[i], heights[i + 1], u - column);
        const far = mix(heights[i + samples], heights[i + samples + 1], u - column);
        return height_min_m + scale * mix(near, far, v - row);
    };
}

export const slopeAt = (heightAt, x, z) =>
    Math.hypot(heightAt(x + 2, z) - heightAt(x - 2, z), heightAt(x, z + 2) - heightAt(x, z - 2)) / 4;

/** The weights of grass, dirt, sand and rock. */
export function wildWeights(heightAt, x, z) {
    const rock = smoothstep(0.35, 0.65, slopeAt(heightAt, x, z));
    const sand = (1 - rock) * smoothstep(5, 2, heightAt(x, z));
    const dirt = (1 - rock - sand) * smoothstep(0.45, 0.68, fbm(x / 70, z / 70, 5, 50));
    return [1 - rock - sand - dirt, dirt, sand, rock];
}

export const makeSplat = weightsAt =>
    paint(1024, (u, v) => weightsAt((u - 0.5) * terrain.size_m, (v - 0.5) * terrain.size_m));

export const patches = { cells: 32, steps: [1, 2, 4, 8, 16, 32], skirt_m: 3 };

/**
 * Per square patch: first column and row, lowest and highest point, 1 if it casts, and the largest height error of
 * each step. A ray to the sun can only enter ground that faces away from the sun, so other patches cast nothing.
 */
export function measurePatches(heightAt, [sunX, sunY, sunZ]) {
    const { cells, steps } = patches;
    const spacing = terrain.size_m / (terrain.samples - 1);
    const rows = [];
    const at = (column, row) => heightAt(column * spacing - terrain.size_m / 2, row * spacing - terrain.size_m / 2);
    const simplified = (column, row, step) => {
        const c = column - (column % step);
        const r = row - (row % step);
        const u = (column - c) / step;
        const v = (row - r) / step;
        const corner = u > v ? at(c + step, r) : at(c, r + step);
        const high = Math.max(u, v);
        const low = Math.min(u, v);
        return (1 - high) * at(c, r) + (high - low) * corner + low * at(c + step, r + step);
    };
    const facesAway = ([c, r]) =>
        sunX * (at(c + 1, r) - at(c, r)) + sunZ * (at(c, r + 1) - at(c, r)) > 0.8 * sunY * spacing; // With a margin.
    for (let row = 0; row < terrain.samples - 1; row += cells) {
        for (let column = 0; column < terrain.samples - 1; column += cells) {
            const points = Array.from({ length: (cells + 1) ** 2 }, (_, i) => [
                column + (i % (cells + 1)),
                row + Math.floor(i / (cells + 1)),
            ]);
            const heights = points.map(([c, r]) => at(c, r));
            const errors = steps.map(step =>
                Math.max(...points.map(([c, r], i) => Math.abs(simplified(c, r, step) - heights[i]))),
            );
            rows.push([
                column,
                row,
                Math.min(...heights),
                Math.max(...heights),
                Number(points.some(facesAway)),
                ...errors.map((_, i) => Math.max(...errors.slice(0, i + 1))),
            ]);
        }
    }
    return rows;
}
