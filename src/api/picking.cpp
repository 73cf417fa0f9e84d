#include "api/convert.h"
#include "api/draw.h"

#include <highground/picking.hpp>

namespace hg {

PickQuery PickQuery::box(Vec2 corner, Vec2 opposite, uint64_t tag) {
    return {.lasso = {corner, {opposite.x, corner.y}, opposite, {corner.x, opposite.y}}, .tag = tag};
}

void api::check_pick(const PickQuery& query) {
    const auto check_pixel = [](Vec2 pixel) {
        constexpr float farthest_px = 1e6f;
        if (!(std::abs(pixel.x) <= farthest_px && std::abs(pixel.y) <= farthest_px))
            fail("a pick at {}, {} is too far from the picture", pixel.x, pixel.y);
    };
    check_pixel(query.pixel);
    api::require_within("a pick's radius", query.radius_px, 0, max_pick_radius_px, " pixels");
    if (query.lasso.size() > max_lasso_points)
        fail("a lasso can have at most {} points, not {}", max_lasso_points, query.lasso.size());
    std::ranges::for_each(query.lasso, check_pixel);
}

} // namespace hg
