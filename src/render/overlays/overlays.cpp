#include "render/overlays/overlays.h"

#include "render/common/marked_ground.h"
#include "render/overlays/overlay_parts.h"
#include "render/overlays/shaders.h"

#include <bit>

namespace hg::render {
namespace {

static_assert(glsl::ring_kind_count == ring_kinds && glsl::ramp_size == max_ramp_colors &&
              glsl::outline_color_count == max_outline_colors && glsl::no_owner == Territories::nobody);

constexpr float dash_period = 18, dashes_per_s = 1.5f;

uint32_t shape_count(const OverlayList& list) {
    return list ? uint32_t(list->size() / sizeof(glsl::ShapeDesc)) : 0;
}

glsl::Unit as_unit(const Ghost& ghost) {
    const auto [x, y, z, w] = ghost.rotation;
    const vec4 rotation = glm::normalize(vec4(x, y, z, w));
    return {.position = world::to_fixed(dvec3(ghost.position.x, ghost.position.y, ghost.position.z)),
            .model_and_scale = ghost.model.index | glm::packHalf2x16({0, ghost.scale}),
            .rotation = {glm::packSnorm2x16({rotation.x, rotation.y}), glm::packSnorm2x16({rotation.z, rotation.w})},
            .state = ghost.is_blocked};
}

StampRequest stamp_request(Graph& graph, world::World& world, const Shot& shot) {
    const Overlays::State& parts = shot.overlays->state();
    std::vector<uint32_t> models(parts.silhouette_models.size());
    std::ranges::transform(parts.silhouette_models, models.begin(), &ModelId::index);
    std::vector<glsl::Unit> ghosts(parts.ghosts.size());
    std::ranges::transform(parts.ghosts, ghosts.begin(), as_unit);

    StampRequest request{
        .rules = {.outlined = graph.stage(parts.outlined),
                  .unit_generations = world.units.generations(),
                  .prop_generations = parts.outlined.empty() ? 0 : world.props.upload_generations(graph.device()),
                  .silhouette_models = graph.stage(models),
                  .outlined_count = uint32_t(parts.outlined.size()),
                  .silhouette_model_count = uint32_t(models.size()),
                  .silhouette_teams = parts.silhouette_teams,
                  .least_silhouette_px = 0.5f * float(shot.settings.icon_px)},
        .ghosts = graph.stage(ghosts),
        .ghost_count = uint32_t(ghosts.size()),
    };
    for (const Ghost& ghost : parts.ghosts) request.ghost_clusters += world.models.cluster_count(ghost.model.index);
    return request;
}

/// Dashes keep about their length on the screen, but change it in steps, so that they do not slide with every zoom.
float dash_length_m(const Shot& shot, const glsl::View& view) {
    const auto [eye, target] = std::pair(shot.camera.eye, shot.camera.target);
    const auto focus_m = float(std::hypot(eye.x - target.x, eye.y - target.y, eye.z - target.z));
    const float length_px = dash_period * shot.overlays->state().inks.scale;
    return std::exp2(std::round(2 * std::log2(length_px * glm::dot(view.pixel_m, vec2(1, focus_m)))) / 2);
}

} // namespace

bool shows_overlays(const Shot& shot) {
    if (!shot.overlays || !shot.settings.overlays) return false;
    const Overlays::State& parts = shot.overlays->state();
    return std::ranges::any_of(parts.shapes, shape_count) || !parts.outlined.empty() ||
           !parts.silhouette_models.empty() || !parts.ghosts.empty() || parts.values.cells || parts.territories.cells ||
           parts.placement.cells;
}

struct OverlayPainter::Bins {
    glsl::ShapeBins values{};
    BufferId shapes, words;
};

gpu::Address OverlayPainter::upload(gpu::Device& device, const OverlayList& list) {
    if (!list) return 0;
    const auto found = std::ranges::find(copies_, list, &Copy::source);
    return (found != copies_.end() ? *found : copies_.emplace_back(Copy{list, device.make_buffer(*list)}))
        .buffer.address();
}

OverlayPainter::Bins OverlayPainter::add_bins(Graph& graph, world::World& world, const OverlaysRequest& request) {
    const Overlays::State& parts = request.shot.overlays->state();
    uint32_t count = 0;
    for (const OverlayList& list : parts.shapes) count += shape_count(list);
    if (count == 0) return {};

    const ivec2 grid = divide_up(request.view.size, glsl::shape_bin_px);
    const uint32_t capacity = std::max(std::bit_ceil(count), 1024u), words_per_bin = 1 + capacity / 32;
    const Bins bins{{.words_per_bin = words_per_bin, .columns = grid.x},
                    graph.create_buffer("shapes", capacity * sizeof(glsl::Shape)),
                    graph.create_buffer("shape bins", sizeof(uint32_t) * words_per_bin * size_t(grid.x * grid.y))};
    graph.pass("overlays.clear").fill(bins.words, 0);

    Pass& pass = graph.pass("overlays.place");
    glsl::PlaceShapesParams params{.tables = request.tables,
                                   .view = request.view,
                                   .bins = {pass.write(bins.shapes), pass.write(bins.words), words_per_bin, grid.x},
                                   .generations = world.units.generations(),
                                   .roles = world.roles.upload(graph.device()),
                                   .ground = marked_ground(world, request.shot.settings, request.view),
                                   .scale = parts.inks.scale,
                                   .icon_px = float(request.shot.settings.icon_px)};
    for (const OverlayList& list : parts.shapes) {
        params.descs = upload(graph.device(), list);
        params.count = shape_count(list);
        if (list) pass.dispatch(shaders::place_shapes, size_t(params.count), params);
        params.first += params.count;
    }
    return bins;
}

void OverlayPainter::add(Graph& graph, world::World& world, const OverlaysRequest& request, ImageId picture) {
    const Shot& shot = request.shot;
    if (!shows_overlays(shot)) return copies_.clear();
    const Overlays::State& parts = shot.overlays->state();
    std::erase_if(copies_, [&](const Copy& copy) {
        return std::ranges::count(parts.shapes, copy.source) == 0 && copy.source != parts.values.cells &&
               copy.source != parts.territories.cells && copy.source != parts.placement.cells;
    });

    const StampBuffers stamps = request.stamp(stamp_request(graph, world, shot));
    Bins bins = add_bins(graph, world, request);
    const auto bind_grid = [&](const GridPart& part) {
        glsl::CellGrid grid = part.values;
        grid.cells = upload(graph.device(), part.cells);
        return grid;
    };

    Pass& pass = graph.pass("overlays.draw");
    bins.values.shapes = pass.read(bins.shapes);
    bins.values.words = bins.words ? pass.read(bins.words) : graph.stage(std::vector{0u});
    glsl::FogLevels fog = request.lighting.values.fog;
    fog.levels = pass.sample(request.lighting.fog_levels);
    pass.dispatch(shaders::draw_overlays, request.view.size,
                  glsl::DrawOverlaysParams{.view = request.view,
                                           .team_colors = request.tables.team_colors,
                                           .bins = bins.values,
                                           .stamps = stamps.read(pass),
                                           .values = bind_grid(parts.values),
                                           .territories = bind_grid(parts.territories),
                                           .placement = bind_grid(parts.placement),
                                           .inks = parts.inks,
                                           .ground = marked_ground(world, shot.settings, request.view),
                                           .fog = fog,
                                           .dash_m = dash_length_m(shot, request.view),
                                           .dash_phase = float(glm::fract(shot.time_s * dashes_per_s)),
                                           .depth = pass.sample(request.depth),
                                           .water = pass.sample(request.water),
                                           .picture = pass.sample(picture),
                                           .target = pass.write(picture)});
}

} // namespace hg::render
