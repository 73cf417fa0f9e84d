#include <highground/art.hpp>

#include "api/import/to_picture.h"
#include "core/error.h"
#include "procgen/landscapes.h"
#include "procgen/war/army.h"
#include "procgen/war/battlefield.h"
#include "procgen/war/plating.h"
#include "procgen/war/portrait.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace hg {
namespace {

constexpr std::array faction_names{"slabs", "spikes"};
constexpr std::array kind_names{
    "tank",      "heavy_tank",   "walker",    "artillery", "aircraft",      "bomber",  "shield_carrier",
    "flak_tank", "rocket_tank",  "giant",     "frigate",   "battleship",    "factory", "reactor",
    "silo",      "shield_tower", "gun_tower", "hall",      "power_station", "citadel", "wall"};
static_assert(faction_names.size() == procgen::faction_count && kind_names.size() == procgen::unit_kind_count);

} // namespace

Map built_in_map(std::string_view name, uint32_t seed) {
    if (name != "island" && name != "battlefield")
        fail("there is no built-in map '{}': choose from island, battlefield", name);
    return Map(std::make_shared<const content::Map>(name == "island" ? procgen::make_island(seed)
                                                                     : procgen::make_battlefield(seed)));
}

std::vector<std::string> built_in_models() {
    std::vector<std::string> names;
    for (const char* faction : faction_names) {
        for (const char* kind : kind_names) names.push_back(fmt::format("{}/{}", faction, kind));
    }
    return names;
}

Model built_in_model(std::string_view name) {
    const std::vector<std::string> names = built_in_models();
    const auto index = size_t(std::ranges::find(names, name) - names.begin());
    if (index == names.size()) fail("there is no built-in model '{}': choose from {}", name, fmt::join(names, ", "));
    return Model(
        procgen::make_unit(procgen::UnitKind(index % kind_names.size()), procgen::Faction(index / kind_names.size())));
}

Picture built_in_portrait(const Model& model, int side_px, Color team_color) {
    if (side_px < 16 || side_px > 1024) fail("a portrait must have 16 to 1024 texels a side, not {}", side_px);
    if (model.content()->materials.at(0).mask != procgen::plating_material().mask)
        fail("only a built-in model has a portrait");
    return stages::to_picture(
        procgen::paint_portrait(*model.content(), side_px, {team_color.r, team_color.g, team_color.b}));
}

} // namespace hg
