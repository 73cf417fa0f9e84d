#include "render/water/water.h"

#include "core/color.h"
#include "render/common/apron.h"
#include "render/common/fog_team.h"
#include "render/common/in_view.h"
#include "render/water/find_ground.h"
#include "render/water/shaders.h"
#include "world/fixed_point.h"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

namespace hg::render {
namespace {

// The mirror is filtered at half the size.
constexpr int filter_px = 4;

using glm::dmat4, glm::dvec4;

// The albedos that daylight shows as the palette's #0F3F5C and, over sand, #4FBFB0.
// Maps give colours that their games blend in only partly; at full strength the sea would look like paint.
constexpr float brightest_deep_water = 0.05f;

const vec3 default_deep_color(0.006f, 0.043f, 0.088f), default_shallow_color(0.04f, 0.185f, 0.17f);
constexpr float default_deep_m = 18;

// The strength of the sun's path. By day it would only whiten the sea.
constexpr float high_sheen = 0.00012f, low_sheen = 0.0021f;

// At life size.
constexpr double foam_side_m = 15, far_foam_side_m = 83, gust_side_m = 1370, streak_side_m = 4100;
constexpr double long_swell_stretch = 4.3;
constexpr double lapping_period_s = 9;

bool sees_pond(const glsl::View& view, const PondDesc& pond) {
    const vec3 centre(pond.centre.x, pond.level_m, pond.centre.z);
    const vec3 reach = vec3(0.5f, 0, 0.5f) * std::hypot(pond.size_m.x, pond.size_m.y);
    return is_in_view(view, Box{centre - reach, centre + reach});
}

/// Whether any corner of the picture looks past the map's edge, or over the horizon while another looks down.
bool sees_beyond_map(const world::World& world, const Viewpoint& viewpoint, double level_m) {
    bool looks_down = false, leaves_map = false;
    for (const dvec2 corner : {dvec2(0, 0), dvec2(0, 1), dvec2(1, 0), dvec2(1, 1)}) {
        const dvec3 near = viewpoint.point_at(corner * dvec2(viewpoint.size), viewpoint.near_m);
        const dvec3 ray =
            viewpoint.point_at(corner * dvec2(viewpoint.size), viewpoint.near_m + viewpoint.focus_m) - near;
        const dvec3 hit = near + ray * ((level_m - near.y) / ray.y);
        looks_down = looks_down || ray.y < 0;
        leaves_map = leaves_map || ray.y >= 0 || !world.heights.bounds().reaches_on_map(hit, 0);
    }
    return looks_down && leaves_map;
}

/// How far away the nearest sea in view is, roughly, but within `range_m`. Any sea beyond the map counts as in view.
double nearest_sea_m(const world::World& world, const Viewpoint& viewpoint, float level_m, dvec2 range_m) {
    const glsl::View view = viewpoint.view({{0, 0}, viewpoint.size}, 0);
    const vec3 eye(viewpoint.eye);
    const Box map = world.heights.bounds();
    const float edge_m = std::min({eye.x - map.low.x, map.high.x - eye.x, eye.z - map.low.z, map.high.z - eye.z});
    double nearest_m = std::min(double(edge_m), range_m.y), found_m = 0;
    const auto is_nearer = [&](Box box) {
        if (box.low.y > level_m) return false;
        box.low.y = box.high.y = level_m;
        found_m = glm::distance(eye, glm::clamp(eye, box.low, box.high));
        return found_m < 0.98 * nearest_m && is_in_view(view, box);
    };
    while (nearest_m > range_m.x && any_ground(world.heights, is_nearer)) nearest_m = found_m;
    return std::max(nearest_m, range_m.x);
}

std::vector<glsl::Pond> ponds_in_view(const world::Sea& sea, const glsl::View& view) {
    const dvec3 origin = world::from_fixed(view.origin);
    std::vector<glsl::Pond> ponds;
    for (const auto& [slot, pond] : sea.ponds()) {
        if (!sees_pond(view, pond)) continue;
        ponds.push_back({.centre = {pond.centre.x - origin.x, pond.centre.z - origin.z},
                         .heading = world::heading_of(pond.yaw),
                         .half_size_m = vec2(pond.size_m.x, pond.size_m.y) / 2.0f,
                         .level_m = float(pond.level_m - origin.y),
                         .fountain = pond.fountain,
                         .color = {pond.color.r, pond.color.g, pond.color.b},
                         .is_round = pond.is_round});
    }
    return ponds;
}

float nearest_level_m(const world::Sea& sea, dvec3 target) {
    const auto distance_m = [&](const auto& entry) {
        return std::hypot(entry.second.centre.x - target.x, entry.second.centre.z - target.z);
    };
    return std::ranges::min_element(sea.ponds(), {}, distance_m)->second.level_m;
}

/// Shallows keep the hue that a map gives its deep water.
vec3 shallow_color_of(vec3 deep_color) {
    const float tropical = glm::smoothstep(0.0f, 0.5f, 1 - deep_color.r / std::max(deep_color.b, 1e-4f));
    return glm::mix(1.8f * deep_color, default_shallow_color, 0.45f * tropical);
}

/// A strategy camera seldom faces the sun, so the sea also mirrors a faint light that is drawn round towards the top of
/// the picture, on the sun's side.
vec3 toward_sheen(const Viewpoint& viewpoint, vec3 toward_sun) {
    const vec3 forward = viewpoint.forward;
    const vec2 ahead = glm::normalize(vec2(forward.x, forward.z - 1e-4f)), right(-ahead.y, ahead.x);
    const vec2 bearing = glm::normalize(ahead + 0.65f * right * glm::dot(right, vec2(toward_sun.x, toward_sun.z)));
    const float height = glm::clamp(-0.75f * forward.y, 0.12f, 0.55f), level = std::sqrt(1 - height * height);
    return {level * bearing.x, height, level * bearing.y};
}

} // namespace

int water_reach_px(const Viewpoint& viewpoint) {
    return std::max(std::min(viewpoint.size.x, viewpoint.size.y) / 24, 48) + filter_px;
}

bool sees_water(const world::World& world, const Viewpoint& viewpoint) {
    const std::optional<content::Water>& sea = world.map->water;
    if (sea && sea->opaque) return false;
    const glsl::View view = viewpoint.view({{0, 0}, viewpoint.size}, 0);
    if (std::ranges::any_of(world.sea.ponds(), [&](const auto& entry) { return sees_pond(view, entry.second); }))
        return true;
    if (!sea || viewpoint.eye.y <= sea->level_m) return false;

    const float heave_m = world.sea.wave_height_m() + world.map->detail_scale;
    return sees_beyond_map(world, viewpoint, sea->level_m) || any_ground(world.heights, [&](Box box) {
               if (box.low.y > sea->level_m + heave_m) return false;
               box.low.y = sea->level_m - heave_m;
               box.high.y = sea->level_m + heave_m;
               return is_in_view(view, box);
           });
}

Water::Water(Graph& graph, const world::World& world, WaterCaches& caches, Shore& shore, const Shot& shot,
             const Viewpoint& viewpoint, const glsl::View& view, bool is_still)
    : graph_(graph), world_(world), breakers_(caches.breakers), viewpoint_(viewpoint), view_(view),
      sea_(world.map->water ? &*world.map->water : nullptr), time_s_(shot.time_s), fog_team_(fog_team(world, shot)),
      apron_(describe_apron(world, shot.settings)), origin_m_(world::from_fixed(view.origin)),
      ponds_(ponds_in_view(world.sea, view)),
      level_m_(sea_ ? sea_->level_m
                    : nearest_level_m(world.sea, viewpoint.eye + viewpoint.forward * viewpoint.focus_m)),
      waves_(caches.waves.add(graph, world.sea, time_s_)) {
    if (sea_ && shot.settings.shore) shore_ = shore.add(graph, world, viewpoint, time_s_, is_still);
}

glsl::Tiling Water::tiling(uint32_t picture, int texels, double side_m, dvec2 axis, dvec2 velocity_mps) const {
    const dvec2 point = (dvec2(origin_m_.x, origin_m_.z) - velocity_mps * time_s_) / side_m;
    const dvec2 uv(glm::dot(point, axis), glm::dot(point, dvec2(-axis.y, axis.x)));

    // The first texel's centre lies on the origin.
    return {axis / side_m, glm::fract(uv + 0.5 / texels), picture, float(texels / side_m)};
}

glsl::Tiling Water::tiling(Pass& pass, ImageId picture, double life_side_m, dvec2 axis, double life_speed_mps) const {
    const double scale = world_.map->detail_scale;
    return tiling(pass.sample(picture), graph_.size(picture).x, life_side_m * scale, axis,
                  axis * life_speed_mps * scale);
}

glsl::Waters Water::bind(Pass& pass) const {
    const content::Heightfield& field = world_.heights.field();
    const dvec2 origin(origin_m_.x, origin_m_.z);
    const float side_m = world_.sea.swell().side_m;
    return {
        .ponds = ponds_.empty() ? 0 : graph_.stage(ponds_),
        .pond_count = uint32_t(ponds_.size()),
        .has_sea = sea_ != nullptr,
        .level_m = float(level_m_ - origin_m_.y),
        .scale = world_.map->detail_scale,
        .wave_height_m = world_.sea.wave_height_m(),
        .swell = {tiling(pass, waves_.swell, side_m, world::swell_axis(0)),
                  tiling(pass, waves_.swell, side_m, world::swell_axis(1))},
        .heights = world_.heights.image().texture(),
        .cells = field.cells(),
        .origin_cells = origin / field.cell_m,
        .cell_m = float(field.cell_m),
        .origin_height_m = float(origin_m_.y),
        .apron = apron_,
        .shore = tiling(pass.sample(shore_.later), graph_.size(shore_.later).x, shore_.side_m),
        .earlier_shore = pass.sample(shore_.earlier),
        .shore_blend = shore_.blend,
        .shore_centre = shore_.centre_m - origin,
        .shore_reach_m = shore_.reach_m,
        .shore_strength = shore_.strength,
    };
}

ImageId Water::add_surface() {
    surface_ = graph_.create_image("water surface", {view_.size, Format::Rg32F});
    Pass& pass = graph_.pass("water.surface");
    pass.dispatch(shaders::water_surface, view_.size,
                  glsl::WaterSurfaceParams{bind(pass), view_, pass.write(surface_)});
    return surface_;
}

float Water::mirror_strength() const {
    const dvec2 fade_m = dvec2(400, 800) * double(world_.map->detail_scale);
    const dvec2 picture_m = dvec2(viewpoint_.pixel_m) * double(viewpoint_.size.y);

    // A low view across land may have no water but on its horizon.
    double distance_m = viewpoint_.focus_m;
    if (picture_m.y > 0 && ponds_.empty())
        distance_m = std::max(distance_m, nearest_sea_m(world_, viewpoint_, level_m_, fade_m / picture_m.y));
    return 1 - float(glm::smoothstep(fade_m.x, 0.999 * fade_m.y, picture_m.x + picture_m.y * distance_m));
}

/// Divides heights in the mirror's depth, so that the steepest ray keeps a positive one.
double Water::mirror_steepness() const {
    return viewpoint_.pixel_m.y > 0 ? 1 + viewpoint_.pixel_m.y * glm::length(dvec2(viewpoint_.size)) / 2
                                    : viewpoint_.focus_m + viewpoint_.eye.y - level_m_;
}

std::optional<glsl::View> Water::mirror_view(Rect part) const {
    const double level_m = level_m_ - viewpoint_.eye.y;
    if (mirror_strength() == 0 || level_m >= 0) return {};
    const dmat4 reflect = glm::scale(glm::translate(dmat4(1), {0, 2 * level_m, 0}), {1, -1, 1});
    const dmat4 halve = glm::translate(glm::scale(dmat4(1), {0.5, 0.5, 1}), dvec3(-part.offset, 0));
    const dmat4 matrix = halve * viewpoint_.screen_from_eye * reflect;

    // The near plane is the water itself, which clips all that is under it (Lengyel, "Oblique View Frustum Depth
    // Projection and Clipping").
    const dvec4 depth_row = glm::row(matrix, 3) - dvec4(0, 1, 0, -level_m) / mirror_steepness();
    glsl::View view = make_view(viewpoint_.eye, glm::row(matrix, 2, depth_row), {{0, 0}, divide_up(part.size, 2)});
    view.winding = -1;
    view.forward = view_.forward * vec3(1, -1, 1);
    view.error_px = 2 * view_.error_px;
    view.pixel_m = 2.0f * view_.pixel_m;
    return view;
}

void Water::bind_ripples(Pass& pass, glsl::WaterParams& params) const {
    const std::vector<uint32_t>& pictures = world_.sea.ripple_textures();
    for (size_t i = 0; i < std::min(pictures.size(), size_t(glsl::max_ripples)); ++i) {
        if (pictures[i] == 0) continue;
        const content::Ripples& ripples = sea_->ripples[i];
        params.ripples[i] =
            tiling(pictures[i], world_.textures.size(pictures[i]).x, ripples.repeat_m, {1, 0}, ripples.velocity_mps);
        params.ripples_are_normals = true;
    }
    if (params.ripples_are_normals) return;
    params.ripples[0] = tiling(pass, waves_.chop, 0.41 * waves_.chop_side_m, world::heading_of(0.9f), 0.25);
    params.ripples[1] = tiling(pass, waves_.chop, 0.23 * waves_.chop_side_m, world::heading_of(3.1f), 0.15);
}

void Water::bind_sprites(glsl::WaterParams& params) const {
    FoamSpriteList list(view_, level_m_, world_.sea.wave_height_m() + 0.5f * world_.map->detail_scale);
    for (const auto& [ship, wake] : world_.sea.wakes()) {
        if (!fog_team_ || world_.fog->sight_at(*fog_team_, wake.ship_m) == Sight::Visible) list.add_wake(wake, time_s_);
    }
    if (sea_) {
        // They give way to the simulation's own breakers.
        const float surf = std::min(std::sqrt(world_.sea.wind().speed_mps / 8), 1.2f);
        list.add_breakers(breakers_.generators(world_), time_s_, [&](dvec2 point_m) {
            const float inside =
                1 - glm::smoothstep(0.65f, 1.0f, float(glm::distance(point_m, shore_.centre_m)) / shore_.reach_m);
            return surf * (1 - 0.3f * shore_.strength * inside);
        });
    }
    if (list.sprites().empty()) return;
    params.sprites = graph_.stage(list.sprites());
    params.tile_sprites = graph_.stage(list.tile_lists());
}

ImageId Water::add_color(const Lighting& lighting, const SceneImages& scene, const SceneImages& mirror) {
    const ImageId target = graph_.create_image("color with water", graph_.desc(scene.color));
    std::optional<vec3> own_color = sea_ ? sea_->color : std::nullopt;
    if (own_color) *own_color *= std::min(brightest_deep_water / std::max(luminance(*own_color), 1e-6f), 1.0f);
    const std::optional<float> own_deep_m = sea_ ? sea_->deep_m : std::nullopt;
    const float yaw = world_.sea.wind().yaw;

    // Under an evening sun, blue water would turn to slate.
    const glsl::Sky& sky = lighting.values.sky;
    const vec3 light = sky.above + sky.sun * sky.toward_sun.y;
    const float lowness = std::max(1 - glm::smoothstep(glsl::lowest_light_height, 0.5f, sky.toward_sun.y), sky.night);
    const vec3 balance = world_.daylight.plain ? vec3(1) : glm::max(luminance(light) / light, 1.0f);
    Pass& pass = graph_.pass("water.shade");
    glsl::WaterParams params{
        .lighting = lighting.bind(pass),
        .waters = bind(pass),
        .view = view_,
        .chop = {tiling(pass, waves_.chop, waves_.chop_side_m, world::heading_of(yaw - 0.3f)),
                 tiling(pass, waves_.chop, 1.37 * waves_.chop_side_m, world::heading_of(yaw + 0.4f))},
        .foam = tiling(pass, waves_.foam_pattern, foam_side_m, world::heading_of(2), 0.12),
        .gusts = tiling(pass, waves_.foam_pattern, gust_side_m, world::heading_of(2.3f), 3),
        .far_foam = tiling(pass, waves_.foam_pattern, far_foam_side_m, world::heading_of(0.7f), 0.3),
        .long_swell = tiling(pass, waves_.swell, long_swell_stretch * world_.sea.swell().side_m, world::swell_axis(0)),
        .streaks = tiling(pass, waves_.foam_pattern, streak_side_m, world::heading_of(yaw + pi / 2)),
        .toward_sheen = toward_sheen(viewpoint_, sky.toward_sun),
        .sheen = world_.daylight.plain || viewpoint_.pixel_m.y == 0 ? 0.0f : glm::mix(high_sheen, low_sheen, lowness),
        .wind_mps = world_.sea.wind().speed_mps,
        .phase = 2 * pi * float(glm::fract(time_s_ / lapping_period_s)),
        .clear_m = own_deep_m.value_or(default_deep_m * world_.map->detail_scale),
        .deep_color = own_color.value_or(default_deep_color) * balance,
        .shallow_color = (own_color ? shallow_color_of(*own_color) : default_shallow_color) * balance,
        .surface = pass.sample(surface_),
        .color = pass.sample(scene.color),
        .submerged = pass.sample(scene.submerged),
        .bed_depth = pass.sample(scene.bed_depth),
        .mirror = pass.sample(mirror.color),
        .mirror_depth = pass.sample(mirror.depth),
        .mirror_strength = mirror_strength(),
        .reach_px = float(water_reach_px(viewpoint_) - filter_px),
        .mirror_steepness = float(mirror_steepness()),
        .target = pass.write(target),
    };
    bind_ripples(pass, params);
    bind_sprites(params);
    pass.dispatch(shaders::water, view_.size, params);
    return target;
}

} // namespace hg::render
