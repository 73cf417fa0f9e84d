#include "procgen/ground_painters.h"

#include "core/color.h"

#include <array>

namespace hg::procgen {
namespace {

using Texel = Canvas::Texel;

/// Noises that all painters share; each reads them at offsets of its own.
struct Noises {
    Field cloud = fractal_noise(ground_side, {8, 8}, 0.62f, 1);
    Field rough = fractal_noise(ground_side, {16, 16}, 0.85f, 2);
    Field smooth = fractal_noise(ground_side, {8, 8}, 0.3f, 3);
    Field fine = fractal_noise(ground_side, {128, 128}, 0.8f, 4);
};

/// The shared noises at one texel. Each index gives an unrelated value.
struct Spot {
    const Noises& noises;
    int x = 0;
    int y = 0;

    float read(const Field& field, int index) const { return wrapped(field, x + 197 * index, y + 83 * index); }
    float cloud(int index) const { return read(noises.cloud, index); }
    float rough(int index) const { return read(noises.rough, index); }
    float smooth(int index) const { return read(noises.smooth, index); }
    float fine(int index) const { return read(noises.fine, index); }
    float grain() const { return float(hash(uint32_t(y * ground_side + x)) >> 8) * 0x1p-23f - 1; }
    vec2 uv(float warp) const { return (vec2(x, y) + warp * vec2(cloud(11), cloud(12))) / float(ground_side); }
};

Spot spot_at(vec2 position) {
    static const Noises noises;
    return {noises, int(position.x), int(position.y)};
}

template <typename Paint> Canvas paint_base(const Paint& paint) {
    const Noises& noises = spot_at({}).noises;
    return {ground_side, [&](int x, int y) -> Texel { return paint(Spot{noises, x, y}); }};
}

vec2 anywhere(Random& random) {
    return random.in_square() * float(ground_side);
}

/// Stones in drifts, most of them near the smaller radius.
void strew_stones(Canvas& canvas, int count, vec2 radii, vec3 color, Random& random) {
    for (int i = 0; i < count; ++i) {
        const vec2 position = anywhere(random);
        if (spot_at(position).cloud(5) < random.between(-2, 1.5f)) continue;
        const float size = random.unit();
        canvas.stone(position, glm::mix(radii.x, radii.y, size * size * size * size), random.vary(color, 0.4f, 0.09f),
                     random);
    }
}

/// Leaves, twigs or straw that lie flat. `size` is a length and a radius.
void strew_litter(Canvas& canvas, int count, vec2 size, vec3 color, Random& random) {
    for (int i = 0; i < count; ++i) {
        const vec2 start = anywhere(random), heading = direction(random.angle());
        if (spot_at(start).cloud(6) < random.between(-2.5f, 1.5f)) continue;
        const vec2 own = size * random.between(0.5f, 1.2f);
        const vec3 shade = random.vary(color, 0.45f, 0.25f);
        const float height = canvas.height_at(start) + 0.4f;
        canvas.stroke({start, own.y, height, shade}, {start + heading * own.x, own.y * 0.4f, height + 0.6f, shade});
    }
}

struct Sward {
    int tufts = 0;
    float blade_length = 0;
    float bare_below = 0; ///< In deviations of the noise that thins it.
    vec3 lush{0};
    vec3 dry{0};
};

/// Tufts of blades that fan out from a root and lean with their neighbours.
void grow_sward(Canvas& canvas, const Sward& sward, Random& random) {
    for (int tuft = 0; tuft < sward.tufts; ++tuft) {
        const vec2 root = anywhere(random);
        const Spot spot = spot_at(root);
        const float vigour = 0.7f * spot.cloud(1) + 0.7f * spot.rough(1);
        if (vigour < random.around(sward.bare_below, 0.8f)) continue;
        const bool is_weed = random.chance(0.12f * ramp(0, 2, spot.rough(8)));
        const float stature = (0.75f + 0.5f * ramp(-1, 2, vigour)) * (is_weed ? 1.5f : 1);
        const float dryness = ramp(-1.6f, 2, 0.6f * (spot.cloud(2) - vigour) + random.around(0, 1));
        const vec3 color = glm::mix(sward.lush, sward.dry, dryness) * (is_weed ? vec3(0.5f, 0.66f, 0.62f) : vec3(1));
        const vec2 lean = 0.3f * vec2(spot.smooth(1), spot.smooth(2));
        const float base = std::min(canvas.height_at(root), 1.5f);
        for (int blade = 0; blade < (is_weed ? 22 : 7); ++blade) {
            const vec2 reach = (random.in_square() * 2.0f - 1.0f + lean) * sward.blade_length * stature;
            const vec3 shade = random.vary(color, 0.38f, 0.12f);
            canvas.stroke({root + 0.15f * reach, 0.38f, base + stature, shade * 0.8f},
                          {root + reach, 0.1f, base + stature * random.between(2, 4), shade * 1.3f});
        }
    }
}

/// The colour of a meadow at a spot. A positive `bias` dries it towards straw.
vec3 meadow_color(const Spot& spot, float bias) {
    static const vec3 lush = hex_color(0x587A3A), ripe = hex_color(0x7A8C42), straw = hex_color(0xA49C68);
    const float dryness = 0.3f * spot.cloud(2) + 0.45f * spot.rough(2) + bias;
    return glm::mix(glm::mix(lush, ripe, ramp(-1.8f, 1.4f, dryness)), straw, ramp(1.1f, 2.8f, dryness));
}

/// Single blades, thinner than a texel, that are darker the deeper they lie in the turf.
void grow_turf(Canvas& canvas, int blades, Random& random) {
    for (int i = 0; i < blades; ++i) {
        // Roots advance row by row, which keeps the canvas and the noises in the cache.
        const vec2 root = vec2(random.unit(), float(i) / float(blades)) * float(ground_side);
        const vec2 heading = random.in_square() * 2.0f - 1.0f;
        const Spot spot = spot_at(root);
        const float rise = random.unit(), clump = spot.fine(1), bias = random.around(0, 1.6f);
        const vec2 lean = 0.22f * vec2(spot.rough(4), spot.rough(5));
        const vec2 reach = (heading + lean) * (2.2f + 3 * rise * rise);
        const vec3 color =
            meadow_color(spot, bias) * (0.6f + 0.9f * rise * rise) * (1 + 0.1f * clump + 0.05f * spot.rough(9));
        const float height = 0.3f * clump + 2 * rise;
        canvas.stroke({root, 0.3f, height, color * 0.8f}, {root + reach, 0.05f, height + 1.2f, color * 1.3f});
    }
}

/// Rosettes of broad leaves, in colonies.
void grow_weeds(Canvas& canvas, int count, vec3 color, Random& random) {
    for (int i = 0; i < count; ++i) {
        const vec2 root = anywhere(random);
        if (spot_at(root).rough(8) < random.between(-0.5f, 2.5f)) continue;
        const float size = random.between(1.5f, 4);
        for (int leaf = 0; leaf < 5; ++leaf) {
            const vec2 reach = direction(random.angle()) * size;
            const vec3 shade = random.vary(color, 0.35f, 0.12f);
            canvas.stroke({root + 0.3f * reach, 0.2f, 1.6f, shade * 0.6f}, {root + reach, 0.22f * size, 2.6f, shade});
        }
    }
}

Canvas paint_soil(vec3 damp, vec3 dusty) {
    return paint_base([&](const Spot& spot) {
        const vec3 color = glm::mix(damp, dusty, ramp(-2.2f, 2.2f, 0.7f * spot.cloud(3) + 0.7f * spot.rough(3)));
        return Texel{color * (1 + 0.28f * spot.grain()), 0.6f * spot.rough(3) + 0.3f * spot.grain()};
    });
}

/// The height of a cell as a flat, tilted face.
float facet(const Cells::Hit& hit) {
    return 0.35f * hit.trait(0) + hit.offset.x * hit.trait(1) + hit.offset.y * hit.trait(2);
}

/// 1 in a fissure between cells; `opening` closes it where it is low.
float fissure(const Cells::Hit& hit, float width, float opening) {
    const float open = ramp(-0.7f, 1.3f, opening);
    return open * ramp(width * (0.4f + open), 0, hit.border);
}

/// Ripples with sharp crests, from 0 to 1, whose phase is in whole waves.
float ripple(float phase) {
    const float t = phase - std::floor(phase);
    return t < 0.7f ? ramp(0, 0.8f, t) : ramp(1, 0.66f, t);
}

/// A slope cut into steps, one for each unit, whose risers take up `riser` of it.
float terrace(float value, float riser) {
    const float step = std::floor(value);
    return step + ramp(0, riser, value - step);
}

struct Bed {
    float shift = 0; ///< From 0 to 1, and unrelated to that of its neighbours.
    float depth = 0; ///< From 0 at its top to 1 at its foot.
};

/// The bed at `v`, among beds of uneven thickness that repeat with each unit.
Bed bed_at(float v) {
    static constexpr std::array tops{0.0f, 0.07f, 0.23f, 0.28f, 0.41f, 0.62f, 0.7f, 0.87f, 1.0f};
    v -= std::floor(v);
    uint32_t index = 0;
    while (index + 2 < tops.size() && v >= tops[index + 1]) ++index;
    return {Random(index).unit(), (v - tops[index]) / (tops[index + 1] - tops[index])};
}

/// Bedded rock: hard beds stand out and break into blocks, and soft ones between them flake away.
Canvas carve_beds() {
    const Cells joints({16, 4}, 1, 41), chips({32, 64}, 1, 42);
    const Field strata = fractal_noise(ground_side, {2, 16}, 0.62f, 43);
    const Field flakes = fractal_noise(ground_side, {16, 32}, 0.55f, 45);
    const vec3 shale = hex_color(0x797778), stone = hex_color(0x959087), rust = hex_color(0xA08868);
    return paint_base([&](const Spot& spot) {
        const vec2 at(spot.x, spot.y), uv = spot.uv(3) + 0.0011f * vec2(spot.rough(6), spot.rough(7));
        const float sag = 2 * spot.smooth(1) + 1.6f * spot.cloud(9) + 0.5f * spot.rough(9);
        const Cells::Hit chip = chips.at({uv.x + uv.y, uv.y});
        const Bed bed = bed_at((at.y + sag + 1.5f * chip.trait(2)) / float(ground_side));
        // Each bed shifts the joints, which therefore end at its borders.
        const Cells::Hit joint = joints.at(uv + bed.shift);
        const float band = sample_wrapped(strata, at + vec2(0, sag + 3 * joint.trait(0) + 80 * bed.shift));
        const float hard = ramp(-0.8f, 0.3f, band + 0.35f * spot.cloud(3));
        const float flake = sample_wrapped(
            flakes, at + vec2(90 * joint.trait(1), 2 * sag + 5 * chip.offset.x * chip.trait(1) + 2 * chip.trait(2)));
        const float crack = fissure(joint, 0.07f, 0.7f * spot.cloud(2) + 0.5f * spot.rough(8) - 0.5f) * hard;
        const float jut = (bed.depth - 0.5f) * (1 + 7 * ramp(-1.2f, 1.5f, 0.7f * spot.cloud(1) + joint.trait(2)));
        const float height = jut + 3.2f * terrace(0.8f * band, 0.3f) + 4 * facet(joint) * hard +
                             (1.8f - 0.8f * hard) * terrace(flake, 0.2f) + (2.8f - 1.8f * hard) * facet(chip) +
                             0.35f * spot.rough(1) + 0.14f * spot.fine(1) - 4 * crack;
        vec3 color =
            glm::mix(shale, stone, ramp(-2, 1.6f, 0.5f * band + 0.15f * jut + 0.5f * flake + 0.6f * spot.rough(3)));
        color =
            glm::mix(color, rust,
                     0.45f * hard * ramp(-0.3f, 2, 0.5f * spot.cloud(4) + 0.7f * spot.rough(4) + 0.4f * chip.trait(0)));
        color *= 1 + 0.3f * ramp(1.1f, 1.7f, 0.8f * spot.rough(5) + 0.4f * spot.fine(3));
        color *= 1 + 0.06f * (joint.trait(3) + chip.trait(3) + spot.rough(2) + spot.fine(2)) + 0.13f * spot.grain();
        return Texel{color * (1 - 0.5f * crack), height};
    });
}

} // namespace

Canvas paint_grass() {
    Random random(10);
    Canvas canvas = paint_base([](const Spot& spot) {
        const float thatch = 0.6f * spot.fine(1) + spot.grain();
        return Texel{meadow_color(spot, 0.7f * spot.fine(2)) * (0.62f + 0.13f * thatch), 0.4f * thatch};
    });
    grow_turf(canvas, 60000, random);
    grow_weeds(canvas, 2000, hex_color(0x66864A), random);
    return canvas;
}

Canvas paint_dry_grass() {
    Random random(11);
    Canvas canvas = paint_soil(hex_color(0x6C6842), hex_color(0x8E8058));
    strew_stones(canvas, 700, {0.8f, 3}, hex_color(0x9A9078), random);
    grow_sward(canvas, {7000, 6, -1.2f, hex_color(0x848C50), hex_color(0xB4A872)}, random);
    return canvas;
}

Canvas paint_forest_floor() {
    Random random(12);
    Canvas canvas = paint_soil(hex_color(0x383A22), hex_color(0x524C30));
    strew_litter(canvas, 16000, {3.5f, 1.4f}, hex_color(0x625A38), random);
    strew_litter(canvas, 260, {20, 0.9f}, hex_color(0x6E6048), random);
    strew_stones(canvas, 150, {1.5f, 6}, hex_color(0x62644E), random);
    grow_sward(canvas, {7000, 4.5f, -0.1f, hex_color(0x465C2C), hex_color(0x667436)}, random);
    return canvas;
}

Canvas paint_dirt() {
    Random random(13);
    const vec3 damp = hex_color(0x705E44), dusty = hex_color(0x8C7E64), moss = hex_color(0x6A6C3A);
    Canvas canvas = paint_base([&](const Spot& spot) {
        const float crumbled = 0.35f + 0.65f * ramp(-1.2f, 1.2f, spot.rough(5));
        const float clods = crumbled * spot.fine(1), crust = ramp(-0.15f, 0.15f, spot.rough(4));
        vec3 color = glm::mix(damp, dusty, ramp(-2, 2, 0.35f * spot.cloud(3) + 0.7f * spot.rough(3) + 0.5f * clods));
        color = glm::mix(color, moss,
                         0.6f * ramp(0.5f, 1.8f, 0.5f * spot.cloud(1) + 0.6f * spot.rough(1) + 0.5f * spot.fine(2)));
        return Texel{color * (1 + 0.26f * spot.grain()),
                     0.65f * clods + 0.7f * crust + 0.2f * spot.rough(3) + 0.2f * spot.grain()};
    });
    strew_stones(canvas, 3500, {0.6f, 2.4f}, hex_color(0x958262), random);
    strew_stones(canvas, 1500, {0.6f, 3.4f}, hex_color(0x8E8470), random);
    strew_litter(canvas, 500, {3, 1.1f}, hex_color(0x9E8660), random);
    strew_litter(canvas, 1500, {5, 0.3f}, hex_color(0x54442E), random);
    strew_litter(canvas, 40, {22, 0.8f}, hex_color(0x8E7C5E), random);
    strew_litter(canvas, 1300, {8, 0.3f}, hex_color(0xAC9A74), random);
    grow_sward(canvas, {1800, 4, 1.6f, hex_color(0x686E3A), hex_color(0x8E8650)}, random);
    return canvas;
}

Canvas paint_cracked_mud() {
    const Cells plates({16, 16}, 0.9f, 20), flakes({32, 32}, 1, 21);
    const vec3 damp = hex_color(0x7C6A52), dusty = hex_color(0x9C8A6C);
    Canvas canvas = paint_base([&](const Spot& spot) {
        const Cells::Hit plate = plates.at(spot.uv(3));
        const float crack = std::max(fissure(plate, 0.1f, spot.cloud(1) + 1),
                                     0.6f * fissure(flakes.at(spot.uv(3)), 0.12f, spot.cloud(2)));
        const vec3 color = glm::mix(damp, dusty, ramp(-2, 2, spot.rough(1) * 0.7f + spot.cloud(3) * 0.6f));
        return Texel{color * (1 + 0.07f * plate.trait(3) + 0.08f * spot.grain() - 0.35f * crack),
                     0.35f * spot.rough(2) - 1.2f * plate.border - 3 * crack};
    });
    Random random(14);
    strew_stones(canvas, 900, {0.7f, 3}, dusty, random);
    return canvas;
}

Canvas paint_sand() {
    const vec3 dark = hex_color(0xC9B586), light = hex_color(0xDDCDA2);
    Canvas canvas = paint_base([&](const Spot& spot) {
        // Two trains of ripples take turns, so that crests fork and end.
        const vec2 uv = spot.uv(1.2f);
        const float first = ripple(9 * uv.x + 30 * uv.y + 0.55f * spot.smooth(1));
        const float second = ripple(13 * uv.x + 34 * uv.y + 0.55f * spot.smooth(2));
        const float crest =
            (glm::mix(first, second, ramp(-0.6f, 0.6f, spot.cloud(4))) - 0.5f) * ramp(-2, 1.5f, spot.smooth(3));
        const vec3 color =
            glm::mix(dark, light, ramp(-2.5f, 2.5f, 0.6f * spot.cloud(1) + 0.6f * spot.rough(1) + crest));
        return Texel{color * (1 + 0.09f * spot.grain()), 1.5f * crest + 0.16f * spot.rough(2) + 1.2f * spot.smooth(4)};
    });
    Random random(15);
    strew_stones(canvas, 2200, {0.3f, 1.3f}, hex_color(0xA08F6C), random);
    strew_stones(canvas, 140, {0.8f, 2.6f}, hex_color(0xCFC4A8), random);
    return canvas;
}

Canvas paint_gravel() {
    Random random(16);
    Canvas canvas = paint_soil(hex_color(0x6C6252), hex_color(0x8A7F6C));
    strew_stones(canvas, 26000, {1.3f, 3.5f}, hex_color(0x8A8274), random);
    strew_stones(canvas, 1800, {2.5f, 9}, hex_color(0x948D82), random);
    return canvas;
}

Canvas paint_rock() {
    const Cells slabs({4, 8}, 1, 30), blocks({16, 16}, 1, 31), chips({32, 64}, 1, 32);
    const vec3 cool = hex_color(0x7C7870), warm = hex_color(0x8E8372);
    const vec3 lichen = hex_color(0xB0AE98), moss = hex_color(0x5A5E3A);
    return paint_base([&](const Spot& spot) {
        const vec2 uv = spot.uv(3) + 0.0015f * vec2(spot.rough(6), spot.rough(7)), slanted(uv.x + uv.y, uv.y);
        const Cells::Hit slab = slabs.at(slanted), block = blocks.at(uv), chip = chips.at(slanted);
        const float crack = std::max(fissure(slab, 0.035f, spot.cloud(1)), fissure(block, 0.06f, spot.cloud(2) - 1));
        const float broken = ramp(-1.2f, 1, spot.cloud(3));
        const float height = 13 * facet(slab) * ramp(-0.1f, 0.25f, slab.border) +
                             (1.5f + 3.5f * broken) * facet(block) + 1.5f * broken * facet(chip) +
                             0.55f * spot.rough(1) - 3 * crack;
        vec3 color = glm::mix(cool, warm, ramp(-2, 2, spot.cloud(4) + slab.trait(3)));
        color *= 1 + 0.14f * slab.trait(2) + 0.14f * block.trait(3) + 0.08f * chip.trait(3) + 0.09f * spot.rough(2) +
                 0.12f * spot.grain();
        color = glm::mix(color, lichen, 0.5f * ramp(1.3f, 1.7f, spot.rough(4) + 0.4f * spot.cloud(5)));
        color = glm::mix(color, moss, 0.75f * ramp(0.3f, 1.6f, 0.7f * spot.rough(5) - 0.2f * height));
        return Texel{color * (1 - 0.4f * crack), height};
    });
}

Canvas paint_cliff() {
    const Canvas beds = carve_beds();
    const Field streaks = fractal_noise(ground_side, {32, 4}, 0.75f, 44);
    return paint_base([&](const Spot& spot) {
        const auto above = [&](int rows) { return wrapped(beds.texels(), spot.x, spot.y - rows); };
        const Texel own = above(0);
        // Ledges bleach and gather dust, while the rock under an overhang stays dark.
        const float ledge = glm::clamp(own.height - above(1).height, -1.5f, 1.5f);
        const float overhang = ramp(0.5f, 5, std::max(above(2).height, above(4).height - 1) - own.height);
        const float stain = ramp(0.3f, 2.2f, streaks.at(spot.x, spot.y)) * ramp(-1, 1, spot.cloud(5));
        return Texel{own.color * (1 + 0.19f * ledge) * (1 - 0.3f * overhang) * (1 - 0.22f * stain), own.height};
    });
}

Canvas paint_snow() {
    const Field drifts = fractal_noise(ground_side, {8, 32}, 0.5f, 50);
    const vec3 packed = hex_color(0xD0D9E4), fresh = hex_color(0xE4E6E9);
    return paint_base([&](const Spot& spot) {
        const float drift = sample_wrapped(drifts, vec2(spot.x, spot.y + spot.x) + 6 * spot.smooth(1));
        const float carved = (0.5f * drift + ramp(0.1f, 0.5f, drift)) * ramp(-2, 1.5f, spot.smooth(2));
        return Texel{glm::mix(packed, fresh, ramp(-2, 1.5f, carved + 0.5f * spot.rough(1))) *
                         (1 + 0.03f * spot.grain()),
                     1.3f * carved + 1.5f * spot.cloud(1) + 0.1f * spot.grain()};
    });
}

Canvas paint_ice() {
    const Cells floes({4, 4}, 1, 60), shards({16, 8}, 1, 61);
    const vec3 clear = hex_color(0x84A9BE), frost = hex_color(0xD5E2EA);
    return paint_base([&](const Spot& spot) {
        const Cells::Hit floe = floes.at(spot.uv(2)), shard = shards.at(spot.uv(1));
        const float crack =
            std::max(fissure(floe, 0.02f, spot.cloud(1) + 1), 0.7f * fissure(shard, 0.04f, spot.cloud(2)));
        const float rime =
            ramp(-1.5f, 2.5f, 0.6f * spot.cloud(3) + 0.5f * spot.rough(1) + 0.4f * shard.trait(3) - floe.border);
        return Texel{glm::mix(clear, frost, std::max(rime, crack)), 3 * facet(floe) + rime * (1 + 0.2f * spot.grain())};
    });
}

Canvas paint_lava() {
    const Cells rafts({8, 8}, 1, 70), clinker({32, 32}, 1, 71);
    const vec3 crust = hex_color(0x3A3432), ember = hex_color(0xA82808), melt = hex_color(0xE89028);
    return paint_base([&](const Spot& spot) {
        const Cells::Hit raft = rafts.at(spot.uv(7)), lump = clinker.at(spot.uv(4));
        const float heat = std::max(fissure(raft, 0.2f, spot.cloud(1) + 0.7f),
                                    0.55f * fissure(lump, 0.2f, spot.cloud(1) + 0.6f - 3 * raft.border));
        const vec3 cooled = crust * (1 + 0.15f * spot.rough(1) + 0.2f * lump.trait(3));
        return Texel{glm::mix(glm::mix(cooled, ember, ramp(0.05f, 0.6f, heat)), melt, ramp(0.55f, 1, heat)),
                     (2 * facet(lump) + 0.7f * spot.rough(2)) * (1 - heat) - 3 * heat};
    });
}

Canvas paint_paving() {
    const Cells setts({16, 16}, 0.55f, 80);
    const vec3 cool = hex_color(0x84837F), warm = hex_color(0x978C7C), joint = hex_color(0x565040);
    return paint_base([&](const Spot& spot) {
        const Cells::Hit sett = setts.at(spot.uv(1));
        const float raised = ramp(0.02f, 0.2f, sett.border + 0.015f * spot.rough(1));
        const vec3 stone = glm::mix(cool, warm, ramp(-1, 1, sett.trait(2))) * (1 + 0.16f * sett.trait(3));
        return Texel{glm::mix(joint, stone, raised) * (1 + 0.07f * (spot.rough(2) + spot.cloud(1) + spot.grain())),
                     raised * (2.5f + facet(sett)) + 0.25f * spot.rough(3)};
    });
}

} // namespace hg::procgen
