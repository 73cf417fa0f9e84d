// The buildings that stand out: factories, churches, the windmill and the lighthouse.
#include "procgen/town/designs.h"
#include "procgen/town/halls.h"

namespace hg::procgen::town {
namespace {

constexpr uint32_t signal_red = 0xA03830;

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
    const Finish brick{Stuff::Brick, variant == 1 ? 0xAC9060u : 0x946044u};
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

void draw_steeple(const Pen& pen, float height, Finish wall, Finish roof, Detail detail) {
    constexpr float side = 9;
    const Window lancet{Opening::Lancet, {2.1f, 7}, 0.22f, granite, 0x909090};
    draw_hall(pen, {vec2(side), height - 6, wall, white_trim, lancet, 4.4f, int(height / 11), 0.7f}, detail);

    for_each_face(pen, vec2(side), [&](const Pen& face, float width, int) {
        for (int step = 0; step < 3; ++step) {
            const float thickness = 3 - 0.6f * float(step), top_m = (0.34f + 0.29f * float(step)) * height - footing_m;
            block(in(face, wall), {width / 2, -footing_m, 0}, {thickness, top_m + footing_m, thickness});
            draw_pinnacle(face.at({(width + thickness) / 2 - 0.5f, top_m, thickness / 2 - 0.5f}), 5);
        }
        for (const float share : {0.3f, 0.6f, 0.855f}) {
            const Pen gallery = face.at({0, share * height, 0.8f});
            relief(painted(gallery, 0x38322A), {0, -1.3f}, {width, 1.3f, 0}, Plain);
            for_each_bay(in(gallery, white_trim), width, detail == Bare ? 0 : 12,
                         [](const Pen& bay, int) { relief(bay, {0, -1.3f}, {0.25f, 1.3f, 0.08f}, Plain); });
            relief(in(gallery, white_trim), {0, 0}, {width, 0.3f, 0.25f}, Fine);
        }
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
    mark(top.at({-8, -6, 10}), Spot::Floodlight);
    in(top, roof).turned(pi / 8, y_axis).lathe({{4.7f, 0}, {3.3f, 3}, {0.15f, spire}}, 8);
    for (const float share : {0.3f, 0.55f})
        for_each_face(top.at(share * spire * y_axis), vec2(7 * (1 - share)), [&](const Pen& face, float, int) {
            dormer(face.scaled(vec3(1 - share)), white_trim, roof, detail);
        });
    rod(in(top, gilt), spire * y_axis, (spire + 3.4f) * y_axis, 0.14f);
    rod(in(top, gilt), {-1, spire + 2.3f, 0}, {1, spire + 2.3f, 0}, 0.14f);
}

void draw_church(const Pen& pen, uint32_t variant, Detail detail) {
    const Finish wall = variant == 0 ? Finish{Stuff::Stone, 0xB4A280} : red_brick,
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
    case Kind::TownHall: return make_design({{45, 24}}, draw_town_hall);
    case Kind::Customs: return make_design({{28, 21}}, draw_customs);
    case Kind::Palace: return make_design({{92, 25}}, draw_palace);
    case Kind::Fort: return make_design({{56, 36}}, draw_fort);
    case Kind::Windmill: return make_design({{10, 10}}, draw_windmill);
    default: return make_design({{17, 17}}, draw_lighthouse);
    }
}

} // namespace hg::procgen::town
