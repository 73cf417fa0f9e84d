// Cases that time a feature's passes. Each file of them defines one function of the list below.
#pragma once

#include <highground/renderer.hpp>

namespace hg::features {

/// A fresh scene of the island, and a shot of it from the battle camera, for one case to fill.
struct Bench {
    Scene scene;
    View view;
    Shot shot;
    bool is_small = false;

    std::function<void()> before_frame;                ///< What a game would do in every frame; its time counts.
    std::function<size_t(const FrameStats&)> evidence; ///< Counts what the last frame did, to show that it did it.

    size_t scattered = 0;

    /// The count, or a hundredth of it in a small run.
    size_t scaled(size_t count) const { return is_small ? count / 100 : count; }

    /// Waits for the frame.
    const FrameStats& draw();

    /// Looks at the whole map.
    void zoom_out();

    /// Places on the ground or the sea, spread evenly over the picture. Each call gives new ones.
    std::vector<Position> scatter(size_t count);

    /// Boxes as large as a tank, scattered, in eight teams.
    ModelId add_box_model();
    std::vector<UnitId> add_units(ModelId model, size_t count);
};

/// Points of the unit square, of which any run is spread evenly.
Vec2 spread_in_square(size_t index);

struct Case {
    std::string name;
    std::optional<double> target_ms;
    std::vector<std::string> passes; ///< How the names of the passes that it is charged for start.
    std::function<void(Bench&)> prepare;
};

std::vector<Case> interface_cases();
std::vector<Case> fog_and_icon_cases();
std::vector<Case> particle_cases();
std::vector<Case> out_of_view_cases();

} // namespace hg::features
