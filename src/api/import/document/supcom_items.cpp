// The props and decals of an export to Supreme Commander.
#include "api/import/document/supcom_art.h"
#include "api/import/document/supcom_export.h"
#include "formats/supcom/supcom_map.h"

#include <algorithm>

namespace hg::document {
namespace {

using formats::Scmap;
using Kind = Item::Kind;

constexpr float road_piece_widths = 3;
const vec4 packed_earth(0.23f, 0.17f, 0.1f, 1);

/// Records that the origin shows have ids, in order from `first_id`.
template <typename Record>
void follow_edits(SupcomExport& job, std::vector<Record>& records, vec3 Record::* place, ItemId first_id) {
    std::vector<Record> kept;
    for (Record& record : records) {
        if (formats::is_shown(record) && job.state.removed.contains(first_id++)) continue;
        vec3& position = record.*place;
        if (const float rise = job.rise({position.x, position.z}); rise != 0) position.y += rise;
        kept.push_back(std::move(record));
    }
    job.has_new_look |= kept.size() != records.size();
    records = std::move(kept);
}

class PropAdder {
public:
    explicit PropAdder(SupcomExport& job) : job_(job) {}

    void add(const Asset& asset, MapPoint point, float lift_m, quat rotation, float scale) {
        auto known = blueprints_.find(asset);
        if (known == blueprints_.end()) known = blueprints_.emplace(asset, blueprint_of(asset)).first;
        if (known->second.empty()) {
            ++lost_[asset.file.empty() ? asset.name : asset.file.filename().string()];
            return;
        }
        const vec2 place = job_.to_cells(point);
        job_.map.props.push_back({.blueprint = known->second,
                                  .position = {place.x, job_.height(place) + lift_m / job_.cell_m, place.y},
                                  .axes = glm::mat3_cast(rotation)});
        replaced_ += known->second != asset.name;
        scaled_ += scale != 1;
        job_.has_new_look = true;
    }

    void report() const {
        std::vector<std::string>& losses = job_.report.losses;
        for (const auto& [name, count] : lost_)
            losses.push_back(fmt::format("{} × {}: the game has no such prop.", count, name));
        if (replaced_ > 0)
            losses.push_back(
                fmt::format("The models of {} props, which become the game's own trees and rocks.", replaced_));
        if (scaled_ > 0) losses.push_back(fmt::format("The sizes of {} props: each blueprint has one size.", scaled_));
    }

private:
    std::string blueprint_of(const Asset& asset) const {
        if (!asset.file.empty()) return {};
        const bool is_the_maps =
            std::ranges::count(job_.origin.map.prop_kinds, asset.name, &content::PropKind::name) > 0;
        if (!is_the_maps || !job_.origin.is_game_map()) return std::string(stock_blueprint(asset.name));
        return job_.is_native ? asset.name : std::string(stock_blueprint(generated_model_name(asset.name, 0)));
    }

    SupcomExport& job_;
    std::map<Asset, std::string> blueprints_;
    std::map<std::string, size_t> lost_;
    size_t replaced_ = 0, scaled_ = 0;
};

class DecalAdder {
public:
    explicit DecalAdder(SupcomExport& job) : job_(job), originals_(job.map.decals) {
        for (const Scmap::Decal& decal : originals_) last_id_ = std::max(last_id_, std::min(decal.id, INT32_MAX / 2));
    }

    void add_decal(const Item& item) {
        const DecalArt& art = job_.state.library.decal(item.asset);
        place(pattern(item, art, glm::max(glm::round(art.repeats(item.size_m)), 1.0f), art.feather), to_glm(item.point),
              {item.size_m.x, item.size_m.y}, item.yaw);
    }

    /// Pieces of nearly one length share one picture.
    void add_road(const Item& item) {
        const DecalArt art = item.asset.empty() ? DecalArt{{.name = "road"}, {}, {}, packed_earth}
                                                : job_.state.library.decal(item.asset);
        const Scmap::Decal piece = pattern(item, art, {1, road_piece_widths}, {0.2f, 0.2f / road_piece_widths});
        const float width_m = item.size_m.x;
        dvec2 from = to_glm(item.point);
        for (const MapPoint point : item.onward) {
            const dvec2 along = to_glm(point) - from;
            const auto count =
                int(std::min(std::ceil(glm::length(along) / ((road_piece_widths - 1) * width_m)), 4096.0));
            for (int i = 0; i < count; ++i) {
                place(piece, from + along * ((i + 0.5) / count), {width_m, glm::length(along) / count + width_m},
                      float(std::atan2(along.x, along.y)));
            }
            from = to_glm(point);
        }
    }

private:
    /// A decal of the map's own kind keeps the game's textures, and any other is painted.
    Scmap::Decal pattern(const Item& item, const DecalArt& art, vec2 repeats, vec2 feather) {
        const vec4 tint(item.color.r, item.color.g, item.color.b, item.color.a);
        for (const Scmap::Decal& decal : originals_) {
            if (!formats::is_shown(decal) || decal.textures[0] != item.asset.name) continue;
            const std::string loss = "The tint of the game's own decal " + item.asset.name + ".";
            if (tint != vec4(1) && std::ranges::count(job_.report.losses, loss) == 0)
                job_.report.losses.push_back(loss);
            return decal;
        }
        std::string& path =
            painted_[{item.asset, {repeats.x, repeats.y, feather.x, feather.y, tint.r, tint.g, tint.b, tint.a}}];
        if (path.empty())
            path =
                job_.add_texture("decals", art.kind.name, decal_picture(art.kind, repeats, feather, art.tint * tint));
        return {.type = is_relief(art.kind) ? Scmap::DecalType::Normal : Scmap::DecalType::Albedo,
                .textures = {path, ""}};
    }

    void place(Scmap::Decal decal, dvec2 centre_m, dvec2 size_m, float yaw) {
        const dvec2 east(std::cos(yaw), -std::sin(yaw)), size = size_m / job_.cell_m;
        const vec2 corner = centre_m / job_.cell_m - (east * size.x + dvec2(-east.y, east.x) * size.y) / 2.0;
        decal.id = ++last_id_;
        decal.size = {size.x, size.x, size.y};
        decal.corner = {corner.x, job_.height(corner), corner.y};
        decal.rotation = {0, -yaw, 0};
        job_.map.decals.push_back(std::move(decal));
        job_.has_new_look = true;
    }

    SupcomExport& job_;
    const std::vector<Scmap::Decal> originals_;
    std::map<std::pair<Asset, std::array<float, 8>>, std::string> painted_;
    int32_t last_id_ = -1;
};

} // namespace

void SupcomExport::convert_props() {
    follow_edits(*this, map.props, &Scmap::Prop::position, 0);
    PropAdder adder(*this);
    for (ItemId id = 0; !is_native && id < state.first_decal_id(); ++id) {
        const auto& [kind, place, rotation, scale] = origin.map.props[id];
        if (!state.removed.contains(id))
            adder.add({origin.map.prop_kinds[kind].name}, {place.x, place.z}, place.y, rotation, scale);
    }
    for (const auto& [id, item] : state.items)
        if (item.kind == Kind::Prop) adder.add(item.asset, item.point, item.lift_m, rotation_of(item), item.scale);
    adder.report();
}

void SupcomExport::convert_decals() {
    DecalAdder adder(*this);
    std::set<int32_t> gone;
    for (const Scmap::Decal& decal : map.decals) gone.insert(decal.id);
    follow_edits(*this, map.decals, &Scmap::Decal::corner, state.first_decal_id());
    for (const Scmap::Decal& decal : map.decals) gone.erase(decal.id);
    for (Scmap::DecalGroup& group : map.decal_groups)
        std::erase_if(group.decal_ids, [&](int32_t id) { return gone.contains(id); });
    if (!is_native && !origin.decals.empty())
        report.losses.push_back(fmt::format("The map's own {} decals.", origin.decals.size()));

    for (const auto& [id, item] : state.items)
        if (item.kind == Kind::Road) adder.add_road(item);
    for (const auto& [id, item] : state.items)
        if (item.kind == Kind::Decal) adder.add_decal(item);
}

} // namespace hg::document
