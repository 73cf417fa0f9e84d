#include "render/geometry/retrace.h"

#include "render/geometry/retrace.layout.h"
#include "render/geometry/shaders.h"
#include "world/fixed_point.h"

#include <bit>

namespace hg::render {
namespace {

using glsl::CullCounts;

constexpr uint32_t max_window_clusters = 1 << 18, max_window_splats = 1 << 16;

struct Culled {
    VisibleLists visible;
    BufferId splats;
};

/// Chooses levels, poses and splats exactly as the main view does.
Culled cull_apart(Graph& graph, const Geometry& geometry, const std::string& name, const glsl::View& view) {
    const Culled culled{VisibleLists(graph, geometry),
                        graph.create_buffer("splats", max_window_splats * sizeof(uvec4))};
    Pass& clear = graph.pass(name + ".clear");
    reset(clear, culled.visible);
    clear.assign(culled.splats, std::array{uvec4(0), uvec4(max_window_splats)});
    add_culling(graph, geometry, {.name = name, .view = view, .samples = culled.splats, .lists_splats = true},
                Instances::All, culled.visible);
    return culled;
}

BufferId zeroed_words(Graph& graph, Pass& pass, std::string_view name, ivec2 size) {
    const BufferId buffer = graph.create_buffer(name, size_t(size.x) * size_t(size.y) * sizeof(uint32_t));
    pass.fill(buffer, 0);
    return buffer;
}

/// A scene of nothing but the ghosts, in chunks that are always in view.
Geometry ghost_geometry(Graph& graph, Geometry geometry, const StampRequest& request) {
    constexpr auto everywhere_m = float(8 * world::max_coordinate_m);
    const glsl::UnitChunk chunk{.reach_m = everywhere_m, .largest_side_m = everywhere_m};
    glsl::Tables& tables = geometry.tables;
    tables.units = request.ghosts;
    tables.unit_chunks = graph.stage(std::vector(divide_up(request.ghost_count, glsl::chunk_size), chunk));
    tables.unit_count = request.ghost_count;
    tables.prop_chunk_count = tables.earlier_unit_count = tables.ticked_unit_count = tables.unit_states_in_use = 0;
    geometry.cluster_capacity = std::min(std::bit_ceil(request.ghost_clusters), glsl::max_stamp_jobs);
    geometry.posed_joint_capacity = 0;
    return geometry;
}

struct Stamper {
    Graph& graph;
    const OpaqueScene& scene;
    const glsl::StampRules& rules;
    const StampBuffers& stamps;

    void draw(const std::string& name, const Geometry& geometry, const VisibleLists& visible, bool are_ghosts) const {
        const BufferId list = graph.create_buffer("stamp count", sizeof(glsl::WorkList));
        const BufferId jobs = graph.create_buffer("stamp jobs", glsl::max_stamp_jobs * sizeof(glsl::StampJob));
        const auto bind = [&](Pass& pass) {
            return glsl::StampParams{.tables = geometry.tables,
                                     .view = scene.view,
                                     .counts = pass.read(visible.counts),
                                     .clusters = pass.read(visible.clusters),
                                     .rules = rules,
                                     .list = pass.write(list),
                                     .jobs = pass.write(jobs),
                                     .cluster_capacity = geometry.cluster_capacity,
                                     .are_ghosts = are_ghosts};
        };
        graph.pass(name + ".clear").assign(list, glsl::empty_work_list);

        constexpr uint32_t max_threads = 1 << 16;
        Pass& choose = graph.pass(name + ".list");
        choose.dispatch({shaders::list_stamps, geometry.variant(4)},
                        size_t(std::min(geometry.cluster_capacity, max_threads)), bind(choose));

        Pass& pass = graph.pass(name + ".draw");
        glsl::StampParams params = bind(pass);
        params.stamps = {pass.write(stamps.fills), pass.write(stamps.masks), pass.write(stamps.outline_tiles)};
        params.depth = pass.sample(scene.images.depth);
        pass.dispatch_indirect({shaders::draw_stamps, geometry.variant(4)}, list, 0, params);
    }
};

} // namespace

NearestHits add_nearest_hits(Graph& graph, Geometry geometry, const glsl::View& window, const TerrainDraw& terrain) {
    geometry.cluster_capacity = std::min(geometry.cluster_capacity, max_window_clusters);
    geometry.settings.culling = true;
    const Culled culled = cull_apart(graph, geometry, "pick", window);
    Pass& clear = graph.pass("pick.clear");
    const NearestHits hits{zeroed_words(graph, clear, "hit depths", window.size),
                           zeroed_words(graph, clear, "hit instances", window.size)};

    // Two rounds take the place of a 64-bit atomic, which some devices lack.
    const gpu::Kernel kernel(shaders::find_hits, geometry.variant(1));
    const size_t lanes = graph.device().capabilities().subgroup_size;
    for (const bool names_instances : {false, true}) {
        Pass& pass = graph.pass("pick.trace");
        glsl::HitParams params{.tables = geometry.tables,
                               .terrain = terrain.values,
                               .view = window,
                               .counts = pass.read(culled.visible.counts),
                               .clusters = pass.read(culled.visible.clusters),
                               .splats = pass.read(culled.splats),
                               .depths = pass.write(hits.depths),
                               .instances = names_instances ? pass.write(hits.instances) : 0,
                               .cluster_capacity = geometry.cluster_capacity,
                               .source = glsl::hits_of_clusters};
        params.terrain.apron = {}; // Its patches collapse, so it cannot be picked.
        pass.dispatch_indirect(kernel, culled.visible.counts, offsetof(CullCounts, clusters), params);
        params.source = glsl::hits_of_splats;
        pass.dispatch(kernel, 16 * lanes, params);
        params.source = glsl::hits_of_ground;
        if (!names_instances && terrain.values.patch_count > 0)
            pass.dispatch(kernel, std::min(terrain.values.patch_count, glsl::max_work_groups) * lanes, params);
    }
    return hits;
}

StampBuffers add_stamps(Graph& graph, const Geometry& geometry, const OpaqueScene& scene, const StampRequest& request) {
    const bool has_outlines = request.rules.outlined_count > 0, has_ghosts = request.ghost_count > 0;
    const bool has_silhouettes = request.rules.silhouette_model_count > 0;
    if (!has_outlines && !has_ghosts && !has_silhouettes) return {};

    const ivec2 size = scene.view.size;
    Pass& clear = graph.pass("stamps.clear");
    StampBuffers stamps{.masks = zeroed_words(graph, clear, "stamp masks", size)};
    if (has_ghosts || has_silhouettes) stamps.fills = zeroed_words(graph, clear, "stamp fills", size);
    if (has_outlines)
        stamps.outline_tiles = zeroed_words(graph, clear, "outline tiles", divide_up(size, glsl::outline_tile_px));

    const Stamper stamper{graph, scene, request.rules, stamps};
    if (has_outlines || has_silhouettes) stamper.draw("stamps", geometry, scene.visible, false);
    if (has_ghosts) {
        const Geometry ghosts = ghost_geometry(graph, geometry, request);
        stamper.draw("ghosts", ghosts, cull_apart(graph, ghosts, "ghosts", scene.view).visible, true);
    }
    return stamps;
}

} // namespace hg::render
