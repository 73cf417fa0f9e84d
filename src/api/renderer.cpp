#include "api/state.h"

namespace hg {

Renderer::Renderer(const RendererDesc& desc)
    : Renderer(std::make_shared<State>(std::make_unique<gpu::Context>(gpu::ContextDesc{
                                           desc.device, desc.surface_extensions, desc.on_validation_message}),
                                       desc)) {}

const std::string& Renderer::device_name() const {
    return state_->device.capabilities().name;
}

bool Renderer::is_software() const {
    return state_->device.capabilities().is_cpu;
}

Scene Renderer::create_scene(const Map& map) {
    return Scene(std::make_unique<Scene::State>(state_, map));
}

const char* version() {
    return HIGHGROUND_VERSION;
}

} // namespace hg
