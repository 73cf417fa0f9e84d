#include "procgen/war/parts.h"

#include "procgen/random.h"

#include <algorithm>

namespace hg::procgen {
namespace {

void draw_slab_turret(const Workshop& shop, vec3 size) {
    const Workshop body = shop.at({0, 0.1f + size.y / 2, -0.08f * size.z});
    const float unit = size.x / 2.7f;
    body.armour().box({size * vec3(0.72f, 1, 1), 0.1f * unit, {0.85f, 0.78f}, {0, -0.06f * size.z}});
    for (const float sign : both_sides) {
        const Workshop cheek = body.side(sign).at({0.39f * size.x, -0.06f * size.y, 0}).turned(-0.1f, y_axis);
        cheek.team().box(
            {size * vec3(0.34f, 0.84f, 0.9f), 0.08f * unit, {0.75f, 0.72f}, {-0.03f * size.x, -0.08f * size.z}});
    }
    body.at({0, 0, -0.56f * size.z}).frame().box({size * vec3(0.66f, 0.55f, 0.2f), 0.06f * unit});
    body.at(size * vec3(0.08f, 0.42f, -0.55f)).canvas().box({size * vec3(0.46f, 0.36f, 0.17f), 0.1f * unit});
    const Workshop roof = body.at({0, size.y / 2, 0}).scaled(vec3(std::sqrt(unit)));
    roof.at({0.25f, 0, -0.6f}).frame().lathe({{0.36f, 0}, {0.33f, 0.14f}, {0.2f, 0.2f}, {0, 0.22f}}, 10);
    roof.at({-0.4f, 0.12f, 0.35f}).frame().box({{0.42f, 0.26f, 0.5f}, 0.04f});
    roof.at({-0.4f, 0.12f, 0.6f}).lamp().box({{0.28f, 0.11f, 0.04f}});
    body.at({0, 0.1f * size.y, -0.665f * size.z}).lamp().box({{0.2f * size.x, 0.09f * unit, 0.05f}});
    draw_aerial(roof.at({-0.55f, 0, -1.1f}), 1.5f);
}

void draw_spike_turret(const Workshop& shop, vec3 size) {
    const Workshop body = shop.at({0, 0.1f + 0.45f * size.y, 0}).scaled(size);
    draw_facets(body.bright(), {{-0.55f, 0.2f, 0.3f}, {-0.2f, 0.42f, 0.6f, -0.45f}, {0.55f, 0.16f, 0.15f, -0.3f}});
    for (const float sign : both_sides) {
        draw_blade(body.side(sign).at({0.25f, 0.22f, 0.3f}).towards({0.22f, 0.55f, -1}).team(), {0.3f, 0.4f, 1.4f});
        body.side(sign).at({0.2f, -0.02f, 0.38f}).turned(-0.33f, y_axis).lamp().box({{0.05f, 0.09f, 0.26f}});
    }
}

} // namespace

void draw_facets(const Pen& pen, const std::vector<Rib>& ribs, float deck) {
    const auto ring = [&](const Rib& rib) {
        const float w = rib.half_width, d = deck * w, middle = glm::mix(rib.bottom, rib.top, 0.45f);
        return std::vector<vec3>{{w, middle, rib.z},  {d, rib.top, rib.z},     {-d, rib.top, rib.z},
                                 {-w, middle, rib.z}, {-d, rib.bottom, rib.z}, {d, rib.bottom, rib.z}};
    };
    std::vector<vec3> near = ring(ribs.front());
    pen.polygon({near.rbegin(), near.rend()}, 0.7f);
    for (size_t i = 1; i < ribs.size(); ++i) {
        const std::vector<vec3> far = ring(ribs[i]);
        for (size_t k = 0; k < 6; ++k)
            pen.polygon({near[k], near[(k + 1) % 6], far[(k + 1) % 6], far[k]}, k == 1 ? 1.15f : k < 3 ? 1 : 0.65f);
        near = far;
    }
    pen.polygon(near);
}

void draw_blade(const Pen& pen, vec3 size) {
    const std::array<vec3, 4> waist{{{0.5f, 0, 0.25f}, {0, 0.5f, 0.25f}, {-0.5f, 0, 0.25f}, {0, -0.5f, 0.25f}}};
    for (size_t i = 0; i < 4; ++i) {
        const vec3 first = waist[i] * size, second = waist[(i + 1) % 4] * size;
        pen.polygon({first, second, {0, 0, size.z}}, i < 2 ? 1 : 0.7f);
        pen.polygon({second, first, vec3(0)}, i < 2 ? 0.9f : 0.7f);
    }
}

void draw_drum(const Pen& pen, const std::vector<vec2>& profile, int sides) {
    const auto corner = [&](size_t level, int side) {
        const vec2 out = direction(-2 * pi * (float(side) + 0.5f) / float(sides)) * profile[level].x;
        return vec3(out.x, profile[level].y, out.y);
    };
    std::vector<vec3> lid;
    for (int side = 0; side < sides; ++side) {
        for (size_t i = 0; i + 1 < profile.size(); ++i)
            pen.polygon({corner(i, side), corner(i, side + 1), corner(i + 1, side + 1), corner(i + 1, side)});
        lid.push_back(corner(profile.size() - 1, side));
    }
    pen.polygon(lid);
}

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
}

void draw_gun(const Workshop& shop, float length, float radius) {
    const float r = radius;
    const Workshop bore = shop.forward();
    if (shop.faction == Faction::Spikes) {
        bore.lamp().lathe({{0.45f * r, 0}, {0.35f * r, 0.72f * length}, {0, 0.75f * length}}, 5);
        for (const float sign : both_sides)
            draw_facets(shop.at({0, 1.15f * r * sign, 0}).frame(),
                        {{0, 1.7f * r, 0.9f * r}, {0.3f * length, 1.3f * r, 0.7f * r}, {length, 0.3f * r, 0.2f * r}});
        return;
    }
    bore.armour().lathe({{1.9f * r, 0}, {1.6f * r, 0.3f * length}, {r, 0.33f * length}}, 8);
    bore.frame().lathe({{r, 0.33f * length}, {0.85f * r, length - 3 * r}}, 8);
    bore.at({0, 0.58f * length, 0})
        .armour()
        .lathe({{r, -2 * r}, {1.35f * r, -r}, {1.35f * r, r}, {0.9f * r, 2 * r}}, 8);
    shop.at({0, 0, length - 2 * r}).steel().box({{2.9f * r, 2.1f * r, 4 * r}, 0.4f * r});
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
        return;
    }
    for (const float sign : both_sides)
        draw_blade(roof.side(sign).at({0.3f * top.x, -0.1f * least, 0.4f * top.y}).towards({0.1f, 0.42f, -1}).team(),
                   {0.4f * top.x, 0.35f * least, 1.25f * top.y});
}

void draw_plates(const Workshop& shop, vec2 size, ivec2 counts) {
    Random random(hash(uint32_t(size.x * 97), uint32_t(size.y * 97)));
    const vec2 cell = size / vec2(counts);
    const float least = std::min(cell.x, cell.y);
    for (int row = 0; row < counts.y; ++row) {
        float left = 0;
        for (int column = 1; column <= counts.x; ++column) {
            const float right = cell.x * (float(column) + (column < counts.x ? random.around(0, 0.3f) : 0));
            const vec3 plate(right - left - 0.08f * least, least * random.between(0.14f, 0.36f), 0.92f * cell.y);
            const Workshop place = shop.at({vec2((left + right) / 2, cell.y * (float(row) + 0.5f)) - size / 2.0f, 0});
            const uint32_t finish = random.below(6);
            const Workshop face = place.forward();
            (finish == 0 ? face.frame() : finish == 1 ? face.bright() : face.armour()).box({plate, 0, vec2(0.86f)});
            left = right;
        }
    }
}

void draw_vent(const Workshop& shop, vec2 size, int slats) {
    const float pitch = size.y / float(slats);
    shop.steel().box({{size, pitch}});
    for (int slat = 0; slat < slats; ++slat)
        shop.at({0, pitch * (float(slat) + 0.5f) - size.y / 2, 0.6f * pitch})
            .turned(0.6f, x_axis)
            .armour()
            .box({{0.94f * size.x, 0.18f * pitch, 0.9f * pitch}});
}

void draw_piston(const Workshop& shop, vec3 from, vec3 to, float radius) {
    const float length = glm::distance(from, to);
    const Workshop ram = shop.at(from).towards(to - from + vec3(0, 0, 1e-4f)).forward();
    ram.steel().lathe({{radius, 0}, {radius, 0.55f * length}, {0, 0.56f * length}}, 6);
    ram.bright().lathe({{0.55f * radius, 0.55f * length}, {0.55f * radius, length}}, 6);
}

void draw_aerial(const Workshop& shop, float height) {
    shop.steel().tube({{0, 0, 0, 0.03f * height}, {0, height, -0.1f * height, 0.01f * height}}, 3);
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
    draw_turret(machine.on(weapon.turret), width_m * vec3(1, 0.32f, 1.1f));
    for (int i = 0; i < guns; ++i)
        draw_gun(machine.on(weapon.gun).at({(float(i) - float(guns - 1) / 2) * 0.2f * width_m, 0, 0}), length_m,
                 0.042f * width_m);
}

} // namespace hg::procgen
