#include "procgen/town/halls.h"

namespace hg::procgen::town {
namespace {

constexpr Finish limestone{Stuff::Stone, 0xACA490}, rubble{Stuff::Stone, 0x7C7666}, sooty{Stuff::Paint, 0x403A32};

std::vector<Hole> windows_of(const Hall& hall, float width) {
    std::vector<Hole> places;
    for (int floor = 0; floor < hall.floors; ++floor)
        for (int bay = 0; bay < hall.bays(width); ++bay)
            places.push_back({{bay_middle(width - 0.8f, hall.bays(width), bay),
                               0.8f + hall.storey_m() * (float(floor) + 0.5f) - hall.window.size.y / 2},
                              hall.window.size});
    return places;
}

/// A shelf on brackets, with a shadow's soot behind them.
void draw_cornice(const Pen& pen, vec2 size, Detail detail) {
    band(in(pen, sooty), size, -0.7f, 0.5f, 0.36f);
    band(in(pen, white_trim), size, -0.2f, 0.32f, 0.85f);
    for_each_face(in(pen, white_trim), size + 0.7f, [&](const Pen& face, float width, int) {
        for_each_bay(face, width, detail == Fine ? int(width / 0.9f) : 0,
                     [](const Pen& bay, int) { relief(bay, {0, -0.7f}, {0.4f, 0.5f, 0.3f}, Plain); });
    });
}

/// A robed figure with a raised arm, 2.3 m tall on its plinth.
void draw_effigy(const Pen& pen, Detail detail) {
    const Pen marble = in(pen, white_trim);
    block(marble, vec3(0), {0.8f, 0.5f, 0.8f});
    if (detail == Bare) return;
    trunk(marble,
          {{0.36f, 0.5f, 0.3f, 0},
           {0.22f, 1.4f, 0.18f, 0},
           {0.33f, 1.85f, 0.16f, 0},
           {0.08f, 1.95f, 0.08f, 0},
           {0.14f, 2.15f, 0.14f, 0},
           {0, 2.3f, 0, 0}},
          6, 0.1f);
    rod(marble, {0.28f, 1.8f, 0}, {0.55f, 2.35f, 0.2f}, 0.07f, 3);
}

/// Hangs from the pen, with a swallow's tail and a gilt anchor.
void draw_banner(const Pen& pen, Detail detail) {
    sheet(in(pen, {Stuff::Cloth, 0x283C68}), {4, 4}, [](vec2 uv) {
        const float x = 1.3f * (uv.x - 0.5f), length = 4.8f + 1.4f * std::abs(x);
        return vec3(x, (uv.y - 1) * length, 0.07f * (1 - uv.y) * std::sin(9 * uv.x + 4 * uv.y));
    });
    if (detail != Fine) return;
    const Pen gold = in(pen.at({0, -2.6f, 0.1f}), gilt);
    rod(gold, -0.7f * y_axis, 0.9f * y_axis, 0.07f);
    rod(gold, {-0.3f, 0.55f, 0}, {0.3f, 0.55f, 0}, 0.06f);
    gold.tube({{-0.48f, -0.2f, 0, 0.04f},
               {-0.3f, -0.58f, 0, 0.07f},
               {0, -0.72f, 0, 0.08f},
               {0.3f, -0.58f, 0, 0.07f},
               {0.48f, -0.2f, 0, 0.04f}},
              4);
}

/// A drum with a colonnade, under a ribbed dome and a lantern.
void draw_dome(const Pen& pen, float radius, Detail detail) {
    const Pen unit = pen.scaled(vec3(radius / 5));
    const int sides = sides_for(detail);
    in(unit, sandstone).lathe({{6, -2}, {6, 1}, {4.8f, 1}, {4.8f, 6}, {6, 6}, {6, 6.8f}, {5, 7}, {5, 8}}, sides);
    const std::vector<vec2> shell{{5.1f, 8}, {4.9f, 9.8f}, {4.2f, 11.6f}, {2.9f, 13.1f}, {1.1f, 14}};
    in(unit, verdigris).lathe(shell, sides);
    in(unit, white_trim).lathe({{1.4f, 13.8f}, {1, 14.3f}, {1, 16}, {1.3f, 16.1f}}, 8);
    in(unit, gilt).lathe({{1.3f, 16.1f}, {0.3f, 17.3f}, {0.45f, 17.8f}, {0, 19.5f}}, 8);
    for (int bay = 0; bay < 12; ++bay) {
        const Pen face = unit.turned(float(bay) * pi / 6, y_axis);
        opening(face.turned(pi / 12, y_axis).at({0, 1.8f, 4.85f}), Opening::Lancet, {1.2f, 3.2f}, 0.2f);
        rod(in(face, white_trim), {0, 1, 5.5f}, {0, 6, 5.5f}, 0.32f, 6 - detail);
        std::vector<vec4> rib;
        rib.reserve(std::size(shell));
        for (const vec2 point : shell) rib.emplace_back(0, point.y, point.x, 0.16f);
        if (detail != Bare) in(face, {Stuff::Paint, 0x789484}).tube(rib, 3);
    }
    mark(pen.at({-0.8f * radius, -4, 8 + 1.5f * radius}), Spot::Floodlight);
}

/// A hall of the grand manner, under a mansard roof of that rise.
void draw_wing(const Pen& pen, vec2 size, int floors, Finish wall, float rise, Detail detail) {
    const float height = 1.2f + 4 * float(floors);
    const Pen top = pen.at(height * y_axis);
    const Window tall{.size = {1.2f, 2.1f}, .pediment = true, .recessed = true};
    draw_hall(pen, {size, height, wall, white_trim, tall, 2.9f, floors, 0.25f, limestone, rubble}, detail);
    draw_cornice(top, size, detail);
    slopes(in(top, {Stuff::Slate, 0x343C48}), size + 0.4f, size - 3.6f, rise, detail);
    band(in(top, verdigris), size - 3.6f, rise - 0.1f, 0.3f, 0.15f);
    hipped_roof(top.at((rise + 0.2f) * y_axis), size - 4.4f, 1.3f, verdigris, detail);
    for_each_face(top, size, [&](const Pen& face, float width, int side) {
        for_each_bay(face.at({0, 0.7f, -0.2f}), width - 3, int(width / 4),
                     [&](const Pen& bay, int) { dormer(bay, white_trim, verdigris, detail); });
        draw_effigy(face.at({width / 2, 0.1f, 0}), detail);
        if (side % 2 == 1) chimney(face.at({0, 0, -2}), red_brick, rise + 2.2f, 4, detail);
    });
}

/// Six columns on steps, under a pediment with figures. Its back is at z = −2.
void draw_portico(const Pen& pen, Detail detail) {
    constexpr float width = 14, height = 12.4f;
    for (int step = 0; step < 6; ++step)
        band(in(pen, rubble), {width, 3}, -footing_m, footing_m + 1.3f - 0.2f * float(step), 0.33f * float(step));
    for_each_bay(pen.at({0, 0, 0.9f}), width + 0.8f, 6, [&](const Pen& column, int index) {
        block(in(column, limestone), y_axis, {1.3f, 1.3f, 1.3f});
        trunk(in(column, {Stuff::Plaster, 0xB8B09C}),
              {{0.6f, 2.3f, 0.6f, 0}, {0.5f, 2.7f, 0.5f, 0}, {0.42f, 10.2f, 0.42f, 0}}, 20 - 7 * detail,
              detail == Fine ? 0.09f : 0);
        in(column, gilt).lathe({{0.42f, 10.2f}, {0.75f, 11}}, 6);
        if (index % 3 == 0) draw_banner(column.at({index == 0 ? 1.23f : 3.7f, 10.9f, 0}), detail);
    });
    band(in(pen, limestone), {width, 3.2f}, 11, height - 11, 0);
    draw_cornice(pen.at(height * y_axis), {width - 0.6f, 2.6f}, detail);
    gabled_roof(pen.at({0, height, -2}).turned(pi / 2, y_axis), {7.4f, width}, 3, verdigris, {Stuff::Stone, 0x6C6454},
                detail);
    const Pen field = pen.at({0, height + 0.1f, 1.9f});
    in(field, white_trim).tube({{-7.6f, 0, 0, 0.3f}, {0, 3.3f, 0, 0.36f}, {7.6f, 0, 0, 0.3f}}, 4);
    for (int figure = -4; figure <= 4; ++figure)
        draw_effigy(field.at(1.15f * float(figure) * x_axis)
                        .scaled({figure < 0 ? 0.9f : -0.9f, 1.2f - 0.2f * float(std::abs(figure)), 0.5f}),
                    detail);
    draw_effigy(field.at({0, 3.4f, -0.4f}).scaled(vec3(1.3f)), detail);
    window(pen.at({0, 1.3f, -1.6f}), {Opening::Gate, {2.4f, 4}, 0.3f, white_trim, 0x5C3424}, detail);
    lantern(pen.at({0, 7, -0.4f}), 0.7f, Spot::Lamp, detail);
}

/// A shaft, a stage of clocks between columns, and a dome.
void draw_clock_tower(const Pen& pen, Finish wall, Detail detail) {
    constexpr vec2 size(6.4f);
    const Pen stage = pen.at(9.0f * y_axis), top = stage.at(5.4f * y_axis);
    draw_hall(pen, {size, 9, wall, white_trim, {Opening::Lancet, {1.1f, 2.6f}, 0.2f}, 3, 2, 0.3f, limestone}, detail);
    draw_cornice(stage, size, detail);
    walls(in(stage, limestone), size - 0.8f, 5.4f, detail);
    draw_clocks(stage.at(0.9f * y_axis), size.x - 0.8f, 3.3f);
    draw_cornice(top, size - 0.6f, detail);
    for_each_face(stage, size, [&](const Pen& face, float width, int) {
        rod(in(face, white_trim), {width / 2, 0, 0}, {width / 2, 5.2f, 0}, 0.36f, 7 - 2 * detail);
        draw_effigy(face.at({width / 2 - 0.2f, 5.5f, -0.2f}), detail);
    });
    draw_dome(top, 2.3f, detail);
}

} // namespace

void draw_hall(const Pen& pen, const Hall& hall, Detail detail) {
    const Holes holes = [&](float width, int) {
        return hall.window.recessed ? windows_of(hall, width) : std::vector<Hole>();
    };
    const float base_m = hall.base ? 0.7f + hall.storey_m() : 0;
    walls(in(pen, hall.wall), hall.size, hall.height, detail, holes, base_m);
    if (hall.base) walls(in(pen, *hall.base), hall.size, base_m, detail, holes, 0);
    course(in(pen, granite), hall.size, -footing_m, footing_m + 1, 0.3f, Fine);
    band(in(pen, hall.trim), hall.size, hall.height - 0.6f, 0.55f, 0.32f);

    for (int floor = 1; floor < hall.floors && detail != Bare; ++floor)
        course(in(pen, hall.trim), hall.size, 0.7f + hall.storey_m() * float(floor), 0.25f, 0.12f, detail);
    for_each_face(pen, hall.size, [&](const Pen& face, float width, int) {
        const int bays = hall.bays(width);
        for (const Hole& place : windows_of(hall, width)) window(face.at({place.foot, 0}), hall.window, detail);
        const float foot_m = hall.base ? base_m : -footing_m;
        for (int pier = 0; pier <= bays && detail != Bare; ++pier) {
            const Pen axis = face.at(x_axis * (width - 0.8f) * (float(pier) / float(bays) - 0.5f));
            relief(in(axis, hall.piers.value_or(hall.wall)), {0, foot_m},
                   {hall.base ? 0.55f : 0.8f, hall.height - 0.7f - foot_m, hall.pier_m}, Fine);
            const int courses = detail == Fine ? int(std::ceil((foot_m - 1.45f) / 0.6f)) : 0;
            for (int row = 0; row < courses; ++row)
                relief(in(axis, limestone), {0, 1.05f + 0.6f * float(row)}, {1, 0.48f, 0.2f}, Plain);
        }
    });
}

void draw_clocks(const Pen& pen, float side, float diameter) {
    for_each_face(pen, vec2(side + 0.3f),
                  [&](const Pen& face, float, int) { opening(face, Opening::Clock, vec2(diameter), 0.5f); });
}

void draw_pinnacle(const Pen& pen, float height) {
    block(in(pen, sandstone), vec3(0), {1.1f, 0.45f * height, 1.1f});
    slopes(in(pen.at(0.45f * height * y_axis), sandstone), vec2(1.4f), vec2(0), 0.55f * height, Bare);
}

void draw_town_hall(const Pen& pen, Detail detail) {
    const Finish wall{Stuff::Brick, 0x8C5840};
    draw_wing(pen.at({0, 0, -3}), {30, 14}, 3, wall, 3.6f, detail);
    draw_portico(pen.at({0, 0, 6}), detail);
    draw_clock_tower(pen.at({0, 14.5f, -3}), wall, detail);
    for (const float x : {-17.0f, 17.0f}) {
        draw_wing(pen.at({x, 0, -2}), {9.4f, 18}, 3, wall, 6, detail);
        flagpole(pen.at({x, 20, 1}), 6, flag_blue, detail);
        mark(pen.at({0.7f * x, -2, 14}), Spot::Floodlight);
    }
}

void draw_customs(const Pen& pen, Detail detail) {
    draw_wing(pen, {27, 20}, 2, {Stuff::Plaster, 0xC0B08C}, 3.4f, detail);
    draw_dome(pen.at(13.7f * y_axis), 4.4f, detail);
    window(pen.at({0, 1, 10.35f}), {Opening::Gate, {2.6f, 4}, 0.3f, white_trim, 0x3C5040}, detail);
    flagpole(pen.at({-10, 12, 7}), 7, flag_blue, detail);
}

void draw_palace(const Pen& pen, Detail detail) {
    const Finish wall{Stuff::Plaster, 0xC4A868};
    draw_wing(pen.at({0, 0, -3}), {74, 13}, 3, wall, 3.6f, detail);
    draw_wing(pen, {21, 23}, 4, wall, 3.6f, detail);
    draw_dome(pen.at(22.0f * y_axis), 7, detail);
    window(pen.at({0, 1, 11.85f}), {Opening::Gate, {3.2f, 4.4f}, 0.3f, white_trim, 0x5C3424}, detail);
    for (const float x : {-38.0f, 38.0f}) {
        draw_wing(pen.at({x, 0, 0}), {15, 24}, 3, wall, 3.6f, detail);
        flagpole(pen.at({x, 17.5f, 4}), 9, flag_blue, detail);
        mark(pen.at({0.55f * x, 2, 16}), Spot::Floodlight);
    }
}

} // namespace hg::procgen::town
