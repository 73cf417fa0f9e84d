// While a model is drawn, a negative v tags each vertex with its stuff, or as a marker that is part of no triangle.
#include "procgen/town/kit.h"

#include "core/color.h"
#include "procgen/canvas.h"

#include <algorithm>
#include <array>

namespace hg::procgen::town {
namespace {

using content::Level, content::Mesh, content::Vertex;

constexpr float spot_tag = -100, opening_tag = -101;

/// Cooking makes no further levels below one this small.
constexpr size_t last_level_triangles = 24;

Stuff stuff_of(const Vertex& vertex) {
    return vertex.uv.y >= 0 ? Stuff::Openings : Stuff(-vertex.uv.y - 1);
}

/// Gives each opening a whole square of the uv, which makes it a window of its own, and the same one at every level.
void number_openings(Mesh& mesh) {
    vec2 square(0);
    for (Vertex& vertex : mesh.vertices) {
        if (vertex.uv.y == opening_tag) {
            const uvec3 place(ivec3(glm::round(vertex.position * 3.1f)));
            const uint32_t bits = hash(hash(place.x, place.y), place.z);
            const auto kind = Opening(vertex.uv.x);
            square = vec2(bits & 15, bits >> 4 & 15) + vec2(cell_of(kind, bits >> 8)) / vec2(opening_cells);
        } else if (vertex.uv.y >= 0) {
            vertex.uv += square;
        }
    }
}

void shade_foot(Mesh& mesh, float height_m) {
    for (Vertex& vertex : mesh.vertices)
        if (vertex.position.y < height_m)
            vertex.color = encode_color(decode_color(vertex.color) *
                                        (0.45f + 0.55f * std::max(vertex.position.y, 0.0f) / height_m));
}

std::array<Vertex, 3> corners_at(const Mesh& mesh, size_t first_index) {
    const uint32_t* indices = &mesh.indices[first_index];
    return {mesh.vertices[indices[0]], mesh.vertices[indices[1]], mesh.vertices[indices[2]]};
}

vec3 area_vector(const Vertex* corners) {
    return glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
}

/// Courses run level, and v runs down the face. `shift` gives each model its own stains.
void project(std::array<Vertex, 3>& corners, Stuff stuff, float shift) {
    const vec3 normal = stuff == Stuff::Strakes ? x_axis : glm::normalize(area_vector(corners.data()));
    const vec3 right = std::abs(normal.y) > 0.999f ? x_axis : glm::normalize(glm::cross(y_axis, normal));
    const vec3 down = glm::cross(right, normal);
    for (Vertex& corner : corners) {
        const vec2 uv =
            vec2(glm::dot(corner.position, right) + shift, glm::dot(corner.position, down)) / repeat_m(stuff);
        corner.uv = glm::round(uv * 2048.0f) / 2048.0f; // So that the triangles of a face still share vertices.
    }
}

void append(Level& level, uint32_t material, std::span<const Vertex> corners) {
    auto mesh = std::ranges::find(level.meshes, material, &Mesh::material);
    if (mesh == level.meshes.end()) mesh = level.meshes.insert(mesh, {.material = material});
    for (const Vertex& corner : corners) {
        mesh->indices.push_back(uint32_t(mesh->vertices.size()));
        mesh->vertices.push_back(corner);
    }
}

/// `stuffs` lists the model's materials, and grows. Undersides show only from close by.
Level sort_by_stuff(const Mesh& drawn, Detail detail, std::vector<Stuff>& stuffs, float shift) {
    Level level;
    for (size_t i = 0; i < drawn.indices.size(); i += 3) {
        std::array corners = corners_at(drawn, i);
        const vec3 area = area_vector(corners.data());
        const Stuff stuff = stuff_of(corners[0]);
        const bool is_underside = area.y < -0.99f * glm::length(area) && stuff < Stuff::Cloth;
        if (glm::length(area) < 1e-6f || (is_underside && detail != Fine)) continue;
        if (stuff < Stuff::Paint) project(corners, stuff, shift);
        const auto material = size_t(std::ranges::find(stuffs, stuff) - stuffs.begin());
        if (material == stuffs.size()) stuffs.push_back(stuff);
        append(level, uint32_t(material), corners);
    }
    return level;
}

void add_rig(content::Model& model, const Sketch& sketch) {
    constexpr int steps = 32;
    model.joints.push_back({.name = "body"});
    content::Grid<content::Transform> poses({int(sketch.swings.size()) + 1, steps + 1});
    for (const Swing& swing : sketch.swings) {
        const vec3 offset = swing.pivot - (swing.parent == 0 ? vec3(0) : sketch.swings[size_t(swing.parent) - 1].pivot);
        for (int frame = 0; frame <= steps; ++frame) {
            const float turn = 2 * pi * float(frame) / steps;
            const float angle = swing.reach == 0 ? turn : swing.middle + swing.reach * std::sin(turn - swing.lag);
            poses.at(int(model.joints.size()), frame) = {offset, glm::angleAxis(angle, swing.axis)};
        }
        mat4 joint_from_mesh(1);
        joint_from_mesh[3] = vec4(-swing.pivot, 1);
        model.joints.push_back({"limb", swing.parent, {.translation = offset}, joint_from_mesh});
    }
    model.clips.push_back({"move", sketch.period_s, true, std::move(poses)});
}

} // namespace

Level largest_triangles(const Level& full) {
    std::vector<std::pair<std::array<Vertex, 3>, uint32_t>> triangles;
    Box bounds;
    for (const Mesh& mesh : full.meshes)
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            triangles.emplace_back(corners_at(mesh, i), mesh.material);
            bounds.add(triangles.back().first[0].position);
        }
    std::ranges::stable_sort(triangles, {},
                             [](const auto& entry) { return -glm::length(area_vector(entry.first.data())); });
    triangles.resize(std::min(triangles.size(), last_level_triangles));
    Level level{.error = 0.4f * glm::length(bounds.size())};
    for (const auto& [corners, material] : triangles) append(level, material, corners);
    return level;
}

Design make_design(const Sketch& sketch, const std::function<void(const Pen&, Detail)>& draw) {
    Design design{.size_m = sketch.size_m};
    content::Model model;
    std::vector<Stuff> stuffs;
    for (const Detail detail : {Fine, Plain, Bare}) {
        Mesh drawn;
        draw(in(Pen(drawn), {}), detail);
        number_openings(drawn);
        if (sketch.shaded_foot_m > 0) shade_foot(drawn, sketch.shaded_foot_m);
        model.levels.push_back(sort_by_stuff(drawn, detail, stuffs, random_at({sketch.size_m, 0}).between(0, 6)));
        model.levels.back().error = detail == Fine ? 0 : sketch.errors_m[detail - 1];
        for (const Vertex& vertex : drawn.vertices)
            if (detail == Fine && vertex.uv.y == spot_tag)
                design.fittings.push_back({Spot(vertex.uv.x), vertex.position});
    }
    model.levels.push_back(largest_triangles(model.levels.back()));
    if (sketch.last_error_m) model.levels.back().error = sketch.last_error_m;
    for (const Stuff stuff : stuffs) model.materials.push_back(material_of(stuff));
    if (!sketch.swings.empty()) add_rig(model, sketch);
    design.model = std::make_shared<content::Model>(std::move(model));
    return design;
}

Random random_at(vec3 position) {
    const uvec3 cell(ivec3(glm::round(position * 7.0f)));
    return Random(hash(hash(cell.x, cell.y), cell.z));
}

Pen in(const Pen& pen, Finish finish) {
    return pen.textured({0, -1 - float(finish.stuff)}).colored(hex_color(finish.color));
}

Pen painted(const Pen& pen, uint32_t color) {
    return in(pen, {Stuff::Paint, color});
}

void mark(const Pen& pen, Spot spot) {
    pen.textured({float(spot), spot_tag}).vertex(vec3(0), y_axis);
}

void block(const Pen& pen, vec3 foot, vec3 size) {
    pen.at(foot + y_axis * (size.y / 2)).box({size});
}

void rod(const Pen& pen, vec3 from, vec3 to, float radius, int sides) {
    pen.tube({{from, radius}, {to, radius}}, sides);
}

void sheet(const Pen& pen, ivec2 quads, const std::function<vec3(vec2)>& position,
           const std::function<vec3(vec2)>& shade, float lift) {
    constexpr float step = 0.01f;
    const auto columns = uint32_t(quads.x + 1);
    for (int y = 0; y <= quads.y; ++y)
        for (int x = 0; x <= quads.x; ++x) {
            const vec2 uv = vec2(x, y) / vec2(quads), inside = glm::clamp(uv, 2 * step, 1 - 2 * step);
            const vec3 normal = glm::cross(position(inside + vec2(step, 0)) - position(inside - vec2(step, 0)),
                                           position(inside + vec2(0, step)) - position(inside - vec2(0, step)));
            const uint32_t last = pen.vertex(position(uv), normal + (lift * glm::length(normal) + 1e-12f) * y_axis,
                                             shade ? shade(uv) : vec3(1));
            if (x == 0 || y == 0) continue;
            pen.triangle(last - columns - 1, last - columns, last);
            pen.triangle(last - columns - 1, last, last - 1);
        }
}

void trunk(const Pen& pen, const std::vector<vec4>& rings, int sides, float folds) {
    const auto last = float(rings.size() - 1);
    const auto crease = [&](vec2 uv) { return folds * std::abs(std::sin(pi / 2 * float(sides) * uv.x)); };
    const auto position = [&](vec2 uv) {
        const auto below = size_t(std::min(uv.y * last, last - 1));
        const vec4 ring = glm::mix(rings[below], rings[below + 1], uv.y * last - float(below));
        const vec2 out = (1 - crease(uv)) * direction(2 * pi * uv.x);
        return vec3(-out.y * ring.x, ring.y, ring.w - out.x * ring.z);
    };
    sheet(pen, {sides, int(last)}, position, [&](vec2 uv) { return vec3(1 - 3.5f * crease(uv)); });
}

std::vector<vec3> arched_outline(vec2 size, float arch) {
    std::vector<vec3> corners{{-size.x / 2, 0, 0}, {size.x / 2, 0, 0}};
    const int steps = arch > 0 ? 6 : 1;
    for (int i = 0; i <= steps; ++i) {
        const vec2 out = direction(pi * float(i) / float(steps));
        corners.emplace_back(out.x * size.x / 2, size.y * (1 - arch + arch * out.y), 0);
    }
    return corners;
}

void opening(const Pen& pen, Opening kind, vec2 size, float arch, uint32_t color) {
    const uint32_t first = pen.textured({float(kind), opening_tag}).vertex(vec3(0), z_axis) + 1;

    const Pen tinted = pen.colored(hex_color(color));
    for (const vec3 corner : arched_outline(size, arch)) {
        const vec2 within = 0.5f + 0.96f * vec2(corner.x / size.x, 0.5f - corner.y / size.y);
        const uint32_t last = tinted.textured(within / vec2(opening_cells)).vertex(corner, z_axis);
        if (last >= first + 2) pen.triangle(first, last - 1, last);
    }
}

} // namespace hg::procgen::town
