#include "procgen/town/parts.h"

#include "core/color.h"
#include "procgen/field.h"
#include "procgen/random.h"

#include <algorithm>
#include <set>

namespace hg::procgen::town {
namespace {

constexpr float eave_m = 0.5f, verge_m = 0.18f, recess_m = 0.2f;

void ridge_tiles(const Pen& pen, Finish roof, vec3 from, vec3 to) {
    const vec3 color = hex_color(roof.color) * (roof.stuff == Stuff::Thatch ? 0.7f : 1.25f) + 0.015f;
    rod(in(pen, {}).colored(color), from, to, roof.stuff == Stuff::Thatch ? 0.3f : 0.15f);
}

/// Damp rises from the ground, and soot gathers under the eaves.
vec3 wall_shade(vec2 point, float height, Detail detail) {
    if (detail == Bare) return vec3(point.y > 0 ? 0.92f : 0.7f);
    const vec3 damp = glm::mix(vec3(0.36f, 0.37f, 0.31f), vec3(1), ramp(-1.5f, 4, point.y));
    const float run = random_at({point.x, 0, height}).between(0.72f, 1.12f);
    return random_at({point, height})
        .vary(run * damp * (1 - 0.55f * ramp(height - 1.3f, height, point.y)), 0.17f, 0.05f);
}

/// A grid with a line along each side of each hole.
void draw_wall(const Pen& face, vec2 size, float foot_m, const std::vector<Hole>& holes, Detail detail) {
    std::set<float> xs{-size.x / 2, size.x / 2}, ys{foot_m, size.y};
    if (detail != Bare) ys.insert({0, std::max(size.y - 1.3f, 0.7f * size.y)});
    if (detail != Bare && holes.empty()) ys.insert(0.3f * size.y);
    for (const Hole& hole : holes) {
        if (hole.foot.y + hole.size.y > size.y) continue;
        xs.insert({hole.foot.x - hole.size.x / 2, hole.foot.x + hole.size.x / 2});
        ys.insert({hole.foot.y, hole.foot.y + hole.size.y});
    }
    ys.erase(ys.begin(), ys.find(foot_m));
    const auto is_open = [&](vec2 point) {
        return std::ranges::any_of(holes, [&](const Hole& hole) {
            return glm::all(glm::lessThan(glm::abs(point - hole.foot - vec2(0, hole.size.y / 2)), hole.size / 2.0f));
        });
    };
    for (auto x = std::next(xs.begin()); x != xs.end(); ++x)
        for (auto y = std::next(ys.begin()); y != ys.end(); ++y) {
            const vec2 low(*std::prev(x), *std::prev(y)), high(*x, *y), middle = (low + high) / 2.0f;
            if (is_open(middle)) continue;
            const float streak = is_open({middle.x, high.y + 0.01f}) ? random_at({middle, 0}).between(0.4f, 0.8f) : 0;
            const auto point = [&](vec2 uv) { return glm::mix(low, high, uv); };
            sheet(
                face, ivec2(1), [&](vec2 uv) { return vec3(point(uv), 0); },
                [&](vec2 uv) { return wall_shade(point(uv), size.y, detail) * (1 - streak * uv.y); });
        }
}

/// The four sides of a hole, from a little before the wall to the glass.
void draw_reveal(const Pen& pen, vec2 size) {
    const std::vector<vec3> rim = arched_outline(size, 0);
    for (size_t i = 0; i < rim.size(); ++i) {
        const vec3 from = rim[i], to = rim[(i + 1) % rim.size()], out = 0.05f * z_axis, back = -recess_m * z_axis;
        pen.polygon({from + out, to + out, to + back, from + back}, i == 2 ? 0.3f : 0.6f);
    }
}

} // namespace

void for_each_face(const Pen& pen, vec2 size, const std::function<void(const Pen&, float, int)>& draw) {
    for (int side = 0; side < 4; ++side)
        draw(pen.turned(float(side) * pi / 2, y_axis).at({0, 0, size[1 - side % 2] / 2}), size[side % 2], side);
}

void for_each_bay(const Pen& face, float width, int bays, const std::function<void(const Pen&, int)>& draw) {
    for (int bay = 0; bay < bays; ++bay) draw(face.at(x_axis * bay_middle(width, bays, bay)), bay);
}

void walls(const Pen& pen, vec2 size, float height, Detail detail, const Holes& holes, float foot_m) {
    for_each_face(pen, size, [&](const Pen& face, float width, int side) {
        draw_wall(face, {width, height}, foot_m, holes && detail == Fine ? holes(width, side) : std::vector<Hole>(),
                  detail);
    });
}

void band(const Pen& pen, vec2 size, float y, float height, float out) {
    block(pen, y * y_axis, {size.x + 2 * out, height, size.y + 2 * out});
}

void course(const Pen& pen, vec2 size, float y, float height, float out, Detail detail) {
    for_each_face(pen, size, [&](const Pen& face, float width, int side) {
        const float ends = side % 2 == 0 || detail != Fine ? 2 * out : 0;
        relief(face, {0, y}, {width + ends, height, out}, detail);
    });
}

void relief(const Pen& face, vec2 foot, vec3 size, Detail detail) {
    const float left = foot.x - size.x / 2, right = foot.x + size.x / 2, low = foot.y, high = foot.y + size.y;
    const std::vector<vec3> front{
        {left, low, size.z}, {right, low, size.z}, {right, high, size.z}, {left, high, size.z}};
    face.polygon(front);
    for (size_t i = 0; i < (detail == Fine ? 4 : 0); ++i) {
        const vec3 from = front[i], to = front[(i + 1) % 4];
        face.polygon({to, from, {from.x, from.y, 0}, {to.x, to.y, 0}}, i == 2 ? 1 : 0.7f);
    }
}

void slopes(const Pen& pen, vec2 eaves, vec2 top, float rise, Detail detail) {
    for_each_face(pen, eaves, [&](const Pen& face, float width, int side) {
        const float run = (eaves - top)[1 - side % 2] / 2;
        if (run <= 0) return;
        const auto position = [&](vec2 uv) {
            return vec3((uv.x - 0.5f) * glm::mix(width, top[side % 2], uv.y), uv.y * rise, -uv.y * run);
        };
        const auto weathering = [&](vec2 uv) {
            const vec3 age = glm::mix(vec3(0.6f, 0.7f, 0.66f), vec3(1.15f, 1.14f, 1.1f), std::sqrt(uv.y));
            return detail == Bare ? age : random_at(position(uv) + rise).vary(age, 0.3f, 0.1f);
        };
        sheet(face, detail == Bare ? ivec2(1) : ivec2(std::max(int(width / 2.6f), 1), 3), position, weathering);
    });
}

void gabled_roof(const Pen& pen, vec2 size, float rise, Finish roof, Finish gable, Detail detail) {
    const float drop = eave_m * rise / (size.y / 2), thickness = roof.stuff == Stuff::Thatch ? 0.4f : 0.22f;
    const vec2 eaves = size + 2.0f * vec2(verge_m, eave_m), half = eaves / 2.0f;
    const Pen top = pen.at(y_axis * (thickness - drop));
    slopes(in(top, roof), eaves, {eaves.x, 0}, rise + drop, detail);
    for (const float angle : {pi / 2, -pi / 2})
        in(pen, gable)
            .turned(angle, y_axis)
            .polygon({{-size.y / 2, 0, size.x / 2}, {size.y / 2, 0, size.x / 2}, {0, rise + thickness, size.x / 2}},
                     0.8f);
    if (detail == Bare) return;

    const vec3 ridge(half.x, rise + drop, 0), corner(half.x, 0, half.y), down = -thickness * y_axis, flip(-1, 1, 1);
    ridge_tiles(top, roof, ridge * flip, ridge);
    const Pen boards = in(top, roof.stuff == Stuff::Thatch ? roof : Finish{Stuff::Paint, 0x8F8370});
    for (const float z : {1.0f, -1.0f}) {
        const Pen board = boards.scaled({1, 1, z});
        board.polygon({corner * flip + down, corner + down, corner, corner * flip}, 0.5f);
        board.polygon({ridge * flip + down, ridge + down, corner + down, corner * flip + down}, 0.4f);
        for (const float x : {1.0f, -1.0f})
            board.scaled({x, 1, 1}).polygon({corner + down, ridge + down, ridge, corner});
    }
}

void hipped_roof(const Pen& pen, vec2 size, float rise, Finish roof, Detail detail) {
    const vec2 eaves = size + 1.6f * eave_m, top = eaves - std::min(eaves.x, eaves.y);
    slopes(in(pen, roof), eaves, top, rise, detail);
    if (detail == Bare) return;
    course(in(pen, white_trim), size, -0.25f, 0.25f, 0.7f * eave_m, detail);
    const vec3 end(top.x / 2, rise, top.y / 2), corner(eaves.x / 2, 0, eaves.y / 2);
    if (top != vec2(0)) ridge_tiles(pen, roof, end * vec3(-1, 1, -1), end);
    for (const vec3 sign : {vec3(1, 1, 1), vec3(-1, 1, 1), vec3(1, 1, -1), vec3(-1, 1, -1)})
        ridge_tiles(pen, roof, corner * sign, end * sign);
}

void window(const Pen& face, const Window& style, Detail detail) {
    constexpr float frame_m = 0.15f;
    const vec2 size = style.size;
    const bool is_recessed = style.recessed && detail == Fine;
    opening(face.at({0, 0, is_recessed ? -recess_m : 0.06f}), style.kind, size, detail == Bare ? 0 : style.arch,
            style.color);
    if (detail == Bare) return;

    const Pen trim = in(face, style.surround);
    if (detail == Plain || style.arch > 0) {
        trim.at({0, -frame_m, 0.03f}).polygon(arched_outline(size + vec2(2, 2.6f) * frame_m, style.arch));
    } else {
        for (const float sign : {-1.0f, 1.0f})
            relief(trim, {sign * (size.x + frame_m) / 2, 0}, {frame_m, size.y, is_recessed ? 0.05f : 0.13f},
                   is_recessed ? Plain : detail);
        if (is_recessed) draw_reveal(trim, size);
        relief(trim, {0, size.y}, {size.x + 3 * frame_m, 0.24f, 0.22f}, detail);
    }
    if (detail == Fine && style.pediment)
        trim.at({0, size.y + 0.24f, 0.1f})
            .turned(-pi / 2, x_axis)
            .prism({{-0.7f * size.x, 0}, {0.7f * size.x, 0}, {0, 0.42f}}, 0.3f, 0);
    if (detail == Fine) relief(trim, {0, -frame_m}, {size.x + 3 * frame_m, frame_m, 0.26f}, detail);
    for (const float sign : {-1.0f, 1.0f})
        if (style.shutters != 0)
            relief(in(face, {Stuff::Planks, style.shutters}), {sign * (0.68f * size.x + frame_m), 0},
                   {0.38f * size.x, size.y, 0.09f}, Plain);
    if (style.flowers == 0) return;
    relief(in(face, {Stuff::Paint, 0x44602C}), {0, -0.2f}, {size.x, 0.36f, 0.42f}, detail);
    for (int i = 0; i < (detail == Fine ? 4 : 0); ++i)
        in(face, {Stuff::Paint, style.flowers})
            .at({size.x * (float(i) - 1.5f) / 4, 0.1f + 0.06f * float(i % 2), 0.33f})
            .lathe({{0.08f, 0}, {0.17f, 0.1f}, {0, 0.24f}}, 4);
}

void dormer(const Pen& face, Finish wall, Finish roof, Detail detail) {
    constexpr vec3 size(1.4f, 1.35f, 2.4f);
    block(in(face, wall), {0, -0.2f, -size.z / 2}, size + vec3(0, 0.2f, 0));
    opening(face.at({0, 0.25f, 0.04f}), Opening::Casement, {0.95f, 1.05f});
    const Pen top = face.at({0, size.y, -size.z / 2}).turned(pi / 2, y_axis);
    slopes(in(top.at(-0.1f * y_axis), roof), {size.z + 0.5f, size.x + 0.5f}, {size.z + 0.5f, 0}, 0.8f, Bare);
    if (detail != Bare) in(face, wall).polygon({{-0.7f, size.y, 0}, {0.7f, size.y, 0}, {0, size.y + 0.62f, 0}}, 0.8f);
}

void chimney(const Pen& pen, Finish finish, float height, int pots, Detail detail) {
    const vec2 size(0.7f, 0.3f + 0.45f * float(pots));
    block(in(pen, finish), vec3(0), {size.x, height, size.y});
    mark(pen.at(y_axis * (height + 0.6f)), Spot::Hearth);
    if (detail == Bare) return;
    band(in(pen, {Stuff::Paint, 0x6A645A}), size, height - 0.12f, 0.2f, 0.09f);
    for_each_bay(pen.turned(pi / 2, y_axis).at(y_axis * height), size.y - 0.2f, pots, [&](const Pen& pot, int) {
        in(pot, {Stuff::Paint, 0x986044}).lathe({{0.17f, 0}, {0.13f, 0.6f}}, detail == Fine ? 6 : 3);
        if (detail == Fine) in(pot, {Stuff::Paint, 0x221E1C}).lathe({{0.13f, 0.6f}, {0, 0.55f}}, 6);
    });
}

void awning(const Pen& face, vec2 size, uint32_t color, Detail detail) {
    const int stripes = detail == Bare ? 1 : int(size.x / 0.9f) * 2 + 1;
    const float half = size.x / float(stripes) / 2, drop = -0.4f * size.y;
    for_each_bay(face, size.x, stripes, [&](const Pen& stripe, int index) {
        const Pen cloth = in(stripe, {Stuff::Cloth, index % 2 == 0 ? color : 0xB4AC98});
        cloth.polygon({{-half, drop, size.y}, {half, drop, size.y}, {half, 0, 0}, {-half, 0, 0}});
        cloth.at({0, drop, size.y}).polygon({{-half, -0.25f, 0}, {half, -0.25f, 0}, {half, 0, 0}, {-half, 0, 0}});
    });
}

void lantern(const Pen& pen, float size, Spot spot, Detail detail) {
    const Pen sized = pen.scaled(vec3(size));
    const bool has_bars = detail == Fine && spot == Spot::Lamp;
    const Pen glass = in(sized, {Stuff::Lantern, 0x948C68});
    if (has_bars) {
        // From near by the panes are clear, and the globe within shines.
        glass.lathe({{0, 0.1f}, {0.2f, 0.2f}, {0.27f, 0.5f}, {0.12f, 0.8f}, {0.1f, 1}}, 5);
        in(sized, iron).lathe({{0, -0.05f}, {0.34f, 0}, {0.3f, 0.08f}, {0, 0.12f}}, 4);
    } else {
        glass.lathe({{0, 0}, {0.3f, 0}, {0.5f, 1}, {0, 1.05f}}, 4);
    }
    if (detail != Bare) in(sized, iron).lathe({{0, 0.98f}, {0.6f, 0.98f}, {0.14f, 1.35f}, {0, 1.7f}}, 4);
    for (int bar = 0; bar < 4 && has_bars; ++bar)
        rod(in(sized.turned(float(bar) * pi / 2, y_axis), iron), {0.3f, 0, 0}, {0.5f, 1, 0}, 0.05f, 3);
    mark(sized.at(0.5f * y_axis), spot);
}

void draw_wheel(const Pen& hub, Detail detail) {
    const Pen wheel = painted(hub, 0x6C4C30).turned(pi / 2, z_axis);
    wheel.lathe({{0.48f, -0.05f}, {0.6f, -0.05f}, {0.6f, 0.05f}, {0.48f, 0.05f}, {0.48f, -0.05f}}, 12 - 3 * detail);
    for (int spoke = 0; spoke < 4 && detail == Fine; ++spoke)
        rod(wheel.turned(float(spoke) * pi / 4, y_axis), -0.5f * x_axis, 0.5f * x_axis, 0.035f, 3);
}

void flagpole(const Pen& pen, float height, uint32_t color, Detail detail) {
    const vec2 size = vec2(0.5f, 0.3f) * height;
    rod(in(pen, white_trim), vec3(0), height * y_axis, 0.06f, 3);
    for (int stripe = 0; stripe < 3; ++stripe)
        sheet(in(pen, {Stuff::Cloth, stripe == 1 ? 0xD0A848 : color}), {detail == Fine ? 8 : 2, 1}, [&](vec2 uv) {
            const float down = (float(stripe) + 1 - uv.y) / 3;
            return vec3(uv.x * size.x, height - size.y * (down + 0.25f * uv.x * uv.x),
                        0.12f * size.x * std::sqrt(uv.x) * std::sin(9 * uv.x - 2 * down));
        });
}

} // namespace hg::procgen::town
