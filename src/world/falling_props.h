#pragma once

#include "world/props.h"

namespace hg::world {

/// Props on their way down. They stay props, so each costs a small edit in the frames of its fall and nothing after.
class FallingProps {
public:
    explicit FallingProps(Props& props) : props_(props) {}

    /// One that falls or has fallen is left as it is.
    void add(std::span<const PropId> props, dvec2 away_from_m, double start_s);
    void advance(double time_s);

private:
    struct Fall {
        PropId prop;
        vec3 axis;
        double start_s;
    };

    Props& props_;
    std::vector<Fall> falls_;
    std::map<uint32_t, PropId> toppled_; ///< By slot.
};

} // namespace hg::world
