#include "procgen/war/machine.h"

#include "core/color.h"
#include "procgen/canvas.h"
#include "procgen/war/parts.h"

#include <algorithm>

namespace hg::procgen {
namespace {

/// The colours are those of each faction, as 0xRRGGBB.
Pen finish_of(const Workshop& shop, std::array<uint32_t, faction_count> colors, vec2 spot) {
    return shop.pen.colored(hex_color(colors[size_t(shop.faction)])).textured(spot);
}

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
        return size_t(cell.x - 1) + side * (size_t(cell.y - 1) + side * size_t(cell.z - 1));
    }

    Box bounds_;
    std::vector<uint8_t> cells_ = std::vector<uint8_t>(side * side * side + 1);
};

/// Darkens the vertices that the rest of the mesh hides from the sky. What glows is spared.
void bake_occlusion(content::Mesh& mesh) {
    constexpr float darkest = 0.55f;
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

/// Gives worn edges the colour of bare metal, and covers the lowest `dusty_m` with dust.
void weather(content::Mesh& mesh, Faction faction, float dusty_m) {
    const vec3 bare_metal(faction == Faction::Slabs ? 0.23f : 0.15f), dust(0.25f, 0.185f, 0.115f);
    for (content::Vertex& vertex : mesh.vertices) {
        vec3 color = decode_color(vertex.color);
        if (vertex.uv == edge_spot) color = glm::min(color + 0.04f, bare_metal);

        if (vertex.uv != glow_spot && vertex.position.y < dusty_m)
            color =
                glm::mix(color, dust, (faction == Faction::Slabs ? 0.8f : 0.4f) * ramp(dusty_m, 0, vertex.position.y));
        vertex.color = encode_color(color);
    }
}

} // namespace

Pen Workshop::armour() const {
    return finish_of(*this, {0x62718A, 0x4C4E5A}, paint_spot);
}

Pen Workshop::frame() const {
    return finish_of(*this, {0x586272, 0x46474F}, paint_spot);
}

Pen Workshop::steel() const {
    return finish_of(*this, {0x45474C, 0x3C3B40}, paint_spot);
}

Pen Workshop::bright() const {
    return finish_of(*this, {0xA4AEBA, 0x80808A}, paint_spot);
}

Pen Workshop::canvas() const {
    return finish_of(*this, {0x6C6648, 0x6A5844}, paint_spot);
}

Pen Workshop::team() const {
    return finish_of(*this, {0xD8D8D8, 0xB0B0B0}, team_spot);
}

Pen Workshop::lamp() const {
    return finish_of(*this, {0x1478E6, 0xC81606}, glow_spot);
}

Pen Workshop::exhaust() const {
    return finish_of(*this, {0xD08830, 0xE67020}, glow_spot);
}

Pen Workshop::marking() const {
    return finish_of(*this, {0xE8E8E8, 0xE8E8E8}, fitting_uv(Fitting::Stripes, {0.3f, 0}));
}

Workshop Workshop::towards(vec3 direction) const {
    return turned(std::atan2(direction.x, direction.z), y_axis)
        .turned(-std::atan2(direction.y, std::hypot(direction.x, direction.z)), x_axis);
}

Machine::Machine(std::string name, Faction faction)
    : model_{.materials = {plating_material(faction)}}, faction_(faction) {
    model_.joints.push_back({.name = std::move(name)});
}

int Machine::add_joint(std::string name, int parent, vec3 pivot_m) {
    mat4 joint_from_mesh(1);
    joint_from_mesh[3] = vec4(-pivot_m, 1);
    model_.joints.push_back({std::move(name), parent, {.translation = pivot_m - pivot(parent)}, joint_from_mesh});
    return int(model_.joints.size()) - 1;
}

Weapon Machine::add_weapon(int parent, vec3 ring_m, vec3 trunnion_m, vec3 muzzle_m) {
    const std::string number = std::to_string(model_.turrets.size() + 1);
    const int turret = add_joint("turret " + number, parent, ring_m),
              gun = add_joint("gun " + number, turret, trunnion_m);
    if (model_.turrets.empty()) add_joint(std::string(muzzle_joint), gun, muzzle_m);
    model_.turrets.push_back({turret, gun});
    return {turret, gun};
}

Workshop Machine::on(int joint) {
    return {Pen(meshes_).at(pivot(joint)).on_joint(joint), faction_};
}

void Machine::add_clip(std::string name, float duration_s,
                       const std::function<void(float, content::Transform*)>& pose) {
    const int steps = std::clamp(int(std::lround(duration_s * 30)), 1, 90);
    content::Grid<content::Transform> poses({int(model_.joints.size()), steps + 1});
    for (int frame = 0; frame <= steps; ++frame) {
        for (int joint = 0; joint < poses.size.x; ++joint) poses.at(joint, frame) = model_.joints[size_t(joint)].rest;
        pose(float(frame % steps) / float(steps), &poses.at(0, frame));
    }
    model_.clips.push_back({std::move(name), duration_s, true, std::move(poses)});
}

void Machine::add_wrecked_clip(float width_m) {
    // The torn plates and the shed track are stowed small within the hull.
    constexpr int plates = 7;
    constexpr float stowed = 0.1f;
    const content::Turret turret = model_.turrets.at(0);
    const int hole = add_joint("wreckage", 0, pivot(turret.yaw_joint) - vec3(0, 0.3f, 0));
    Random random(uint32_t(meshes_[0].vertices.size()));
    for (int plate = 0; plate < plates; ++plate) {
        const Workshop foot = on(hole).scaled(vec3(stowed * width_m)).turned(2 * pi * float(plate) / plates, y_axis);
        const float lean = random.between(0.2f, 1.3f);
        draw_blade(foot.at({0, 0, 0.2f}).towards({0, 1, lean}).frame(), {0.2f, 0.025f, random.between(0.16f, 0.36f)});
    }
    on(hole)
        .scaled(vec3(stowed))
        .at({0, 0.34f, 0})
        .pen.colored(vec3(0))
        .textured(paint_spot)
        .lathe({{0.26f * width_m, 0}, {0, 0}}, 7);
    const Workshop ground = on(hole).scaled(vec3(stowed)).at(vec3(0.45f * width_m, 0.2f, 0) - pivot(hole));
    std::vector<vec2> track;
    for (const vec2 point :
         {vec2(-1.75f, 0), {-1.45f, 0.04f}, {-1.3f, 0.14f}, {-1.15f, 0.06f}, {-0.9f, 0.05f}, {-0.7f, 0.2f}})
        track.push_back(width_m * point);
    draw_belt(ground.turned(-0.15f, y_axis), track, 0.2f * width_m, 0.15f);
    add_clip("fallen", 0.03f, [&](float, content::Transform* joints) {
        joints[hole].scale = vec3(1 / stowed);
        // A snapped barrel keeps the bounds small.
        joints[turret.pitch_joint].scale.z = 0.45f;
        joints[turret.yaw_joint].translation = vec3(0.2f, 0.16f, -0.9f) * width_m;
        joints[turret.yaw_joint].rotation =
            yaw_rotation(0.5f) * glm::angleAxis(0.75f, glm::normalize(vec3(-1, 0, -0.6f)));
    });
}

Machine& Machine::lighten() {
    for (content::Vertex& vertex : meshes_[0].vertices)
        if (vertex.uv == paint_spot) vertex.color = encode_color(1.7f * decode_color(vertex.color));
    return *this;
}

Machine& Machine::drop_sketches() {
    for (content::Mesh& sketch : std::span(meshes_).subspan(1)) sketch = {};
    return *this;
}

content::SharedModel Machine::finish(float dusty_m, float scale) {
    constexpr std::array<float, detail_count> errors_m{0, 0.42f, 1};
    for (size_t detail = 0; detail < detail_count && !meshes_[detail].indices.empty(); ++detail) {
        content::Mesh& mesh = meshes_[detail];
        weather(mesh, faction_, dusty_m);
        bake_occlusion(mesh);
        for (content::Vertex& vertex : mesh.vertices) vertex.position *= scale;
        fit_panels(mesh);
        model_.levels.push_back({{std::move(mesh)}, scale * errors_m[detail]});
    }
    // Cooking appends a hull of twelve triangles, which shows no sooner than the level before it. It looks worse than
    // its measured error says until a tank is two pixels long.
    constexpr float hull_error_m = 3.5f;
    if (model_.levels.size() > 1) model_.levels.push_back({model_.levels.back().meshes, scale * hull_error_m});
    for (content::Joint& joint : model_.joints) {
        joint.rest.translation *= scale;
        joint.joint_from_mesh[3] *= vec4(vec3(scale), 1);
    }
    for (content::Clip& clip : model_.clips)
        for (content::Transform& pose : clip.poses.values) pose.translation *= scale;
    return std::make_shared<content::Model>(std::move(model_));
}

} // namespace hg::procgen
