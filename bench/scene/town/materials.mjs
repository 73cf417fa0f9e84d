// Repeating walls and roofs, and the trees' atlas of cut-outs.
import { hash, randomSequence } from '../noise.mjs';
import { materials as skirmish } from '../skirmish/materials.mjs';
import { atlas, courses, grain, surface } from '../textures.mjs';

/** One bay of one floor: a window, and along the top a band of stone, which the mouldings use too. */
function facade(color, relief) {
    const [wall, stone, frame, glass] = [
        surface(color, relief),
        surface(0xcfc6b2, grain(16, 21)),
        surface(0xe6e2d6, () => 0.6),
        surface(0x27323d, () => 0.4),
    ].map(material => material());
    return (u, v) => {
        const x = Math.abs(u - 0.5);
        const y = Math.abs(v - 0.5);
        if (v < 0.08) return stone;
        if (x > 0.19 || y > 0.26) return wall;
        return x > 0.17 || y > 0.24 || x < 0.008 || Math.abs(v - 0.41) < 0.008 ? frame : glass;
    };
}

/** From a tile's coordinates to those of the card that shows it: x from -1 to 1, and y from its stem at 0 to 1. */
const onCard = (s, t) => [(s - 0.5) / 0.44, (0.94 - t) / 0.88];

/** A spray of pointed leaves, which fill about half of their card. */
function spray(color, seed) {
    const random = randomSequence(seed);
    const leaves = Array.from({ length: 230 }, () => {
        const radius = 0.84 * Math.sqrt(random());
        const around = random(0, 2 * Math.PI);
        const turn = around + random(-0.9, 0.9);
        const [x, y] = [radius * Math.cos(around), radius * Math.sin(around)];
        return { x, y, cos: Math.cos(turn), sin: Math.sin(turn), height: random(0.1, 0.9) };
    });
    const strips = Array.from({ length: 41 }, (_, i) => leaves.filter(leaf => Math.abs(i / 16 - 1.25 - leaf.x) < 0.16));
    const heightAt = (s, t) => {
        const [x, y] = onCard(s, t);
        for (const leaf of strips[Math.round(16 * (x + 1.25))]) {
            const dx = x - leaf.x;
            const dy = 2 * y - 1 - leaf.y;
            const along = (dx * leaf.cos + dy * leaf.sin) / 0.125;
            const across = Math.abs(dy * leaf.cos - dx * leaf.sin) / 0.06;
            if (across < 1 - along * along) return leaf.height + 0.1 * across;
        }
        return undefined;
    };
    const relief = (s, t) => heightAt(s, t) ?? 0.5;
    return (s, t) => ({ color, relief, isHole: heightAt(s, t) === undefined });
}

/** A conifer's bough, with twigs in a herringbone. */
function bough(color, seed) {
    const relief = grain(32, seed);
    return (s, t) => {
        const [x, y] = onCard(s, t);
        const twig = 11 * (y - 0.3 * Math.abs(x)) + 4;
        const reach = Math.min(0.3 + 2.5 * y, 2.2 * (1 - y), 0.95) * (0.7 + 0.3 * hash(twig | 0, x > 0, seed));
        const needles = 0.55 + 0.35 * ((14 * Math.abs(x)) % 1);
        return { color, relief, isHole: y < 0 || Math.abs(x) > reach || (twig % 1 > needles && Math.abs(x) > 0.05) };
    };
}

const { grass, dirt, rock, water, unit } = skirmish;

export const materials = {
    grass,
    dirt,
    paving: surface(0x8f8a82, courses(24, 32, 22)),
    rock,
    water,
    unit,
    plaster: facade(0xd9c193, (u, v) => 0.35 + 0.3 * grain(16, 23)(u, v)),
    brick: facade(0xa0634a, courses(12, 32, 24)),
    masonry: surface(0xaaa08c, courses(4, 8, 25)),
    tiles: surface(0xa8553a, courses(12, 10, 26)),
    foliage: Object.assign(
        atlas(spray(0x4f7a2c, 27), spray(0x7a9238, 28), bough(0x35582b, 29), surface(0x5a4430, grain(8, 8))),
        {
            isCutOut: true,
        },
    ),
};
