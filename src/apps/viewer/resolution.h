#pragma once

#include <highground/types.hpp>

#include <algorithm>

namespace hg::viewer {

/// Keeps a software device responsive: it draws few pixels while the camera moves, and more with each frame at rest.
class Resolution {
public:
    /// The size for the next frame.
    Size next(Size window, bool is_moving) {
        divisor_ = is_moving ? moving_divisor_ : std::max(1, divisor_ / 2);
        return {std::max(1, window.width / divisor_), std::max(1, window.height / divisor_)};
    }

    /// Whole steps with a wide band between them, because each change of size remakes the frame's images.
    void note_moving_frame(double duration_s) {
        if (duration_s > slow_s && moving_divisor_ < most_divisor) ++moving_divisor_;
        if (duration_s < slow_s / 4 && moving_divisor_ > 1) --moving_divisor_;
    }

private:
    static constexpr int most_divisor = 5;
    static constexpr double slow_s = 0.08;

    int moving_divisor_ = 3;
    int divisor_ = 4;
};

} // namespace hg::viewer
