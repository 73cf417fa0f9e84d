#include "reference.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <random>

namespace hg::test {
namespace {

using namespace content;

constexpr double turn = 2 * std::numbers::pi;

class Dice {
public:
    float between(float low, float high) { return low + (high - low) * float(engine_() % 10000) / 10000; }
    vec3 within(vec3 low, vec3 high) {
        return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
    }

private:
    std::mt19937 engine_{7};
};

void add_quad(Mesh& mesh, Vertex corner, vec3 u, vec3 v, float uv_span) {
    const auto first = uint32_t(mesh.vertices.size());
    corner.normal = glm::normalize(glm::cross(u, v));
    for (const vec2 at : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)}) {
        Vertex& vertex = mesh.vertices.emplace_back(corner);
        vertex.position += u * at.x + v * at.y;
        vertex.uv += at * uv_span;
    }
    for (const uint32_t k : {0u, 1u, 2u, 0u, 2u, 3u}) mesh.indices.push_back(first + k);
}

SharedImage make_row(std::vector<u8vec4> texels) {
    Image image({int(texels.size()), 1});
    image.values = std::move(texels);
    return std::make_shared<Image>(std::move(image));
}

glm::dvec4 texel_at(const SharedImage& image, dvec2 uv) {
    if (!image) return glm::dvec4(255);
    const ivec2 at(glm::fract(uv) * dvec2(image->size));
    return image->clamped(at.x, at.y);
}

struct RayHit {
    double depth = -1e30;
    dvec3 point{0};
    dvec3 albedo{0};
    double team = 0;
};

/// Möller and Trumbore's test, for the whole line through `origin`.
void intersect(const Face& face, dvec3 origin, dvec3 toward_eye, RayHit& hit) {
    const dvec3 e1 = face.points[1] - face.points[0], e2 = face.points[2] - face.points[0];
    const dvec3 p = glm::cross(-toward_eye, e2), s = origin - face.points[0];
    const double determinant = glm::dot(e1, p);
    if (determinant == 0 || (determinant < 0 && !face.material->double_sided)) return;
    const double u = glm::dot(s, p) / determinant, v = glm::dot(-toward_eye, glm::cross(s, e1)) / determinant;
    const dvec3 point = face.points[0] + e1 * u + e2 * v;
    if (u < 0 || v < 0 || u + v > 1 || glm::dot(point, toward_eye) < hit.depth) return;

    const auto& [a, b, c] = face.vertices;
    const dvec2 uv = dvec2(a.uv) * (1 - u - v) + dvec2(b.uv) * u + dvec2(c.uv) * v;
    const glm::dvec4 texel = texel_at(face.material->albedo, uv);
    if (face.material->alpha_mode == AlphaMode::CutOut && texel.a < 128) return;

    hit = {glm::dot(point, toward_eye),
           point,
           {},
           texel_at(face.material->mask, uv).a / 255 * face.material->mask_factor.a};
    for (int k = 0; k < 3; ++k) {
        hit.albedo[k] =
            decode_srgb(texel[k]) * decode_srgb(a.color[k]) * face.material->albedo_factor[k] * (1 - hit.team);
    }
}

/// Adds sums over the area that random rays find, one in each cell of a grid.
void cast_rays(std::span<const Face> faces, dvec3 toward_eye, dvec3 right, Sight& sight) {
    constexpr int cells = 96;
    const dvec3 up = glm::cross(toward_eye, right);
    const auto flatten = [&](dvec3 point) { return dvec2(glm::dot(point, right), glm::dot(point, up)); };
    dvec2 low(1e30), high(-1e30);
    for (const Face& face : faces) {
        for (const dvec3 point : face.points)
            low = glm::min(low, flatten(point)), high = glm::max(high, flatten(point));
    }
    const dvec2 cell = (high - low) / double(cells);

    std::vector bins(cells + 1, std::vector<std::vector<const Face*>>(cells + 1));
    for (const Face& face : faces) {
        const auto bin = [&](size_t k) { return ivec2((flatten(face.points[k]) - low) / cell); };
        const ivec2 from = glm::min(bin(0), glm::min(bin(1), bin(2))), to = glm::max(bin(0), glm::max(bin(1), bin(2)));
        for (int y = from.y; y <= to.y; ++y) {
            for (int x = from.x; x <= to.x; ++x) bins[x][y].push_back(&face);
        }
    }

    Dice dice;
    for (int i = 0; i < cells * cells; ++i) {
        const ivec2 at(i % cells, i / cells);
        const dvec2 spot = low + cell * (dvec2(at) + dvec2(dice.within(vec3(0), vec3(1))));
        RayHit hit;
        for (const Face* face : bins[at.x][at.y]) intersect(*face, right * spot.x + up * spot.y, toward_eye, hit);
        if (hit.depth == RayHit().depth) continue;
        sight.area += cell.x * cell.y;
        sight.albedo += hit.albedo * cell.x * cell.y;
        sight.team += hit.team * cell.x * cell.y;
        if (i % 151 == 0) sight.points.push_back(hit.point);
    }
}

} // namespace

void add_box(Mesh& mesh, vec3 low, vec3 high, vec2 uv, uint8_t joint) {
    for (int axis = 0; axis < 3; ++axis) {
        vec3 u(0), v(0);
        u[(axis + 1) % 3] = (high - low)[(axis + 1) % 3];
        v[(axis + 2) % 3] = (high - low)[(axis + 2) % 3];
        add_quad(mesh, {.position = low, .uv = uv, .joints = {joint, 0, 0, 0}}, v, u, 0);
        add_quad(mesh, {.position = high, .uv = uv, .joints = {joint, 0, 0, 0}}, -u, -v, 0);
    }
}

Model make_ball(int rings) {
    Mesh mesh;
    const int sectors = 2 * rings;
    for (int ring = 0; ring <= rings; ++ring) {
        for (int sector = 0; sector < sectors; ++sector) {
            const double polar = turn / 2 * ring / rings, angle = turn * sector / sectors;
            const double radius = ring % rings == 0 ? 0 : std::sin(polar);
            const vec3 point(radius * std::sin(angle), -std::cos(polar), radius * std::cos(angle));
            mesh.vertices.push_back({.position = point, .normal = point});

            const auto index = [&](int up, int on) {
                return uint32_t((ring + up) * sectors + (sector + on) % sectors);
            };
            if (ring > 0 && ring < rings)
                mesh.indices.insert(mesh.indices.end(), {index(0, 0), index(0, 1), index(1, 1)});
            if (ring < rings - 1) mesh.indices.insert(mesh.indices.end(), {index(0, 0), index(1, 1), index(1, 0)});
        }
    }
    return {.levels = {{.meshes = {mesh}}}, .materials = {{.albedo_factor = {0.5f, 0.25f, 0.125f, 1}}}};
}

Model make_tank() {
    const auto palette = [](int texel) { return vec2((float(texel) + 0.5f) / 4, 0.5f); };
    Mesh mesh;
    add_box(mesh, {-1.5f, 0.5f, -3}, {1.5f, 1.5f, 3}, palette(0));
    add_box(mesh, {-1, 1.5f, -1.5f}, {1, 2.3f, 1}, palette(3), 1);
    add_box(mesh, {-0.12f, 1.8f, 1}, {0.12f, 2.04f, 4}, palette(2), 2);
    for (const float x : {-1.9f, 1.2f}) add_box(mesh, {x, 0, -2.8f}, {x + 0.7f, 0.9f, 2.8f}, palette(1));
    Dice dice;
    for (int i = 0; i < 200; ++i) {
        const vec3 corner = dice.within({-1.7f, 1.1f, -3.1f}, {1.5f, 1.45f, 3});
        add_box(mesh, corner, corner + dice.within(vec3(0.3f), vec3(1)) * (i < 20 ? 0.5f : 0.2f), palette(i % 3));
    }

    Model model{.turrets = {{.yaw_joint = 1, .pitch_joint = 2}}};
    const mat4 mesh_from_rest = glm::scale(glm::rotate(glm::translate(mat4(1), {50, 0, 0}), 1.0f, {1, 0, 0}), vec3(30));
    for (Vertex& vertex : mesh.vertices) {
        vertex.position = mesh_from_rest * vec4(vertex.position, 1);
        vertex.normal = glm::normalize(mat3(mesh_from_rest) * vertex.normal);
    }
    vec3 origin(0);
    for (const vec3 step : {vec3(0), vec3(0, 1.5f, -0.5f), vec3(0, 0.4f, 1.5f)}) {
        origin += step;
        model.joints.push_back({.parent = int(model.joints.size()) - 1,
                                .rest = {.translation = step},
                                .joint_from_mesh = glm::translate(mat4(1), -origin) * glm::inverse(mesh_from_rest)});
    }

    Clip drive{.name = "drive", .duration_s = 1, .poses = Grid<Transform>({3, 5})};
    for (int frame = 0; frame < 5; ++frame) {
        drive.poses.at(0, frame) = {.translation = {0, 0, frame}};
        drive.poses.at(1, frame) = {model.joints[1].rest.translation, yaw_rotation(0.5f * float(frame))};
        drive.poses.at(2, frame) = {.translation = model.joints[2].rest.translation, .scale = {1, 1, 1 + frame % 2}};
    }
    model.clips = {drive};
    model.levels = {{.meshes = {mesh}}};
    model.materials = {{.albedo = make_row({{130, 140, 90, 255}, {40, 40, 40, 255}, {190, 190, 200, 255}, u8vec4(255)}),
                        .mask = make_row({u8vec4(0), u8vec4(0), u8vec4(0), {0, 0, 0, 255}}),
                        .mask_factor = vec4(1)}};
    return model;
}

Model make_tree(int card_count) {
    Mesh trunk, crown{.material = 1};
    add_box(trunk, {-0.2f, 0, -0.2f}, {0.2f, 5, 0.2f});
    Dice dice;
    for (int i = 0; i < card_count; ++i) {
        const auto direction = [&] { return glm::normalize(dice.within(vec3(-1), vec3(1))); };
        const vec3 centre = vec3(0, 6, 0) + direction() * dice.between(1, 3);
        const vec3 u = direction(), v = glm::normalize(glm::cross(u, direction()));
        add_quad(crown, {.position = centre - (u + v) / 2.0f}, u, v, 1);
    }

    Image leaves({32, 32});
    for (int i = 0; i < 32 * 32; ++i) {
        const bool is_leaf = glm::length(vec2(i % 8, i / 32 % 8) - 3.5f) < 3;
        leaves.values[size_t(i)] = is_leaf ? u8vec4(60, 120, 40, 255) : u8vec4(255, 0, 255, 0);
    }
    return {.levels = {{.meshes = {trunk, crown}}},
            .materials = {{.albedo_factor = {0.1f, 0.06f, 0.03f, 1}},
                          {.albedo = std::make_shared<Image>(leaves),
                           .alpha_mode = AlphaMode::CutOut,
                           .double_sided = true,
                           .foliage = true}}};
}

glm::dmat4 model_from_mesh(const Model& model, std::span<const Transform> pose, int joint) {
    glm::dmat4 matrix = model.joints[size_t(joint)].joint_from_mesh;
    for (; joint >= 0; joint = model.joints[size_t(joint)].parent) {
        const Transform& local = pose[size_t(joint)];
        matrix = glm::translate(glm::dmat4(1), dvec3(local.translation)) * glm::mat4_cast(glm::dquat(local.rotation)) *
                 glm::scale(glm::dmat4(1), dvec3(local.scale)) * matrix;
    }
    return matrix;
}

std::vector<Transform> resting(const Model& model) {
    std::vector<Transform> pose;
    pose.reserve(model.joints.size());
    for (const Joint& joint : model.joints) pose.push_back(joint.rest);
    return pose;
}

std::vector<Face> faces_of(const Model& model, const CookedModel& cooked, size_t level,
                           std::span<const Transform> pose) {
    std::vector<Face> faces;
    const CookedLevel& range = cooked.levels[level];
    for (const Cluster& cluster : std::span(cooked.clusters).subspan(range.first_cluster, range.cluster_count)) {
        for (const u8vec4 triangle :
             std::span(cooked.triangles).subspan(cluster.first_triangle, cluster.triangle_count)) {
            Face& face = faces.emplace_back(Face{.material = &model.materials.at(cluster.material)});
            for (size_t k = 0; k < 3; ++k) {
                const Vertex& vertex = face.vertices[k] = cooked.vertices.at(cluster.first_vertex + triangle[int(k)]);
                const glm::dmat4 skin = pose.empty() ? glm::dmat4(1) : model_from_mesh(model, pose, vertex.joints[0]);
                face.points[k] = skin * glm::dvec4(vertex.position, 1);
            }
        }
    }
    return faces;
}

Sight look_from(std::span<const Face> faces, double elevation) {
    constexpr int headings = 7;
    Sight sight;
    for (int i = 0; i < headings; ++i) {
        const double heading = 0.1 + turn * i / headings;
        const dvec3 ahead(std::sin(heading), 0, std::cos(heading));
        cast_rays(faces, ahead * std::cos(elevation) + dvec3(0, std::sin(elevation), 0), {ahead.z, 0, -ahead.x}, sight);
    }
    sight.albedo /= sight.area;
    sight.team /= sight.area;
    sight.area /= headings;
    return sight;
}

double distance_to(std::span<const Face> faces, dvec3 point) {
    double least = 1e30;
    for (const Face& face : faces) {
        const auto& [a, b, c] = face.points;
        for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
            const double along = glm::dot(point - from, to - from) / (glm::dot(to - from, to - from) + 1e-300);
            least = std::min(least, glm::distance(point, glm::mix(from, to, std::clamp(along, 0.0, 1.0))));
        }
        const dvec3 local =
            glm::inverse(glm::dmat3(b - a, c - a, glm::normalize(glm::cross(b - a, c - a)))) * (point - a);
        if (local.x >= 0 && local.y >= 0 && local.x + local.y <= 1) least = std::min(least, std::abs(local.z));
    }
    return least;
}

double decode_srgb(double byte) {
    return byte <= 10.31 ? byte / 255 / 12.92 : std::pow((byte / 255 + 0.055) / 1.055, 2.4);
}

} // namespace hg::test
