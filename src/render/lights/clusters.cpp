#include "render/lights/clusters.h"

#include "render/common/seen_ground.h"
#include "render/lights/clusters.layout.h"
#include "render/lights/shaders.h"

#include <bit>
#include <cstring>

namespace hg::render {
namespace {

using gpu::Queue;

glsl::LampClusters fit_clusters(const world::World& world, const Viewpoint& viewpoint) {
    const SeenGround seen(world, viewpoint, reach_of_detail_m(world, viewpoint));
    const dvec2 seen_m = seen.empty() ? viewpoint.focus_m * dvec2(0.1, 10) : seen.distances_m();
    const double first_m = std::max(seen_m.x, std::min(altitude_m(world, viewpoint), seen_m.y) / 2);
    const double octaves = std::max(std::log2(seen_m.y / first_m), 0.01);

    // From the picture's middle to its right edge and to its bottom edge, at the focus.
    const dvec2 middle = dvec2(viewpoint.size) / 2.0;
    const auto toward = [&](dvec2 pixel) {
        return viewpoint.point_at(pixel, viewpoint.focus_m) - viewpoint.point_at(middle, viewpoint.focus_m);
    };
    const dvec3 right = toward(middle * dvec2(2, 1)), down = toward(middle * dvec2(1, 2));
    const dvec2 half_size_m(glm::length(right), glm::length(down));
    const bool is_orthographic = viewpoint.pixel_m.y == 0;
    return {
        .eye_from_relative = glm::transpose(mat3(right / half_size_m.x, down / half_size_m.y, viewpoint.forward)),
        .half_size_m = is_orthographic ? half_size_m : dvec2(0),
        .half_size_per_m = is_orthographic ? dvec2(0) : half_size_m / viewpoint.focus_m,
        .first_slice_m = float(first_m),
        .slices_per_octave = float(glsl::lamp_slices / octaves),
    };
}

} // namespace

BufferId add_lamps(Graph& graph, world::World& world, const glsl::Tables& tables, const Viewpoint& viewpoint,
                   Lighting& lighting) {
    const float night = lighting.values.sky.night;
    if (!world.lamps.any_lit(night > 0)) return {};

    // With headroom, so that the pool is not asked for a new size whenever a lamp is added.
    const auto lamp_count = uint32_t(world.lamps.slot_count()), mask_words = divide_up(lamp_count, 32u);
    const size_t capacity = 32 * size_t(std::bit_ceil(mask_words));
    const BufferId masks = graph.create_buffer("lamp masks", glsl::band_count * capacity / 8);
    const BufferId counts = graph.create_buffer("lamp counts", sizeof(glsl::LampCounts));
    lighting.visible_lamps = graph.create_buffer("visible lamps", capacity * sizeof(glsl::VisibleLamp));
    lighting.lamp_lists =
        graph.create_buffer("lamp lists", sizeof(uint32_t) * glsl::lamp_cluster_count * (glsl::lamps_per_cluster + 1));
    glsl::LampClusters clusters = lighting.values.lamps = fit_clusters(world, viewpoint);

    Pass& clear = graph.pass("lamps.clear", Queue::Async);
    clear.fill(masks, 0);
    clear.fill(counts, 0);

    Pass& place = graph.pass("lamps.place", Queue::Async);
    clusters.lamps = place.write(lighting.visible_lamps);
    place.dispatch(shaders::place_lamps, size_t(lamp_count),
                   glsl::PlaceLampsParams{
                       .tables = tables,
                       .clusters = clusters,
                       .lamps = world.lamps.upload(graph.device(), world.units),
                       .masks = place.write(masks),
                       .counts = place.write(counts),
                       .view = viewpoint.view({ivec2(0), viewpoint.size}, 0),
                       .lamp_count = lamp_count,
                       .mask_words = mask_words,
                       .night = night,
                   });

    Pass& list = graph.pass("lamps.list", Queue::Async);
    clusters.lamps = list.read(lighting.visible_lamps);
    clusters.lists = list.write(lighting.lamp_lists);
    const uvec3 threads(glsl::lamp_columns * graph.device().capabilities().subgroup_size, glsl::lamp_rows,
                        glsl::lamp_slices);
    list.dispatch(shaders::list_lamps, threads,
                  glsl::ListLampsParams{clusters, list.read(masks), list.write(counts), mask_words});
    return counts;
}

void read_back_lamp_counts(Graph& graph, BufferId counts, std::shared_ptr<FrameStats> stats) {
    if (!counts) return;
    graph.read_back(counts, 0, sizeof(glsl::LampCounts), [stats = std::move(stats)](ByteSpan bytes) {
        glsl::LampCounts read{};
        std::memcpy(&read, bytes.data(), sizeof(read));

        // Every tile of a still has the same clusters.
        stats->visible_lamps = read.visible;
        stats->listed_lamps = read.listed;
        stats->dropped_lamps = read.dropped;
    });
}

} // namespace hg::render
