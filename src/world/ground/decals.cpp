#include "world/ground/decals.h"

namespace hg::world {

Decals::Decals(Textures& textures, const content::Map& map) : textures_(textures) {
    std::vector<uint32_t> kinds;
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
    for (const content::Decal& decal : decals) {
        Box bounds;
        for (const vec2 offset : {vec2(0), decal.u_axis_m, decal.v_axis_m, decal.u_axis_m + decal.v_axis_m}) {
            bounds.add({decal.corner_m.x + offset.x, 0, decal.corner_m.y + offset.y});
        }
        stamps_.push_back({bounds, decal, group.index});
        changes_.note(bounds);
    }
    return group;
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
