#include "render/terrain/patches.h"

#include "render/common/in_view.h"
#include "render/terrain/apron_nodes.h"
#include "world/fixed_point.h"

#include <algorithm>
#include <bit>

namespace hg::render {
namespace {

using world::HeightTree;

static_assert(glsl::patch_quads == HeightTree::patch_quads);

constexpr int finest_level = -glsl::patch_fraction_bits;

// A patch's side has vertices to spare for a neighbour this many levels coarser, and no more.
constexpr uint32_t max_level_gap = 3;

// Smaller quads cannot be seen, however rough the ground is.
constexpr float least_quad_px = 1.5f;

// Even at full detail, the bicubic surface is followed no more closely than this.
constexpr float least_error_px = 0.5f;

// Pages have only a few mips, and are never seen more obliquely than this without being made coarser.
constexpr float least_facing = 0.04f;

// The grid that a view's origin is rounded to.
constexpr double step_per_altitude = 1.0 / 32, least_step_m = 1.0 / 64;

constexpr float near_land_blur = 1.4f, far_land_blur = 6, seabed_blur = 6;

// The largest view needs fewer. One through a long lens, far away or without culling, could ask for billions.
constexpr int max_divisions = 1 << 18;

constexpr int none = -1;

struct Node {
    ivec2 at;
    std::array<int, 4> neighbours; ///< Of the same level: west, east, north, south.
    uint32_t coarser_sides = 0;    ///< As in glsl::Patch.
    int page = none;
    int first_child = none;
    bool is_leaf = false;
    uint8_t open_planes = 0; ///< A bit for each of the view's planes that it may still cross.
};

uint32_t gap(const Node& node, int side) {
    return node.coarser_sides >> (2 * side) & 3;
}

class Walk {
public:
    Walk(const world::Heights& heights, const PatchView& view, const PatchOptions& options)
        : heights_(heights), tree_(heights.tree()), cells_(heights.field().cells()), cell_m_(heights.field().cell_m),
          origin_(view.origin_m), view_(view), options_(options) {}

    PatchSelection run() {
        constexpr size_t usual_patches = 4096;
        selection_.patches.reserve(usual_patches);
        selection_.page_of_patch.reserve(usual_patches);
        std::vector<Node> nodes{{ivec2(0), {none, none, none, none}}}, children;
        const bool has_apron = options_.apron.reach > 0;
        if (has_apron) {
            nodes = {{{-1, -1}, {none, 1, none, 2}},
                     {{0, -1}, {0, none, none, 3}},
                     {{-1, 0}, {none, 3, 0, none}},
                     {{0, 0}, {2, none, 1, none}}};
        }
        for (Node& root : nodes) root.open_planes = options_.tests_frustum ? (1 << glsl::view_plane_count) - 1 : 0;
        for (int level = tree_.root_level() + (has_apron ? apron_levels : 0); !nodes.empty(); --level) {
            const double side_cells = PageKey{level}.side_cells();
            int child_count = 0;
            for (Node& node : nodes) {
                if (!visit(node, level, side_cells)) continue;
                node.first_child = child_count;
                child_count += 4;
                ++divisions_;
            }
            children.resize(size_t(child_count));
            for (const Node& node : nodes) {
                if (node.first_child != none) divide(nodes, node, &children[size_t(node.first_child)]);
            }
            std::swap(nodes, children);
        }
        return std::move(selection_);
    }

private:
    /// Children are numbered north-west, north-east, south-west, south-east.
    static void divide(const std::vector<Node>& nodes, const Node& parent, Node* children) {
        for (int i = 0; i < 4; ++i) {
            const int west_east = parent.first_child + (i ^ 1), north_south = parent.first_child + (i ^ 2);
            children[i] = {.at = 2 * parent.at + ivec2(i & 1, i >> 1),
                           .neighbours = {west_east, west_east, north_south, north_south},
                           .page = parent.page,
                           .open_planes = parent.open_planes};
        }
        constexpr std::array<std::array<int, 2>, 4> children_along{{{0, 2}, {1, 3}, {0, 1}, {2, 3}}};
        for (int side = 0; side < 4; ++side) {
            const int uncle = parent.neighbours[size_t(side)];
            const int cousins = uncle == none ? none : nodes[size_t(uncle)].first_child;
            const uint32_t before = gap(parent, side);
            const uint32_t coarser =
                uncle == none ? before + uint32_t(before > 0) : uint32_t(nodes[size_t(uncle)].is_leaf);
            for (const int i : children_along[size_t(side)]) {
                children[i].neighbours[size_t(side)] = cousins == none ? none : cousins + (i ^ (side < 2 ? 1 : 2));
                children[i].coarser_sides |= coarser << (2 * side);
            }
        }
    }

    bool is_in_view(const Box& box, uint8_t& open_planes) const {
        const vec3 centre = box.centre(), half = box.size() / 2.0f;
        for (unsigned left = open_planes; left != 0; left &= left - 1) {
            const int i = std::countr_zero(left);
            const vec2 distances = distances_from(view_.planes[size_t(i)], centre, half);
            if (distances.y < 0) return false;
            if (distances.x >= 0) open_planes &= uint8_t(~(1u << i));
        }
        return true;
    }

    bool wants_finer_page(const Box& box, float slope, float side_m, float distance_m, float pixel_m) const {
        const float texel_m = side_m / glsl::page_inner_size;
        if (texel_m <= options_.finest_texel_m) return false;

        // Filtering follows the long axis of a pixel's footprint, as far as the anisotropy leaves it.
        const float drop = view_.pixel_m.y > 0 ? std::abs(box.low.y) / std::max(distance_m, 1e-6f) : view_.downward;
        const float facing = std::clamp((drop + slope) * options_.anisotropy, least_facing, 1.0f);
        const float stretch = options_.anisotropy > 1 ? std::min(std::sqrt(1 + slope * slope), 2.0f) : 1;
        return texel_m * facing * stretch > options_.texel_px * pixel_m;
    }

    /// How much coarser a page may be where haze or the sea veils it.
    float apron_blur(dvec2 low, dvec2 high) const {
        if (overlaps_map(low, high, cells_)) return 1;
        if (glsl::is_island(options_.apron)) return seabed_blur;
        const float beyond = glsl::cells_beyond(glm::clamp(cells_ / 2.0, low, high), cells_);
        return glm::mix(near_land_blur, far_land_blur, beyond / float(options_.apron.reach));
    }

    /// Returns whether to divide the node.
    bool visit(Node& node, int level, double side_cells) {
        const double reach = options_.apron.reach;
        const dvec2 corner = dvec2(node.at) * side_cells;
        const dvec2 low = glm::max(corner, -reach), high = glm::min(corner + side_cells, cells_ + reach);
        if (low.x >= high.x || low.y >= high.y) return false;
        const bool is_on_map = !leaves_map(low, high, cells_);
        const HeightTree::Node ground =
            is_on_map ? tree_.node(level, node.at) : apron_node(heights_, options_.apron, level, low, high);
        const Box box{dvec3(low.x * cell_m_, ground.low_m, low.y * cell_m_) - origin_,
                      dvec3(high.x * cell_m_, ground.high_m, high.y * cell_m_) - origin_};
        const std::array is_edge{low.x == 0, high.x == cells_.x, low.y == 0, high.y == cells_.y};
        Box with_walls = box;
        const bool has_wall = reach == 0 && (is_edge[0] || is_edge[1] || is_edge[2] || is_edge[3]);
        if (has_wall) with_walls.low.y = float(tree_.root().low_m - origin_.y);
        if (ground.high_m < options_.hidden_below_m || !is_in_view(with_walls, node.open_planes)) return false;

        const float distance_m = glm::length(glm::max(glm::max(box.low, -box.high) - view_.slack_m, 0.0f));
        const float pixel_m = view_.pixel_m.x + view_.pixel_m.y * distance_m, side_m = float(side_cells * cell_m_);
        const bool can_divide = level > finest_level && divisions_ < max_divisions &&
                                std::max({gap(node, 0), gap(node, 1), gap(node, 2), gap(node, 3)}) < max_level_gap;
        if (node.page == none) {
            const float blur = is_on_map ? 1 : apron_blur(low, high);
            if (can_divide && wants_finer_page(box, ground.slope, side_m, distance_m, blur * pixel_m)) return true;
            node.page = int(selection_.pages.size());
            selection_.pages.push_back({level, node.at});
        }

        const float quad_m = side_m / glsl::patch_quads;
        const bool strays = ground.error_m > std::max(view_.error_px, least_error_px) * pixel_m;
        if (can_divide && strays && quad_m > std::max(2 * least_quad_px * pixel_m, 8 * options_.finest_texel_m))
            return true;

        node.is_leaf = true;
        const int step = 1 << (level - finest_level);
        for (uint32_t wall = 0; wall <= (has_wall ? 4u : 0u); ++wall) {
            if (wall > 0 && !is_edge[wall - 1]) continue;
            selection_.patches.push_back({.corner = node.at * (step * glsl::patch_quads),
                                          .step = step,
                                          .coarser_sides = node.coarser_sides,
                                          .page_and_wall = wall << 16});
            selection_.page_of_patch.push_back(uint32_t(node.page));
        }
        return false;
    }

    const world::Heights& heights_;
    const HeightTree& tree_;
    dvec2 cells_;
    double cell_m_;
    dvec3 origin_;
    const PatchView& view_;
    const PatchOptions& options_;
    PatchSelection selection_;
    int divisions_ = 0;
};

} // namespace

PatchView::PatchView(const world::Heights& heights, const glsl::View& view)
    : downward(-view.forward.y), error_px(view.error_px), pixel_m(view.pixel_m) {
    const dvec3 origin = world::from_fixed(view.origin);
    const double altitude_m = origin.y - heights.field().height_at({origin.x, origin.z});
    const double step_m = std::exp2(std::floor(std::log2(std::max(altitude_m * step_per_altitude, least_step_m))));
    origin_m = glm::round(origin / step_m) * step_m;
    slack_m = float(step_m / 2);
    for (size_t i = 0; i < planes.size(); ++i) {
        // Half a step for this rounding, and less than one for the origin's.
        const double offset_m = (std::round(view.planes[i].w / step_m) + 1.5) * step_m;
        planes[i] = vec4(vec3(view.planes[i]), std::min(offset_m, double(std::numeric_limits<float>::max())));
    }
}

PatchSelection select_patches(const world::Heights& heights, const PatchView& view, const PatchOptions& options) {
    return Walk(heights, view, options).run();
}

} // namespace hg::render
