#pragma once

#include <highground/effects.hpp>
#include <highground/fog.hpp>
#include <highground/ground.hpp>
#include <highground/lamps.hpp>
#include <highground/light.hpp>
#include <highground/map.hpp>
#include <highground/model.hpp>
#include <highground/sea.hpp>
#include <highground/symbols.hpp>
#include <highground/units.hpp>

namespace hg {

struct ModelOptions {
    SurfaceClass surface_class = SurfaceClass::Default;
    int surface_function = 0; ///< Unless zero, replaces MaterialDesc::surface_function in all of its materials.
};

/// Something that stands still: a tree, a rock, a house.
struct PropDesc {
    ModelId model;
    Position position;
    Rotation rotation;
    float scale = 1;
};

/// A map and all that stands on it, on one renderer's device. Changes show in the next frame.
///
/// The calls under "Units" may come from any thread, also during a frame. All others belong to the thread that
/// renders. A call that throws Error has changed nothing.
class HG_API Scene {
public:
    Scene(Scene&&) noexcept;
    Scene& operator=(Scene&&) noexcept;
    ~Scene();

    const Map& map() const; ///< As it was before any edit.
    Bounds bounds() const;  ///< Of the ground as it is now.

    /// Every table of the scene and its renderer that can fill up. A call that would overfill one throws Error.
    std::vector<Limit> limits() const;

    void set_daylight(const Daylight& daylight);
    void set_team_color(int team, Color color); ///< Teams are below `max_teams`.

    /// Sends the model to the device, where it stays as long as the scene.
    ModelId add_model(const Model& model, const ModelOptions& options = {});

    /// The game's own code for materials that have a `surface_function`, as compiled by highground_surface_shader; see
    /// docs/embedding.md. An empty span removes it.
    void set_surface_shader(std::span<const uint8_t> compiled);

    // Props

    /// Like every call that adds many, it returns their handles in the same order.
    std::vector<PropId> add_props(std::span<const PropDesc> props);
    void remove_props(std::span<const PropId> props);

    /// Those that stand within the circle, the map's own included.
    std::vector<PropId> find_props(MapPoint centre, float radius_m) const;

    /// They fall away from a point, about their feet, starting at that time, and stay down.
    void topple_props(std::span<const PropId> props, MapPoint away_from, double start_s);

    // Units

    /// They stay unseen until a tick gives them a position.
    std::vector<UnitId> add_units(ModelId model, size_t count, float scale = 1);
    void remove_units(std::span<const UnitId> units);

    /// A frame between the last two ticks' times shows units between their states; at other times, at the nearer one.
    /// Several calls with the same time make one tick.
    void submit_tick(double time_s, const UnitStates& states);

    /// These two show at once, without blending. A rider may itself carry, in a chain of up to four riders.
    void set_joints(std::span<const JointSetting> settings);
    void attach_units(std::span<const Attachment> attachments);

    /// Where the joint's origin is at the latest tick, with its clips, aim and carriers.
    Position joint_position(UnitId unit, int joint) const;

    // Lamps

    std::vector<LampId> add_lamps(std::span<const LampDesc> lamps);
    void change_lamps(const LampChanges& changes);
    void remove_lamps(std::span<const LampId> lamps);

    // Effects

    /// Bakes it; do this at load. It stays as long as the scene.
    EffectId add_effect(const EffectDesc& effect);

    /// Systems may start in the past or the future, and frames may show any time in any order. Those that were over by
    /// the time of the latest frame retire here, so nothing needs to remove a system that ends.
    std::vector<SystemId> start_systems(std::span<const SystemDesc> systems);
    SystemId start_system(const SystemDesc& system);

    /// No particle is born after that time, and those alive live on. This and the next pass over systems that are gone.
    void stop_systems(std::span<const SystemId> systems, double time_s);
    void remove_systems(std::span<const SystemId> systems);

    size_t system_count() const; ///< Not yet retired or removed.

    // Fog of war and symbols

    /// Starts a fresh fog, or ends it. Either applies all edits that wait. With fog, changes to props and to the ground
    /// wait until the player sees their place, and questions about the ground are answered as the player knows it.
    void set_fog(const std::optional<FogDesc>& fog);
    Size fog_cells() const;

    void set_sight(ModelId model, const ModelSight& sight);

    /// The game's own sight, added to that of the team's units: `fog_cells`, in rows from the north-west. It holds
    /// until it is replaced, or taken away by an empty grid.
    void set_sight_grid(int team, std::span<const Sight> cells);

    /// The team sees those teams' units, and all that they see.
    void set_allies(int team, std::span<const int> allies);

    /// As of the latest frame that has finished.
    Sight sight_at(int team, MapPoint point) const;

    void set_symbols(ModelId model, const Symbols& symbols);

    // Ground

    /// In metres. Outside the map, the height at its nearest edge.
    float ground_height(MapPoint point) const;

    /// Where the ray first meets the ground.
    std::optional<Position> cast_ray(const Ray& ray) const;

    /// Props rise and fall with the ground.
    void raise_ground(const Brush& brush, float height_m); ///< A negative height lowers it.
    void flatten_ground(const Brush& brush, float level_m);

    /// Brings one of the map's layers to the top, by a strength from 0 to 1.
    void paint_ground(const Brush& brush, size_t layer, float strength = 1);

    /// Exact values, for editors. They show at once, also under fog. The layer must have weights of its own.
    void set_ground_heights(const GridPatch<float>& heights_m);
    void set_ground_weights(size_t layer, const GridPatch<uint8_t>& weights);

    /// Decals, roads and pads cover one another in the order in which they were added.
    DecalKindId add_decal_kind(const DecalKindDesc& kind);
    std::vector<DecalId> add_decals(std::span<const DecalDesc> decals);
    DecalId add_road(const RoadDesc& road);
    DecalId add_pad(const PadDesc& pad);

    /// Also removes roads and pads; the ground under a pad stays level.
    void remove_decals(std::span<const DecalId> decals);

    // Water

    void set_sea_wind(const SeaWind& wind);

    /// Of a pond, or else of the sea with the swell that is drawn at that time, also where the ground lies above it.
    /// NaN where there is neither. Chop and surf are left out.
    std::vector<float> water_heights(double time_s, std::span<const MapPoint> points) const;

    /// As `submit_tick`, for units that heave, pitch and roll with the water, and leave wakes in it.
    void sail(double time_s, std::span<const Ship> ships);

    PondId add_pond(const PondDesc& pond);
    void remove_pond(PondId pond);

    /// For the library's own use.
    struct HG_INTERNAL State;
    explicit Scene(std::unique_ptr<State> state);
    State& state() const { return *state_; }

private:
    std::unique_ptr<State> state_;
};

} // namespace hg
