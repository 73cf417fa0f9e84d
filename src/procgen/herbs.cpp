#include "procgen/herbs.h"

#include "core/color.h"
#include "procgen/timber.h"

#include <array>

namespace hg::procgen {
namespace {

struct Habit {
    Matter matter;
    int tufts;
    int cards;       ///< Of each tuft, at the finest level.
    float spacing_m; ///< Between tufts.
    vec2 card_m;     ///< Width and height.
    float lean;      ///< Outwards, as a share of the height.
};

constexpr std::array<Habit, size_t(Herb::Flowers) + 1> habits{{
    {Matter::Grass, 9, 2, 0.5f, {0.95f, 0.42f}, 0.5f},
    {Matter::Grass, 5, 3, 0.42f, {0.9f, 0.8f}, 0.35f},
    {Matter::Straw, 4, 4, 0.55f, {0.85f, 0.75f}, 0.35f},
    {Matter::Leaves, 3, 5, 0.5f, {0.7f, 0.5f}, 0.9f},
    {Matter::Frond, 4, 7, 0.7f, {0.4f, 0.5f}, 1.2f},
    {Matter::Grass, 6, 2, 0.5f, {0.9f, 0.55f}, 0.4f},
}};

constexpr std::array<uint32_t, 4> petal_colors{0xD8D4C0, 0xD0B040, 0x8C78B8, 0xB85440};

/// Two levels of cards, then single blades that grow fewer and wider.
constexpr std::array errors{0.0f, 0.07f, 0.16f, 0.5f};
constexpr int first_blade_level = 2;

/// Both faces have the same normals, which a double-sided material would flip.
void draw_card(const Pen& pen, vec3 foot, vec3 out, vec2 size_m, float lean, vec3 shade) {
    const vec3 across = glm::cross(up, out) * size_m.x, along = (up + lean * out) * size_m.y;
    const auto corner = [&](float u, float t) {
        return pen.textured({u, 1 - t})
            .vertex(foot + t * along + (u - 0.5f) * across, up + 0.2f * t * out, shade * (0.85f + 0.6f * t));
    };
    const uvec4 corners{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
    pen.quad(corners);
    pen.quad({corners.x, corners.w, corners.z, corners.y});
}

void draw_blade(const Pen& pen, vec3 foot, vec3 out, vec2 size_m, vec3 shade) {
    const vec3 side = glm::cross(up, out) * size_m.x / 2.0f;
    const uint32_t first = pen.vertex(foot - side, up, 0.85f * shade);
    pen.vertex(foot + side, up, 0.85f * shade);
    pen.vertex(foot + (up + 0.5f * out) * size_m.y, up, 1.4f * shade);
    pen.triangle(first, first + 1, first + 2);
    pen.triangle(first, first + 2, first + 1);
}

void draw_patch(const Pen& pen, const Habit& habit, std::optional<vec3> petals, int level, uint32_t seed) {
    for (int tuft = 0; tuft < habit.tufts; ++tuft) {
        Random random(hash(seed, uint32_t(tuft)));
        const float distance = habit.spacing_m * std::sqrt(float(tuft)) * random.between(0.7f, 1.3f);
        const vec3 foot = outward(random.around(2.4f * float(tuft), 0.5f)) * distance - 0.04f * up;
        const vec2 size_m = habit.card_m * random.between(0.75f, 1.2f) * (1 - 0.35f * float(tuft) / float(habit.tufts));
        const float start = random.angle();
        const int cards = level == 0 ? habit.cards : level == 3 ? 1 : (habit.cards + 2) / 2;
        for (int card = 0; card < cards; ++card) {
            const vec3 out = outward(start + 2.3f * float(card)), shade = random.vary(vec3(1), 0.14f, 0.08f);
            if (level >= first_blade_level) {
                draw_blade(pen, foot, out, size_m * vec2(0.6f, 0.8f), shade);
                continue;
            }
            draw_card(pen.made_of(habit.matter), foot, out, size_m, habit.lean, shade);
            if (petals && card == 0)
                draw_card(pen.made_of(Matter::Blossoms).colored(*petals), foot + 0.05f * up, out, vec2(size_m.x),
                          habit.lean, vec3(0.7f));
        }
    }
}

} // namespace

content::SharedModel make_herbs(Herb herb, vec3 color, uint32_t variant) {
    const content::Material plain{.name = "ground cover", .mask_factor = vec4(0), .roughness = 0.9f};
    std::optional<vec3> petals;
    if (herb == Herb::Flowers) petals = hex_color(petal_colors[variant % petal_colors.size()]);
    return build_model(plain, errors, [&](const Pen& pen, int level) {
        draw_patch(pen.colored(color), habits[size_t(herb)], petals, level, hash(uint32_t(herb), variant));
    });
}

} // namespace hg::procgen
