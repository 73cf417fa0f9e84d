#include "world/fog/edits.h"

namespace hg::world {
namespace {

/// Throws before it changes anything if a prop does not exist. One that is gone by its turn is passed over.
template <typename Change> void edit_props(World& world, std::span<const PropId> props, Change change) {
    std::vector<dvec3> feet;
    feet.reserve(props.size());
    for (const PropId prop : props) feet.push_back(world.props.position(prop));
    for (size_t i = 0; i < props.size(); ++i) {
        submit_edit(world, {{feet[i].x, feet[i].z}, 0, [&world, prop = props[i], apply = change(i)] {
                                if (world.props.exists(prop)) apply(prop);
                            }});
    }
}

void edit_decal(World& world, const content::Decal& decal, std::function<void()> apply) {
    const vec2 diagonal_m = decal.u_axis_m + decal.v_axis_m;
    submit_edit(world,
                {dvec2(decal.corner_m) + dvec2(diagonal_m) / 2.0, glm::length(diagonal_m) / 2, std::move(apply)});
}

} // namespace

void submit_edit(World& world, Edit edit) {
    if (world.fog) {
        world.fog->edits().submit(std::move(edit));
    } else {
        edit.apply();
    }
}

std::vector<PropId> add_props(World& world, std::span<const Prop> props, Packing packing) {
    if (!world.fog) return world.props.add(props, packing);

    // Without a size, a prop has its slot and follows the ground, but is never drawn.
    std::vector<Prop> unseen(props.begin(), props.end());
    for (Prop& prop : unseen) {
        if (world.fog->sight_at(world.fog->desc().player, {prop.position.x, prop.position.z}) != Sight::Visible)
            prop.scale = 0;
    }
    std::vector<PropId> ids = world.props.add(unseen, packing);
    for (size_t i = 0; i < ids.size(); ++i) {
        if (unseen[i].scale > 0) continue;
        edit_props(world, {&ids[i], 1}, [&](size_t) {
            return [&world, scale = props[i].scale](PropId prop) { world.props.set_scale(prop, scale); };
        });
    }
    return ids;
}

void remove_props(World& world, std::span<const PropId> props) {
    if (world.fog) {
        edit_props(world, props, [&](size_t) { return [&world](PropId prop) { world.props.remove({&prop, 1}); }; });
    } else {
        world.props.remove(props);
    }
}

void topple_props(World& world, std::span<const PropId> props, dvec2 away_from_m, double start_s) {
    edit_props(world, props, [&](size_t) {
        return
            [&world, away_from_m, start_s](PropId prop) { world.falling_props.add({&prop, 1}, away_from_m, start_s); };
    });
}

DecalId add_decals(World& world, std::span<const content::Decal> decals) {
    if (!world.fog) return world.decals.add(decals);
    const DecalId group = world.decals.add({});
    for (const content::Decal& decal : decals) {
        edit_decal(world, decal, [&world, group, decal, serial = world.decals.next_serial()] {
            world.decals.insert(group, decal, serial);
        });
    }
    return group;
}

void remove_decals(World& world, std::span<const DecalId> groups) {
    if (!world.fog) {
        world.decals.remove(groups);
        return;
    }
    for (const Decals::Stamp& stamp : world.decals.disown(groups))
        edit_decal(world, stamp.decal, [&world, serial = stamp.serial] { world.decals.erase(serial); });
}

} // namespace hg::world
