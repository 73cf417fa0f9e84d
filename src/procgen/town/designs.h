// Everything that is built, sails or walks in the town, at life size.
#pragma once

#include "procgen/town/kit.h"
#include "procgen/town/plan.h"

namespace hg::procgen::town {

using Variant = uint32_t;

enum class Kind : uint8_t {
    // Houses
    Cottage,
    Timbered,
    Terrace,
    Townhouse,
    Merchant,
    Mansion,
    Corner,
    Villa,
    Warehouse,
    Barn,
    // Landmarks
    Factory,
    Gasworks,
    Church,
    TownHall,
    Customs,
    Palace,
    Fort,
    Windmill,
    Lighthouse,
    // Furniture
    Quay, ///< Has a variant for each stretch of the shore.
    Mooring,
    Bridge,
    Pier,
    Mole,
    Crane,
    StreetLamp,
    Fountain,
    Statue,
    Stall,
    Cargo,
    Pile,
    Shed,
    Fence,
    Laundry,
    Haystack,
    Bench,
    Kerb,
    Slipway,
    // Vessels, with their origin on the waterline
    Clipper,
    MooredClipper,
    Schooner,
    MooredSchooner,
    Steamer,
    Smack,
    Rowboat,
    // Creatures and other things that move
    Walker,
    Idler,
    Cart,
    Gull,
    Sheep,
    MillSails,
    Lens,
};
inline constexpr size_t kind_count = size_t(Kind::Lens) + 1;

inline bool is_building(Kind kind) {
    return kind <= Kind::Lighthouse;
}

inline bool is_vessel(Kind kind) {
    return kind >= Kind::Clipper && kind <= Kind::Rowboat;
}

/// Quays, piers and moles have their decks at y = 0, this far above the sea.
inline constexpr float quay_height_m = 2.6f, quay_width_m = 8;
inline constexpr vec2 slipway_size_m{14, 50}, bridge_size_m{8.4f, 23}, pier_size_m{9, 12}, mole_size_m{8, 12};

/// How far a bridge's road rises above its ends, at a share of the way from its middle to either.
inline float bridge_rise_m(float share) {
    return 1.5f * (1 - share * share);
}

inline constexpr float kerb_length_m = 6, fence_length_m = 4;
inline constexpr float fountain_radius_m = 4.6f, fountain_level_m = 0.7f;
inline constexpr float lighthouse_lamp_m = 27.5f;
inline constexpr vec3 mill_hub_m{0, 13.2f, 3.4f};

/// People are shown a little larger than life, as in any game that is played from above.
inline constexpr float people_scale = 1.03f;

/// The speeds at which feet and wheels do not slide.
inline constexpr float walking_speed_mps = 1.3f, cart_speed_mps = 2.4f;

Design design_house(Kind kind, Variant variant);
Design design_landmark(Kind kind, Variant variant);
Design design_quay(const Shore& shore, size_t stretch);
Design design_furniture(Kind kind, Variant variant);
Design design_vessel(Kind kind, Variant variant);
Design design_creature(Kind kind, Variant variant);

/// Where that design goes. Its z points to the water.
Plot quay_plot(const Shore& shore, size_t stretch);

/// All variants of all kinds, in the order of the kinds.
class Catalogue {
public:
    explicit Catalogue(const Shore& shore);

    std::span<const Design> designs() const { return designs_; }
    const Design& operator[](uint32_t index) const { return designs_[index]; }
    Kind kind_of(uint32_t index) const { return kinds_[index]; }

    /// The index of a design of that kind. Variants wrap around.
    uint32_t find(Kind kind, Variant variant = 0) const;

private:
    std::vector<Kind> kinds_;
    std::vector<Design> designs_;
};

} // namespace hg::procgen::town
