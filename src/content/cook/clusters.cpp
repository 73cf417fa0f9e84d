#include "content/cook/clusters.h"

#include "content/cook/patches.h"
#include "core/jobs.h"

#include <algorithm>
#include <map>

namespace hg::content {
namespace {

struct ClusterPlan {
    std::vector<uint32_t> members; ///< Triangles of the level.
    std::vector<Vertex> vertices;
    std::vector<u8vec4> triangles;
    Sphere bounds;
};

/// The halves of a quad have this point in common, so they stay together and share their vertices.
vec3 middle_of_longest_edge(const Triangle& triangle) {
    vec3 middle = triangle.corners[0].position;
    float longest = 0;
    for (size_t k = 0; k < 3; ++k) {
        const vec3 a = triangle.corners[k].position, b = triangle.corners[(k + 1) % 3].position;
        if (const float length = glm::distance(a, b); length > longest) {
            longest = length;
            middle = (a + b) / 2.0f;
        }
    }
    return middle;
}

/// Makes each run of a cluster's length compact. Shorter runs are too, for where vertices end a cluster early.
void order_in_space(std::span<uint32_t> items, std::span<const vec3> points) {
    constexpr size_t shortest_run = 16;
    if (items.size() <= shortest_run) return std::sort(items.begin(), items.end());
    const size_t run = items.size() > max_cluster_triangles ? max_cluster_triangles : shortest_run;
    const size_t count = divide_up(items.size(), run) / 2 * run;
    split_in_space(items, points, count);
    order_in_space(items.first(count), points);
    order_in_space(items.subspan(count), points);
}

std::vector<ClusterPlan> plan_clusters(const Soup& soup, const Soup& at_rest) {
    std::vector<vec3> points(soup.size());
    std::ranges::transform(at_rest, points.begin(), middle_of_longest_edge);
    std::map<uint32_t, std::vector<uint32_t>> by_material;
    for (uint32_t i = 0; i < soup.size(); ++i) by_material[soup[i].material].push_back(i);

    struct Slot {
        size_t plan_count = 0; ///< How many plans there were when the vertex was last placed.
        uint8_t index = 0;
    };
    const Welding welding = weld(soup, Sharing::Everything);
    std::vector<Slot> slots(welding.vertex_count);
    std::vector<ClusterPlan> plans;
    for (auto& [material, members] : by_material) {
        order_in_space(members, points);
        plans.emplace_back();
        for (const uint32_t member : members) {
            const std::span ids = std::span(welding.indices).subspan(size_t(3) * member, 3);
            const auto is_new = [&](uint32_t id) { return slots[id].plan_count != plans.size(); };
            if (plans.back().members.size() == max_cluster_triangles ||
                plans.back().vertices.size() + size_t(std::ranges::count_if(ids, is_new)) > max_cluster_vertices) {
                plans.emplace_back();
            }

            ClusterPlan& plan = plans.back();
            for (size_t k = 0; k < 3; ++k) {
                if (!is_new(ids[k])) continue;
                slots[ids[k]] = {plans.size(), uint8_t(plan.vertices.size())};
                plan.vertices.push_back(soup[member].corners[k]);
            }
            plan.members.push_back(member);
            plan.triangles.emplace_back(slots[ids[0]].index, slots[ids[1]].index, slots[ids[2]].index, 0);
        }
    }
    return plans;
}

Sphere enclose(const Soup& soup) {
    Sphere sphere{bounds_of(soup).centre()};
    for (const Triangle& triangle : soup) {
        for (const Vertex& corner : triangle.corners) {
            sphere.radius = std::max(sphere.radius, glm::distance(corner.position, sphere.centre));
        }
    }
    return sphere;
}

} // namespace

void append_level(CookedModel& cooked, const SoupLevel& level, std::span<const Material> materials,
                  std::span<const mat4> rest_from_mesh) {
    const Soup at_rest = posed(level.soup, rest_from_mesh);
    std::vector<ClusterPlan> plans = plan_clusters(level.soup, at_rest);
    parallel_for(plans.size(), [&](size_t index) {
        ClusterPlan& plan = plans[index];
        Soup cluster;
        for (const uint32_t member : plan.members) cluster.push_back(at_rest[member]);
        plan.bounds = enclose(cluster);
        const std::vector<uint8_t> patches = number_patches(cluster, materials[cluster[0].material]);
        for (size_t i = 0; i < patches.size(); ++i) plan.triangles[i].w = patches[i];
    });

    cooked.levels.push_back({uint32_t(cooked.clusters.size()), uint32_t(plans.size()), level.error});
    for (const ClusterPlan& plan : plans) {
        cooked.clusters.push_back({.first_vertex = uint32_t(cooked.vertices.size()),
                                   .vertex_count = uint32_t(plan.vertices.size()),
                                   .first_triangle = uint32_t(cooked.triangles.size()),
                                   .triangle_count = uint32_t(plan.triangles.size()),
                                   .material = level.soup[plan.members[0]].material,
                                   .bounds = plan.bounds});
        cooked.vertices.insert(cooked.vertices.end(), plan.vertices.begin(), plan.vertices.end());
        cooked.triangles.insert(cooked.triangles.end(), plan.triangles.begin(), plan.triangles.end());
    }
}

} // namespace hg::content
