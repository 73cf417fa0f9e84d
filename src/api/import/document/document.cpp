// A new document, and any document's history and properties.
#include "api/import/document/state.h"
#include "core/text.h"
#include "formats/map_package.h"

#include <algorithm>

namespace hg {
namespace {

using document::Origin, document::Weights;
using State = Document::State;

void check_camera(const Camera& camera, std::string_view what) {
    const dvec3 eye = to_glm(camera.eye), target = to_glm(camera.target);
    if (!(glm::length(eye) + glm::length(target) < 1e8) || eye == target)
        fail("{} needs an eye and a target that are finite and apart", what);
    if (!(camera.fov_y > 0 && camera.fov_y < pi)) fail("{} needs a field of view between 0 and 180 degrees", what);
    if (const std::optional<Vec2>& size = camera.orthographic_size_m; size && !(size->x > 0 && size->y > 0))
        fail("{} needs a positive size", what);
}

} // namespace

void document::check_properties(const SceneProperties& properties) {
    const Weather& weather = properties.weather;
    require_within("the water level", properties.water_level_m.value_or(0), -1e8f, 1e8f);
    require_within("the hour", properties.hour.value_or(0), 0, 24);
    require_within("the cloud cover", weather.cloud_cover, 0, 1);
    require_within("the haze", weather.haze, 0, 100);
    require_within("the wind's speed", std::hypot(weather.wind_mps.x, weather.wind_mps.y), 0, 200);
    for (const auto& [name, camera] : properties.cameras) {
        if (trimmed(name).empty()) fail("a camera needs a name");
        check_camera(camera, fmt::format("the camera {:?}", name));
    }
    double earlier_s = -1e-9;
    for (const auto& [time_s, camera] : properties.tour) {
        if (!(time_s > earlier_s && time_s < 1e6)) fail("the tour's times must rise from 0, and {} does not", time_s);
        check_camera(camera, fmt::format("the tour's stop at {} s", time_s));
        earlier_s = time_s;
    }
}

State::State(Origin source, const ImportOptions& options)
    : origin(std::make_shared<const Origin>(std::move(source))), library(origin, options), terrain(origin->map.terrain),
      properties{.name = origin->map.info.name}, next_id(first_own_id()) {
    const content::Map& map = origin->map;
    if (map.water) properties.water_level_m = map.water->level_m;
    for (size_t i = 0; i < map.layers.size(); ++i) {
        const content::Layer& layer = map.layers[i];
        layers.push_back({origin->layer_slots[i], {}, std::make_shared<Weights>(layer.weights)});
        if (origin->is_game_map()) continue;
        layers.back().look = {.texture = {document::generated_texture_name(layer.name)},
                              .repeat_m = layer.albedo_repeat_m.x,
                              .tint = {layer.tint.r, layer.tint.g, layer.tint.b}};
    }
    for (const auto& [kind, name, position_m] : map.markers) {
        if (!std::isfinite(position_m.x + position_m.y)) continue;
        items[next_id++] = {.kind = kind == content::MarkerKind::Start ? Item::Kind::Start : Item::Kind::Resource,
                            .asset = {name},
                            .point = {position_m.x, position_m.y}};
    }
}

Document::Document(const NewMapDesc& desc) {
    const auto [width, height] = desc.cells;
    if (std::min(width, height) < 1 || std::max(width, height) > formats::max_map_cells)
        fail("a new map must have 1 to {} cells a side, not {}x{}", formats::max_map_cells, width, height);
    api::require_within("a cell", desc.cell_m, 0.01, 1000, " m");
    if (!(desc.detail_scale >= 0.01f && desc.detail_scale <= 1000) || !(std::abs(desc.height_m) < 1e5f))
        fail("a new map needs a detail scale from 0.01 to 1000, and a height within 100 km of zero");

    state_ = std::make_shared<State>(
        document::generated_origin(
            {.terrain = {content::Grid<float>({width + 1, height + 1}, desc.height_m), desc.cell_m},
             .detail_scale = desc.detail_scale}),
        ImportOptions());
    std::vector<GroundLayer> looks;
    looks.reserve(desc.layers.size());
    for (const std::string& name : desc.layers) looks.push_back({{name}});
    state_->library.prepare(looks, {});
    for (const std::string& name : desc.layers) add_layer({.texture = {name}, .repeat_m = natural_repeat_m(name)});
    set_properties({.name = desc.name, .water_level_m = desc.water_level_m});
    state_->history = {};
}

Document::Document(Document&&) noexcept = default;
Document& Document::operator=(Document&&) noexcept = default;
Document::~Document() = default;

bool Document::is_modified() const {
    return state_->history.position().any != state_->saved.any;
}

bool Document::is_map_modified() const {
    return state_->history.position().map != state_->saved.map;
}

FileInfo Document::info() const {
    content::Map map{.terrain = state_->terrain, .markers = state_->markers()};
    if (const std::optional<float> level_m = properties().water_level_m) map.water = content::Water{*level_m};
    const auto count = [&](Item::Kind kind) {
        return int(std::ranges::count_if(state_->items, [=](const auto& entry) { return entry.second.kind == kind; }));
    };
    const auto removed_props =
        int(std::distance(state_->removed.begin(), state_->removed.lower_bound(state_->first_decal_id())));
    const int removed_decals = int(state_->removed.size()) - removed_props;
    map.info = {.format = "scene",
                .name = properties().name,
                .version = formats::scene_version,
                .layers = int(layer_count()),
                .decals = int(state_->origin->decals.size()) - removed_decals + count(Item::Kind::Decal),
                .props = int(state_->first_decal_id()) - removed_props + count(Item::Kind::Prop),
                .missing_assets = state_->library.missing()};
    formats::describe_terrain(map, 1);
    return map.info;
}

uint64_t Document::revision() const {
    return state_->revision;
}

void Document::start_step(std::string name) {
    state_->history.start_step(std::move(name));
    state_->held_twins.clear();
}

void Document::undo() {
    state_->history.undo();
}

void Document::redo() {
    state_->history.redo();
}

std::optional<std::string> Document::undo_name() const {
    const document::History::Step* step = state_->history.last_done();
    return step ? std::optional(step->name) : std::nullopt;
}

std::optional<std::string> Document::redo_name() const {
    const document::History::Step* step = state_->history.last_undone();
    return step ? std::optional(step->name) : std::nullopt;
}

const SceneProperties& Document::properties() const {
    return state_->properties;
}

void Document::set_properties(const SceneProperties& properties) {
    document::check_properties(properties);
    State& state = *state_;
    const bool changes_map =
        properties.water_level_m != state.properties.water_level_m || properties.name != state.properties.name;
    auto swap = [&state, other = properties]() mutable {
        state.changes.needs_new_stage |= other.water_level_m != state.properties.water_level_m;
        state.changes.properties = true;
        ++state.revision;
        std::swap(state.properties, other);
    };
    swap();
    if (!state.history.has_recorded({&state.properties, 0})) state.history.record({&state.properties, 0}, 1024, swap);
    if (changes_map) state.history.note_map_change();
}

} // namespace hg
