#pragma once

#include "gpu/context.h"

#include <filesystem>
#include <map>
#include <optional>

namespace hg::gpu {

/// The formats that a raster pipeline draws to.
struct TargetFormats {
    std::vector<Format> colors;
    std::optional<Format> depth;
    int samples = 1;

    auto operator<=>(const TargetFormats&) const = default;
};

struct ComputePipeline {
    VkPipeline handle = VK_NULL_HANDLE;
    uvec3 group_size{1};
};

/// Builds each pipeline once, and keeps the driver's compiled code on disk between runs.
class Pipelines {
public:
    Pipelines(const Context& context, VkPipelineLayout layout);
    Pipelines(const Pipelines&) = delete;
    Pipelines& operator=(const Pipelines&) = delete;
    ~Pipelines();

    /// Builds those that are missing, on all cores.
    void prepare(std::vector<Kernel> kernels);

    const ComputePipeline& compute(const Kernel& kernel);
    VkPipeline raster(const RasterState& state, const TargetFormats& formats);

    size_t count() const { return compute_.size() + raster_.size(); }

private:
    ComputePipeline build(const Kernel& kernel) const;
    void save_cache() const;

    const Context& context_;
    VkPipelineLayout layout_;
    std::filesystem::path cache_file_;
    size_t cached_bytes_ = 0;
    VkPipelineCache cache_ = VK_NULL_HANDLE;
    std::map<Kernel, ComputePipeline> compute_;
    std::map<std::pair<RasterState, TargetFormats>, VkPipeline> raster_;
};

} // namespace hg::gpu
