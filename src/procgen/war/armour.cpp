#include "procgen/war/armour.h"

#include "procgen/canvas.h"
#include "procgen/war/plating.h"

#include <algorithm>
#include <array>
#include <utility>

namespace hg::procgen {
namespace {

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

    void draw(const Pen& pen, float bevel) const {
        std::vector<vec3> places, face;
        for (size_t i = 0; i < corners_.size(); ++i) {
            face.push_back(places.emplace_back(inset(corners_[i], bevel)));
            if (corners_[i].next < i) pen.polygon(std::exchange(face, {}));
        }
        if (bevel == 0) return;

        std::vector<uint32_t> worn;
        for (size_t i = 0; i < corners_.size(); ++i)
            worn.push_back(pen.textured(edge_spot).vertex(places[i], corners_[i].normal));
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

/// The cells of a cube around a mesh that its surface passes through.
class Voxels {
public:
    explicit Voxels(const content::Mesh& mesh) {
        for (const content::Vertex& vertex : mesh.vertices) bounds_.add(vertex.position);
        cell_m = std::max({bounds_.size().x, bounds_.size().y, bounds_.size().z}) / (side - 1);
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            const vec3 start = mesh.vertices[mesh.indices[i]].position;
            const vec3 u = mesh.vertices[mesh.indices[i + 1]].position - start,
                       v = mesh.vertices[mesh.indices[i + 2]].position - start;
            const ivec2 steps = ivec2(1.3f * vec2(glm::length(u), glm::length(v)) / cell_m) + 1;
            for (int a = 0; a <= steps.x; ++a)
                for (int b = 0; a * steps.y + b * steps.x <= steps.x * steps.y; ++b)
                    cells_[index_of(start + u * (float(a) / float(steps.x)) + v * (float(b) / float(steps.y)))] = 1;
        }
        cells_.back() = 0;
    }

    bool is_solid(vec3 point) const { return cells_[index_of(point)] != 0; }

    float cell_m = 0;

private:
    static constexpr int side = 48;

    /// The last stands for all that is outside.
    size_t index_of(vec3 point) const {
        const glm::ivec3 cell((point - bounds_.low) / cell_m + 1.5f);
        if (std::min({cell.x, cell.y, cell.z}) < 1 || std::max({cell.x, cell.y, cell.z}) > side)
            return cells_.size() - 1;
        return size_t(cell.x - 1 + side * (cell.y - 1 + side * (cell.z - 1)));
    }

    Box bounds_;
    std::vector<uint8_t> cells_ = std::vector<uint8_t>(side * side * side + 1);
};

} // namespace

void draw_facets(const Pen& pen, const std::vector<Rib>& ribs, const Section& section) {
    std::vector<std::vector<vec3>> rings;
    for (const auto& [z, w, top, bottom] : ribs) {
        const float deck = section.deck * w, keel = section.keel * w, waist = glm::mix(bottom, top, section.waist);
        rings.push_back(
            {{w, waist, z}, {deck, top, z}, {-deck, top, z}, {-w, waist, z}, {-keel, bottom, z}, {keel, bottom, z}});
    }
    BevelledSolid(rings).draw(pen, section.bevel);
}

void draw_plate(const Pen& pen, std::vector<vec2> outline, float thickness) {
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
    pen.polygon(top);
    pen.polygon(base, 0.5f);
}

std::vector<vec2> rectangle(vec2 size) {
    return {size * 0.5f, size * vec2(0.5f, -0.5f), size * -0.5f, size * vec2(-0.5f, 0.5f)};
}

void draw_blade(const Pen& pen, vec3 size) {
    const std::array<vec3, 4> waist{{{0.5f, 0, 0.25f}, {0, 0.5f, 0.25f}, {-0.5f, 0, 0.25f}, {0, -0.5f, 0.25f}}};
    for (size_t i = 0; i < 4; ++i) {
        const vec3 first = waist[i] * size, second = waist[(i + 1) % 4] * size;
        pen.polygon({first, second, {0, 0, size.z}}, i < 2 ? 1 : 0.7f);
        pen.polygon({second, first, vec3(0)}, i < 2 ? 0.9f : 0.7f);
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

void bake_occlusion(content::Mesh& mesh) {
    constexpr float darkest = 0.4f;
    const Voxels voxels(mesh);
    for (content::Vertex& vertex : mesh.vertices) {
        if (vertex.uv == glow_spot) continue;
        const vec3 start = vertex.position + 1.2f * voxels.cell_m * vertex.normal;
        float open = 0, all = 0;
        for (const vec3 way : unit_sphere(1).points) {
            const vec3 step = voxels.cell_m * glm::normalize(vertex.normal + 0.9f * way);
            all += 1;
            open += float(std::ranges::none_of(std::array{0.8f, 1.8f, 2.9f, 4.1f, 5.4f},
                                               [&](float reach) { return voxels.is_solid(start + reach * step); }));
        }
        vertex.color = encode_color(decode_color(vertex.color) * glm::mix(darkest, 1.0f, open / all));
    }
}

} // namespace hg::procgen
