#include "procgen/war/parts.h"

#include "procgen/random.h"

#include <algorithm>

namespace hg::procgen {
namespace {

/// A low wedge with a band of team colour, and a bustle.
void draw_slab_turret(const Workshop& shop, vec3 size) {
    const auto rib = [&](float z, float half_width, float top, float bottom) {
        return Rib{z * size.z, half_width * size.x, top * size.y, bottom * size.y};
    };
    const float unit = size.x / 3.2f;
    const Section section{0.7f, 0.05f * unit, 0.25f, 0.88f};
    draw_facets(shop.armour(),
                {rib(-0.6f, 0.38f, 0.9f, 0.36f), rib(-0.36f, 0.48f, 1, 0.16f), rib(-0.12f, 0.5f, 1, 0.1f)}, section);
    draw_facets(shop.team(),
                {rib(-0.12f, 0.51f, 1.03f, 0.08f), rib(0.24f, 0.51f, 0.97f, 0.08f), rib(0.52f, 0.2f, 0.66f, 0.28f)},
                section);
    const float slope = std::atan2(0.153f * size.x, 0.69f * size.y);
    for (const float sign : both_sides) {
        const Workshop half = shop.side(sign);
        draw_chevrons(half.at(size * vec3(0.435f, 0.66f, 0.04f)).turned(slope, z_axis).sideways(), 0.55f * size.y, 2);
        draw_strip(half, size * vec3(0.275f, 0.91f, -0.57f), size * vec3(0.345f, 1, -0.36f), 0.075f * unit);
        const Workshop flank = half.at(size * vec3(0.425f, 0.66f, -0.24f)).turned(slope, z_axis).sideways();
        draw_fitting(flank.turned(pi / 2, y_axis).frame(), Fitting::Links, size.z * vec2(0.2f, 0.11f));
    }
    const Workshop roof = shop.at(size * vec3(0, 1, -0.24f)).scaled(vec3(std::sqrt(unit)));
    roof.at({0.45f, 0, 0}).frame().lathe({{0.5f, 0}, {0.42f, 0.2f}}, 12);
    draw_fitting(roof.at({0.45f, 0.2f, 0}).armour(), Fitting::Hatch, vec2(0.84f));
    draw_fitting(roof.at({-0.55f, 0.02f, -0.05f}).armour(), Fitting::Hatch, vec2(0.7f));
    roof.at({0.45f, 0.4f, 0.35f}).steel().box({{0.16f, 0.2f, 0.6f}});
    roof.steel().tube({{0.45f, 0.42f, 0.6f, 0.04f}, {0.45f, 0.5f, 1.35f, 0.03f}}, 4);
    roof.at({-0.55f, 0.15f, 1.2f}).frame().box({{0.45f, 0.36f, 0.45f}, 0, {0.85f, 0.8f}});
    roof.at({-0.55f, 0.18f, 1.41f}).lamp().box({{0.28f, 0.12f, 0.04f}});
    draw_aerial(roof.at({-0.8f, -0.1f, -1}), 2);

    const Workshop rack = shop.at(size * vec3(0, 0.55f, -0.66f));
    rack.steel().box({size * vec3(0.68f, 0.3f, 0.13f)});
    draw_bundle(rack.at(size * vec3(0.12f, 0.3f, 0)).turned(0.08f, y_axis), 0.21f * size.y, 0.38f * size.x);
    rack.at(size * vec3(-0.18f, 0.2f, 0)).frame().box({size * vec3(0.2f, 0.3f, 0.1f)});
}

/// A dark beak under a red shell, which sweeps back into one spike.
void draw_spike_turret(const Workshop& shop, vec3 size) {
    const Workshop body = shop.scaled(size);
    draw_facets(body.armour(), {{-0.45f, 0.3f, 0.7f, 0.2f}, {-0.1f, 0.5f, 0.85f, 0}, {0.6f, 0.16f, 0.55f, 0.25f}},
                Section{0.55f, 0.015f, 0.35f}.plated(0.3f));
    draw_facets(body.team(), {{-0.5f, 0.38f, 1.14f, 0.62f}, {-0.1f, 0.46f, 1.05f, 0.55f}, {0.4f, 0.2f, 0.74f, 0.55f}},
                Section{0.45f, 0.012f, 0.3f}.in_shells(3));
    draw_blade(body.at({0, 0.7f, -0.25f}).towards({0, 1, -1}).bright(), {0.26f, 0.3f, 1.05f});
    for (const float sign : both_sides)
        draw_strip(shop.side(sign), size * vec3(0.43f, 0.32f, 0.05f), size * vec3(0.2f, 0.36f, 0.52f), 0.016f * size.x);
}

/// Its face is at the shop, and it reaches that far behind.
void draw_wheel(const Workshop& shop, float radius, float depth, Fitting face = Fitting::Wheel) {
    const Workshop axle = shop.sideways();
    axle.steel().lathe({{radius, -depth}, {radius, 0}}, 12);
    draw_fitting(axle.armour(), face, vec2(2 * radius));
}

} // namespace

void draw_chevrons(const Workshop& shop, float width, int count) {
    for (int i = 0; i < count; ++i)
        for (const float sign : both_sides)
            shop.side(sign)
                .scaled(vec3(width))
                .at({0, 0.04f, 0.55f * (float(i) - float(count - 1) / 2)})
                .marking()
                .polygon({{0, 0, 0.05f}, {0, 0, 0.35f}, {0.5f, 0, -0.05f}, {0.5f, 0, -0.35f}});
}

void draw_bundle(const Workshop& shop, float radius, float length) {
    const Workshop drum = shop.sideways().scaled({radius, length / 2, radius});
    drum.canvas().lathe({{0, -1}, {1, -1}, {1, 1}, {0, 1}}, 8);
    for (const float y : {-0.6f, 0.45f}) drum.steel().lathe({{1.06f, y}, {1.06f, y + 0.15f}}, 8);
}

void draw_strip(const Workshop& shop, vec3 from, vec3 to, float radius) {
    for (const Workshop& level : shop.in_all_details()) level.lamp().tube({{from, radius}, {to, radius}}, 4);
}

void draw_belt(const Workshop& shop, const std::vector<vec2>& path, float width, float thickness) {
    float u = 0;
    for (size_t i = 1; i < path.size(); ++i) {
        const vec3 from(0, path[i - 1].y, path[i - 1].x), way = vec3(0, path[i].y, path[i].x) - from;
        const vec3 out = glm::normalize(glm::cross(way, x_axis));
        const float next_u = u - tread_repeats_per_m * glm::length(way);
        const auto face = [&](vec3 near, vec3 far, vec3 normal, vec2 rows) {
            const auto corner = [&](vec3 point, vec2 uv) { return shop.frame().textured(uv).vertex(point, normal); };
            shop.pen.quad({corner(from + near, {u, rows.x}), corner(from + far, {u, rows.y}),
                           corner(from + way + far, {next_u, rows.y}), corner(from + way + near, {next_u, rows.x})});
        };
        const vec3 edge = x_axis * width / 2.0f, inward = -thickness * out;
        face(edge, -edge, out, tread_rows);
        face(edge + inward, edge, x_axis, tread_rows.x + vec2(0.01f, 0));
        if (out.y < -0.3f) face(inward - edge, inward + edge, -out, tread_rows);
        u = next_u;
    }
}

void draw_track(const Workshop& shop, vec3 size, int wheels) {
    const float h = size.y, thickness = 0.11f * h, r = 0.32f * h, end = size.z / 2 - r, ground = end - 0.72f * h;
    const std::array<vec2, 5> bend{{{end, h},
                                    {end + 0.72f * r, h - 0.28f * r},
                                    {end + r, h - r},
                                    {end + 0.68f * r, h - 1.75f * r},
                                    {ground + 0.1f * h, 0}}};
    std::vector<vec2> path(bend.begin(), bend.end());
    for (size_t i = bend.size(); i-- > 0;) path.push_back(bend[i] * vec2(-1, 1));
    path.push_back(bend[0]);
    draw_belt(shop, path, size.x, thickness);
    shop.at({-0.2f * size.x, h / 2, 0}).steel().box({{0.5f * size.x, 0.8f * h, 2 * ground}, 0, {1, end / ground}});

    for (const Detail detail : {Detail::Plain, Detail::Crude})
        shop.in(detail).at({0, h / 2, 0}).steel().box({{size.x, h, 2 * ground}, 0, {1, size.z / (2 * ground)}});

    const Workshop outside = shop.at({0.46f * size.x, 0, 0});
    const float pitch = 2 * ground / float(wheels - 1), radius = std::min(0.35f * h, 0.48f * pitch);
    for (int i = 0; i < wheels; ++i)
        draw_wheel(outside.at({0, thickness + radius, pitch * float(i) - ground}), radius, 0.4f * size.x);
    for (const float sign : both_sides)
        draw_wheel(outside.at({0, h - r, sign * end}), r - 0.8f * thickness, 0.4f * size.x);
}

void draw_tyre(const Workshop& shop, float radius, float width) {
    const Workshop hub = shop.at({0, radius, 0});
    std::vector<vec2> path;
    for (int i = 0; i <= 12; ++i) path.push_back(radius * direction(-pi * float(i) / 6));
    draw_belt(hub, path, width, 0.2f * radius);
    hub.in(Detail::Plain).sideways().steel().lathe({{radius, -width / 2}, {radius, width / 2}, {0, width / 2}}, 6);
    hub.in(Detail::Crude).steel().box({{width, 2 * radius, 1.6f * radius}});
    draw_fitting(hub.at({0.52f * width, 0, 0}).sideways().armour(), Fitting::Wheel, vec2(1.7f * radius));
}

void draw_hinge(const Workshop& shop, float radius, float half_width) {
    for (const float sign : both_sides)
        draw_wheel(shop.side(sign).at({half_width, 0, 0}), radius, half_width, Fitting::Bearing);
}

void draw_gun(const Workshop& shop, float length, float radius) {
    const float r = radius;
    const Workshop bore = shop.forward();
    for (const Detail detail : {Detail::Plain, Detail::Crude})
        shop.in(detail).frame().tube({{0, 0, 0, 1.8f * r}, {0, 0, length, 1.3f * r}}, 3);
    if (shop.faction == Faction::Spikes) {
        bore.lamp().lathe({{0.55f * r, 0.3f * length}, {0.45f * r, 0.7f * length}}, 5);
        bore.armour().lathe({{1.7f * r, 0}, {1.9f * r, 0.22f * length}, {r, 0.32f * length}}, 6);
        for (const float share : {0.36f, 0.48f, 0.6f})
            bore.at({0, share * length, 0})
                .bright()
                .lathe({{0.5f * r, 0}, {1.3f * r, 0}, {1.3f * r, 0.07f * length}, {0.5f * r, 0.08f * length}}, 6);
        for (const float sign : both_sides)
            draw_blade(shop.at({0, 0.85f * r * sign, 0.55f * length}).armour(), {2.2f * r, 1.3f * r, 0.5f * length});
        return;
    }
    bore.armour().lathe({{1.7f * r, 0}, {1.45f * r, 0.26f * length}, {r, 0.28f * length}}, 8);
    bore.frame().lathe({{r, 0.28f * length}, {0.85f * r, length - 3 * r}}, 8);
    bore.at({0, 0.58f * length, 0})
        .armour()
        .lathe({{r, -2 * r}, {1.35f * r, -r}, {1.35f * r, r}, {0.9f * r, 2 * r}}, 8);
    shop.at({0, 0, length - 2 * r}).steel().box({{2.7f * r, 1.9f * r, 4 * r}, 0.4f * r});
}

void draw_turret(const Workshop& shop, vec3 size) {
    shop.steel().lathe({{0.4f * size.x, -0.15f * size.y}, {0.36f * size.x, 0.25f * size.y}}, 12);
    (shop.faction == Faction::Slabs ? draw_slab_turret : draw_spike_turret)(shop, size);
}

void draw_block(const Workshop& shop, vec3 size) {
    const float least = std::min({size.x, size.y, size.z});
    const bool is_slab = shop.faction == Faction::Slabs;
    const vec2 taper = 1.0f - (is_slab ? 0.25f : 0.55f) * least / vec2(size.x, size.z);
    const vec2 top = vec2(size.x, size.z) * taper, band = glm::mix(vec2(size.x, size.z), top, 0.72f);
    shop.at({0, size.y / 2, 0}).armour().box({size, (is_slab ? 0.06f : 0.015f) * least, taper});
    shop.at({0, 0.72f * size.y, 0}).lamp().box({{band.x + 0.03f * least, 0.045f * least, 0.55f * band.y}});
    shop.at({0, 0.72f * size.y, 0}).lamp().box({{0.55f * band.x, 0.045f * least, band.y + 0.03f * least}});
    const Workshop roof = shop.at({0, size.y, 0});
    if (is_slab) {
        roof.at({0, 0, 0.2f * top.y}).team().box({{0.8f * top.x, 0.12f * least, 0.35f * top.y}, 0.03f * least});
        roof.at({0.12f * top.x, 0, -0.2f * top.y})
            .frame()
            .box({{0.45f * top.x, 0.3f * least, 0.3f * top.y}, 0.03f * least});
        draw_fitting(roof.at({0.12f * top.x, 0.155f * least, -0.2f * top.y}).armour(), Fitting::Grille,
                     top * vec2(0.36f, 0.22f));
        return;
    }
    for (const float sign : both_sides)
        draw_blade(roof.side(sign).at({0.3f * top.x, -0.1f * least, 0.4f * top.y}).towards({0.1f, 0.42f, -1}).team(),
                   {0.4f * top.x, 0.35f * least, 1.25f * top.y});
}

void draw_piston(const Workshop& shop, vec3 from, vec3 to, float radius) {
    const float length = glm::distance(from, to);
    const Workshop ram = shop.at(from).towards(to - from + vec3(0, 0, 1e-4f)).forward();
    ram.steel().lathe({{radius, 0}, {radius, 0.55f * length}, {0, 0.56f * length}}, 6);
    ram.bright().lathe({{0.55f * radius, 0.55f * length}, {0.55f * radius, length}}, 6);
}

void draw_aerial(const Workshop& shop, float height) {
    shop.steel().tube({{0, 0, 0, 0.018f * height}, {0, height, -0.1f * height, 0.007f * height}}, 3);
}

void draw_engine(const Workshop& shop, float length, float radius) {
    const Workshop engine = shop.forward().scaled({radius, length / 2, radius});
    draw_drum(engine.armour(), {{0.9f, -0.7f}, {1, -0.2f}, {0.95f, 0.7f}, {0.75f, 1}}, 8);
    engine.steel().lathe({{0.62f, -1}, {0.85f, -0.7f}}, 8);
    engine.lamp().lathe({{0, -1.15f}, {0.62f, -1}}, 8);
}

void add_battery(Machine& machine, vec3 ring_m, float width_m, int guns) {
    const vec3 trunnion_m = ring_m + width_m * vec3(0, 0.18f, 0.3f);
    const float length_m = 1.3f * width_m;
    const Weapon weapon = machine.add_weapon(0, ring_m, trunnion_m, trunnion_m + length_m * z_axis);
    draw_turret(machine.on(weapon.turret), width_m * vec3(1, 0.32f, 1.15f));
    for (int i = 0; i < guns; ++i)
        draw_gun(machine.on(weapon.gun).at({(float(i) - float(guns - 1) / 2) * 0.2f * width_m, 0, 0}), length_m,
                 0.042f * width_m);
}

} // namespace hg::procgen
