// The game itself. It sends units straight to the scene, as any thread may; whatever else it wants shown, it leaves
// for the thread that renders.
#pragma once

#include "art.h"

#include <functional>

namespace skirmish {

class Game {
public:
    Game(hg::Scene& scene, const Art& art, const Land& land);

    void order(std::span<const hg::UnitId> units, MapPoint goal, hg::UnitId target = {});
    void build(Kind kind, MapPoint centre);
    void lay_road(MapPoint from, MapPoint to);
    void tick();

    World world;
    std::vector<std::function<void(hg::Scene&)>> scene_work; ///< For the thread that renders.
    std::vector<std::string> news;                           ///< For the player.

private:
    struct Shell {
        double lands_s;
        hg::UnitId target;
        float damage;
    };

    void add_base(uint8_t team, MapPoint start, float yaw);
    Unit& spawn(Kind kind, uint8_t team, MapPoint place, float yaw);
    std::shared_ptr<const Route> send(std::span<const hg::UnitId> units, MapPoint goal, hg::UnitId target = {});
    void play(const hg::SystemDesc& system);
    void drive(Unit& unit);
    void make_room(Unit& unit) const;
    void fight(Unit& unit);
    void fire(Unit& unit, const Unit& target);
    void land_shell(const Shell& shell);
    void run_buildings();
    void raid();
    void submit();

    hg::Scene& scene_;
    const Art& art_;
    const Land& land_;
    std::vector<Shell> shells_;
    std::vector<bool> is_road_;                 ///< For each cell of the land.
    std::shared_ptr<const Route> latest_route_; ///< Of the player's last order.
    int ticks_ = 0;
};

} // namespace skirmish
