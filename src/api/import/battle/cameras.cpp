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

    Camera camera() const {
        const vec2 target = theatre::on_map(point);
        return Camera::orbit({target.x, height_m, target.y}, distance_m, heading, pitch);
    }
};

// All look north-west, across the afternoon sun, over the Slabs' shoulders and towards the mountains.
constexpr Framing street{{22, 532}, 19, 205, 0.76f, 0.115f};
constexpr Framing battle{{48, 628}, 8, 460, 0.47f, 0.5f};
constexpr Framing strategic{{230, 230}, 6, 3450, 0.12f, 0.92f};
constexpr Framing overview{{0, 20}, 0, 6900, 0, 1.05f};

/// A heavy tank near the street's scene that outlasts the tour. It is the last of its company, so none hides it.
size_t find_hero(const Forces& forces) {
    const std::vector<Combatant>& units = forces.units();
    const vec2 wanted = theatre::on_map({190, 590});
    size_t hero = 0;
    float least_m = infinity;
    for (size_t unit = 0; std::holds_alternative<March>(units[unit].orders); ++unit) {
        const vec3 at = forces.pose(unit, 0).position_m;
        const float distance_m = glm::distance(vec2(at.x, at.z), wanted);
        const bool is_last = units[unit].kind == UnitKind::HeavyTank &&
                             units[unit + 1].kind < UnitKind::ShieldCarrier &&
                             units[unit + 1].kind != UnitKind::HeavyTank;
        if (is_last && forces.fate(unit, 0).falls_s > tour_s && distance_m < least_m) hero = unit, least_m = distance_m;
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
    return Camera::orbit({target.x, target.y, target.z}, distance_m, glm::mix(0.95f, overview.heading, zoom),
                         glm::mix(0.24f, overview.pitch, zoom));
}

} // namespace

std::vector<NamedCamera> make_cameras(const Forces& forces) {
    return {fixed_camera("street", street.camera()),
            fixed_camera("battle", battle.camera()),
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
