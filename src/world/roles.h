#pragma once

#include "world/models.h"
#include "world/roles.layout.h"

#include <highground/fog.hpp>
#include <highground/symbols.hpp>

namespace hg::world {

/// Each model's sight and symbols.
class Roles {
public:
    explicit Roles(const Models& models) : models_(models) {}

    void set_sight(uint32_t model, const ModelSight& sight);
    void set_symbols(uint32_t model, const Symbols& symbols);

    bool has_icons() const { return has_icons_; }
    Bars most_bars() const { return most_bars_; } ///< That any model has had.

    gpu::Address upload(gpu::Device& device) { return table().upload(device); }

private:
    DeviceArray<glsl::Role>& table();

    const Models& models_;
    DeviceArray<glsl::Role> roles_;
    bool has_icons_ = false;
    Bars most_bars_ = Bars::None;
};

} // namespace hg::world
