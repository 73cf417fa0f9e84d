// The plants of plants.h whose boughs or fronds radiate from one stem.
#include "core/color.h"
#include "procgen/plants.h"
#include "procgen/timber.h"

#include <array>

namespace hg::procgen {
namespace {

/// The build of a conifer.
struct Conifer {
    float height;
    float radius;
    float bare;     ///< The share of its height below the lowest bough.
    float fullness; ///< The exponent of its outline: 1 for a cone, less for a column.
    float droop;
    float ragged; ///< How much its boughs differ in length.
};

/// A broad spruce, a slim fir, an old tree with a high and ragged crown, and a stout young one.
constexpr std::array<Conifer, 4> conifers{{
    {13.5f, 3.7f, 0.24f, 1, 0.9f, 0.28f},
    {14.5f, 2.5f, 0.16f, 0.75f, 1.05f, 0.22f},
    {15, 3.1f, 0.44f, 0.55f, 0.55f, 0.55f},
    {10.5f, 3.5f, 0.16f, 0.9f, 0.6f, 0.35f},
}};

float reach_at(const Conifer& tree, float depth) {
    return tree.radius * (0.07f + std::pow(depth, tree.fullness));
}

/// A cut-out along a spine, folded like a roof: its edges hang by `sag` of its half width. It is darker at the root.
template <typename Spine>
void draw_folded_card(const Pen& pen, const Spine& spine, int segments, float half_width, float sag, vec3 shade) {
    const vec3 side = glm::normalize(glm::cross(up, spine(1.0f) - spine(0.0f))), out = glm::cross(side, up);
    for (int row = 0; row <= segments; ++row) {
        const float t = float(row) / float(segments);
        uint32_t last = 0;
        for (const float across : {-1.0f, 0.0f, 1.0f}) {
            const float edge = std::abs(across);
            last = pen.textured({0.5f + 0.5f * across, 1 - t})
                       .vertex(spine(t) + half_width * (across * side - sag * edge * up),
                               0.8f * out + up + 0.55f * across * side,
                               shade * glm::mix(vec3(0.3f, 0.36f, 0.4f), vec3(1.55f, 1.4f, 1.1f), t));
        }
        if (row == 0) continue;
        pen.quad({last - 5, last - 2, last - 1, last - 4});
        pen.quad({last - 4, last - 1, last, last - 3});
    }
}

/// An opaque, ridged kite of needles from `root` to `tip`.
void draw_kite(const Pen& pen, vec3 root, vec3 tip, float width, vec3 shade) {
    const vec3 along = tip - root, out = glm::normalize(vec3(tip.x, 0, tip.z));
    const vec3 side = glm::normalize(glm::cross(up, along)), waist = root + 0.6f * along - 0.45f * width * up;
    const vec3 normal = out + 0.9f * up;
    const uint32_t first = pen.vertex(root, normal, shade * 0.45f);
    pen.vertex(waist - side * width, normal - 0.6f * side, shade * 0.8f);
    pen.vertex(tip, normal, shade * vec3(1.45f, 1.35f, 1));
    pen.vertex(waist + side * width, normal + 0.6f * side, shade * 0.8f);
    pen.quad({first, first + 1, first + 2, first + 3});
}

/// A cone whose rim is pulled in at every other point by `notch`.
void draw_skirt(const Pen& pen, vec2 rim, float apex_y, int points, float notch, vec2 shades, Random& random) {
    const uint32_t apex = pen.vertex(up * apex_y, up, vec3(shades.y));
    const float start = random.angle();
    for (int i = 0; i < points; ++i) {
        const vec3 out = outward(start - 2 * pi * float(i) / float(points));
        const float reach = random.around(1, 0.1f) - notch * float(i % 2);
        pen.vertex(out * rim.x * reach + up * rim.y, out + 0.8f * up, vec3(shades.x * reach * reach));
        pen.triangle(apex, apex + 1 + uint32_t(i), apex + 1 + uint32_t((i + 1) % points));
    }
}

/// Young boughs reach up; old ones droop, and lift again at the tip. Close by, the large ones fork in three.
void draw_boughs(const Pen& pen, const Conifer& tree, int level, uint32_t seed) {
    constexpr int boughs = 104;
    const Pen needles = pen.made_of(Matter::Needles);
    for (int i = 0; i < boughs; ++i) {
        Random random(hash(seed, uint32_t(i)));
        const float t = (float(i) + 0.5f) / boughs, angle = random.around(2.4f * float(i), 0.35f);
        const float lopsided = std::sin(angle + 9 * t + float(seed % 7));
        const float reach = reach_at(tree, t) * (0.95f + tree.ragged * random.around(0.5f * lopsided, 0.7f));
        const vec3 out = outward(angle), side = glm::cross(up, out);
        const vec3 root = up * tree.height * (glm::mix(0.98f, tree.bare, t) + 0.012f * std::sin(0.8f * float(i)));
        const vec3 tip =
            root + reach * (out - up * (random.around(tree.droop + 0.35f, 0.15f) * std::pow(t, 0.3f) - 0.8f));
        const vec3 shade = random.vary(vec3(1.25f - 0.4f * t), 0.25f, 0.1f);
        if (level == first_solid_level) {
            draw_kite(pen, root, tip, 0.1f + 0.28f * reach, shade);
            continue;
        }
        const auto spine = [&](float s) { return glm::mix(root, tip, 1.1f * s) - 0.4f * reach * t * s * (1 - s) * up; };
        const bool forks = level == 0 && reach > 1.4f;
        draw_folded_card(needles, spine, 2 - level, forks ? 0.2f * reach : 0.15f + 0.3f * reach, 0.75f, shade);
        for (int fork = 0; fork < (forks ? 2 : 0); ++fork) {
            const vec3 start = spine(random.between(0.2f, 0.4f));
            const vec3 end =
                spine(random.between(0.65f, 0.85f)) + reach * ((fork == 0 ? 0.3f : -0.3f) * side - 0.25f * up);
            draw_folded_card(
                needles, [&](float s) { return glm::mix(start, end, s); }, 1, 0.17f * reach, 0.9f,
                random.vary(shade, 0.2f, 0.05f));
        }
    }
}

/// An opaque, arching leaf with two faces.
template <typename Spine> void draw_blade(const Pen& pen, const Spine& spine, int segments, float width, vec3 shade) {
    const vec3 side = glm::normalize(glm::cross(up, spine(1.0f))), out = glm::cross(side, up);
    for (int i = 0; i < segments; ++i) {
        const float from = float(i) / float(segments), to = float(i + 1) / float(segments), t = (from + to) / 2;
        const vec3 normal = up + 0.7f * t * out;
        const uint32_t first = pen.vertex(spine(from), normal, shade * (0.5f + 0.6f * t));
        pen.vertex(spine(t) - width * (side + 0.7f * up), normal - 0.3f * side, shade * (0.6f + 0.5f * t));
        pen.vertex(spine(to), normal, shade * (0.6f + 0.6f * t));
        pen.vertex(spine(t) + width * (side - 0.7f * up), normal + 0.3f * side, shade * (0.6f + 0.5f * t));
        pen.quad({first, first + 1, first + 2, first + 3});
        pen.quad({first, first + 3, first + 2, first + 1});
    }
}

/// `rises` are those of the youngest frond and the oldest, which has yellowed.
void draw_rosette(const Pen& pen, int fronds, float length, vec2 rises, int level, Random& random) {
    if (level == 5)
        return draw_skirt(pen, {length * 0.85f, -0.1f * length}, length * 0.45f, 8, 0.4f, {1.2f, 0.8f}, random);
    constexpr int segments[] = {4, 3, 3, 2, 1};
    for (int i = 0; i < fronds; ++i) {
        const float age = float(i) / float(fronds), rise = glm::mix(rises.x, rises.y, age);
        const vec3 out = outward(random.around(2.4f * float(i), 0.2f));
        const vec3 shade = random.vary(vec3(1 + 0.6f * age * age * age, 1, 1), 0.15f, 0.1f);
        const float reach = length * random.around(1, 0.15f);
        const auto spine = [&](float t) { return reach * t * (out * std::cos(rise * 0.8f) + up * (rise - 0.7f * t)); };
        if (level < first_solid_level)
            draw_folded_card(pen.made_of(Matter::Frond), spine, segments[level], 0.17f * reach, 0.6f, shade);
        else if (level < 4 || i % 2 == 0)
            draw_blade(pen, spine, segments[level], reach * (level < 4 ? 0.14f : 0.25f), shade);
    }
}

} // namespace

void draw_pine(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    Conifer tree = conifers[seed % conifers.size()];
    tree.height *= random.around(1, 0.1f);
    if (level < 4)
        draw_trunk(with_bark(pen, level).colored(hex_color(brown_bark)), {{0, tree.height, 0, 0}}, 0.24f, level);
    if (level <= first_solid_level) {
        // A dark core hides the far side. Close by it is slim, so that it passes for shade.
        constexpr vec2 cores[] = {{0.2f, 0.3f}, {0.38f, 0.32f}, {0.55f, 0.4f}};
        draw_skirt(pen, {tree.radius * cores[level].x, tree.height * (tree.bare - 0.02f)},
                   tree.height * (level == 0 ? 0.8f : 1.02f), 7, 0, vec2(1, 1.4f) * cores[level].y, random);
        return draw_boughs(pen, tree, level, seed);
    }
    const int tiers = level == 3 ? 6 : 6 - level;
    const float foot = tree.bare - 0.12f * tree.droop;
    for (int tier = 0; tier < tiers; ++tier) {
        const float from = float(tier) / float(tiers), to = std::min(from + 1.7f / float(tiers), 1.0f);
        const float reach = reach_at(tree, 1 - from) * (level == 3 ? random.around(1, 0.4f * tree.ragged) : 0.9f);
        const Pen askew = pen.at(outward(random.angle()) * (level == 3 ? 0.3f * tree.ragged * reach : 0));
        draw_skirt(askew, {reach, tree.height * glm::mix(foot, 0.96f, from)}, tree.height * glm::mix(foot, 1.0f, to),
                   level == 3 ? 12 : 7, level == 3 ? 0.4f : 0, {level == 3 ? 1.35f : 0.85f, to < 1 ? 0.5f : 1}, random);
    }
}

void draw_palm(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    const vec3 top{random.between(0.6f, 2.4f), random.between(8, 11), 0};
    std::vector<vec4> trunk;
    const int segments = std::max(5 - level * 3 / 2, 1);
    for (int i = 0; i <= segments; ++i) {
        const float t = float(i) / float(segments);
        trunk.emplace_back(top.x * t * (2 - t), glm::mix(root_y, top.y, t), 0, 0.16f + 0.2f * (1 - t) * (1 - t));
    }
    with_bark(pen, level, Matter::BirchBark).colored(hex_color(0x6C6654)).tube(trunk, level == 0 ? 6 : 3);
    draw_rosette(pen.at(top), 20, 4.2f, {1.15f, -0.05f}, level, random);
}

void draw_fern(const Pen& pen, int level, uint32_t seed) {
    Random random(seed);
    draw_rosette(pen, 12, 1.9f, {1.3f, 0.75f}, level, random);
}

} // namespace hg::procgen
