#include "procgen/matter_painters.h"

namespace hg::procgen {
namespace {

constexpr vec3 wood(0.9f, 0.5f, 0.6f); ///< Relative to green leaves.

/// A cut-out being painted. x runs from −½ to ½, and y from 0 at the root to 1; angles are from +y towards +x.
class Spray {
public:
    explicit Spray(int side) : side_(float(side)), canvas_(side, [](int, int) { return Canvas::Texel{vec3(0.8f)}; }) {}

    static vec2 heading(float angle) { return {std::sin(angle), std::cos(angle)}; }

    /// `depth`, from 0 to 1, says what hides what.
    void line(vec2 from, vec2 to, vec2 radii, vec3 from_color, vec3 to_color, float depth = 0) {
        canvas_.stroke(tip(from, radii.x, from_color, depth), tip(to, radii.y, to_color, depth));
    }

    /// Widest at two fifths of its length, and pointed.
    void leaf(vec2 root, vec2 reach, float half_width, vec3 color, float depth) {
        const vec2 waist = root + 0.4f * reach;
        line(root, waist, {0.2f * half_width, half_width}, 0.8f * color, color, depth);
        line(waist, root + reach, {half_width, 0}, color, 1.15f * color, depth);
    }

    /// A tapering stem whose angle changes by `bend` over its length. Returns its end.
    vec2 arc(vec2 at, float angle, float bend, float length, vec2 radii, vec3 from_color, vec3 to_color, float depth) {
        constexpr int steps = 4;
        for (int step = 0; step < steps; ++step) {
            const vec2 t = vec2(step, step + 1) / float(steps);
            const vec2 next = at + heading(angle + bend * t.y * t.y) * (length / steps);
            line(at, next, glm::mix(vec2(radii.x), vec2(radii.y), t), glm::mix(from_color, to_color, t.x),
                 glm::mix(from_color, to_color, t.y), depth);
            at = next;
        }
        return at;
    }

    Canvas finish() { return std::move(canvas_); }

private:
    /// Keeps off the edges, where the canvas would wrap.
    Canvas::Tip tip(vec2 point, float radius, vec3 color, float depth) const {
        const float margin = radius + 1.5f / side_;
        const vec2 inside = glm::clamp(vec2(0.5f + point.x, 1 - point.y), margin, 1 - margin);
        return {inside * side_, radius * side_, spray_floor * (1 + depth), color};
    }

    float side_;
    Canvas canvas_;
};

void fork_twig(Spray& spray, vec2 root, float angle, float length, int forks, Random& random) {
    constexpr vec3 dry_wood(0.62f, 0.48f, 0.5f);
    const vec2 end = root + Spray::heading(angle) * length;
    spray.line(root, end, vec2(0.003f) + 0.0016f * vec2(forks, forks - 1), dry_wood, dry_wood);
    for (int i = 0; i < (forks < 2 ? 4 : 0); ++i) {
        const vec2 joint = glm::mix(root, end, random.between(0.3f, 1));
        const vec2 reach = 0.05f * Spray::heading(random.around(angle, 1.2f));
        spray.leaf(joint, reach, 0.008f, random.vary(vec3(1.2f), 0.35f, 0.1f), 0.5f);
    }
    for (int i = 0; i < (forks > 0 ? 2 : 0); ++i) {
        const float turn = random.between(0.1f, 0.55f) * (i == 0 ? -1.0f : 1.0f);
        fork_twig(spray, end, angle + turn, length * random.between(0.55f, 0.85f), forks - 1, random);
    }
}

} // namespace

Canvas paint_bark() {
    constexpr int side = 128;
    const Cells plates({8, 2}, 1, 1);
    const Field warp = fractal_noise(side, {4, 8}, 0.6f, 2), grain = fractal_noise(side, {32, 8}, 0.8f, 3);
    const Field moss = fractal_noise(side, {2, 2}, 0.7f, 4);
    return {side, [&](int x, int y) {
                const Cells::Hit plate = plates.at(vec2(float(x) + 2 * warp.at(x, y), y) / float(side));
                const float ridge = ramp(0, 0.45f, plate.border);
                const vec3 hue = glm::mix(vec3(1), vec3(0.8f, 1.15f, 0.7f), ramp(0.3f, 1.4f, moss.at(x, y)));
                return Canvas::Texel{hue * (0.45f + 0.6f * ridge) *
                                         (1 + 0.25f * plate.trait(0) + 0.12f * grain.at(x, y)),
                                     4 * ridge + 0.6f * grain.at(x, y)};
            }};
}

Canvas paint_birch_bark() {
    constexpr int side = 64;
    const Field scars = fractal_noise(side, {2, 8}, 0.7f, 5);
    return {side, [&](int x, int y) {
                const float scar = ramp(0.5f, 1.1f, scars.at(x, y));
                return Canvas::Texel{vec3(1 - 0.88f * scar), -scar};
            }};
}

/// Flakes of two sizes, each a tilted plane, crossed by a few cracks and spotted with lichen.
Canvas paint_stone() {
    constexpr int side = 256;
    const Cells blocks({4, 8}, 1, 6), flakes({16, 16}, 1, 7);
    const Field warp = fractal_noise(side, {8, 8}, 0.55f, 8), stain = fractal_noise(side, {4, 4}, 0.75f, 9);
    const Field beds = fractal_noise(side, {1, 16}, 0.7f, 10), grain = fractal_noise(side, {32, 32}, 0.9f, 11);
    return {side, [&](int x, int y) {
                const vec2 uv = (vec2(x, y) + 2.5f * vec2(warp.at(x, y), warp.at(y, x))) / float(side);
                const Cells::Hit block = blocks.at(uv), flake = flakes.at(uv);
                const auto slope = [](const Cells::Hit& hit) {
                    return glm::dot(hit.offset, vec2(hit.trait(0), hit.trait(1)));
                };
                const float crack = ramp(0.09f, 0.02f, block.border) * ramp(-0.5f, 0.4f, stain.at(y, x));
                const float lichen = ramp(1.5f, 1.9f, stain.at(x, y) + 0.6f * grain.at(x, y));
                const float light = 1 + 0.16f * block.trait(2) + 0.1f * flake.trait(2) + 0.11f * beds.at(x, y) +
                                    0.1f * grain.at(x, y) + 0.08f * stain.at(x, y);
                const vec3 rock = light * (1.0f + vec3(0.06f, 0, -0.07f) * stain.at(side - 1 - x, y));
                return Canvas::Texel{glm::mix(rock, vec3(1.6f, 1.65f, 1.3f), 0.7f * lichen) * (1 - 0.7f * crack),
                                     15 * slope(block) + 4.5f * slope(flake) + 0.9f * beds.at(x, y) +
                                         0.3f * grain.at(x, y) - 4 * crack};
            }};
}

Canvas paint_leaves() {
    constexpr int shoots = 11, leaves = 7;
    Spray spray(256);
    Random random(1);
    spray.line({0, 0}, {0, 0.6f}, {0.008f, 0.004f}, 0.5f * wood, 0.5f * wood);
    for (int shoot = 0; shoot < shoots; ++shoot) {
        const float fan = 2 * float(shoot) / (shoots - 1) - 1, angle = random.around(1.75f * fan, 0.12f);
        const vec2 root(0, 0.52f - 0.3f * std::abs(fan));
        const vec2 reach = Spray::heading(angle) * (shoot % 2 == 0 ? 0.38f : 0.26f) * random.between(0.85f, 1);
        const vec3 shade = random.vary(vec3(1), 0.2f, 0.08f);
        spray.line(root, root + reach, vec2(0.003f), 0.5f * wood, 0.5f * wood);
        for (int leaf = 0; leaf < leaves; ++leaf) {
            const float t = float(leaf + 1) / leaves, depth = random.unit();
            const float turn = random.around(leaf % 2 == 0 ? 1 : -1, 0.5f) * (1.1f - 0.6f * t);
            const float length = random.between(0.1f, 0.145f);
            const vec3 color = random.vary(shade * (0.3f + 0.4f * t + 0.8f * depth * depth), 0.2f, 0.12f);
            spray.leaf(root + t * reach, Spray::heading(angle + turn) * length, 0.25f * length, color, depth);
        }
    }
    return spray.finish();
}

/// A spruce's bough: a herringbone of shoots, each a herringbone again, with pale new growth at the tips.
Canvas paint_needles() {
    constexpr int shoots = 20;
    constexpr vec3 old(0.55f, 0.6f, 0.65f), fresh(1.45f, 1.35f, 1);
    Spray spray(256);
    Random random(2);
    spray.line({0, 0}, {0, 0.98f}, {0.014f, 0.009f}, 0.4f * wood, fresh);
    for (int shoot = 0; shoot < shoots; ++shoot) {
        const float t = float(shoot) / shoots, side = shoot % 2 == 0 ? 1 : -1;
        const float angle = side * random.around(1.05f - 0.3f * t, 0.1f), depth = random.unit();
        const float length = 0.54f * std::min(0.55f + 1.8f * t, 1.5f - 1.42f * t) * random.between(0.72f, 0.98f);
        const vec2 root(0, 0.04f + 0.88f * t), reach = Spray::heading(angle) * length;
        const vec3 shade = random.vary(vec3(1), 0.22f, 0.06f);
        spray.line(root, root + reach, {0.012f, 0.007f}, shade * old, shade * fresh, depth);
        for (int twig = 0, twigs = int(length / 0.016f); twig < twigs; ++twig) {
            const float share = (float(twig) + 1) / float(twigs + 1);
            const float turn = random.around(twig % 2 == 0 ? 0.7f : -0.7f, 0.2f);
            const vec2 joint = root + share * reach;
            const vec3 color = random.vary(shade * glm::mix(old, fresh, 0.75f * share), 0.4f, 0);
            spray.line(joint, joint + Spray::heading(angle + turn) * (0.085f - 0.045f * share), {0.008f, 0.002f},
                       0.8f * color, 1.3f * color, depth);
        }
    }
    return spray.finish();
}

Canvas paint_frond() {
    constexpr int leaflets = 44;
    Spray spray(128);
    Random random(3);
    for (int leaflet = 0; leaflet < leaflets; ++leaflet) {
        const float t = float(leaflet) / leaflets, side = leaflet % 2 == 0 ? 1 : -1;
        const float width = 0.48f * std::sqrt(std::sin(pi * (0.06f + 0.92f * t))) * random.between(0.8f, 1);
        spray.leaf({0, 0.1f + 0.8f * t}, {side * width, 0.09f}, 0.015f, random.vary(vec3(1), 0.25f, 0.1f), 0);
    }
    spray.line({0, 0}, {0, 0.98f}, {0.025f, 0.008f}, {1.7f, 1.4f, 1}, {1.5f, 1.3f, 1}, 1);
    return spray.finish();
}

Canvas paint_twigs() {
    Spray spray(128);
    Random random(4);
    for (const float angle : {-0.36f, -0.12f, 0.1f, 0.34f})
        fork_twig(spray, {0, 0}, angle, random.between(0.3f, 0.38f), 3, random);
    return spray.finish();
}

Canvas paint_blades() {
    Spray spray(128);
    Random random(5);
    for (int blade = 0; blade < 36; ++blade) {
        const float x = random.around(0, 0.34f), length = random.between(0.35f, 1) * (1 - 4 * x * x);
        const vec3 shade = random.vary(vec3(1), 0.45f, 0.15f);
        const vec2 lean{random.around(0.3f * x, 0.15f), random.around(x, 0.55f)};
        spray.arc({x, 0}, lean.x, lean.y, length, {0.017f, 0.004f}, 0.65f * shade, shade * vec3(1.3f, 1.2f, 1),
                  random.unit());
    }
    return spray.finish();
}

/// A tussock: stalks fan out from one root, and the longest bear seeds.
Canvas paint_straw() {
    Spray spray(128);
    Random random(6);
    for (int stalk = 0; stalk < 32; ++stalk) {
        const float fan = random.around(0, 1), length = random.between(0.35f, 0.88f) * (1 - 0.35f * fan * fan);
        const vec3 shade = random.vary(vec3(1), 0.3f, 0.08f);
        const vec2 end = spray.arc({0.09f * fan, 0}, 0.4f * fan, 0.7f * fan, length, {0.012f, 0.003f},
                                   shade * vec3(0.4f, 0.45f, 0.4f), 1.2f * shade, random.unit());
        if (length > 0.65f) spray.leaf(end, 0.1f * Spray::heading(1.3f * fan), 0.01f, 1.4f * shade, 1);
    }
    return spray.finish();
}

Canvas paint_blossoms() {
    Spray spray(64);
    Random random(7);
    for (int blossom = 0; blossom < 13; ++blossom) {
        const vec2 at{random.around(0, 0.42f), random.between(0.45f, 0.92f)};
        const vec3 color = random.vary(vec3(1), 0.25f, 0.05f);
        spray.line(at, at + vec2(0.015f, 0), vec2(random.between(0.018f, 0.034f)), color, color);
    }
    return spray.finish();
}

} // namespace hg::procgen
