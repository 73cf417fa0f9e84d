// What a game draws into the world to show the player's commands. Widths are in logical units, as a canvas's are.
#pragma once

#include <highground/types.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace hg {

inline constexpr int ring_kinds = 8;
inline constexpr size_t max_outlines = 256;
inline constexpr size_t max_outline_colors = 24;
inline constexpr size_t max_ghosts = 4096;
inline constexpr size_t max_overlay_shapes = size_t(1) << 20; ///< Marks, rings, lines and waypoints, in all.
inline constexpr size_t max_ramp_colors = 16;

/// A line around what shows of a unit or, if there is none, of a prop.
struct Outline {
    UnitId unit;
    PropId prop;
    Color color;
};

struct Ring {
    MapPoint centre;
    float radius_m = 10;
    UnitId unit; ///< If set, the ring follows it, in place of `centre`.
};

struct RingStyle {
    Color color;
    float width = 2;
    float fill = 0.08f; ///< The opacity of the area inside.
};

/// A line over the ground: from a unit if there is one, through the points, to a unit if there is one.
struct Path {
    UnitId from;
    std::vector<MapPoint> points;
    UnitId to;

    Color color;
    float width = 2;
    bool dashed = false;    ///< The dashes run forwards with the shot's time.
    bool waypoints = false; ///< Marks each point, and the unit at the end.
};

/// A building that is yet to be placed: green, or red where it may not go.
struct Ghost {
    ModelId model;
    Position position;
    Rotation rotation;
    float scale = 1;
    bool is_blocked = false;
};

/// Square cells, whose values come in rows from the north-west. At most 8192 a side.
struct MapGrid {
    MapPoint corner; ///< The north-west corner of the first cell.
    float cell_m = 1;
    Size cells;
};

/// Lines between cells, which fade towards the rim: give it the cells around the cursor.
struct PlacementGrid {
    MapGrid grid;
    std::span<const uint8_t> blocked; ///< Cells that are not zero are red. May be empty.
};

/// Each team's land gets a smooth border in the team's colour.
struct Territories {
    static constexpr uint8_t nobody = 255;

    MapGrid grid;
    std::span<const uint8_t> owners;
    float width = 2.5f;
    float fill = 0.06f; ///< The opacity of the land; it deepens towards the border.
};

struct ValueLayer {
    MapGrid grid;
    std::span<const float> values; ///< Cells that are NaN stay clear.
    float low = 0, high = 1;
    std::vector<Color> ramp; ///< Evenly spaced from `low` to `high`; alpha is opacity. By default, violet to yellow.
    float opacity = 0.6f;
    bool smooth = true; ///< Blends between the centres of cells.
};

/// Point `Shot::overlays` at it. Each call replaces one part, and copies what it is given; an empty span or optional
/// takes the part away. Parts last until they are replaced, and follow their units with no more calls.
///
/// Whatever belongs to a unit is not drawn while the fog of war hides the unit, nor once it has been removed. A call
/// that throws Error has changed nothing.
class HG_API Overlays {
public:
    /// `scale` is the pixels in a logical unit, from 0.25 to 16.
    explicit Overlays(float scale = 1);
    Overlays(Overlays&&) noexcept;
    Overlays& operator=(Overlays&&) noexcept;
    ~Overlays();

    void set_scale(float scale);

    /// A mark on the ground around each.
    void set_selection(std::span<const UnitId> units, Color color = Color::from_hex(0x8CFF7A));
    void set_outlines(std::span<const Outline> outlines);

    /// Units of these models show in their team's colour through buildings and trees. `teams` has a bit for each.
    void set_silhouettes(std::span<const ModelId> models, uint32_t teams = ~0u);

    /// The rings of one kind, from 0 to `ring_kinds` − 1, merge into one outline. Later kinds lie on top.
    void set_rings(int kind, std::span<const Ring> rings, const RingStyle& style = {});
    void set_paths(std::span<const Path> paths);
    void set_ghosts(std::span<const Ghost> ghosts);

    /// These three do not show on unexplored ground.
    void set_placement_grid(const std::optional<PlacementGrid>& grid);
    void set_territories(const std::optional<Territories>& territories);
    void set_values(const std::optional<ValueLayer>& layer);

    /// For the library's own use.
    struct HG_INTERNAL State;
    const State& state() const { return *state_; }

private:
    std::unique_ptr<State> state_;
};

} // namespace hg
