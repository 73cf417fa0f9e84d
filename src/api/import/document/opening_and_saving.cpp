// From maps and scene files to a document, and from a document to a scene file.
#include "api/import/document/state.h"
#include "core/text.h"
#include "formats/heightmap/weight_maps.h"
#include "formats/map_file.h"

#include <algorithm>

namespace hg {
namespace fs = std::filesystem;
namespace {

using document::Origin, document::Weights, formats::ReadScene;
using State = Document::State;

Origin origin_of(ReadScene& scene, const ImportOptions& options, const fs::path& path) {
    if (scene.map.empty()) {
        Origin origin = document::generated_origin(
            {.terrain = scene.terrain, .detail_scale = scene.detail_scale, .tint = scene.tint, .grit = scene.grit});
        for (const std::string& name : scene.scatter_models) origin.map.prop_kinds.push_back({.name = name});
        origin.map.props = std::move(scene.scatter);
        return origin;
    }
    if (scene.tint || !scene.grit.empty() || !scene.scatter.empty())
        fail("{}: a scene with a [map] cannot have a tint, grit or [scatter] of its own", path.string());
    if (!formats::is_map_path(scene.map)) fail("{}: {} is not a map or a heightmap", path.string(), scene.map.string());
    ImportOptions own = options;
    own.heightmap = {.cell_m = scene.heightmap.cell_m,
                     .height_span_m = scene.heightmap.height_span_m,
                     .sea_level_m = scene.properties.water_level_m,
                     .raw_width = scene.heightmap.raw_width};
    return document::read_origin(scene.map, own);
}

void blame(const formats::TomlValue& source, const std::function<void()>& check) {
    try {
        check();
    } catch (const Error& error) {
        source.refuse(error.what());
    }
}

void apply_layer(State& state, formats::SceneLayer& saved) {
    std::vector<document::LayerState>& layers = state.layers;
    const Origin& origin = *state.origin;
    auto layer = saved.slot ? std::ranges::find(layers, saved.slot, &document::LayerState::slot) : layers.end();
    if (layer == layers.end()) {
        if (origin.copy.is_supcom() && (!saved.slot || *saved.slot < 0 || *saved.slot > 9))
            fail("a layer of a .scmap needs a slot from 0 to 9");
        if (saved.slot && !origin.is_game_map()) fail("there is no layer in slot {}", *saved.slot);
        const size_t index = document::insert_layer(layers, origin, saved.slot, 255);
        layer = layers.begin() + ptrdiff_t(index);
    }
    if (!saved.look.texture.empty()) layer->look = saved.look;
    if (!saved.weights.empty()) *layer->weights = std::move(saved.weights);
}

void apply_scene(State& state, ReadScene& scene, const fs::path& path) {
    if (!scene.terrain.heights_m.empty()) {
        const ivec2 size = scene.terrain.heights_m.size, wanted = state.terrain.heights_m.size;
        if (size != wanted)
            fail("{}: its heights are {}x{}, and its map's {}x{}", path.string(), size.x, size.y, wanted.x, wanted.y);
        state.terrain.heights_m = std::move(scene.terrain.heights_m);
    }
    if (!scene.has_water_level) scene.properties.water_level_m = state.properties.water_level_m;
    if (scene.properties.name.empty()) scene.properties.name = state.properties.name;
    if (scene.properties.name.empty()) scene.properties.name = path.stem().string();
    state.properties = scene.properties;
    try {
        document::check_properties(state.properties);
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }

    for (size_t i = 0; i < scene.layers.size(); ++i)
        blame(scene.layer_sources[i], [&] { apply_layer(state, scene.layers[i]); });
    for (const uint32_t index : scene.removed_props)
        if (index < state.first_decal_id()) state.removed.insert(index);
    for (const uint32_t index : scene.removed_decals)
        if (index < state.origin->decals.size()) state.removed.insert(state.first_decal_id() + index);
    std::erase_if(state.items, [&](const auto& entry) {
        return entry.second.kind == Item::Kind::Start ? scene.has_starts : scene.has_resources;
    });
    for (const Item& item : scene.items) state.items.emplace(state.next_id++, item);

    // Names come last, so that none is given out that a later marker has.
    for (auto& [id, item] : state.items)
        if (item.is_marker() && item.asset.name.empty()) item.asset.name = document::free_name(state, item, id);
}

void prepare_art(State& state) {
    std::vector<GroundLayer> looks;
    for (document::LayerState& layer : state.layers) {
        looks.push_back(layer.look);
        if (!state.origin->is_game_map()) layer.slot.reset();
    }
    std::vector<Asset> models;
    for (const content::PropKind& kind : state.origin->map.prop_kinds) models.push_back({kind.name});
    state.library.prepare(looks, models);
}

std::vector<fs::path> source_files(const fs::path& input, const Origin& origin, const ImportOptions& options) {
    std::vector<fs::path> files = origin.copy.sources;
    if (!origin.is_game_map())
        files = options.heightmap.weight_maps.empty() ? formats::find_weight_maps(input, {})
                                                      : options.heightmap.weight_maps;
    if (!origin.is_game_map() || files.empty()) files.push_back(input);
    for (fs::path& file : files) file = fs::absolute(file);
    return files;
}

std::shared_ptr<State> open_scene(const fs::path& path, const ImportOptions& options, const Document::Progress& tell) {
    tell("Reading the scene", 0);
    ReadScene scene = formats::read_scene(path);
    tell("Reading its map", 0.2f);
    const auto state = std::make_shared<State>(origin_of(scene, options, path), options);
    apply_scene(*state, scene, path);
    tell("Preparing textures and models", 0.6f);
    try {
        prepare_art(*state);
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }
    for (size_t i = 0; i < scene.layers.size(); ++i)
        blame(scene.layer_sources[i], [&] { document::check_layer(scene.layers[i].look, state->library); });
    for (size_t i = 0; i < scene.items.size(); ++i)
        blame(scene.item_sources[i], [&] { document::check_item(scene.items[i], state->library); });
    state->files = scene.files;
    if (!scene.map.empty())
        std::ranges::copy(source_files(scene.map, *state->origin, {}), std::back_inserter(state->files));
    return state;
}

formats::SceneFile describe(const State& state) {
    const content::Map& map = state.origin->map;
    const bool is_game_map = state.origin->is_game_map();
    formats::SceneFile scene{.properties = state.properties, .detail_scale = map.detail_scale};
    if (!is_game_map || state.terrain.heights_m != map.terrain.heights_m) scene.terrain = state.terrain;
    if (!is_game_map) {
        scene.tint = map.tint;
        scene.grit = map.grit;
        scene.scatter = map.props;
        for (const content::PropKind& kind : map.prop_kinds) scene.scatter_models.push_back(kind.name);
    }
    for (const document::LayerState& layer : state.layers) {
        const content::Layer* original = state.origin_layer(layer);
        const bool is_painted = !original || original->weights != *layer.weights;
        if (is_painted || !layer.look.texture.empty())
            scene.layers.push_back({layer.slot, layer.look, is_painted ? *layer.weights : Weights()});
    }
    for (const ItemId id : state.removed) {
        if (id < state.first_decal_id()) scene.removed_props.push_back(id);
        if (id >= state.first_decal_id()) scene.removed_decals.push_back(id - state.first_decal_id());
    }
    for (const auto& [id, item] : state.items) scene.items.push_back(item);
    std::ranges::stable_sort(scene.items, {}, &Item::kind);
    return scene;
}

void check_scene_name(const fs::path& path) {
    if (!Document::is_scene_file(path)) fail("{}: a scene's name must end in .toml", path.string());
}

} // namespace

Document::Document(const fs::path& input, const ImportOptions& options, const Progress& progress) {
    const Progress tell = progress ? progress : [](std::string_view, float) {};
    if (options.packed) fail("{}: a document is read from the disk, not from packs", input.string());
    if (is_scene_file(input)) {
        state_ = open_scene(input, options, tell);
        return;
    }
    tell("Reading the map", 0);
    if (is_built_in_stage(input)) {
        state_ = std::make_shared<State>(document::generated_origin(*open_stage(input)->map.content()), options);
        state_->properties.name = input.string();
    } else {
        if (!formats::is_map_path(input)) fail("{}: only a scene, a map or a heightmap can be edited", input.string());
        state_ = std::make_shared<State>(document::read_origin(input, options), options);
        state_->files = source_files(input, *state_->origin, options);
    }
    tell("Preparing textures and models", 0.6f);
    prepare_art(*state_);
}

bool Document::is_scene_file(const fs::path& path) {
    return lower_case(path.extension().string()) == ".toml";
}

bool Document::is_editable_file(const fs::path& path) {
    return is_scene_file(path) || formats::is_map_path(path);
}

void Document::save(const fs::path& path) {
    check_scene_name(path);
    state_->files =
        formats::write_scene(path, describe(*state_), state_->origin->copy, state_->library.picture_files());
    state_->history.end_step();
    state_->saved = state_->history.position();
}

std::function<void()> Document::save_job(const fs::path& path) const {
    check_scene_name(path);
    return [path, scene = std::make_shared<const formats::SceneFile>(describe(*state_)), origin = state_->origin,
            pictures = state_->library.picture_files()] { formats::write_scene(path, *scene, origin->copy, pictures); };
}

std::vector<fs::path> Document::files() const {
    std::vector<fs::path> files = state_->files;
    std::set<Asset> models;
    for (const auto& [id, item] : state_->items) {
        if (item.kind == Item::Kind::Prop && models.insert(item.asset).second)
            std::ranges::copy(state_->library.model(item.asset).companions, std::back_inserter(files));
    }
    return files;
}

} // namespace hg
