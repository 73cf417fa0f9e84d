// A host's passes and images in a view's frame.
#include "api/convert.h"
#include "api/draw.h"
#include "gpu/swapchain.h"
#include "world/fixed_point.h"

#include <highground/vulkan.hpp>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace hg {
namespace {

using gpu::Commands, gpu::Format, gpu::Usage, graph::Graph, graph::ImageId;

constexpr VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;

/// Whether reading the format gives linear colour. Nothing for one that is not supported.
std::optional<bool> holds_linear(VkFormat format) {
    switch (format) {
    case VK_FORMAT_R8G8B8A8_UNORM:
    case VK_FORMAT_B8G8R8A8_UNORM:
    case VK_FORMAT_A2B10G10R10_UNORM_PACK32: return false;
    case VK_FORMAT_R8G8B8A8_SRGB:
    case VK_FORMAT_B8G8R8A8_SRGB:
    case VK_FORMAT_R16G16B16A16_SFLOAT:
    case VK_FORMAT_R32G32B32A32_SFLOAT: return true;
    default: return std::nullopt;
    }
}

void check_images(const HostFrame& host, const Shot& shot) {
    for (const HostImage* target : {&host.color, &host.depth}) {
        if (!target->image) continue;
        if (target->size.width < 1 || target->size.height < 1) fail("a host's image needs its size");
        if (target->final_layout == VK_IMAGE_LAYOUT_UNDEFINED || target->final_layout == VK_IMAGE_LAYOUT_PREINITIALIZED)
            fail("a host's image cannot be left in an undefined layout");
    }
    if (host.color.image && !holds_linear(host.color.format).has_value()) {
        fail("a host's colour image must be RGBA8 or BGRA8 (UNORM or SRGB), A2B10G10R10, RGBA16F or RGBA32F, not "
             "format {}",
             int(host.color.format));
    }
    if (host.depth.image && (host.depth.format != VK_FORMAT_D32_SFLOAT || host.depth.size != shot.size))
        fail("a host's depth image must be D32_SFLOAT, and of the shot's size");
}

void copy_image(Commands& commands, const gpu::Image& source, VkImage target) {
    const VkImageSubresourceLayers level{gpu::aspects(source.desc().format), 0, 0, 1};
    const uvec2 size = source.desc().size;
    const VkImageCopy region{.srcSubresource = level, .dstSubresource = level, .extent = {size.x, size.y, 1}};
    vkCmdCopyImage(commands.handle(), source.handle(), general, target, general, 1, &region);
}

/// The same bytes, for another format or use.
ImageId add_copy(Graph& graph, ImageId source, Format format, Usage usage) {
    const ImageId copy = graph.create_image("host color", {graph.size(source), format, usage});
    graph::Pass& pass = graph.pass("host.copy color");
    pass.record([&from = pass.reads(source), to = pass.writes(copy).handle()](Commands& commands) {
        copy_image(commands, from, to);
    });
    return copy;
}

/// Vulkan copies between colour and depth formats only by way of a buffer.
ImageId add_depth_attachment(Graph& graph, ImageId depth) {
    const ivec2 size = graph.size(depth);
    const graph::BufferId values = graph.create_buffer("host depths", gpu::byte_size(Format::R32F, size));
    graph::Pass& pass = graph.pass("host.read depth");
    pass.record(
        [&from = pass.reads(depth), &to = pass.writes(values)](Commands& commands) { commands.copy(from, {}, {&to}); });
    const ImageId attachment = graph.create_image("host depth", {size, Format::Depth32, Usage::Attachment});
    graph.pass("host.write depth").copy(values, 0, attachment, {});
    return attachment;
}

PassImage to_pass_image(const gpu::Image& image) {
    return {image.handle(), image.view(), gpu::to_vulkan(image.desc().format)};
}

class HostWork {
public:
    explicit HostWork(const HostFrame& host) : host_(host) {}

    bool needs_depth() const { return host_.after_scene || host_.after_picture || host_.depth.image; }

    void after_scene(Graph& graph, const glsl::View& view, render::SceneImages& scene) {
        const mat4 clip_from_screen = glm::scale(glm::translate(mat4(1), {-1, -1, 0}), vec3(2.0f / vec2(view.size), 1));
        const mat4 clip_from_relative = clip_from_screen * view.screen_from_relative;
        std::copy_n(glm::value_ptr(clip_from_relative), 16, pass_.clip_from_relative.begin());
        const dvec3 origin = world::from_fixed(view.origin);
        pass_.origin = {origin.x, origin.y, origin.z};
        pass_.size = {view.size.x, view.size.y};

        depth_ = add_depth_attachment(graph, scene.depth);
        if (host_.after_scene) scene.color = add_pass(graph, "host.after scene", host_.after_scene, scene.color);
    }

    ImageId after_picture(Graph& graph, ImageId picture) {
        device_ = &graph.device();
        if (host_.after_picture) picture = add_pass(graph, "host.after picture", host_.after_picture, picture);
        if (host_.depth.image) final_depth_ = &graph.keep(depth_);
        if (host_.color.image) {
            // A blit converts by way of linear colour, so it must be told when the bytes are sRGB.
            const bool decodes = *holds_linear(host_.color.format);
            final_color_ = &graph.keep(decodes ? add_copy(graph, picture, Format::Rgba8Srgb, Usage::Sampled) : picture);
        }
        return picture;
    }

    /// A submission of its own, so that only these copies wait for the host's semaphore.
    void deliver() const {
        if (!final_color_ && !final_depth_ && !host_.wait && !host_.signal) return;
        Commands commands = device_->begin(gpu::Queue::Main);
        commands.barrier();
        if (final_color_) overwrite(commands, host_.color, *final_color_);
        if (final_depth_) overwrite(commands, host_.depth, *final_depth_);
        device_->submit(commands, 0, {host_.wait, host_.signal});
    }

private:
    ImageId add_pass(Graph& graph, std::string_view name, const std::function<void(const HostPass&)>& hook,
                     ImageId source) const {
        const ImageId color = add_copy(graph, source, graph.desc(source).format, Usage::StorageAndAttachment);
        graph::Pass& pass = graph.pass(name);
        HostPass given = pass_;
        given.color = to_pass_image(pass.writes(color));
        given.depth = to_pass_image(pass.writes(depth_));
        pass.keep();
        pass.record([given, &hook](Commands& commands) mutable {
            given.commands = commands.handle();
            commands.forget_bindings();
            hook(given);
        });
        return color;
    }

    static void overwrite(Commands& commands, const HostImage& target, const gpu::Image& source) {
        const VkImageAspectFlags aspect = gpu::aspects(source.desc().format);
        commands.change_layout(target.image, aspect, VK_IMAGE_LAYOUT_UNDEFINED, general);
        if (aspect == VK_IMAGE_ASPECT_COLOR_BIT)
            gpu::stretch(commands, source, target.image, to_glm(target.size));
        else
            copy_image(commands, source, target.image);
        commands.change_layout(target.image, aspect, general, target.final_layout);
    }

    const HostFrame& host_;
    HostPass pass_;
    ImageId depth_;
    gpu::Device* device_ = nullptr;
    const gpu::Image* final_color_ = nullptr;
    const gpu::Image* final_depth_ = nullptr;
};

} // namespace

void render_frame(View& view, Scene& scene, const Shot& shot, const HostFrame& host, Size window_size) {
    check_images(host, shot);
    HostWork work(host);
    api::FrameExtras extras{
        .after_picture = [&](Graph& graph, ImageId picture) { return work.after_picture(graph, picture); },
        .after_submit = [&] { work.deliver(); },
    };
    if (work.needs_depth()) {
        extras.hooks = {[&](Graph& graph, const render::Viewpoint&, const glsl::View& main,
                            render::SceneImages& images) { work.after_scene(graph, main, images); }};
    }
    api::render_view(view.state(), scene, shot, window_size, extras);
}

} // namespace hg
