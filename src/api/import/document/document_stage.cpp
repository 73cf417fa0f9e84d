// Keeps a scene in step with a document. One code fills a fresh scene and an edited one, so they agree.
#include "api/import/document/state.h"
#include "api/import/document/tour.h"
#include "api/import/map_cameras.h"
#include "api/import/scenery.h"
#include "api/import/to_picture.h"
#include "api/state.h"
#include "world/fog/edits.h"

#include <algorithm>

namespace hg {
namespace {

using document::Region;
using Kind = Item::Kind;
using State = Document::State;

float drawable_scale(float scale) {
    return std::clamp(scale, 1e-3f, 1e4f);
}

Picture to_picture(const content::SharedImage& image) {
    return image ? stages::to_picture(*image) : Picture();
}

Color tinted(Color color, vec4 by) {
    return {color.r * by.r, color.g * by.g, color.b * by.b, color.a * by.a};
}

template <typename T, typename Send>
void send_patch(const content::Grid<T>& grid, const Region& region, const Send& send) {
    if (region.empty()) return;
    std::vector<T> values;
    for (int y = region.low.y; y <= region.high.y; ++y)
        values.insert(values.end(), &grid.at(region.low.x, y), &grid.at(region.high.x, y) + 1);
    send(GridPatch<T>{region.low.x, region.low.y, {region.size().x, region.size().y}, values});
}

/// All but the props and the document's own items.
Map compose_map(State& state) {
    content::Map map = state.origin->map;
    map.terrain = state.terrain;
    map.props = {};
    map.prop_kinds.clear();
    map.layers.clear();
    for (const document::LayerState& layer : state.layers) map.layers.push_back(state.shown_layer(layer));
    for (size_t i = 0; i < state.origin->decals.size(); ++i) {
        const std::optional<content::Decal>& decal = state.origin->decals[i];
        if (decal && !state.removed.contains(state.first_decal_id() + ItemId(i))) map.decals.push_back(*decal);
    }
    if (!state.properties.water_level_m) {
        map.water.reset();
    } else {
        if (!map.water) map.water.emplace();
        map.water->level_m = *state.properties.water_level_m;
    }
    map.markers = state.markers();
    map.info.name = state.properties.name;
    return Map(std::make_shared<const content::Map>(std::move(map)));
}

class DocumentStage : public Stage {
public:
    explicit DocumentStage(const std::shared_ptr<State>& state)
        : Stage(compose_map(*state)), owner_(state), state_(*state), number_(++state->stage_count),
          map_revision_(state->revision), map_cameras_(cameras) {
        state_.changes = {.properties = state_.changes.properties};
        take_properties();
    }

    void advance(Scene& scene, double /*time_s*/) override {
        if (!is_current()) return;
        document::Changes changes = std::exchange(state_.changes, {});
        if (changes.properties) {
            take_properties();
            scene.set_daylight(daylight);
            show_downfall(scene);
        }
        show_ground(scene, changes);
        if (!changes.heights.empty()) take_bounds(scene.bounds());
        add_items_on(changes.heights, changes.items);
        show_items(scene, changes.items);
    }

private:
    /// What one scene was given.
    struct Shown {
        std::map<Asset, ModelId> models;
        std::map<Asset, DecalKindId> decal_kinds;
        std::map<Asset, EffectId> effects;
        std::vector<PropId> origin_props;
        std::map<ItemId, PropId> props;
        std::map<ItemId, LampId> lamps;
        std::map<ItemId, SystemId> systems;
        std::map<ItemId, DecalId> roads, decals;
        Downfall downfall = Downfall::None;
        SystemId downfall_system;
        stages::Scenery scenery;
    };

    bool is_current() const { return number_ == state_.stage_count && !state_.changes.needs_new_stage; }

    void populate(Scene& scene) override {
        shown_ = {.origin_props = std::vector<PropId>(state_.first_decal_id())};
        if (state_.revision != map_revision_ && is_current()) {
            document::Changes all{.heights = {ivec2(0), state_.terrain.cells()}};
            for (const document::LayerState& layer : state_.layers)
                all.weights[layer.weights.get()] = {ivec2(0), layer.weights->size - 1};
            show_ground(scene, all);
        }
        std::vector<ItemId> ids(state_.first_decal_id());
        for (ItemId id = 0; id < ids.size(); ++id) ids[id] = id;
        show_origin_props(scene, ids);
        std::set<ItemId> own;
        for (const auto& [id, item] : state_.items) own.insert(own.end(), id);
        show_items(scene, own);
        show_downfall(scene);
    }

    void decorate(Scene& scene, Shot& shot) override { shown_.scenery.update(scene, shot.camera); }

    void take_bounds(const Bounds& ground) {
        bounds = ground;
        std::ranges::copy(stages::whole_map_cameras(ground), map_cameras_.begin());
        take_cameras();
    }

    void take_properties() {
        daylight.hour = state_.properties.hour;
        daylight.weather = state_.properties.weather;
        take_cameras();
    }

    void take_cameras() {
        const SceneProperties& properties = state_.properties;
        cameras = map_cameras_;
        for (const auto& [name, camera] : properties.cameras) set_camera(stages::fixed_camera(name, camera));
        tour_s = properties.tour.empty() ? 0 : properties.tour.back().time_s;
        if (properties.tour.empty()) return;
        set_camera(
            {"tour", [stops = properties.tour](Size, double time_s) { return document::tour_camera(stops, time_s); }});
    }

    void show_downfall(Scene& scene) {
        const Downfall downfall = state_.properties.downfall;
        if (std::exchange(shown_.downfall, downfall) == downfall) return;
        if (shown_.downfall_system) scene.remove_systems({&shown_.downfall_system, 1});
        shown_.downfall_system = {};
        if (downfall == Downfall::None) return;
        const Asset asset{std::string(formats::downfall_words[size_t(downfall)])};
        shown_.downfall_system = scene.start_system({.effect = effect(scene, asset), .scale = map.detail_scale()});
    }

    void show_ground(Scene& scene, const document::Changes& changes) const {
        send_patch(state_.terrain.heights_m, changes.heights,
                   [&](const GridPatch<float>& patch) { scene.set_ground_heights(patch); });
        for (size_t i = 0; i < state_.layers.size(); ++i) {
            const auto region = changes.weights.find(state_.layers[i].weights.get());
            if (region == changes.weights.end()) continue;
            send_patch(*region->first, region->second,
                       [&](const GridPatch<uint8_t>& patch) { scene.set_ground_weights(i, patch); });
        }
    }

    /// The scene lifts props itself, but in rounded steps that add up.
    void add_items_on(const Region& samples, std::set<ItemId>& ids) const {
        if (samples.empty()) return;
        const double cell_m = state_.terrain.cell_m;
        const dvec2 low = dvec2(samples.low - 3) * cell_m, high = dvec2(samples.high + 3) * cell_m;
        const auto has_moved = [&](dvec2 place) {
            const dvec2 inside = glm::clamp(place, dvec2(0), state_.terrain.size_m());
            return inside == glm::clamp(inside, low, high);
        };
        for (ItemId id = 0; id < state_.first_decal_id(); ++id)
            if (has_moved(state_.origin->map.props[id].foot_m())) ids.insert(id);
        for (const auto& [id, item] : state_.items)
            if (item.kind != Kind::Decal && item.kind != Kind::Road && has_moved(to_glm(item.point))) ids.insert(id);
    }

    void show_origin_props(Scene& scene, std::span<const ItemId> ids) {
        const content::Map& origin = state_.origin->map;
        std::vector<std::pair<ModelId, float>> kinds(origin.prop_kinds.size());
        std::vector<PropId> gone;
        std::vector<ItemId> standing;
        std::vector<world::Prop> props;
        for (const ItemId id : ids) {
            if (const PropId earlier = std::exchange(shown_.origin_props[id], {})) gone.push_back(earlier);
            const content::Prop prop = state_.origin_prop(id);
            if (!state_.terrain.contains(prop.foot_m()) || state_.removed.contains(id)) continue;
            auto& [added, scale] = kinds[prop.kind];
            if (!added) std::tie(added, scale) = model(scene, {origin.prop_kinds[prop.kind].name});
            standing.push_back(id);
            props.push_back(world::to_prop(prop, added.index, scale));
            props.back().scale = drawable_scale(props.back().scale);
        }
        // A prop's slot bears on its dither, and in this order most get their own slots back.
        std::ranges::sort(gone, std::greater(), &PropId::index);
        scene.remove_props(gone);
        const std::vector<PropId> added = world::add_props(scene.state().world, props);
        for (size_t i = 0; i < added.size(); ++i) shown_.origin_props[standing[i]] = added[i];
    }

    void show_items(Scene& scene, const std::set<ItemId>& ids) {
        const std::vector<ItemId> of_origin(ids.begin(), ids.lower_bound(state_.first_decal_id()));
        if (!of_origin.empty()) show_origin_props(scene, of_origin);

        ItemId first_road = UINT32_MAX, first_decal = UINT32_MAX;
        for (auto id = ids.lower_bound(state_.first_own_id()); id != ids.end(); ++id) {
            if (auto prop = shown_.props.extract(*id)) scene.remove_props({&prop.mapped(), 1});
            if (auto lamp = shown_.lamps.extract(*id)) scene.remove_lamps({&lamp.mapped(), 1});
            if (auto system = shown_.systems.extract(*id)) scene.remove_systems({&system.mapped(), 1});
            const auto found = state_.items.find(*id);
            const auto is = [&](Kind kind) { return found != state_.items.end() && found->second.kind == kind; };
            if (is(Kind::Road) || shown_.roads.contains(*id)) first_road = std::min(first_road, *id);
            if (is(Kind::Decal) || shown_.decals.contains(*id)) first_decal = std::min(first_decal, *id);
            if (found != state_.items.end()) show_standing(scene, *id, found->second);
        }

        // Decals lie over roads, and later ones over earlier ones, so all that covers a changed one is laid again.
        lay_again(scene, Kind::Road, shown_.roads, first_road);
        lay_again(scene, Kind::Decal, shown_.decals, first_road == UINT32_MAX ? first_decal : 0);
    }

    void show_standing(Scene& scene, ItemId id, const Item& item) {
        const Position position{item.point.x, state_.terrain.height_at(to_glm(item.point)) + item.lift_m, item.point.z};
        const quat turn = document::rotation_of(item);
        const Rotation rotation{turn.x, turn.y, turn.z, turn.w};
        if (item.kind == Kind::Prop) {
            const auto [added, scale] = model(scene, item.asset);
            const PropDesc prop{added, position, rotation, drawable_scale(item.scale * scale)};
            shown_.props[id] = scene.add_props({&prop, 1})[0];
        } else if (item.kind == Kind::Lamp) {
            const LampDesc lamp{.position = position,
                                .color = tinted(item.color, {vec3(item.scale), 1}),
                                .range_m = item.size_m.x,
                                .only_at_night = item.only_at_night};
            shown_.lamps[id] = scene.add_lamps({&lamp, 1})[0];
        } else if (item.kind == Kind::Effect && !state_.library.effect(item.asset).emitters.empty()) {
            shown_.systems[id] = scene.start_system({.effect = effect(scene, item.asset),
                                                     .position = position,
                                                     .rotation = rotation,
                                                     .scale = item.scale * map.detail_scale(),
                                                     .tint = item.color});
        }
    }

    void lay_again(Scene& scene, Kind kind, std::map<ItemId, DecalId>& shown, ItemId first) {
        std::vector<DecalId> gone;
        for (auto entry = shown.lower_bound(first); entry != shown.end(); entry = shown.erase(entry))
            gone.push_back(entry->second);
        if (!gone.empty()) scene.remove_decals(gone);
        for (auto entry = state_.items.lower_bound(first); entry != state_.items.end(); ++entry)
            if (entry->second.kind == kind) shown[entry->first] = lay(scene, entry->second);
    }

    DecalId lay(Scene& scene, const Item& item) {
        const document::DecalArt art = item.asset.empty() ? document::DecalArt() : state_.library.decal(item.asset);
        DecalKindId& kind = shown_.decal_kinds[item.asset];
        if (!kind && !item.asset.empty())
            kind = scene.add_decal_kind({to_picture(art.kind.albedo), to_picture(art.kind.normal), art.kind.glow});
        const Color tint = tinted(item.color, art.tint);
        if (item.kind == Kind::Road) return scene.add_road({item.points(), item.size_m.x, kind, tint});
        const vec2 repeats = art.repeats(item.size_m);
        const DecalDesc decal{
            kind, item.point, item.size_m, item.yaw, tint, {repeats.x, repeats.y}, {art.feather.x, art.feather.y}};
        return scene.add_decals({&decal, 1})[0];
    }

    std::pair<ModelId, float> model(Scene& scene, const Asset& asset) {
        const document::ModelArt& art = state_.library.model(asset);
        ModelId& id = shown_.models[asset];
        if (!id) id = scene.add_model(art.model);
        return {id, art.scale};
    }

    EffectId effect(Scene& scene, const Asset& asset) {
        EffectId& id = shown_.effects[asset];
        if (!id) id = scene.add_effect(state_.library.effect(asset));
        return id;
    }

    const std::shared_ptr<State> owner_;
    State& state_;
    const uint32_t number_;
    const uint64_t map_revision_;
    std::vector<NamedCamera> map_cameras_;
    Shown shown_;
};

} // namespace

std::unique_ptr<Stage> Document::make_stage() const {
    return std::make_unique<DocumentStage>(state_);
}

bool Document::outdates_stage() const {
    return state_->changes.needs_new_stage;
}

} // namespace hg
