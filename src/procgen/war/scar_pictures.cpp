#include "procgen/war/scar_pictures.h"

#include "core/color.h"
#include "procgen/canvas.h"

#include <algorithm>
#include <array>

namespace hg::procgen {
namespace {

using content::DecalKind, content::Image;

struct Paint {
    vec3 color;
    float opacity;
    float height; ///< In texels.
};

/// Of deviation 1, with features a tenth of a unit wide. It repeats every two units.
float noise(vec2 point) {
    static const Field tile = fractal_noise(256, {16, 16}, 0.62f, 3);
    return sample_wrapped(tile, 128.0f * point);
}

/// Noise that changes with the bearing alone.
float rays(vec2 point, float fineness) {
    return noise(fineness * point / std::max(glm::length(point), 1e-4f));
}

/// An octagon of stained slabs, over whose kerb the earth has drifted.
Paint paint_apron(vec2 point, float grain) {
    const vec2 side = glm::abs(point);
    const float reach = std::max({side.x, side.y, 0.68f * (side.x + side.y)}) / apron_share;
    const vec2 slab = glm::floor(point * 5.0f), within = glm::abs(point * 5.0f - slab - 0.5f);
    const float joint = ramp(0.44f, 0.49f, std::max(within.x, within.y));
    const float tone = Random(uint32_t(slab.x + 10 * slab.y + 60)).around(1, 0.2f) * ramp(0.1f, 0.95f, reach);
    return {hex_color(0x625C50) * (0.3f + 0.7f * tone) * (1 - 0.5f * joint) * (1 + 0.09f * grain),
            ramp(1.05f, 0.85f, reach + 0.07f * grain), -joint};
}

/// Slabs of concrete, which repeat.
Paint paint_yard(vec2 point, float grain) {
    const vec2 slab = glm::floor(point * 2.0f), within = glm::abs(point * 2.0f - slab - 0.5f);
    const float joint = ramp(0.46f, 0.49f, std::max(within.x, within.y));
    const float tone = Random(uint32_t(slab.x + 4 * slab.y + 60)).around(1, 0.16f);
    return {hex_color(0x78736A) * tone * (1 - 0.45f * joint) * (1 + 0.08f * grain), 1, -joint};
}

Paint paint_dirt(vec2 point, float /*grain*/) {
    return {hex_color(0x6C5E46) * (1 + 0.07f * noise(point)),
            ramp(1, 0.6f, glm::length(point) + 0.05f * noise(0.5f * point)), 0};
}

/// The print of one tread, `across` being 1 at its edge: a dark trough with cleats, between lips of dry spoil.
Paint paint_tread(float across, float cleats, float depth, float grain) {
    const float rut = ramp(1.1f, 0.85f, across), lip = ramp(2.1f, 1.3f, across);
    const float cleat = ramp(-0.4f, 0.4f, std::sin(2 * pi * cleats + 0.5f * grain)) * ramp(0.8f, -0.2f, grain);
    return {glm::mix(0.8f * subsoil, mud * (0.9f - 0.38f * cleat), rut) * (1 + 0.14f * grain),
            std::max(rut, 0.8f * lip * ramp(-0.7f, 0.3f, grain)),
            depth * (0.6f * lip - rut * (1 + 0.12f * cleat) + 0.06f * grain)};
}

Paint paint_ruts(vec2 point, float grain) {
    Paint paint = paint_tread(std::abs(std::abs(point.x) - 0.56f) / 0.19f + 0.07f * grain + 0.16f * noise(point),
                              7 * point.y, 16, grain);
    paint.opacity *= 0.7f + 0.3f * ramp(-1, 0.3f, noise(point + 1.0f));
    return paint;
}

/// A road of pale dust, with two pairs of wheel marks, between dark ditches.
Paint paint_trail(vec2 point, float grain) {
    const float across = std::abs(point.x) + 0.02f * noise(point);
    const float ditch = ramp(0.62f, 0.7f, across), wheels = ramp(0.3f, 1, std::cos(21 * across - 2.8f));
    return {glm::mix(hex_color(0x96866A) * (1 - 0.25f * wheels), 1.2f * mud, ditch) * (1 + 0.08f * grain),
            ramp(0.93f, 0.8f, across + 0.03f * grain), 0.5f * grain - 2.5f * wheels - 7 * ditch};
}

/// Worn tar with painted lines, between verges of dust.
Paint paint_road(vec2 point, float grain) {
    const float across = std::abs(point.x), tar = ramp(0.74f, 0.68f, across + 0.015f * grain);
    const bool is_line = std::abs(across - 0.58f) < 0.022f || (across < 0.025f && std::abs(point.y) < 0.5f);
    const vec3 surface = hex_color(is_line ? 0xA8A290 : 0x43413F) * (1 + 0.2f * std::cos(20 * across) * across);
    return {glm::mix(hex_color(0x7A6A50), surface, tar) * (1 + 0.1f * grain), ramp(1, 0.78f, across + 0.04f * grain),
            2 * tar};
}

/// Mud in which machines have turned: a patch with a ragged edge, and the arcs of their treads.
Paint paint_churn(vec2 point, float grain) {
    constexpr float half_gauge = 0.1f, half_tread = 0.032f;
    constexpr std::array<vec3, 2> turns{// Centres and radii.
                                        {{1.3f, 0.4f, 1.6f}, {-0.7f, 1.1f, 1.1f}}};
    const float reach = glm::length(point), broad = noise(0.35f * point), lumps = noise(point + 0.5f);
    const float wet = ramp(0.2f, 0.5f, broad + 0.3f * lumps);
    Paint ground{glm::mix(0.85f * subsoil, mud, 0.3f + 0.6f * wet) * (1 + 0.08f * grain),
                 0.72f * ramp(0.68f, 0.62f, reach - 0.13f * broad + 0.06f * lumps + 0.03f * grain),
                 (1 - 0.6f * wet) * (1.7f * lumps + 0.16f * grain)};
    for (const vec3 turn : turns) {
        const vec2 out = point - vec2(turn);
        const float across = std::abs(std::abs(glm::length(out) - turn.z) - half_gauge) / half_tread;
        if (across > 2.2f) continue;
        const Paint tread = paint_tread(across + 0.1f * grain, 24 * turn.z * std::atan2(out.y, out.x), 4.5f, grain);
        const float cover = 0.8f * tread.opacity * ramp(0.9f, 0.6f, reach + 0.1f * lumps) * ramp(-1, 0, broad);
        ground = {glm::mix(ground.color, tread.color, cover), std::max(ground.opacity, cover),
                  glm::mix(ground.height, tread.height, cover)};
    }
    return ground;
}

/// A grass fire: black at its edge, with drifts of pale ash inside.
Paint paint_burn(vec2 point, float grain) {
    const float within =
        0.55f - glm::length(point) + 0.13f * noise(0.22f * point) + 0.05f * noise(point) + 0.012f * grain;
    const float ash = ramp(0.05f, 0.2f, within) * 0.6f * ramp(0.2f, 1.6f, noise(0.7f * point + 1.0f) + 0.5f * grain);
    return {glm::mix(cinder * (1 + 2 * std::max(within, 0.0f)), vec3(0.14f, 0.125f, 0.1f), ash) * (1 + 0.2f * grain),
            (0.3f * ramp(-0.012f, 0.012f, within) + 0.5f * ramp(-0.2f, 0.2f, within + 0.04f * grain)) *
                ramp(1, 0.92f, glm::length(point)),
            0};
}

/// A charred pit, a torn rim of subsoil, and rays of what was thrown out. The pit is `depth` texels deep.
Paint paint_crater(vec2 point, float grain, float depth) {
    const float radius = glm::length(point), coarse = rays(point, 0.22f), fine = rays(point, 0.8f);
    const float out = radius * (1 + 0.055f * coarse + 0.025f * noise(point)) / rim_share;
    const float thrown = radius - 0.1f * coarse - 0.1f * fine + 0.045f * grain;
    const float crest = ramp(0.8f, 0.95f, out + 0.04f * fine) * ramp(1.45f, 1.15f, out + 0.1f * grain - 0.1f * fine);
    const vec3 pit = glm::mix(cinder, mud, ramp(0.35f, 0.8f, out * (1 + 0.12f * fine)));
    return {glm::mix(out < 1 ? pit : mud * (0.7f + 1.1f * ramp(0.4f, 0.75f, radius)), subsoil, crest) *
                (1 + 0.2f * grain),
            ramp(0.7f, 0.62f, thrown) * ramp(1, 0.92f, radius),
            depth * (out < 1 ? out * out : 0.7f + 0.3f * ramp(1.7f, 0.7f, out) / 0.784f) + 0.35f * grain +
                0.6f * fine * ramp(0.5f, 1, out) + 5 * ramp(0.88f, 0.97f, out)};
}

/// A ribbed sole with a cleft toe, pressed into a lip of spoil.
Paint paint_footprint(vec2 point, float grain) {
    const vec2 side = glm::abs(point);
    const float sole = std::max({side.x - 0.48f - 0.12f * point.y, side.y - 0.72f, 0.7f * (side.x + side.y) - 0.76f});
    const float cleft = std::min(0.08f - side.x, point.y - 0.3f);
    return paint_tread(1 + 6 * (std::max(sole, cleft) + 0.014f * grain), 3 * point.y, 18, grain);
}

struct Recipe {
    const char* name;
    Paint (*paint)(vec2 point, float grain); ///< Takes points from −1 to 1, and fine noise of deviation 1.
    int side = 256;
    int clods = 0;
    float clod_px = 0;      ///< The largest radius.
    bool has_relief = true; ///< Otherwise the ground's own shows through.
};

constexpr std::array<Recipe, Footprint + 1> recipes{{
    {"ruts", paint_ruts, 256, 70, 8},
    {"apron", paint_apron},
    {"road", paint_road},
    {"yard", paint_yard},
    {.name = "dirt", .paint = paint_dirt, .side = 128, .has_relief = false},
    {"trail", paint_trail},
    {"churn", paint_churn, 512, 600, 6},
    {.name = "burn", .paint = paint_burn, .side = 512, .has_relief = false},
    {"shell hole", [](vec2 point, float grain) { return paint_crater(point, grain, 26); }, 256, 420, 5},
    {"bowl", [](vec2 point, float grain) { return paint_crater(point, grain, 10); }, 512, 2200, 5},
    {"footprint", paint_footprint, 256, 120, 5},
}};

/// Clods lie on what is opaque, and a few around it.
DecalKind make_kind(const Recipe& recipe, uint32_t seed) {
    const auto side = float(recipe.side);
    const Field grain = fractal_noise(recipe.side, ivec2(32), 0.85f, seed);
    auto paints = make_grid(grain.size, [&](int x, int y) {
        return recipe.paint((vec2(x, y) + 0.5f) * (2 / side) - 1.0f, grain.at(x, y));
    });
    Canvas canvas(recipe.side,
                  [&](int x, int y) { return Canvas::Texel{paints.at(x, y).color, paints.at(x, y).height}; });
    Random random(seed);
    for (int clod = 0; clod < recipe.clods; ++clod) {
        const vec2 out = direction(random.angle()), at = side * (0.5f + 0.46f * random.between(0.3f, 1) * out);
        const float size = random.unit(), dryness = random.unit();
        if (random.chance(0.25f + paints.at(int(at.x), int(at.y)).opacity))
            canvas.stone(at, 1 + (recipe.clod_px - 1) * size * size * size, glm::mix(mud, 1.2f * subsoil, dryness),
                         random);
    }

    const Field shade = recipe.clods > 0 ? canvas.occlusion(0.3f) : Field(grain.size, 1);
    Image albedo = make_grid(grain.size, [&](int x, int y) {
        const Canvas::Texel& texel = canvas.texels().at(x, y);
        return encode_color(texel.color * shade.at(x, y),
                            std::max(paints.at(x, y).opacity, texel.height - paints.at(x, y).height));
    });
    DecalKind kind{recipe.name};
    if (recipe.has_relief) {
        Image normal = canvas.normals(1);
        for (size_t i = 0; i < normal.values.size(); ++i) normal.values[i].a = albedo.values[i].a;
        kind.normal = std::make_shared<Image>(std::move(normal));
    }
    kind.albedo = std::make_shared<Image>(std::move(albedo));
    return kind;
}

} // namespace

std::vector<DecalKind> paint_scars(uint32_t seed) {
    std::vector<DecalKind> kinds(recipes.size());
    parallel_for(kinds.size(), [&](size_t scar) { kinds[scar] = make_kind(recipes[scar], seed); });

    return kinds;
}

} // namespace hg::procgen
