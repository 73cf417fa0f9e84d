#pragma once

#include <highground/error.hpp>
#include <highground/view.hpp>

namespace hg {

struct RendererDesc {
    std::string device;                          ///< "cpu", "gpu" or part of a name; empty picks the best.
    std::vector<std::string> surface_extensions; ///< The Vulkan instance extensions that the window system needs.

    /// For each scene's terrain pages and model textures. Less makes them coarser.
    size_t texture_budget_bytes = size_t(512) << 20;

    /// The most device memory that the renderer takes; zero sets no limit. Textures get at most a quarter of it. A call
    /// that needs more throws DeviceError.
    size_t memory_budget_bytes = 0;

    /// Uses nothing optional, as on the least capable device: no 64-bit atomics, anisotropy, timestamps or second
    /// queue.
    bool reduced_features = false;

    /// Names passes, pipelines, images and buffers for tools such as RenderDoc.
    bool debug_names = false;

    /// Told of the chosen device, of limits that were reached and of failures, from any thread that calls the library.
    /// It must not throw, or call the library.
    std::function<void(LogLevel, std::string_view)> on_log;

    /// If set, Vulkan's validation layers run, and report here from any thread.
    std::function<void(std::string_view)> on_validation_message;
};

/// What one pass left in one of its images.
struct PassOutput {
    std::string name; ///< "pass/image".
    Picture picture;
};

struct StillOptions {
    Layer layer = Layer::Color;
    FrameStats* stats = nullptr; ///< Filled if given.

    /// If given, receives every image that a pass writes and whose name contains `output_filter`.
    std::vector<PassOutput>* outputs = nullptr;
    std::string output_filter;
};

/// One Vulkan device. It and its scenes and views belong to one thread at a time, and may be destroyed in any order.
/// Copies share the device.
class HG_API Renderer {
public:
    /// Throws Error if there is no suitable device, and says how to get one.
    explicit Renderer(const RendererDesc& desc = {});

    const std::string& device_name() const;
    bool is_software() const;
    Quality default_quality() const { return is_software() ? Quality::Medium : Quality::High; }

    /// Sends the map to the device. The scene shares it, so the argument need not be kept.
    Scene create_scene(const Map& map);
    View create_view(const ViewDesc& desc = {});

    /// Finishes every cache and uses nothing of earlier frames, so equal input gives equal bytes on one device and
    /// driver. Large stills are drawn in tiles.
    Picture render_still(Scene& scene, const Shot& shot, const StillOptions& options = {});

    /// For the library's own use.
    struct HG_INTERNAL State;
    explicit Renderer(std::shared_ptr<State> state) : state_(std::move(state)) {}
    State& state() const { return *state_; }

private:
    std::shared_ptr<State> state_;
};

/// Such as "0.1.0".
HG_API const char* version();

} // namespace hg
