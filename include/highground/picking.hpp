// What lies under the cursor, or in a box or lasso. Ask with View::pick, and collect with View::take_picks.
#pragma once

#include <highground/types.hpp>

#include <optional>
#include <vector>

namespace hg {

inline constexpr size_t max_picks_per_frame = 64;
inline constexpr float max_pick_radius_px = 32;
inline constexpr size_t max_lasso_points = 4096;

/// A question about one frame, in the pixels of its shot. Pixel (0, 0) spans 0 to 1 at the top left.
struct HG_API PickQuery {
    Vec2 pixel;
    float radius_px = 0; ///< How far from that pixel a unit or prop may show.

    /// If not empty, it asks instead for the units in this polygon, by the even-odd rule.
    std::vector<Vec2> lasso;
    uint32_t teams = ~0u; ///< A bit for each team whose units a lasso takes.

    uint64_t tag = 0; ///< The game's own: it comes back with the answer.

    /// The lasso between two opposite corners.
    static PickQuery box(Vec2 corner, Vec2 opposite, uint64_t tag = 0);
};

/// What the frame showed. Units that the fog of war hides are never in it, and remembered buildings are. A unit may
/// have been removed since.
struct Pick {
    uint64_t tag = 0;

    /// The unit or icon that shows nearest to the pixel, within the radius. If there is none, the nearest prop.
    UnitId unit;
    PropId prop;

    std::optional<Position> ground;  ///< Where the pixel's ray meets the ground, under any object or water.
    std::optional<Position> surface; ///< What it meets first: a model, the sea's level or the ground.

    /// Those whose centres, where their icons go, lie in the lasso, also behind a hill; in the order of their indices.
    /// Wrecks are left out.
    std::vector<UnitId> units;
};

} // namespace hg
