#include "api/state.h"
#include "core/profile.h"

namespace hg {
namespace {

gpu::ContextDesc context_desc(const RendererDesc& desc) {
    return {.device = desc.device,
            .surface_extensions = desc.surface_extensions,
            .on_validation_message = desc.on_validation_message,
            .on_log = desc.on_log,
            .memory_budget_bytes = desc.memory_budget_bytes,
            .reduced_features = desc.reduced_features,
            .debug_names = desc.debug_names};
}

size_t texture_budget(const RendererDesc& desc) {
    if (desc.memory_budget_bytes == 0) return desc.texture_budget_bytes;
    return std::min(desc.texture_budget_bytes, desc.memory_budget_bytes / 4);
}

} // namespace

Renderer::State::State(const RendererDesc& desc, const gpu::Handles* host)
    : device(std::make_unique<gpu::Context>(context_desc(desc), host)), texture_budget_bytes(texture_budget(desc)),
      still_pool(device) {}

Renderer::Renderer(const RendererDesc& desc) : Renderer(std::make_shared<State>(desc, nullptr)) {}

const std::string& Renderer::device_name() const {
    return state_->device.capabilities().name;
}

bool Renderer::is_software() const {
    return state_->device.capabilities().is_cpu;
}

Scene Renderer::create_scene(const Map& map) {
    HG_ZONE("create a scene");
    return Scene(std::make_unique<Scene::State>(state_, map));
}

const char* version() {
    return HIGHGROUND_VERSION;
}

} // namespace hg
