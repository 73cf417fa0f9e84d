#include "render/minimap/minimap.h"

#include "render/common/marked_ground.h"
#include "render/minimap/minimap.layout.h"
#include "render/minimap/shaders.h"

namespace hg::render {
namespace {

// Parts are whole blocks, so that the pool is asked for few sizes.
constexpr int block_px = 16;

constexpr float deep_water_m = 25; // At life size.

ivec2 size_of(const Minimap& minimap) {
    return {minimap.size.width, minimap.size.height};
}

/// From the north-west, as on a printed map, whatever the hour.
Lighting chart_light() {
    Lighting lighting;
    lighting.values.sky.toward_sun = glm::normalize(vec3(-0.55f, 0.7f, -0.45f));
    lighting.values.sky.sun = vec3(1.25f, 1.2f, 1.1f);
    lighting.values.sky.above = vec3(0.4f, 0.43f, 0.5f);
    lighting.values.sky.below = vec3(0.2f);
    return lighting;
}

/// Where the ray through a pixel meets the level of the camera's target; far along it, if it stays above that.
dvec2 ground_under(const Viewpoint& viewpoint, dvec2 pixel, double far_m) {
    const dvec3 start = viewpoint.point_at(pixel, viewpoint.near_m);
    const dvec3 ray = glm::normalize(viewpoint.point_at(pixel, viewpoint.near_m + viewpoint.focus_m) - start);
    const double drop_m = start.y - (viewpoint.eye + viewpoint.forward * viewpoint.focus_m).y;
    const double reach_m = far_m + viewpoint.focus_m;
    const dvec3 end = start + ray * (ray.y < 0 ? std::clamp(drop_m / -ray.y, 0.0, reach_m) : reach_m);
    return {end.x, end.z};
}

BufferId add_dots(Graph& graph, world::World& world, const glsl::Tables& tables, const Minimap& minimap) {
    const ivec2 size = size_of(minimap);
    const BufferId dots = graph.create_buffer("minimap dots", sizeof(uint32_t) * size_t(size.x) * size_t(size.y));
    graph.pass("minimap.clear").fill(dots, 0);
    if (tables.unit_count == 0 || minimap.dot_px == 0) return dots;
    Pass& pass = graph.pass("minimap.dots");
    pass.dispatch(shaders::place_dots, size_t(tables.unit_count),
                  glsl::PlaceDotsParams{.tables = tables,
                                        .roles = world.roles.upload(graph.device()),
                                        .dots = pass.write(dots),
                                        .size = size,
                                        .px_per_m = dvec2(size) / world.heights.field().size_m(),
                                        .dot_px = minimap.dot_px});
    return dots;
}

} // namespace

Rect MinimapCache::find_changes(const world::World& world, ivec2 size) {
    const std::array logs{&world.heights.changes(), &world.layers.changes(), &world.decals.changes(),
                          &world.props.changes()};
    Box changed;
    for (size_t i = 0; i < logs.size(); ++i) {
        for (const Box& region : logs[i]->catch_up(revisions_[i])) {
            changed.add(region.low);
            changed.add(region.high);
        }
    }
    if (changed.empty()) return {};

    // Filtering and slopes carry a change a little further.
    constexpr double margin_px = 3;
    const auto pixel_of = [&](vec3 corner, double shift_px) {
        const dvec2 pixel = dvec2(corner.x, corner.z) / world.heights.field().size_m() * dvec2(size) + shift_px;
        return ivec2(glm::clamp(pixel, dvec2(0), dvec2(size)));
    };
    const ivec2 first = pixel_of(changed.low, -margin_px) / block_px * block_px;
    return {first, glm::min(divide_up(pixel_of(changed.high, margin_px), block_px) * block_px, size) - first};
}

ImageId MinimapCache::add_ground(Graph& graph, const world::World& world, const MinimapRequest& request) {
    const Settings& settings = request.shot.settings;
    const ivec2 size = size_of(*request.shot.minimap);
    const std::array shown{settings.props, settings.decals, settings.water};
    Rect part = find_changes(world, size);
    if (std::exchange(shown_, shown) != shown || !ground_ || ground_.desc().size != size) {
        ground_ = gpu::Image(graph.device(), {size, Format::Rgba16F});
        part = {ivec2(0), size};
    }
    const ImageId ground = graph.import_image("minimap ground", ground_);
    if (part.empty()) return ground;
    request.stats.minimap_redrawn_px += uint32_t(part.size.x * part.size.y);

    const Box map = world.heights.bounds();
    const Camera above = Camera::top(
        {{map.low.x, map.low.y, map.low.z}, {map.high.x, map.high.y + world.props.tallest_m(), map.high.z}});
    const ImageId drawn = request.draw_ground(Viewpoint(above, size).view(part, 1), chart_light());

    const ivec2 cells = world.heights.field().cells();
    Pass& pass = graph.pass("minimap.ground");
    pass.dispatch(shaders::keep_ground, part.size,
                  glsl::KeepGroundParams{
                      .drawn = pass.sample(drawn),
                      .ground = pass.write(ground),
                      .offset = part.offset,
                      .size = part.size,
                      .heights = world.heights.image().texture(),
                      .cells = cells,
                      .cells_per_px = vec2(cells) / vec2(size),
                      .sea_level_m = shown_sea_level_m(world, settings).value_or(map.low.y - 1),
                      .deep_m = deep_water_m * world.map->detail_scale,
                  });
    return ground;
}

void MinimapCache::add(Graph& graph, world::World& world, const MinimapRequest& request, ImageId picture) {
    const Shot& shot = request.shot;
    const Minimap& minimap = *shot.minimap;
    const ImageId ground = add_ground(graph, world, request);
    const BufferId dots = add_dots(graph, world, request.tables, minimap);

    const ivec2 size = size_of(minimap);
    const dvec2 map_m = world.heights.field().size_m(), m_per_px = map_m / dvec2(size);
    Pass& pass = graph.pass("minimap.draw");
    glsl::DrawMinimapParams params{.dots = pass.read(dots),
                                   .team_colors = request.tables.team_colors,
                                   .fog = {.levels = pass.sample(request.lighting.fog_levels),
                                           .scale = dvec2(request.lighting.values.fog.scale) * m_per_px},
                                   .has_outline = minimap.shows_camera,
                                   .size = size,
                                   .offset = ivec2(minimap.x, minimap.y) - request.part.offset,
                                   .target_size = request.part.size,
                                   .ground = pass.sample(ground),
                                   .target = pass.write(picture)};
    const Viewpoint viewpoint(shot.camera, {shot.size.width, shot.size.height});
    const std::array<dvec2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    for (size_t i = 0; i < corners.size(); ++i)
        params.outline[i] =
            ground_under(viewpoint, corners[i] * dvec2(viewpoint.size), 2 * glm::length(map_m)) / m_per_px;
    pass.dispatch(shaders::draw_minimap, size, params);
}

} // namespace hg::render
