#pragma once

#include "render/common/graph_names.h"
#include "render/common/shades.layout.h"

namespace hg::render {

/// See glsl::Shades. It may be empty.
struct Shades {
    BufferId first_slots;
    BufferId slots;
    BufferId owners;
    int pitch = 0;
    ImageId occlusion;

    glsl::Shades bind(Pass& pass) const {
        return {pass.read(first_slots), pass.read(slots), pass.read(owners), pitch, pass.sample(occlusion)};
    }
};

} // namespace hg::render
