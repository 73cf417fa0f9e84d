#include "reliability/faults.h"
#include "reliability/match.h"

#include <highground/vulkan.hpp>

#include <gmock/gmock.h>

#include <map>
#include <random>
#include <set>
#include <sstream>

namespace hg::test {
namespace {

using Cause = DeviceError::Cause;

/// With a swapchain that needs no display, unless HIGHGROUND_DEVICE names a GPU, whose driver may have none.
RendererDesc windowed_desc() {
    RendererDesc desc = renderer_desc();
    if (desc.device.empty()) desc.device = "cpu";
    if (desc.device == "cpu")
        desc.surface_extensions = {VK_KHR_SURFACE_EXTENSION_NAME, VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME};
    return desc;
}

uint64_t create_surface(void* instance) {
    const VkHeadlessSurfaceCreateInfoEXT info{VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    vkCreateHeadlessSurfaceEXT(static_cast<VkInstance>(instance), &info, nullptr, &surface);
    return reinterpret_cast<uint64_t>(surface);
}

View create_window(Renderer& owner) {
    return owner.create_view(windowed_desc().surface_extensions.empty() ? ViewDesc() : ViewDesc{create_surface});
}

Shot cheap_shot(Size size) {
    return {.camera = Camera::orbit({128, 0, 128}, 40, 0, 0.8f), .size = size, .settings = {.shadows = false}};
}

const char* every_fault_wish() {
    return std::getenv("HIGHGROUND_EVERY_FAULT");
}

/// Waiting for each frame keeps the order of the calls the same every time.
void play_all_features(Renderer& owner) {
    Match match(owner, 16);
    View view = owner.create_view();
    for (int frame = 0; frame < 4; ++frame) {
        match.play_frame(view, {96, 64});
        view.wait();
    }
}

/// What outlives a renderer, and all stages of one's life.
struct Game {
    const Map map = flat_map();
    const Model tank = make_box({6, 3, 8}, {.albedo = {{1, 1}, {200, 30, 30, 255}}});

    Picture play() const {
        Renderer own(windowed_desc());
        Scene scene = own.create_scene(map);
        View view = create_window(own);
        try {
            scene.set_daylight({.plain = PlainLight()});
            const Position place{128, 0, 128};
            scene.submit_tick(
                0, {.count = 1, .ids = scene.add_units(scene.add_model(tank), 1).data(), .positions = &place});
            for (const int width : {32, 32, 40}) view.render(scene, cheap_shot({width, 24}));
            scene.raise_ground({.centre = {120, 120}}, 4);
            view.read_picture();
            if (every_fault_wish() && !own.is_software()) play_all_features(own);
            return own.render_still(scene, cheap_shot({32, 24}));
        } catch (const DeviceError& error) {
            const Faults no_more(error.cause());
            EXPECT_THROW(view.render(scene, cheap_shot({32, 24})), DeviceError) << "it must not go on half broken";
            throw;
        }
    }
};

/// The first call of each function, and a few spread over the rest.
std::set<size_t> some_stages(const std::vector<Faults::Call>& calls) {
    std::set<std::string_view> seen;
    std::set<size_t> stages;
    for (size_t i = 0; i < calls.size(); ++i)
        if (seen.insert(calls[i].function).second || i % (calls.size() / 4 + 1) == 0) stages.insert(i);
    return stages;
}

/// Each stage costs a new device and its pipelines, so a loop fails only in its first two turns: with nothing to undo,
/// and with something. The wish is "1" for all of these stages, or "2/8" for the second eighth.
std::set<size_t> every_stage(const std::vector<Faults::Call>& calls, const char* wish) {
    size_t part = 1, parts = 1;
    char slash = 0;
    std::istringstream(wish) >> part >> slash >> parts;
    std::map<std::vector<void*>, int> turns;
    std::set<size_t> stages;
    for (size_t i = 0; i < calls.size(); ++i)
        if (++turns[calls[i].stack] <= 2 && i * parts / calls.size() + 1 == part) stages.insert(i);
    return stages;
}

/// The layers would check every shader anew for each renderer. All other tests have them do that.
struct UncheckedShaders {
    static constexpr const char* variable = "VK_KHRONOS_VALIDATION_CHECK_SHADERS";

    UncheckedShaders() { setenv(variable, "false", 1); }
    ~UncheckedShaders() { unsetenv(variable); }
};

// The validation layers report whatever a failure leaks or frees too early.
void expect_to_survive(Cause cause) {
    const UncheckedShaders unchecked;
    const Game game;
    const Picture expected = game.play(); // The first on a machine opens spare devices too.
    std::optional<Faults> counting(cause);
    game.play();
    const std::vector<Faults::Call> calls = counting->calls();
    counting.reset();

    size_t failures = 0;
    const std::set<size_t> stages = every_fault_wish() ? every_stage(calls, every_fault_wish()) : some_stages(calls);
    for (const size_t stage : stages) {
        SCOPED_TRACE(testing::Message() << "call " << stage << ", " << calls[stage].function);
        if (every_fault_wish()) fmt::print(stderr, "call {} of {}, {}\n", stage, calls.size(), calls[stage].function);
        const Faults faults(cause, stage);
        try {
            // How many frames are in flight varies, so the last stages may never come.
            EXPECT_EQ(game.play().rgba, expected.rgba);
        } catch (const DeviceError& error) {
            EXPECT_EQ(error.cause(), cause) << error.what();
            ++failures;
        }
        EXPECT_THAT(take_validation_messages(), testing::IsEmpty());
    }
    fmt::print("{} of {} calls were chosen, and {} came and failed\n", stages.size(), calls.size(), failures);
    EXPECT_GE(failures, stages.size() * 3 / 4);
    EXPECT_EQ(game.play().rgba, expected.rgba);
}

TEST(Faults, AfterMemoryRunsOutAGameRebuildsAndGoesOn) {
    expect_to_survive(Cause::OutOfMemory);
}

TEST(Faults, AfterTheDeviceIsLostAGameRebuildsAndGoesOn) {
    expect_to_survive(Cause::Lost);
}

TEST(Faults, FiveHundredResizesKeepMemoryFlat) {
    Renderer own(windowed_desc());
    Scene scene = own.create_scene(flat_map());
    scene.set_daylight({.plain = PlainLight()});
    View view = create_window(own);
    const auto settle = [&] {
        for (int frame = 0; frame < 4; ++frame) view.render(scene, cheap_shot({32, 24}));
        return view.read_picture();
    };
    const Picture before = settle();
    const uint64_t bytes_before = view.stats().device_bytes;

    std::mt19937 random(1);
    for (int resize = 0; resize < 500; ++resize) {
        const Size size{1 + int(random() % 48), 1 + int(random() % 48)};
        const bool is_minimised = resize % 25 == 0;
        view.render(scene, cheap_shot(size), is_minimised ? Size{0, size.height} : size);
    }
    EXPECT_EQ(settle().rgba, before.rgba);
    EXPECT_LT(view.stats().device_bytes, bytes_before + (size_t(64) << 20));
}

TEST(Faults, ADamagedPipelineCacheIsRebuilt) {
    const Game game;
    const Picture expected = game.play();
    std::map<std::filesystem::path, Bytes> damaged;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(cache_folder())) {
        if (!file.filename().string().starts_with("pipelines-") || file.has_extension()) continue;
        Bytes& bytes = damaged[file] = read_file(file);
        bytes.at(bytes.size() / 2) ^= 1;
        write_file(file, bytes);
    }
    EXPECT_EQ(game.play().rgba, expected.rgba);
    EXPECT_TRUE(std::ranges::any_of(damaged, [](const auto& file) { return read_file(file.first) != file.second; }));
}

TEST(FaultsDeathTest, WithoutADriverTheMessageSaysHowToGetOne) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto start_without_drivers = [] {
        setenv("VK_LOADER_DRIVERS_DISABLE", "*", 1);
        try {
            const Renderer none;
        } catch (const Error& error) {
            std::fputs(error.what(), stderr);
        }
        std::_Exit(0);
    };
    EXPECT_EXIT(start_without_drivers(), testing::ExitedWithCode(0), "no Vulkan 1.3 driver was found: install");
}

} // namespace
} // namespace hg::test
