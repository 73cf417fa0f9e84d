// Turns the player's input into picks and commands, and shows what is selected and ordered.
#pragma once

#include "hud.h"
#include "simulation.h"
#include "window.h"

#include <highground/camera_controller.hpp>
#include <highground/overlays.hpp>
#include <highground/picking.hpp>

namespace skirmish {

class Player {
public:
    Player(hg::Scene& scene, hg::View& view, const Art& art, const Land& land, Simulation& simulation);

    /// Takes one frame's input, and fills in all of the shot but its size and settings.
    void update(std::span<const Input> inputs, const hg::CameraController::Steering& steering, float display_scale,
                hg::Shot& shot);

    bool wants_to_quit = false;

private:
    /// Why a pick was asked for.
    enum Tag : uint8_t { Hover, Select, SelectMore, Order };

    void handle(const Input& input);
    void press(const Input& input);
    void release(const Input& input);
    void press_key(int key);
    void use_tool(MapPoint point, bool keeps_tool);
    void choose(Tool tool);

    void answer(const hg::Pick& pick);
    void select(std::span<const hg::UnitId> units, bool adds);
    void order(MapPoint goal, hg::UnitId target);

    std::optional<MapPoint> ground_at(hg::Vec2 pixel) const;
    std::optional<MapPoint> minimap_at(hg::Vec2 pixel) const { return hud_.minimap().point_at(pixel, scene_.bounds()); }
    void show_selection();
    void show_tool();
    void show_territory();

    hg::Scene& scene_;
    hg::View& view_;
    const Art& art_;
    const Land& land_;
    Simulation& simulation_;
    World world_;
    double time_s_ = -tick_s;

    hg::Size size_{1280, 720};
    hg::CameraController camera_;
    hg::Overlays overlays_;
    Hud hud_;

    hg::Vec2 cursor_;
    std::optional<hg::Vec2> box_corner_;
    bool drags_ground_ = false, drags_minimap_ = false;
    Tool tool_ = Tool::Select;
    std::optional<MapPoint> road_start_;
    std::vector<hg::UnitId> selection_;
    std::vector<MapPoint> territory_centres_;
};

} // namespace skirmish
