// Takes triangles away from a model.
#pragma once

#include "content/cook/soup.h"

namespace hg::content {

/// A coarser level before it is fitted to the full model.
struct Draft {
    Soup soup;
    std::vector<vec3> growth; ///< For each corner, a move that adds coverage. Empty if it should only be scaled.
    float growth_guess = 0;   ///< The multiple of those moves that should make up for what was taken away.
};

enum class Reduction : uint8_t {
    KeepLooks, ///< Collapses edges, sparing creases and changes of colour.
    KeepShape, ///< Collapses edges for the silhouette alone.
    Merge,     ///< Joins whatever lies close, which also fuses separate parts.
};

/// Solid parts lose edges. Leaf cards cannot, so some are dropped and the others grow (Cook et al., "Stochastic
/// simplification of aggregate detail"). Triangles that come to span a seam are marked as torn.
class Simplifier {
public:
    Simplifier(const Soup& soup, std::span<const Material> materials);

    /// The result may be empty, or well above `triangle_count`.
    Draft reduce(size_t triangle_count, Reduction reduction) const;

private:
    struct Corner {
        Vertex vertex;
        vec2 inner_uv{0}; ///< The middle of one of its triangles; corners often lie on a dark border.
        uint32_t material = 0;
        uint32_t chart = 0; ///< Shared where uvs and colours are continuous.
        uint32_t limb = 0;  ///< Shared where the skin is continuous.
        bool see_through = false;
    };
    using Attributes = std::array<float, 9>;

    void index_solid(const Soup& solid);
    std::vector<uint32_t> collapse(std::span<const uint32_t> indices, size_t triangle_count, Reduction reduction) const;
    Triangle assemble(std::span<const uint32_t, 3> indices) const;
    void add_cards(Draft& draft, float share) const;

    std::span<const Material> materials_;
    size_t triangle_count_ = 0;
    std::vector<Soup> cards_; ///< Neighbours in the list are neighbours in space.
    std::vector<Corner> corners_;
    std::vector<vec3> positions_;
    std::vector<Attributes> attributes_;
    std::vector<std::vector<uint32_t>> sources_; ///< The solid parts, then ever coarser copies if they are huge.
};

} // namespace hg::content
