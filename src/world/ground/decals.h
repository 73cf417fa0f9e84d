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
        uint64_t serial = 0; ///< Its place in the order.
    };

    Decals(Textures& textures, const content::Map& map);

    uint32_t add_kind(const content::DecalKind& kind);

    /// One handle stands for all of them.
    DecalId add(std::span<const content::Decal> decals);
    void remove(std::span<const DecalId> groups);

    // The same in two steps, for decals that show later than they are added or removed.
    uint64_t next_serial() { return serial_++; }
    void insert(DecalId group, const content::Decal& decal, uint64_t serial); ///< Unless the group is gone.
    std::vector<Stamp> disown(std::span<const DecalId> groups);               ///< Their stamps stay until erased.
    void erase(uint64_t serial);

    const std::vector<Kind>& kinds() const { return kinds_; }
    const std::vector<Stamp>& stamps() const { return stamps_; }
    const ChangeLog& changes() const { return changes_; }

private:
    static constexpr uint32_t no_group = UINT32_MAX;

    Textures& textures_;
    std::vector<Kind> kinds_{1};
    std::vector<Stamp> stamps_;
    Slots<DecalId> groups_{"decal"};
    uint64_t serial_ = 0;
    ChangeLog changes_;
};

} // namespace hg::world
