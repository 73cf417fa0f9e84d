#include "api/import/battle/cameras.h"

#include "api/import/map_cameras.h"
#include "procgen/field.h"

#include <algorithm>

namespace hg::stages::battle {
namespace {

namespace theatre = procgen::theatre;

/// A point of the plan at some height above the sea, and where the eye is from there.
struct Framing {
    vec2 point;
    float height_m;
    float distance_m;
    float heading;
    float pitch;
    float fov_y = Camera().fov_y;

    Camera camera() const {
        const vec2 target = theatre::on_map(point);
        Camera framed = Camera::orbit({target.x, height_m, target.y}, distance_m, theatre::heading + heading, pitch);
        framed.fov_y = fov_y;
        return framed;
    }
};

/// Near the coast, as its sector sees it.
Framing on_coast(Framing framing) {
    const theatre::Sector& coast = theatre::coast();
    framing.point = coast.point(framing.point);
    framing.heading -= std::atan2(coast.axis.y, coast.axis.x);
    return framing;
}

// All look about north, across the sun's way, over the Slabs' shoulders and towards the mountains. The cast of
// muster.cpp is placed for the first.
constexpr Framing street{{43, 25}, 11.5f, 149, 0.9f, 0.08f, 0.7f};
constexpr Framing battle{{44, 76}, 8, 405, 0.72f, 0.46f};
constexpr Framing strategic{{430, 120}, 6, 2900, 0.1f, 0.95f};
constexpr Framing overview{{0, -60}, 0, 6500, 0, 1.02f};

/// A heavy tank near the street's scene that outlasts the tour, with no walker near enough to hide it.
size_t find_hero(const Forces& forces) {
    const std::vector<Combatant>& units = forces.units();
    std::vector<vec3> places;
    for (size_t unit = 0; std::holds_alternative<March>(units[unit].orders); ++unit)
        places.push_back(forces.pose(unit, 0).position_m);
    const auto is_hidden = [&](size_t unit) {
        for (size_t other = 0; other < places.size(); ++other)
            if (walks(units[other].kind) && glm::distance(places[unit], places[other]) < 30) return true;
        return false;
    };
    const vec2 wanted = theatre::on_map(theatre::coast().point({185, 72}));
    size_t hero = 0;
    float least_m = infinity;
    for (size_t unit = 0; unit < places.size(); ++unit) {
        const float distance_m = glm::distance(vec2(places[unit].x, places[unit].z), wanted);
        if (units[unit].kind == UnitKind::HeavyTank && distance_m < least_m && forces.fate(unit, 0).falls_s > tour_s &&
            !is_hidden(unit))
            hero = unit, least_m = distance_m;
    }
    return hero;
}

/// The distance grows by the same factor in each second, but for a gentle start and end.
Camera tour(const Forces& forces, size_t hero, double time_s) {
    constexpr float nearest_m = 22;
    const double within_s = std::clamp(time_s, 0.0, tour_s);
    const auto share = float(within_s / tour_s);
    const float zoom = glm::mix(share, procgen::ramp(0, 1, share), 0.7f);
    const float distance_m = nearest_m * std::pow(overview.distance_m / nearest_m, zoom);
    const vec3 near = forces.pose(hero, within_s).position_m + vec3(0, 2.5f, 0);
    const vec3 target = glm::mix(near, vec3(overview.camera().target.x, 0, overview.camera().target.z),
                                 (distance_m - nearest_m) / (overview.distance_m - nearest_m));
    return Camera::orbit({target.x, target.y, target.z}, distance_m,
                         theatre::heading + glm::mix(0.3f, overview.heading, zoom),
                         glm::mix(0.3f, overview.pitch, zoom));
}

} // namespace

std::vector<NamedCamera> make_cameras(const Forces& forces) {
    return {fixed_camera("street", on_coast(street).camera()),
            fixed_camera("battle", on_coast(battle).camera()),
            fixed_camera("strategic", strategic.camera()),
            {"overview",
             [](Size picture, double) {
                 Framing fitted = overview;
                 fitted.distance_m *= std::max(1.0f, 1.4f * float(picture.height) / float(picture.width));
                 return fitted.camera();
             }},
            {"tour", [&forces, hero = find_hero(forces)](Size, double time_s) { return tour(forces, hero, time_s); }}};
}

} // namespace hg::stages::battle
