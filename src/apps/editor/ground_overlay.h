#pragma once

#include "apps/editor/session.h"

namespace hg::editor {

/// What a map maker reads off the ground, laid over it in colour.
class GroundOverlay {
public:
    enum class Kind : uint8_t { None, Slope, Passability, Weights };

    /// `layer` is the one whose weights show.
    void draw_controls(Session& session, size_t layer);
    void update(Session& session, viewer::Viewport& viewport, size_t layer);

    bool shows_markers = true;

private:
    struct Choice {
        Kind kind = Kind::None;
        float steepest_degrees = 37; ///< A rise of three in four, which is Supreme Commander's limit.
        bool shows_contours = false;
        float contour_step_m = 0; ///< Zero suits the map.
        size_t layer = 0;
        uint64_t opening = 0, revision = 0;

        bool operator==(const Choice&) const = default;
    };

    Choice wanted_, shown_;
    float used_step_m_ = 0;
};

} // namespace hg::editor
