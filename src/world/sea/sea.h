#pragma once

#include "content/map.h"
#include "core/slots.h"
#include "world/sea/spectrum.h"
#include "world/textures.h"

#include <highground/sea.hpp>

#include <deque>

namespace hg::world {

/// Where a ship's bow has been.
struct Wake {
    static constexpr double lifetime_s = 22;

    struct Mark {
        dvec2 bow_m;
        double time_s;
        double sailed_m;
    };

    float length_m = 0;
    float beam_m = 0;
    dvec2 ship_m{0};        ///< At its latest tick.
    std::deque<Mark> marks; ///< Oldest first.
};

/// The wind and its swell, ponds, and the wakes of ships.
class Sea {
public:
    static constexpr size_t max_ponds = 4096;

    struct Pose {
        dvec3 position_m;
        quat rotation;
    };

    /// `ground` is kept, and read as it is at each call.
    Sea(Textures& textures, const content::Map& map, const content::Heightfield& ground);

    void set_wind(const SeaWind& wind);
    const SeaWind& wind() const { return wind_; }
    const Spectrum& swell() const { return swell_; }
    uint64_t wind_revision() const { return wind_revision_; }
    float wave_height_m() const; ///< Significant, at the map's scale.

    /// Of a pond, or else of the sea with its swell; NaN with neither.
    std::vector<float> heights_m(double time_s, std::span<const MapPoint> points) const;

    /// How each ship lies on the water.
    std::vector<Pose> float_ships(double time_s, std::span<const Ship> ships) const;
    void extend_wakes(double time_s, std::span<const Ship> ships);
    const std::map<uint64_t, Wake>& wakes() const { return wakes_; }

    PondId add_pond(const PondDesc& pond);
    void remove_pond(PondId pond);
    const std::map<uint32_t, PondDesc>& ponds() const { return ponds_; }

    /// One for each of the map's ripples; zero where the picture is missing.
    const std::vector<uint32_t>& ripple_textures() const { return ripple_textures_; }

    Limit pond_limit() const { return {"ponds", ponds_.size(), max_ponds}; }

private:
    float height_m(const FrozenWaves& waves, dvec2 point_m) const;

    const content::Map& map_;
    const content::Heightfield& ground_;
    SeaWind wind_;
    Spectrum swell_;
    uint64_t wind_revision_ = 1;
    Slots<PondId> pond_slots_{"pond"};
    std::map<uint32_t, PondDesc> ponds_;
    std::map<uint64_t, Wake> wakes_;
    std::vector<uint32_t> ripple_textures_;
};

/// The unit vector on the map to which a yaw turns +z.
inline dvec2 heading_of(float yaw) {
    return {std::sin(yaw), std::cos(yaw)};
}

/// The direction on the map of the x axis of the swell's first or second layer.
dvec2 swell_axis(int layer);

} // namespace hg::world
