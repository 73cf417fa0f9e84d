#include "procgen/layer_fit.h"

#include "core/color.h"
#include "procgen/canvas.h"

namespace hg::procgen {
namespace {

using content::LayerBlend;

constexpr ivec2 point_counts(96, 96);
constexpr float min_albedo = 0.03f, max_albedo = 0.8f;

/// Previews are rendered with slight perspective, which leaves a dark rim.
constexpr float preview_rim = 0.04f;

/// A guess counts for as much as this many points of the preview.
constexpr double guess_weight = 3;

/// Keeps the hue, but is neither black, nor white, nor a pure primary.
vec3 plausible(vec3 albedo) {
    const vec3 reddest_earth(1, 0.62f, 0.32f);
    const vec3 muted = glm::max(glm::max(albedo, albedo.r * reddest_earth), std::max(0.1f * albedo.g, 0.005f));
    return glm::min(muted * std::max(min_albedo / luminance(muted), 1.0f), max_albedo);
}

vec2 point_uv(int x, int y) {
    return (vec2(x, y) + 0.5f) / vec2(point_counts);
}

} // namespace

float cover_at(const content::Map& map, const content::Layer& layer, vec2 uv) {
    if (layer.blend == LayerBlend::Alpha || layer.blend == LayerBlend::Detail) return 0;
    if (!layer.albedo && !layer.missing) return 0;
    const float weight = layer.weights.empty() ? 1 : sample_spanning(layer.weights, uv) / 255;
    return map.half_range_weights ? std::max(2 * weight - 1, 0.0f) : weight;
}

LayerMixture::Point LayerMixture::observe(const content::Map& map, vec2 uv) {
    const dvec2 xz = dvec2(uv) * map.terrain.size_m();
    const vec3 normal = map.terrain.normal_at(xz);
    Point point{.slope = glm::length(vec2(normal.x, normal.z)) / normal.y,
                .dry = !map.water || map.terrain.height_at(xz) > map.water->level_m};
    const vec2 from_centre = glm::abs(uv - 0.5f);
    if (!map.preview || map.preview->empty() || !point.dry ||
        std::max(from_centre.x, from_centre.y) > 0.5f - preview_rim)
        return point;

    // Steep ground is narrow and its light uncertain, so it is lit halfway as if it were level.
    const vec3 lit_normal = glm::normalize(normal + vec3(0, 1, 0));
    const vec3 light =
        map.light ? map.light->ambient + map.light->sun * std::max(glm::dot(lit_normal, map.light->toward_sun), 0.0f)
                  : vec3(1);
    const ivec2 texel(uv * vec2(map.preview->size));
    const vec3 shown = decode_color(map.preview->clamped(texel.x, texel.y));
    if (shown != vec3(0)) point.seen = glm::min(shown / glm::max(light, 0.1f), 1.0f);
    return point;
}

LayerMixture::LayerMixture(const content::Map& map)
    : points_(make_grid(point_counts, [&](int x, int y) { return observe(map, point_uv(x, y)); })),
      shares_(map.layers.size(), Field(point_counts)) {
    for (const content::Layer& layer : map.layers) free_.push_back(layer.missing);
    for_each_texel(point_counts, [&](int x, int y) {
        float uncovered = 1;
        for (size_t layer = map.layers.size(); layer-- > 0;) {
            shares_[layer].at(x, y) = uncovered * cover_at(map, map.layers[layer], point_uv(x, y));
            uncovered -= shares_[layer].at(x, y);
        }
    });
}

float LayerMixture::slope(size_t layer) const {
    float sum = 0, total = 1e-3f;
    for (size_t i = 0; i < points_.values.size(); ++i) {
        const float share = points_.values[i].dry ? shares_[layer].values[i] : 0;
        sum += share * std::min(points_.values[i].slope, 2.0f);
        total += share;
    }
    return sum / total;
}

std::vector<vec3> LayerMixture::fit(std::span<const vec3> guesses) const {
    const auto count = int(guesses.size());
    content::Grid<double> overlaps({count, count});
    std::vector<dvec3> evidence(guesses.size());
    for (size_t i = 0; i < points_.values.size(); ++i) {
        const std::optional<vec3>& seen = points_.values[i].seen;
        for (int row = 0; seen && row < count; ++row) {
            const float share = shares_[row].values[i];
            evidence[row] += *seen * share;
            for (int column = 0; column < count; ++column)
                overlaps.at(column, row) += share * shares_[column].values[i];
        }
    }

    // Gauss-Seidel on the normal equations, clamping as it goes, solves the bounded problem.
    std::vector<vec3> colors(guesses.begin(), guesses.end());
    for (int sweep = 0; sweep < 200; ++sweep)
        for (int row = 0; row < count; ++row) {
            if (!free_[row]) continue;
            dvec3 rest = evidence[row] + guess_weight * dvec3(guesses[row]);
            for (int column = 0; column < count; ++column)
                if (column != row) rest -= overlaps.at(column, row) * dvec3(colors[column]);
            colors[row] = plausible(rest / (overlaps.at(row, row) + guess_weight));
        }
    return colors;
}

content::Grid<vec3> LayerMixture::mix(std::span<const vec3> colors) const {
    constexpr vec3 bare(0.2f);
    return make_grid(point_counts, [&](int x, int y) {
        vec3 color = bare;
        for (size_t layer = 0; layer < colors.size(); ++layer)
            color += shares_[layer].at(x, y) * (colors[layer] - bare);
        return color;
    });
}

} // namespace hg::procgen
