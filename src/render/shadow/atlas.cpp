#include "render/shadow/atlas.h"

#include "render/shadow/depths.layout.h"
#include "render/shadow/few_rects.h"
#include "render/shadow/ground_moments.h"
#include "render/shadow/shaders.h"
#include "world/fixed_point.h"

#include <glm/gtc/matrix_transform.hpp>

namespace hg::render {
namespace {

constexpr size_t max_edited_rects = 3;
constexpr float floor_step_m = 64;

std::vector<Rect> stale_rects(const ShadowWindow& before, const ShadowWindow& now, const std::vector<Box>& edits) {
    const int side = now.texels.size.x;
    const ivec2 moved = now.texels.offset - before.texels.offset;
    if (now.grid != before.grid || std::abs(moved.x) + std::abs(moved.y) >= side) return {now.texels};

    FewRects edited(max_edited_rects);
    for (const Box& region : edits) edited.add(now.texels_of(region));
    std::vector<Rect> rects = edited.rects();
    if (rects == std::vector{now.texels}) return rects;

    for (int axis = 0; axis < 2; ++axis) {
        Rect strip = now.texels;
        strip.size[axis] = std::abs(moved[axis]);
        if (moved[axis] > 0) strip.offset[axis] += side - moved[axis];
        if (!strip.empty()) rects.push_back(strip);
    }
    return rects;
}

void clear(Graph& graph, const DepthView& target) {
    Pass& pass = graph.pass(target.name + ".clear");
    const size_t first_byte = target.first_texel * sizeof(uint32_t);
    const ivec2 size = target.view.size;
    if (size == ivec2(target.side)) {
        pass.fill(target.depths, 0, first_byte, size_t(size.x) * size_t(size.y) * sizeof(uint32_t));
    } else {
        pass.dispatch(
            shaders::clear_depths, size,
            glsl::ClearDepthsParams{pass.write(target.depths) + first_byte, target.offset, size, target.side});
    }
}

/// Narrows what a camera culls against to the sunbeams through a hull. Its square holds far more, since it cannot turn
/// with the view.
void keep_to_beams(glsl::View& view, const std::vector<dvec3>& hull, const ShadowGrid& grid, vec3 view_forward) {
    const vec3 across = glm::cross(grid.toward_sun, vec3(-view_forward.z, 0, view_forward.x));
    const vec3 along = glm::cross(grid.toward_sun, vec3(view_forward.x, 0, view_forward.z));
    if (std::min(glm::length(across), glm::length(along)) < 1e-3f) return;

    constexpr double filter_reach_texels = 16;
    const dvec3 origin = world::from_fixed(view.origin);
    const std::array normals{across, -across, along, -along};
    for (size_t i = 0; i < normals.size(); ++i) {
        const dvec3 normal = glm::normalize(normals[i]);
        double least_m = infinity;
        for (const dvec3& point : hull) least_m = std::min(least_m, glm::dot(normal, point - origin));
        view.planes[i] = vec4(normal, filter_reach_texels * std::max(grid.texel_m.x, grid.texel_m.y) - least_m);
    }
}

} // namespace

DepthView ShadowAtlas::depth_view(const Request& request, size_t index, Rect rect, BufferId depths) const {
    const ShadowGrid& grid = windows_[index].grid;
    const dvec3 centre = world::from_fixed(request.view.origin);
    glsl::View view = make_view(centre, glm::translate(grid.texel_from_world, centre), rect);
    view.forward = -grid.toward_sun;
    view.error_px = request.settings.lod_error_px;
    view.pixel_m = grid.detail_m;

    const int side = request.settings.shadow_size;
    return {.name = index == 0 ? "near shadows" : "wide shadows",
            .view = view,
            .depths = depths,
            .first_texel = index * size_t(side) * size_t(side),
            .side = side,
            .offset = rect.offset};
}

bool ShadowAtlas::update_cache(Graph& graph, const Request& request, const Parts& cache) {
    const Settings& settings = request.settings;
    const std::pair draws_with(settings.lod_error_px, settings.props);
    if (std::exchange(drawn_with_, draws_with) != draws_with) forget();

    const float floor_m = (std::floor(request.world.heights.bounds().low.y / floor_step_m) - 1) * floor_step_m;
    const ShadowAim aim{request.toward_sun, floor_m, settings.shadow_size};
    const std::vector<Box> edits = request.world.props.changes().catch_up(props_revision_);

    bool has_drawn = false;
    for (size_t i = 0; i < windows_.size(); ++i) {
        const ShadowWindow before = windows_[i];
        std::optional<ShadowWindow> warped;
        if (i == 0 && settings.warped_shadows) warped = aim_warped(aim, request.volumes, request.view.forward);
        windows_[i] = warped ? *warped : aim_steady(aim, request.volumes.hulls[i], before);

        for (const Rect rect : stale_rects(before, windows_[i], edits)) {
            DepthView props = depth_view(request, i, rect, cache[i]);
            props.name += " of props";
            props.instances = Instances::Props;
            clear(graph, props);
            request.draw(props);
            has_drawn = true;
        }
    }
    return has_drawn;
}

void ShadowAtlas::add(Graph& graph, const Request& request, Lighting& lighting) {
    if (request.volumes.hulls[0].empty()) return;
    const int side = request.settings.shadow_size;
    const size_t bytes = windows_.size() * size_t(side) * size_t(side) * sizeof(uint32_t);
    if (cache_.size() != bytes) {
        cache_ = gpu::Buffer(graph.device(), bytes);
        ground_ = {};
        forget();
    }
    const auto split = [&](BufferId whole) { return Parts{whole, graph.part_of(whole)}; };
    const Parts cache = split(graph.import_buffer("cached shadows", cache_));
    if (update_cache(graph, request, cache) || request.has_units) ground_revision_.reset();

    lighting.shadow_atlas = request.has_units ? split(graph.create_buffer("shadow atlas", bytes)) : cache;
    glsl::Shadows& shadows = lighting.values.shadows;
    shadows.size = side;
    shadows.fade_per_m = float(1 / request.volumes.fade_start_m);
    for (size_t i = 0; i < windows_.size(); ++i) {
        const ShadowWindow& window = windows_[i];
        DepthView units = depth_view(request, i, window.texels, lighting.shadow_atlas[i]);
        units.instances = Instances::Units;
        if (i == 1) keep_to_beams(units.view, request.volumes.hulls[i], window.grid, request.view.forward);
        if (request.has_units) {
            const size_t part_bytes = bytes / windows_.size(), first_byte = i * part_bytes;
            graph.pass("shadows.copy props").copy(cache[i], first_byte, units.depths, first_byte, part_bytes);
            request.draw(units);
        }
        (i == 0 ? shadows.near : shadows.wide) =
            glsl::ShadowCamera{units.view.screen_from_relative, units.offset, window.centre - dvec2(units.offset),
                               window.grid.texel_m, uint32_t(units.first_texel)};
    }

    if (!request.settings.soft_ground_shadows || !lighting.horizon) return;
    if (!ground_) ground_ = gpu::Image(graph.device(), {ivec2(side / 2, side), Format::Rg16F});
    const ImageId ground = graph.import_image("ground shadows", ground_);
    const uint64_t revision = request.world.heights.changes().revision();
    if (ground_revision_ != revision) add_ground_moments(graph, request.world, lighting, ground);
    if (!request.has_units) ground_revision_ = revision;
    lighting.ground_shadows = ground;
}

} // namespace hg::render
