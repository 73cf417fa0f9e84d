#include "content/cook/levels.h"

#include "content/cook/hull.h"
#include "content/cook/level_error.h"
#include "content/cook/paint.h"
#include "content/cook/simplify.h"
#include "core/jobs.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hg::content {
namespace {

constexpr size_t hull_budget = 12;
constexpr size_t coarse_enough = 26;

/// Doubled twice, this is the most triangles without shared vertices that one cluster holds.
constexpr size_t smallest_budget = 21;

/// Up to this budget, separate parts begin to vanish, so that fusing them may be better.
constexpr size_t merging_budget = 168;

constexpr auto hull_shapes = std::to_array<HullShape>({{4, 2, false},
                                                       {4, 2, false, 0.65f},
                                                       {4, 2, false, 0.3f},
                                                       {6, 1, true},
                                                       {3, 2, true},
                                                       {4, 3, false},
                                                       {5, 2, true},
                                                       {4, 5, false},
                                                       {7, 3, true}});

/// Coverage that is off by less is left alone, since mending it moves every vertex.
constexpr float negligible_miss = 0.015f;
constexpr float tolerable_miss = 0.05f;

struct Candidate {
    Soup soup;
    float shape_error = infinity;
    float color_error = 0;
    float miss = infinity; ///< The worst relative error of its coverage.

    float error() const { return std::max(shape_error, color_error); }

    /// Among hulls that all blur the colours, the shape decides.
    float cost() const { return (error() + shape_error / 2) * (1 + 15 * std::max(miss - 0.03f, 0.0f)); }
};

/// The factor by which each area falls short. A flat model has no area from some side, which is no fault.
Coverage shortfall(const Coverage& found, const Coverage& wanted) {
    const float slack = 1e-3f * wanted.total();
    const auto ratio = [&](float Coverage::* area) { return (wanted.*area + slack) / (found.*area + slack); };
    return {ratio(&Coverage::above), ratio(&Coverage::side), ratio(&Coverage::oblique)};
}

float worst_miss(const Coverage& factors) {
    return std::max(
        {std::abs(1 / factors.above - 1), std::abs(1 / factors.side - 1), std::abs(1 / factors.oblique - 1)});
}

/// A draft, and what the views show of it, on its way to the full model's coverage.
class Fitting {
public:
    Fitting(Soup soup, const Portrait& full) : full_(full), soup_(std::move(soup)) {}

    /// Finds the multiple of `growth` that restores the total coverage, by the secant method.
    void grow(std::span<const vec3> growth, float guess) {
        float amount = 0, step = guess, excess = 0;
        for (int round = 0; round < 4; ++round) {
            for (size_t i = 0; i < growth.size(); ++i) soup_[i / 3].corners[i % 3].position += growth[i] * step;
            amount += step;
            redraw();

            const float before = std::exchange(excess, coverage_.total() / full_.coverage.total() - 1);
            if (growth.empty() || std::abs(excess) < negligible_miss) return;
            const float slope = round == 0 ? 0.4f / (1 + amount) : std::max((excess - before) / step, 0.05f);
            step = std::clamp(amount - excess / slope, guess / 4, 2 * guess + 1) - amount;
            if (std::abs(step) < 0.01f) return;
        }
    }

    /// Width and height set the areas from above and from the side exactly; both then give a little to the view
    /// between.
    void stretch() {
        const Coverage factors = shortfall(coverage_, full_.coverage);
        if (worst_miss(factors) < negligible_miss) return;

        const float oblique_left = factors.oblique / std::sqrt(factors.above * factors.side);
        const float compromise = std::clamp(std::sqrt(oblique_left), 0.965f, 1.035f);
        const float width = std::sqrt(factors.above * compromise);
        const vec3 scale = glm::clamp(vec3(width, factors.side * compromise / width, width), 0.25f, 4.0f);
        const vec3 centre = bounds_of(soup_).centre();
        for (Triangle& triangle : soup_) {
            for (Vertex& corner : triangle.corners) corner.position = centre + (corner.position - centre) * scale;
        }
        redraw();
    }

    /// Paints and measures the draft, which replaces `best` if it costs less.
    void compete(const ErrorGauge& gauge, Candidate& best) && {
        Candidate candidate{.shape_error = gauge.shape_error(soup_, hits_), .miss = miss()};
        if (!best.soup.empty() && candidate.cost() >= best.cost()) return;

        paint(soup_, hits_, full_);
        redraw();
        candidate.color_error = gauge.color_error(soup_, hits_);
        candidate.miss = miss();
        candidate.soup = std::move(soup_);
        if (best.soup.empty() || candidate.cost() < best.cost()) best = std::move(candidate);
    }

private:
    float miss() const { return worst_miss(shortfall(coverage_, full_.coverage)); }

    void redraw() {
        hits_ = full_.views.draw(soup_);
        coverage_ = full_.views.coverage(hits_);
    }

    const Portrait& full_;
    Soup soup_;
    Hits hits_;
    Coverage coverage_;
};

/// No one way of reducing suits every model, so several are tried and measured.
Candidate best_level(size_t budget, const Model& model, const Portrait& full, const Simplifier& simplifier,
                     const ErrorGauge& gauge) {
    Candidate best;
    const auto consider = [&](Draft draft) {
        if (draft.soup.empty() || draft.soup.size() > budget * 5 / 4) return;
        Fitting fitting(std::move(draft.soup), full);
        fitting.grow(draft.growth, draft.growth_guess);
        fitting.stretch();
        std::move(fitting).compete(gauge, best);
    };

    if (budget > 2 * smallest_budget) consider(simplifier.reduce(budget, Reduction::KeepLooks));
    if (budget > hull_budget && (budget <= 2 * merging_budget || best.miss > tolerable_miss)) {
        consider(simplifier.reduce(budget, Reduction::KeepShape));
    }
    if (budget > hull_budget && (budget <= merging_budget || best.miss > tolerable_miss)) {
        consider(simplifier.reduce(budget, Reduction::Merge));
    }
    for (const HullShape shape : hull_shapes) {
        const size_t count = shape.triangle_count();
        if (count <= budget && 3 * count > 2 * budget) consider({make_hull(full, model.joints, shape)});
    }
    // No hull this coarse is round enough for a crown, but a few of its own cards may be.
    if (budget == hull_budget && best.miss > tolerable_miss) consider(simplifier.reduce(budget, Reduction::KeepShape));
    return best;
}

/// Leaves out the levels that would never be chosen, or would thin the model.
std::vector<Candidate> generate_levels(std::span<const size_t> budgets, const Model& model, const Portrait& full,
                                       const ErrorGauge& gauge) {
    const Simplifier simplifier(full.soup, model.materials);
    std::vector<Candidate> candidates(budgets.size());
    parallel_for(budgets.size(),
                 [&](size_t i) { candidates[i] = best_level(budgets[i], model, full, simplifier, gauge); });

    std::vector<Candidate> kept;
    for (size_t i = candidates.size(); i-- > 0;) {
        Candidate& level = candidates[i];
        const bool helps =
            kept.empty() || (level.miss <= tolerable_miss && level.error() < 0.9f * kept.back().error() &&
                             level.soup.size() > kept.back().soup.size());
        if (helps) kept.push_back(std::move(level));
    }
    std::ranges::reverse(kept);
    return kept;
}

} // namespace

std::vector<size_t> level_budgets(size_t triangle_count) {
    if (triangle_count <= coarse_enough) return {};
    std::vector<size_t> budgets{hull_budget};
    for (size_t budget = smallest_budget; 3 * budget <= 2 * triangle_count; budget *= 2) budgets.push_back(budget);
    std::ranges::reverse(budgets);
    return budgets;
}

std::vector<SoupLevel> make_levels(const Model& model, const Portrait& full, std::span<const mat4> rest_from_mesh) {
    std::optional<ErrorGauge> gauge;
    std::vector<SoupLevel> levels{{make_soup(model.levels[0])}};
    const auto append = [&](Soup soup, float error) {
        levels.push_back({std::move(soup), std::max(error, std::nextafter(levels.back().error + 1e-30f, infinity))});
    };

    for (const Level& level : std::span(model.levels).subspan(1)) {
        Soup soup = make_soup(level);
        std::optional<float> error = level.error;
        if (!error) {
            if (!gauge) gauge.emplace(full);
            const Soup at_rest = posed(soup, rest_from_mesh);
            error = gauge->measure(at_rest, full.views.draw(at_rest));
        }
        append(std::move(soup), *error);
    }

    const std::vector<size_t> budgets = level_budgets(levels.back().soup.size());
    if (budgets.empty() || full.covered.empty()) return levels;
    if (!gauge) gauge.emplace(full);
    for (Candidate& level : generate_levels(budgets, model, full, *gauge)) {
        append(unposed(std::move(level.soup), rest_from_mesh), level.error());
    }
    return levels;
}

} // namespace hg::content
