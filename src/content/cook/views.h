// A small rasteriser, with which cooking looks at a model from above, from the horizon and from between the two.
#pragma once

#include "content/cook/look.h"
#include "content/cook/soup.h"

namespace hg::content {

/// The areas of silhouettes, each averaged over headings.
struct Coverage {
    float above = 0;
    float side = 0;
    float oblique = 0;

    float total() const { return above + side + oblique; }
};

/// What one pixel sees.
struct Hit {
    static constexpr uint32_t nothing = ~0u;

    uint32_t triangle = nothing;
    vec2 weights{0}; ///< Of the second and third corners.

    explicit operator bool() const { return triangle != nothing; }
};

struct SurfacePoint {
    vec3 position{0};
    vec3 normal{0};
    vec2 uv{0};
    Look look;
};

/// The pixels of all views: view after view, row after row.
using Hits = std::vector<Hit>;

/// Orthographic cameras, framed on one model so that its levels can be compared pixel by pixel.
class Views {
public:
    static constexpr int resolution = 64;
    static constexpr size_t pixels_per_view = size_t(resolution) * resolution;

    Views(const Soup& framed, std::span<const Material> materials);

    Hits draw(const Soup& soup) const;
    Coverage coverage(const Hits& hits) const;
    SurfacePoint surface(const Soup& soup, const Hit& hit) const;

    vec2 pixel_size(size_t pixel) const { return views_[pixel / pixels_per_view].pixel_size; }
    float pixel_area(size_t pixel) const { return pixel_size(pixel).x * pixel_size(pixel).y; }
    std::span<const Material> materials() const { return materials_; }

private:
    struct View {
        mat3 image_from_model{1}; ///< Pixels along x and y; z grows towards the eye.
        vec3 offset{0};
        vec2 pixel_size{0};
    };

    void draw_view(const View& view, const Soup& soup, std::span<Hit> hits) const;

    std::vector<View> views_;
    std::span<const Material> materials_;
};

/// The full model as the views see it. Coarser levels are fitted to this.
struct Portrait {
    /// Without `keeps_points`, it serves only for its bounds, coverage and mean look, and takes half as long.
    Portrait(Soup full, std::span<const Material> materials, bool keeps_points = true);

    Soup soup;
    Box bounds;
    Views views;
    Hits hits;
    std::vector<SurfacePoint> points; ///< One for each pixel.
    std::vector<uint32_t> covered;    ///< The pixels that see something.
    Coverage coverage;
    Look mean_look;
};

} // namespace hg::content
