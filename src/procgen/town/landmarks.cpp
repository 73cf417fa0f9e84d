// The buildings that stand out: factories, churches, the town hall, the windmill and the lighthouse.
#include "procgen/town/designs.h"
#include "procgen/town/parts.h"

namespace hg::procgen::town {
namespace {

constexpr uint32_t signal_red = 0xA03830;

int sides_for(Detail detail) {
    return 16 - 4 * detail;
}

/// Walls with a plinth, a cornice, and rows of windows between piers.
struct Hall {
    vec2 size;
    float height;
    Finish wall, trim;
    Window window;
    float bay_m;
    int floors = 1;
    float pier_m = 0.25f;        ///< How far the piers stand out.
    std::optional<Finish> piers; ///< If they differ from the wall.

    float storey_m() const { return (height - 1.2f) / float(floors); }
    int bays(float width) const { return std::max(int(width / bay_m), 1); }
};

std::vector<Hole> windows_of(const Hall& hall, float width) {
    std::vector<Hole> places;
    for (int floor = 0; floor < hall.floors; ++floor)
        for (int bay = 0; bay < hall.bays(width); ++bay)
            places.push_back({{bay_middle(width - 0.8f, hall.bays(width), bay),
                               0.8f + hall.storey_m() * (float(floor) + 0.5f) - hall.window.size.y / 2},
                              hall.window.size});
    return places;
}

void draw_hall(const Pen& pen, const Hall& hall, Detail detail) {
    const Holes holes = [&](float width, int) {
        return hall.window.recessed ? windows_of(hall, width) : std::vector<Hole>();
    };
    walls(in(pen, hall.wall), hall.size, hall.height, detail, holes);
    band(in(pen, granite), hall.size, -footing_m, footing_m + 1, 0.3f);
    band(in(pen, hall.trim), hall.size, hall.height - 0.6f, 0.55f, 0.32f);

    for (int floor = 1; floor < hall.floors && detail != Bare; ++floor)
        band(in(pen, hall.trim), hall.size, 0.7f + hall.storey_m() * float(floor), 0.25f, 0.12f);
    for_each_face(pen, hall.size, [&](const Pen& face, float width, int) {
        const int bays = hall.bays(width);
        for (const Hole& place : windows_of(hall, width)) window(face.at({place.foot, 0}), hall.window, detail);
        for (int pier = 0; pier <= bays && detail != Bare; ++pier)
            relief(in(face, hall.piers.value_or(hall.wall)),
                   {(width - 0.8f) * (float(pier) / float(bays) - 0.5f), -footing_m},
                   {0.8f, footing_m + hall.height - 0.7f, hall.pier_m}, Fine);
    });
}

void draw_stack(const Pen& pen, float height, Detail detail) {
    block(in(pen, red_brick), -footing_m * y_axis, {4, footing_m + 6, 4});
    band(in(pen, sandstone), vec2(4), 6, 0.5f, 0.2f);
    in(pen, red_brick).lathe({{1.8f, 6}, {1.15f, height - 3}}, 8);
    in(pen, {Stuff::Brick, 0x4C342C})
        .lathe({{1.15f, height - 3}, {1.55f, height - 1}, {1.3f, height}, {0, height - 1}}, 8);
    for (const float share : {0.45f, 0.7f, 0.85f})
        if (detail != Bare)
            in(pen, sandstone)
                .at(y_axis * height * share)
                .lathe({{2.06f - 0.85f * share, 0}, {2.04f - 0.85f * share, 0.5f}}, 8);
    mark(pen.at(height * y_axis), Spot::Stack);
}

void draw_factory(const Pen& pen, uint32_t variant, Detail detail) {
    const Finish brick{Stuff::Brick, variant == 1 ? 0x6E463Au : 0x885840u};
    const Window panes{Opening::Factory, {2, 2.9f}, 0.2f, sandstone};
    const Hall mill{{24, 15}, 13.5f + 4 * float(variant % 2), brick, sandstone, panes, 3.8f, 3 + int(variant % 2)};
    const Pen main = pen.at({-9.5f, 0, 5}), top = main.at(mill.height * y_axis);
    draw_hall(main, mill, detail);
    gabled_roof(top, mill.size, 4.4f, slate, brick, detail);
    block(in(top, {Stuff::Metal, 0x6C8890}), {0, 3, 0}, {17, 2, 3.4f});
    gabled_roof(top.at(5.0f * y_axis), {17, 3.4f}, 1, slate, brick, detail);
    window(main.at({0, 0.3f, 7.85f}), {Opening::Gate, {3.2f, 4.2f}, 0.3f, sandstone, 0x3C6048}, detail);
    lantern(main.at({2.4f, 3.8f, 8.2f}), 0.5f, Spot::Lamp, detail);

    for_each_bay(pen.at({12.2f, 0, 0}), 19, 3, [&](const Pen& shed, int) {
        draw_hall(shed, {{6.3f, 24}, 6.4f, brick, sandstone, panes, 3.9f}, detail);
        gabled_roof(shed.at(6.4f * y_axis).turned(pi / 2, y_axis), {24, 5.6f}, 2.6f, variant == 2 ? slate : terracotta,
                    brick, detail);
    });
    draw_stack(pen.at({-1.5f, 0, -8}), 36 + 4 * float(variant), detail);
    if (variant != 1) draw_stack(pen.at({-18, 0, -8}), 29, detail);
    const Pen boiler = in(pen.at({-10, 0, -7.5f}), {Stuff::Metal, 0x5C4438});
    boiler.lathe({{3, -footing_m}, {3, 7}, {2, 8.2f}, {0, 8.6f}}, sides_for(detail));
    boiler.tube({{0, 8, 0, 0.4f}, {0, 10, 0.5f, 0.4f}, {0, 10.4f, 5.5f, 0.4f}}, 6);
}

void draw_gas_holder(const Pen& pen, float height, Detail detail) {
    constexpr float radius = 10, frame_m = 19;
    const Pen frame = in(pen, {Stuff::Metal, 0x4C302C});
    in(pen, red_brick).lathe({{radius + 0.8f, -footing_m}, {radius + 0.8f, 2.5f}, {radius, 2.5f}}, 24);
    in(pen, {Stuff::Slate, 0x5C6460})
        .lathe({{radius, 2.5f}, {radius, height}, {0.6f * radius, height + 1.3f}, {0, height + 1.8f}}, 24);
    for (int post = 0; post < 12; ++post) {
        const Pen bay = frame.turned(float(post) * pi / 6, y_axis);
        const vec3 foot(radius + 0.7f, 0, 0), next = yaw_rotation(pi / 6) * foot;
        rod(bay, foot, foot + (frame_m + 1) * y_axis, 0.35f);
        for (const float y : {frame_m / 2, frame_m}) {
            rod(bay, foot + y * y_axis, next + y * y_axis, 0.22f, 3);
            if (detail != Bare) rod(bay, foot + (y - frame_m / 2) * y_axis, next + y * y_axis, 0.08f, 3);
        }
    }
}

void draw_gasworks(const Pen& pen, Detail detail) {
    draw_gas_holder(pen.at(-12.0f * x_axis), 16, detail);
    draw_gas_holder(pen.at(12.0f * x_axis), 10, detail);
}

void draw_clocks(const Pen& pen, float side, float diameter) {
    for_each_face(pen, vec2(side + 0.3f),
                  [&](const Pen& face, float, int) { opening(face, Opening::Clock, vec2(diameter), 0.5f); });
}

void draw_pinnacle(const Pen& pen, float height) {
    block(in(pen, sandstone), vec3(0), {1.1f, 0.45f * height, 1.1f});
    slopes(in(pen.at(0.45f * height * y_axis), sandstone), vec2(1.4f), vec2(0), 0.55f * height, Bare);
}

void draw_steeple(const Pen& pen, float height, Finish wall, Finish roof, Detail detail) {
    constexpr float side = 9;
    const Window lancet{Opening::Lancet, {1.7f, 5.4f}, 0.25f, white_trim};
    draw_hall(pen, {vec2(side), height - 6, wall, white_trim, lancet, 4.4f, int(height / 11), 0.7f}, detail);
    for (const float share : {0.3f, 0.6f}) band(in(pen, granite), vec2(side), share * height, 0.5f, 0.45f);
    for_each_face(pen, vec2(side), [&](const Pen& face, float width, int) {
        for (int step = 0; step < 3; ++step)
            block(in(face, wall), {width / 2, -footing_m, 0},
                  {3 - 0.6f * float(step), (0.34f + 0.29f * float(step)) * height, 3 - 0.6f * float(step)});
    });
    const Pen belfry = pen.at((height - 6) * y_axis), top = pen.at(height * y_axis);
    block(in(belfry, wall), vec3(0), {side - 0.4f, 6, side - 0.4f});
    draw_clocks(belfry.at(0.9f * y_axis), side - 0.4f, 4);
    band(in(top, white_trim), vec2(side), -0.3f, 0.6f, 0.3f);
    for_each_face(top, vec2(side - 0.6f), [&](const Pen& face, float width, int) {
        draw_pinnacle(face.at(x_axis * width / 2.0f), 7);
        dormer(face.at({0, 1, -0.4f}).scaled(vec3(1.5f)), wall, roof, detail);
    });
    const float spire = 0.72f * height;
    in(top, roof).turned(pi / 8, y_axis).lathe({{4.7f, 0}, {3.3f, 3}, {0.15f, spire}}, 8);
    rod(in(top, gilt), spire * y_axis, (spire + 3.4f) * y_axis, 0.14f);
    rod(in(top, gilt), {-1, spire + 2.3f, 0}, {1, spire + 2.3f, 0}, 0.14f);
}

void draw_church(const Pen& pen, uint32_t variant, Detail detail) {
    const Finish wall = variant == 0 ? Finish{Stuff::Stone, 0x94866C} : red_brick,
                 roof = variant == 0 ? verdigris : slate;
    const Window lancet{Opening::Lancet, {2.1f, 5.6f}, 0.25f, white_trim};
    const Pen nave = pen.at({2, 0, 0}), crossing = pen.at({10, 0, 0}).turned(pi / 2, y_axis);
    draw_hall(nave, {{36, 12}, 19, wall, white_trim, lancet, 4.4f, 2, 0.5f}, detail);
    gabled_roof(nave.at(19.0f * y_axis), {36, 12}, 8.5f, slate, wall, detail);
    draw_hall(nave, {{35, 21}, 9.5f, wall, white_trim, lancet, 4.3f, 1, 1.1f}, detail);
    slopes(in(nave.at(9.5f * y_axis), slate), {36, 22}, {34, 12}, 2.6f, detail);
    for (const float z : {-11.0f, 11.0f})
        for_each_bay(nave.at({0, 8.5f, z}), 34.2f * 9 / 8, 9, [](const Pen& pier, int) { draw_pinnacle(pier, 4.5f); });

    draw_hall(crossing, {{26, 11}, 19, wall, white_trim, {Opening::Lancet, {4.4f, 11}, 0.3f}, 8, 1, 0.9f}, detail);
    gabled_roof(crossing.at(19.0f * y_axis), {26, 11}, 8.3f, slate, wall, detail);
    in(crossing.at(26.0f * y_axis), roof).lathe({{1.4f, 0}, {1.4f, 4}, {1.8f, 4}, {0, 13}}, 8);
    in(pen.at({20, 0, 0}), wall).lathe({{5.6f, -footing_m}, {5.6f, 15}}, 8);
    in(pen.at({20, 0, 0}), slate).lathe({{6.1f, 15}, {0, 22}}, 8);
    draw_steeple(pen.at({-20, 0, 0}), variant == 0 ? 42 : 30, wall, roof, detail);
    window(pen.at({10, 0.5f, 13.4f}), {Opening::Gate, {3, 4.2f}, 0.4f, white_trim, 0x6C3428}, detail);
    for (const float x : {-20.0f, -6.0f, 10.0f})
        mark(pen.at({x, x < -10 ? 16 : 4, x < -10 ? 17 : 22}), Spot::Floodlight);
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

void draw_town_hall(const Pen& pen, Detail detail) {
    const Finish wall{Stuff::Plaster, 0xB89C68};
    const Hall hall{{36, 16}, 14, wall, white_trim, {.size = {1.4f, 2.4f}, .pediment = true, .recessed = true},
                    3.2f,     3,  0.3f, sandstone};
    const Pen body = pen.at({0, 0, -2}), top = body.at(hall.height * y_axis), porch = pen.at({0, 0, 7.5f});
    draw_hall(body, hall, detail);

    band(in(top, white_trim), hall.size, -0.1f, 0.3f, 0.7f);
    for_each_face(top, hall.size + 0.8f, [&](const Pen& face, float width, int) {
        rod(in(face, white_trim), {-width / 2, 1, 0}, {width / 2, 1, 0}, 0.1f);
        for_each_bay(in(face, white_trim), width, detail == Fine ? int(2 * width) : 0,
                     [](const Pen& post, int) { rod(post, vec3(0), y_axis, 0.09f, 3); });
        draw_pinnacle(face.at(x_axis * width / 2.0f), 3.4f);
    });
    slopes(in(top, slate), hall.size + 0.6f, hall.size - 3.4f, 3.8f, detail);
    hipped_roof(top.at(3.9f * y_axis), hall.size - 4.0f, 2, verdigris, detail);
    for_each_face(top, hall.size, [&](const Pen& face, float width, int) {
        for_each_bay(face.at({0, 0.8f, -0.1f}), width - 4, int(width / 4),
                     [&](const Pen& bay, int) { dormer(bay, white_trim, slate, detail); });
    });

    window(body.at({0, 1.2f, 8.35f}), {Opening::Gate, {2.6f, 4.4f}, 0.3f, white_trim, 0x5C3424}, detail);
    for (int step = 0; step < 4; ++step)
        band(in(porch, sandstone), {14, 3}, -footing_m, footing_m + 1.2f - 0.3f * float(step), 0.35f * float(step));
    for_each_bay(porch.at({0, 0, 0.8f}), 14.5f, 6, [&](const Pen& column, int) {
        block(in(column, sandstone), 11.0f * y_axis, {1.3f, 0.6f, 1.3f});
        block(in(column, sandstone), y_axis, {1.4f, 1.1f, 1.4f});
        in(column, {Stuff::Plaster, 0xB0A48C})
            .lathe({{0.7f, 1.2f}, {0.52f, 1.7f}, {0.44f, 11}, {0.7f, 11.6f}}, 10 - 2 * detail);
    });
    band(in(porch, sandstone), {14, 3.2f}, 11.6f, 1.4f, 0);
    gabled_roof(porch.at({0, 13, -2}).turned(pi / 2, y_axis), {7.2f, 14}, 3.4f, verdigris, sandstone, detail);
    in(porch.at({0, 14.2f, 1.6f}).turned(pi / 2, x_axis), white_trim).lathe({{1, 0}, {0.9f, 0.15f}, {0, 0.15f}}, 12);
    opening(porch.at({0, 13.45f, 1.8f}), Opening::Factory, vec2(1.5f), 0.5f);
    band(in(porch, white_trim), {14, 3.2f}, 12.7f, 0.3f, 0.35f);
    for (const float x : {-4.8f, 4.8f}) draw_banner(porch.at({x, 11.4f, 0.9f}), detail);

    for (const float x : {-14.0f, 14.0f}) {
        flagpole(top.at({x, 4, 3}), 7, flag_blue, detail);
        mark(pen.at({0.7f * x, 7, 12}), Spot::Lamp);
    }

    const Pen tower = top.at(3.0f * y_axis);
    block(in(tower, sandstone), vec3(0), {6.4f, 10, 6.4f});
    band(in(tower, white_trim), vec2(6.4f), 4.2f, 0.4f, 0.25f);
    mark(tower.at({0, 1, 12}), Spot::Floodlight);
    for_each_face(tower.at(10.2f * y_axis), vec2(6),
                  [](const Pen& face, float width, int) { draw_pinnacle(face.at(x_axis * width / 2.0f), 4); });
    draw_clocks(tower.at(5.2f * y_axis), 6.4f, 3.6f);
    band(in(tower, white_trim), vec2(6.4f), 9.6f, 0.6f, 0.5f);
    for_each_face(tower.at(10.6f * y_axis), vec2(4.6f),
                  [&](const Pen& face, float, int) { window(face, {Opening::Lancet, {1.8f, 2.9f}, 0.3f}, detail); });
    block(in(tower, white_trim), 10.0f * y_axis, {4.6f, 4.4f, 4.6f});
    in(tower.at(14.4f * y_axis), verdigris)
        .lathe({{3.6f, 0}, {3, 0.5f}, {2.9f, 1.8f}, {2.1f, 3.3f}, {0.7f, 4.3f}, {0.6f, 5.8f}, {0, 8.5f}},
               sides_for(detail));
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
        for (const vec2 point : shell) rib.emplace_back(0, point.y, point.x, 0.16f);
        if (detail != Bare) in(face, {Stuff::Paint, 0x789484}).tube(rib, 3);
    }
    mark(unit.at({-4, -1, 13}), Spot::Floodlight);
}

/// A hall of the grand manner, under a mansard roof.
void draw_wing(const Pen& pen, vec2 size, int floors, Finish wall, Detail detail) {
    const float height = 1.2f + 4.4f * float(floors);
    const Pen top = pen.at(height * y_axis);
    draw_hall(pen,
              {size,
               height,
               wall,
               white_trim,
               {.size = {1.4f, 2.5f}, .pediment = true, .recessed = true},
               3.6f,
               floors,
               0.3f,
               sandstone},
              detail);
    slopes(in(top, slate), size + 0.8f, size - 3.0f, 3.4f, detail);
    hipped_roof(top.at(3.5f * y_axis), size - 3.6f, 1.6f, verdigris, detail);
    for_each_face(top, size, [&](const Pen& face, float width, int) {
        for_each_bay(face.at({0, 0.7f, 0}), width - 3, int(width / 4.5f),
                     [&](const Pen& bay, int) { dormer(bay, white_trim, slate, detail); });
        draw_pinnacle(face.at(x_axis * width / 2.0f), 3.4f);
    });
}

void draw_customs(const Pen& pen, Detail detail) {
    draw_wing(pen, {27, 20}, 2, {Stuff::Brick, 0x8C5844}, detail);
    draw_dome(pen.at(14.5f * y_axis), 4.4f, detail);
    window(pen.at({0, 1, 10.35f}), {Opening::Gate, {2.6f, 4}, 0.3f, white_trim, 0x3C5040}, detail);
    flagpole(pen.at({-10, 13, 7}), 7, flag_blue, detail);
}

void draw_palace(const Pen& pen, Detail detail) {
    const Finish wall{Stuff::Plaster, 0xC4A868};
    draw_wing(pen.at({0, 0, -3}), {74, 13}, 3, wall, detail);
    draw_wing(pen, {21, 23}, 4, wall, detail);
    draw_dome(pen.at(23.5f * y_axis), 7, detail);
    window(pen.at({0, 1, 11.85f}), {Opening::Gate, {3.2f, 4.4f}, 0.3f, white_trim, 0x5C3424}, detail);
    for (const float x : {-38.0f, 38.0f}) {
        draw_wing(pen.at({x, 0, 0}), {15, 24}, 3, wall, detail);
        flagpole(pen.at({x, 19, 4}), 9, flag_blue, detail);
        mark(pen.at({0.55f * x, 2, 16}), Spot::Floodlight);
    }
}

/// Battlements along the top of a face.
void draw_merlons(const Pen& face, float width, Detail detail) {
    for_each_bay(face, width, int(width / (detail == Bare ? 6 : 2.4f)),
                 [](const Pen& bay, int) { block(bay, {0, 0, -0.4f}, {1.4f, 1.2f, 0.8f}); });
}

void draw_fort(const Pen& pen, Detail detail) {
    constexpr vec2 size(46, 34);
    constexpr float wall_m = 8, tower_m = 13, foot_m = -16;
    const Finish stone{Stuff::Stone, 0x8C8472};
    slopes(in(pen.at(foot_m * y_axis), stone), size + 9.0f, size, wall_m - foot_m, detail);
    band(in(pen, {Stuff::Flags, 0x6C6658}), size, wall_m - 0.4f, 0.4f, 0.2f);
    for_each_face(in(pen, stone), size, [&](const Pen& face, float width, int side) {
        draw_merlons(face.at(wall_m * y_axis), width, detail);
        const Pen tower = face.at(x_axis * width / 2.0f);
        tower.lathe({{8, foot_m}, {5, 4}, {4.8f, tower_m - 2}, {5.5f, tower_m - 1.2f}, {5.5f, tower_m}},
                    sides_for(detail));
        in(tower, terracotta).lathe({{6.1f, tower_m}, {0, tower_m + 5 + float(side)}}, sides_for(detail));
        lantern(face.at({0, wall_m + 2, -2}), 0.7f, Spot::Lamp, detail);
        if (side % 3 == 0) mark(face.at({0, -2, 14}), Spot::Floodlight);
    });
    const Pen keep = pen.at({-4, wall_m, -4});
    draw_hall(keep, {{22, 13}, 11, stone, sandstone, {Opening::Casement, {1, 1.7f}, 0.3f}, 4.4f, 2}, detail);
    hipped_roof(keep.at(11.0f * y_axis), {22, 13}, 5, terracotta, detail);
    flagpole(keep.at(15.0f * y_axis), 11, flag_blue, detail);
}

void draw_windmill(const Pen& pen, Detail detail) {
    in(pen, granite).lathe({{4.3f, -footing_m}, {4, 2.5f}}, 8);
    in(pen, {Stuff::Plaster, 0xE2DCCB}).lathe({{3.9f, 2.5f}, {2.5f, 12}}, 8);
    in(pen, timber).lathe({{3.6f, 4}, {5, 4.4f}, {5, 4.6f}, {3, 4.6f}}, 8);
    in(pen, {Stuff::Thatch, 0x74603E}).lathe({{2.4f, 11.8f}, {3.1f, 11.8f}, {2.6f, 14}, {0, 16}}, 8);
    window(pen.at({0, 0, 4.2f}), {Opening::Door, {1.3f, 2.3f}, 0, dark_oak, 0x3C6048}, detail);
}

void draw_lighthouse(const Pen& pen, Detail detail) {
    constexpr float gallery_m = lighthouse_lamp_m - 2.5f;
    const int sides = sides_for(detail);
    in(pen, granite).lathe({{10, -12}, {8.5f, 0}, {8.5f, 0.9f}, {7.8f, 0.9f}, {7.8f, 0.05f}, {0, 0.05f}}, sides);
    in(pen, sandstone).lathe({{4.6f, 0}, {4.3f, 4}, {3.6f, 4.4f}}, sides);
    const auto shaft = [](float share) { return vec2(glm::mix(3.7f, 2.4f, share), glm::mix(4.2f, gallery_m, share)); };
    for (int ring = 0; ring < 5; ++ring) {
        const vec2 low = shaft(float(ring) / 5), high = shaft(float(ring + 1) / 5);
        in(pen, {Stuff::Plaster, ring % 2 == 0 ? 0xD8D2C2 : signal_red}).lathe({low, high}, sides);
        window(pen.turned(1.57f * float(ring), y_axis).at({0, low.y + 1.4f, low.x - 0.08f}),
               {Opening::Casement, {0.7f, 1.2f}}, detail);
    }
    const Pen top = pen.at(gallery_m * y_axis);
    in(top, white_trim).lathe({{2.4f, -1}, {3.7f, 0}, {3.7f, 0.3f}, {1.9f, 0.3f}, {1.9f, 1.4f}}, sides);

    in(top, verdigris).lathe({{0, 3.8f}, {2.3f, 3.8f}, {1.5f, 5}, {0.3f, 5.7f}, {0, 7.4f}}, sides);
    for (int post = 0; post < 12 && detail != Bare; ++post) {
        const Pen bar = in(top, iron).turned(float(post) * pi / 6, y_axis);
        rod(bar, {1.83f, 1.4f, 0}, {1.83f, 3.8f, 0}, 0.06f, 3);
        bar.tube({{3.5f, 0.3f, 0, 0.05f}, {3.5f, 1.4f, 0, 0.05f}, {3.03f, 1.4f, 1.75f, 0.05f}}, 3);
    }
    for (const float x : {-9.0f, 9.0f}) mark(pen.at({x, 1, 4}), Spot::Floodlight);
}

} // namespace

Design design_landmark(Kind kind, uint32_t variant) {
    const auto of_variant = [&](auto draw) {
        return [=](const Pen& pen, Detail detail) { draw(pen, variant, detail); };
    };
    switch (kind) {
    case Kind::Factory: return make_design({{44, 26}}, of_variant(draw_factory));
    case Kind::Gasworks: return make_design({{47, 23}}, draw_gasworks);
    case Kind::Church: return make_design({{52, 28}}, of_variant(draw_church));
    case Kind::TownHall: return make_design({{37, 21}}, draw_town_hall);
    case Kind::Customs: return make_design({{28, 21}}, draw_customs);
    case Kind::Palace: return make_design({{92, 25}}, draw_palace);
    case Kind::Fort: return make_design({{56, 44}}, draw_fort);
    case Kind::Windmill: return make_design({{10, 10}}, draw_windmill);
    default: return make_design({{17, 17}}, draw_lighthouse);
    }
}

} // namespace hg::procgen::town
