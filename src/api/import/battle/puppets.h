// The scene's units, and the ticks that move them.
#pragma once

#include "api/import/battle/gunnery.h"

#include <highground/scene.hpp>

namespace hg::stages::battle {

class Puppets {
public:
    /// Adds the models, the units and their lamps. The forces and the gunnery are kept.
    Puppets(Scene& scene, const Forces& forces, Gunnery& gunnery, const Models& models);

    /// One for each of the forces' units.
    std::span<const UnitId> ids() const { return ids_; }

    /// How many of each team are not wrecks, as of the latest tick.
    std::span<const int> standing() const { return standing_; }

    /// Submits whichever of the two ticks around that time the scene lacks.
    void advance(Scene& scene, double time_s);

private:
    /// A pose as the scene reads it.
    struct Row {
        Vec3 position;
        Rotation rotation;
        float built = 1, damage = 0;
        bool is_wreck = false, is_reborn = false;
    };

    void add_lamps(Scene& scene);
    void submit(Scene& scene, int64_t tick, size_t count);
    void submit_falls(Scene& scene, double time_s);
    void sail(Scene& scene, double time_s) const;

    const Forces& forces_;
    Gunnery& gunnery_;
    std::vector<UnitId> ids_;
    std::vector<LampId> headlights_; ///< For each unit, though most have none.
    size_t lively_count_ = 0;        ///< The units after these neither move nor aim.
    std::optional<int64_t> latest_tick_;

    std::vector<Pose> poses_;
    std::vector<Row> rows_;
    std::vector<Aim> aims_;
    std::array<int, procgen::faction_count> standing_{};
    std::vector<std::optional<bool>> shown_as_wreck_;
};

} // namespace hg::stages::battle
