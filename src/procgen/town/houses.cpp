// Houses, shops and stores: one way of building, and a set of choices for each kind.
#include "procgen/random.h"
#include "procgen/town/designs.h"
#include "procgen/town/parts.h"

#include <array>

namespace hg::procgen::town {
namespace {

constexpr float storey_m = 3.1f, stoop_m = 0.5f;

constexpr std::array<uint32_t, 11> plasters{0xCDBD9C, 0xBC9C68, 0xCCC4B0, 0xBC8C74, 0xC4AE80, 0x94A48C,
                                            0xD2C2A0, 0x8A9EA8, 0xBCA484, 0xA8785C, 0xC0AC80};
constexpr std::array<uint32_t, 4> bricks{0x865440, 0x74463A, 0x94684C, 0x68493C};
constexpr std::array<uint32_t, 7> tiles{0x7C4632, 0x84503A, 0x683E30, 0x864A34, 0x584034, 0x7C563E, 0x724030};
constexpr std::array<uint32_t, 4> old_tiles{0x5C4434, 0x685038, 0x4E4034, 0x6C4834},
    creams{0xC8B894, 0xC0A068, 0xC4BCA4, 0xB48868};
constexpr std::array<uint32_t, 3> slates{0x464F5A, 0x3C4A58, 0x505256};
constexpr std::array<uint32_t, 5> paints{0x3C6048, 0x3A5878, 0x8A3830, 0x5C4430, 0x4C7878};

enum class Roof : uint8_t { Eaves, Gable, Stepped, Hipped, Mansard };

struct House {
    vec2 size{8, 11};
    int floors = 2;
    int bays = 3;
    Finish wall, roof, trim = white_trim;
    Roof shape = Roof::Eaves;
    float rise = 4.6f;
    Window window;
    uint32_t paint = 0; ///< Of doors, signs and awnings.
    int dormers = 0, chimneys = 1;
    bool detached = false, framed = false, shop = false, stone_base = false, balcony = false, turret = false,
         store = false, quoins = false, ivy = false;

    float height() const { return stoop_m + storey_m * float(floors) + 0.3f; }
};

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
    for_each_bay(rail, width, detail == Fine ? int(width * 4) : 0,
                 [](const Pen& bar, int) { rod(bar, {0, 0.2f, 0.85f}, {0, 1.1f, 0.85f}, 0.03f, 3); });
}

void draw_face(const Pen& face, const House& house, float width, int side, Detail detail) {
    const bool is_end = side % 2 == 1, is_public = side == 0 || (is_end && house.detached);
    const int bays = is_end ? int(width / 3.1f) : house.bays;
    if (house.framed && detail != Bare) draw_framing(face, house, width, bays, detail);
    if (is_end && !house.detached) return;
    if (house.quoins && is_public && detail != Bare) draw_quoins(face, width, house.height(), detail);
    if (house.ivy && !is_end && detail != Bare)
        draw_ivy(face.at(x_axis * (width / 2 - 1)), 0.8f * house.height(), detail);

    const bool has_shop = house.shop && is_public;
    if (has_shop) draw_shop(face, house, width, bays, detail);
    if (house.balcony && side == 0 && detail != Bare) draw_balcony(face, 0.55f * width, detail);
    for (int floor = has_shop ? 1 : 0; floor < house.floors; ++floor)
        for_each_bay(face, width - 0.4f, bays, [&](const Pen& bay, int index) {
            const bool is_middle = !is_end && index == bays / 2;
            if (floor == 0 && is_middle && side == 0) return draw_entrance(bay, house, detail);
            const Pen sill = bay.at(y_axis * (stoop_m + storey_m * float(floor) + 0.95f));
            Window style = house.window;
            if (!is_public || floor != 1) style.flowers = 0;
            style.pediment = house.stone_base && floor == 1;
            if (house.store && is_middle) style = {Opening::Gate, {1.7f, 2}, 0.2f, house.trim, house.paint};
            window(sill, style, is_public ? detail : std::max(detail, Plain));
        });
}

void draw_stepped_gable(const Pen& face, const House& house, Detail detail) {
    constexpr int steps = 5;
    for (int step = 0; step < steps; ++step) {
        const vec3 size(house.size.x * (1 - 0.205f * float(step)), (house.rise + 0.9f) / steps, 0.5f);
        const vec3 foot(0, size.y * float(step), -0.23f);
        block(in(face, house.wall), foot, size);
        if (detail != Bare) band(in(face.at(foot), house.trim), {size.x, size.z}, size.y, 0.14f, 0.08f);
    }
}

void draw_front_gable(const Pen& top, const House& house, Detail detail) {
    const bool is_stepped = house.shape == Roof::Stepped;
    const vec2 covered(house.size.y - (is_stepped ? 1 : -0.4f), house.size.x - 0.7f);
    band(in(top, {Stuff::Paint, 0x55524C}), house.size, -0.1f, 0.1f, -0.02f);
    gabled_roof(top.turned(pi / 2, y_axis).at(0.2f * y_axis), covered, house.rise, house.roof, house.wall, detail);
    for_each_face(top, house.size, [&](const Pen& face, float width, int side) {
        if (side % 2 == 1) return;
        if (is_stepped) draw_stepped_gable(face, house, detail);
        const Pen gable = face.at({0, 0, is_stepped ? 0.03f : 0.2f});
        if (!is_stepped)
            relief(in(face, house.framed ? dark_oak : house.trim), {0, -0.1f}, {width, 0.32f, 0.26f}, Fine);
        window(gable.at(0.8f * y_axis), {Opening::Casement, {1.1f, 1.4f}, house.framed ? 0 : 0.35f, house.trim},
               detail);
        if (house.store && detail != Bare) block(in(gable, dark_oak), {0, 3, 0.7f}, {0.3f, 0.3f, 1.8f});
    });
}

/// Returns how far the roof rises.
float draw_roof(const Pen& top, const House& house, Detail detail) {
    if (house.shape == Roof::Gable || house.shape == Roof::Stepped) {
        draw_front_gable(top, house, detail);
        return house.rise;
    }
    const bool is_mansard = house.shape == Roof::Mansard;
    if (is_mansard) {
        slopes(in(top, house.roof), house.size + 0.3f, house.size - 2.2f, 2.9f, detail);
        hipped_roof(top.at(3.0f * y_axis), house.size - 2.8f, 1.5f, {Stuff::Slate, 0x58626A}, detail);
    } else if (house.shape == Roof::Hipped) {
        hipped_roof(top, house.size, house.rise, house.roof, detail);
    } else {
        gabled_roof(top, house.size, house.rise, house.roof, house.wall, detail);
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

void draw_turret(const Pen& top, const House& house, Detail detail) {
    const Pen turret = top.at({0, 0, house.size.y / 2 - 1.6f});
    block(in(turret, house.wall), vec3(0), {3.4f, 3.6f, 3.4f});
    window(turret.at({0, 1, 1.7f}), {Opening::Casement, {1.2f, 1.7f}, 0.35f}, detail);
    hipped_roof(turret.at(3.6f * y_axis), vec2(3.4f), 4.6f, verdigris, detail);
    if (detail != Bare) rod(in(turret, gilt), 8.0f * y_axis, 9.6f * y_axis, 0.07f, 3);
}

void draw_house(const Pen& pen, const House& house, Detail detail) {
    const float height = house.height();
    walls(in(pen, house.wall), house.size, height, detail);
    if (house.stone_base) walls(in(pen, sandstone), house.size + 0.04f, stoop_m + storey_m, detail);
    if (detail != Bare) {
        band(in(pen, granite), house.size, -footing_m, footing_m + stoop_m + 0.2f, 0.07f);
        if (!house.framed && house.floors > 1) {
            band(in(pen, house.trim), house.size, stoop_m + storey_m, 0.2f, 0.09f);
            band(in(pen, house.trim), house.size, height - 0.5f, 0.36f, 0.16f);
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
    const float inset = house.shape == Roof::Eaves ? 0.6f : 0.28f * house.size.x;
    for (int i = 0; i < house.chimneys; ++i)
        chimney(top.at({(i == 0 ? 1.0f : -1.0f) * (house.size.x / 2 - inset), 0, i == 0 ? -0.9f : 0.7f}),
                house.bays % 2 == 1 ? red_brick : Finish{Stuff::Brick, 0x74604C}, rise + 0.9f, 1 + (house.bays + i) % 3,
                detail);
}

template <size_t N> uint32_t pick(const std::array<uint32_t, N>& colors, Random& random) {
    return colors[random.below(N)];
}

/// A plastered house with its eaves to the street.
House usual_house(uint32_t turn, Random& random) {
    House house{.bays = 2 + int(turn % 3),
                .wall = {Stuff::Plaster, plasters[turn % plasters.size()]},
                .roof = {Stuff::Tiles, tiles[turn % tiles.size()]},
                .rise = random.between(4, 5.4f),
                .paint = pick(paints, random)};
    house.size = {2.35f * float(house.bays) + random.between(1.2f, 2), random.between(9.6f, 11)};
    house.window.shutters = random.chance(0.5f) ? pick(paints, random) : 0;
    house.window.flowers = random.chance(0.4f) ? (turn % 2 == 0 ? 0xC83840 : 0xD878A0) : 0;
    house.dormers = random.chance(0.75f) ? house.bays - 1 : 0;
    house.chimneys = 1 + int(random.below(2));
    house.ivy = turn % 4 == 2;
    house.quoins = turn % 3 == 1;
    return house;
}

void choose_rural(House& house, Kind kind, uint32_t variant) {
    house.floors = 1;
    house.quoins = false;
    house.detached = true;
    house.window = {Opening::Casement, {1, 1.25f}, 0, dark_oak, 0xFFFFFF, house.paint};
    if (kind == Kind::Barn) {
        house.size = {17, 9.5f};
        house.wall = {Stuff::Planks, variant == 0 ? 0x8A4434u : 0x74604Au};
        house.store = true;
        house.dormers = house.chimneys = 0;
    } else {
        house.bays = 3;
        house.size = {8.5f + 0.25f * float(variant), 7.2f};
        house.dormers = int(variant % 3);
        house.chimneys = 1;
        if (variant % 4 == 1) house.wall = sandstone;
    }
    if (variant % 2 == 0) house.roof = {Stuff::Thatch, variant % 4 == 0 ? 0x7C6C48u : 0x6C5C40u};
}

/// Corner houses rise with their variant, from those of villages to those of the centre.
void choose_genteel(House& house, Kind kind, Variant variant, Finish brick, Finish slated) {
    const bool is_corner = kind == Kind::Corner, is_villa = kind == Kind::Villa;
    house.detached = is_corner || is_villa;
    house.bays = is_corner ? 4 : is_villa ? 5 : 3 + int(variant % 3);
    house.size = {1.2f + 2.35f * float(house.bays), 11};
    house.floors = is_corner  ? std::array{2, 2, 2, 3, 3, 3, 3, 4, 5, 4, 5, 6}[variant]
                   : is_villa ? 2
                              : 3 + int(variant % 4 + 1) / 2 + int(variant == 7);
    const bool is_grand = house.floors >= 4 || kind == Kind::Mansion || (is_villa && variant % 2 == 0);
    house.shape = is_grand ? Roof::Mansard : Roof::Hipped;
    if (is_grand || is_villa) house.wall.color = creams[variant % creams.size()];
    if (is_grand || variant == 2) house.roof = variant % 7 == 4 ? verdigris : slated;
    if (is_corner && variant < 2) house.roof.color = old_tiles[variant];
    if (is_corner && variant % 3 == 2 && !is_grand) house.wall = brick;
    house.dormers = is_grand ? house.bays - 1 : 1;
    if (kind == Kind::Mansion && variant % 5 == 2) house.wall = brick;
    house.stone_base = house.balcony = is_grand;
    house.shop = !is_villa && variant % 2 == 1;
    house.turret = house.detached && variant % 5 == 0 && variant > 0;
}

House choose_house(Kind kind, uint32_t variant) {
    Random random(hash(uint32_t(kind), variant));
    House house = usual_house(variant + 4 * uint32_t(kind), random);
    const Finish brick{Stuff::Brick, pick(bricks, random)}, slated{Stuff::Slate, pick(slates, random)};
    const int odd = int(variant % 2);
    switch (kind) {
    case Kind::Timbered:
        house.framed = true;
        house.quoins = false;
        house.roof.color = pick(old_tiles, random);
        house.wall.color = odd == 0 ? 0xD2C4A6 : 0xC8AE78;
        house.window = {Opening::Casement, {1.1f, 1.35f}, 0, dark_oak, 0xFFFFFF, 0, house.window.flowers};
        house.shape = house.bays < 4 && variant % 4 != 0 ? Roof::Gable : Roof::Eaves;
        break;
    case Kind::Terrace:
        house.wall = brick;
        house.window.shutters = 0;
        house.floors = variant % 4 == 0 ? 3 : 2;
        house.rise -= 0.7f;
        if (variant != 3) house.roof = slated;
        break;
    case Kind::Townhouse:
        house.floors = variant % 4 == 3 ? 2 : 3;
        house.shop = variant % 5 < 2;
        house.stone_base = odd == 1;
        if (variant % 7 == 5) house.roof = slated;
        break;
    case Kind::Merchant:
        house.floors = variant % 3 == 0 ? 4 : 3;
        house.rise += 1;
        house.bays = 3;
        house.size.x = random.between(7, 8.4f);
        house.window.shutters = 0;
        house.shape = variant % 5 < 3 ? Roof::Stepped : Roof::Gable;
        house.shop = variant % 4 == 1;
        if (variant % 3 == 0) house.wall = brick;
        break;
    case Kind::Mansion:
    case Kind::Corner:
    case Kind::Villa: choose_genteel(house, kind, variant, brick, slated); break;
    case Kind::Warehouse:
        house.store = house.detached = true;
        house.ivy = false;
        house.bays = 3 + 2 * odd;
        house.size = {10.5f + 5 * float(odd), 15};
        house.floors = 2 + int(variant % 3) + odd;
        house.wall = variant == 0   ? timber
                     : variant == 4 ? granite
                     : variant == 3 ? Finish{Stuff::Plaster, 0xA89878}
                                    : brick;
        house.trim = sandstone;
        house.window = {Opening::Factory, {1.1f, 1.5f}, 0.2f, sandstone};
        house.shape = variant == 2 ? Roof::Stepped : variant == 3 ? Roof::Hipped : Roof::Gable;
        house.chimneys = 0;
        if (variant % 3 != 0) house.roof = slated;
        break;
    default: choose_rural(house, kind, variant);
    }
    return house;
}

} // namespace

Design design_house(Kind kind, uint32_t variant) {
    const House house = choose_house(kind, variant);
    return make_design({house.size}, [&](const Pen& pen, Detail detail) { draw_house(pen, house, detail); });
}

} // namespace hg::procgen::town
