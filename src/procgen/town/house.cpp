#include "procgen/town/house.h"

#include "procgen/random.h"

#include <array>

namespace hg::procgen::town {
namespace {

void draw_framing(const Pen& face, const House& house, float width, int bays, Detail detail) {
    const Pen oak = in(face, dark_oak);
    for (int floor = 1; floor < house.floors; ++floor) {
        const float y = stoop_m + storey_m * float(floor), bay_m = (width - 0.2f) / float(bays);
        relief(oak, {0, y - 0.15f}, {width, 0.3f, 0.16f}, detail);
        relief(oak, {0, y + 0.85f}, {width, 0.14f, 0.05f}, Plain);
        for (int post = 0; post <= bays; ++post) {
            const float x = bay_m * (float(post) - float(bays) / 2);
            relief(oak, {x, y}, {0.24f, storey_m + 0.2f, 0.08f}, detail);
            for (const float sign : {-1.0f, 1.0f})
                if (std::abs(x + sign) < width / 2)
                    relief(oak.at({x, y, 0}).turned(-sign * 0.9f, z_axis), {0, 0}, {0.16f, 1.45f, 0.04f}, Plain);
        }
    }
}

/// Long and short stones up both ends of a face.
void draw_quoins(const Pen& face, float width, float height, Detail detail) {
    constexpr float course_m = 0.55f;
    for (int course = 1; course < int(height / course_m) - 1; course += 1 + detail) {
        const float length = course % 2 == 0 ? 0.42f : 0.7f;
        for (const float sign : {-1.0f, 1.0f})
            relief(in(face, sandstone), {sign * (width - length) / 2, course_m * float(course)},
                   {length, course_m - 0.05f, 0.05f}, Plain);
    }
}

/// A creeper that climbs from the foot of a face, and spreads as it goes.
void draw_ivy(const Pen& face, float height, Detail detail) {
    Random random(7);
    const int leaves = detail == Fine ? 130 : 30;
    const float size = 2.6f / std::sqrt(float(leaves));
    for (int leaf = 0; leaf < leaves; ++leaf) {
        const vec3 place = random.in_cube();
        const float rise = 0.5f + 0.5f * place.y;
        in(face, {})
            .colored(random.vary({0.045f, 0.09f, 0.02f}, 0.5f, 0.3f))
            .at({place.x * (0.3f + 1.1f * std::sin(2.7f * rise)), rise * height, 0.3f + 0.1f * place.z})
            .turned(0.6f, random.on_sphere())
            .polygon({{0, -size, 0}, {size, 0, 0}, {0, size, 0}, {-size, 0, 0}});
    }
}

void draw_entrance(const Pen& bay, const House& house, Detail detail) {
    const Window door{Opening::Door, {1.25f, 2.45f}, 0, house.trim, house.paint};
    const Window gate{Opening::Gate, {2.4f, 2.9f}, 0.25f, house.trim, house.paint};
    window(bay.at(stoop_m * y_axis), house.store ? gate : door, detail);
    if (detail == Bare) return;
    block(in(bay, granite), {0, -1, 0.25f}, {2, 1 + stoop_m - 0.1f, 0.7f});
    lantern(bay.at({house.store ? 1.7f : 1.05f, 2.5f, 0.35f}), 0.3f, Spot::DoorLamp, detail);
}

void draw_shop(const Pen& face, const House& house, float width, int bays, Detail detail) {
    const Pen front = face.at({0, 0, 0.1f});
    relief(in(face, {Stuff::Paint, house.paint}), {0, 0}, {width - 0.6f, 3.5f, 0.1f}, detail);
    relief(in(face, white_trim), {0, 3.5f}, {width - 0.3f, 0.18f, 0.35f}, detail);
    for_each_bay(front, width - 1, bays, [&](const Pen& bay, int index) {
        if (index == 0) return draw_entrance(bay, house, detail);
        opening(bay.at({0, 1, 0.04f}), Opening::Shopfront, {(width - 1) / float(bays) - 0.4f, 1.9f});
    });
    if (detail == Fine) {
        const Pen bracket = front.at({0.5f - width / 2, 4.6f, 0});
        rod(in(bracket, iron), vec3(0), 1.3f * z_axis, 0.04f, 3);
        block(in(bracket, gilt), {0, -0.85f, 0.8f}, {0.06f, 0.75f, 0.8f});
    }
    const float door_m = (width - 1) / float(bays);
    awning(front.at({door_m / 2, 3.4f, 0}), {width - 1 - door_m, 1.5f}, house.paint, detail);
}

void draw_balcony(const Pen& face, float width, Detail detail) {
    const Pen ledge = face.at({0, stoop_m + storey_m + 0.3f, 0}), rail = in(ledge, iron);
    relief(in(ledge, white_trim), {0, 0}, {width, 0.2f, 0.9f}, Fine);
    rod(rail, {-width / 2, 1.1f, 0.85f}, {width / 2, 1.1f, 0.85f}, 0.05f, 3);
    for_each_bay(rail, width, detail == Fine ? int(width * 3) : 0,
                 [](const Pen& bar, int) { relief(bar, {0, 0.2f}, {0.08f, 0.9f, 0.85f}, Plain); });
}

bool is_public(const House& house, int side) {
    return side == 0 || (side % 2 == 1 && house.detached);
}

int bays_of(const House& house, float width, int side) {
    return side % 2 == 1 ? int(width / 3.1f) : house.bays;
}

/// Calls `visit(sill, floor, is_middle)` for each place of a face where a window or the door goes.
template <typename Visit> void for_each_sill(const House& house, float width, int side, const Visit& visit) {
    const int bays = bays_of(house, width, side);
    for (int floor = house.shop && is_public(house, side) ? 1 : 0; floor < house.floors; ++floor)
        for (int bay = 0; bay < bays; ++bay)
            visit(vec2(bay_middle(width - 0.4f, bays, bay), stoop_m + storey_m * float(floor) + 0.95f), floor,
                  side % 2 == 0 && bay == bays / 2);
}

bool has_recesses(const House& house, int side) {
    return is_public(house, side) && !house.store;
}

/// A bay window on a corbel, through the upper floors.
void draw_oriel(const Pen& face, const House& house, Detail detail) {
    const Pen foot =
        face.at({bay_middle(house.size.x - 0.4f, house.bays, house.bays / 2), stoop_m + storey_m + 0.3f, 0});
    const float height = storey_m * float(std::min(house.floors - 1, 2));
    const vec2 size(2.3f, 2);
    block(in(foot, {Stuff::Planks, house.paint}), vec3(0), {size.x, height, size.y});
    slopes(in(foot.at(height * y_axis), verdigris), size + 0.4f, vec2(0), 1.5f, Bare);
    slopes(in(foot.scaled({1, -1, 1}), sandstone), size, vec2(0), 0.9f, Bare);
    for (int storey = 0; 0.7f + float(storey) * storey_m < height; ++storey)
        for_each_face(foot.at((0.7f + float(storey) * storey_m) * y_axis), size, [&](const Pen& pane, float, int side) {
            if (side != 2)
                window(pane.at(x_axis * 0.5f * float(side == 0 ? 0 : side - 2)),
                       {.size = {side == 0 ? 1.7f : 0.6f, 1.8f}}, std::max(detail, Plain));
        });
}

/// Piers between the bays, the firm's board, and a roof over the loading door.
void draw_store_front(const Pen& face, const House& house, float width, int bays, Detail detail) {
    for (int pier = 1; pier < bays; ++pier)
        relief(in(face, sandstone), {(width - 0.4f) * (float(pier) / float(bays) - 0.5f), 0},
               {0.45f, house.height(), 0.2f}, detail);
    const float board_m = house.height() - storey_m - 0.45f;
    relief(painted(face, house.paint), {0, board_m}, {0.8f * width, 0.95f, 0.26f}, Plain);
    for_each_bay(face, 0.7f * width, int(width), [&](const Pen& letter, int index) {
        if (index % 5 != 3) relief(in(letter, white_trim), {0, board_m + 0.2f}, {0.42f, 0.55f, 0.28f}, Plain);
    });
    slopes(in(face.at(3.5f * y_axis), house.roof), {0.6f * width, 3.6f}, {0.6f * width, 0}, 0.8f, Bare);
}

void draw_face(const Pen& face, const House& house, float width, int side, Detail detail) {
    const bool is_end = side % 2 == 1, is_shown = is_public(house, side);
    const int bays = bays_of(house, width, side);
    if (house.framed && detail != Bare) draw_framing(face, house, width, bays, detail);
    if (is_end && !house.detached) return;
    if (house.quoins && is_shown && detail != Bare) draw_quoins(face, width, house.height(), detail);
    if (house.ivy && !is_end && detail != Bare)
        draw_ivy(face.at(x_axis * (width / 2 - 1)), 0.8f * house.height(), detail);
    if (house.store && house.floors > 1 && detail != Bare) draw_store_front(face, house, width, bays, detail);
    if (house.shop && is_shown) draw_shop(face, house, width, bays, detail);
    if (house.balcony && is_shown && detail != Bare)
        for (int floor = 1; floor < house.floors; floor += 2)
            draw_balcony(face.at(y_axis * storey_m * float(floor - 1)), floor == 1 ? 0.55f * width : width - 1, detail);
    if (house.oriel && side == 0) draw_oriel(face, house, detail);
    for_each_sill(house, width, side, [&](vec2 sill, int floor, bool is_middle) {
        if (floor == 0 && is_middle && side == 0) return draw_entrance(face.at(sill.x * x_axis), house, detail);
        Window style = house.window;
        if (!is_shown || floor != 1) style.flowers = 0;
        style.pediment = house.stone_base && floor == 1;
        style.recessed = has_recesses(house, side);
        if (house.store && is_middle) style = {Opening::Gate, {1.7f, 2}, 0.2f, house.trim, house.paint};
        window(face.at({sill, 0}), style, is_shown ? detail : detail == Fine ? Plain : Bare);
    });
}

/// Sweeps up in two hollow curves to a round head.
void draw_bell_gable(const Pen& face, const House& house, Detail detail) {
    constexpr std::array<vec2, 9> outline{{{1, 0},
                                           {1, 0.14f},
                                           {0.8f, 0.26f},
                                           {0.64f, 0.45f},
                                           {0.56f, 0.66f},
                                           {0.58f, 0.82f},
                                           {0.44f, 0.92f},
                                           {0.24f, 0.98f},
                                           {0, 1}}};
    const vec2 size(house.size.x / 2, house.rise + 0.8f);
    for (const float sign : {-1.0f, 1.0f}) {
        const Pen half = face.scaled({sign, 1, 1});
        std::vector<vec4> coping;
        for (size_t i = 0; i < outline.size(); ++i) {
            const vec2 high = outline[i] * size, low = outline[std::max<size_t>(i, 1) - 1] * size;
            coping.emplace_back(high, -0.18f, 0.22f);
            for (const Pen& wall : {half.at(0.02f * z_axis), half.at(-0.4f * z_axis).scaled({1, 1, -1})})
                in(wall, house.wall).polygon({{0, low.y, 0}, {low, 0}, {high, 0}, {0, high.y, 0}}, 0.9f);
        }
        in(half, granite).tube(coping, detail == Fine ? 5 : 3);
    }
    if (detail == Fine) in(face.at({0, size.y, -0.15f}), sandstone).lathe({{0.15f, 0}, {0.32f, 0.6f}, {0, 1.2f}}, 5);
}

void draw_stepped_gable(const Pen& face, const House& house, Detail detail) {
    constexpr int steps = 5;
    for (int step = 0; step < steps; ++step) {
        const vec3 size(house.size.x * (1 - 0.205f * float(step)), (house.rise + 0.9f) / steps, 0.5f);
        const vec3 foot(0, size.y * float(step), -0.23f);
        block(in(face, house.wall), foot, size);
        if (detail != Bare) band(in(face.at(foot), granite), {size.x, size.z}, size.y, 0.24f, 0.14f);
    }
}

void draw_front_gable(const Pen& top, const House& house, Detail detail) {
    const bool has_parapet = house.shape != Roof::Gable;
    const vec2 covered(house.size.y - (has_parapet ? 1 : -0.4f), house.size.x - 0.7f);

    gabled_roof(top.turned(pi / 2, y_axis).at(0.2f * y_axis), covered, house.rise, house.roof, house.wall, detail);
    for_each_face(top, house.size, [&](const Pen& face, float width, int side) {
        if (side % 2 == 1) return;
        if (has_parapet) (house.shape == Roof::Bell ? draw_bell_gable : draw_stepped_gable)(face, house, detail);
        const Pen gable = face.at({0, 0, has_parapet ? 0.03f : 0.2f});
        if (!has_parapet)
            relief(in(face, house.framed ? dark_oak : house.trim), {0, -0.1f}, {width, 0.32f, 0.26f}, Fine);
        window(gable.at(0.8f * y_axis), {Opening::Casement, {1.1f, 1.4f}, house.framed ? 0 : 0.35f, house.trim},
               detail);
        if (house.store && detail != Bare) block(in(gable, dark_oak), {0, 3, 0.7f}, {0.3f, 0.3f, 1.8f});
    });
}

/// Returns how far the roof rises.
float draw_roof(const Pen& top, const House& house, Detail detail) {
    if (house.shape >= Roof::Gable && house.shape <= Roof::Bell) {
        draw_front_gable(top, house, detail);
        return house.rise;
    }
    const bool is_mansard = house.shape == Roof::Mansard;
    if (is_mansard) {
        slopes(in(top, house.roof), house.size + 0.3f, house.size - 2.2f, 2.9f, detail);
        hipped_roof(top.at(3.0f * y_axis), house.size - 2.8f, 1.5f,
                    house.roof.stuff == Stuff::Slate && house.bays != 4 ? Finish{Stuff::Slate, 0x58626A} : house.roof,
                    detail);
    } else if (house.shape == Roof::Hipped) {
        hipped_roof(top, house.size, house.rise, house.roof, detail);
    } else {
        gabled_roof(top, house.size, house.rise, house.roof, house.wall, detail);
    }
    if (house.cross_gable) {
        const Pen cross = top.at({-0.12f * house.size.x, 0, 0});
        block(in(cross, house.wall), vec3(0), {3.8f, 2, house.size.y + 0.1f});
        gabled_roof(cross.at(2.0f * y_axis).turned(pi / 2, y_axis), {house.size.y + 0.1f, 3.8f}, 2.3f, house.roof,
                    house.wall, detail);
        window(cross.at({0, 0.6f, house.size.y / 2 + 0.05f}), {Opening::Casement, {1.2f, 1.6f}, 0.3f}, detail);
    }
    const vec3 sill = is_mansard ? vec3(0, 0.5f, -0.05f) : vec3(0, 0.3f + 2.4f * house.rise / house.size.y, -1.1f);
    for_each_face(top, house.size, [&](const Pen& face, float width, int side) {
        if (side % 2 == 1 && !(is_mansard && house.detached)) return;
        const float span = house.shape == Roof::Hipped ? 0.5f * width : width - 1.6f;
        for_each_bay(face.at(sill), span, house.dormers, [&](const Pen& bay, int) {
            dormer(bay, is_mansard ? white_trim : house.wall, house.roof, detail);
        });
    });
    return is_mansard ? 4.5f : house.rise;
}

/// A louvred lantern along a store's ridge.
void draw_clerestory(const Pen& ridge, const House& house, Detail detail) {
    const Pen along = ridge.turned(pi / 2, y_axis);
    const vec2 size(0.5f * house.size.y, 2.2f);
    block(in(along, {Stuff::Planks, 0xA89C84}), -y_axis, {size.x, 2, size.y});
    gabled_roof(along.at(y_axis), size, 0.8f, house.roof, timber, detail);
}

void draw_turret(const Pen& top, const House& house, Detail detail) {
    const Pen turret = top.at({0, 0, house.size.y / 2 - 1.6f});
    block(in(turret, house.wall), vec3(0), {3.4f, 3.6f, 3.4f});
    window(turret.at({0, 1, 1.7f}), {Opening::Casement, {1.2f, 1.7f}, 0.35f}, detail);
    hipped_roof(turret.at(3.6f * y_axis), vec2(3.4f), 4.6f, verdigris, detail);
    if (detail != Bare) rod(in(turret, gilt), 8.0f * y_axis, 9.6f * y_axis, 0.07f, 3);
}

} // namespace

void draw_house(const Pen& pen, const House& house, Detail detail) {
    const float height = house.height();
    const auto holes = [&](float, int side) {
        std::vector<Hole> found;
        for_each_sill(house, house.size[side % 2], side, [&](vec2 sill, int floor, bool is_middle) {
            if (has_recesses(house, side) && !(floor == 0 && is_middle)) found.push_back({sill, house.window.size});
        });
        return found;
    };
    // No wall runs on behind another, since hidden faces cost as much to rasterise as others.
    const float foot_m = detail == Bare ? -footing_m : 0, base_m = house.stone_base ? stoop_m + storey_m : foot_m;
    walls(in(pen, house.wall), house.size, height, detail, holes, base_m);
    if (house.stone_base) walls(in(pen, sandstone), house.size, base_m, detail, holes, foot_m);
    if (detail != Bare) {
        course(in(pen, granite), house.size, -footing_m, footing_m + stoop_m + 0.2f, 0.07f, Plain);
        if (!house.framed && house.floors > 1) {
            course(in(pen, house.trim), house.size, stoop_m + storey_m, 0.2f, 0.09f, Plain);
            course(in(pen, house.trim), house.size, height - 0.4f, 0.3f, 0.3f, detail);
        }
    }
    for_each_face(pen, house.size, [&](const Pen& face, float width, int side) {
        draw_face(face, house, width, side, detail);
        if (side == 0 && detail == Fine)
            rod(in(face, iron), {width / 2 - 0.2f, 0, 0.2f}, {width / 2 - 0.2f, height, 0.2f}, 0.07f);
    });

    const Pen top = pen.at(height * y_axis);
    const float rise = draw_roof(top, house, detail);
    if (house.turret) draw_turret(top, house, detail);
    if (house.store && house.floors > 1 && house.shape != Roof::Hipped)
        draw_clerestory(top.at(rise * y_axis), house, detail);
    const float inset = house.shape == Roof::Eaves ? 0.6f : 0.28f * house.size.x;
    for (int i = 0; i < house.chimneys; ++i)
        chimney(top.at({(i == 0 ? 1.0f : -1.0f) * (house.size.x / 2 - inset), 0, i == 0 ? -0.9f : 0.7f}),
                house.bays % 2 == 1 ? red_brick : Finish{Stuff::Brick, 0x74604C}, rise + 0.9f, 1 + (house.bays + i) % 3,
                detail);
}

} // namespace hg::procgen::town
