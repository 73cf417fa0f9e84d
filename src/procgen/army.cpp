#include "procgen/army.h"

#include "procgen/field.h"
#include "procgen/machine.h"

#include <array>

namespace hg::procgen {
namespace {

using content::SharedModel, content::Transform;

constexpr std::array<float, 2> both_sides{1, -1};
constexpr vec3 x_axis(1, 0, 0), y_axis(0, 1, 0), z_axis(0, 0, 1);

/// A track with road wheels, under a guard with armoured skirts. `size` is its width, height and length.
void draw_track(const Workshop& shop, vec3 size, int wheels) {
    const float h = size.y, half = size.z / 2, radius = 0.36f * h;
    const auto outline = [&](float inset) {
        return std::vector<vec2>{{inset, 0.7f * h - half},  {inset, half - 0.8f * h},     {0.55f * h, half - inset},
                                 {0.85f * h, half - inset}, {h - inset, half - 0.3f * h}, {h - inset, 0.3f * h - half},
                                 {0.8f * h, inset - half},  {0.5f * h, inset - half}};
    };
    shop.sideways().tread().prism(outline(0), size.x, 0.03f);
    shop.at({size.x / 2, 0, 0}).sideways().steel().prism(outline(0.1f), 0.04f, 0);
    for (int i = 0; i < wheels; ++i) {
        const float z = (2 * float(i) / float(wheels - 1) - 1) * (half - 0.85f * h);
        shop.at({size.x / 2, radius + 0.08f, z})
            .sideways()
            .frame()
            .lathe({{radius, 0}, {radius * 0.8f, 0.1f}, {0, 0.05f}}, 8);
    }
    shop.at({0, h + 0.1f, 0}).armour().box({{size.x + 0.2f, 0.24f, size.z * 0.9f}, 0.06f, {0.94f, 0.92f}});
    shop.at({0, h + 0.24f, size.z * 0.29f}).team().box({{size.x * 0.85f, 0.08f, size.z * 0.22f}, 0.03f});
    shop.at({0, h + 0.36f, -size.z * 0.29f}).frame().box({{size.x * 0.7f, 0.3f, size.z * 0.17f}, 0.05f});
    shop.at({0, h + 0.06f, size.z * 0.45f}).lamp().box({{size.x * 0.45f, 0.1f, 0.08f}});
    for (const float place : {-1.0f, 0.0f, 1.0f})
        shop.at({size.x / 2 + 0.12f, 0.82f * h, place * size.z * 0.27f})
            .armour()
            .box({{0.14f, 0.45f * h, size.z * 0.255f}, 0.04f});
}

/// A hull of the given size with a sloped nose, an engine deck and exhausts, centred on the shop.
void draw_hull(const Workshop& shop, vec3 size) {
    const float top = size.y / 4;
    shop.at({0, -size.y / 2, 0}).frame().box({{size.x, size.y / 2, size.z * 0.88f}, 0, {1, 1.13f}});
    shop.armour().box({{size.x, size.y / 2, size.z}, 0.08f, {0.92f, 0.74f}, {0, -0.09f * size.z}});
    const Workshop deck = shop.at({0, top, -0.35f * size.z});
    deck.steel().box({{size.x * 0.7f, 0.06f, size.z * 0.17f}});
    for (int slat = -2; slat <= 2; ++slat)
        deck.at({0, 0.05f, 0.033f * size.z * float(slat)}).frame().box({{size.x * 0.66f, 0.05f, 0.09f}});
    for (const float sign : both_sides) {
        const Workshop pipe = shop.side(sign).at({0.26f * size.x, -0.1f, -size.z / 2});
        pipe.steel().box({{0.55f, 0.4f, 0.5f}, 0.06f});
        pipe.at({0, 0, -0.25f}).exhaust().box({{0.34f, 0.14f, 0.04f}});
    }
}

/// A barrel along +z with a sleeve and a muzzle brake.
void draw_gun(const Workshop& shop, float length, float r) {
    const Workshop bore = shop.forward();
    bore.armour().lathe({{1.9f * r, 0}, {1.6f * r, 0.3f * length}, {r, 0.33f * length}}, 8);
    bore.frame().lathe({{r, 0.33f * length}, {0.85f * r, length - 3 * r}}, 8);
    bore.at({0, 0.58f * length, 0})
        .armour()
        .lathe({{r, -2 * r}, {1.35f * r, -r}, {1.35f * r, r}, {0.9f * r, 2 * r}}, 8);
    shop.at({0, 0, length - 2 * r}).steel().box({{2.9f * r, 2.1f * r, 4 * r}, 0.4f * r});
}

void draw_hatch(const Workshop& shop, float radius) {
    shop.frame().lathe({{radius, 0}, {radius * 0.92f, 0.14f}, {radius * 0.6f, 0.2f}, {0, 0.22f}}, 10);
}

void draw_aerial(const Workshop& shop, float height) {
    shop.steel().tube({{0, 0, 0, 0.05f}, {0, height, -0.1f * height, 0.015f}}, 3);
}

/// A wedge of armour on a ring, with team-coloured cheeks, a sight and a stowage bin.
void draw_turret(const Workshop& shop, vec3 size) {
    shop.steel().lathe({{0.42f * size.x, -0.1f}, {0.42f * size.x, 0.15f}}, 12);
    const Workshop body = shop.at({0, 0.1f + size.y / 2, -0.08f * size.z});
    body.armour().box({size * vec3(0.72f, 1, 1), 0.1f, {0.85f, 0.78f}, {0, -0.06f * size.z}});
    for (const float sign : both_sides) {
        const Workshop cheek = body.side(sign).at({0.39f * size.x, -0.06f * size.y, 0}).turned(-0.1f, y_axis);
        cheek.team().box({size * vec3(0.3f, 0.8f, 0.86f), 0.08f, {0.7f, 0.72f}, {-0.03f * size.x, -0.08f * size.z}});
    }
    body.at({0, 0, -0.56f * size.z}).frame().box({size * vec3(0.66f, 0.55f, 0.2f), 0.06f});
    const Workshop roof = body.at({0, size.y / 2, 0});
    draw_hatch(roof.at({0.1f * size.x, 0, -0.22f * size.z}), 0.36f);
    const Workshop sight = roof.at({-0.15f * size.x, 0.12f, 0.12f * size.z});
    sight.frame().box({{0.42f, 0.26f, 0.5f}, 0.04f});
    sight.at({0, 0, 0.25f}).lamp().box({{0.28f, 0.11f, 0.04f}});
    draw_aerial(roof.at({-0.2f * size.x, 0, -0.38f * size.z}), 1.5f);
}

/// Adds an aimed turret and its gun mount, and returns their joints.
std::pair<int, int> add_weapon(Machine& machine, const std::string& name, int parent, vec3 ring, vec3 trunnion) {
    const int yaw = machine.add_joint(name + " turret", parent, ring);
    const int pitch = machine.add_joint(name + " gun", yaw, trunnion);
    machine.add_turret(yaw, pitch);
    return {yaw, pitch};
}

SharedModel make_tank() {
    Machine tank("tank");
    draw_hull(tank.on(0).at({0, 1.3f, 0}), {2.5f, 1.2f, 6.2f});
    for (const float sign : both_sides) draw_track(tank.on(0).side(sign).at({1.55f, 0, 0}), {0.85f, 1.1f, 6.6f}, 6);
    draw_hatch(tank.on(0).at({0.55f, 1.52f, 1.65f}), 0.3f);
    const auto [turret, gun] = add_weapon(tank, "main", 0, {0, 1.6f, -0.1f}, {0, 2.1f, 0.9f});
    draw_turret(tank.on(turret), {2.7f, 0.85f, 3});
    tank.on(gun).frame().box({{0.85f, 0.6f, 0.8f}, 0.1f});
    draw_gun(tank.on(gun), 4, 0.13f);
    return tank.finish(1.4f);
}

SharedModel make_heavy_tank() {
    Machine tank("heavy tank");
    draw_hull(tank.on(0).at({0, 1.8f, 0}), {3.8f, 1.8f, 9});
    for (const float sign : both_sides)
        for (const float z : {-2.5f, 2.5f}) draw_track(tank.on(0).side(sign).at({2.4f, 0, z}), {1.3f, 1.4f, 4.7f}, 3);
    const auto [turret, guns] = add_weapon(tank, "main", 0, {0, 2.25f, -0.2f}, {0, 2.95f, 1.2f});
    draw_turret(tank.on(turret), {4.2f, 1.25f, 4.3f});
    tank.on(guns).frame().box({{2, 0.85f, 1.1f}, 0.12f});
    for (const float sign : both_sides) draw_gun(tank.on(guns).at({0.55f * sign, 0, 0}), 5.4f, 0.19f);
    const auto [cupola, flak] = add_weapon(tank, "flak", turret, {-0.1f, 3.6f, -0.6f}, {-0.1f, 3.9f, -0.4f});
    tank.on(cupola).at({0, 0.22f, 0}).armour().box({{0.9f, 0.45f, 1}, 0.08f, {0.7f, 0.7f}});
    tank.on(flak).forward().steel().lathe({{0.1f, 0}, {0.06f, 1.5f}, {0, 1.5f}}, 6);
    return tank.finish(1.8f);
}

SharedModel make_artillery() {
    Machine piece("artillery");
    const Workshop body = piece.on(0);
    draw_hull(body.at({0, 1.15f, 0}), {2.4f, 1, 7.4f});
    body.at({0, 1.7f, 2}).armour().box({{2.1f, 0.8f, 1.7f}, 0.1f, {0.85f, 0.65f}, {0, -0.2f}});
    body.at({0, 1.82f, 2.58f}).lamp().box({{1.4f, 0.14f, 0.1f}});
    const auto [turret, gun] = add_weapon(piece, "main", 0, {0, 1.4f, -1.3f}, {0, 2.5f, -1.6f});
    piece.on(turret).frame().lathe({{1.5f, 0}, {1.4f, 0.3f}, {0, 0.3f}}, 14);
    const Workshop cradle = piece.on(gun).turned(-0.5f, x_axis);
    for (const float sign : both_sides) {
        draw_track(body.side(sign).at({1.5f, 0, 0}), {0.8f, 1, 7.6f}, 7);
        body.side(sign).at({1, 0.7f, -4}).turned(0.5f, x_axis).frame().box({{0.8f, 1.2f, 0.18f}, 0.04f});
        piece.on(turret)
            .side(sign)
            .at({0.95f, 1, -0.1f})
            .team()
            .box({{0.7f, 1.5f, 2.8f}, 0.1f, {0.8f, 0.6f}, {0, -0.3f}});
        cradle.at({0.24f * sign, 0.5f, 0.3f}).forward().steel().lathe({{0.12f, 0}, {0.12f, 2}, {0, 2}}, 6);
    }
    cradle.at({0, 0, 0.1f}).armour().box({{1.1f, 0.95f, 2.4f}, 0.12f});
    draw_gun(cradle.at({0, 0, 1}), 6.4f, 0.21f);
    return piece.finish(1.3f);
}

struct Leg {
    int thigh = 0;
    int shin = 0;
    int foot = 0;
};

// The knee points backwards, like a bird's. Positions are (y, z) in the plane of a leg.
constexpr vec2 rest_hip(4.1f, 0), rest_knee(2.4f, -1.45f), rest_ankle(0.5f, 0);
constexpr float walk_period_s = 1.2f, stance_share = 0.55f;

/// The angle about x that turns +y onto the direction.
float pitch_of(vec2 yz) {
    return std::atan2(yz.y, yz.x);
}

Leg add_leg(Machine& walker, float sign) {
    const std::string side = sign > 0 ? "left " : "right ";
    Leg leg;
    leg.thigh = walker.add_joint(side + "thigh", 0, {1.25f * sign, rest_hip});
    leg.shin = walker.add_joint(side + "shin", leg.thigh, {1.25f * sign, rest_knee});
    leg.foot = walker.add_joint(side + "foot", leg.shin, {1.25f * sign, rest_ankle});
    const auto hinge = [&](int joint, float r) {
        walker.on(joint).side(sign).sideways().steel().lathe({{0, -0.42f}, {r, -0.42f}, {r, 0.42f}, {0, 0.52f}}, 10);
    };
    const auto bone = [&](int joint, vec2 reach) {
        return walker.on(joint).side(sign).at({0, reach / 2.0f}).turned(pitch_of(-reach), x_axis);
    };
    hinge(leg.thigh, 0.58f);
    hinge(leg.shin, 0.42f);
    hinge(leg.foot, 0.3f);
    const Workshop thigh = bone(leg.thigh, rest_knee - rest_hip), shin = bone(leg.shin, rest_ankle - rest_knee);
    thigh.armour().box({{0.7f, 2.1f, 0.75f}, 0.09f, {1.1f, 1.5f}});
    thigh.at({0.42f, 0.1f, 0}).team().box({{0.16f, 1.2f, 0.55f}, 0.04f, {1, 1.4f}});
    shin.frame().box({{0.42f, 2.3f, 0.42f}, 0.06f});
    shin.at({0, 0.15f, 0.16f}).armour().box({{0.58f, 1.5f, 0.5f}, 0.08f, {1.2f, 1.4f}});
    const Workshop foot = walker.on(leg.foot).at({0, -0.28f, 0});
    for (const float splay : {-0.45f, 0.45f, pi})
        foot.turned(splay, y_axis)
            .at({0, 0, 0.6f})
            .armour()
            .box({{0.55f, 0.44f, 1.4f}, 0.07f, {0.8f, 0.55f}, {0, -0.28f}});
    return leg;
}

/// Bends the leg so that its ankle is at `ankle` while the body is raised by `bob`, and keeps the foot level.
void reach_with(const Leg& leg, vec2 ankle, float bob, Transform* joints) {
    const vec2 thigh = rest_knee - rest_hip, shin = rest_ankle - rest_knee, span = ankle - rest_hip - vec2(bob, 0);
    const float distance = glm::length(span);
    const float along = (glm::dot(thigh, thigh) - glm::dot(shin, shin) + distance * distance) / (2 * distance);
    const float across = std::sqrt(std::max(glm::dot(thigh, thigh) - along * along, 0.0f));
    const vec2 knee = (span * along + vec2(-span.y, span.x) * across) / distance;
    const float thigh_turn = pitch_of(-knee) - pitch_of(-thigh), shin_turn = pitch_of(knee - span) - pitch_of(-shin);
    joints[leg.thigh].rotation = glm::angleAxis(thigh_turn, x_axis);
    joints[leg.shin].rotation = glm::angleAxis(shin_turn - thigh_turn, x_axis);
    joints[leg.foot].rotation = glm::angleAxis(-shin_turn, x_axis);
}

/// The ankle slides back at the walker's speed while it bears weight, then swings forward through the air.
vec2 ankle_in_stride(float phase) {
    constexpr float stride = walker_speed_mps * walk_period_s * stance_share;
    if (phase < stance_share) return rest_ankle + vec2(0, stride * (0.5f - phase / stance_share));
    const float swing = (phase - stance_share) / (1 - stance_share);
    return rest_ankle + vec2(0.75f * std::sin(pi * swing), stride * (ramp(0, 1, swing) - 0.5f));
}

void draw_walker_torso(const Workshop& torso, const Workshop& arms) {
    torso.steel().lathe({{0.7f, -0.3f}, {0.85f, 0.3f}}, 10);
    torso.at({0, 0.55f, 0.1f}).frame().box({{1.7f, 0.6f, 2.4f}, 0, {1.35f, 1.35f}});
    torso.at({0, 1.4f, 0.1f}).armour().box({{2.4f, 1.1f, 3.4f}, 0.14f, {0.75f, 0.6f}, {0, -0.4f}});
    torso.at({0, 1.97f, -0.3f}).team().box({{0.8f, 0.1f, 1.6f}, 0.04f});
    torso.at({0, 1.15f, 1.45f}).steel().box({{1.3f, 0.6f, 0.9f}, 0.1f, {0.8f, 0.7f}});
    torso.at({0, 1.17f, 1.83f}).lamp().box({{0.9f, 0.14f, 0.08f}});
    torso.at({0, 1.2f, -1.7f}).frame().box({{1.7f, 1.2f, 0.8f}, 0.1f});
    draw_aerial(torso.at({0.6f, 1.8f, -1.7f}), 1.5f);
    for (const float sign : both_sides) {
        torso.side(sign).at({0.42f, 1.1f, -2.1f}).exhaust().box({{0.4f, 0.5f, 0.05f}});
        const Workshop arm = arms.side(sign).at({1.75f, 0, 0});
        arm.frame().box({{0.9f, 0.9f, 2}, 0.1f});
        arm.at({0.05f, 0.6f, -0.1f}).turned(-0.2f, z_axis).team().box({{1.15f, 0.35f, 1.8f}, 0.08f, {0.8f, 0.8f}});
        draw_gun(arm.at({0, -0.1f, 0.9f}), 2.4f, 0.15f);
    }
}

SharedModel make_walker() {
    Machine walker("walker");
    walker.on(0).at({0, rest_hip}).frame().box({{1.8f, 0.9f, 1.4f}, 0.12f});
    const std::array legs{add_leg(walker, 1), add_leg(walker, -1)};
    const auto [torso, arms] = add_weapon(walker, "main", 0, {0, 4.7f, 0}, {0, 5.75f, 0});
    draw_walker_torso(walker.on(torso), walker.on(arms));
    walker.add_clip("walk", walk_period_s, [&](float phase, Transform* joints) {
        const float bob = -0.1f * std::cos(4 * pi * phase);
        joints[0].translation.y = bob;
        reach_with(legs[0], ankle_in_stride(phase), bob, joints);
        reach_with(legs[1], ankle_in_stride(glm::fract(phase + 0.5f)), bob, joints);
    });
    walker.add_clip("idle", 3, [&](float phase, Transform* joints) {
        joints[0].translation.y = 0.06f * std::sin(2 * pi * phase);
        for (const Leg& leg : legs) reach_with(leg, rest_ankle, joints[0].translation.y, joints);
    });
    return walker.finish(2);
}

void draw_wing(const Workshop& shop) {
    const Workshop wing = shop.turned(-0.05f, z_axis);
    wing.armour().prism({{0.5f, 1.8f}, {3.7f, -1.3f}, {3.7f, -2.9f}, {0.5f, -2.7f}}, 0.24f, 0.1f);
    wing.team().prism({{3.6f, -1.2f}, {5.2f, -2.75f}, {5.2f, -3.4f}, {3.6f, -2.9f}}, 0.26f, 0.1f);
    wing.frame().prism({{1.6f, -2.7f}, {3.5f, -2.8f}, {3.5f, -3.25f}, {1.6f, -3.3f}}, 0.12f, 0.04f);
    wing.frame().prism({{0.4f, 3.4f}, {1.8f, 2.2f}, {1.8f, 1.8f}, {0.4f, 2.1f}}, 0.12f, 0.05f);
    wing.at({5.22f, 0, -3.05f}).lamp().box({{0.1f, 0.14f, 0.5f}});
    for (const float x : {2.4f, 3.2f})
        wing.at({x, -0.3f, -2})
            .forward()
            .frame()
            .lathe({{0, 0}, {0.14f, 0}, {0.14f, 4 - 0.7f * x}, {0, 4.5f - 0.7f * x}}, 6);
    const Workshop engine = shop.at({1.05f, 0.1f, -2}).forward();
    engine.armour().lathe({{0.55f, -1.8f}, {0.62f, -0.5f}, {0.58f, 1.8f}, {0.46f, 2.4f}}, 12);
    engine.steel().lathe({{0.46f, 2.4f}, {0, 1.9f}}, 12);
    engine.steel().lathe({{0.38f, -2.6f}, {0.55f, -1.8f}}, 12);
    engine.lamp().lathe({{0, -2.9f}, {0.38f, -2.6f}}, 12);
    const Workshop fin = shop.at({1.15f, 0.55f, 0}).turned(-0.4f, z_axis).sideways();
    fin.team().prism({{0, -1.9f}, {1.8f, -3.7f}, {1.8f, -4.4f}, {0, -3.8f}}, 0.14f, 0.05f);
}

SharedModel make_aircraft() {
    Machine aircraft("aircraft");
    const Workshop body = aircraft.on(0);
    const Workshop fuselage = Workshop{body.pen.scaled({1.15f, 0.85f, 1})}.forward();
    fuselage.armour().lathe({{0, -4.6f}, {0.5f, -3.4f}, {0.8f, -0.5f}, {0.76f, 2}, {0.55f, 3.8f}, {0.34f, 4.9f}}, 12);
    fuselage.frame().lathe({{0.34f, 4.9f}, {0, 6}}, 12);
    body.at({0, 0.42f, 2.8f}).forward().steel().lathe({{0, -1.4f}, {0.42f, -0.5f}, {0.4f, 0.4f}, {0, 1.4f}}, 10);
    body.at({0, 0.66f, -0.4f}).team().box({{0.6f, 0.2f, 3.2f}, 0.06f, {0.6f, 0.85f}});
    for (const float sign : both_sides) draw_wing(body.side(sign));
    return aircraft.finish(-infinity);
}

} // namespace

SharedModel make_unit(UnitKind kind) {
    constexpr std::array<SharedModel (*)(), unit_kind_count> makers{make_tank, make_heavy_tank, make_walker,
                                                                    make_artillery, make_aircraft};
    return makers[size_t(kind)]();
}

} // namespace hg::procgen
