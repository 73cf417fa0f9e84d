#include "procgen/timber.h"

#include "core/color.h"
#include "procgen/plants.h"

namespace hg::procgen {
namespace {

void draw_limb(const Pen& pen, vec4 start, vec3 reach, int forks, int sides, uint32_t seed) {
    Random random(seed);
    const float length = glm::length(reach);
    const vec4 middle(vec3(start) + 0.5f * reach + 0.07f * length * random.in_cube(), start.w * 0.7f);
    const vec4 end(vec3(start) + reach, 0);
    pen.tube(sides > 3 ? std::vector{start, middle, end} : std::vector{start, end}, sides);
    for (int i = 0; i < (forks > 0 ? 5 : 0); ++i) {
        const float t = 0.35f + 0.11f * float(i);
        const vec4 joint = t < 0.5f ? glm::mix(start, middle, 2 * t) : glm::mix(middle, end, 2 * t - 1);
        const vec3 heading = glm::normalize(0.8f * reach / length + outward(random.around(2.4f * float(i), 0.6f)));
        draw_limb(pen, joint * vec4(1, 1, 1, 0.7f), heading * length * (0.62f - 0.4f * t), forks - 1,
                  std::max(sides - 1, 3), random.bits());
    }
}

/// Five roots that spread from a trunk of that radius along y, and dive below y = 0.
void draw_roots(const Pen& wood, float radius) {
    Random random(1);
    for (int root = 0; root < 5; ++root) {
        const vec3 out = radius * outward(random.around(1.26f * float(root), 0.35f));
        const float reach = random.between(3, 4.6f);
        wood.tube({{0.3f * out + 3 * radius * up, 0.55f * radius},
                   {1.25f * out + 0.6f * radius * up, 0.55f * radius},
                   {reach * out - 0.4f * radius * up, 0.15f * radius}},
                  4);
    }
}

} // namespace

Pen with_bark(const Pen& pen, int level, Matter bark) {
    constexpr float repeat_m = 2.2f;
    return level < first_solid_level ? pen.made_of(bark).wrapping(repeat_m) : pen;
}

void draw_trunk(const Pen& wood, std::vector<vec4> path, float foot_radius, int level) {
    if (level >= first_solid_level) return wood.tube({{0, root_y, 0, 1.4f * foot_radius}, path.back()}, 3);
    path.insert(path.begin(),
                {{0, root_y, 0, 2 * foot_radius}, {0, 0.3f, 0, 1.3f * foot_radius}, {0, 1.1f, 0, foot_radius}});
    wood.tube(path, level == 0 ? 7 : 5);
    if (level == 0) draw_roots(wood, foot_radius);
}

void draw_dead_tree(const Pen& pen, int level, uint32_t seed) {
    constexpr int forks[prop_levels] = {3, 2, 2, 1, 1, 0}, sides[prop_levels] = {6, 6, 4, 4, 3, 3};
    const float height = Random(seed).between(10, 13);
    draw_limb(with_bark(pen, level), {0, root_y, 0, 0.5f}, {0.4f, height, 0}, forks[level], sides[level], seed);
    if (level == 0) draw_roots(with_bark(pen, level), 0.42f);
}

void draw_cactus(const Pen& pen, int level, uint32_t seed) {
    constexpr int sides[prop_levels] = {10, 8, 7, 4, 3, 3};
    Random random(seed);
    const float height = random.between(4, 6);
    const Pen ribbed = with_bark(pen, level);
    ribbed.tube({{0, root_y, 0, 0.36f}, {0, height - 0.3f, 0, 0.36f}, {0, height, 0, 0}}, sides[level]);
    for (int arm = 0; arm < (level + 1 < prop_levels ? 3 : 0); ++arm) {
        const vec3 out = outward(random.around(2.2f * float(arm), 0.4f)),
                   joint = up * height * random.between(0.3f, 0.55f);
        const vec3 elbow = joint + out + 0.5f * up, tip = elbow + up * random.between(0.9f, 1.8f);
        ribbed.tube({{joint, 0.22f}, {joint + 0.7f * out, 0.25f}, {elbow, 0.26f}, {tip, 0.24f}, {tip + 0.2f * up, 0}},
                    sides[level]);
    }
}

/// A fallen trunk, sunk into the ground: torn roots at one end, pale splinters at the other, and broken limbs.
void draw_log(const Pen& pen, int level, uint32_t seed) {
    constexpr int sides[prop_levels] = {9, 7, 5, 4, 3, 3};
    Random random(seed);
    const float length = random.between(5.5f, 8), bow = random.around(0, 0.35f);
    const Pen lying = pen.at({0, 0.18f, -length / 2}).turned(pi / 2, {1, 0, 0}), wood = with_bark(lying, level);
    const vec4 butt(0, 0.1f, 0, 0.55f), end(0, length, 0.04f, 0.28f);
    if (level > first_solid_level) return wood.tube({butt * vec4(0, 0, 0, 0), butt * 0.85f, end}, sides[level]);

    wood.tube({vec4(0),
               butt,
               {0.3f * bow, 0.9f, 0, 0.42f},
               {bow, 0.55f * length, -0.05f, 0.37f},
               end,
               {0, length + 0.05f, 0, 0}},
              sides[level]);
    for (int limb = 0; limb < 5 - level; ++limb) {
        const float along = random.between(0.3f, 0.85f) * length;
        const vec3 heading(random.around(0, 1.3f), 0.6f, -0.7f);
        const vec3 reach = heading * random.between(0.7f, 1.8f);
        draw_limb(wood, {0.7f * bow, along, 0, 0.13f}, reach, level == 0 && limb < 2 ? 1 : 0, 4, random.bits());
    }
    if (level == first_solid_level) return;
    draw_roots(wood.at({0, -0.15f, 0}), 0.36f);
    for (int splinter = 0; splinter < 6; ++splinter) {
        const vec3 foot = vec3(end) + 0.17f * outward(1.05f * float(splinter)) - 0.1f * up;
        wood.colored(hex_color(0xA08C68)).tube({{foot, 0.11f}, {foot + random.between(0.2f, 0.8f) * up, 0}}, 3);
    }
}

} // namespace hg::procgen
