#pragma once

#include <highground/scene.hpp>

namespace hg::stages {

/// Units that a stage moves itself: it writes `positions` and `yaws`, and then submits them.
class Troops {
public:
    std::vector<Vec3> positions;
    std::vector<float> yaws;
    std::vector<Aim> aims; ///< This and the next two are empty, or have an entry for each unit.

    // These are sent once.
    std::vector<ClipPlay> clips;
    std::vector<float> tread_speeds;

    /// Appends units to the columns.
    void add(Scene& scene, ModelId model, size_t count, uint8_t team, float scale = 1) {
        const std::vector<UnitId> added = scene.add_units(model, count, scale);
        ids_.insert(ids_.end(), added.begin(), added.end());
        teams_.resize(ids_.size(), team);
        positions.resize(ids_.size());
        yaws.resize(ids_.size());
        teams_changed_ = true;
    }

    void submit(Scene& scene, double time_s) {
        if (ids_.empty()) return;
        scene.submit_tick(time_s, {.count = ids_.size(),
                                   .ids = ids_.data(),
                                   .float_positions = positions.data(),
                                   .yaws = yaws.data(),
                                   .teams = teams_changed_ ? teams_.data() : nullptr,
                                   .aims = aims.empty() ? nullptr : aims.data(),
                                   .clips = clips.empty() ? nullptr : clips.data(),
                                   .tread_speeds = tread_speeds.empty() ? nullptr : tread_speeds.data()});
        clips = std::vector<ClipPlay>();
        tread_speeds = std::vector<float>();
        teams_changed_ = false;
    }

private:
    std::vector<UnitId> ids_;
    std::vector<uint8_t> teams_;
    bool teams_changed_ = false;
};

} // namespace hg::stages
