#include "engine.h"

#include <algorithm>

namespace {

constexpr uint32_t vertex_code[] = {
#include "beacon.vert.inc"
};
constexpr uint32_t fragment_code[] = {
#include "beacon.frag.inc"
};

struct Push {
    std::array<float, 16> clip_from_relative;
    hg::Vec3 foot;
};

void check(VkResult result) {
    if (result < 0) throw std::runtime_error("Vulkan error " + std::to_string(result));
}

} // namespace

Engine::Engine(hg::Size size) : size_(size) {
    create_device();
    create_target();
    create_pipeline();
}

Engine::~Engine() {
    vkDeviceWaitIdle(host_.device);
    vkDestroyPipeline(host_.device, pipeline_, nullptr);
    vkDestroyPipelineLayout(host_.device, layout_, nullptr);
    vkDestroyImage(host_.device, image_, nullptr);
    vkFreeMemory(host_.device, memory_, nullptr);
    vkDestroyDevice(host_.device, nullptr);
    vkDestroyInstance(host_.instance, nullptr);
}

void Engine::create_device() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application};
    check(vkCreateInstance(&instance, nullptr, &host_.instance));
    uint32_t count = 1;
    check(vkEnumeratePhysicalDevices(host_.instance, &count, &host_.physical_device));
    if (count == 0) throw std::runtime_error("there is no Vulkan device");

    std::array<VkQueueFamilyProperties, 16> families{};
    count = uint32_t(families.size());
    vkGetPhysicalDeviceQueueFamilyProperties(host_.physical_device, &count, families.data());
    const auto draws = [](const VkQueueFamilyProperties& family) { return family.queueFlags & VK_QUEUE_GRAPHICS_BIT; };
    host_.queue_family = uint32_t(std::ranges::find_if(families, draws) - families.begin());

    // All that the renderer asks of the device is this chain of features, and a queue for graphics and compute.
    const hg::RequiredFeatures features(host_.physical_device);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, host_.queue_family, 1, &priority};
    const VkDeviceCreateInfo device{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, features.chain(), 0, 1, &queue};
    check(vkCreateDevice(host_.physical_device, &device, nullptr, &host_.device));
    vkGetDeviceQueue(host_.device, host_.queue_family, 0, &host_.queue);
}

/// Linear and mapped, so that the example can save it; a game would use a swapchain's image or a texture.
void Engine::create_target() {
    const VkImageCreateInfo image{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = target().format,
        .extent = {uint32_t(size_.width), uint32_t(size_.height), 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .tiling = VK_IMAGE_TILING_LINEAR,
        .usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    check(vkCreateImage(host_.device, &image, nullptr, &image_));

    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(host_.device, image_, &needs);
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(host_.physical_device, &memory);
    VkMemoryAllocateInfo request{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size};
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        const bool is_coherent = memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        if (is_coherent && (needs.memoryTypeBits >> type & 1)) request.memoryTypeIndex = type;
    }
    check(vkAllocateMemory(host_.device, &request, nullptr, &memory_));
    check(vkBindImageMemory(host_.device, image_, memory_, 0));
}

void Engine::create_pipeline() {
    const VkPushConstantRange push{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(Push)};
    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .pushConstantRangeCount = 1,
                                            .pPushConstantRanges = &push};
    check(vkCreatePipelineLayout(host_.device, &layout, nullptr, &layout_));

    const auto make_stage = [&](VkShaderStageFlagBits kind, std::span<const uint32_t> code) {
        const VkShaderModuleCreateInfo module{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                              code.size_bytes(), code.data()};
        VkPipelineShaderStageCreateInfo stage{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = kind, .pName = "main"};
        check(vkCreateShaderModule(host_.device, &module, nullptr, &stage.module));
        return stage;
    };
    const std::array stages{make_stage(VK_SHADER_STAGE_VERTEX_BIT, vertex_code),
                            make_stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment_code)};

    // These formats and the reversed test are the renderer's; see HostPass.
    const VkFormat color = VK_FORMAT_R16G16B16A16_SFLOAT;
    const VkPipelineRenderingCreateInfo rendering{
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, 1, &color, VK_FORMAT_D32_SFLOAT};
    const VkPipelineDepthStencilStateCreateInfo depth{.sType =
                                                          VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                      .depthTestEnable = VK_TRUE,
                                                      .depthCompareOp = VK_COMPARE_OP_GREATER};

    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkViewport port{0, 0, float(size_.width), float(size_.height), 0, 1};
    const VkRect2D all{{}, {uint32_t(size_.width), uint32_t(size_.height)}};
    const VkPipelineViewportStateCreateInfo viewport{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &port, 1, &all};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{.sType =
                                                           VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                       .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState opaque{.colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &opaque};
    const VkGraphicsPipelineCreateInfo pipeline{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                &rendering,
                                                0,
                                                uint32_t(stages.size()),
                                                stages.data(),
                                                &input,
                                                &assembly,
                                                nullptr,
                                                &viewport,
                                                &raster,
                                                &samples,
                                                &depth,
                                                &blend,
                                                nullptr,
                                                layout_};
    check(vkCreateGraphicsPipelines(host_.device, VK_NULL_HANDLE, 1, &pipeline, nullptr, &pipeline_));
    for (const auto& stage : stages) vkDestroyShaderModule(host_.device, stage.module, nullptr);
}

hg::HostImage Engine::target() const {
    return {image_, VK_FORMAT_R8G8B8A8_UNORM, size_, VK_IMAGE_LAYOUT_GENERAL};
}

void Engine::draw_beacon(const hg::HostPass& pass, hg::Position foot) const {
    const auto attach = [](const hg::PassImage& image) {
        return VkRenderingAttachmentInfo{VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, nullptr, image.view,
                                         VK_IMAGE_LAYOUT_GENERAL};
    };
    const VkRenderingAttachmentInfo color = attach(pass.color), depth = attach(pass.depth);
    const VkRenderingInfo rendering{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = {{}, {uint32_t(pass.size.width), uint32_t(pass.size.height)}},
        .layerCount = 1,
        .colorAttachmentCount = 1,
        .pColorAttachments = &color,
        .pDepthAttachment = &depth,
    };
    const Push push{pass.clip_from_relative,
                    {float(foot.x - pass.origin.x), float(foot.y - pass.origin.y), float(foot.z - pass.origin.z)}};
    vkCmdBeginRendering(pass.commands, &rendering);
    vkCmdBindPipeline(pass.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    vkCmdPushConstants(pass.commands, layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(push), &push);
    vkCmdDraw(pass.commands, 3, 1, 0, 0);
    vkCmdEndRendering(pass.commands);
}

/// Waiting alone would not make what the device wrote visible to the CPU.
void Engine::finish_for_host() const {
    const VkCommandPoolCreateInfo pool_info{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, host_.queue_family};
    VkCommandPool pool = VK_NULL_HANDLE;
    check(vkCreateCommandPool(host_.device, &pool_info, nullptr, &pool));
    const VkCommandBufferAllocateInfo request{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    check(vkAllocateCommandBuffers(host_.device, &request, &commands));

    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    const VkMemoryBarrier to_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                  VK_ACCESS_HOST_READ_BIT};
    check(vkBeginCommandBuffer(commands, &begin));
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                         nullptr, 0, nullptr);
    check(vkEndCommandBuffer(commands));

    const VkSubmitInfo work{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    check(vkQueueSubmit(host_.queue, 1, &work, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(host_.queue));
    vkDestroyCommandPool(host_.device, pool, nullptr);
}

hg::Picture Engine::read_target() const {
    finish_for_host();
    const VkImageSubresource level{VK_IMAGE_ASPECT_COLOR_BIT};
    VkSubresourceLayout layout;
    vkGetImageSubresourceLayout(host_.device, image_, &level, &layout);
    void* mapped = nullptr;
    check(vkMapMemory(host_.device, memory_, 0, VK_WHOLE_SIZE, 0, &mapped));

    hg::Picture picture{.size = size_};
    for (int y = 0; y < size_.height; ++y) {
        const uint8_t* row = static_cast<const uint8_t*>(mapped) + layout.offset + y * layout.rowPitch;
        picture.rgba.insert(picture.rgba.end(), row, row + 4 * size_.width);
    }
    vkUnmapMemory(host_.device, memory_);
    return picture;
}
