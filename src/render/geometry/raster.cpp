#include "render/geometry/raster.h"

#include "render/geometry/merge_tiles.layout.h"
#include "render/geometry/raster.layout.h"
#include "render/geometry/shaders.h"

#include <algorithm>

namespace hg::render {
namespace {

using glsl::CullCounts, glsl::RasterParams, glsl::TileCounts;

static_assert(offsetof(TileCounts, draw) == glsl::draw_offset && offsetof(TileCounts, spills) == glsl::spills_offset);

// Where listing a triangle by tile becomes cheaper than sweeping it in one thread.
constexpr int small_triangle_px_on_cpu = 2;
constexpr int small_triangle_px_on_gpu = 6;
constexpr int small_depth_triangle_px_on_gpu = 8;

// Room in the lists. What does not fit is drawn more slowly, but is not lost.
constexpr size_t triangles_per_tile_with_ids = 12;
constexpr size_t triangles_per_tile_of_depth = 4;
constexpr size_t list_entries_per_triangle_on_gpu = 16;
constexpr size_t list_entries_per_triangle_on_cpu = 32;

// One size class each, but for the two largest and the two smallest.
constexpr std::array<uint32_t, max_phases> fine_phases{0x03, 0x04, 0x08, 0x10, 0x20, 0xC0};

// From higher up, too little is hidden to pay for a second phase.
constexpr float max_occlusion_pitch = pi / 6;

/// The passes of one view.
struct Rasteriser {
    Graph& graph;
    const Geometry& geometry;
    const ViewTarget& target;
    const VisibleLists& visible;
    const TileLists& tiles;
    glsl::Terrain terrain{};

    BufferId tile_depths; ///< After the earlier phases.

    bool uses_hardware() const {
        return target.has_ids() && geometry.settings.large_triangles == LargeTriangles::Hardware;
    }

    int small_triangle_px() const {
        if (geometry.settings.small_triangle_px >= 0) return geometry.settings.small_triangle_px;
        if (graph.device().capabilities().is_cpu) return small_triangle_px_on_cpu;
        return target.has_ids() ? small_triangle_px_on_gpu : small_depth_triangle_px_on_gpu;
    }

    gpu::Kernel kernel(const gpu::Shader& with_ids, const gpu::Shader& depth_only, bool draws_terrain = false) const {
        return {target.has_ids() ? with_ids : depth_only, geometry.variant(target.sample_count, draws_terrain)};
    }

    RasterParams bind(Pass& pass, uint32_t phase = glsl::phase_all) const {
        for (const BufferId list : {tiles.counts, tiles.triangles, tiles.cut_outs, tiles.lengths, tiles.lists})
            pass.write(list);
        glsl::Tiles bound = tiles.bind(pass);
        bound.bin_jobs = pass.write(tiles.bin_jobs);
        bound.spills = pass.write(tiles.spills);

        return {
            .tables = geometry.tables,
            .terrain = terrain,
            .view = target.view,
            .target = target.bind(pass),
            .tiles = bound,
            .counts = pass.write(visible.counts),
            .clusters = pass.read(visible.clusters),
            .tile_depths = pass.read(tile_depths ? tile_depths : tiles.lengths), // lavapipe may load from it anyway.
            .cluster_capacity = geometry.cluster_capacity,
            .phase = phase,
            .tests_frustum = geometry.settings.culling,
            .small_triangle_px = small_triangle_px(),
            .lists_tiles = !uses_hardware(),
        };
    }

    void reset_tiles(Pass& pass) const {
        pass.assign(
            tiles.counts,
            TileCounts{.bin_jobs = glsl::empty_work_list, .draw = {0, 1, 0, 0}, .spills = glsl::empty_work_list});
        pass.fill(tiles.lengths, 0);
    }

    void draw(uint32_t phase) const {
        Pass& pass = graph.pass(target.name + ".rasterise");
        const RasterParams params = bind(pass, phase);
        if ((phase & glsl::phase_first) && terrain.patch_count > 0) {
            constexpr size_t patch_triangles = 2 * glsl::patch_quads * glsl::patch_quads;
            const gpu::Capabilities& device = graph.device().capabilities();
            const size_t threads = std::min(terrain.patch_count, glsl::max_work_groups) *
                                   (device.is_cpu ? device.subgroup_size : patch_triangles);
            pass.dispatch(kernel(shaders::raster_ids, shaders::raster_depth, true), threads, params);
        }
        pass.dispatch_indirect(kernel(shaders::raster_ids, shaders::raster_depth), visible.counts,
                               offsetof(CullCounts, clusters), params);

        Pass& large = graph.pass(target.name + ".large triangles");
        if (uses_hardware()) {
            const gpu::Variant variant = geometry.variant(target.sample_count);
            large.draw_to({.size = target.view.size, .samples = int(target.sample_count)});
            large.draw_indirect({{shaders::large_triangles_vert, variant}, {shaders::large_triangles_frag, variant}},
                                tiles.counts, offsetof(TileCounts, draw), bind(large, phase));
        } else {
            large.dispatch_indirect(kernel(shaders::bin_ids, shaders::bin_depth), tiles.counts,
                                    offsetof(TileCounts, bin_jobs), bind(large, phase));
            Pass& spilled = graph.pass(target.name + ".large triangles");
            spilled.dispatch_indirect(kernel(shaders::spill_ids, shaders::spill_depth), tiles.counts,
                                      offsetof(TileCounts, spills), bind(spilled));
        }
    }

    void merge_tiles(uint32_t phase = glsl::phase_all, BufferId next_tile_depths = {}) const {
        Pass& pass = graph.pass(target.name + ".merge tiles");
        const int lanes_per_tile = LANES_PER_TILE(int(graph.device().capabilities().subgroup_size), glsl::tile_size);
        const ivec2 threads = divide_up(target.view.size, glsl::tile_size) * ivec2(lanes_per_tile, 1);
        RasterParams params = bind(pass, phase);
        params.next_tile_depths = pass.write(next_tile_depths);
        pass.dispatch(kernel(shaders::merge_tiles_ids, shaders::merge_tiles_depth), threads, params);
    }

    /// Draws what is listed, and notes how far each tile reaches.
    void end_phase(uint32_t phase) {
        const BufferId depths = graph.create_buffer("tile depths", tiles.tile_count * sizeof(uint32_t));
        graph.pass(target.name + ".clear tiles").fill(depths, UINT32_MAX);
        merge_tiles(phase, depths);
        tile_depths = depths;
    }
};

/// Another phase costs a GPU more than it saves. It pays on a CPU if hidden triangles would have their alpha tested.
std::vector<uint32_t> choose_phases(const gpu::Capabilities& device, const Geometry& geometry, const glsl::View& view) {
    if (!culls_hidden_clusters(geometry.settings, view)) return {glsl::phase_all};
    if (device.is_cpu && (geometry.flags_in_use & glsl::material_cut_out))
        return {fine_phases.begin(), fine_phases.end()};
    return {glsl::phase_occluders, glsl::phase_rest};
}

} // namespace

bool culls_hidden_clusters(const Settings& settings, const glsl::View& view) {
    return settings.occlusion && view.forward.y > -std::sin(max_occlusion_pitch);
}

TileLists::TileLists(Graph& graph, const Geometry& geometry, ivec2 size, size_t triangles_per_tile) {
    const ivec2 grid = divide_up(size, glsl::tile_size);
    tile_count = size_t(grid.x) * size_t(grid.y);
    constexpr size_t least_triangles = 1 << 16, most_triangles = size_t(1) << glsl::bin_job_triangle_bits;
    const size_t capacity = std::clamp(tile_count * triangles_per_tile, least_triangles, most_triangles);
    const size_t list_entries_per_triangle =
        graph.device().capabilities().is_cpu ? list_entries_per_triangle_on_cpu : list_entries_per_triangle_on_gpu;
    values = {.triangle_capacity = uint32_t(capacity),
              .job_capacity = uint32_t(2 * capacity),
              .list_capacity = uint32_t(list_entries_per_triangle *
                                        std::clamp<size_t>(capacity / tile_count, 2, triangles_per_tile)),
              .columns = grid.x};

    counts = graph.create_buffer("tile counts", sizeof(TileCounts));
    triangles = graph.create_buffer("large triangles", capacity * sizeof(glsl::Triangle));
    if (geometry.flags_in_use & (glsl::material_cut_out | glsl::material_blended)) {
        cut_outs = graph.create_buffer("cut-outs", capacity * sizeof(glsl::CutOut));
    }
    bin_jobs = graph.create_buffer("bin jobs", values.job_capacity * sizeof(uint32_t));
    spills = graph.create_buffer("spills", values.job_capacity * sizeof(uvec2));
    lengths = graph.create_buffer("tile lengths", tile_count * sizeof(uint32_t));
    lists = graph.create_buffer("tile lists", (tile_count * values.list_capacity + 1) * sizeof(uint32_t));
}

glsl::Tiles TileLists::bind(Pass& pass) const {
    glsl::Tiles bound = values;
    bound.counts = pass.read(counts);
    bound.triangles = pass.read(triangles);
    bound.cut_outs = pass.read(cut_outs);
    bound.lengths = pass.read(lengths);
    bound.lists = pass.read(lists);
    return bound;
}

Visibility add_visibility(Graph& graph, const Geometry& geometry, std::string_view name, const glsl::View& view,
                          const TerrainDraw& terrain) {
    const size_t sample_bytes = padded_pixel_count(view.size) * 4 * sizeof(uint64_t);
    Visibility result{
        .target = {.name = std::string(name),
                   .view = view,
                   .samples = graph.create_buffer("samples", sample_bytes),
                   .pitch = view.size.x},
        .visible = VisibleLists(graph, geometry),
        .tiles = TileLists(graph, geometry, view.size, triangles_per_tile_with_ids),
    };
    Rasteriser rasteriser{graph, geometry, result.target, result.visible, result.tiles, terrain.values};

    Pass& clear = graph.pass(result.target.name + ".clear");
    clear.fill(result.target.samples, 0);
    reset(clear, result.visible);
    rasteriser.reset_tiles(clear);
    add_culling(graph, geometry, result.target, Instances::All, result.visible);

    const std::vector<uint32_t> phases = choose_phases(graph.device().capabilities(), geometry, view);
    for (const uint32_t phase : phases) {
        rasteriser.draw(phase);
        result.phase_counts.push_back(result.tiles.counts);
        if (phase == phases.back()) break;
        rasteriser.end_phase(phase);
        result.tiles.counts = graph.create_buffer("tile counts", sizeof(TileCounts));
        rasteriser.reset_tiles(graph.pass(result.target.name + ".clear tiles"));
    }

    // Walking a tile's list once for all of its rows saves a CPU more than writing the samples out costs it.
    if (graph.device().capabilities().is_cpu) rasteriser.merge_tiles();
    return result;
}

void add_tile_merge(Graph& graph, const Geometry& geometry, const Visibility& visibility) {
    Rasteriser{graph, geometry, visibility.target, visibility.visible, visibility.tiles}.merge_tiles();
}

DepthDrawer::DepthDrawer(Graph& graph, const Geometry& geometry, int side)
    : graph_(graph), geometry_(geometry), visible_{VisibleLists(graph, geometry), VisibleLists(graph, geometry)},
      tiles_{TileLists(graph, geometry, ivec2(side), triangles_per_tile_of_depth),
             TileLists(graph, geometry, ivec2(side), triangles_per_tile_of_depth)} {}

BufferId DepthDrawer::draw(const DepthView& request) {
    const ViewTarget target{
        .name = request.name,
        .view = request.view,
        .sample_count = 1,
        .samples = request.depths,
        .first_byte = request.first_texel * sizeof(uint32_t),
        .offset = request.offset,
        .wrap_mask = request.side - 1,
        .pitch = request.side,
    };
    const size_t set = turn_++ % tiles_.size();
    const VisibleLists& visible = visible_[set];
    const Rasteriser rasteriser{graph_, geometry_, target, visible, tiles_[set]};

    Pass& clear = graph_.pass(target.name + ".clear lists");
    reset(clear, visible);
    rasteriser.reset_tiles(clear);
    add_culling(graph_, geometry_, target, request.instances, visible);
    rasteriser.draw(glsl::phase_all);
    rasteriser.merge_tiles();
    return visible.counts;
}

} // namespace hg::render
