#pragma once

#include "content/map.h"
#include "core/slots.h"
#include "world/change_log.h"
#include "world/textures.h"

namespace hg::world {

/// Pictures stamped on the ground, in drawing order. They stay on the CPU until a page is baked.
class Decals {
public:
    /// Has no pictures, so its decals are their tint.
    static constexpr uint32_t plain_kind = 0;

    struct Kind {
        uint32_t albedo = 0;
        uint32_t normal = 0;
        float glow = 0;
    };

    struct Stamp {
        Box bounds_m;
        content::Decal decal;
        uint32_t group = 0;
    };

    Decals(Textures& textures, const content::Map& map);

    uint32_t add_kind(const content::DecalKind& kind);

    /// One handle stands for all of them.
    DecalId add(std::span<const content::Decal> decals);
    void remove(std::span<const DecalId> groups);

    const std::vector<Kind>& kinds() const { return kinds_; }
    const std::vector<Stamp>& stamps() const { return stamps_; }
    const ChangeLog& changes() const { return changes_; }

private:
    Textures& textures_;
    std::vector<Kind> kinds_{1};
    std::vector<Stamp> stamps_;
    Slots<DecalId> groups_{"decal"};
    ChangeLog changes_;
};

} // namespace hg::world
