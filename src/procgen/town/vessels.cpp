// Ships and boats, with the bow towards +z.
#include "procgen/random.h"
#include "procgen/town/furniture.h"

#include <array>

namespace hg::procgen::town {
namespace {

constexpr Finish spar{Stuff::Paint, 0x70543A}, cordage{Stuff::Paint, 0x3A3026}, deck_planks{Stuff::Planks, 0x7C684C},
    cabin{Stuff::Planks, 0xB0A48C};
constexpr uint32_t sailcloth = 0xCCB890;

struct Hull {
    float length, beam, freeboard;
    uint32_t color, stripe;

    /// A point of the starboard side. `along` runs from the stern to the bow, and `up` from the keel to the rail.
    vec3 at(float along, float up) const {
        const float t = 2 * along - 1, sheer = freeboard * (1 + (t > 0 ? 0.45f : 0.3f) * t * t);
        const float plan = t > 0 ? 1 - std::pow(t, 2.8f) : 1 - (0.9f - 0.5f * up) * std::pow(-t, 3.0f);
        const float section = std::pow(std::sin(2 * std::max(up, 0.0f)), 0.4f);
        return {beam / 2 * plan * section, glm::mix(-0.9f * freeboard, sheer, up), t * length * (0.42f + 0.08f * up)};
    }
    vec3 deck(float along) const { return at(along, 0.82f) * vec3(0, 1, 1); }
};

void draw_hull(const Pen& pen, const Hull& hull, Detail detail) {
    const std::array<std::pair<float, uint32_t>, 6> strakes{
        {{0, 0}, {0.54f, 0x282A1C}, {0.73f, hull.color}, {0.84f, hull.stripe}, {0.95f, hull.color}, {1, 0x846844}}};
    const int stations = 18 - 6 * detail;
    for (const float sign : {-1.0f, 1.0f}) {
        const Pen side = pen.scaled({sign, 1, 1});
        for (size_t i = 1; i < strakes.size(); ++i) {
            const float low = strakes[i - 1].first, high = strakes[i].first;
            const Pen strake = in(side, {Stuff::Strakes, strakes[i].second});
            sheet(strake, {stations, 1}, [&](vec2 uv) { return hull.at(1 - uv.x, glm::mix(low, high, uv.y)); });
            const vec3 a = hull.at(0, low), b = hull.at(0, high);
            strake.polygon({a, {0, a.y, a.z}, {0, b.y, b.z}, b});
        }
        const auto inboard = [&](vec2 uv, float up) { return hull.at(uv.x, up) * vec3(0.93f, 1, 0.99f); };
        sheet(in(side, spar), {stations, 1}, [&](vec2 uv) { return glm::mix(inboard(uv, 1), hull.at(uv.x, 1), uv.y); });
        sheet(in(side, {Stuff::Strakes, 0x94846C}), {stations, 1},
              [&](vec2 uv) { return inboard(uv, 0.8f + 0.2f * uv.y); });
        sheet(
            in(side, deck_planks), {stations, 2}, [&](vec2 uv) { return hull.at(uv.x, 0.82f) * vec3(uv.y, 1, 1); },
            [](vec2 uv) { return vec3(1 - 0.45f * uv.y * uv.y); });
        for (int port = 0; port < 11 && hull.length > 35 && detail != Bare; ++port)
            in(side, port % 3 != 1 ? cordage : Finish{Stuff::Lantern, 0x544C34})
                .at(hull.at(0.15f + 0.065f * float(port), 0.785f))
                .box({{0.16f, 0.45f, 0.7f}});
    }
}

void draw_deckhouse(const Pen& pen, vec3 size, Detail detail) {
    block(in(pen, cabin), -0.5f * y_axis, size + 0.5f * y_axis);
    band(in(pen, {Stuff::Planks, 0x8C7050}), {size.x, size.z}, size.y, 0.15f, 0.25f);
    for_each_face(pen, {size.x + 0.1f, size.z + 0.1f}, [&](const Pen& face, float width, int) {
        for_each_bay(face.at(0.42f * size.y * y_axis), width, detail == Bare ? 0 : int(width / 1.3f),
                     [&](const Pen& bay, int) { opening(bay, Opening::Casement, {0.7f, 0.4f * size.y}); });
    });
}

/// Corners run from the foot's left to the head's left. The wind fills it towards `belly`.
void draw_sail(const Pen& pen, const std::array<vec3, 4>& corners, vec3 belly, uint32_t color, Detail detail) {
    const ivec2 quads = detail == Bare ? ivec2(2) : ivec2(10, 5 - 2 * detail);
    const auto position = [&](vec2 uv) {
        const vec3 flat =
            glm::mix(glm::mix(corners[0], corners[1], uv.x), glm::mix(corners[3], corners[2], uv.x), uv.y);
        const float across = 4 * uv.x * (1 - uv.x);
        return flat + belly * (0.35f + 0.65f * across) * std::sin(pi * (0.15f + 0.85f * uv.y)) +
               y_axis * 0.4f * glm::length(belly) * across * (1 - uv.y);
    };
    const auto seams = [](vec2 uv) {
        const vec3 weathered = glm::mix(vec3(0.58f, 0.52f, 0.44f), vec3(1), std::sin(pi * (0.08f + 0.7f * uv.y)));
        return weathered * (1 - 0.24f * float(int(uv.x * 10.5f) % 2));
    };

    // Canvas has one normal for both its sides, so that leans to the sky.
    sheet(in(pen, {Stuff::Canvas, color}), quads, position, seams, 1.1f);
}

/// The radius of ropes. Those of a large ship are seen from further off, where thin ones would break up.
float cordage_m(const Hull& hull, Detail detail) {
    return 0.02f + 0.0011f * hull.length + 0.02f * float(detail);
}

/// A mast with its shrouds. Returns its head.
vec3 draw_mast(const Pen& pen, const Hull& hull, float along, float height, Detail detail) {
    const vec3 foot = hull.deck(along), head = foot + vec3(0, height, -0.04f * height);
    in(pen, spar).tube({{foot, 0.013f * height}, {head, 0.005f * height}}, 6 - detail);
    if (detail == Bare) return head;
    for (const float sign : {-1.0f, 1.0f})
        for (int line = 0; line < 5; line += 1 + detail) {
            const vec3 chain = hull.at(along - 0.018f * float(line), 1) * vec3(sign, 1, 1);
            rod(in(pen, cordage), chain, glm::mix(foot, head, line < 4 ? 0.45f : 0.9f), cordage_m(hull, detail), 3);
        }
    return head;
}

void draw_yards(const Pen& pen, const Hull& hull, vec3 foot, vec3 head, bool is_set, Detail detail) {
    constexpr std::array levels{0.14f, 0.4f, 0.62f, 0.8f, 0.94f};
    const float height = head.y - foot.y;
    const vec3 across = is_set ? vec3(0.8f, 0, 0.6f) : vec3(0.98f, 0, 0.2f), ahead = glm::cross(across, y_axis);
    const auto end = [&](size_t yard, float sign) {
        return glm::mix(foot, head, levels[yard]) + 0.4f * ahead +
               sign * across * height * (0.31f - 0.22f * levels[yard]);
    };
    block(in(pen, dark_oak), glm::mix(foot, head, 0.45f), {2.2f, 0.2f, 1.6f});
    for (size_t yard = 1; yard < levels.size(); ++yard) {
        rod(in(pen, dark_oak), end(yard, -1.08f), end(yard, 1.08f), 0.2f, 4);
        for (const float sign : {-1.0f, 1.0f}) {
            const vec3 pin(0.45f * sign * hull.beam, foot.y + 1, std::max(foot.z - 9, -0.45f * hull.length));
            if (detail != Bare)
                rod(in(pen, cordage), end(yard, sign), yard < 3 ? pin : head, 0.8f * cordage_m(hull, detail), 3);
        }
        if (is_set)
            draw_sail(pen, {end(yard - 1, -0.97f), end(yard - 1, 0.97f), end(yard, 1), end(yard, -1)},
                      ahead * height * 0.3f * (levels[yard] - levels[yard - 1]), sailcloth, detail);
        else
            in(pen.at(0.25f * (ahead - y_axis)), {Stuff::Paint, sailcloth})
                .tube({{end(yard, -1), 0.1f},
                       {end(yard, -0.5f), 0.3f},
                       {end(yard, 0), 0.36f},
                       {end(yard, 0.5f), 0.3f},
                       {end(yard, 1), 0.1f}},
                      5);
    }
}

/// It bulges and sags between its lashings, and thins towards the end of the boom.
void draw_furled_sail(const Pen& pen, vec3 tack, vec3 along, Detail detail) {
    const int steps = detail == Fine ? 12 : 1;
    std::vector<vec4> folds;
    for (int step = 0; step <= steps; ++step) {
        const float share = float(step) / float(steps), slack = step % 3 == 0 && steps > 1 ? 0 : 1;
        folds.emplace_back(tack + share * along + (0.22f - 0.12f * slack) * y_axis,
                           (0.17f + 0.15f * slack) * (1.15f - 0.6f * share));
    }
    in(pen, {Stuff::Cloth, sailcloth}).tube(folds, 5);
}

/// `cloth` is zero if the sail is furled.
void draw_gaff(const Pen& pen, vec3 foot, vec3 head, float reach, uint32_t cloth, Detail detail) {
    const vec3 aft = reach * (cloth != 0 ? vec3(-0.35f, 0, -0.94f) : -z_axis);
    const vec3 tack = glm::mix(foot, head, 0.14f), throat = glm::mix(foot, head, 0.68f);
    const vec3 peak = throat + 0.7f * aft + 0.4f * reach * y_axis;
    rod(in(pen, spar), tack, tack + aft, 0.11f);
    rod(in(pen, spar), throat, peak, 0.09f);
    if (cloth != 0)
        draw_sail(pen, {tack, tack + aft, peak, throat}, -0.1f * reach * x_axis, cloth, detail);
    else
        draw_furled_sail(pen, tack, 0.9f * aft, detail);
}

void draw_headsails(const Pen& pen, const Hull& hull, vec3 head, int jibs, uint32_t cloth, Detail detail) {
    const vec3 stem = hull.at(1, 1), end = stem + hull.length * vec3(0, 0.06f, 0.2f);
    in(pen, spar).tube({{hull.deck(0.92f), 0.007f * hull.length}, {end, 0.08f}}, 4);
    for (int jib = 0; jib < jibs; ++jib) {
        const vec3 tack = glm::mix(end, stem, float(jib) / float(jibs));
        const vec3 top = head * vec3(1, 0.92f - 0.17f * float(jib), 1), peak = glm::mix(tack, top, 0.85f);
        const vec3 clew = glm::mix(tack, vec3(-0.3f * hull.beam, tack.y + 2, head.z), 0.6f);
        if (detail != Bare) rod(in(pen, cordage), tack, top, cordage_m(hull, detail), 3);
        if (cloth != 0) draw_sail(pen, {tack, clew, peak, peak}, -0.015f * hull.length * x_axis, cloth, detail);
    }
}

/// Hands, casks and cases along both rails.
void draw_deck_life(const Pen& pen, const Hull& hull, Detail detail) {
    if (detail == Bare) return;
    Random random(hull.color);
    for (int place = 0; place < int(hull.length / 2.4f); ++place) {
        const vec3 lot = random.in_cube();
        const Pen spot = pen.at(hull.at(0.14f + 1.75f * float(place) / hull.length, 0.82f) *
                                vec3(place % 2 == 0 ? 0.76f : -0.76f, 1, 1))
                             .turned(pi * lot.x, y_axis);
        if (lot.y < -0.2f)
            draw_person(spot.scaled(vec3(people_scale)), lot.z < 0 ? 5 : 10, Stance::Akimbo, Bare);
        else if (lot.y < 0.4f)
            draw_barrel(spot.scaled(vec3(1.2f)), Plain);
        else
            draw_crate(spot, 1.1f + 0.2f * lot.z, Plain);
    }
}

void draw_stern(const Pen& pen, const Hull& hull, Detail detail) {
    draw_deck_life(pen, hull, detail);
    const Pen stern = pen.at(hull.at(0.01f, 1) * vec3(0, 1, 1));
    flagpole(stern.turned(2, y_axis), 0.13f * hull.length, flag_blue, detail);
    lantern(stern.at({1, 0.2f, 0}), 0.8f, Spot::Lamp, detail);
    for (const vec2 place : {vec2(0.3f, -1), vec2(0.55f, 1), vec2(0.8f, -1)}) {
        const Pen rail = pen.at(hull.at(place.x, 1) * vec3(place.y, 1, 1));
        rod(in(rail, iron), vec3(0), 2.2f * y_axis, 0.05f, 3);
        lantern(rail.at(2.2f * y_axis), 0.75f, Spot::Lamp, detail);
    }

    // The great cabin's windows, across the transom and round the quarters.
    const Pen glass = in(pen, {Stuff::Lantern, 0x746844});
    const vec3 corner = hull.at(0, 0.8f), pane(0.4f * corner.x, 0.2f * hull.freeboard, 0.5f);
    for_each_bay(glass.at({0, corner.y, corner.z}), 2 * corner.x, 4, [&](const Pen& bay, int) { bay.box({pane}); });
    for (const float sign : {-1.0f, 1.0f})
        for (const float along : {0.03f, 0.065f, 0.1f})
            glass.at(hull.at(along, 0.79f) * vec3(sign, 1, 1)).box({{0.4f, pane.y, 0.02f * hull.length}});
}

void draw_clipper(const Pen& pen, const Hull& hull, bool is_set, Detail detail) {
    vec3 previous(0);
    for (const vec2 mast : {vec2(0.22f, 27), vec2(0.48f, 34), vec2(0.74f, 31)}) {
        const vec3 foot = hull.deck(mast.x), head = draw_mast(pen, hull, mast.x, mast.y, detail);
        draw_yards(pen, hull, foot, head, is_set, detail);
        if (previous == vec3(0)) draw_gaff(pen, foot, glm::mix(foot, head, 0.6f), 10, is_set ? sailcloth : 0, detail);
        for (const float share : {0.1f, 0.45f, 0.75f})
            if (previous != vec3(0) && detail != Bare)
                rod(in(pen, cordage), previous * vec3(1, share + 0.2f, 1), glm::mix(foot, head, share),
                    cordage_m(hull, detail), 3);
        lantern(pen.at(glm::mix(foot, head, 0.46f) + 1.2f * x_axis), 0.6f, Spot::Lamp, detail);
        flagpole(pen.at(head).turned(-1, y_axis).scaled({2, 1, 1}), 2, flag_blue, detail);
        previous = head;
    }
    draw_headsails(pen, hull, previous, 3, is_set ? sailcloth : 0, detail);
    draw_deckhouse(pen.at(hull.deck(0.12f)), {4.6f, 1.9f, 6}, detail);
    draw_deckhouse(pen.at(hull.deck(0.62f)), {3.6f, 2, 6}, detail);
    block(in(pen, dark_oak), hull.deck(0.36f), {3, 0.6f, 4});
    draw_stern(pen, hull, detail);
}

void draw_schooner(const Pen& pen, const Hull& hull, uint32_t cloth, Detail detail) {
    const bool is_small = hull.length < 20;
    vec3 head(0);
    for (const float along : is_small ? std::vector{0.62f} : std::vector{0.38f, 0.7f}) {
        head = draw_mast(pen, hull, along, hull.length * (is_small ? 0.95f : 0.85f - 0.2f * along), detail);
        draw_gaff(pen, hull.deck(along), head, hull.length * (is_small ? 0.55f : 0.48f - 0.28f * along), cloth, detail);
    }
    draw_headsails(pen, hull, head, is_small ? 1 : 2, cloth, detail);
    draw_deckhouse(pen.at(hull.deck(0.22f)), vec3(0.45f * hull.beam, is_small ? 0.7f : 1.4f, 0.15f * hull.length),
                   detail);
    if (detail != Bare) {
        draw_barrel(pen.at(hull.deck(0.74f) + 0.5f * x_axis).scaled(vec3(0.8f)), detail);
        draw_crate(pen.at(hull.deck(0.44f) - 0.7f * x_axis).turned(0.3f, y_axis), 0.8f, detail);
        draw_sack(pen.at(hull.deck(0.5f) + 0.8f * x_axis).scaled({2, 0.7f, 3.5f}), 0x4C4838, detail);
        for (const float x : {-0.6f, 0.2f, 0.9f}) draw_basket(pen.at(hull.deck(0.35f) + x * x_axis), 0x8C949C, Plain);
    }
    if (is_small) return lantern(pen.at(hull.deck(0.22f) + 0.85f * y_axis), 0.45f, Spot::Lamp, detail);
    draw_stern(pen, hull, detail);
    block(in(pen, {Stuff::Planks, 0x54402C}), hull.deck(0.54f), {2.4f, 0.6f, 3.4f});
    block(in(pen, {Stuff::Planks, 0x947C58}), hull.deck(0.52f), {1.2f, 1.7f, 1.2f});
    draw_hull(pen.at(hull.deck(0.82f) + 0.5f * y_axis), {3.6f, 1.4f, 0.6f, 0xB0A894, 0x54402C}, Bare);
}

/// Half a drum with a fan of slots, over the floats of a wheel.
void draw_paddle_box(const Pen& pen, Detail detail) {
    constexpr float radius = 3.7f, width = 2.2f;
    const Pen face = pen.turned(pi / 2, y_axis).at(width * z_axis);
    sheet(in(face, {Stuff::Planks, 0x3C3834}), {8, 1},
          [](vec2 uv) { return vec3(radius * direction(pi * (1 - uv.x)), -width * uv.y); });
    in(face, cabin).polygon(arched_outline({2 * radius, radius}, 1));
    block(in(face, dark_oak), {0, -0.3f, -width / 2}, {2 * radius + 4, 0.35f, width + 0.4f});
    for (int i = 1; i < 10 && detail != Bare; ++i) {
        const Pen spoke = face.turned(pi * (float(i) / 10 - 0.5f), z_axis);
        in(spoke, iron).polygon({{0, 1, 0.05f}, {0.25f, 3, 0.05f}, {-0.25f, 3, 0.05f}});
        if (i % 2 == 1) block(painted(spoke, 0x6C3428), {0, -3.3f, -width / 2}, {0.15f, 3, width - 0.3f});
    }
}

void draw_steamer(const Pen& pen, const Hull& hull, Variant variant, Detail detail) {
    const Pen middle = pen.at(hull.deck(0.47f));
    draw_deckhouse(middle, {6.2f, 2.5f, 22}, detail);
    draw_deckhouse(middle.at({0, 2.6f, 8}), {4.4f, 2.3f, 3.6f}, detail);
    for (const float z : variant == 0 ? std::vector{-5.0f, 2.0f} : std::vector{-1.0f}) {
        const Pen funnel = middle.at({0, 2.5f, z}).turned(-0.09f, x_axis);
        in(funnel, {Stuff::Paint, variant == 0 ? 0x943C2Cu : 0xC8A050u})
            .lathe({{1.15f, 0}, {1.1f, 6}}, 12 - 3 * detail);
        in(funnel, iron).lathe({{1.1f, 6}, {1.15f, 7.8f}, {0, 7}}, 12 - 3 * detail);
        mark(funnel.at(7.8f * y_axis), Spot::Stack);
    }
    for (const float sign : {-1.0f, 1.0f}) {
        const Pen side = pen.scaled({sign, 1, 1});
        if (variant == 0) draw_paddle_box(side.at({hull.beam / 2 - 0.3f, 2.2f, 0}), detail);
        draw_hull(side.at(hull.deck(0.33f) + vec3(2.2f, 3.2f, 0)), {5, 1.6f, 0.6f, 0xDCD6C4, 0xDCD6C4}, Bare);
    }
    const vec3 aft = draw_mast(pen, hull, 0.17f, 17, detail), fore = draw_mast(pen, hull, 0.78f, 19, detail);
    draw_gaff(pen, hull.deck(0.17f), aft, 6, 0, detail);
    in(pen, cordage).tube({{hull.deck(0), 0.08f}, {aft, 0.08f}, {fore, 0.08f}, {hull.at(1, 1), 0.08f}}, 3);
    block(in(pen, dark_oak), hull.deck(0.85f), {2.6f, 0.7f, 3});
    draw_stern(pen, hull, detail);
}

/// Every vessel is moored with the quay towards +x.
void draw_mooring_lines(const Pen& pen, const Hull& hull) {
    for (const float along : {0.06f, 0.9f}) {
        const vec3 cleat = hull.at(along, 1), ring(hull.beam / 2 + 2.1f, quay_height_m - 0.3f, 0.8f * cleat.z);
        painted(pen, 0x8C7850)
            .tube({{cleat, 0.04f}, {glm::mix(cleat, ring, 0.55f) - 0.45f * y_axis, 0.04f}, {ring, 0.04f}}, 3);
    }
}

Hull hull_of(Kind kind, Variant variant) {
    constexpr std::array<uint32_t, 3> paints{0x34485A, 0x5C4230, 0x384A40};
    switch (kind) {
    case Kind::Clipper: return {48, 10, 3.9f, 0x2A2826, 0xD8B060};
    case Kind::MooredClipper: return {46, 9.6f, 3.9f, variant == 0 ? 0x2A2826u : 0x5A3A26u, 0xDCD6C4};
    case Kind::Steamer: return {50, 9, 3.5f, variant == 0 ? 0x26282Cu : 0x2C4048u, 0xDCD6C4};
    case Kind::Smack: return {12, 3.8f, 1, paints[variant], 0xB0A484};
    case Kind::Rowboat: return {5.5f, 1.9f, 0.52f, variant == 0 ? 0x705438 : paints[0], 0x846844};
    default: return {28, 6.6f, 2.3f, kind == Kind::Schooner ? 0xDCD6C4 : paints[2 * variant], 0x9C8050};
    }
}

} // namespace

void draw_slipway(const Pen& pen, Variant, Detail detail) {
    constexpr Hull hull{30, 8.4f, 3.9f, 0, 0};
    constexpr Finish oak{Stuff::Paint, 0x98784C};
    constexpr vec2 half = slipway_size_m / 2.0f;
    const Pen ramp = pen.at({0, 0.2f, -half.y}).turned(0.072f, x_axis), stocks = ramp.at(17.0f * z_axis);
    const Pen afloat = stocks.at(4.2f * y_axis).turned(pi, y_axis);
    for (int part = 0; part < 10; ++part) {
        const float wet = glm::smoothstep(5.0f, 7.5f, float(part));
        block(in(ramp, granite).colored(glm::mix(vec3(0.2f, 0.18f, 0.14f), vec3(0.06f, 0.08f, 0.04f), wet)),
              {0, -9, half.y * (float(part) + 0.5f) / 5}, {slipway_size_m.x, 9, half.y / 5});
        for (const float z : {1.2f, 3.7f})
            block(in(ramp, timber), {0, 0, half.y * float(part) / 5 + z}, {8, 0.25f, 0.6f});
    }
    for (const float x : {-2.2f, 2.2f}) block(in(ramp, dark_oak), {x, 0, half.y}, {0.6f, 0.55f, slipway_size_m.y});
    block(in(stocks, dark_oak), vec3(0), {0.7f, 1, 26});
    for (const float sign : {-1.0f, 1.0f}) {
        const Pen side = afloat.scaled({sign, 1, 1});
        const auto planking = [&](vec2 uv) { return hull.at(1 - uv.x, uv.y * (0.68f - 0.3f * uv.x)); };
        sheet(in(side, {Stuff::Strakes, 0x846440}), {12, 4}, planking);
        sheet(in(side, {Stuff::Strakes, 0x54402C}), {12, 4}, [&](vec2 uv) { return planking({1 - uv.x, uv.y}); });
        std::vector<vec4> wale;
        for (int frame = 0; frame <= 24; frame += 1 + detail / 2) {
            const float along = float(frame) / 24;
            std::vector<vec4> rib;
            for (const float up : {0.0f, 0.08f, 0.3f, 0.6f, 1.05f})
                rib.emplace_back(hull.at(along, up) * vec3(0.95f, 1, 1), 0.19f);
            in(side, oak).tube(rib, 3);
            wale.emplace_back(hull.at(along, 0.85f), 0.14f);
            if (frame % 4 != 2) continue;
            rod(in(side, oak), hull.deck(along), hull.at(along, 0.82f), 0.16f);
            rod(in(side, spar), {6, -4.3f, rib[3].z}, rib[3], 0.12f, 3);
            rod(in(side, spar), {5.8f, -4.3f, rib[3].z}, {5.8f, 4.5f, rib[3].z}, 0.09f, 3);
        }
        in(side, oak).tube(wale, 3);
        block(in(side, timber), {5.3f, 1.2f, 0}, {1.1f, 0.1f, 24});
    }
}

Design design_vessel(Kind kind, Variant variant) {
    const Hull hull = hull_of(kind, variant);
    return make_design({{hull.beam, hull.length}, {0.25f, 0.9f}}, [&](const Pen& pen, Detail detail) {
        draw_hull(pen, hull, detail);
        const bool is_moored = kind == Kind::MooredClipper || kind == Kind::MooredSchooner || kind == Kind::Rowboat ||
                               (kind == Kind::Smack && variant == 2);
        if (is_moored && detail == Fine) draw_mooring_lines(pen, hull);
        switch (kind) {
        case Kind::Clipper:
        case Kind::MooredClipper: return draw_clipper(pen.scaled({-1, 1, 1}), hull, kind == Kind::Clipper, detail);
        case Kind::Schooner: return draw_schooner(pen, hull, sailcloth, detail);
        case Kind::MooredSchooner: return draw_schooner(pen, hull, 0, detail);
        case Kind::Smack: return draw_schooner(pen, hull, std::array{0xB0603Cu, sailcloth, 0u}[variant], detail);
        case Kind::Steamer: return draw_steamer(pen, hull, variant, detail);
        default:
            rod(in(pen, spar), {-0.5f, 0.55f, -1.8f}, {0.9f, 0.7f, 1.6f}, 0.05f);
            for (const float along : {0.25f, 0.5f, 0.72f}) block(in(pen, spar), hull.deck(along), {1.5f, 0.16f, 0.35f});
        }
    });
}

} // namespace hg::procgen::town
