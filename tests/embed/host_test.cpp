#include "api/convert.h"
#include "support/rendering.h"

#include <highground/vulkan.hpp>

#include <glm/gtc/type_ptr.hpp>
#include <gmock/gmock.h>

namespace hg::test {
namespace {

using gpu::Format;
using testing::HasSubstr, testing::ThrowsMessage;

const Shot shot{.camera = {.eye = {128, 40, 200}, .target = {120, 20, 128}}, .size = {96, 64}};

Scene make_scene(Renderer& owner = renderer()) {
    Scene scene = owner.create_scene(flat_map());
    scene.set_daylight({.plain = PlainLight()});
    return scene;
}

/// An image that the frame graph knows nothing of.
struct Target {
    Target(Format format, Size size) : image(device(), {to_glm(size), format, gpu::Usage::Sampled}) {}

    HostImage host() const {
        return {image.handle(), gpu::to_vulkan(image.desc().format), {image.desc().size.x, image.desc().size.y}};
    }

    /// With no barrier before the copy: the renderer has promised one.
    template <typename T> std::vector<T> read(VkSemaphore wait = VK_NULL_HANDLE) const {
        const gpu::Buffer bytes(device(), gpu::byte_size(image.desc().format, image.desc().size),
                                gpu::Memory::Readback);
        gpu::Commands commands = device().begin(gpu::Queue::Main);
        commands.copy(image, {}, {&bytes});
        commands.barrier(true);
        device().submit(commands, 0, {.acquired = wait});
        device().wait();
        const auto* values = reinterpret_cast<const T*>(bytes.mapped().data());
        const size_t count = bytes.size() / sizeof(T);
        return {values, values + count};
    }

    gpu::Image image;
};

std::function<void(const HostPass&)> fill_with(VkClearColorValue color) {
    return [color](const HostPass& pass) {
        const VkImageSubresourceRange all{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
        vkCmdClearColorImage(pass.commands, pass.color.image, VK_IMAGE_LAYOUT_GENERAL, &color, 1, &all);
    };
}

TEST(HostImage, GetsTheSameColoursInEveryEncoding) {
    Scene scene = make_scene();
    View view = renderer().create_view();
    for (const Format format : {Format::Rgba8, Format::Rgba8Srgb}) {
        const Target target(format, shot.size);
        render_frame(view, scene, shot, {.color = target.host()});
        EXPECT_GT(psnr({shot.size, target.read<uint8_t>()}, view.read_picture()), 55);
    }

    const Target target(Format::Rgba32F, shot.size);
    render_frame(view, scene, shot, {.color = target.host()});
    const std::vector<float> linear = target.read<float>();
    const Picture picture = view.read_picture();
    for (size_t i = 1; i < linear.size(); i += 4 * 37)
        ASSERT_NEAR(linear[i], std::pow((picture.rgba[i] / 255.0 + 0.055) / 1.055, 2.4), 0.004);
}

TEST(HostImage, IsFilledAtAnySizeAndSignalsItsSemaphore) {
    Scene scene = make_scene();
    View view = renderer().create_view();
    const Target target(Format::Rgba8, {200, 30});
    const VkSemaphoreCreateInfo binary{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore semaphore = VK_NULL_HANDLE;
    ASSERT_EQ(vkCreateSemaphore(device_of(renderer()).device, &binary, nullptr, &semaphore), VK_SUCCESS);

    render_frame(view, scene, shot, {.signal = semaphore});
    render_frame(view, scene, shot,
                 {.after_picture = fill_with({{0.2f, 0.4f, 0.6f, 1}}),
                  .color = target.host(),
                  .wait = semaphore,
                  .signal = semaphore});
    EXPECT_THAT(target.read<uint32_t>(semaphore), testing::Each(0xFF996633));
    vkDestroySemaphore(device_of(renderer()).device, semaphore, nullptr);
}

TEST(HostPass, HasTheDepthThatItsMatrixGivesTheGround) {
    Scene scene = make_scene();
    View view = renderer().create_view();
    const Target target(Format::Depth32, shot.size);
    HostPass given;
    render_frame(view, scene, shot,
                 {.after_scene = [&](const HostPass& pass) { given = pass; }, .depth = target.host()});
    const std::vector<float> depths = target.read<float>();
    EXPECT_EQ(depths.front(), 0) << "the sky";

    const glm::dmat4 matrix = glm::make_mat4(given.clip_from_relative.data());
    for (const ivec2 pixel : {ivec2(10, 40), ivec2(48, 50), ivec2(90, 63)}) {
        const Ray ray = shot.camera.ray({pixel.x + 0.5f, pixel.y + 0.5f}, shot.size);
        const dvec3 direction = to_glm(ray.direction);
        const dvec3 ground = to_glm(ray.origin) - direction * (ray.origin.y / direction.y);
        const glm::dvec4 clip = matrix * glm::dvec4(ground - to_glm(given.origin), 1);
        EXPECT_NEAR((clip.x / clip.w + 1) * 48, pixel.x + 0.5, 0.01);
        EXPECT_NEAR((clip.y / clip.w + 1) * 32, pixel.y + 0.5, 0.01);
        EXPECT_NEAR(depths[size_t(96 * pixel.y + pixel.x)] / (clip.z / clip.w), 1, 0.02);
    }
}

TEST(HostPass, AfterTheSceneIsToneMappedAndLiesUnderTheCanvas) {
    Scene scene = make_scene();
    View view = renderer().create_view();
    view.render(scene, shot);
    const Picture plain = view.read_picture();
    const auto nothing = [](const HostPass&) {};
    render_frame(view, scene, shot, {.after_scene = nothing, .after_picture = nothing});
    EXPECT_EQ(view.read_picture().rgba, plain.rgba);

    Canvas canvas;
    canvas.rectangle({0, 0, 4, 4}, {1, 0, 0});
    Shot labelled = shot;
    labelled.canvas = &canvas;
    const PlainLight light;
    const auto [r, g, b, a] = light.background;
    render_frame(view, scene, labelled,
                 {.after_scene = fill_with({{r * light.exposure, g * light.exposure, b * light.exposure, 0}})});
    const Picture filled = view.read_picture();
    EXPECT_THAT(std::span(filled.rgba).first(3), testing::ElementsAre(255, 0, 0));
    for (size_t c = 0; c < 3; ++c) EXPECT_NEAR(filled.rgba[filled.rgba.size() - 4 + c], plain.rgba[c], 1);
}

TEST(HostImage, ThatCannotBeWrittenIsRefused) {
    Scene scene = make_scene();
    View view = renderer().create_view();
    const Target grey(Format::R8, shot.size), small(Format::Depth32, {8, 8});
    EXPECT_THAT([&] { render_frame(view, scene, shot, {.color = grey.host()}); },
                ThrowsMessage<Error>(HasSubstr("RGBA8")));
    EXPECT_THAT([&] { render_frame(view, scene, shot, {.depth = small.host()}); },
                ThrowsMessage<Error>(HasSubstr("shot's size")));
    EXPECT_NO_THROW(view.render(scene, shot));
}

TEST(HostPass, ThatThrowsEndsItsRenderer) {
    Renderer own(renderer_desc());
    Scene scene = make_scene(own);
    View view = own.create_view();
    const HostFrame frame{.after_scene = [](const HostPass&) { throw std::logic_error("the host's bug"); }};
    EXPECT_THAT([&] { render_frame(view, scene, shot, frame); }, ThrowsMessage<DeviceError>(HasSubstr("host's bug")));
    EXPECT_THROW(view.render(scene, shot), DeviceError);
}

} // namespace
} // namespace hg::test
