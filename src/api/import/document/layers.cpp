// A document's layers: which there are, and how they look.
#include "api/import/document/state.h"
#include "formats/archives/file_tree.h"

#include <algorithm>

namespace hg {
namespace {

using document::LayerState;
using State = Document::State;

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

const LayerState& State::layer_at(size_t index) const {
    if (index >= layers.size()) fail("there is no layer {}: the map has {}", index, layers.size());
    return layers[index];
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

size_t Document::layer_count() const {
    return state_->layers.size();
}

const GroundLayer& Document::layer(size_t index) const {
    return state_->layer_at(index).look;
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
    const document::Weights& weights = *state_->layer_at(layer).weights;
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
    return state_->origin_layer(state_->layer_at(index)) != nullptr;
}

bool Document::can_remove_layer(size_t index) const {
    const LayerState& layer = state_->layer_at(index);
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
