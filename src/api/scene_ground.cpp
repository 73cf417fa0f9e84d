// The calls of Scene that read and change the ground.
#include "api/convert.h"
#include "api/state.h"
#include "world/fog/edits.h"

namespace hg {
namespace {

using api::require_finite, api::require_positive, world::Edit;

const vec4 packed_earth(0.23f, 0.17f, 0.1f, 1);

// Of a road's width, or a pad's shorter side.
constexpr float soft_edge_share = 0.2f;

// Far less than would overflow a float.
constexpr double max_decal_reach_m = 1e7;

// Under fog a road comes into sight in pieces, each this many widths long.
constexpr double piece_widths = 4;
constexpr double max_pieces = 4096; // Of one stretch.

Box square_around(MapPoint centre, float reach_m) {
    const vec3 middle(centre.x, 0, centre.z);
    return {middle - reach_m, middle + reach_m};
}

void check_brush(const Brush& brush) {
    require_finite("a brush", {brush.centre.x, brush.centre.z, brush.hardness});
    require_positive("a brush's radius", brush.radius_m);
}

/// The change must leave the ground beyond its reach as it is.
void sculpt(world::World& world, MapPoint centre, float reach_m, Edit::Kind kind,
            const std::function<float(dvec2, float)>& change) {
    const auto apply = [=, &world] { world.sculpt(square_around(centre, reach_m), change); };
    submit_edit(world, {to_glm(centre), reach_m, apply, kind});
}

std::vector<dvec2> road_points(const RoadDesc& road, bool in_pieces) {
    std::vector<dvec2> points;
    for (const MapPoint point : road.points) {
        const dvec2 to = to_glm(point), from = points.empty() ? to : points.back();
        const double pieces = glm::distance(from, to) / (piece_widths * road.width_m);
        for (int i = 1; in_pieces && i + 0.25 < pieces && pieces < max_pieces; ++i)
            points.push_back(glm::mix(from, to, i / pieces));
        points.push_back(to);
    }
    return points;
}

float strength_of(const Brush& brush, dvec2 position) {
    const auto share = float(glm::distance(position, to_glm(brush.centre)) / brush.radius_m);
    return 1 - glm::smoothstep(std::clamp(brush.hardness, 0.0f, 0.999f), 1.0f, share);
}

/// A decal of that kind, or of packed earth, about a centre. Its v axis is its u axis turned clockwise.
content::Decal centred_decal(const Scene::State& scene, DecalKindId kind, Color tint, dvec2 centre, vec2 u_direction,
                             vec2 size_m) {
    if (kind && (kind.generation != scene.serial || kind.index >= scene.world.decals.kinds().size())) {
        fail("the decal kind was not added to this scene");
    }
    require_finite("a decal's place and tint", {centre.x, centre.y, u_direction.x, tint.r, tint.g, tint.b, tint.a});
    require_positive("a decal's width", size_m.x);
    require_positive("a decal's length", size_m.y);
    if (std::max({std::abs(centre.x), std::abs(centre.y), double(size_m.x), double(size_m.y)}) > max_decal_reach_m)
        fail("a decal, road or pad must lie within {} km of the origin, and be at most that long",
             max_decal_reach_m / 1000);
    const vec2 u_axis = u_direction * size_m.x, v_axis = vec2(-u_direction.y, u_direction.x) * size_m.y;
    return {.kind = kind ? kind.index : world::Decals::plain_kind,
            .corner_m = centre - dvec2(u_axis + v_axis) / 2.0,
            .u_axis_m = u_axis,
            .v_axis_m = v_axis,
            .tint = to_glm(tint) * (kind ? vec4(1) : packed_earth)};
}

template <typename T> void check_patch(const GridPatch<T>& patch, ivec2 grid_size) {
    const auto [width, height] = patch.size;
    if (std::min(patch.x, patch.y) < 0 || std::min(width, height) < 1 || width > grid_size.x - patch.x ||
        height > grid_size.y - patch.y) {
        fail("{}x{} values at ({}, {}) are not part of a grid of {}x{}", width, height, patch.x, patch.y, grid_size.x,
             grid_size.y);
    }
    if (patch.values.size() != size_t(width) * size_t(height))
        fail("a patch of {}x{} cannot have {} values", width, height, patch.values.size());
}

vec2 east_turned_by(float yaw) {
    return {std::cos(yaw), -std::sin(yaw)};
}

} // namespace

float Scene::ground_height(MapPoint point) const {
    require_finite("a point of the map", {point.x, point.z});
    return state_->world.heights.field().height_at(to_glm(point));
}

std::optional<Position> Scene::cast_ray(const Ray& ray) const {
    require_finite("a ray's origin", {ray.origin.x, ray.origin.y, ray.origin.z});
    const dvec3 origin = to_glm(ray.origin), direction = to_glm(ray.direction);
    require_positive("the length of a ray's direction", glm::length(direction));
    const world::Heights& heights = state_->world.heights;
    const std::optional<double> along = heights.tree().cast_ray(heights.field(), origin, direction);
    return along ? std::optional(to_position(origin + *along * direction)) : std::nullopt;
}

void Scene::raise_ground(const Brush& brush, float height_m) {
    require_finite("the height to raise by", {height_m});
    check_brush(brush);
    sculpt(state_->world, brush.centre, brush.radius_m, Edit::Kind::Raise,
           [=](dvec2 position, float before_m) { return before_m + height_m * strength_of(brush, position); });
}

void Scene::flatten_ground(const Brush& brush, float level_m) {
    require_finite("the level to flatten to", {level_m});
    check_brush(brush);
    sculpt(state_->world, brush.centre, brush.radius_m, Edit::Kind::Level,
           [=](dvec2 position, float before_m) { return glm::mix(before_m, level_m, strength_of(brush, position)); });
}

void Scene::paint_ground(const Brush& brush, size_t layer, float strength) {
    api::require_within("a paint's strength", strength, 0, 1);
    check_brush(brush);
    world::Layers& layers = state_->world.layers;
    layers.check_layer(layer);
    const auto paint = [=, &layers] {
        layers.paint(layer, square_around(brush.centre, brush.radius_m),
                     [&](dvec2 position) { return strength * strength_of(brush, position); });
    };
    submit_edit(state_->world, {to_glm(brush.centre), brush.radius_m, paint, Edit::Kind::Paint});
}

void Scene::set_ground_heights(const GridPatch<float>& heights_m) {
    const content::Heightfield& field = state_->world.heights.field();
    check_patch(heights_m, field.heights_m.size);
    for (const float height_m : heights_m.values) require_finite("the ground's heights", {height_m});
    const ivec2 corner(heights_m.x, heights_m.y), size = to_glm(heights_m.size);
    const dvec2 low = (dvec2(corner) - 0.5) * field.cell_m, high = low + dvec2(size) * field.cell_m;
    state_->world.sculpt({{low.x, 0, low.y}, {high.x, 0, high.y}}, [&](dvec2 position, float) {
        const ivec2 at = ivec2(glm::round(position / field.cell_m)) - corner;
        return heights_m.values[size_t(at.y) * size_t(size.x) + size_t(at.x)];
    });
}

void Scene::set_ground_weights(size_t layer, const GridPatch<uint8_t>& weights) {
    world::Layers& layers = state_->world.layers;
    layers.check_layer(layer);
    check_patch(weights, layers.layers()[layer].source.weights.size);
    layers.set_weights(layer, {weights.x, weights.y}, to_glm(weights.size), weights.values);
}

DecalKindId Scene::add_decal_kind(const DecalKindDesc& kind) {
    require_finite("a decal's glow", {kind.glow});
    const content::DecalKind converted{.albedo = api::to_image(kind.albedo, "a decal's albedo"),
                                       .normal = api::to_image(kind.normal, "a decal's normal map"),
                                       .glow = kind.glow};
    return {state_->world.decals.add_kind(converted), state_->serial};
}

std::vector<DecalId> Scene::add_decals(std::span<const DecalDesc> decals) {
    std::vector<content::Decal> checked;
    for (const DecalDesc& decal : decals) {
        checked.push_back(centred_decal(*state_, decal.kind, decal.tint, to_glm(decal.centre),
                                        east_turned_by(decal.yaw), to_glm(decal.size_m)));
        require_finite("a decal's repeats", {decal.repeats.x, decal.repeats.y, decal.feather.x, decal.feather.y});
        checked.back().repeats = to_glm(decal.repeats);
        checked.back().feather = to_glm(decal.feather);
    }
    std::vector<DecalId> ids;
    ids.reserve(checked.size());
    for (const content::Decal& decal : checked) ids.push_back(world::add_decals(state_->world, {&decal, 1}));
    return ids;
}

DecalId Scene::add_road(const RoadDesc& road) {
    // Each stretch runs on past its ends and fades there, so that bends are filled and pictures blend.
    std::vector<content::Decal> stretches;
    const std::vector<dvec2> points = road_points(road, state_->world.fog.has_value());
    for (size_t i = 1; i < points.size(); ++i) {
        const dvec2 from = points[i - 1], to = points[i];
        if (from == to) continue;
        const vec2 along = glm::normalize(to - from), size_m(road.width_m, glm::distance(from, to) + road.width_m);
        content::Decal stretch =
            centred_decal(*state_, road.kind, road.tint, (from + to) / 2.0, {along.y, -along.x}, size_m);
        stretch.repeats = size_m / road.width_m;
        stretch.feather = soft_edge_share * road.width_m / size_m;
        stretches.push_back(stretch);
    }
    if (stretches.empty()) fail("a road needs at least two different points");
    return world::add_decals(state_->world, stretches);
}

DecalId Scene::add_pad(const PadDesc& pad) {
    const vec2 east = east_turned_by(pad.yaw), size_m = to_glm(pad.size_m);
    const float edge_m = soft_edge_share * std::min(size_m.x, size_m.y);
    content::Decal decal = centred_decal(*state_, pad.kind, pad.tint, to_glm(pad.centre), east, size_m + edge_m);
    decal.feather = edge_m / (size_m + edge_m);
    const float level_m = pad.height_m.value_or(ground_height(pad.centre));
    require_finite("a pad's height", {level_m});

    // Every cell that the pad touches must be level, however coarse the cells are.
    const float cell_reach_m = 1.5f * float(state_->world.heights.field().cell_m), bank_m = 2 * edge_m + cell_reach_m;
    sculpt(state_->world, pad.centre, glm::length(size_m) / 2 + cell_reach_m + bank_m, Edit::Kind::Level,
           [=](dvec2 position, float before_m) {
               const vec2 offset = position - to_glm(pad.centre);
               const vec2 local(glm::dot(offset, east), glm::dot(offset, vec2(-east.y, east.x)));
               const float outside_m = glm::length(glm::max(glm::abs(local) - size_m / 2.0f, 0.0f));
               return glm::mix(level_m, before_m, glm::smoothstep(cell_reach_m, cell_reach_m + bank_m, outside_m));
           });
    return world::add_decals(state_->world, {&decal, 1});
}

void Scene::remove_decals(std::span<const DecalId> decals) {
    world::remove_decals(state_->world, decals);
}

} // namespace hg
