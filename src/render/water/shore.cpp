#include "render/water/shore.h"

#include "render/water/find_ground.h"
#include "render/water/shaders.h"

namespace hg::render {
namespace {

/// The step keeps the fastest wave within half a cell.
struct ShoreGrid {
    int size;
    float cell_m;
    float step_s;
};
constexpr ShoreGrid gpu_grid{2048, 0.625f, 1.0f / 20}, cpu_grid{256, 1.5f, 1.0f / 8};

constexpr float warm_up_s = 26, fade_in_s = 3;

// A frame that is later than this many steps skips the rest.
constexpr int64_t most_steps_in_frame = 4;

// The window moves in strides of this many cells.
constexpr int stride = 4;

struct IncomingWave {
    double period_s;
    double length_m;
    float turn; ///< From the wind.
    float share;
};

// They outrun shallow water, so they also enter it along the sides and the lee of an island. Together they come in
// sets.
constexpr std::array<IncomingWave, glsl::shore_wave_count> incoming_waves{
    {{5.6, 170, 0.0f, 0.85f}, {6.9, 230, 0.8f, 0.25f}, {13.1, 290, -0.9f, 0.3f}}};

void set_incoming_waves(glsl::ShoreParams& params, const SeaWind& wind, double time_s) {
    const float amplitude_m = 0.75f * std::tanh(wind.speed_mps / 15);
    for (size_t i = 0; i < incoming_waves.size(); ++i) {
        const IncomingWave& wave = incoming_waves[i];
        const dvec2 turns_per_cell = world::heading_of(wind.yaw + wave.turn) * (params.cell_m / wave.length_m);
        const double turns = glm::fract(glm::dot(turns_per_cell, dvec2(params.first)) - time_s / wave.period_s);
        params.waves[i] = {2 * pi * vec2(turns_per_cell), 2 * pi * turns, amplitude_m * wave.share};
    }
}

/// The window lies around the camera's target, or as near to it as still covers the foreground.
ShoreLook place_window(const Viewpoint& viewpoint, double side_m, double cell_m) {
    const dvec2 sight_m = dvec2(viewpoint.forward.x, viewpoint.forward.z) * viewpoint.focus_m;
    const double lead = 0.2 * side_m * std::max(1 + 2 * viewpoint.forward.y, 0.0);
    const dvec2 ahead = sight_m / std::max(glm::length(sight_m), 1e-6);
    const double pixel_m = viewpoint.pixel_m.x + viewpoint.pixel_m.y * viewpoint.focus_m;
    return {
        .side_m = side_m,
        .centre_m = dvec2(viewpoint.eye.x, viewpoint.eye.z) + sight_m +
                    ahead * std::min(lead, std::max(0.3 * side_m - glm::length(sight_m), 0.0)),
        .reach_m = float(side_m / 2 - 2 * stride * cell_m),
        .strength = 1 - float(glm::smoothstep(0.9 * side_m, 1.6 * side_m, pixel_m * viewpoint.size.y)),
    };
}

bool has_coast(const world::World& world, const ShoreLook& window) {
    const float level_m = world.map->water->level_m, reach_m = glsl::shore_depth_m * world.map->detail_scale;
    return any_ground(world.heights, [&](const Box& box) {
        return box.low.y < level_m && box.high.y > level_m - reach_m &&
               box.reaches_on_map(dvec3(window.centre_m.x, 0, window.centre_m.y), window.reach_m);
    });
}

} // namespace

ShoreLook Shore::add(Graph& graph, const world::World& world, const Viewpoint& viewpoint, double time_s,
                     bool is_still) {
    const ShoreGrid grid = graph.device().capabilities().is_cpu ? cpu_grid : gpu_grid;
    const double cell_m = double(grid.cell_m) * world.map->detail_scale;
    ShoreLook look = place_window(viewpoint, grid.size * cell_m, cell_m);
    if (look.strength == 0 || !has_coast(world, look)) {
        steps_run_ = 0;
        return {};
    }

    std::array<ImageId, 2> flows, looks;
    for (size_t i = 0; i < 2; ++i) {
        if (!flows_[i]) flows_[i] = gpu::Image(graph.device(), {ivec2(grid.size), Format::Rgba32F});
        if (!looks_[i]) looks_[i] = gpu::Image(graph.device(), {ivec2(grid.size), Format::Rgba16F});
        flows[i] = graph.import_image("shore flow", flows_[i]);
        looks[i] = graph.import_image("shore", looks_[i]);
    }

    const double steps = std::clamp(time_s / grid.step_s, -1e15, 1e15);
    const int64_t last = int64_t(std::floor(steps)) + 1;
    const ivec2 first = ivec2(glm::round(look.centre_m / (stride * cell_m))) * stride - grid.size / 2;
    if (glm::length(vec2(first - first_)) > float(grid.size) / 4) steps_run_ = 0;
    const int64_t fresh_steps = is_still ? int64_t(warm_up_s / grid.step_s) : 2;
    const int64_t count = steps_run_ == 0 ? fresh_steps : std::min(std::abs(last - step_), most_steps_in_frame);

    const content::Heightfield& field = world.heights.field();
    for (step_ = last - count; step_ < last; ++steps_run_) {
        const auto later = size_t(steps_run_ & 1), earlier = 1 - later;
        const uint64_t revision = world.heights.changes().revision();
        Pass& pass = graph.pass("water.shore");
        glsl::ShoreParams params{
            .first = first,
            .earlier_first = std::exchange(first_, first),
            .size = grid.size,
            .cell_m = grid.cell_m,
            .step_s = grid.step_s,
            .forcing_per_s = 4,
            .drag_per_s = 0.035f,
            .heights = world.heights.image().texture(),
            .map_cells = field.cells(),
            .map_cells_per_cell = float(cell_m / field.cell_m),
            .level_m = world.map->water->level_m,
            .scale = world.map->detail_scale,
            .ground_has_changed = std::exchange(ground_revision_, revision) != revision,
            .earlier_flow = steps_run_ > 0 ? pass.sample(flows[earlier]) : 0,
            .earlier_look = pass.sample(looks[earlier]),
            .flow = pass.write(flows[later]),
            .look = pass.write(looks[later]),
        };
        set_incoming_waves(params, world.sea.wind(), double(++step_) * grid.step_s);
        pass.dispatch(shaders::shore_step, ivec2(grid.size), params);
    }

    look.earlier = looks[size_t(steps_run_ & 1)];
    look.later = looks[size_t(~steps_run_ & 1)];
    look.blend = float(glm::fract(steps));
    look.strength *= std::min(float(steps_run_) * grid.step_s / fade_in_s, 1.0f);

    // Between two steps the camera may have left the window behind.
    const dvec2 lag_m = glm::abs(dvec2(first - first_)) * cell_m;
    look.reach_m -= float(std::max(lag_m.x, lag_m.y));
    return look;
}

} // namespace hg::render
