#include "procgen/machine.h"

#include "core/color.h"
#include "procgen/canvas.h"

namespace hg::procgen {
namespace {

using content::Image;

// The palette is a stack of bands. Plain paint borders the treads, whose coarse mips blend with their neighbours.
constexpr ivec2 palette_size(32, 32);
constexpr float paint_v = 0.15f, team_v = 0.375f, glow_v = 0.55f, tread_v = 0.95f;

content::Material machine_material() {
    const auto albedo = [](int x, int y) { return u8vec4(glm::u8vec3(y >= 28 && x % 16 < 5 ? 110 : 255), 255); };
    const auto mask = [](int, int y) {
        return u8vec4(0, y < 24 ? 255 : 80, y >= 15 && y < 20 ? 255 : 0, y >= 9 && y < 15 ? 255 : 0);
    };
    static const content::Material material{.name = "machine",
                                            .albedo = std::make_shared<Image>(make_grid(palette_size, albedo)),
                                            .mask = std::make_shared<Image>(make_grid(palette_size, mask)),
                                            .mask_factor = {0, 0.35f, 1, 1},
                                            .roughness = 0.5f,
                                            .team_multiplies = true,
                                            .treads = true};
    return material;
}

Pen finish_of(const Pen& pen, uint32_t color, float v) {
    return pen.colored(hex_color(color)).textured({0.5f, v});
}

} // namespace

Pen Workshop::armour() const {
    return finish_of(pen, 0x92969A, paint_v);
}

Pen Workshop::frame() const {
    return finish_of(pen, 0x62666B, paint_v);
}

Pen Workshop::steel() const {
    return finish_of(pen, 0x383A3E, paint_v);
}

Pen Workshop::team() const {
    return finish_of(pen, 0xD8D8D8, team_v);
}

Pen Workshop::lamp() const {
    return finish_of(pen, 0x90DCE6, glow_v);
}

Pen Workshop::exhaust() const {
    return finish_of(pen, 0xE69838, glow_v);
}

Pen Workshop::tread() const {
    return pen.colored(hex_color(0x55514C)).textured({0, tread_v}, {0.4f, 1.4f});
}

Machine::Machine(std::string name)
    : model_{.levels = {{.meshes = {content::Mesh{}}}}, .materials = {machine_material()}} {
    model_.joints.push_back({.name = std::move(name)});
}

int Machine::add_joint(std::string name, int parent, vec3 pivot_m) {
    mat4 joint_from_mesh(1);
    joint_from_mesh[3] = vec4(-pivot_m, 1);
    model_.joints.push_back({std::move(name), parent, {.translation = pivot_m - pivot(parent)}, joint_from_mesh});
    return int(model_.joints.size()) - 1;
}

Workshop Machine::on(int joint) {
    return {Pen(model_.levels[0].meshes[0]).at(pivot(joint)).on_joint(joint)};
}

void Machine::add_clip(std::string name, float duration_s,
                       const std::function<void(float, content::Transform*)>& pose) {
    const int steps = int(std::lround(duration_s * 30));
    content::Grid<content::Transform> poses({int(model_.joints.size()), steps + 1});
    for (int frame = 0; frame <= steps; ++frame) {
        for (int joint = 0; joint < poses.size.x; ++joint) poses.at(joint, frame) = model_.joints[size_t(joint)].rest;
        pose(float(frame % steps) / float(steps), &poses.at(0, frame));
    }
    model_.clips.push_back({std::move(name), duration_s, true, std::move(poses)});
}

content::SharedModel Machine::finish(float dusty_m) {
    for (content::Vertex& vertex : model_.levels[0].meshes[0].vertices) {
        if (vertex.uv.y == glow_v || vertex.position.y >= dusty_m) continue;
        const vec3 dust = glm::mix(vec3(0.72f, 0.63f, 0.5f), vec3(1), ramp(-0.1f, dusty_m, vertex.position.y));
        vertex.color = encode_color(decode_color(vertex.color) * dust);
    }
    return std::make_shared<content::Model>(std::move(model_));
}

} // namespace hg::procgen
