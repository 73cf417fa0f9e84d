#include "world/ground/decals.h"

namespace hg::world {

Decals::Decals(Textures& textures, const content::Map& map) : textures_(textures) {
    std::vector<uint32_t> kinds;
    kinds.reserve(map.decal_kinds.size());
    for (const content::DecalKind& kind : map.decal_kinds) kinds.push_back(add_kind(kind));

    std::vector<content::Decal> drawn;
    for (content::Decal decal : map.decals) {
        const content::DecalKind& kind = map.decal_kinds[decal.kind];
        decal.kind = kinds[decal.kind];
        if (kind.albedo || kind.normal) drawn.push_back(decal);
    }
    add(drawn);
}

uint32_t Decals::add_kind(const content::DecalKind& kind) {
    kinds_.push_back({textures_.add_color(kind.albedo), textures_.add_data(kind.normal), kind.glow});
    return uint32_t(kinds_.size() - 1);
}

DecalId Decals::add(std::span<const content::Decal> decals) {
    const DecalId group = groups_.add();
    for (const content::Decal& decal : decals) insert(group, decal, next_serial());
    return group;
}

void Decals::insert(DecalId group, const content::Decal& decal, uint64_t serial) {
    if (groups_.handle(group.index) != group) return;
    Box bounds;
    for (const vec2 offset : {vec2(0), decal.u_axis_m, decal.v_axis_m, decal.u_axis_m + decal.v_axis_m}) {
        bounds.add({decal.corner_m.x + offset.x, 0, decal.corner_m.y + offset.y});
    }
    stamps_.insert(std::ranges::lower_bound(stamps_, serial, {}, &Stamp::serial), {bounds, decal, group.index, serial});
    changes_.note(bounds);
}

std::vector<Decals::Stamp> Decals::disown(std::span<const DecalId> groups) {
    for (const uint32_t group : groups_.indices(groups)) groups_.remove(group);
    std::vector<Stamp> disowned;
    for (Stamp& stamp : stamps_) {
        if (stamp.group == no_group || groups_.is_used(stamp.group)) continue;
        stamp.group = no_group;
        disowned.push_back(stamp);
    }
    return disowned;
}

void Decals::erase(uint64_t serial) {
    const auto stamp = std::ranges::lower_bound(stamps_, serial, {}, &Stamp::serial);
    changes_.note(stamp->bounds_m);
    stamps_.erase(stamp);
}

void Decals::remove(std::span<const DecalId> groups) {
    for (const uint32_t group : groups_.indices(groups)) groups_.remove(group);
    std::erase_if(stamps_, [&](const Stamp& stamp) {
        if (groups_.is_used(stamp.group)) return false;
        changes_.note(stamp.bounds_m);
        return true;
    });
}

} // namespace hg::world
