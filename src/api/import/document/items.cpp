// What stands on a document's map.
#include "api/import/document/state.h"
#include "core/convert.h"
#include "core/text.h"

#include <algorithm>
#include <cfloat>

namespace hg {
namespace {

using document::Mirror, document::Twin;
using Kind = Item::Kind;
using State = Document::State;

constexpr size_t max_road_points = 4096;

dvec2 centre_of(const content::Decal& decal) {
    return decal.corner_m + dvec2(decal.u_axis_m + decal.v_axis_m) / 2.0;
}

double distance_to(const Item& item, dvec2 place) {
    dvec2 from = to_glm(item.point);
    double least = glm::distance(from, place);
    for (const MapPoint point : item.onward) {
        const dvec2 along = to_glm(point) - from;
        const double share =
            std::clamp(glm::dot(place - from, along) / std::max(glm::dot(along, along), 1e-9), 0.0, 1.0);
        least = std::min(least, glm::distance(from + share * along, place));
        from = to_glm(point);
    }
    return least;
}

Item mirrored(Item item, const Mirror& mirror) {
    if (mirror.matrix == glm::dmat2(1)) return item;
    item.point = to_map_point(mirror(to_glm(item.point)));
    for (MapPoint& point : item.onward) point = to_map_point(mirror(to_glm(point)));
    for (float* yaw : {&item.yaw, &item.tilt_yaw}) {
        const dvec2 facing = mirror.matrix * dvec2(std::sin(*yaw), std::cos(*yaw));
        *yaw = float(std::atan2(facing.x, facing.y));
    }
    return item;
}

/// The inverse of `rotation_of`.
void set_rotation(Item& item, quat rotation) {
    const vec3 up = rotation * vec3(0, 1, 0);
    if (const float tilt = std::atan2(std::hypot(up.x, up.z), up.y); tilt > 1e-4f) {
        item.tilt = tilt;
        item.tilt_yaw = std::atan2(up.x, up.z);
    }
    item.yaw = 0;
    const vec3 facing = glm::inverse(document::rotation_of(item)) * rotation * vec3(0, 0, 1);
    item.yaw = std::atan2(facing.x, facing.z);
}

/// Puts an item of the document's own in its place, or takes any item away.
void put(State& state, ItemId id, std::optional<Item> item) {
    auto swap = [&state, id, other = std::move(item)]() mutable {
        if (id < state.first_own_id()) {
            if (!state.removed.erase(id)) state.removed.insert(id);
            state.changes.needs_new_stage |= id >= state.first_decal_id();
        } else {
            auto node = state.items.extract(id);
            if (other) state.items.emplace(id, std::move(*other));
            other = node ? std::optional(std::move(node.mapped())) : std::nullopt;
        }
        state.changes.items.insert(id);
        state.held_twins.clear();
        ++state.revision;
    };
    swap();
    if (!state.history.has_recorded({&state.items, id}))
        state.history.record({&state.items, id}, 2 * sizeof(Item), swap);
    state.history.note_map_change();
}

ItemId add_one(State& state, Item item) {
    if (item.is_marker()) item.asset.name = document::free_name(state, item, std::nullopt);
    put(state, state.next_id, std::move(item));
    return state.next_id++;
}

ItemId change_one(State& state, ItemId id, Item item) {
    if (id < state.first_own_id()) {
        put(state, id, std::nullopt);
        return add_one(state, std::move(item));
    }
    if (item.is_marker() && item.asset.name != state.items.at(id).asset.name)
        item.asset.name = document::free_name(state, item, id);
    put(state, id, std::move(item));
    return id;
}

Item checked(Item item, document::Library& library) {
    if (!item.asset.file.empty()) item.asset = {.file = std::filesystem::absolute(item.asset.file).lexically_normal()};
    if (item.kind != Kind::Road) item.onward.clear();
    if (item.kind != Kind::Prop) item.tilt = 0;
    if (item.kind == Kind::Lamp || item.is_marker()) item.asset.file.clear();
    document::check_item(item, library);
    return item;
}

/// The item itself, and then those of its kind that stand at its images. Authors place them by eye or to the cell.
std::vector<Twin> find_twins(const Document& document, const State& state, ItemId id) {
    const std::optional<Item> item = document.item(id);
    if (!item) fail("there is no item {}", id);
    if (!state.held_twins.empty() && state.held_twins[0].id == id) return state.held_twins;
    const std::vector<Mirror> mirrors = state.mirrors();
    const double tolerance_m = (item->is_marker() ? 1.5 : 0.25) * state.terrain.cell_m;
    std::vector<Twin> twins{{id, mirrors[0]}};
    for (const Mirror& mirror : std::span(mirrors).subspan(1)) {
        const dvec2 place = mirror(to_glm(item->point));
        for (const ItemId near : document.find_items(to_map_point(place), float(tolerance_m))) {
            const std::optional<Item> other = document.item(near);
            if (!other || other->kind != item->kind || std::ranges::count(twins, near, &Twin::id) > 0) continue;
            if (glm::distance(to_glm(other->point), place) > tolerance_m) continue;
            if (!item->is_marker() && other->asset != item->asset) continue;
            twins.push_back({near, mirror});
            break;
        }
    }
    return twins;
}

} // namespace

quat document::rotation_of(const Item& item) {
    return glm::angleAxis(item.tilt, yaw_rotation(item.tilt_yaw) * vec3(1, 0, 0)) * yaw_rotation(item.yaw);
}

std::string document::free_name(const State& state, const Item& marker, std::optional<ItemId> self) {
    std::set<std::string> taken;
    for (const auto& [id, item] : state.items)
        if (item.is_marker() && id != self) taken.insert(lower_case(item.asset.name));
    const std::string& wish = marker.asset.name;
    if (!wish.empty() && !taken.contains(lower_case(wish))) return wish;

    const bool is_start = marker.kind == Kind::Start;
    const std::string sort =
        wish.empty() ? (is_start ? "ARMY_" : "Mass ") : wish.substr(0, wish.find_last_not_of("0123456789") + 1);
    for (int number = 1;; ++number) {
        std::string name = fmt::format("{}{:0{}}", sort, number, is_start ? 1 : 2);
        if (!taken.contains(lower_case(name))) return name;
    }
}

void document::check_item(const Item& item, Library& library) {
    if (item.kind > Kind::Resource) fail("there is no such kind of item");
    if (item.onward.size() >= max_road_points) fail("a road can have at most {} points", max_road_points);
    bool has_length = false;
    for (const MapPoint place : item.points()) {
        const dvec2 point = to_glm(place);
        const double farthest_m = item.is_marker() ? FLT_MAX : 1e6; // A game's map may have markers anywhere.
        for (const double value : {point.x, point.y}) require_within("a place", value, -farthest_m, farthest_m);
        has_length |= point != to_glm(item.point);
    }
    if (item.kind == Kind::Road && !has_length) fail("a road needs at least two different points");
    require_within("a lift", item.lift_m, -1e5, 1e5);
    for (const float angle : {item.yaw, item.tilt, item.tilt_yaw}) require_within("an angle", angle, -1e3, 1e3);
    require_within("a scale or strength", item.scale, 0.01f, 100);
    for (const float side : {item.size_m.x, item.size_m.y}) require_within("a size", side, 0.01f, 1e6);
    for (const float value : {item.color.r, item.color.g, item.color.b, item.color.a})
        require_within("a colour", value, 0, 100);

    if (item.kind == Kind::Prop) library.model(item.asset);
    if (item.kind == Kind::Decal || (item.kind == Kind::Road && !item.asset.empty())) library.decal(item.asset);
    if (item.kind == Kind::Effect) library.effect(item.asset);
}

content::Prop State::origin_prop(ItemId id) const {
    content::Prop prop = origin->map.props[id];
    prop.position_m.y += terrain.height_at(prop.foot_m());
    return prop;
}

std::vector<content::Marker> State::markers() const {
    std::vector<content::Marker> markers;
    for (const auto& [id, item] : items) {
        if (!item.is_marker()) continue;
        const auto kind = item.kind == Kind::Start ? content::MarkerKind::Start : content::MarkerKind::Resource;
        markers.push_back({kind, item.asset.name, to_glm(item.point)});
    }
    std::ranges::stable_sort(markers, {}, &content::Marker::kind);
    return markers;
}

std::vector<std::string> Document::asset_names(Kind kind) const {
    return state_->library.names(kind);
}

ItemId Document::add_item(const Item& item) {
    const Item sound = checked(item, state_->library);
    const ItemId first = state_->next_id;
    std::vector<Item> images;
    for (const Mirror& mirror : state_->mirrors()) {
        const Item image = mirrored(sound, mirror);
        const auto coincides = [&](const Item& earlier) {
            const auto is_on_it = [&](MapPoint point) { return distance_to(earlier, to_glm(point)) < 0.25 * cell_m(); };
            return is_on_it(image.point) && std::ranges::all_of(image.onward, is_on_it);
        };
        if (std::ranges::none_of(images, coincides)) images.push_back(image);
    }
    for (const Item& image : images) add_one(*state_, image);
    return first;
}

ItemId Document::change_item(ItemId id, const Item& item) {
    const Item sound = checked(item, state_->library);
    std::vector<Twin> twins = find_twins(*this, *state_, id);
    if (sound.kind != this->item(id).value_or(sound).kind) fail("an item cannot change its kind");
    for (Twin& twin : twins) {
        Item image = mirrored(sound, twin.mirror);
        if (image.is_marker() && twin.id != id) image.asset = state_->items.at(twin.id).asset;
        twin.id = change_one(*state_, twin.id, std::move(image));
    }
    state_->held_twins = twins;
    return twins[0].id;
}

void Document::remove_item(ItemId id) {
    for (const Twin& twin : find_twins(*this, *state_, id)) put(*state_, twin.id, std::nullopt);
}

std::optional<Item> Document::item(ItemId id) const {
    const State& state = *state_;
    const content::Map& map = state.origin->map;
    if (id >= state.first_own_id()) {
        const auto found = state.items.find(id);
        return found == state.items.end() ? std::nullopt : std::optional(found->second);
    }
    if (state.removed.contains(id)) return {};
    if (id < state.first_decal_id()) {
        const content::Prop& prop = map.props[id];
        Item item{.asset = {map.prop_kinds[prop.kind].name},
                  .point = {prop.position_m.x, prop.position_m.z},
                  .lift_m = prop.position_m.y,
                  .scale = prop.scale};
        set_rotation(item, prop.rotation);
        return item;
    }
    const std::optional<content::Decal>& decal = state.origin->decals[id - state.first_decal_id()];
    if (!decal) return {};
    return Item{.kind = Kind::Decal,
                .asset = {map.decal_kinds[decal->kind].name},
                .point = to_map_point(centre_of(*decal)),
                .yaw = std::atan2(-decal->u_axis_m.y, decal->u_axis_m.x),
                .size_m = {glm::length(decal->u_axis_m), glm::length(decal->v_axis_m)}};
}

std::vector<ItemId> Document::find_items(MapPoint centre, float radius_m) const {
    const State& state = *state_;
    const dvec2 place = to_glm(centre);
    std::vector<std::pair<double, ItemId>> found;
    const auto consider = [&](ItemId id, double distance_m) {
        if (distance_m <= radius_m && !state.removed.contains(id)) found.emplace_back(distance_m, id);
    };
    for (ItemId id = 0; const content::Prop& prop : state.origin->map.props)
        consider(id++, glm::distance(prop.foot_m(), place));
    for (size_t i = 0; i < state.origin->decals.size(); ++i)
        if (const std::optional<content::Decal>& decal = state.origin->decals[i])
            consider(state.first_decal_id() + ItemId(i), glm::distance(centre_of(*decal), place));
    for (const auto& [id, item] : state.items) consider(id, distance_to(item, place));

    std::ranges::sort(found);
    std::vector<ItemId> ids(found.size());
    std::ranges::transform(found, ids.begin(), &std::pair<double, ItemId>::second);
    return ids;
}

std::vector<ItemId> Document::placed_items() const {
    std::vector<ItemId> ids;
    ids.reserve(state_->items.size());
    for (const auto& [id, item] : state_->items) ids.push_back(id);
    return ids;
}

} // namespace hg
