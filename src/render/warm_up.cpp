#include "render/warm_up.h"

#include "core/profile.h"
#include "plain_kernels.h"

namespace hg::render {
namespace {

std::vector<gpu::Kernel> geometry_kernels(const Geometry& geometry, bool has_wide_atomics) {
    const gpu::Variant ids = geometry.variant(4), depth = geometry.variant(1);
    std::vector<gpu::Kernel> kernels;
    if (has_wide_atomics) {
        kernels = {{geometry.own(shaders::shade_listed), ids},
                   {shaders::classify, ids},
                   {geometry.own(shaders::shade_listed), geometry.shading_variant(true)},
                   {shaders::classify, geometry.shading_variant(true)},
                   {shaders::raster_ids, ids},
                   {shaders::raster_ids, geometry.variant(4, true)},
                   {shaders::cull_instances_ids, ids},
                   {shaders::merge_tiles_ids, ids},
                   {shaders::bin_ids, ids},
                   {shaders::spill_ids, ids},
                   shaders::resolve};
    }
    kernels.insert(kernels.end(), {{shaders::raster_depth, depth},
                                   {shaders::cull_instances_depth, depth},
                                   {shaders::merge_tiles_depth, depth},
                                   {shaders::bin_depth, depth},
                                   {shaders::spill_depth, depth},
                                   {shaders::find_hits, depth},
                                   {shaders::forward_cull, ids},
                                   {shaders::list_stamps, ids},
                                   {shaders::draw_stamps, ids},
                                   shaders::cull_chunks,
                                   shaders::pose_joints});
    return kernels;
}

} // namespace

void warm_up(gpu::Device& device, const Geometry& geometry) {
    HG_ZONE("build kernels");
    if (device.capabilities().is_cpu) return;
    std::vector<gpu::Kernel> kernels = geometry_kernels(geometry, device.capabilities().has_wide_atomics);
    for (const gpu::Shader* shader : shaders::plain_kernels) kernels.emplace_back(*shader);
    device.pipelines().prepare(std::move(kernels));
}

} // namespace hg::render
