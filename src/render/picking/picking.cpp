#include "render/picking/picking.h"

#include "core/convert.h"
#include "render/common/fog_team.h"
#include "render/common/marked_ground.h"
#include "render/picking/picking.layout.h"
#include "render/picking/shaders.h"
#include "world/fixed_point.h"

#include <bit>
#include <cstring>

namespace hg::render {
namespace {

using glsl::Hit;

template <typename T> T element_of(ByteSpan bytes, size_t index) {
    T value;
    std::memcpy(&value, &bytes[index * sizeof(T)], sizeof(T));
    return value;
}

/// All that reading a point's hits needs, since the scene may be gone by then.
struct Window {
    Rect pixels;
    ivec2 centre;
    float radius_px;
    glsl::View view;
    vec3 sea_depth; ///< A plane over the window's pixels.
    bool sea_is_opaque;
    bool is_unexplored; ///< Then the fog's black hides the map's props.

    float sea_depth_at(ivec2 at) const { return glm::dot(sea_depth, vec3(vec2(at) + 0.5f, 1)); }

    Hit hit_at(ByteSpan bytes, ivec2 at) const {
        Hit hit = element_of<Hit>(bytes, size_t(at.y) * size_t(pixels.size.x) + size_t(at.x));
        if (sea_is_opaque && hit.kind != glsl::hit_icon && hit.depth < sea_depth_at(at)) hit.kind = glsl::hit_nothing;
        if (is_unexplored && hit.kind == glsl::hit_prop) hit = {};
        return hit;
    }

    /// Units come before props, and then the nearer to the centre.
    Hit best_hit(ByteSpan bytes) const {
        Hit best{};
        float least = infinity;
        for (ivec2 at(0); at.y < pixels.size.y; ++at.y) {
            for (at.x = 0; at.x < pixels.size.x; ++at.x) {
                const Hit hit = hit_at(bytes, at);
                const float distance_px = glm::length(vec2(pixels.offset + at - centre));
                const float rank = distance_px + (hit.kind == glsl::hit_prop ? 2 * max_pick_radius_px : 0);
                if (hit.kind == glsl::hit_nothing || distance_px > radius_px || rank >= least) continue;
                least = rank;
                best = hit;
            }
        }
        return best;
    }

    void answer(ByteSpan bytes, Pick& pick) const {
        const Hit best = best_hit(bytes);
        if (best.kind == glsl::hit_prop) pick.prop = {best.slot, best.generation};
        if (best.kind >= glsl::hit_unit) pick.unit = {best.slot, best.generation};

        const ivec2 at = centre - pixels.offset;
        if (glm::clamp(at, ivec2(0), pixels.size - 1) != at) return;
        const float depth = std::max(hit_at(bytes, at).depth, sea_depth_at(at));
        const glm::dvec4 point = glm::dmat4(view.relative_from_screen) * glm::dvec4(dvec2(at) + 0.5, depth, 1);
        if (is_unexplored) pick.surface = pick.ground;
        if (depth > 0 && !is_unexplored)
            pick.surface = to_position(world::from_fixed(view.origin) + dvec3(point) / point.w);
    }
};

std::optional<Position> ground_under(const world::World& world, const Viewpoint& viewpoint, dvec2 pixel) {
    const dvec3 origin = viewpoint.point_at(pixel, viewpoint.near_m);
    const dvec3 direction = glm::normalize(viewpoint.point_at(pixel, viewpoint.near_m + viewpoint.focus_m) - origin);
    const std::optional<double> along_m = world.heights.tree().cast_ray(world.heights.field(), origin, direction);
    return along_m ? std::optional(to_position(origin + *along_m * direction)) : std::nullopt;
}

void add_point(Graph& graph, world::World& world, const PickRequest& request, const PickQuery& query,
               const std::shared_ptr<Pick>& pick) {
    const dvec2 pixel(query.pixel.x, query.pixel.y);
    pick->ground = ground_under(world, request.viewpoint, pixel);

    const ivec2 centre = glm::floor(pixel), first = glm::max(centre - int(query.radius_px), 0);
    const Rect pixels{first, glm::min(centre + int(query.radius_px) + 1, request.viewpoint.size) - first};
    if (pixels.empty()) return;
    const glsl::View view = request.viewpoint.view(pixels, request.error_px);
    const std::optional<float> sea_m = shown_sea_level_m(world, request.shot.settings);
    const vec3 sea_depth = sea_m ? plane_depth(view, *sea_m) : vec3(0, 0, -1);
    const std::optional<int> team = fog_team(world, request.shot);
    const bool is_unexplored =
        team && pick->ground && world.fog->sight_at(*team, {pick->ground->x, pick->ground->z}) == Sight::Unexplored;
    const Window window{pixels,       centre, query.radius_px, view, sea_depth, world.opaque_sea_material.has_value(),
                        is_unexplored};

    const NearestHits nearest = request.trace(view);
    const size_t size = size_t(pixels.size.x) * size_t(pixels.size.y) * sizeof(Hit);
    const BufferId hits = graph.create_buffer("hits", size);
    Pass& pass = graph.pass("pick.name");
    pass.dispatch(shaders::name_hits, pixels.size,
                  glsl::NameHitsParams{request.icons.bind(pass), pass.read(nearest.depths),
                                       pass.read(nearest.instances), world.units.generations(),
                                       world.props.upload_generations(graph.device()), pass.write(hits), pixels.offset,
                                       pixels.size});
    graph.read_back(hits, 0, size, [window, pick](ByteSpan bytes) { window.answer(bytes, *pick); });
}

void add_lasso(Graph& graph, const world::World& world, const PickRequest& request, const PickQuery& query,
               const std::shared_ptr<Pick>& pick) {
    const uint32_t count = request.tables.unit_count;
    if (count == 0) return;
    vec2 low(infinity), high(-infinity);
    for (const Vec2 point : query.lasso) {
        low = glm::min(low, vec2(point.x, point.y));
        high = glm::max(high, vec2(point.x, point.y));
    }

    const BufferId taken = graph.create_buffer("units in the lasso", std::bit_ceil(count) * sizeof(uint32_t));
    Pass& pass = graph.pass("pick.lasso");
    pass.dispatch(shaders::take_lasso, size_t(count),
                  glsl::LassoParams{request.tables, request.viewpoint.view({ivec2(0), request.viewpoint.size}, 0),
                                    graph.stage(query.lasso), world.units.generations(), pass.write(taken), low, high,
                                    uint32_t(query.lasso.size()), query.teams});
    graph.read_back(taken, 0, count * sizeof(uint32_t), [count, pick](ByteSpan bytes) {
        for (uint32_t slot = 0; slot < count; ++slot) {
            if (const auto generation = element_of<uint32_t>(bytes, slot)) pick->units.push_back({slot, generation});
        }
    });
}

} // namespace

void add_picks(Graph& graph, world::World& world, const PickRequest& request, const Picks& picks) {
    picks.answers->resize(picks.queries.size());
    for (size_t i = 0; i < picks.queries.size(); ++i) {
        const PickQuery& query = picks.queries[i];
        const std::shared_ptr<Pick> pick(picks.answers, &(*picks.answers)[i]);
        pick->tag = query.tag;
        query.lasso.empty() ? add_point(graph, world, request, query, pick)
                            : add_lasso(graph, world, request, query, pick);
    }
}

} // namespace hg::render
