#include "content/cook/level_error.h"

#include <algorithm>
#include <numeric>

namespace hg::content {
namespace {

constexpr uint32_t leaf_triangles = 4;
constexpr size_t measured_points = 700;

/// The root mean square of differences in sRGB that passes for no change.
constexpr float color_tolerance = 0.05f;

float squared(vec3 v) {
    return glm::dot(v, v);
}

float squared_distance(vec3 point, const Box& box) {
    return squared(point - glm::clamp(point, box.low, box.high));
}

float squared_distance(vec3 point, const Triangle& triangle) {
    const vec3 normal = unit_or(triangle.area_normal(), vec3(0));
    float to_edges = infinity;
    for (size_t k = 0; k < 3; ++k) {
        const vec3 edge = triangle.corners[(k + 1) % 3].position - triangle.corners[k].position;
        const vec3 offset = point - triangle.corners[k].position;
        if (glm::dot(glm::cross(edge, offset), normal) > 0) continue;
        const float along = glm::clamp(glm::dot(offset, edge) / std::max(squared(edge), 1e-30f), 0.0f, 1.0f);
        to_edges = std::min(to_edges, squared(offset - edge * along));
    }
    const float height = glm::dot(point - triangle.corners[0].position, normal);
    return to_edges < infinity ? to_edges : height * height;
}

/// The one-way error from what the views see of `soup` to `other`.
float stray_distance(const Views& views, const Soup& soup, const Hits& hits, const TriangleTree& other) {
    std::vector<Hit> seen;
    std::ranges::copy_if(hits, std::back_inserter(seen), [](const Hit& hit) { return bool(hit); });
    if (seen.empty()) return 0;

    std::vector<float> distances(std::min(measured_points, seen.size()));
    for (size_t i = 0; i < distances.size(); ++i) {
        const auto pick = size_t(glm::fract(double(i) * std::numbers::phi) * double(seen.size()));
        distances[i] = other.distance(views.surface(soup, seen[pick]).position);
    }
    // A little stricter than promised, because these are only samples.
    std::ranges::sort(distances);
    return std::max(distances[distances.size() * 98 / 100], distances.back() / 2.5f);
}

/// How far the full model's silhouettes reach beyond the level's. Distances in space miss a trunk that has collapsed
/// into one triangle, and so shows from one side only.
float lost_reach(const Portrait& full, const Hits& hits) {
    constexpr size_t step = 5, stray_pixel_count = 8;
    const auto place = [](size_t pixel) { return vec2(pixel % Views::resolution, pixel / Views::resolution); };
    std::vector<std::vector<vec2>> shown(hits.size() / Views::pixels_per_view);
    for (size_t pixel = 0; pixel < hits.size(); ++pixel) {
        if (hits[pixel]) shown[pixel / Views::pixels_per_view].push_back(place(pixel));
    }

    std::vector<float> reaches(stray_pixel_count + 1);
    for (size_t i = 0; i < full.covered.size(); i += step) {
        const size_t pixel = full.covered[i];
        if (hits[pixel] || shown[pixel / Views::pixels_per_view].empty()) continue;
        const vec2 from = place(pixel), size = full.views.pixel_size(pixel);
        float least = infinity;
        for (const vec2 to : shown[pixel / Views::pixels_per_view])
            least = std::min(least, squared(vec3((to - from) * size, 0)));
        reaches.push_back(std::sqrt(least) - glm::length(size));
    }
    std::ranges::sort(reaches, std::greater());
    return reaches[stray_pixel_count];
}

/// Under a high sun, and for a blue team.
vec3 shade(const SurfacePoint& point) {
    const float light = 0.3f + 0.7f * std::max(glm::dot(point.normal, vec3(0.48f, 0.8f, 0.36f)), 0.0f);
    const vec3 albedo = point.look.albedo + point.look.team * vec3(0.05f, 0.2f, 0.8f);
    constexpr float glow_radiance = 4; // As it is drawn: a lamp that grows outshines all that is near it.
    return glm::clamp(albedo * light, 0.0f, 1.0f) + glow_radiance * point.look.glow;
}

/// Sums of linear light over the pixels of a block, and how many of them either model covers.
struct Block {
    vec3 full{0};
    vec3 level{0};
    float count = 0;
};

Grid<Block> merge_blocks(const Grid<Block>& blocks) {
    Grid<Block> merged(blocks.size / 2);
    for (int y = 0; y < blocks.size.y; ++y) {
        for (int x = 0; x < blocks.size.x; ++x) {
            const Block& part = blocks.at(x, y);
            Block& sum = merged.at(x / 2, y / 2);
            sum = {sum.full + part.full, sum.level + part.level, sum.count + part.count};
        }
    }
    return merged;
}

/// The square root stands for the sRGB curve.
float root_mean_square(const Grid<Block>& blocks) {
    float total = 0, count = 0;
    for (const Block& block : blocks.values) {
        if (block.count == 0) continue;
        total += squared(glm::sqrt(block.full) - glm::sqrt(block.level));
        count += block.count;
    }
    return count > 0 ? std::sqrt(total / (3 * count)) : 0;
}

} // namespace

TriangleTree::TriangleTree(const Soup& soup) : soup_(soup), order_(soup.size()) {
    std::iota(order_.begin(), order_.end(), 0u);
    std::vector<vec3> centres(soup.size());
    std::ranges::transform(soup, centres.begin(), [](const Triangle& triangle) { return triangle.bounds().centre(); });
    build(0, uint32_t(soup.size()), centres);
}

uint32_t TriangleTree::build(uint32_t first, uint32_t count, std::span<const vec3> centres) {
    const auto index = uint32_t(nodes_.size());
    nodes_.emplace_back();
    Node node{.first = first, .count = count};
    const auto include = [&](const Box& box) {
        node.box.add(box.low);
        node.box.add(box.high);
    };

    const std::span items = std::span(order_).subspan(first, count);
    if (count <= leaf_triangles) {
        for (const uint32_t item : items) include(soup_[item].bounds());
    } else {
        split_in_space(items, centres, count / 2);
        build(first, count / 2, centres);
        node.second_child = build(first + count / 2, count - count / 2, centres);
        include(nodes_[index + 1].box);
        include(nodes_[node.second_child].box);
    }
    nodes_[index] = node;
    return index;
}

void TriangleTree::search(uint32_t index, vec3 point, float& least_squared) const {
    const Node& node = nodes_[index];
    if (node.second_child == 0) {
        for (const uint32_t item : std::span(order_).subspan(node.first, node.count)) {
            least_squared = std::min(least_squared, squared_distance(point, soup_[item]));
        }
        return;
    }
    std::pair closer(squared_distance(point, nodes_[index + 1].box), index + 1);
    std::pair farther(squared_distance(point, nodes_[node.second_child].box), node.second_child);
    if (farther < closer) std::swap(closer, farther);
    if (closer.first < least_squared) search(closer.second, point, least_squared);
    if (farther.first < least_squared) search(farther.second, point, least_squared);
}

float TriangleTree::distance(vec3 point) const {
    float least_squared = infinity;
    search(0, point, least_squared);
    return std::sqrt(least_squared);
}

float ErrorGauge::measure(const Soup& level, const Hits& hits) const {
    return std::max(shape_error(level, hits), color_error(level, hits));
}

float ErrorGauge::shape_error(const Soup& level, const Hits& hits) const {
    return std::max({stray_distance(full_.views, full_.soup, full_.hits, TriangleTree(level)),
                     stray_distance(full_.views, level, hits, tree_), lost_reach(full_, hits) / 2});
}

/// Blurs the difference between the pictures until it is tolerable. This sees a window vanish from a flat wall,
/// and an airy crown close up into a solid one.
float ErrorGauge::color_error(const Soup& level, const Hits& hits) const {
    constexpr int widest_block = Views::resolution / 4;
    const vec3 ground(0.2f);
    Grid<Block> sums({Views::resolution, int(hits.size()) / Views::resolution});
    for (size_t pixel = 0; pixel < hits.size(); ++pixel) {
        sums.values[pixel] = {full_.hits[pixel] ? shade(full_.points[pixel]) : ground,
                              hits[pixel] ? shade(full_.views.surface(level, hits[pixel])) : ground,
                              full_.hits[pixel] || hits[pixel] ? 1.0f : 0.0f};
    }

    float width = 1, difference = root_mean_square(sums);
    while (difference > color_tolerance && width < widest_block) {
        sums = merge_blocks(sums);
        const float blurred = root_mean_square(sums);
        width *= blurred < color_tolerance ? 1 + (difference - color_tolerance) / (difference - blurred) : 2;
        difference = blurred;
    }
    return (width - 1) * std::sqrt(full_.views.pixel_area(hits.size() / 3));
}

} // namespace hg::content
