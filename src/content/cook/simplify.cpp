#include "content/cook/simplify.h"

#include "content/cook/look.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>

namespace hg::content {
namespace {

constexpr size_t most_card_triangles = 32;
constexpr size_t fewest_cards = 8;

/// Levels far below a model of this size start from a reduced copy, so that the whole chain takes linear time.
constexpr size_t huge_triangle_count = 8192;

// Normal, albedo, team colour and uv, against positions that span 1.
constexpr std::array<float, 9> look_weights{0.1f, 0.1f, 0.1f, 0.3f, 0.3f, 0.3f, 0.3f, 0.3f, 0.3f};
constexpr std::array<float, 9> shape_weights{0.005f, 0.005f, 0.005f, 0.02f, 0.02f, 0.02f, 0.02f, 0.02f, 0.02f};

/// Moves the leaf cards out of the soup.
std::vector<Soup> take_cards(Soup& soup, std::span<const Material> materials) {
    const auto is_leafy = [&](const Triangle& triangle) {
        const Material& material = materials[triangle.material];
        return (material.foliage && material.double_sided) || is_see_through(triangle, material);
    };
    if (std::ranges::none_of(soup, is_leafy)) return {};

    const std::vector<uint32_t> charts = find_islands(soup, Sharing::Paint);
    std::map<uint32_t, Soup> pieces;
    for (size_t i = 0; i < soup.size(); ++i) pieces[charts[i]].push_back(soup[i]);

    Soup solid;
    std::vector<Soup> cards;
    std::vector<vec3> centres;
    for (auto& [chart, piece] : pieces) {
        if (piece.size() <= most_card_triangles && std::ranges::any_of(piece, is_leafy)) {
            centres.push_back(bounds_of(piece).centre());
            cards.push_back(std::move(piece));
        } else {
            solid.insert(solid.end(), piece.begin(), piece.end());
        }
    }
    if (cards.size() < fewest_cards) return {};
    soup = std::move(solid);

    std::vector<uint32_t> places(cards.size());
    meshopt_spatialSortRemap(places.data(), &centres[0].x, centres.size(), sizeof(vec3));
    std::vector<Soup> sorted(cards.size());
    for (size_t i = 0; i < cards.size(); ++i) sorted[places[i]] = std::move(cards[i]);
    return sorted;
}

/// Along the mean normal at each position, so that parts swell without tearing.
std::vector<vec3> swelling(const Soup& soup) {
    const Welding welding = weld(soup, Sharing::Position);
    std::vector<vec3> normals(welding.vertex_count, vec3(0));
    for (size_t i = 0; i < welding.indices.size(); ++i) {
        normals[welding.indices[i]] += unit_or(soup[i / 3].area_normal(), vec3(0));
    }
    const float reach = 0.02f * glm::length(bounds_of(soup).size());
    std::vector<vec3> moves(welding.indices.size());
    for (size_t i = 0; i < moves.size(); ++i) {
        const vec3 normal = normals[welding.indices[i]];
        moves[i] = normal * reach / std::max(glm::length(normal), 1.0f);
    }
    return moves;
}

} // namespace

Simplifier::Simplifier(const Soup& soup, std::span<const Material> materials)
    : materials_(materials), triangle_count_(soup.size()) {
    Soup solid = soup;
    cards_ = take_cards(solid, materials);
    if (solid.empty()) return;

    index_solid(solid);
    while (sources_.back().size() / 3 > huge_triangle_count) {
        std::vector<uint32_t> coarser = collapse(sources_.back(), sources_.back().size() / 12, Reduction::KeepLooks);
        if (coarser.empty() || coarser.size() > sources_.back().size() / 2) break;
        sources_.push_back(std::move(coarser));
    }
}

void Simplifier::index_solid(const Soup& solid) {
    Welding welding = weld(solid, Sharing::Everything);
    const std::vector<uint32_t> charts = find_islands(solid, Sharing::Paint);
    const std::vector<uint32_t> limbs = find_islands(solid, Sharing::Skin);
    corners_.resize(welding.vertex_count);
    for (size_t i = 0; i < solid.size(); ++i) {
        const Triangle& triangle = solid[i];
        const bool see_through = is_see_through(triangle, materials_[triangle.material]);
        for (size_t k = 0; k < 3; ++k)
            corners_[welding.indices[3 * i + k]] = {
                triangle.corners[k], triangle.uv_at(vec2(1.0f / 3)), triangle.material, charts[i], limbs[i],
                see_through};
    }

    // meshoptimizer joins what touches, so parts on different joints are set slightly apart.
    const float joint_gap = 1e-6f * glm::length(bounds_of(solid).size());
    for (const Corner& corner : corners_) {
        const Vertex& vertex = corner.vertex;
        const Material& material = materials_[corner.material];
        const Look look = look_at(material, corner.inner_uv, linear_color(vertex));
        const vec3 color = glm::sqrt(glm::abs(look.albedo + look.glow)), normal = vertex.normal;
        const vec2 uv = is_textured(material) ? vertex.uv : vec2(0);
        positions_.push_back(vertex.position + joint_gap * float(vertex.joints[0]));
        attributes_.push_back({normal.x, normal.y, normal.z, color.r, color.g, color.b, look.team.g, uv.x, uv.y});
    }
    sources_.push_back(std::move(welding.indices));
}

std::vector<uint32_t> Simplifier::collapse(std::span<const uint32_t> indices, size_t triangle_count,
                                           Reduction reduction) const {
    constexpr float any_error = 1;
    const size_t wanted = std::min(3 * triangle_count, indices.size());
    std::vector<uint32_t> result(indices.size());
    if (reduction == Reduction::Merge) {
        result.resize(meshopt_simplifySloppy(result.data(), indices.data(), indices.size(), &positions_[0].x,
                                             positions_.size(), sizeof(vec3), nullptr, wanted, any_error, nullptr));
        return result;
    }
    const auto& weights = reduction == Reduction::KeepLooks ? look_weights : shape_weights;
    result.resize(meshopt_simplifyWithAttributes(
        result.data(), indices.data(), indices.size(), &positions_[0].x, positions_.size(), sizeof(vec3),
        attributes_[0].data(), sizeof(Attributes), weights.data(), weights.size(), nullptr, wanted, any_error,
        meshopt_SimplifyPermissive | meshopt_SimplifyPrune | meshopt_SimplifySparse, nullptr));
    return result;
}

Triangle Simplifier::assemble(std::span<const uint32_t, 3> indices) const {
    const Corner &a = corners_[indices[0]], &b = corners_[indices[1]], &c = corners_[indices[2]];
    const Corner& painter = b.chart == c.chart ? b : a;
    const Corner& mover = b.limb == c.limb ? b : a;
    Triangle triangle{{a.vertex, b.vertex, c.vertex}, painter.material};

    const Material& material = materials_[painter.material];
    const bool spans_seam = a.chart != b.chart || a.chart != c.chart;
    if (spans_seam && !painter.see_through) triangle.paint = Paint::Torn;
    const vec3 face = unit_or(triangle.area_normal(), a.vertex.normal);
    for (size_t k = 0; k < 3; ++k) {
        Vertex& vertex = triangle.corners[k];
        if (corners_[indices[k]].chart != painter.chart) {
            vertex.uv = painter.inner_uv;
            vertex.color = painter.vertex.color;
        }
        if (corners_[indices[k]].limb != mover.limb) {
            vertex.joints = mover.vertex.joints;
            vertex.weights = mover.vertex.weights;
        }
        // The corner may have come from the other side of a crease.
        if (!material.foliage && glm::dot(vertex.normal, face) < 0.6f) vertex.normal = face;
    }
    return triangle;
}

void Simplifier::add_cards(Draft& draft, float share) const {
    // The golden ratio spreads the survivors evenly, and each level keeps some of those of the level before.
    draft.growth.assign(3 * draft.soup.size(), vec3(0));
    draft.growth_guess = std::pow(share, -0.4f) - 1;
    for (size_t i = 0; i < cards_.size(); ++i) {
        if (glm::fract(double(i) * std::numbers::phi) >= share) continue;
        const vec3 centre = bounds_of(cards_[i]).centre();
        for (const Triangle& triangle : cards_[i]) {
            draft.soup.push_back(triangle);
            for (const Vertex& corner : triangle.corners) draft.growth.push_back(corner.position - centre);
        }
    }
}

Draft Simplifier::reduce(size_t triangle_count, Reduction reduction) const {
    // A trunk has few triangles beside its crown, and must not lose them at the same rate.
    const size_t all_solid = sources_.empty() ? 0 : sources_[0].size() / 3;
    const size_t solid_count =
        std::max(triangle_count * all_solid / triangle_count_, std::min(all_solid, triangle_count / 5));
    Draft draft;
    if (!sources_.empty()) {
        size_t source = sources_.size() - 1;
        while (source > 0 && sources_[source].size() / 3 < 2 * solid_count) --source;

        const std::vector<uint32_t> indices = collapse(sources_[source], solid_count, reduction);
        for (size_t i = 0; i < indices.size(); i += 3)
            draft.soup.push_back(assemble(std::span(indices).subspan(i).first<3>()));
    }
    if (!cards_.empty()) {
        add_cards(draft, float(triangle_count - solid_count) / float(triangle_count_ - all_solid));
    } else if (!draft.soup.empty()) {
        draft.growth = swelling(draft.soup);
    }
    return draft;
}

} // namespace hg::content
