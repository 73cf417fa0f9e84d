#include "procgen/war/machine.h"

#include "core/color.h"
#include "procgen/canvas.h"
#include "procgen/war/parts.h"
#include "procgen/war/plating.h"

#include <algorithm>

namespace hg::procgen {
namespace {

/// The colours are those of each faction, as 0xRRGGBB.
Pen finish_of(const Workshop& shop, std::array<uint32_t, faction_count> colors, vec2 spot) {
    return shop.pen.colored(hex_color(colors[size_t(shop.faction)])).textured(spot);
}

} // namespace

Pen Workshop::armour() const {
    return finish_of(*this, {0x77828F, 0x42424E}, paint_spot);
}

Pen Workshop::frame() const {
    return finish_of(*this, {0x4C535E, 0x38383F}, paint_spot);
}

Pen Workshop::steel() const {
    return finish_of(*this, {0x3A3B3F, 0x343236}, paint_spot);
}

Pen Workshop::bright() const {
    return finish_of(*this, {0x969DA6, 0x64626C}, paint_spot);
}

Pen Workshop::canvas() const {
    return finish_of(*this, {0x6C6648, 0x6A5844}, paint_spot);
}

Pen Workshop::team() const {
    return finish_of(*this, {0xD0D0D0, 0xB0B0B0}, team_spot);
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
    : model_{.levels = {{.meshes = {content::Mesh{}}}}, .materials = {plating_material(faction)}}, faction_(faction) {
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
    return {Pen(model_.levels[0].meshes[0]).at(pivot(joint)).on_joint(joint), faction_};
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
    Random random(uint32_t(model_.levels[0].meshes[0].vertices.size()));
    for (int plate = 0; plate < plates; ++plate) {
        const Workshop foot = on(hole).scaled(vec3(stowed * width_m)).turned(2 * pi * float(plate) / plates, y_axis);
        const float lean = random.between(0.2f, 1.3f);
        draw_blade(foot.at({0, 0, 0.13f}).towards({0, 1, lean}).frame(), {0.17f, 0.03f, random.between(0.14f, 0.26f)});
    }
    const Workshop ground = on(hole).scaled(vec3(stowed)).at(vec3(0.45f * width_m, 0.2f, 0) - pivot(hole));
    std::vector<vec2> track;
    for (const vec2 point :
         {vec2(-1.75f, 0), {-1.45f, 0.04f}, {-1.3f, 0.14f}, {-1.15f, 0.06f}, {-0.9f, 0.05f}, {-0.7f, 0.2f}})
        track.push_back(width_m * point);
    draw_belt(ground.turned(-0.15f, y_axis), track, 0.2f * width_m, 0.15f);
    add_clip("fallen", 0.03f, [&](float, content::Transform* joints) {
        joints[hole].scale = vec3(1 / stowed);
        joints[turret.yaw_joint].translation += width_m * vec3(0.1f, 0.06f, -0.3f);
        joints[turret.yaw_joint].rotation =
            glm::angleAxis(0.3f, glm::normalize(vec3(0.1f, 0, 1))) * yaw_rotation(0.55f);
    });
}

content::SharedModel Machine::finish_large(float dusty_m) {
    const float factor = faction_ == Faction::Slabs ? 1.5f : 2.8f;
    for (content::Vertex& vertex : model_.levels[0].meshes[0].vertices)
        if (vertex.uv == paint_spot) vertex.color = encode_color(factor * decode_color(vertex.color));
    return finish(dusty_m);
}

content::SharedModel Machine::finish(float dusty_m, float scale) {
    content::Mesh& mesh = model_.levels[0].meshes[0];
    const vec3 bare_metal(faction_ == Faction::Slabs ? 0.27f : 0.13f);
    const vec3 dust = vec3(0.26f, 0.185f, 0.11f) * (faction_ == Faction::Slabs ? 1 : 0.45f);
    for (content::Vertex& vertex : mesh.vertices) {
        vec3 color = decode_color(vertex.color);
        if (vertex.uv == edge_spot) color = glm::min(1.1f * color + 0.12f * bare_metal, bare_metal);
        if (vertex.uv != glow_spot && vertex.position.y < 1.25f * dusty_m)
            color = glm::mix(color, dust, 0.85f * ramp(1.25f * dusty_m, 0, vertex.position.y));
        vertex.color = encode_color(color);
        vertex.position *= scale;
    }
    bake_occlusion(mesh);
    for (content::Joint& joint : model_.joints) {
        joint.rest.translation *= scale;
        joint.joint_from_mesh[3] *= vec4(vec3(scale), 1);
    }
    for (content::Clip& clip : model_.clips)
        for (content::Transform& pose : clip.poses.values) pose.translation *= scale;
    fit_panels(mesh);
    return std::make_shared<content::Model>(std::move(model_));
}

} // namespace hg::procgen
