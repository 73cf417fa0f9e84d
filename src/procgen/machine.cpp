#include "procgen/machine.h"

#include "core/color.h"
#include "procgen/canvas.h"

namespace hg::procgen {
namespace {

using content::Image;

// The palette is a stack of bands: plating, team-coloured plating, glow and treads. Flat faces are projected onto the
// plating; all else takes the colour of one spot. Paint borders the treads, whose coarse mips blend with it.
constexpr int palette_side = 512;
constexpr float paint_v = 0.03f, team_v = 0.48f, glow_v = 0.86f, tread_v = 0.95f, uv_per_m = 0.045f;
constexpr float seam_shade = 0.5f;

/// Splits a rectangle into plates, each with a tone, a dark seam, a worn edge and sometimes rivets.
void draw_plates(Field& shades, ivec2 low, ivec2 high, Random& random) {
    const ivec2 size = high - low;
    const int axis = size.x > 1.4f * float(size.y) ? 0 : 1;
    if (size[axis] > 20 + int(random.below(34))) {
        ivec2 first_high = high, second_low = low;
        first_high[axis] = second_low[axis] = low[axis] + int(float(size[axis]) * random.between(0.35f, 0.65f));
        draw_plates(shades, low, first_high, random);
        draw_plates(shades, second_low, high, random);
        return;
    }
    const float tone = random.between(0.76f, 0.92f);
    const bool riveted = random.chance(0.4f);
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) {
            const bool is_rivet = riveted && x % 4 == 3 && (y == 3 || y == size.y - 3);
            const int edge = std::min(x, y);
            shades.at(low.x + x, low.y + y) = tone * (edge == 0   ? seam_shade
                                                      : edge == 1 ? 1.08f
                                                      : is_rivet  ? 0.65f
                                                                  : 1);
        }
}

content::Material make_material() {
    Random random(1);
    Field plates{ivec2(palette_side)};
    draw_plates(plates, ivec2(0), plates.size, random);
    const Field grime = fractal_noise(palette_side, {32, 32}, 0.8f, 1);
    const auto between = [](int y, float from_v, float to_v) {
        return y >= from_v * palette_side && y < to_v * palette_side;
    };
    const auto albedo = [&](int x, int y) {
        if (between(y, 0.9f, 1)) return encode_color(vec3(x % 256 < 80 ? 0.2f : 1));
        if (between(y, 0.84f, 0.9f) || x < 2 || x >= palette_side - 2) return encode_color(vec3(0.88f));
        return encode_color(plates.at(x, y) *
                            glm::mix(vec3(1), vec3(0.72f, 0.66f, 0.58f), ramp(-0.5f, 2.8f, grime.at(x, y))));
    };
    const auto mask = [&](int x, int y) {
        const float specular = between(y, 0.9f, 1) ? 0.3f : 0.75f - 0.15f * grime.at(x, y);
        return u8vec4(0, to_byte(specular), between(y, 0.85f, 0.87f) ? 255 : 0, between(y, 0.42f, 0.82f) ? 255 : 0);
    };
    return {.name = "machine",
            .albedo = std::make_shared<Image>(make_grid(plates.size, albedo)),
            .mask = std::make_shared<Image>(make_grid(plates.size, mask)),
            .mask_factor = {0, 0.35f, 1, 1},
            .roughness = 0.55f,
            .team_multiplies = true,
            .treads = true};
}

const content::Material& machine_material() {
    static const content::Material material = make_material();
    return material;
}

/// Projects each flat, painted face along its main axis, the same on both sides of the machine.
void project_plating(content::Mesh& mesh) {
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](size_t i) -> content::Vertex& { return mesh.vertices[mesh.indices[first + i]]; };
        if (corner(0).normal != corner(1).normal || corner(0).normal != corner(2).normal) continue;
        const vec3 facing = glm::abs(corner(0).normal);
        for (size_t i = 0; i < 3; ++i) {
            content::Vertex& vertex = corner(i);
            if (vertex.uv != vec2(0, paint_v) && vertex.uv != vec2(0, team_v)) continue;
            const vec3 p = glm::abs(vertex.position * vec3(1, 1, 0)) + vec3(0, 0, vertex.position.z);
            const bool is_top = facing.y > std::max(facing.x, facing.z);
            vertex.uv +=
                vec2(0.5f, 0) + uv_per_m * (is_top ? vec2(p.z, p.x) : vec2(facing.x > facing.z ? p.z : p.x, p.y));
        }
    }
}

Pen finish_of(const Pen& pen, uint32_t color, float v) {
    return pen.colored(hex_color(color)).textured({0, v});
}

} // namespace

Pen Workshop::armour() const {
    return finish_of(pen, 0x8C8F90, paint_v);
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
    project_plating(model_.levels[0].meshes[0]);
    for (content::Vertex& vertex : model_.levels[0].meshes[0].vertices) {
        if (vertex.uv.y == glow_v || vertex.position.y >= dusty_m) continue;
        const vec3 dust = glm::mix(vec3(0.72f, 0.63f, 0.5f), vec3(1), ramp(-0.1f, dusty_m, vertex.position.y));
        vertex.color = encode_color(decode_color(vertex.color) * dust);
    }
    return std::make_shared<content::Model>(std::move(model_));
}

} // namespace hg::procgen
