#include "world/roles.h"

namespace hg::world {

static_assert(uint32_t(IconShape::Cross) == glsl::icon_cross && uint32_t(Bars::Always) == glsl::bars_always);

DeviceArray<glsl::Role>& Roles::table() {
    roles_.grow(models_.size() - roles_.size());
    return roles_;
}

void Roles::set_sight(uint32_t model, const ModelSight& sight) {
    glsl::Role& role = table().edit(model);
    role.sight_m = sight.radius_m;
    role.is_remembered = sight.is_remembered;
}

void Roles::set_symbols(uint32_t model, const Symbols& symbols) {
    glsl::Role& role = table().edit(model);
    role.icon = uint32_t(symbols.icon);
    role.priority = uint32_t(symbols.priority);
    role.bars = uint32_t(symbols.bars);
    has_icons_ = has_icons_ || symbols.icon != IconShape::None;
    most_bars_ = std::max(most_bars_, symbols.bars);
}

} // namespace hg::world
