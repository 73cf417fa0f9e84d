#include "procgen/effects/flipbooks.h"

#include "core/color.h"
#include "core/error.h"
#include "procgen/effects/clouds.h"
#include "procgen/field.h"
#include "procgen/random.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <mutex>

namespace hg::procgen {
namespace {

using namespace flipbooks;

constexpr float motion_reach = 0.06f;

/// Takes a point, and a time from 0 to 1.
using Painter = Paint (*)(vec2, float);

float noise(vec2 point) {
    static const Field tile = fractal_noise(128, {4, 4}, 0.55f, 11);
    return sample_wrapped(tile, point * 32.0f);
}

vec2 turned(vec2 point, float angle) {
    const vec2 to = direction(angle);
    return {point.x * to.x - point.y * to.y, point.x * to.y + point.y * to.x};
}

/// Round lumps with creases between them, from 0 to 1.
float lumps(vec2 point) {
    static const Cells cells({16, 16}, 0.9f, 5);
    const vec2 offset = cells.at(glm::fract(point / 16.0f)).offset;
    return std::max(1 - 1.3f * glm::dot(offset, offset), 0.0f);
}

/// A cauliflower that swells and twists. Its colour is how far a point stands out of the creases.
Paint puff(vec2 point, float time) {
    constexpr float first_size = 0.74f;
    const float size = glm::mix(first_size, 1.0f, time), radius = glm::length(point) / size;
    const float twist = 0.9f * (0.55f - radius);
    const vec2 rest = turned(point / size, -twist * time);
    const vec2 bent = rest + 0.035f * vec2(noise(rest * 1.5f), noise(rest * 1.5f + 1.7f));
    const float relief = 0.56f * lumps(bent * 2.3f + 3.3f) + 0.3f * lumps(bent * 5.1f) + 0.14f * lumps(bent * 11.0f);

    const float body = 1 - radius * radius * 1.35f + 0.75f * (relief - 0.72f);
    const float wisps = body + (0.03f + 0.14f * time) * noise(rest * 2.2f + 0.6f) - 0.18f * time;
    return {.color = vec3(relief),
            .opacity = ramp(0, 0.3f + 0.75f * time, wisps) * ramp(1, 0.86f, glm::length(point)),
            .height = 0.4f * (1 - radius * radius) + 0.22f * (1 - 0.6f * time) * relief,
            .velocity = point * ((1 - first_size) / size) + vec2(-point.y, point.x) * twist};
}

Paint smoke(vec2 point, float time) {
    Paint paint = puff(point, time);
    paint.color = glm::mix(vec3(1), paint.color, 0.75f - 0.4f * time);
    return paint;
}

/// Tongues that climb and tear off.
Paint flame(vec2 point, float time) {
    constexpr float climb = 1.5f;
    const vec2 flow(point.x * 1.3f, 0.55f * (point.y - climb * time));
    const float up = 0.5f + 0.5f * point.y, x = point.x + 0.2f * up * noise(flow);
    const float heat =
        1 - glm::length(vec2(x * (1.25f + 1.1f * up), (point.y + 0.35f) / (point.y > -0.35f ? 1.25f : 0.6f))) +
        (0.1f + 0.24f * up) * noise(flow * 2.0f + 2.1f) + (0.07f + 0.1f * up) * noise(flow * vec2(5.5f, 4) + 0.7f) -
        0.1f - 0.25f * time;
    const float inside = ramp(1, 0.85f, std::max(std::abs(point.x), std::abs(point.y)));
    return {
        .color = ember(0.34f + 0.72f * heat), .opacity = ramp(0, 0.12f, heat) * inside, .velocity = {0, climb * up}};
}

/// What leaves a muzzle: needles of flame that fan out from the bottom, the longest in the middle.
Paint muzzle(vec2 point, float /*time*/) {
    const vec2 out(0.6f * point.x, point.y + 0.95f);
    const float angle = std::atan2(out.x, out.y), needles = noise({3 * angle, 0.1f * point.y});
    const float reach = (1.75f * std::exp(-2.3f * std::abs(angle))) * (1 + 0.12f * needles);
    const float heat = 1 - glm::length(out) / reach + 0.07f * noise(2.0f * out);
    return {.color = ember(0.4f + 1.05f * heat),
            .opacity = ramp(0, 0.08f, heat) * ramp(1, 0.9f, std::max(std::abs(point.x), std::abs(point.y)))};
}

/// A burst of water that tears into drops.
Paint spray(vec2 point, float time) {
    Paint paint = puff(point, time);
    const vec2 rest = point / glm::mix(0.74f, 1.0f, time);
    const float drops = 0.6f * lumps(rest * 13.0f) + 0.4f * lumps(rest * 6.0f + 1.0f) + 0.1f * noise(rest * 2.0f);
    paint.opacity =
        std::sqrt(paint.opacity) * ramp(0.5f + 0.3f * time, 0.95f + 0.2f * time, drops + 0.4f * paint.opacity);
    paint.color = glm::mix(vec3(1), paint.color, 0.4f);
    return paint;
}

/// Water flung upwards: a ragged spear of streaks, which tears into drops.
Paint jet(vec2 point, float time) {
    const float up = 0.5f + 0.5f * point.y, fan = point.x / (0.45f + 0.55f * up);
    const float streaks = noise({1.3f * fan + 0.7f, 0.16f * point.y - 0.1f * time});
    const float drops = lumps(vec2(5 * fan, 12 * point.y - 3 * time));
    const float body = 1 - fan * fan * (0.8f + 1.6f * up) - up * up * up * up + 0.3f * up * streaks +
                       (0.5f + 0.9f * time) * (0.3f + up) * (drops - 0.85f);
    return {.color = vec3(glm::clamp(0.82f + 0.13f * streaks, 0.0f, 1.0f)),
            .opacity = ramp(0.1f, 0.9f + 0.5f * time, body) * ramp(-2.2f, 0.6f, streaks) *
                       ramp(1, 0.9f, std::abs(point.y)) * ramp(1, 0.8f, std::abs(point.x))};
}

/// Earth flung upwards, over twice as tall as wide: three lumpy fingers in a hail of clods.
Paint soil(vec2 point, float time) {
    const float up = 0.5f + 0.5f * point.y;
    const vec2 even(point.x, 2.2f * point.y - 0.2f * time);
    const float relief = 0.55f * lumps(3.6f * even) + 0.45f * lumps(8.5f * even), grain = noise(vec2(5, 3.5f) * even);
    float body = -1;
    for (const vec2 tip : {vec2(-0.72f, 0.66f), vec2(0.05f, 0.92f), vec2(0.62f, 0.76f)}) {
        const float along = up / tip.y;
        body = std::max(body, 0.75f * (along + 0.08f) * (1 - along) - std::abs(point.x - tip.x * along));
    }
    body += (0.3f + 0.2f * time) * (relief - 0.75f) + 0.025f * grain;
    const float clods = ramp(0.8f, 1.3f, grain + 5 * std::min(body, 0.0f));
    return {.color = vec3((0.45f + 0.55f * up) * (0.15f + relief) / 1.15f),
            .opacity = std::max(ramp(-0.03f, 0.06f + 0.2f * time, body), clods * (1 - 0.5f * time)) *
                       ramp(0, 0.2f, up) * ramp(1, 0.95f, up) * ramp(1, 0.85f, std::abs(point.x)),
            .height = 0.1f * relief + 0.6f * body};
}

/// A burning fragment at the top, and the smoke that it has left. It is eight times as long as wide.
Paint tendril(vec2 point, float time) {
    const float behind = std::max(0.92f - point.y, 0.0f) / 1.92f, x = point.x - 0.8f * std::sin(pi * behind) + 0.45f;
    const vec2 even(x, 7 * point.y);
    const float relief = 0.7f * lumps(1.2f * even) + 0.3f * lumps(3.1f * even);
    const float body =
        (0.2f + 0.75f * behind) * (1.5f * relief - 0.1f) - std::abs(x) - 4 * std::max(point.y - 0.92f, 0.0f);
    const float heat = 1.15f - 0.6f * time - 9 * behind - 1.3f * std::abs(x) + 0.3f * (relief - 0.7f);
    return burning({.color = vec3(0.035f, 0.03f, 0.026f) * (0.2f + 1.2f * relief),
                    .opacity = ramp(0, 0.1f + (0.3f + time) * behind, body) * ramp(1, 0.6f, behind) *
                               ramp(1, 0.85f, std::abs(point.x)),
                    .height = 0.25f * relief - 0.5f * x * x},
                   ember(heat));
}

/// Two threads of lightning that twine from the bottom to the top.
Paint arc(vec2 point, float time) {
    float light = 0;
    for (const float thread : {0.0f, 1.9f}) {
        const float x =
            0.36f * std::sqrt(1 - point.y * point.y) * noise({1.3f * point.y + 2 * time, thread + 0.5f * time});
        light += std::pow(ramp(0.16f, 0, std::abs(point.x - x)), 2.0f);
    }
    return {.opacity = std::min(light, 1.0f) * ramp(1, 0.85f, std::abs(point.x))};
}

/// Noise that changes with the bearing alone.
float rays(vec2 point, float count) {
    return noise(point * (count / std::max(glm::length(point), 1e-4f)) + 1.3f);
}

Paint flash(vec2 point, float /*time*/) {
    const float reach = glm::clamp(0.62f + 0.2f * rays(point, 1.1f), 0.3f, 1.0f);
    const float star = std::max(1 - glm::length(point) / reach, 0.0f), halo = std::max(1 - glm::length(point), 0.0f);
    return {.opacity = star * star + 0.2f * halo * halo * halo};
}

/// A pointed head at the top, and a tail that thins. It is a bright wire in a faint halo.
Paint comet(vec2 point, float /*time*/) {
    const float along = 0.5f + 0.5f * point.y, half_width = glm::mix(0.15f, 1.0f, along * along);
    const float out = std::hypot(point.x / half_width, std::max(along - 0.8f, 0.0f) / 0.22f);
    return {.opacity =
                (0.7f * ramp(0.5f, 0.2f, out) + 0.3f * ramp(1, 0.2f, out)) * along * along * ramp(1, 0.9f, along)};
}

Paint ring(vec2 point, float /*time*/) {
    const float radius = glm::length(point) + 0.015f * noise(point * 2.0f);
    return {.opacity = ramp(0.95f, 0.88f, radius) * std::pow(ramp(0.3f, 0.9f, radius), 3.0f) *
                       ramp(-1, 1.2f, noise(point * 4.0f))};
}

Paint scorch(vec2 point, float /*time*/) {
    const float radius = glm::length(point);
    const float ragged = radius * (1 + 0.07f * rays(point, 1.6f) + 0.06f * rays(point, 6)) +
                         0.07f * noise(point * 3.0f) + 0.04f * noise(point * 9.0f);
    return {.opacity = (0.45f * ramp(0.8f, 0.68f, ragged) + 0.55f * ramp(0.6f, 0.3f, ragged)) * ramp(1, 0.85f, radius)};
}

Paint treads(vec2 point, float /*time*/) {
    const float rut = ramp(0.29f, 0.2f, std::abs(std::abs(point.x) - 0.7f));
    return {.opacity = rut * (0.8f + 0.2f * std::cos(14 * pi * point.y))};
}

Paint shard(vec2 point, float /*time*/) {
    const float edge = std::max({point.x * 1.2f + point.y * 0.5f, point.y * 0.6f - point.x * 1.3f,
                                 -point.y - 0.5f * point.x, point.x * 0.9f - point.y * 0.7f, point.y});
    return {.opacity = ramp(0.72f, 0.62f, edge), .height = -0.6f * edge};
}

struct Recipe {
    std::string_view name;
    Painter painter;
    int side = 1; ///< In frames. A flipbook of several has a motion map.
    bool has_normals = false;
    int frame_px = 128;
};

constexpr std::array recipes{
    Recipe{"smoke", smoke, 4, true},
    Recipe{"billow", billow, 3, true, 160},
    Recipe{"fireball", fireball, 4, true, 160},
    Recipe{"flame", flame, 4},
    Recipe{"spray", spray, 4, true},
    Recipe{"flash", flash},
    Recipe{"muzzle", muzzle},
    Recipe{"ring", ring},
    Recipe{"scorch", scorch},
    Recipe{"treads", treads},
    Recipe{"shard", shard, 1, true},
    Recipe{"comet", comet},
    Recipe{"jet", jet, 3},
    Recipe{"soil", soil, 2, true, 192},
    Recipe{"tendril", tendril, 2, true},
    Recipe{"arc", arc, 2},
};

template <typename Texel> Picture make_picture(ivec2 size, const Texel& texel) {
    const content::Image image = make_grid(size, texel);
    const auto* bytes = reinterpret_cast<const uint8_t*>(image.values.data());
    return {.size = {size.x, size.y}, .rgba = {bytes, bytes + 4 * image.values.size()}};
}

u8vec4 encode_signed(vec2 value, float alpha = 1) {
    const vec2 unit = (value * 127.0f + 128.0f) / 255.0f;
    return {to_byte(unit.x), to_byte(unit.y), 255, to_byte(alpha)};
}

Flipbook paint_flipbook(const Recipe& recipe) {
    const int frame_px = recipe.frame_px;
    const ivec2 size(recipe.side * frame_px);
    const float frame_time = 1 / float(std::max(recipe.side * recipe.side - 1, 1));
    const content::Grid<Paint> paints = make_grid(size, [&](int x, int y) {
        const ivec2 frame = ivec2(x, y) / frame_px;
        const vec2 point = (vec2(ivec2(x, y) % frame_px) + 0.5f) * (2 / float(frame_px)) - 1.0f;
        return recipe.painter({point.x, -point.y}, float(frame.y * recipe.side + frame.x) * frame_time);
    });

    Flipbook book{.frames = {recipe.side, recipe.side}, .motion_reach = motion_reach};
    book.color = make_picture(size, [&](int x, int y) {
        const vec3 color = paints.at(x, y).color;
        return u8vec4(srgb8_from_linear(color.r), srgb8_from_linear(color.g), srgb8_from_linear(color.b),
                      to_byte(paints.at(x, y).opacity));
    });
    if (recipe.has_normals) {
        book.normal = make_picture(size, [&](int x, int y) {
            const vec2 fall(paints.clamped(x - 1, y).height - paints.clamped(x + 1, y).height,
                            paints.clamped(x, y + 1).height - paints.clamped(x, y - 1).height);
            return encode_signed(glm::normalize(vec3(fall, 4 / float(frame_px))), paints.at(x, y).glow);
        });
    }
    if (recipe.side > 1) {
        book.motion = make_picture(size, [&](int x, int y) {
            return encode_signed(paints.at(x, y).velocity * (frame_time / 2 / motion_reach));
        });
    }
    return book;
}

} // namespace

std::shared_ptr<const Flipbook> flipbook(std::string_view name) {
    const auto recipe = std::ranges::find(recipes, name, &Recipe::name);
    if (recipe == recipes.end()) {
        std::array<std::string_view, recipes.size()> names;
        std::ranges::transform(recipes, names.begin(), &Recipe::name);
        fail("there is no built-in flipbook '{}': choose from {}", name, fmt::join(names, ", "));
    }
    static std::array<std::once_flag, recipes.size()> once;
    static std::array<std::shared_ptr<const Flipbook>, recipes.size()> painted;
    const auto index = size_t(recipe - recipes.begin());
    std::call_once(once[index], [&] { painted[index] = std::make_shared<const Flipbook>(paint_flipbook(*recipe)); });
    return painted[index];
}

} // namespace hg::procgen
