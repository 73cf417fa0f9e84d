#pragma once

#include "render/common/graph_names.h"
#include "world/sea/sea.h"

namespace hg::render {

/// Frames of a spectrum, evenly spread over its period from `time_s` on, one below another. Each texel holds the
/// displacement in x, y and z. `waves` is a copy of the spectrum's on the device.
ImageId add_wave_transform(Graph& graph, const world::Spectrum& spectrum, gpu::Address waves, int size, double time_s,
                           int frames = 1);

/// The short waves, transformed once for a loop of frames and kept in BC6H.
class ChopLoop {
public:
    /// The displacement at that time.
    ImageId add(Graph& graph, int size, double time_s);

    const world::Spectrum& spectrum() const { return spectrum_; }

private:
    void bake(Graph& graph, int size, ImageId level, ImageId height) const;

    world::Spectrum spectrum_ = world::make_chop();
    gpu::Image level_; ///< x and z.
    gpu::Image height_;
};

/// Tiles with mips, at life size. A texel of a wave map holds height, slope in x and z, and squeeze.
struct WaveMaps {
    ImageId swell;
    ImageId chop;
    ImageId foam_pattern;
    float chop_side_m = 0;
};

/// The open sea, made on the async queue. All views of a scene share it.
class Waves {
public:
    WaveMaps add(Graph& graph, const world::Sea& sea, double time_s);

private:
    gpu::Buffer swell_;
    uint64_t wind_revision_ = 0;
    ChopLoop chop_;
    gpu::Image foam_pattern_;
};

} // namespace hg::render
