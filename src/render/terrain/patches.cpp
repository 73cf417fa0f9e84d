#include "render/terrain/patches.h"

#include "world/fixed_point.h"

#include <algorithm>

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

constexpr int none = -1;

struct Node {
    ivec2 at;
    std::array<int, 4> neighbours; ///< Of the same level: west, east, north, south.
    uint32_t coarser_sides = 0;    ///< As in glsl::Patch.
    int page = none;
    int first_child = none;
    bool is_leaf = false;
};

uint32_t gap(const Node& node, int side) {
    return node.coarser_sides >> (2 * side) & 3;
}

class Walk {
public:
    Walk(const world::Heights& heights, const glsl::View& view, const PatchOptions& options)
        : tree_(heights.tree()), cells_(heights.field().cells()), cell_m_(heights.field().cell_m),
          origin_(world::from_fixed(view.origin)), view_(view), options_(options) {}

    PatchSelection run() {
        std::vector<Node> nodes{{ivec2(0), {none, none, none, none}}}, children;
        for (int level = tree_.root_level(); !nodes.empty(); --level) {
            const double side_cells = PageKey{level}.side_cells();
            int child_count = 0;
            for (Node& node : nodes) {
                if (!visit(node, level, side_cells)) continue;
                node.first_child = child_count;
                child_count += 4;
            }
            children.clear();
            for (const Node& node : nodes) {
                for (int i = 0; i < 4 && node.first_child != none; ++i) children.push_back(child_of(nodes, node, i));
            }
            std::swap(nodes, children);
        }
        return std::move(selection_);
    }

private:
    static Node child_of(const std::vector<Node>& nodes, const Node& parent, int index) {
        Node child{.at = 2 * parent.at + ivec2(index & 1, index >> 1), .page = parent.page};
        for (int side = 0; side < 4; ++side) {
            const int axis_bit = side < 2 ? 1 : 2, across = index ^ axis_bit;
            int& neighbour = child.neighbours[size_t(side)] = none;
            if (((index & axis_bit) != 0) != ((side & 1) != 0)) {
                neighbour = parent.first_child + across;
            } else if (const int uncle = parent.neighbours[size_t(side)]; uncle == none) {
                if (gap(parent, side) > 0) child.coarser_sides |= (gap(parent, side) + 1) << (2 * side);
            } else if (nodes[size_t(uncle)].is_leaf) {
                child.coarser_sides |= 1u << (2 * side);
            } else if (nodes[size_t(uncle)].first_child != none) {
                neighbour = nodes[size_t(uncle)].first_child + across;
            }
        }
        return child;
    }

    bool is_in_view(const Box& box) const {
        const vec3 centre = box.centre(), half = box.size() / 2.0f;
        return std::ranges::all_of(view_.planes, [&](vec4 plane) {
            return glm::dot(vec3(plane), centre) + plane.w + glm::dot(glm::abs(vec3(plane)), half) >= 0;
        });
    }

    bool wants_finer_page(const Box& box, float slope, float side_m, float distance_m, float pixel_m) const {
        const float texel_m = side_m / (glsl::page_size - 2 * glsl::page_border);
        if (texel_m <= options_.finest_texel_m) return false;

        // Filtering follows the long axis of a pixel's footprint, as far as the anisotropy leaves it.
        const float drop = view_.pixel_m.y > 0 ? std::abs(box.low.y) / std::max(distance_m, 1e-6f) : -view_.forward.y;
        const float facing = std::clamp((drop + slope) * options_.anisotropy, least_facing, 1.0f);
        const float stretch = options_.anisotropy > 1 ? std::min(std::sqrt(1 + slope * slope), 2.0f) : 1;
        return texel_m * facing * stretch > options_.texel_px * pixel_m;
    }

    /// Returns whether to divide the node.
    bool visit(Node& node, int level, double side_cells) {
        const dvec2 low = dvec2(node.at) * side_cells, high = glm::min(low + side_cells, cells_);
        if (low.x >= cells_.x || low.y >= cells_.y) return false;
        const HeightTree::Node ground = tree_.node(level, node.at);
        const Box box{dvec3(low.x * cell_m_, ground.low_m, low.y * cell_m_) - origin_,
                      dvec3(high.x * cell_m_, ground.high_m, high.y * cell_m_) - origin_};
        const std::array is_edge{low.x == 0, high.x == cells_.x, low.y == 0, high.y == cells_.y};
        Box with_walls = box;
        if (std::ranges::count(is_edge, true) > 0) with_walls.low.y = float(tree_.root().low_m - origin_.y);
        if (ground.high_m < options_.hidden_below_m || (options_.tests_frustum && !is_in_view(with_walls)))
            return false;

        const float distance_m = glm::length(glm::max(glm::max(box.low, -box.high), 0.0f));
        const float pixel_m = view_.pixel_m.x + view_.pixel_m.y * distance_m, side_m = float(side_cells * cell_m_);
        const bool can_divide =
            level > finest_level && std::max({gap(node, 0), gap(node, 1), gap(node, 2), gap(node, 3)}) < max_level_gap;
        if (node.page == none) {
            if (can_divide && wants_finer_page(box, ground.slope, side_m, distance_m, pixel_m)) return true;
            node.page = int(selection_.pages.size());
            selection_.pages.push_back({level, node.at});
        }

        const float quad_m = side_m / glsl::patch_quads;
        const bool strays = ground.error_m > std::max(view_.error_px, least_error_px) * pixel_m;
        if (can_divide && strays && quad_m > std::max(2 * least_quad_px * pixel_m, 8 * options_.finest_texel_m))
            return true;

        node.is_leaf = true;
        const int step = 1 << (level - finest_level);
        for (uint32_t wall = 0; wall <= 4; ++wall) {
            if (wall > 0 && !is_edge[wall - 1]) continue;
            selection_.patches.push_back({.corner = node.at * (step * glsl::patch_quads),
                                          .step = step,
                                          .coarser_sides = node.coarser_sides,
                                          .page_and_wall = wall << 16});
            selection_.page_of_patch.push_back(uint32_t(node.page));
        }
        return false;
    }

    const HeightTree& tree_;
    dvec2 cells_;
    double cell_m_;
    dvec3 origin_;
    const glsl::View& view_;
    const PatchOptions& options_;
    PatchSelection selection_;
};

} // namespace

PatchSelection select_patches(const world::Heights& heights, const glsl::View& view, const PatchOptions& options) {
    return Walk(heights, view, options).run();
}

} // namespace hg::render
