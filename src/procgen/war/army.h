// Generated units: life-size, facing +z, standing on y = 0, each with one material and team colour in its mask.
#pragma once

#include "content/model.h"

namespace hg::procgen {

/// Slabs build in pale, bevelled blocks. Spikes build in dark, glossy shells with a few great spikes.
enum class Faction : uint8_t { Slabs, Spikes };
inline constexpr size_t faction_count = 2;

enum class UnitKind : uint8_t {
    Tank,      ///< 7 m long.
    HeavyTank, ///< 12 m.
    Walker,    ///< 8 m tall. Whatever walks has the clips of `Gait`.
    Artillery, ///< 9 m, with a raised weapon.
    Aircraft,  ///< 11 m, centred on the origin, as is the bomber.
    Bomber,
    ShieldCarrier,
    FlakTank,
    RocketTank,
    Giant,   ///< Walks, and is 45 m across or tall.
    Frigate, ///< Ships have their waterline at y = 0.
    Battleship,
    Factory,
    Reactor,
    Silo,
    ShieldTower,
    GunTower,
    Hall, ///< 80 m long.
    PowerStation,
    Citadel,
    Wall, ///< It runs along x.
};
inline constexpr size_t basic_unit_kind_count = size_t(UnitKind::Aircraft) + 1;
inline constexpr size_t unit_kind_count = size_t(UnitKind::Wall) + 1;

inline constexpr float wall_length_m = 32;

/// What runs on tracks has one clip instead: that of a wreck.
enum class Gait : uint8_t { Walk, Idle, Fallen };

/// The speed at which no walker's feet slide.
inline constexpr float walker_speed_mps = 3.5f;

/// Of the treads' picture.
inline constexpr float tread_repeats_per_m = 0.7f;

/// The beam and length of each ship.
inline constexpr vec2 frigate_size_m{9, 44}, battleship_size_m{17, 92};

/// An armed unit has a joint of this name at the mouth of its main weapon, which is its first turret.
inline constexpr std::string_view muzzle_joint = "muzzle";

content::SharedModel make_unit(UnitKind kind, Faction faction = Faction::Slabs);

/// What is left of a building 36 m long: torn walls, bare girders and a fallen roof.
content::SharedModel make_ruin();

} // namespace hg::procgen
