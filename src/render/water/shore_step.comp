#version 460
// One step of the shallow-water equations on a staggered grid, with upwind depths (after Chentanez and Müller,
// "Real-time Simulation of Large Bodies of Water with Small Scale Details"). Both neighbours of a side work out the
// same flow through it, so one kernel does it all and no water is lost.
#include "gpu/bindless.glsl"
#include "render/common/heights.glsl"
#include "render/water/shore.layout.h"
#include "world/sea/sea.layout.h"

PIXEL_GROUPS;
PARAMS(ShoreParams);

const float gravity = 9.81;
const float film_m = 0.004; // Thinner water than this counts as none.
const float high_ground_m = 4.0;
const float foam_life_s = 2.0, drying_s = 9.0;

float ground_at(ivec2 cell) {
    const vec2 position = vec2(cell) * params.map_cells_per_cell;
    const vec2 on_map = clamp(position, vec2(0.0), vec2(params.map_cells));
    const float height_m =
        smooth_height(cell_surroundings(params.heights, params.map_cells, ivec2(on_map)), fract(on_map));
    const float offshore_m = distance(position, on_map) / params.map_cells_per_cell * params.cell_m;
    return clamp((height_m - params.level_m) / params.scale - offshore_fall * offshore_m, -shore_depth_m,
                 high_ground_m);
}

bool is_known(ivec2 cell) {
    return params.earlier_flow != 0 && !is_outside(cell - params.earlier_first, ivec2(params.size));
}

/// A side that borders on the unknown is a wall.
vec4 flow_at(ivec2 cell) {
    return is_known(cell) ? fetch(params.earlier_flow, cell & (params.size - 1))
                          : vec4(high_ground_m, 0.0, 0.0, high_ground_m);
}

/// The new velocity from one cell to the next, and the height of water that it carries over.
vec2 cross_side(vec4 from, vec4 to, float velocity) {
    const float sill = max(from.w, to.w), fall = from.x - to.x, deepest = max(from.x, to.x) - sill;
    if (deepest < film_m) return vec2(0.0);

    // Four sides together never take more than a cell holds.
    const float cells_per_step = params.step_s / params.cell_m, limit = 0.22 / cells_per_step;
    const float drag = params.drag_per_s * (1.0 + 0.25 * abs(velocity) / (deepest + 0.03));
    velocity = clamp((velocity + gravity * cells_per_step * fall) / (1.0 + drag * params.step_s), -limit, limit);
    const float depth = max((velocity > 0.0 ? from.x : to.x) - sill, 0.0);

    // A breaking front spends its energy instead of ringing.
    const float smoothing = min(0.004 + 0.25 * abs(fall) / deepest, 0.03);
    return vec2(velocity, velocity * depth * cells_per_step + smoothing * clamp(fall, -deepest, deepest));
}

float incoming_height(vec2 cell) {
    float height = 0.0;
    [[unroll]] for (int i = 0; i < shore_wave_count; ++i)
        height += params.waves[i].w * sin(dot(params.waves[i].xy, cell) + params.waves[i].z);
    return height;
}

/// Dry cells take the height of the water next to them, so that the drawn surface runs level into the ground.
float drawn_height(vec4 here, mat4 neighbours) {
    if (here.x - here.w > 5.0 * film_m) return here.x;
    float height = min(here.w - 0.1, 0.0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        if (neighbours[i].x - neighbours[i].w > 5.0 * film_m) height = max(height, min(neighbours[i].x, here.w) - 0.01);
    }
    return height;
}

void main() {
    const ivec2 cell = params.first + ivec2(gl_GlobalInvocationID.xy), texel = cell & (params.size - 1);
    const bool is_new = !is_known(cell);
    vec4 here = flow_at(cell);
    const float ground = is_new || params.ground_has_changed != 0 ? ground_at(cell) : here.w;
    if (is_new || ground >= high_ground_m) {
        store(params.flow, texel, vec4(max(ground, 0.0), 0.0, 0.0, ground));
        store(params.look, texel, vec4(0.0));
        return;
    }

    const mat4 around = mat4(flow_at(cell - ivec2(1, 0)), flow_at(cell + ivec2(1, 0)), flow_at(cell - ivec2(0, 1)),
                             flow_at(cell + ivec2(0, 1)));
    const vec2 west = cross_side(around[0], here, around[0].y), east = cross_side(here, around[1], here.y);
    const vec2 north = cross_side(around[2], here, around[2].z), south = cross_side(here, around[3], here.z);
    const float rise = west.y - east.y + north.y - south.y;
    const float open = smoothstep(0.6 * shore_depth_m, shore_depth_m, -ground);
    const float forced = open * open * params.forcing_per_s * params.step_s;

    // Ground that an edit has moved takes its film of water along, and a new hollow fills.
    const float height = ground == here.w ? here.x + rise : min(here.x, max(ground, 0.0));
    here = vec4(max(mix(height, incoming_height(vec2(gl_GlobalInvocationID.xy)), forced), ground),
                vec2(east.x, south.x) * (1.0 - forced), ground);
    store(params.flow, texel, here);

    const vec2 velocity = 0.5 * vec2(west.x + east.x, north.x + south.x);
    const float depth = here.x - ground, speed = length(velocity);
    const vec2 upstream = vec2(texel) + 0.5 - velocity * params.step_s / params.cell_m;
    const float old_foam = sample_repeated(params.earlier_look, upstream / float(params.size), 0.0).y;

    // A front breaks when it rises fast for the depth that it runs in.
    const float breaking =
        smoothstep(0.04, 0.24, rise / params.step_s / (depth + 0.2)) * (1.0 - smoothstep(0.9, 1.9, -ground));
    const float foam = max(old_foam * exp(-params.step_s / foam_life_s), breaking);
    const float wetness = max(fetch(params.earlier_look, texel).z * exp(-params.step_s / drying_s),
                              smoothstep(film_m, 5.0 * film_m, depth));
    store(params.look, texel, vec4(drawn_height(here, around) * (1.0 - open), foam, wetness, speed));
}
