#include "content/cook/patches.h"

#include "content/cook/look.h"
#include "content/cooked_model.h"

#include <algorithm>

namespace hg::content {
namespace {

constexpr float crease_cosine = 0.819f; // 35°

struct Edge {
    std::pair<uint32_t, uint32_t> ends; ///< Numbers of positions, the lower first.
    uint32_t triangle;
    const Vertex* low;
    const Vertex* high;
};

struct Region {
    uint32_t root = 0;
    Box box;
    vec3 normal{0};
    Look look;
    float area = 0;
};

bool is_continuous(const Vertex& a, const Vertex& b, const Material& material) {
    const ivec4 color_step = glm::abs(ivec4(a.color) - ivec4(b.color));
    return glm::dot(a.normal, b.normal) >= crease_cosine && glm::all(glm::lessThanEqual(color_step, ivec4(4))) &&
           (!is_textured(material) || glm::distance(a.uv, b.uv) < 1e-3f);
}

std::vector<Edge> sorted_edges(const Soup& cluster) {
    const std::vector<uint32_t> positions = weld(cluster, Sharing::Position).indices;
    std::vector<Edge> edges;
    for (uint32_t triangle = 0; triangle < cluster.size(); ++triangle) {
        const auto& corners = cluster[triangle].corners;
        const uint32_t* ends = &positions[size_t(3) * triangle];
        for (size_t k = 0; k < 3; ++k) {
            size_t low = k, high = (k + 1) % 3;
            if (ends[high] < ends[low]) std::swap(low, high);
            edges.push_back({{ends[low], ends[high]}, triangle, &corners[low], &corners[high]});
        }
    }
    std::ranges::sort(edges, {}, [](const Edge& edge) { return std::pair(edge.ends, edge.triangle); });
    return edges;
}

/// The largest first.
std::vector<Region> describe_regions(const Soup& cluster, const Material& material, DisjointSets& sets) {
    std::vector<Region> regions(cluster.size());
    for (uint32_t i = 0; i < cluster.size(); ++i) {
        Region& region = regions[sets.find(i)];
        const Vertex& first = cluster[i].corners[0];
        region.root = sets.find(i);
        for (const Vertex& corner : cluster[i].corners) region.box.add(corner.position);
        region.area += glm::length(cluster[i].area_normal());
        region.normal += cluster[i].area_normal();
        if (i == region.root) region.look = look_at(material, first.uv, linear_color(first));
    }
    std::erase_if(regions, [](const Region& region) { return region.box.empty(); });
    for (Region& region : regions) region.normal /= std::max(region.area, 1e-30f);
    std::ranges::sort(regions, {}, [](const Region& region) { return std::pair(-region.area, region.root); });
    return regions;
}

/// How much it would show if the two were shaded as one: most when they are close and unlike.
float clash(const Region& a, const Region& b, float nearby) {
    const float gap = glm::length(glm::max(glm::max(a.box.low - b.box.high, b.box.low - a.box.high), 0.0f));
    const float unlikeness = 1.05f - glm::dot(a.normal, b.normal) + 4 * glm::distance(a.look.albedo, b.look.albedo) +
                             4 * glm::distance(a.look.team, b.look.team);
    return unlikeness * nearby / (nearby + gap);
}

} // namespace

std::vector<uint8_t> number_patches(const Soup& cluster, const Material& material) {
    const std::vector<Edge> edges = sorted_edges(cluster);
    DisjointSets sets(cluster.size());
    std::vector<std::pair<uint32_t, uint32_t>> creases;
    for (size_t i = 1; i < edges.size(); ++i) {
        const Edge &a = edges[i - 1], &b = edges[i];
        if (a.ends != b.ends) continue;
        if (is_continuous(*a.low, *b.low, material) && is_continuous(*a.high, *b.high, material)) {
            sets.join(a.triangle, b.triangle);
        } else {
            creases.emplace_back(a.triangle, b.triangle);
        }
    }

    constexpr float crease_clash = 1000;
    Grid<float> clashes(ivec2(int(cluster.size())));
    for (const auto& [a, b] : creases) {
        const int first = int(sets.find(a)), second = int(sets.find(b));
        clashes.at(first, second) = clashes.at(second, first) = crease_clash;
    }

    const std::vector<Region> regions = describe_regions(cluster, material, sets);
    const float nearby = 0.02f * glm::length(bounds_of(cluster).size()) + 1e-30f;
    std::vector<uint8_t> patches(cluster.size());
    for (size_t i = 0; i < regions.size(); ++i) {
        std::array<float, smooth_patch_count> costs{};
        for (const Region& other : std::span(regions).first(i)) {
            costs[patches[other.root]] +=
                clashes.at(int(other.root), int(regions[i].root)) + clash(regions[i], other, nearby);
        }
        patches[regions[i].root] = uint8_t(std::ranges::min_element(costs) - costs.begin());
    }
    for (uint32_t i = 0; i < cluster.size(); ++i) patches[i] = patches[sets.find(i)];
    return patches;
}

} // namespace hg::content
