#include "render/fog/fog.h"

#include "render/common/apron.h"
#include "render/fog/fog_passes.layout.h"
#include "render/fog/shaders.h"
#include "world/fixed_point.h"
#include "world/fog/briefing.h"

#include <bit>

namespace hg::render {
namespace {

glsl::SightPlane plane_at(gpu::Address words, const world::FogGrid& grid) {
    return {words, grid.size, float(1 / grid.cell_m), grid.row_words()};
}

BufferId import_planes(Graph& graph, const world::Fog& fog) {
    return graph.import_buffer("sight", fog.planes());
}

glsl::SightPlane read_plane(Graph& graph, Pass& pass, const world::Fog& fog, int team) {
    return plane_at(pass.read(import_planes(graph, fog)) + fog.first_word(team) * sizeof(uint32_t), fog.grid());
}

} // namespace

void add_sight(Graph& graph, world::World& world, const glsl::Tables& tables) {
    world::Fog& fog = *world.fog;
    const auto teams = uint32_t(fog.desc().team_count), plane_words = uint32_t(fog.grid().plane_words());
    const BufferId circles = graph.create_buffer("sight circles", sizeof(uint32_t) * teams * plane_words);
    const BufferId planes = import_planes(graph, fog);
    graph.pass("fog.clear").fill(circles, 0);

    if (tables.unit_count > 0) {
        Pass& draw = graph.pass("fog.circles");
        draw.dispatch(shaders::draw_sight, size_t(tables.unit_count),
                      glsl::DrawSightParams{.tables = tables,
                                            .roles = world.roles.upload(graph.device()),
                                            .circles = plane_at(draw.write(circles), fog.grid()),
                                            .team_count = teams});
    }

    std::vector<uint32_t> allies(teams);
    for (uint32_t team = 0; team < teams; ++team) allies[team] = fog.allies(int(team));
    Pass& merge = graph.pass("fog.merge");
    merge.dispatch(shaders::merge_sight, ivec2(plane_words, teams),
                   glsl::MergeSightParams{merge.read(circles), fog.upload_given(graph.device()), merge.write(planes),
                                          graph.stage(allies), plane_words, teams});
    graph.read_back(planes, 0, fog.planes().size(), fog.receiver());
}

glsl::Tables add_hiding(Graph& graph, world::World& world, glsl::Tables tables, int team) {
    world::Fog& fog = *world.fog;
    Pass& pass = graph.pass("fog.hide");
    tables.sight = read_plane(graph, pass, fog, team);
    graph.read_in_later_passes(import_planes(graph, fog));
    if (tables.unit_count == 0) return tables;

    // An outgrown buffer lasts until the frame has finished.
    world::Fog::Knowledge& known = fog.knowledge(team);
    glsl::HideUnitsParams params{.tables = tables,
                                 .roles = world.roles.upload(graph.device()),
                                 .known_units = known.units.address(),
                                 .known_chunks = known.chunks.address(),
                                 .known_count = std::exchange(known.unit_count, tables.unit_count),
                                 .allies = fog.allies(team)};
    if (params.known_count == world::briefed_unit_count) {
        params.known_units = tables.units;
        params.known_chunks = tables.unit_chunks;
    }
    if (known.units.size() < tables.unit_count * sizeof(glsl::Unit)) {
        const size_t chunks = std::bit_ceil(divide_up(tables.unit_count, glsl::chunk_size));
        known.units = gpu::Buffer(graph.device(), chunks * glsl::chunk_size * sizeof(glsl::Unit));
        known.chunks = gpu::Buffer(graph.device(), chunks * sizeof(glsl::UnitChunk));
    }
    const BufferId units = graph.import_buffer("known units", known.units);
    tables.units = params.units = pass.write(units);
    tables.unit_chunks = params.chunks = pass.write(graph.import_buffer("known unit chunks", known.chunks));
    pass.dispatch(shaders::hide_units, size_t(tables.unit_count), params);
    graph.read_in_later_passes(units);
    return tables;
}

void FogFade::add(Graph& graph, const world::World& world, int team, const Shot& shot, const glsl::View& view,
                  Lighting& lighting) {
    const world::Fog& fog = *world.fog;
    const world::FogGrid& grid = fog.grid();
    const bool fits = levels_ && levels_.desc().size == grid.size;
    if (!fits) levels_ = gpu::Image(graph.device(), {grid.size, Format::R16F});
    lighting.fog_levels = graph.import_image("fog", levels_);

    Pass& pass = graph.pass("fog.fade");
    const glsl::SightPlane visible = read_plane(graph, pass, fog, team);
    const bool is_same = std::exchange(planes_, visible.words) == visible.words;
    const double elapsed_s = shot.time_s - std::exchange(time_s_, shot.time_s);

    // While the game is paused, the fog must still get where it is going.
    constexpr double paused_frame_s = 1.0 / 60;
    const double step_s = elapsed_s == 0 ? paused_frame_s : std::abs(elapsed_s);
    const bool fades = fits && is_same && step_s < fog.desc().fade_s;
    pass.dispatch(shaders::fade_fog, grid.size,
                  glsl::FadeFogParams{visible, pass.sample(fades ? lighting.fog_levels : ImageId()),
                                      pass.write(lighting.fog_levels), fades ? float(step_s / fog.desc().fade_s) : 1});

    const dvec2 size_m = dvec2(grid.size) * grid.cell_m;
    const dvec3 origin_m = world::from_fixed(view.origin);
    lighting.values.fog = {.is_island = glsl::is_island(describe_apron(world, shot.settings)),
                           .scale = 1.0 / size_m,
                           .offset = dvec2(origin_m.x, origin_m.z) / size_m};
}

} // namespace hg::render
