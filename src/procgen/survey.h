// What the lie of the land says about each place: the basis for its ground and its plants.
#pragma once

#include "content/map.h"
#include "procgen/field.h"

namespace hg::procgen {

/// The radius of the open ground around a start, at life size.
inline constexpr float start_clearing_m = 190;

/// The sea of heights that cross zero, lie flat at their lowest, or fall away on all sides.
std::optional<content::Water> suggest_sea(const content::Heightfield& terrain);

/// One place. Members without a unit or a comment run from 0 to 1.
struct Site {
    float altitude_m = 0; ///< Above the sea, or above zero on a dry map.
    float steepness = 0;  ///< About 1 where soil gives way to rock.
    float hollow = 0;     ///< From −1 on a crest to 1 in a gully.
    float stream = 0;
    float moisture = 0; ///< Around 0, with a deviation of about 1.
    float beach = 0;
    float alpine = 0;
    float snow = 0;
    float clearing = 0; ///< 1 around a start.
    float track = 0;    ///< 1 on the worn way from one start to the next.
    float woods = 0;
    float broad = 0; ///< Noise of deviation 1, at the scale of a wood.
    float fine = 0;  ///< The same at the scale of a few trees.
};

class Survey {
public:
    Survey(const content::Map& map, uint32_t seed, int max_side);

    /// The resolution for map-wide pictures: near the heightfield's, within bounds.
    ivec2 size() const { return heights_m_.size; }

    Site at(int x, int y) const;

private:
    /// Noise of deviation 1 whose largest features have the given size; each shift gives an unrelated one.
    float noise(vec2 xz_m, float feature_m, float shift) const;
    float track_at(vec2 xz_m) const;

    Field heights_m_;
    vec2 texel_m_{1};
    Field hollows_; ///< These four are coarser than the heights.
    Field slopes_;
    Field streams_;
    Field coast_;
    Field noise_;
    std::optional<float> sea_m_;
    float detail_scale_ = 1;
    float rock_slope_ = 1;
    float grove_m_ = 1;
    std::vector<vec2> starts_m_;
};

} // namespace hg::procgen
