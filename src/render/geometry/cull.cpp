#include "render/geometry/cull.h"

#include "render/common/prefix_sum.h"
#include "render/geometry/cull.layout.h"
#include "render/geometry/shaders.h"

#include <bit>

namespace hg::render {
namespace {

using glsl::CullCounts, glsl::empty_work_list;

// cull_instances.glsl and choose_pose.glsl reach these lists by their offsets.
static_assert(offsetof(CullCounts, clusters) == 16 && offsetof(CullCounts, posed_joints) == 48);

uint32_t unit_chunk_count(const glsl::Tables& tables) {
    return divide_up(tables.unit_count, glsl::chunk_size);
}

/// With headroom, so that the pool is not asked for a new size whenever a unit is added.
size_t chunk_list_bytes(const glsl::Tables& tables) {
    return std::bit_ceil(size_t(tables.prop_chunk_count) + unit_chunk_count(tables)) * sizeof(uint32_t);
}

} // namespace

VisibleLists::VisibleLists(Graph& graph, const Geometry& geometry)
    : counts(graph.create_buffer("cull counts", sizeof(CullCounts))),
      chunks(graph.create_buffer("visible chunks", chunk_list_bytes(geometry.tables))),
      chunk_offsets(graph.create_buffer("chunk offsets", chunk_list_bytes(geometry.tables))),
      clusters(
          graph.create_buffer("visible clusters", (size_t(geometry.cluster_capacity) + geometry.posed_joint_capacity) *
                                                      sizeof(glsl::VisibleCluster))) {}

uint32_t posed_joint_capacity(size_t joint_count) {
    static_assert(sizeof(glsl::VisibleCluster) == 3 * sizeof(vec4));
    return joint_count == 0 ? 0 : uint32_t(std::min<size_t>(std::bit_ceil(joint_count), glsl::max_posed_joints));
}

void reset(Pass& pass, const VisibleLists& lists) {
    pass.assign(lists.counts,
                CullCounts{.chunks = empty_work_list, .clusters = empty_work_list, .posed_joints = empty_work_list});
}

void add_culling(Graph& graph, const Geometry& geometry, const ViewTarget& target, Instances instances,
                 const VisibleLists& lists) {
    const glsl::Tables& tables = geometry.tables;
    const bool has_props = instances != Instances::Units && geometry.settings.props;
    const uint32_t first_chunk = has_props ? 0 : tables.prop_chunk_count;
    const uint32_t end_chunk = tables.prop_chunk_count + (instances == Instances::Props ? 0 : unit_chunk_count(tables));
    if (first_chunk == end_chunk) return;

    const auto bind = [&](Pass& pass, uint32_t step) {
        return glsl::CullParams{
            .tables = tables,
            .view = target.view,
            .target = target.bind(pass),
            .counts = pass.write(lists.counts),
            .visible_chunks = pass.write(lists.chunks),
            .chunk_offsets = pass.write(lists.chunk_offsets),
            .clusters = pass.write(lists.clusters),
            .cluster_capacity = geometry.cluster_capacity,
            .first_chunk = first_chunk,
            .chunk_count = end_chunk - first_chunk,
            .step = step,
            .tests_frustum = geometry.settings.culling,
            .wind = instances == Instances::Props ? vec2(0) : geometry.wind, // Still casters are cached.
            .wind_phase = geometry.wind_phase,
            .main_eye = geometry.main_view.origin,
            .main_pixel_m = geometry.main_view.pixel_m,
            .posed_joint_capacity = geometry.posed_joint_capacity,
        };
    };
    const auto cull_instances = [&](std::string_view name, uint32_t step) {
        const gpu::Shader& shader = target.lists_splats ? shaders::forward_cull
                                    : target.has_ids()  ? shaders::cull_instances_ids
                                                        : shaders::cull_instances_depth;
        Pass& pass = graph.pass(target.name + std::string(name));
        pass.dispatch_indirect({shader, geometry.variant(target.sample_count)}, lists.counts,
                               offsetof(CullCounts, chunks), bind(pass, step));
    };

    const uint32_t first_step = target.has_ids() ? glsl::cull_step_count : glsl::cull_step_append;
    Pass& pass = graph.pass(target.name + ".cull chunks");
    pass.dispatch(shaders::cull_chunks, size_t(end_chunk - first_chunk), bind(pass, first_step));
    cull_instances(".cull instances", first_step);
    if (target.has_ids()) {
        add_prefix_sum(graph, target.name + ".sum clusters", lists.chunk_offsets, end_chunk - first_chunk, lists.counts,
                       offsetof(CullCounts, clusters));
        cull_instances(".list clusters", glsl::cull_step_write);
    }
    if (instances == Instances::Props || geometry.posed_joint_capacity == 0) return;

    Pass& posing = graph.pass(target.name + ".pose joints");
    posing.dispatch_indirect(shaders::pose_joints, lists.counts, offsetof(CullCounts, posed_joints), bind(posing, 0));
}

} // namespace hg::render
