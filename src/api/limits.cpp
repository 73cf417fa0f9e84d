#include "api/state.h"

namespace hg {

std::vector<Limit> Scene::limits() const {
    const world::World& world = state_->world;
    gpu::Device& device = state_->renderer->device;
    const auto table = [&](const char* name, gpu::Binding binding) {
        return Limit{name, device.bindless().used(binding), gpu::BindlessTable::capacity(binding)};
    };
    const size_t budget_bytes = device.context().desc().memory_budget_bytes;
    return {
        {"models", world.models.size(), world::Models::capacity},
        world.props.limit(),
        world.units.limit(),
        world.lamps.limit(),
        {"systems", world.effects.system_count(), max_effect_systems},
        world.effects.particle_limit(),
        world.sea.pond_limit(),
        table("textures", gpu::Binding::Texture),
        table("storage images", gpu::Binding::StorageImage),
        {"device bytes", device.allocated_bytes(), budget_bytes > 0 ? budget_bytes : UINT64_MAX},
    };
}

} // namespace hg
