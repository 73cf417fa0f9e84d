// Quays and moles. Each is a profile swept along an edge, so its stones meet in mitres at every bend.
#include "procgen/random.h"
#include "procgen/town/furniture.h"

#include <array>

namespace hg::procgen::town {
namespace {

constexpr float corner_radius_m = 4.6f, coping_m = 0.95f, kerb_m = 0.38f;

/// A cut across the work, in x and z.
struct Rib {
    vec2 edge;
    vec2 inward; ///< For each metre from the edge; longer in a mitre.
    vec2 back;   ///< Where the deck ends.

    vec3 at(float inland_m, float y) const { return raised(edge + inland_m * inward, y); }
    static vec3 raised(vec2 point, float y) { return {point.x, y, point.y}; }
};
using Ribs = std::vector<Rib>;

/// Calls `draw(left, right)` for pieces of about that length.
void for_each_piece(const Ribs& ribs, float length_m, const std::function<void(const Rib&, const Rib&)>& draw) {
    for (size_t i = 1; i < ribs.size(); ++i) {
        const Rib &from = ribs[i - 1], &to = ribs[i];
        const vec2 along = glm::normalize(to.edge - from.edge);
        const int pieces = std::max(int(glm::distance(from.edge, to.edge) / length_m), 1);
        const auto rib = [&](int index) {
            const float share = float(index) / float(pieces);
            const Rib between{
                glm::mix(from.edge, to.edge, share), {along.y, -along.x}, glm::mix(from.back, to.back, share)};
            return index == 0 ? from : index == pieces ? to : between;
        };
        for (int piece = 0; piece < pieces; ++piece) draw(rib(piece), rib(piece + 1));
    }
}

/// From the sea bed up to the pen, green and dark where the tide reaches.
void draw_wall(const Pen& pen, const Ribs& ribs, Detail detail) {
    constexpr std::array<vec4, 5> rows{{{0.5f, 0.56f, 0.4f, -9},
                                        {0.16f, 0.23f, 0.11f, 0.3f - quay_height_m},
                                        {0.5f, 0.54f, 0.38f, 0.8f - quay_height_m},
                                        {1, 1, 1, 1.3f - quay_height_m},
                                        {0.8f, 0.8f, 0.8f, -0.2f}}};
    for_each_piece(ribs, detail == Fine ? 2.2f : 12, [&](const Rib& left, const Rib& right) {
        for (size_t i = 1; i < rows.size(); ++i) {
            const auto corner = [&](vec2 uv) {
                const float y = glm::mix(rows[i - 1].w, rows[i].w, uv.y);
                return glm::mix(left.at(0.06f * y, y), right.at(0.06f * y, y), uv.x);
            };
            const auto shade = [&](vec2 uv) {
                const float streak = random_at((uv.x == 0 ? left : right).at(0, 0)).between(0.6f, 1.15f);
                return vec3(glm::mix(rows[i - 1], rows[i], uv.y)) * (detail == Fine ? streak : 0.88f);
            };
            sheet(in(pen, {Stuff::Stone, 0x827A68}), ivec2(1), corner, shade);
        }
    });
}

/// Stones with open joints. Their profile is the distance inland, the height and a shade.
void draw_course(const Pen& pen, const Ribs& ribs, const std::vector<vec3>& profile, Detail detail) {
    for_each_piece(ribs, detail == Fine ? 1.5f : 12, [&](const Rib& left, const Rib& right) {
        const vec3 color = random_at(left.at(0, 0)).vary({0.25f, 0.225f, 0.18f}, detail == Fine ? 0.34f : 0, 0.05f);
        const vec2 along = glm::normalize(right.edge - left.edge);
        const vec3 joint = Rib::raised(along, 0) * (detail == Fine ? 0.012f : 0);
        for (size_t i = 1; i < profile.size(); ++i) {
            const vec3 low = profile[i - 1], high = profile[i];
            in(pen, {Stuff::Plaster})
                .colored(color)
                .polygon({left.at(low.x, low.y) + joint, right.at(low.x, low.y) - joint,
                          right.at(high.x, high.y) - joint, left.at(high.x, high.y) + joint},
                         high.z);
        }
    });
}

void draw_sea_wall(const Pen& pen, const Ribs& ribs, Detail detail) {
    draw_wall(pen, ribs, detail);
    draw_course(pen, ribs,
                {{-0.12f, -0.26f, 0},
                 {-0.12f, 0.06f, 0.8f},
                 {-0.03f, 0.14f, 1.3f},
                 {coping_m, 0.14f, 1},
                 {coping_m + 0.3f, 0, 0.85f}},
                detail);
}

/// Paving is worn pale in places, and dark with damp and dung in others.
vec3 grime_at(vec3 position) {
    Random random = random_at(position);
    const vec3 tone = random.chance(0.22f) ? vec3(0.42f, 0.4f, 0.34f) : vec3(0.97f);
    return random.vary(tone, 0.25f, 0.06f);
}

/// Flags, from under the coping to the kerb.
void draw_deck(const Pen& pen, const Ribs& ribs, Detail detail) {
    constexpr std::array shares{0.0f, 0.3f, 0.55f, 0.78f, 1.0f};
    for_each_piece(ribs, detail == Fine ? 1.7f : 12, [&](const Rib& left, const Rib& right) {
        for (size_t band = 1; band < shares.size(); ++band) {
            const auto corner = [&](vec2 uv) {
                return Rib::raised(glm::mix(glm::mix(left.edge, right.edge, uv.x),
                                            glm::mix(left.back, right.back, uv.x),
                                            glm::mix(shares[band - 1], shares[band], uv.y)),
                                   0);
            };
            sheet(in(pen, {Stuff::Flags, 0x887C68}), ivec2(1), corner,
                  [&](vec2 uv) { return detail == Fine ? grime_at(corner(uv)) : vec3(0.85f); });
        }
    });
}

/// The angle by which the shore turns round the land at a corner; negative where it turns round the water.
float turn_at(const Shore& shore, size_t corner) {
    const vec2 before = shore.outward(std::max<size_t>(corner, 1) - 1), after = shore.outward(corner);
    return std::remainder(yaw_of(after) - yaw_of(before), 2 * pi);
}

/// One mitre or, where the land juts out, a fan.
Ribs corner_ribs(const Shore& shore, size_t corner) {
    constexpr int facets = 6;
    const vec2 edge = shore.corners_m[corner], back = shore.corner_inland(corner, quay_width_m);
    const float turn = turn_at(shore, corner);
    if (turn < 0.5f) return {{edge, shore.corner_inland(corner, 1) - edge, back}};
    Ribs fan;
    for (int facet = 0; facet <= facets; ++facet) {
        const float yaw = yaw_of(shore.outward(corner - 1)) + turn * float(facet) / facets;
        const vec2 out(std::sin(yaw), std::cos(yaw));
        fan.push_back({shore.corner_inland(corner, corner_radius_m) + corner_radius_m * out, -out, back});
    }
    return fan;
}

} // namespace

Plot quay_plot(const Shore& shore, size_t stretch) {
    const vec2 from = shore.corners_m[stretch], to = shore.corners_m[stretch + 1], out = shore.outward(stretch);
    return {(from + to - quay_width_m * out) / 2.0f, {glm::distance(from, to), quay_width_m}, yaw_of(out)};
}

Design design_quay(const Shore& shore, size_t stretch) {
    const Plot plot = quay_plot(shore, stretch);
    const vec2 out = shore.outward(stretch);
    const glm::mat2 axes({out.y, -out.x}, out);
    Ribs ribs = corner_ribs(shore, stretch + 1);
    ribs.insert(ribs.begin(), corner_ribs(shore, stretch).back());
    for (Rib& rib : ribs)
        rib = {(rib.edge - plot.centre_m) * axes, rib.inward * axes, (rib.back - plot.centre_m) * axes};

    Ribs kerb{ribs[0], ribs[1]};
    for (size_t end = 0; end < 2; ++end) {
        const vec2 mitre = shore.corner_inland(stretch + end, 1) - shore.corners_m[stretch + end];
        kerb[end] = {kerb[end].back, mitre * axes, kerb[end].back};
    }
    return make_design({plot.size_m, {0.1f, 0.26f}}, [&](const Pen& pen, Detail detail) {
        draw_sea_wall(pen, ribs, detail);
        draw_deck(pen, ribs, detail);
        if (detail != Bare)
            draw_course(pen, kerb, {{0, 0, 0}, {0, 0.03f, 1}, {kerb_m, 0.03f, 1}, {kerb_m, -0.2f, 0.5f}}, detail);
    });
}

void draw_mole(const Pen& pen, Variant, Detail detail) {
    block(in(pen, {Stuff::Flags, 0x8C8576}), {0, -0.3f, 0}, {mole_size_m.x, 0.3f, mole_size_m.y});
    for_each_face(pen, mole_size_m, [&](const Pen& face, float width, int side) {
        if (side % 2 == 1) draw_sea_wall(face, {{{-width / 2, 0}, {0, -1}, {}}, {{width / 2, 0}, {0, -1}, {}}}, detail);
        if (side == 1) block(in(face, granite), {0, 0, -0.5f}, {width, 1.3f, 0.9f});
        if (side == 3 && detail != Bare) draw_bollard(face.at({0, 0.1f, -0.5f}));
    });
}

} // namespace hg::procgen::town
