#pragma once

#include "render/common/shades.h"

#include <highground/light.hpp>

namespace hg::render {

/// A scene's grade on the device, uploaded when it changes.
class Grade {
public:
    /// Null without a grade.
    gpu::Address upload(gpu::Device& device, const std::shared_ptr<const ColorLut>& lut);

private:
    std::shared_ptr<const ColorLut> source_;
    gpu::Buffer entries_;
};

struct Finish {
    const Daylight& daylight;
    Grade& grade;
    ImageId bloom; ///< May be empty.
    bool dithers = false;
    ivec2 offset{0}; ///< Of this part of the picture.
    bool tone_maps = true;
    Shades shades; ///< If set, they stand in for the colour, which is then never written if nothing else reads it.
};

/// Adds bloom to exposed radiance, and tone maps, grades and dithers it into eight-bit sRGB values.
ImageId add_composite(Graph& graph, ImageId color, const Finish& finish);

} // namespace hg::render
