// A document's brushes, and the symmetry that repeats them.
#include "api/import/document/state.h"

#include <algorithm>

namespace hg {
namespace {

using content::Grid, document::LayerState, document::Region, document::Weights;
using State = Document::State;

constexpr int tile_side = 64;

void check_brush(const Brush& brush, float amount, float least, float most) {
    if (!(glm::length(to_glm(brush.centre)) < 1e8 && brush.radius_m > 0 && brush.radius_m < 1e8f &&
          std::isfinite(brush.hardness)))
        fail("a brush needs a finite place and a positive radius");
    api::require_within("a brush's strength", amount, least, most);
}

/// Texel i of the grid lies at (i + `centre`) · `texel_m`.
template <typename T> struct Sheet {
    std::shared_ptr<Grid<T>> grid;
    dvec2 texel_m;
    double centre;
};

void note_change(State& state, const Grid<float>&, const Region& region) {
    state.changes.heights.add(region);
    ++state.revision;
}

void note_change(State& state, const Weights& weights, const Region& region) {
    state.changes.weights[&weights].add(region);
    ++state.revision;
}

template <typename T> void remember_tile(State& state, const std::shared_ptr<Grid<T>>& grid, ivec2 tile) {
    const document::History::Part part(grid.get(), size_t(tile.y) << 16 | size_t(tile.x));
    if (state.history.has_recorded(part)) return;
    const Region region{tile * tile_side, glm::min((tile + 1) * tile_side, grid->size) - 1};
    Grid<T> copy(region.size());
    for (int y = 0; y < copy.size.y; ++y)
        std::copy_n(&grid->at(region.low.x, region.low.y + y), copy.size.x, &copy.at(0, y));
    const size_t bytes = copy.values.size() * sizeof(T);
    state.history.record(part, bytes, [&state, grid, region, other = std::move(copy)]() mutable {
        for (int y = 0; y < other.size.y; ++y)
            std::swap_ranges(&other.at(0, y), &other.at(0, y) + other.size.x,
                             &grid->at(region.low.x, region.low.y + y));
        note_change(state, *grid, region);
    });
    state.history.note_map_change();
}

/// Replaces each texel by `change(texel, share of the brush)`, which sees the grid as it was. Where the brush's images
/// overlap, the nearest counts, so that a stroke across an axis stays symmetric.
template <typename T, typename Change>
void dab(State& state, const Sheet<T>& sheet, const Brush& brush, const Change& change) {
    std::vector<dvec2> centres;
    for (const document::Mirror& mirror : state.mirrors()) centres.push_back(mirror(to_glm(brush.centre)));
    Grid<T>& grid = *sheet.grid;
    const float hardness = std::clamp(brush.hardness, 0.0f, 0.999f);

    std::vector<std::pair<ivec2, T>> changed;
    for (const dvec2& centre : centres) {
        const auto texel_at = [&](double offset_m) { return (centre + offset_m) / sheet.texel_m - sheet.centre; };
        const ivec2 low(glm::clamp(glm::ceil(texel_at(-brush.radius_m)), dvec2(0), dvec2(grid.size)));
        const ivec2 high(glm::clamp(glm::floor(texel_at(brush.radius_m)), dvec2(-1), dvec2(grid.size - 1)));
        for (ivec2 texel = low; texel.y <= high.y; ++texel.y) {
            for (texel.x = low.x; texel.x <= high.x; ++texel.x) {
                const dvec2 place = (dvec2(texel) + sheet.centre) * sheet.texel_m;
                const auto distance = [&](dvec2 from) { return glm::distance(from, place); };
                if (&*std::ranges::min_element(centres, {}, distance) != &centre) continue;
                const float share = 1 - glm::smoothstep(hardness, 1.0f, float(distance(centre) / brush.radius_m));
                if (share <= 0) continue;
                if (const T value = change(texel, share); value != grid.at(texel.x, texel.y))
                    changed.emplace_back(texel, value);
            }
        }
    }

    Region region;
    ivec2 last_tile(-1);
    for (const auto& [texel, value] : changed) {
        if (const ivec2 tile = texel / tile_side; tile != last_tile) remember_tile(state, sheet.grid, last_tile = tile);
        grid.at(texel.x, texel.y) = value;
        region.add({texel, texel});
    }
    if (!region.empty()) note_change(state, grid, region);
}

void sculpt(State& state, const Brush& brush, const std::function<float(ivec2, float)>& change) {
    const std::shared_ptr<Grid<float>> heights(std::shared_ptr<void>(), &state.terrain.heights_m);
    dab<float>(state, {heights, dvec2(state.terrain.cell_m), 0}, brush,
               [&](ivec2 sample, float share) { return std::clamp(change(sample, share), -1e5f, 1e5f); });
}

void move_weights(State& state, const LayerState& layer, const Brush& brush, float goal, float strength) {
    const Weights& weights = *layer.weights;
    if (weights.empty()) return;

    // The lower half of such a map's weights paints nothing, and a brush must not seem dead while it crosses them.
    const bool hurries = state.origin->map.half_range_weights && goal > 0;
    dab<uint8_t>(state, {layer.weights, state.terrain.size_m() / dvec2(weights.size), 0.5}, brush,
                 [&](ivec2 texel, float share) {
                     const float weight = weights.at(texel.x, texel.y), step = (goal - weight) * strength * share;
                     const float moved = hurries && weight < 128
                                             ? std::max(std::min(weight + 4 * step, 128.0f), weight + step)
                                             : weight + step;

                     // Rounding to the nearest would stop a weak brush well short of its goal.
                     return uint8_t(std::lround(std::clamp(moved + (step > 0 ? 0.35f : -0.35f), 0.0f, 255.0f)));
                 });
}

} // namespace

std::vector<document::Mirror> State::mirrors() const {
    using glm::dmat2;
    const dmat2 same(1), east_west(-1, 0, 0, 1), north_south(1, 0, 0, -1), half(-1), quarter(0, 1, -1, 0);
    const std::vector<dmat2> groups[] = {{same},
                                         {same, east_west},
                                         {same, north_south},
                                         {same, east_west, north_south, half},
                                         {same, dmat2(0, 1, 1, 0)},
                                         {same, half},
                                         {same, quarter, half, -quarter}};
    std::vector<document::Mirror> result;
    for (const dmat2& matrix : groups[size_t(symmetry)]) result.push_back({matrix, terrain.size_m() / 2.0});
    result[0].middle_m = dvec2(0); // So that it does not even round.
    return result;
}

void Document::set_symmetry(Symmetry symmetry) {
    const ivec2 cells = state_->terrain.cells();
    if (symmetry > Symmetry::QuarterTurn) fail("there is no such symmetry");
    if ((symmetry == Symmetry::Diagonal || symmetry == Symmetry::QuarterTurn) && cells.x != cells.y)
        fail("only a square map has that symmetry, and this one has {}x{} cells", cells.x, cells.y);
    state_->symmetry = symmetry;
    state_->held_twins.clear();
}

Symmetry Document::symmetry() const {
    return state_->symmetry;
}

std::vector<MapPoint> Document::images_of(MapPoint point) const {
    std::vector<MapPoint> images;
    for (const document::Mirror& mirror : state_->mirrors()) images.push_back(to_map_point(mirror(to_glm(point))));
    return images;
}

GridPatch<float> Document::heights_m() const {
    const Grid<float>& heights = state_->terrain.heights_m;
    return {.size = {heights.size.x, heights.size.y}, .values = heights.values};
}

double Document::cell_m() const {
    return state_->terrain.cell_m;
}

float Document::detail_scale() const {
    return state_->origin->map.detail_scale;
}

float Document::ground_height(MapPoint point) const {
    if (!std::isfinite(point.x + point.z)) fail("a point of the map must be finite");
    return state_->terrain.height_at(to_glm(point));
}

void Document::raise(const Brush& brush, float height_m) {
    check_brush(brush, height_m, -1e5f, 1e5f);
    const Grid<float>& heights = state_->terrain.heights_m;
    sculpt(*state_, brush, [&](ivec2 at, float share) { return heights.at(at.x, at.y) + height_m * share; });
}

void Document::flatten(const Brush& brush, float level_m, float strength) {
    check_brush(brush, strength, 0, 1);
    if (!std::isfinite(level_m)) fail("the level to flatten to must be finite");
    const Grid<float>& heights = state_->terrain.heights_m;
    sculpt(*state_, brush,
           [&](ivec2 at, float share) { return std::lerp(heights.at(at.x, at.y), level_m, strength * share); });
}

void Document::smooth(const Brush& brush, float strength) {
    check_brush(brush, strength, 0, 1);
    const Grid<float>& heights = state_->terrain.heights_m;
    sculpt(*state_, brush, [&](ivec2 at, float share) {
        double sum = 0;
        for (int i = 0; i < 25; ++i) sum += heights.clamped(at.x + i % 5 - 2, at.y + i / 5 - 2);
        return std::lerp(heights.at(at.x, at.y), float(sum / 25), strength * share);
    });
}

void Document::paint(const Brush& brush, size_t index, float strength) {
    check_brush(brush, strength, -1, 1);
    State& state = *state_;

    // The reader drops the texture of a stratum that shows nowhere.
    const LayerState& painted = state.layer_at(index);
    const content::Layer* original = state.origin_layer(painted);
    if (strength > 0 && painted.look.texture.empty() && original && !original->albedo && !painted.weights->empty() &&
        document::is_game_path(original->name))
        set_layer(index, {.texture = {original->name}, .repeat_m = original->albedo_repeat_m.x});

    move_weights(state, state.layers[index], brush, strength > 0 ? 255 : 0, std::abs(strength));
    for (size_t above = index + 1; strength > 0 && above < state.layers.size(); ++above) {
        const LayerState& layer = state.layers[above];
        const content::Layer* own = state.origin_layer(layer);
        if (!layer.look.texture.empty() || !own || own->blend != content::LayerBlend::Detail)
            move_weights(state, layer, brush, 0, strength);
    }
}

} // namespace hg
