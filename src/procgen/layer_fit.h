// Which colours a map's layers must have for the map to look like its own preview.
#pragma once

#include "content/map.h"

#include <span>

namespace hg::procgen {

/// How much of what lies beneath it a layer hides at a point of the map, whose sides run from 0 to 1.
float cover_at(const content::Map& map, const content::Layer& layer, vec2 uv);

/// The map seen from above at a coarse grid of points, as a mixture of its layers.
class LayerMixture {
public:
    explicit LayerMixture(const content::Map& map);

    /// The mean steepness of the dry ground where the layer shows, as rise over run.
    float slope(size_t layer) const;

    /// The layers' mean albedos that best explain the preview, by least squares over dry land with the map's light
    /// divided out. Layers that are not `missing` keep their guess, and those that barely show stay near it.
    std::vector<vec3> fit(std::span<const vec3> guesses) const;

    /// The albedo of the ground, map-wide, if the layers have these mean colours.
    content::Grid<vec3> mix(std::span<const vec3> colors) const;

private:
    struct Point {
        float slope = 0;
        bool dry = true;
        std::optional<vec3> seen; ///< The albedo that the preview implies, where it can be trusted.
    };

    static Point observe(const content::Map& map, vec2 uv);

    content::Grid<Point> points_;
    std::vector<content::Grid<float>> shares_; ///< For each layer, how much of it shows at each point.
    std::vector<bool> free_;
};

} // namespace hg::procgen
