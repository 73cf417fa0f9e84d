#include "render/geometry/forward_lists.h"

#include "render/common/prefix_sum.h"
#include "render/geometry/shaders.h"

#include <bit>

namespace hg::render {
namespace {

constexpr size_t most_triangles = 1 << 24;

// Lists are sized for at least this many patches, so that a moving camera does not ask the pool for new sizes.
constexpr uint32_t least_patches = 1 << 13;

// No device need start more workgroups than 65,535 in a row.
constexpr uint32_t blocks_per_row = 128;

} // namespace

void TriangleList::draw(Pass& pass, const gpu::RasterState& state, glsl::ForwardParams params,
                        uint32_t class_index) const {
    params.source = glsl::source_triangles;
    params.ids = pass.read(ids);
    pass.draw_indirect(state, draws, class_index * sizeof(uvec4), params);
}

TriangleList add_triangle_list(Graph& graph, const Geometry& geometry, const std::string& name, const glsl::View& view,
                               const glsl::Terrain& terrain, const VisibleLists& visible, const Selection& selection) {
    const uint32_t slot_count = std::bit_ceil(std::max(terrain.patch_count, least_patches)) + geometry.cluster_capacity;
    const uint32_t block_count = divide_up(slot_count, glsl::slots_per_block);
    const uint32_t offset_count = glsl::class_count * block_count + 1;
    const size_t id_capacity = std::min(size_t(slot_count) << glsl::triangle_bits, most_triangles);

    const BufferId masks = graph.create_buffer("triangle masks", slot_count * sizeof(uvec4));
    const BufferId offsets = graph.create_buffer("triangle offsets", offset_count * sizeof(uint32_t));
    const TriangleList list{graph.create_buffer("triangle ids", id_capacity * sizeof(uint32_t)),
                            graph.create_buffer("triangle draws", (glsl::class_count + 1) * sizeof(uvec4))};
    const auto bind = [&](Pass& pass) {
        return glsl::SelectParams{
            .tables = geometry.tables,
            .terrain = terrain,
            .view = view,
            .counts = pass.write(visible.counts),
            .clusters = pass.read(visible.clusters),
            .tile_depths = pass.read(selection.tile_depths),
            .masks = pass.write(masks),
            .offsets = pass.write(offsets),
            .ids = pass.write(list.ids),
            .draws = pass.write(list.draws),
            .cluster_capacity = geometry.cluster_capacity,
            .id_capacity = uint32_t(id_capacity),
            .block_count = block_count,
            .phase = selection.phase,
            .tests_frustum = geometry.settings.culling,
            .wants_blended = selection.wants_blended,
        };
    };
    graph.pass(name + ".clear offsets").fill(offsets, 0);

    Pass& select = graph.pass(name + ".select triangles");
    const glsl::SelectParams params = bind(select);
    if (selection.phase != glsl::phase_rest && terrain.patch_count > 0) {
        select.dispatch({shaders::forward_select, geometry.variant(4, true)},
                        size_t(terrain.patch_count) * graph.device().capabilities().subgroup_size, params);
    }
    select.dispatch_indirect({shaders::forward_select, geometry.variant(4)}, visible.counts,
                             offsetof(glsl::CullCounts, clusters), params);

    // The total is also the last offset, so its list is only a place to put it until the draws are written.
    add_prefix_sum(graph, name + ".sum triangles", offsets, offset_count, list.draws, 0);

    Pass& write = graph.pass(name + ".list triangles");
    write.dispatch({shaders::forward_list, geometry.variant(4)},
                   uvec3(blocks_per_row * glsl::slots_per_block, divide_up(block_count, blocks_per_row), 1),
                   bind(write));
    return list;
}

} // namespace hg::render
