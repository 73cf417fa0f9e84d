// What a Document hides.
#pragma once

#include "api/convert.h"
#include "api/import/document/history.h"
#include "api/import/document/library.h"
#include "core/convert.h"
#include "core/error.h"

#include <highground/document.hpp>

#include <type_traits>

namespace hg {
namespace document {

using Weights = content::Grid<uint8_t>;

/// Texels from `low` to `high`, both included. Empty until one is added.
struct Region {
    ivec2 low{INT32_MAX};
    ivec2 high{-1};

    bool empty() const { return low.x > high.x || low.y > high.y; }
    ivec2 size() const { return high - low + 1; }
    void add(const Region& other) { low = glm::min(low, other.low), high = glm::max(high, other.high); }
};

struct LayerState {
    std::optional<int> slot; ///< In a game's map.
    GroundLayer look;
    std::shared_ptr<Weights> weights; ///< Never null. The history shares it.
};

/// What the latest stage has yet to show.
struct Changes {
    Region heights;
    std::map<const Weights*, Region> weights;
    std::set<ItemId> items;
    bool properties = false;
    bool needs_new_stage = false;
};

quat rotation_of(const Item& item);

/// A mirror or a turn about the middle of the map.
struct Mirror {
    glm::dmat2 matrix{1};
    dvec2 middle_m{0};

    dvec2 operator()(dvec2 point) const { return middle_m + matrix * (point - middle_m); }
};

/// An item that stands at an image of another.
struct Twin {
    ItemId id;
    Mirror mirror;
};

/// Adds a layer in its slot's place or on top, with `weight` everywhere unless it is the lowest. Returns its index.
size_t insert_layer(std::vector<LayerState>& layers, const Origin& origin, std::optional<int> slot, uint8_t weight);

using api::require_within;

/// The marker's own name, unless another has it. "Mass 07" then becomes "Mass 03", if that is the first that is free.
std::string free_name(const Document::State& state, const Item& marker, std::optional<ItemId> self);

/// They throw if the renderer would refuse it, or its asset cannot be read.
void check_item(const Item& item, Library& library);
void check_layer(const GroundLayer& look, Library& library);
void check_properties(const SceneProperties& properties);

} // namespace document

/// Ids count through the origin's props, then through its decals, and then through `items`.
struct Document::State {
    State(document::Origin source, const ImportOptions& options);

    ItemId first_decal_id() const { return ItemId(origin->map.props.size()); }
    ItemId first_own_id() const { return first_decal_id() + ItemId(origin->decals.size()); }

    std::vector<document::Mirror> mirrors() const;            ///< The first changes nothing.
    const document::LayerState& layer_at(size_t index) const; ///< Throws if there is none.
    const content::Layer* origin_layer(const document::LayerState& layer) const;
    content::Layer shown_layer(const document::LayerState& layer);
    std::vector<content::Marker> markers() const;

    /// One of the origin's, standing on the ground as it is now.
    content::Prop origin_prop(ItemId id) const;

    const std::shared_ptr<const document::Origin> origin;
    document::Library library;

    content::Heightfield terrain;
    std::vector<document::LayerState> layers;
    SceneProperties properties;
    std::map<ItemId, Item> items;
    std::set<ItemId> removed; ///< Of the origin's.
    ItemId next_id;

    Symmetry symmetry = Symmetry::None;

    /// The item that this step has just changed, and its twins. Looked for anew, they would come to include whatever a
    /// dragged item's images pass.
    std::vector<document::Twin> held_twins;

    document::History history;
    document::History::Position saved;
    std::vector<std::filesystem::path> files;
    document::Changes changes;
    uint64_t revision = 0;
    uint32_t stage_count = 0;
};

} // namespace hg
