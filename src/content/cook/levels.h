// The chain of levels of detail.
#pragma once

#include "content/cook/views.h"

namespace hg::content {

struct SoupLevel {
    Soup soup; ///< In mesh space.
    float error = 0;
};

/// The triangle counts to aim for below a level with this many; the last is the hull's.
std::vector<size_t> level_budgets(size_t triangle_count);

/// The artist's levels, then ours, with rising errors. `full` is the first level in the rest pose.
std::vector<SoupLevel> make_levels(const Model& model, const Portrait& full, std::span<const mat4> rest_from_mesh);

} // namespace hg::content
