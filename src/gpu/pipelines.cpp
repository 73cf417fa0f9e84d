#include "gpu/pipelines.h"

#include "core/error.h"
#include "core/files.h"
#include "core/jobs.h"
#include "core/text.h"
#include "gpu/rehearsal.h"
#include "gpu/shared.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <mutex>

namespace hg::gpu {
namespace {

/// The specialisation constants that every shader may use, by their IDs.
std::map<uint32_t, uint32_t> device_constants(const Capabilities& device) {
    constexpr uint32_t team_size_on_gpu = 128;
    return {{glsl::constant_subgroup_size, device.subgroup_size},
            {glsl::constant_is_cpu, device.is_cpu},
            {glsl::constant_team_size, device.is_cpu ? device.subgroup_size : team_size_on_gpu}};
}

/// One shader of a pipeline under construction. It points into itself.
class Stage {
public:
    Stage(const Context& context, const Kernel& kernel, VkShaderStageFlagBits stage)
        : device_(context.handles().device) {
        for (uint32_t id = 0; id < kernel.variant.size(); ++id) define(id, kernel.variant[id]);
        for (const auto& [id, value] : device_constants(context.capabilities())) define(id, value);
        constants_ = {uint32_t(entries_.size()), entries_.data(), values_.size() * sizeof(uint32_t), values_.data()};

        const VkShaderModuleCreateInfo module{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                              .codeSize = kernel.shader->code.size_bytes(),
                                              .pCode = kernel.shader->code.data()};
        info_ = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                 .stage = stage,
                 .pName = "main",
                 .pSpecializationInfo = &constants_};
        context.check(vkCreateShaderModule(device_, &module, nullptr, &info_.module), "load a shader");
    }
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage() { vkDestroyShaderModule(device_, info_.module, nullptr); }

    const VkPipelineShaderStageCreateInfo& info() const { return info_; }

private:
    void define(uint32_t id, uint32_t value) {
        entries_.push_back({id, uint32_t(values_.size() * sizeof(value)), sizeof(value)});
        values_.push_back(value);
    }

    VkDevice device_;
    std::vector<VkSpecializationMapEntry> entries_;
    std::vector<uint32_t> values_;
    VkSpecializationInfo constants_{};
    VkPipelineShaderStageCreateInfo info_;
};

/// Reads a compute shader's one execution mode, its local size, which the device's constants may specialise.
uvec3 group_size_of(const Shader& shader, const Capabilities& device) {
    constexpr uint32_t header_words = 5, op_execution_mode = 16, op_constant = 43, op_decorate = 71,
                       op_execution_mode_id = 331;
    uvec3 ids(0), size(1);
    for (size_t at = header_words; at < shader.code.size(); at += shader.code[at] >> 16) {
        const uint32_t* words = &shader.code[at];
        const uint32_t op = words[0] & 0xFFFF;
        if (op == op_execution_mode) return {words[3], words[4], words[5]};
        if (op == op_execution_mode_id) ids = {words[3], words[4], words[5]};
        for (int axis = 0; axis < 3; ++axis) {
            if (op == op_constant && words[2] == ids[axis]) size[axis] = words[3];
            if (op == op_decorate && words[1] == ids[axis]) size[axis] = device_constants(device).at(words[3]);
        }
    }
    return size;
}

VkPipelineColorBlendAttachmentState blending(Blend blend) {
    const VkBlendFactor kept = blend == Blend::Add ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    const VkBlendOp operation = blend == Blend::Max ? VK_BLEND_OP_MAX : VK_BLEND_OP_ADD;
    return {.blendEnable = blend != Blend::None,
            .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstColorBlendFactor = kept,
            .colorBlendOp = operation,
            .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = kept,
            .alphaBlendOp = operation,
            .colorWriteMask = 0xF};
}

/// The stencil's value is dynamic.
VkPipelineDepthStencilStateCreateInfo depth_and_stencil(const RasterState& state) {
    const VkStencilOpState tag{.passOp = VK_STENCIL_OP_REPLACE, .compareOp = VK_COMPARE_OP_ALWAYS, .writeMask = 0xFF};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = state.depth != DepthTest::None,
            .depthWriteEnable = state.depth == DepthTest::Write,
            .depthCompareOp = state.depth == DepthTest::Equal     ? VK_COMPARE_OP_EQUAL
                              : state.depth == DepthTest::Farther ? VK_COMPARE_OP_LESS
                                                                  : VK_COMPARE_OP_GREATER_OR_EQUAL,
            .stencilTestEnable = state.stencil.has_value(),
            .front = tag,
            .back = tag};
}

size_t checksum(ByteSpan bytes) {
    return std::hash<std::string_view>()(as_text(bytes));
}

/// The cache file ends with a checksum, because drivers do not all survive a damaged one.
Bytes read_cache(const std::filesystem::path& path) try {
    Bytes bytes = read_file(path);
    size_t stored = 0;
    if (bytes.size() < sizeof(stored)) return {};
    std::memcpy(&stored, &bytes[bytes.size() - sizeof(stored)], sizeof(stored));
    bytes.resize(bytes.size() - sizeof(stored));
    return stored == checksum(bytes) ? bytes : Bytes();
} catch (const Error&) {
    return {};
}

} // namespace

Pipelines::Pipelines(const Context& context, VkPipelineLayout layout)
    : context_(context), layout_(layout),
      cache_file_(cache_folder() / fmt::format("pipelines-{:x}", checksum(as_bytes(context.capabilities().name)))) {
    const Bytes bytes = read_cache(cache_file_);
    cached_bytes_ = bytes.size();
    const VkPipelineCacheCreateInfo cache{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                          .initialDataSize = bytes.size(),
                                          .pInitialData = bytes.data()};
    check(vkCreatePipelineCache(context.handles().device, &cache, nullptr, &cache_), "create the pipeline cache");
}

Pipelines::~Pipelines() {
    try {
        save_cache();
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): without a cache the next start is only slower.
    }
    VkDevice device = context_.handles().device;
    for (const auto& [key, pipeline] : compute_) vkDestroyPipeline(device, pipeline.handle, nullptr);
    for (const auto& [key, pipeline] : raster_) vkDestroyPipeline(device, pipeline, nullptr);
    vkDestroyPipelineCache(device, cache_, nullptr);
}

void Pipelines::save_cache() const {
    size_t size = 0;
    check(vkGetPipelineCacheData(context_.handles().device, cache_, &size, nullptr), "measure the pipeline cache");
    if (size == cached_bytes_) return;
    Bytes bytes(size + sizeof(size_t));
    check(vkGetPipelineCacheData(context_.handles().device, cache_, &size, bytes.data()), "read the pipeline cache");
    const size_t sum = checksum({bytes.data(), size});
    std::memcpy(&bytes[size], &sum, sizeof(sum));
    std::filesystem::create_directories(cache_file_.parent_path());
    write_file(cache_file_, bytes);
}

ComputePipeline Pipelines::build(const Kernel& kernel) const {
    const Stage stage(context_, kernel, VK_SHADER_STAGE_COMPUTE_BIT);
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stage.info(), .layout = layout_};
    ComputePipeline pipeline{.group_size = group_size_of(*kernel.shader, context_.capabilities())};
    context_.check(vkCreateComputePipelines(context_.handles().device, cache_, 1, &info, nullptr, &pipeline.handle),
                   fmt::format("compile {}", kernel.shader->name));
    context_.name(VK_OBJECT_TYPE_PIPELINE, pipeline.handle, kernel.shader->name);
    return pipeline;
}

void Pipelines::prepare(std::vector<Kernel> kernels) {
    std::erase_if(kernels, [&](const Kernel& kernel) { return compute_.contains(kernel); });
    if (kernels.empty()) return;
    std::ranges::sort(kernels, std::greater(),
                      [](const Kernel& kernel) { return std::pair(kernel.shader->code.size(), kernel); });
    kernels.erase(std::unique(kernels.begin(), kernels.end()), kernels.end());
    if (context_.capabilities().is_cpu) rehearse(context_, kernels);

    // Each job takes the largest that is left, whatever its own index.
    std::mutex mutex;
    std::atomic<size_t> next = 0;
    parallel_for(kernels.size(), [&](size_t) {
        const Kernel& kernel = kernels[next++];
        const ComputePipeline pipeline = build(kernel);
        const std::lock_guard lock(mutex);
        compute_[kernel] = pipeline;
    });
}

const ComputePipeline& Pipelines::compute(const Kernel& kernel) {
    const auto found = compute_.find(kernel);
    return found != compute_.end() ? found->second : compute_.emplace(kernel, build(kernel)).first->second;
}

VkPipeline Pipelines::raster(const RasterState& state, const TargetFormats& formats) {
    std::pair key(state, formats);
    if (state.stencil) key.first.stencil = 0;
    if (const auto found = raster_.find(key); found != raster_.end()) return found->second;

    const Stage vertex(context_, state.vertex, VK_SHADER_STAGE_VERTEX_BIT);
    const Stage fragment(context_, state.fragment, VK_SHADER_STAGE_FRAGMENT_BIT);
    const std::array stages{vertex.info(), fragment.info()};

    std::vector<VkFormat> colors(formats.colors.size());
    std::ranges::transform(formats.colors, colors.begin(), to_vulkan);
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = uint32_t(colors.size()),
        .pColorAttachmentFormats = colors.data(),
        .depthAttachmentFormat = formats.depth ? to_vulkan(*formats.depth) : VK_FORMAT_UNDEFINED,
        .stencilAttachmentFormat =
            formats.depth == Format::Depth32Stencil8 ? to_vulkan(Format::Depth32Stencil8) : VK_FORMAT_UNDEFINED,
    };
    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = state.draws_points ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo rasterisation{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VkSampleCountFlagBits(formats.samples)};
    const VkPipelineDepthStencilStateCreateInfo depth = depth_and_stencil(state);
    const std::vector blends(colors.size(), blending(state.blend));
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = uint32_t(blends.size()),
                                                    .pAttachments = blends.data()};
    const std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                    VK_DYNAMIC_STATE_STENCIL_REFERENCE};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = uint32_t(dynamic_states.size()),
                                                   .pDynamicStates = dynamic_states.data()};
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &rendering,
        .stageCount = uint32_t(stages.size()),
        .pStages = stages.data(),
        .pVertexInputState = &input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &rasterisation,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = layout_,
    };
    VkPipeline pipeline = VK_NULL_HANDLE;
    context_.check(vkCreateGraphicsPipelines(context_.handles().device, cache_, 1, &info, nullptr, &pipeline),
                   fmt::format("compile {}", state.fragment.shader->name));
    context_.name(VK_OBJECT_TYPE_PIPELINE, pipeline, state.fragment.shader->name);
    return raster_[key] = pipeline;
}

} // namespace hg::gpu
