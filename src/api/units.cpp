#include "api/convert.h"
#include "api/state.h"
#include "world/fog/edits.h"

namespace hg {

using api::require_finite;

void Scene::set_joints(std::span<const JointSetting> settings) {
    std::vector<world::JointSetting> converted;
    converted.reserve(settings.size());
    for (const auto& [unit, joint, pose] : settings) {
        converted.push_back({unit, joint});
        if (!pose) continue;
        require_finite("a joint's pose", {glm::length(to_glm(pose->translation)), glm::length(to_glm(pose->scale))});
        api::require_positive("the length of a joint's rotation", glm::length(to_glm(pose->rotation)));
        converted.back().pose = api::to_transform(*pose);
    }
    state_->world.units.set_joints(converted);
}

void Scene::attach_units(std::span<const Attachment> attachments) {
    state_->world.units.attach(attachments);
}

Position Scene::joint_position(UnitId unit, int joint) const {
    return to_position(state_->world.units.joint_position(unit, joint));
}

void Scene::topple_props(std::span<const PropId> props, MapPoint away_from, double start_s) {
    require_finite("where and when props topple", {away_from.x, away_from.z, start_s});
    world::topple_props(state_->world, props, to_glm(away_from), start_s);
}

} // namespace hg
