#include "procgen/survey.h"

#include "procgen/erosion.h"

#include <algorithm>

namespace hg::procgen {
namespace {

constexpr float tree_line_m = 2050, snow_line_m = 2750;
constexpr int noise_side = 512, noise_features = 16;

/// Texel counts of the map's shape.
ivec2 fit_size(const content::Heightfield& terrain, int long_side) {
    const dvec2 cells(terrain.cells());
    return glm::max(ivec2(glm::round(cells * (long_side / std::max(cells.x, cells.y)))), 2);
}

Field resample(const content::Heightfield& terrain, ivec2 size) {
    const dvec2 texel_m = terrain.size_m() / dvec2(size);
    return make_grid(size, [&](int x, int y) { return terrain.height_at((dvec2(x, y) + 0.5) * texel_m); });
}

float quantile(std::vector<float>& values, float share) {
    const auto nth = values.begin() + ptrdiff_t(share * float(values.size() - 1));
    std::ranges::nth_element(values, nth);
    return *nth;
}

/// Scales a field so that the given share of its magnitudes is below 1.
void normalise(Field& field, float share, float least) {
    std::vector<float> magnitudes;
    for (size_t i = 0; i < field.values.size(); i += 7) magnitudes.push_back(std::abs(field.values[i]));
    const float scale = 1 / std::max(quantile(magnitudes, share), least);
    for (float& value : field.values) value = glm::clamp(value * scale, -1.0f, 1.0f);
}

/// Coarse surveys show gentler slopes than the real ones, so the threshold follows the map's own, within reason.
float find_rock_slope(const Field& heights_m, vec2 texel_m, float sea_m) {
    std::vector<float> slopes{0};
    for (int y = 0; y < heights_m.size.y; y += 5)
        for (int x = 0; x < heights_m.size.x; x += 5)
            if (heights_m.at(x, y) > sea_m) slopes.push_back(glm::length(gradient(heights_m, x, y) / texel_m));
    return glm::clamp(quantile(slopes, 0.86f), 0.8f, 1.3f);
}

float find_woods(const Site& site, float grove) {
    const float favour = grove + 0.25f * site.fine + 0.55f * site.hollow + 0.9f * ramp(0.1f, 0.5f, site.steepness) -
                         3 * site.alpine - 5 * (site.clearing + site.track);
    return ramp(0.25f, 0.85f, favour) * ramp(1, 0.75f, site.steepness) * ramp(0.25f, 0, site.beach);
}

} // namespace

std::optional<content::Water> suggest_sea(const content::Heightfield& terrain) {
    Field heights = resample(terrain, fit_size(terrain, 192));
    std::vector<float> rim;
    for (int y = 0; y < heights.size.y; ++y)
        for (int x = 0; x < heights.size.x; ++x)
            if (x == 0 || y == 0 || x == heights.size.x - 1 || y == heights.size.y - 1) rim.push_back(heights.at(x, y));
    const auto height = [&](float share) { return quantile(heights.values, share); };
    const float low = height(0.01f), relief = height(0.995f) - low;
    if (relief <= 0) return std::nullopt;
    if (height(0.03f) < 0 && height(0.97f) > 0) return content::Water{};

    const bool flat_bed = height(0.12f) < low + 0.005f * relief && quantile(rim, 0.2f) < low + 0.01f * relief;
    const float highest_rim = quantile(rim, 0.95f);
    const bool island = highest_rim < height(0.55f) && highest_rim < low + 0.2f * relief;
    if (!flat_bed && !island) return std::nullopt;
    const float level_m = (island ? highest_rim : low) + 0.025f * relief;
    return content::Water{.level_m = level_m, .deep_m = std::min(level_m - low, 30.0f)};
}

Survey::Survey(const content::Map& map, uint32_t seed, int max_side)
    : noise_(fractal_noise(noise_side, ivec2(noise_features), 0.62f, seed)), detail_scale_(map.detail_scale) {
    const content::Heightfield& terrain = map.terrain;
    const int long_side = glm::clamp(std::max(terrain.cells().x, terrain.cells().y), std::min(512, max_side), max_side);
    heights_m_ = resample(terrain, fit_size(terrain, long_side));
    texel_m_ = terrain.size_m() / dvec2(size());
    if (map.water) sea_m_ = map.water->level_m;
    rock_slope_ = find_rock_slope(heights_m_, texel_m_, sea_m_.value_or(-infinity));
    grove_m_ = std::max(130 * detail_scale_, texel_m_.x * float(long_side) / 50);
    for (const content::Marker& marker : map.markers)
        if (marker.kind == content::MarkerKind::Start) starts_m_.push_back(marker.position_m);

    // Smoothing removes the terraces of 8-bit heights, on which water would stand.
    const Field coarse = blur(resample(terrain, fit_size(terrain, long_side / 2)), 1, Edge::Clamp);
    const Field smooth = blur(blur(coarse, 2, Edge::Clamp), 3, Edge::Clamp), areas = catchment_areas(coarse);
    hollows_ = make_grid(coarse.size, [&](int x, int y) { return smooth.at(x, y) - coarse.at(x, y); });
    normalise(hollows_, 0.95f, 0.015f * texel_m_.x);
    const auto slope = [&](int x, int y) { return glm::length(gradient(coarse, x, y) / (2.0f * texel_m_)); };
    slopes_ = blur(make_grid(coarse.size, slope), 2, Edge::Clamp);
    streams_ = blur(make_grid(coarse.size, [&](int x, int y) { return ramp(4, 22, std::sqrt(areas.at(x, y))); }), 1,
                    Edge::Clamp);
    const Field flooded = make_grid(
        coarse.size, [&](int x, int y) { return coarse.at(x, y) < sea_m_.value_or(-infinity) ? 1.0f : 0.0f; });
    const int shore_texels = glm::clamp(int(16 * detail_scale_ / texel_m_.x), 1, 32);
    coast_ = blur(blur(flooded, shore_texels, Edge::Clamp), shore_texels, Edge::Clamp);
}

float Survey::noise(vec2 xz_m, float feature_m, float shift) const {
    const vec2 turned(0.8f * xz_m.x + 0.6f * xz_m.y, 0.8f * xz_m.y - 0.6f * xz_m.x);
    return sample_wrapped(noise_, turned * (float(noise_side) / noise_features / feature_m) + shift);
}

float Survey::track_at(vec2 xz_m) const {
    float track = 0;
    for (size_t i = 1; i < starts_m_.size(); ++i) {
        const vec2 along = (starts_m_[i] - starts_m_[i - 1]) / detail_scale_,
                   offset = (xz_m - starts_m_[i]) / detail_scale_;
        const float length = glm::length(along) + 1e-3f, past = glm::dot(offset, along) / length;
        const float aside = (offset.x * along.y - offset.y * along.x) / length;
        if (std::abs(aside) > 60) continue;
        const float bend = 26 * std::sin(past / 75) + 9 * std::sin(past / 31 + 1);
        const float fade = ramp(start_clearing_m, 0.6f * start_clearing_m, std::max(past, -past - length));
        track = std::max(track, fade * ramp(7, 0, std::abs(aside - bend)));
    }
    return track;
}

Site Survey::at(int x, int y) const {
    const vec2 centre = vec2(x, y) + 0.5f, uv = centre / vec2(size()), xz_m = centre * texel_m_;
    Site site{.altitude_m = heights_m_.at(x, y) - sea_m_.value_or(0),
              .hollow = sample_spanning(hollows_, uv),
              .stream = sample_spanning(streams_, uv),
              .track = track_at(xz_m),
              .broad = noise(xz_m, 1.7f * grove_m_, 100),
              .fine = noise(xz_m, std::max(22 * detail_scale_, 5 * texel_m_.x), 200)};
    // A crest is level, but as bare as its flanks.
    const float flanks = 1.45f * sample_spanning(slopes_, uv) * ramp(0, -0.8f, site.hollow);
    site.steepness =
        std::max(glm::length(gradient(heights_m_, x, y) / texel_m_), flanks) / rock_slope_ * (1 + 0.09f * site.fine);
    site.moisture = 0.7f * noise(xz_m, 0.8f * grove_m_, 300) + 0.9f * site.hollow + site.stream + 0.45f * site.fine -
                    2 * site.track;

    const float chill_m = site.altitude_m + 90 * site.broad + 40 * site.fine;
    site.alpine = ramp(tree_line_m - 250, tree_line_m + 450, chill_m);
    site.snow = ramp(-150, 150, chill_m + 180 * site.hollow - snow_line_m) * ramp(1.5f, 1, site.steepness);
    if (sea_m_) {
        const float wash_m = site.altitude_m / detail_scale_ + 0.3f * site.fine + 0.3f * site.broad;
        site.beach =
            site.altitude_m < 0.5f ? 1 : ramp(3.4f, 1.6f, wash_m) * ramp(0, 0.04f, sample_spanning(coast_, uv));
    }
    for (const vec2 start_m : starts_m_) {
        const float distance = glm::distance(xz_m, start_m) / (start_clearing_m * detail_scale_);
        site.clearing =
            std::max(site.clearing, ramp(1.2f, 0.9f, distance - 0.3f * ramp(-1, 2, site.fine + site.broad)));
    }
    site.woods = find_woods(site, 0.85f * noise(xz_m, grove_m_, 0) + 0.4f * noise(xz_m, 3.7f * grove_m_, 400));
    return site;
}

} // namespace hg::procgen
