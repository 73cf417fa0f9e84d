// The choices that make each kind of house.
#include "procgen/random.h"
#include "procgen/town/designs.h"
#include "procgen/town/house.h"

#include <array>

namespace hg::procgen::town {
namespace {

constexpr std::array<uint32_t, 11> plasters{0xC0AE8C, 0xB4925C, 0xBCB29C, 0xB0806C, 0xB8A070, 0x84947C,
                                            0xC4B08C, 0x7C8E98, 0xAC9474, 0x9C6C50, 0xB49C6C};
constexpr std::array<uint32_t, 4> bricks{0x885840, 0x7C4C38, 0x9C7C54, 0x806048};
constexpr std::array<uint32_t, 7> tiles{0x764636, 0x7C503C, 0x684034, 0x7E4A38, 0x6C4838, 0x785440, 0x6E4234};
constexpr std::array<uint32_t, 4> old_tiles{0x524034, 0x5A4A38, 0x483E34, 0x5C4436},
    creams{0xC4B898, 0xBCA478, 0xC0B8A8, 0xB8A490};
constexpr std::array<uint32_t, 3> slates{0x48525A, 0x3E4850, 0x565854};
constexpr std::array<Finish, 7> rural_walls{{{Stuff::Plaster, 0xBCB49C},
                                             {Stuff::Plaster, 0xB08848},
                                             {Stuff::Stone, 0x847864},
                                             {Stuff::Plaster, 0xA8745C},
                                             {Stuff::Planks, 0x7C4030},
                                             {Stuff::Plaster, 0x8C9478},
                                             {Stuff::Brick, 0x8C5C3C}}};
constexpr std::array<Finish, 5> rural_roofs{{{Stuff::Thatch, 0x806C44},
                                             {Stuff::Tiles, 0x704634},
                                             {Stuff::Thatch, 0x5C5438},
                                             {Stuff::Slate, 0x4C5050},
                                             {Stuff::Tiles, 0x584230}}};
constexpr uint32_t stock_brick = 0xB8A068;
constexpr std::array<uint32_t, 5> paints{0x3C6048, 0x3A5878, 0x8A3830, 0x5C4430, 0x4C7878};

template <size_t N> uint32_t pick(const std::array<uint32_t, N>& colors, Random& random) {
    return colors[random.below(N)];
}

Finish roof_of(Roofing roofing, Random& random) {
    if (roofing == Roofing::Slate) return {Stuff::Slate, pick(slates, random)};
    return {Stuff::Tiles, roofing == Roofing::Brown ? pick(old_tiles, random) : pick(tiles, random)};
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
    house.window.size.y = random.between(1.55f, 1.85f);
    house.window.surround = turn % 3 == 0 ? sandstone : white_trim;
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
        house.size = {7.6f + 0.7f * float(variant % 4), 6.4f + 0.5f * float(variant % 3)};
        house.floors = variant % 6 == 5 ? 2 : 1;
        house.dormers = int(variant % 3);
        house.chimneys = 1;
        house.wall = rural_walls[variant % rural_walls.size()];
        house.shape = variant % 4 == 2 ? Roof::Hipped : Roof::Eaves;
        house.rise -= 0.6f;
    }
    house.roof = rural_roofs[variant % rural_roofs.size()];
}

/// Cream stucco over a stone base, under a mansard of slate.
void make_grand(House& house, Variant variant, Finish slated) {
    house.shape = Roof::Mansard;
    house.roof = slated;
    house.dormers = house.bays - 1;
    house.stone_base = house.balcony = true;
    if (variant % 3 != 0) house.wall.color = creams[variant % creams.size()];
}

void choose_genteel(House& house, Kind kind, Variant variant, Finish brick, Finish slated) {
    const bool is_villa = kind == Kind::Villa;
    house.detached = is_villa;
    house.bays = is_villa ? 5 : 3 + int(variant % 3);
    house.size = {1.2f + 2.35f * float(house.bays), 11};
    house.floors = is_villa ? 2 : std::array{4, 5, 3, 4, 6, 3, 5}[variant % 7];
    house.shape = Roof::Hipped;
    house.dormers = 1;
    if (is_villa ? variant % 2 == 0 : variant % 4 != 1) make_grand(house, variant, variant == 13 ? verdigris : slated);
    if (variant % 8 == 3) house.wall = brick;
    house.shop = !is_villa && variant % 2 == 1;
    house.turret = variant == 5;
    house.cross_gable = !is_villa && variant % 5 == 2;
    if (house.cross_gable) house.dormers = 0;
}

void choose_corner(House& house, Variant variant, Finish brick, Random& random) {
    const bool is_grand = variant >= first_grand_corner && variant < first_town_corner;
    house.detached = true;
    house.bays = 4;
    house.size = {10.6f, 11};
    house.floors = variant < inn_corner ? 2 : is_grand ? std::array{4, 5, 3, 4}[variant % 4] : 3;
    house.shape = variant % 3 == 0 ? Roof::Eaves : Roof::Hipped;
    house.cross_gable = variant % 6 == 3 && !is_grand;
    house.dormers = house.cross_gable ? 0 : 1;
    house.shop = variant % 3 != 2;
    house.roof = roof_of(variant < works_corner    ? Roofing::Brown
                         : variant == works_corner ? Roofing::Slate
                                                   : roofing_of(variant),
                         random);
    if (variant % 6 == 2) house.wall = brick;
    if (is_grand) make_grand(house, variant, roof_of(variant % 4 == 3 ? Roofing::Brown : Roofing::Slate, random));
    house.turret = variant == 6;
    if (variant != inn_corner) return;
    house.wall.color = 0xA47C48;
    house.paint = paints[2];
    house.window.shutters = paints[0];
    house.quoins = house.ivy = house.balcony = true;
    house.dormers = 2;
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
        house.roof = variant % 8 == 1 ? rural_roofs[2] : roof_of(roofing_of(variant), random);
        house.wall = rural_walls[std::array{0u, 1u, 3u, 0u, 6u, 5u}[variant % 6]];
        house.floors = variant % 5 == 3 ? 3 : 2;
        house.window = {Opening::Casement, {1.1f, 1.35f}, 0, dark_oak, 0xFFFFFF, 0, house.window.flowers};
        house.shape = house.bays < 4 && variant % 4 != 0 ? Roof::Gable : Roof::Eaves;
        break;
    case Kind::Terrace:
        house.wall = brick;
        house.window.shutters = 0;
        house.floors = variant % 3 == 0 ? 3 : 2;
        house.rise -= 0.7f;
        house.roof = roof_of(roofing_of(variant), random);
        house.cross_gable = variant % 4 == 1;
        if (variant % 3 == 1) house.wall.color = stock_brick;
        if (variant % 3 == 2) house.wall = {Stuff::Plaster, creams[variant % creams.size()]};
        break;
    case Kind::Townhouse:
        house.floors = variant % 5 == 3 ? 2 : 3;
        house.shop = variant % 5 < 2;
        house.stone_base = odd == 1;
        house.oriel = variant % 5 == 2;
        house.cross_gable = variant % 3 == 0;
        if (house.cross_gable) house.dormers = 0;
        house.roof = roof_of(roofing_of(variant), random);
        break;
    case Kind::Merchant:
        house.floors = variant % 3 == 0 ? 4 : 3;
        house.rise += 1;
        house.bays = 3;
        house.size.x = random.between(7, 8.4f);
        house.window.shutters = 0;
        house.shape = std::array{Roof::Stepped, Roof::Bell, Roof::Gable, Roof::Bell, Roof::Stepped}[variant % 5];
        house.oriel = variant % 4 == 2;
        house.quoins = variant % 3 != 2;
        house.shop = variant % 3 != 2;
        if (variant % 3 == 0) house.wall = brick;
        house.roof = roof_of(roofing_of(variant), random);
        break;
    case Kind::Corner: choose_corner(house, variant, brick, random); break;
    case Kind::Mansion:
    case Kind::Villa: choose_genteel(house, kind, variant, brick, slated); break;
    case Kind::Warehouse:
        house.store = house.detached = true;
        house.ivy = false;
        house.bays = 3 + 2 * odd;
        house.size = {10.5f + 5 * float(odd), 15};
        house.floors = 2 + int(variant % 3) + odd;
        house.wall = variant == 0   ? timber
                     : variant == 4 ? Finish{Stuff::Brick, stock_brick}
                     : variant == 3 ? Finish{Stuff::Plaster, 0xC0B494}
                                    : brick;
        house.trim = sandstone;
        house.window = {Opening::Factory, {1.1f, 1.5f}, 0.2f, sandstone};
        house.shape = variant == 2 ? Roof::Stepped : variant == 3 ? Roof::Hipped : Roof::Gable;
        house.chimneys = odd;
        house.quoins = house.stone_base = variant != 0;
        if (variant % 3 == 1) house.roof = slated;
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
