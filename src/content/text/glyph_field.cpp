#include "content/text/glyph_field.h"

#include <harfbuzz/hb.h>
#include <msdfgen/core/ShapeDistanceFinder.h>
#include <msdfgen/msdfgen.h>

#include <algorithm>

namespace hg::content {
namespace {

using msdfgen::Point2;

// Only a damaged font has larger glyphs; they are left blank.
constexpr double max_glyph_em = 16;

/// Collects an outline, in texels with y down.
struct Pen {
    msdfgen::Shape shape;
    double scale = 1;
    Point2 at;

    Point2 point(float x, float y) const { return {x * scale, -y * scale}; }

    template <typename... Points> void draw(Points... points) {
        if (((points != at) || ...)) shape.contours.back().addEdge(msdfgen::EdgeHolder(at, points...));
        at = std::array{points...}.back();
    }
};

void move_to(hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x, float y, void*) {
    Pen& pen = *static_cast<Pen*>(data);
    pen.shape.addContour();
    pen.at = pen.point(x, y);
}

void line_to(hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x, float y, void*) {
    Pen& pen = *static_cast<Pen*>(data);
    pen.draw(pen.point(x, y));
}

void quadratic_to(hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x1, float y1, float x, float y, void*) {
    Pen& pen = *static_cast<Pen*>(data);
    pen.draw(pen.point(x1, y1), pen.point(x, y));
}

void cubic_to(hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x1, float y1, float x2, float y2, float x, float y,
              void*) {
    Pen& pen = *static_cast<Pen*>(data);
    pen.draw(pen.point(x1, y1), pen.point(x2, y2), pen.point(x, y));
}

msdfgen::Shape trace(hb_font_t* font, uint32_t glyph, double texels_per_unit) {
    const std::shared_ptr<hb_draw_funcs_t> steps(hb_draw_funcs_create(), hb_draw_funcs_destroy);
    hb_draw_funcs_set_move_to_func(steps.get(), move_to, nullptr, nullptr);
    hb_draw_funcs_set_line_to_func(steps.get(), line_to, nullptr, nullptr);
    hb_draw_funcs_set_quadratic_to_func(steps.get(), quadratic_to, nullptr, nullptr);
    hb_draw_funcs_set_cubic_to_func(steps.get(), cubic_to, nullptr, nullptr);
    Pen pen{.scale = texels_per_unit};
    hb_font_draw_glyph(font, glyph, steps.get(), &pen);
    std::erase_if(pen.shape.contours, [](const msdfgen::Contour& contour) { return contour.edges.empty(); });
    pen.shape.normalize();
    return std::move(pen.shape);
}

/// TrueType and PostScript outlines run in opposite directions.
void make_inside_positive(msdfgen::Shape& shape, Point2 outside) {
    if (msdfgen::SimpleTrueShapeDistanceFinder::oneShotDistance(shape, outside) < 0) return;
    for (msdfgen::Contour& contour : shape.contours) contour.reverse();
}

Image measure_distances(msdfgen::Shape& shape, ivec2 corner, ivec2 size, double reach_texels) {
    using Correction = msdfgen::ErrorCorrectionConfig;
    msdfgen::edgeColoringSimple(shape, 3);
    const msdfgen::SDFTransformation mapping({1, {double(-corner.x), double(-corner.y)}},
                                             msdfgen::Range(2 * reach_texels));
    msdfgen::Bitmap<float, 4> field(size.x, size.y);

    // Where contours overlap, only the fill rule knows the sign, and errors can be corrected only once it is right.
    const bool may_overlap = shape.contours.size() > 1;
    msdfgen::generateMTSDF(field, shape, mapping,
                           msdfgen::MSDFGeneratorConfig(may_overlap, Correction(Correction::DISABLED)));
    msdfgen::distanceSignCorrection(field, shape, mapping);
    msdfgen::msdfErrorCorrection(
        field, shape, mapping,
        msdfgen::MSDFGeneratorConfig(may_overlap,
                                     Correction(Correction::EDGE_PRIORITY, Correction::DO_NOT_CHECK_DISTANCE)));

    const vec4 gain(vec3(glyph_halo_range_em / glyph_edge_range_em), 1);
    Image image(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const float* texel = field(x, y);
            const vec4 value = (vec4(texel[0], texel[1], texel[2], texel[3]) - 0.5f) * gain + 0.5f;
            image.at(x, y) = glm::clamp(value, 0.0f, 1.0f) * 255.0f + 0.5f;
        }
    }
    return image;
}

} // namespace

GlyphField make_glyph_field(hb_font_t* font, uint32_t glyph, float ems_per_unit, int texels_per_em) {
    msdfgen::Shape shape = trace(font, glyph, double(ems_per_unit) * texels_per_em);
    if (shape.contours.empty()) return {};
    const double reach = double(glyph_halo_range_em) * texels_per_em;
    const msdfgen::Shape::Bounds bounds = shape.getBounds(reach);
    if (std::max({-bounds.l, -bounds.b, bounds.r, bounds.t}) > max_glyph_em * texels_per_em) return {};

    make_inside_positive(shape, {bounds.l - texels_per_em, bounds.b - texels_per_em});
    const ivec2 corner = glm::floor(dvec2(bounds.l, bounds.b)), end = glm::ceil(dvec2(bounds.r, bounds.t));
    return {{measure_distances(shape, corner, end - corner, reach)}, corner};
}

} // namespace hg::content
