#include "art.h"

#include <highground/art.hpp>
#include <highground/import.hpp>

#include <algorithm>

namespace skirmish {
namespace {

constexpr std::array factions{"slabs/", "spikes/"};
constexpr std::array<uint32_t, 2> team_colors{0x2F7BE8, 0xE8501E};

Art::Design add_design(hg::Scene& scene, uint8_t team, Kind kind) {
    const Rules& rule = rules[kind];
    const hg::Model model = hg::built_in_model(std::string(factions[team]) + rule.model);
    Art::Design design;
    design.model = scene.add_model(model);
    scene.set_symbols(design.model, {.icon = rule.icon, .priority = kind});
    scene.set_sight(design.model, {.radius_m = rule.sight_m, .is_remembered = rule.is_building()});
    if (rule.range_m > 0) design.muzzle_joint = model.joint("muzzle");
    if (const auto clips = model.clips(); std::ranges::count(clips, "walk", &hg::ClipInfo::name) > 0) {
        design.walk_clip = model.clip("walk");
        design.idle_clip = model.clip("idle");
    }
    if (team == player)
        design.portrait = hg::Sprite(hg::built_in_portrait(model, 192, hg::Color::from_hex(team_colors[team])));
    return design;
}

} // namespace

Art::Art(hg::Scene& scene) {
    for (const uint8_t team : {player, enemy}) {
        scene.set_team_color(team, hg::Color::from_hex(team_colors[team]));
        for (size_t kind = 0; kind < rules.size(); ++kind) designs[team][kind] = add_design(scene, team, Kind(kind));
    }
    const auto add = [&](const char* name) { return scene.add_effect(hg::built_in_effect(name)); };
    muzzle_flash = add("muzzle_flash");
    tracer = add("tracer");
    missile = add("missile");
    impact = add("impact");
    explosion = add("explosion");
    scorch = add("scorch");
    fire = add("fire");
    track = add("track");
}

} // namespace skirmish
