#include "procgen/war/armour.h"

#include "procgen/random.h"

#include <algorithm>
#include <array>
#include <utility>

namespace hg::procgen {
namespace {

/// On a plate of that size, and only on some.
void draw_furniture(const Pen& plate, vec2 size, float lot) {
    constexpr vec3 amber(0.8f, 0.36f, 0.08f);
    if (lot < 0.24f) {
        draw_fitting(plate, Fitting::Grille, 0.8f * size);
    } else if (lot < 0.4f) {
        draw_fitting(plate, Fitting::Hatch, vec2(0.8f * std::min(size.x, size.y)));
    } else if (lot < 0.52f) {
        for (const float x : {-0.25f, 0.0f, 0.25f}) {
            const Pen lamp = plate.at({x * size.x, 0.004f, 0}).scaled(vec3(0.06f * size.x)).colored(amber);
            lamp.textured(glow_spot).polygon({{1, 0, 1}, {1, 0, -1}, {-1, 0, -1}, {-1, 0, 1}});
        }
    }
}

/// Divides a face of four corners into cells of about that size, and lays a plate in some.
void draw_plating(const Pen& pen, const std::vector<vec3>& face, float cell) {
    const auto point = [&](vec2 at) { return mix(mix(face[0], face[1], at.x), mix(face[3], face[2], at.x), at.y); };
    const vec3 along = point({1, 0.5f}) - point({0, 0.5f}), across = point({0.5f, 1}) - point({0.5f, 0});
    const vec2 size(glm::length(along), glm::length(across)), counts = glm::max(glm::round(size / cell), 1.0f);
    if (std::min(size.x, size.y) < 0.5f * cell) return;
    const vec3 x = along / size.x, y = glm::normalize(glm::cross(along, across));
    const mat3 axes(x, y, glm::cross(x, y));
    const quat turn = glm::quat_cast(axes);
    Random random(hash(uint32_t(size.x * 31), uint32_t(size.y * 31)));
    for (int i = 0; i < int(counts.x * counts.y); ++i) {
        if (random.chance(0.42f)) continue;
        const vec2 middle = (vec2(i % int(counts.x), i / int(counts.x)) + 0.5f) / counts;
        const vec2 span = (0.55f + 0.4f * random.in_square()) / counts;
        std::vector<vec2> outline;
        for (const vec2 corner : rectangle(span)) {
            const vec3 local = (point(middle + corner) - point(middle)) * axes;
            outline.emplace_back(local.x, local.z);
        }
        const Pen base = pen.at(point(middle)).turned(glm::angle(turn), glm::axis(turn));
        const float thickness = 0.07f * cell;
        draw_plate(base, outline, thickness, random.chance(0.5f) ? 0.5f : 1.6f);
        draw_furniture(base.at({0, thickness, 0}), 0.85f * span * size, random.unit());
    }
}

/// A closed solid that is drawn with a strip along each sharp edge. A strip takes the normals of the faces on either
/// side, so it shades as if it were round.
class BevelledSolid {
public:
    /// The rings have as many corners each, counter-clockwise as seen from beyond the last.
    explicit BevelledSolid(const std::vector<std::vector<vec3>>& rings) {
        const size_t sides = rings[0].size(), last = sides * (rings.size() - 1);
        std::vector<size_t> first_cap, last_cap;
        for (const std::vector<vec3>& ring : rings) points_.insert(points_.end(), ring.begin(), ring.end());
        for (size_t i = 0; i < sides; ++i) {
            first_cap.push_back(sides - 1 - i);
            last_cap.push_back(last + i);
            for (size_t ring = 0, next = (i + 1) % sides; ring < last; ring += sides)
                add_face({ring + i, ring + next, ring + sides + next, ring + sides + i});
        }
        add_face(first_cap);
        add_face(last_cap);
        for (Corner& corner : corners_)
            corner.twin = size_t(std::ranges::find_if(corners_,
                                                      [&](const Corner& other) {
                                                          return other.point == corners_[corner.next].point &&
                                                                 corners_[other.next].point == corner.point;
                                                      }) -
                                 corners_.begin());
    }

    void draw(const Pen& pen, float bevel = 0, float plate = 0) const {
        std::vector<vec3> places, face;
        for (size_t i = 0; i < corners_.size(); ++i) {
            face.push_back(places.emplace_back(inset(corners_[i], bevel)));
            if (corners_[i].next > i) continue;
            if (plate > 0 && face.size() == 4) draw_plating(pen, face, plate);
            pen.polygon(std::exchange(face, {}));
        }
        if (bevel == 0) return;

        std::vector<uint32_t> worn(corners_.size());
        for (size_t i = 0; i < corners_.size(); ++i)
            worn[i] = pen.textured(edge_spot).vertex(places[i], corners_[i].normal);
        const auto fill = [&](size_t a, size_t b, size_t c) {
            if (glm::length(glm::cross(places[b] - places[a], places[c] - places[a])) > 0.02f * bevel * bevel)
                pen.triangle(worn[a], worn[b], worn[c]);
        };
        std::vector<bool> is_capped(points_.size());
        for (size_t i = 0; i < corners_.size(); ++i) {
            if (is_sharp(corners_[i])) fill(corners_[i].next, i, corners_[corners_[i].twin].next);
            if (is_capped[corners_[i].point]) continue;
            is_capped[corners_[i].point] = true;
            for (size_t other = beside(i); beside(other) != i; other = beside(other)) fill(i, other, beside(other));
        }
    }

private:
    /// Of a face, and the edge from there to the next. Its twin is that edge in the face on the other side.
    struct Corner {
        size_t point, previous, next;
        vec3 normal;
        size_t twin = 0;
    };

    void add_face(const std::vector<size_t>& points) {
        const size_t first = corners_.size(), count = points.size();
        vec3 area(0);
        for (size_t i = 0; i < count; ++i) area += glm::cross(points_[points[i]], points_[points[(i + 1) % count]]);
        for (size_t i = 0; i < count; ++i)
            corners_.push_back({points[i], first + (i + count - 1) % count, first + (i + 1) % count, normalize(area)});
    }

    bool is_sharp(const Corner& edge) const { return glm::dot(edge.normal, corners_[edge.twin].normal) < 0.94f; }

    /// The next corner around the same point.
    size_t beside(size_t corner) const { return corners_[corners_[corner].previous].twin; }

    vec3 inset(const Corner& corner, float bevel) const {
        const Corner& previous = corners_[corner.previous];
        const vec3 point = points_[corner.point];
        const vec3 back = points_[previous.point] - point, on = points_[corners_[corner.next].point] - point;
        const float slide = bevel / std::max(glm::length(glm::cross(normalize(back), normalize(on))), 0.4f);
        const auto along = [&](vec3 edge) { return edge * std::min(slide / glm::length(edge), 0.35f); };
        return point + (is_sharp(corner) ? along(back) : vec3(0)) + (is_sharp(previous) ? along(on) : vec3(0));
    }

    std::vector<vec3> points_;
    std::vector<Corner> corners_;
};

BevelledSolid solid_of(const std::vector<Rib>& ribs, const Section& section) {
    std::vector<std::vector<vec3>> rings;
    for (const auto& [z, w, top, bottom] : ribs) {
        const float deck = section.deck * w, keel = section.keel * w, waist = glm::mix(bottom, top, section.waist);
        rings.push_back(
            {{w, waist, z}, {deck, top, z}, {-deck, top, z}, {-w, waist, z}, {-keel, bottom, z}, {keel, bottom, z}});
    }
    return BevelledSolid(rings);
}

/// The cut at that share of the body's length, made wider and taller by a factor.
Rib rib_at(const std::vector<Rib>& ribs, float share, float growth = 1) {
    const float z = glm::mix(ribs.front().z, ribs.back().z, share);
    const auto far = std::find_if(ribs.begin() + 1, ribs.end() - 1, [&](const Rib& rib) { return rib.z >= z; });
    const Rib& near = far[-1];
    const float t = (z - near.z) / (far->z - near.z);
    const float top = glm::mix(near.top, far->top, t), bottom = glm::mix(near.bottom, far->bottom, t);
    const float more = (growth - 1) * (top - bottom) / 2;
    return {z, growth * glm::mix(near.half_width, far->half_width, t), top + more, bottom - more};
}

/// A box that tapers as the body does, and is about as large.
BevelledSolid box_of(const std::vector<Rib>& ribs, const Section& section) {
    std::vector<std::vector<vec3>> rings;
    for (const auto& [end, share] : {std::pair{ribs.front().z, 0.2f}, {ribs.back().z, 0.8f}}) {
        const auto [z, w, top, bottom] = rib_at(ribs, share);
        const float deck = glm::mix(section.deck, 1.0f, 0.5f) * w;
        rings.push_back({{deck, top, end}, {-deck, top, end}, {-w, bottom, end}, {w, bottom, end}});
    }
    return BevelledSolid(rings);
}

} // namespace

void draw_facets(const Pen& pen, const std::vector<Rib>& ribs, const Section& section) {
    const BevelledSolid whole = solid_of(ribs, section);
    whole.draw(pen.made_of(Detail::Plain));
    box_of(ribs, section).draw(pen.made_of(Detail::Crude));
    if (section.shells == 0) whole.draw(pen, section.bevel, section.plate);
    for (int shell = 0; shell < section.shells; ++shell) {
        const float from = float(shell) / float(section.shells), to = float(shell + 1) / float(section.shells);
        solid_of({rib_at(ribs, from, 1.14f), rib_at(ribs, to, 0.92f)}, section).draw(pen, section.bevel, section.plate);
    }
}

void draw_plate(const Pen& pen, std::vector<vec2> outline, float thickness, float shade) {
    const auto lifted = [](vec2 point, float y) { return vec3(point.x, y, point.y); };
    if (glm::cross(lifted(outline[1] - outline[0], 0), lifted(outline[2] - outline[0], 0)).y < 0)
        std::ranges::reverse(outline);
    const size_t count = outline.size();
    const Pen rim = pen.textured(edge_spot);
    std::vector<vec3> top, base;
    std::vector<uint32_t> feet;
    for (size_t i = 0; i < count; ++i) {
        const vec2 inward = glm::normalize(glm::normalize(outline[(i + 1) % count] - outline[i]) +
                                           glm::normalize(outline[(i + count - 1) % count] - outline[i]));
        top.push_back(lifted(outline[i] + 0.7f * thickness * inward, thickness));
        base.insert(base.begin(), lifted(outline[i], 0));
        feet.push_back(rim.vertex(base.front(), lifted(-inward, 0.2f), vec3(0.3f)));
        rim.vertex(top.back(), lifted(-inward, 1.5f));
    }
    for (size_t i = 0, last = count - 1; i < count; last = i++)
        rim.quad({feet[last], feet[i], feet[i] + 1, feet[last] + 1});
    pen.polygon(top, shade);
    pen.polygon(base, 0.5f);
}

void draw_fitting(const Pen& pen, Fitting fitting, vec2 size) {
    const bool is_round = fitting == Fitting::Hatch || fitting == Fitting::Wheel || fitting == Fitting::Bearing;
    const uint32_t sides = is_round ? 12 : 4;
    uint32_t first = 0;
    for (uint32_t i = 0; i < sides; ++i) {
        const vec2 within = is_round ? direction(-pi * float(i) / 6) : rectangle(vec2(2))[i];
        const vec2 point = within * size / 2.0f;
        const uint32_t corner = pen.textured(fitting_uv(fitting, within)).vertex({point.x, 0.004f, point.y}, y_axis);
        if (i == 0) first = corner;
        if (i > 1) pen.triangle(first, corner - 1, corner);
    }
}

std::vector<vec2> rectangle(vec2 size) {
    return {size * 0.5f, size * vec2(0.5f, -0.5f), size * -0.5f, size * vec2(-0.5f, 0.5f)};
}

void draw_blade(const Pen& pen, vec3 size) {
    const std::array<vec3, 4> waist{{{0.5f, 0, 0.25f}, {0, 0.5f, 0.25f}, {-0.5f, 0, 0.25f}, {0, -0.5f, 0.25f}}};
    for (size_t i = 0; i < 4; ++i) {
        const vec3 first = waist[i] * size, second = waist[(i + 1) % 4] * size;
        for (const Pen& level : {pen, pen.made_of(Detail::Plain)}) {
            level.polygon({first, second, {0, 0, size.z}}, i < 2 ? 1 : 0.7f);
            level.polygon({second, first, vec3(0)}, i < 2 ? 0.9f : 0.7f);
        }
    }
}

void draw_drum(const Pen& pen, const std::vector<vec2>& profile, int sides) {
    const auto corner = [&](size_t level, int side) {
        const vec2 out = direction(-2 * pi * (float(side) + 0.5f) / float(sides)) * profile[level].x;
        return vec3(out.x, profile[level].y, out.y);
    };
    std::vector<vec3> lid;
    for (int side = 0; side < sides; ++side) {
        for (size_t i = 0; i + 1 < profile.size(); ++i)
            pen.polygon({corner(i, side), corner(i, side + 1), corner(i + 1, side + 1), corner(i + 1, side)});
        lid.push_back(corner(profile.size() - 1, side));
    }
    pen.polygon(lid);
}

} // namespace hg::procgen
