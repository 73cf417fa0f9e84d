#pragma once

#include <highground/view.hpp>

namespace hg::cli {

/// All passes of one name, added up in each frame.
struct PassCost {
    std::string name;
    double median_ms = 0;
    double worst_ms = 0;
};

/// What `bench` measured at one camera.
struct Timing {
    std::string device;
    std::string camera;
    int frames = 0;
    double median_ms = 0; ///< From moving the units until the device has finished.
    double min_ms = 0;
    double overlapped_ms = 0; ///< The mean of the same frames, with one wait at the end.
    double cpu_ms = 0;        ///< The median of moving the units, and of building and submitting the frame.
    double tick_ms = 0;       ///< The units' part of that.
    uint64_t triangles = 0;
    double device_mb = 0;
    std::vector<PassCost> passes; ///< In the frame's order.
};

} // namespace hg::cli
