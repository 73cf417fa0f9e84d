#include "content/cook/views.h"

#include "core/jobs.h"

#include <algorithm>

namespace hg::content {
namespace {

struct Ring {
    float elevation;
    size_t view_count;
    float Coverage::* area;
};

// Opposite headings give one silhouette, so an odd count sees twice as many.
constexpr std::array rings{Ring{pi / 2, 2, &Coverage::above}, Ring{pi / 4, 5, &Coverage::oblique},
                           Ring{0, 5, &Coverage::side}};

/// Room for levels that reach beyond the full model.
constexpr float frame_margin = 1.35f;

/// Each row and column samples at its own offset, so that straight edges do not round to whole pixels.
const auto sample_offsets = [] {
    std::array<float, Views::resolution> offsets{};
    for (size_t i = 0; i < offsets.size(); ++i) offsets[i] = glm::fract(0.3f + float(i) * std::numbers::phi_v<float>);
    return offsets;
}();

} // namespace

Views::Views(const Soup& framed, std::span<const Material> materials) : materials_(materials) {
    for (const Ring& ring : rings) {
        for (size_t i = 0; i < ring.view_count; ++i) {
            const float heading = pi / 20 + float(i) * 2 * pi / 5;
            const mat3 view_from_model =
                glm::mat3_cast(glm::angleAxis(ring.elevation, vec3(1, 0, 0)) * yaw_rotation(-heading));
            Box box;
            for (const Triangle& triangle : framed) {
                for (const Vertex& corner : triangle.corners) box.add(view_from_model * corner.position);
            }
            const float thinnest = std::max(0.02f * glm::length(box.size()), 1e-12f);
            const vec3 pixel = glm::max(box.size(), thinnest) * frame_margin / float(resolution);

            View view{view_from_model, resolution / 2.0f - box.centre() / pixel, pixel};
            for (int column = 0; column < 3; ++column) view.image_from_model[column] /= pixel;
            views_.push_back(view);
        }
    }
}

void Views::draw_view(const View& view, const Soup& soup, std::span<Hit> hits) const {
    std::vector<float> nearest(pixels_per_view, -infinity);
    for (uint32_t index = 0; index < soup.size(); ++index) {
        const Triangle& triangle = soup[index];
        const Material& material = materials_[triangle.material];
        const auto project = [&](size_t k) {
            return view.image_from_model * triangle.corners[k].position + view.offset;
        };
        const vec3 a = project(0), b = project(1), c = project(2);
        const float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        if (!std::isnormal(area) || (area < 0 && !material.double_sided)) continue;

        const bool has_holes = material.alpha_mode != AlphaMode::Opaque && triangle.paint == Paint::Whole;
        const vec2 per_x = vec2(c.y - a.y, a.y - b.y) / area, per_y = vec2(a.x - c.x, b.x - a.x) / area;
        const ivec2 low(glm::clamp(vec2(glm::min(a, glm::min(b, c))), 0.0f, resolution - 1.0f));
        const ivec2 high(glm::clamp(vec2(glm::max(a, glm::max(b, c))), 0.0f, resolution - 1.0f));
        for (int y = low.y; y <= high.y; ++y) {
            const vec2 row_start = per_x * (sample_offsets[size_t(y)] - a.x) + per_y * (float(y) - a.y);
            for (int x = low.x; x <= high.x; ++x) {
                const vec2 weights = row_start + per_x * float(x) + per_y * sample_offsets[size_t(x)];
                if (std::min(std::min(weights.x, weights.y), 1 - weights.x - weights.y) < 0) continue;

                const size_t pixel = size_t(y) * resolution + size_t(x);
                const float depth = interpolate(weights, a.z, b.z, c.z);
                if (depth <= nearest[pixel]) continue;
                if (has_holes && !is_solid_at(material, triangle.uv_at(weights), triangle.alpha_at(weights))) continue;
                nearest[pixel] = depth;
                hits[pixel] = {index, weights};
            }
        }
    }
}

Hits Views::draw(const Soup& soup) const {
    Hits hits(views_.size() * pixels_per_view);
    parallel_for(views_.size(), [&](size_t i) {
        draw_view(views_[i], soup, std::span(hits).subspan(i * pixels_per_view, pixels_per_view));
    });
    return hits;
}

Coverage Views::coverage(const Hits& hits) const {
    Coverage coverage;
    size_t first = 0;
    for (const Ring& ring : rings) {
        for (size_t i = 0; i < ring.view_count; ++i, first += pixels_per_view) {
            const auto count = std::ranges::count_if(std::span(hits).subspan(first, pixels_per_view),
                                                     [](const Hit& hit) { return bool(hit); });
            coverage.*ring.area += float(count) * pixel_area(first) / float(ring.view_count);
        }
    }
    return coverage;
}

SurfacePoint Views::surface(const Soup& soup, const Hit& hit) const {
    const Triangle& triangle = soup[hit.triangle];
    const auto& [a, b, c] = triangle.corners;
    const vec2 uv = triangle.uv_at(hit.weights);
    const vec3 tint = a.color == b.color && a.color == c.color
                          ? linear_color(a)
                          : interpolate(hit.weights, linear_color(a), linear_color(b), linear_color(c));
    return {.position = interpolate(hit.weights, a.position, b.position, c.position),
            .normal = unit_or(interpolate(hit.weights, a.normal, b.normal, c.normal), a.normal),
            .uv = uv,
            .look = look_at(materials_[triangle.material], uv, tint)};
}

Portrait::Portrait(Soup full, std::span<const Material> materials, bool keeps_points)
    : soup(std::move(full)), bounds(bounds_of(soup)), views(soup, materials), hits(views.draw(soup)),
      points(keeps_points ? hits.size() : 0), coverage(views.coverage(hits)) {
    for (uint32_t pixel = 0; pixel < hits.size(); ++pixel) {
        if (hits[pixel]) covered.push_back(pixel);
    }
    constexpr size_t enough_for_a_mean = 2000;
    const size_t step = keeps_points ? 1 : covered.size() / enough_for_a_mean | 1;
    float area = 0;
    for (size_t i = 0; i < covered.size(); i += step) {
        const uint32_t pixel = covered[i];
        const SurfacePoint point = views.surface(soup, hits[pixel]);
        if (keeps_points) points[pixel] = point;
        mean_look += point.look * views.pixel_area(pixel);
        area += views.pixel_area(pixel);
    }
    if (std::isnormal(area)) mean_look = mean_look * (1 / area);
}

} // namespace hg::content
