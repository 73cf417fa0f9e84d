#pragma once

#include <highground/view.hpp>

namespace hg {

struct RendererDesc {
    std::string device;                          ///< "cpu", "gpu" or part of a name; empty picks the best.
    std::vector<std::string> surface_extensions; ///< The Vulkan instance extensions that the window system needs.

    /// For each scene's terrain pages and model textures. Less makes them coarser.
    size_t texture_budget_bytes = size_t(512) << 20;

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
class Renderer {
public:
    explicit Renderer(const RendererDesc& desc = {});

    const std::string& device_name() const;
    bool is_software() const;
    Quality default_quality() const { return is_software() ? Quality::Medium : Quality::High; }

    Scene create_scene(const Map& map);
    View create_view(const ViewDesc& desc = {});

    /// Finishes every cache and uses nothing of earlier frames, so equal input gives equal bytes on one device and
    /// driver. Large stills are drawn in tiles.
    Picture render_still(Scene& scene, const Shot& shot, const StillOptions& options = {});

    /// For the library's own use.
    struct State;
    explicit Renderer(std::shared_ptr<State> state) : state_(std::move(state)) {}
    State& state() const { return *state_; }

private:
    std::shared_ptr<State> state_;
};

/// Such as "0.1.0".
const char* version();

} // namespace hg
