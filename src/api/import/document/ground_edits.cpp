// A document's brushes and layers.
#include "api/import/document/state.h"
#include "formats/map_package.h"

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

void replace_layers(State& state, std::vector<LayerState> layers) {
    auto swap = [&state, other = std::move(layers)]() mutable {
        std::swap(state.layers, other);
        state.changes.needs_new_stage = true;
        ++state.revision;
    };
    swap();
    const auto bytes = size_t(state.origin->weights_size.x) * size_t(state.origin->weights_size.y);
    if (!state.history.has_recorded({&state.layers, 0})) state.history.record({&state.layers, 0}, bytes, swap);
    state.history.note_map_change();
}

const LayerState& layer_at(const State& state, size_t index) {
    if (index >= state.layers.size()) fail("there is no layer {}: the map has {}", index, state.layers.size());
    return state.layers[index];
}

GroundLayer with_absolute_paths(GroundLayer look) {
    for (std::filesystem::path* path : {&look.texture.file, &look.normal})
        if (!path->empty()) *path = std::filesystem::absolute(*path).lexically_normal();
    return look;
}

} // namespace

void document::check_layer(const GroundLayer& look, Library& library) {
    api::require_within("a layer's repeat", look.repeat_m, 1e-3f, 1e5f, " m");
    for (const float value : {look.tint.r, look.tint.g, look.tint.b, look.tint.a})
        api::require_within("a layer's tint", value, 0, 100);
    if (!look.texture.empty()) library.layer(look);
}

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

const content::Layer* State::origin_layer(const LayerState& layer) const {
    const auto found = std::ranges::find(origin->layer_slots, layer.slot);
    return found == origin->layer_slots.end() ? nullptr
                                              : &origin->map.layers[size_t(found - origin->layer_slots.begin())];
}

content::Layer State::shown_layer(const LayerState& layer) {
    const content::Layer* original = origin_layer(layer);
    content::Layer shown = !layer.look.texture.empty() ? library.layer(layer.look)
                           : original                  ? *original
                                                       : content::Layer();
    if (original && original->blend == content::LayerBlend::Alpha) shown.blend = original->blend;
    shown.weights = *layer.weights;
    return shown;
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
    for (const document::Mirror& mirror : state_->mirrors())
        images.push_back({mirror(to_glm(point)).x, mirror(to_glm(point)).y});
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
    const LayerState& painted = layer_at(state, index);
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

size_t Document::layer_count() const {
    return state_->layers.size();
}

const GroundLayer& Document::layer(size_t index) const {
    return layer_at(*state_, index).look;
}

std::string Document::layer_name(size_t index) const {
    const Asset& texture = layer(index).texture;
    const content::Layer* original = state_->origin_layer(state_->layers[index]);
    const std::string name = !texture.file.empty()         ? texture.file.string()
                             : texture.empty() && original ? original->name
                                                           : texture.name;
    return name.empty() ? "unnamed" : std::string(formats::bare_name(name));
}

GridPatch<uint8_t> Document::weights(size_t layer) const {
    const Weights& weights = *layer_at(*state_, layer).weights;
    return {.size = {weights.size.x, weights.size.y}, .values = weights.values};
}

void Document::set_layer(size_t index, const GroundLayer& layer) {
    const GroundLayer look = with_absolute_paths(layer);
    if (!has_own_look(index) && look.texture.empty()) fail("a layer needs a texture");
    document::check_layer(look, state_->library);
    std::vector<LayerState> layers = state_->layers;
    layers[index].look = look;
    replace_layers(*state_, std::move(layers));
}

size_t document::insert_layer(std::vector<LayerState>& layers, const Origin& origin, std::optional<int> slot,
                              uint8_t weight) {
    if (layers.size() == content::max_layers) fail("a map can have at most {} layers", content::max_layers);
    const auto place =
        origin.copy.is_supcom() ? std::ranges::upper_bound(layers, slot, {}, &LayerState::slot) : layers.end();
    const auto index = size_t(place - layers.begin());
    const bool covers_all = layers.empty() && !origin.map.ground_picture;
    layers.insert(place, {slot, {}, std::make_shared<Weights>(covers_all ? ivec2(0) : origin.weights_size, weight)});
    return index;
}

size_t Document::add_layer(const GroundLayer& layer) {
    const document::Origin& origin = *state_->origin;
    std::vector<LayerState> layers = state_->layers;
    if (layer.texture.empty()) fail("a layer needs a texture");
    const GroundLayer look = with_absolute_paths(layer);
    document::check_layer(look, state_->library);

    std::optional<int> free_slot;
    for (int slot = 1; slot <= origin.masked_strata; ++slot)
        if (std::ranges::count(layers, slot, &LayerState::slot) == 0) free_slot = slot;
    if (origin.copy.is_supcom() && !free_slot)
        fail("all {} strata of this map are in use: change the texture of one instead", origin.masked_strata);
    const size_t index = document::insert_layer(layers, origin, free_slot, 0);
    layers[index].look = look;
    replace_layers(*state_, std::move(layers));
    return index;
}

bool Document::has_own_look(size_t index) const {
    return state_->origin_layer(layer_at(*state_, index)) != nullptr;
}

bool Document::can_remove_layer(size_t index) const {
    const LayerState& layer = layer_at(*state_, index);
    return !state_->origin_layer(layer) && (index > 0 || !layer.weights->empty());
}

void Document::remove_layer(size_t index) {
    if (!can_remove_layer(index)) fail("the layer {} is the lowest, or part of a game's map", layer_name(index));
    std::vector<LayerState> layers = state_->layers;
    layers.erase(layers.begin() + ptrdiff_t(index));
    replace_layers(*state_, std::move(layers));
}

std::vector<std::string> Document::texture_names() const {
    return state_->library.texture_names();
}

float Document::natural_repeat_m(std::string_view texture_name) const {
    const std::vector<content::Layer>& own = state_->origin->map.layers;
    const auto found = std::ranges::find(own, texture_name, &content::Layer::name);
    return (found == own.end() ? state_->library.ground(texture_name) : *found).albedo_repeat_m.x;
}

} // namespace hg
