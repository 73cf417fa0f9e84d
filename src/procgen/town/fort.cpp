// The old castle on the eastern headland. Its gate faces +x, and its walls run far down into its rock.
#include "procgen/field.h"
#include "procgen/town/halls.h"

#include <array>

namespace hg::procgen::town {
namespace {

constexpr Finish old_stone{Stuff::Stone, 0xA09480}, old_tiles{Stuff::Tiles, 0x604434};
constexpr float foot_m = -14;

/// A corner of the curtain wall, and the height of the stretch that follows it.
struct Tower {
    vec2 place;
    float radius, height, wall_m;
    bool roofed;
};

constexpr std::array<Tower, 7> towers{{
    {{-33, -4}, 5.6f, 15, 6.5f, false},
    {{-22, 21}, 3.6f, 12, 7, true},
    {{14, 22}, 3.8f, 11, 7, false},
    {{31, 6}, 3.4f, 13, 10, true},
    {{31, -6}, 3.4f, 13, 6.5f, true},
    {{12, -22}, 4.2f, 11, 7.5f, false},
    {{-17, -22}, 3.2f, 17, 6, true},
}};

/// Moss climbs from the rock, and rain has blackened the stone in runs from the top. `top_m` is the wall's height.
vec3 weathering(vec3 position, float top_m) {
    const float run = random_at({position.x, 0, position.z}).between(0, 0.55f) * ramp(0.2f * top_m, top_m, position.y);
    const vec3 moss = glm::mix(vec3(0.42f, 0.5f, 0.34f), vec3(1), ramp(-5, 5, position.y));
    return random_at(position).vary(moss * (1 - run), 0.28f, 0.08f);
}

/// Battlements along the top of a face, with gaps where some have fallen.
void draw_merlons(const Pen& face, float width) {
    for_each_bay(face, width, std::max(int(width / 2.2f), 1), [&](const Pen& bay, int index) {
        const float height = random_at({width, index, 0}).between(0.5f, 1.5f);
        if (height > 0.62f) block(bay, {0, 0, -0.35f}, {1.3f, height, 0.7f});
    });
}

void draw_loophole(const Pen& face, float y) {
    relief(painted(face, 0x1C1A18), {0, y}, {0.45f, 1.5f, 0.15f}, Plain);
}

void draw_curtain(const Pen& pen, vec2 from, vec2 to, float height) {
    const vec2 along = to - from, middle = (from + to) / 2.0f;
    const float width = glm::length(along);
    const Pen face = in(pen, old_stone).at({middle.x, 0, middle.y}).turned(std::atan2(-along.y, along.x), y_axis);
    const auto position = [&](vec2 uv) {
        const float y = glm::mix(foot_m, height, uv.y);
        return vec3(width * (uv.x - 0.5f), y, 0.25f * std::max(1 - y, 0.0f));
    };
    sheet(face, {int(width / 1.8f), 6}, position, [&](vec2 uv) { return weathering(position(uv), height); });
    block(in(face, granite), {0, -2, -1.3f}, {width, height + 1.9f, 2.4f});
    draw_merlons(face.at(height * y_axis), width);
    for_each_bay(face, width, int(width / 9), [&](const Pen& bay, int) {
        draw_loophole(bay.at(2.5f * x_axis), height - 3.5f);
        in(bay, granite).at({0, -4.5f, 1.4f}).box({{1.6f, 17, 5}, 0, {1, 0.2f}, {0, -1.4f}});
    });
}

void draw_tower(const Pen& pen, const Tower& tower, Detail detail) {
    const int sides = sides_for(detail);
    const float radius = tower.radius, height = tower.height;
    const auto position = [&](vec2 uv) {
        const float y = glm::mix(foot_m, height, uv.y);
        const vec2 out = direction(2 * pi * uv.x) * (radius + 0.18f * std::max(2 - y, 0.0f));
        return vec3(out.y, y, out.x);
    };
    sheet(in(pen, old_stone), {sides, 7}, position, [&](vec2 uv) { return weathering(position(uv), height); });
    const Pen top = pen.at(height * y_axis);
    in(top, tower.roofed ? timber : granite)
        .lathe({{radius, -2.6f}, {radius + 0.7f, -1.8f}, {radius + 0.7f, 0}, {0, 0}}, sides);
    if (tower.roofed) in(top, slate).lathe({{radius + 1.2f, -0.2f}, {0.8f * radius, 1.3f}, {0, 2.1f * radius}}, sides);
    for (int side = 0; side < 9; ++side) {
        const Pen face = pen.turned(2 * pi * float(side) / 9, y_axis).at(radius * z_axis);
        if (side % 2 == 0) draw_loophole(face, height - 5.5f - float(side % 3) * 1.5f);
        if (!tower.roofed) draw_merlons(in(face, old_stone).at({0, height, 0.7f}), 2 + 0.01f * float(side));
    }
}

void draw_keep(const Pen& pen, Detail detail) {
    constexpr vec2 size(11.5f);
    constexpr float height = 27;
    walls(in(pen, old_stone), size, height, std::min(detail, Plain));
    band(in(pen, granite), size, height - 1.6f, 1.6f, 0.6f);
    for_each_face(in(pen, old_stone), size, [&](const Pen& face, float width, int side) {
        draw_merlons(face.at({0, height, 0.6f}), width + 0.1f * float(side));
        block(in(face, granite), {width / 2, -1, 0}, {1.8f, height + (side == 2 ? 5 : -8), 1.8f});
        for (const float y : {9.0f, 15.0f, 21.0f})
            window(face.at({0.2f * y - 3, y, 0}), {Opening::Casement, {0.9f, 1.6f}, 0.3f, granite}, detail);
    });
    hipped_roof(pen.at(height * y_axis), size - 3.0f, 4, slate, detail);
    flagpole(pen.at((height + 3) * y_axis), 8, flag_blue, detail);
}

void draw_lodging(const Pen& pen, vec2 size, int floors, Finish wall, Detail detail) {
    const float height = 1.2f + 3.8f * float(floors);
    draw_hall(pen, {size, height, wall, granite, {Opening::Casement, {1, 1.6f}, 0.3f, granite}, 3.6f, floors}, detail);
    gabled_roof(pen.at(height * y_axis), size, 0.6f * size.y, old_tiles, wall, detail);
    chimney(pen.at({0.3f * size.x, height, 1}), granite, 0.6f * size.y + 1, 2, detail);
}

} // namespace

void draw_fort(const Pen& pen, Detail detail) {
    for (size_t i = 0; i < towers.size(); ++i) {
        const Tower& tower = towers[i];
        const Pen foot = pen.at({tower.place.x, 0, tower.place.y});
        draw_tower(foot, tower, detail);
        draw_curtain(pen, tower.place, towers[(i + 1) % towers.size()].place, tower.wall_m);
        lantern(pen.at({0.8f * tower.place.x, 8, 0.75f * tower.place.y}), 0.7f, Spot::Lamp, detail);
    }
    window(pen.at({31.3f, 0, 0}).turned(pi / 2, y_axis), {Opening::Gate, {4, 5.5f}, 0.35f, granite, 0x5C4430}, detail);
    draw_keep(pen.at({-14, 0, -3}).turned(0.25f, y_axis), detail);
    draw_lodging(pen.at({4, 0, 11}), {24, 10}, 3, {Stuff::Plaster, 0x9C8C70}, detail);
    draw_lodging(pen.at({10, 0, -12}).turned(0.15f, y_axis), {14, 7}, 2, old_stone, detail);
    for (const vec3 place : {vec3(-42, -6, -20), vec3(-2, -6, -36)}) mark(pen.at(place), Spot::Floodlight);
}

} // namespace hg::procgen::town
