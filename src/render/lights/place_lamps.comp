// One thread for each lamp: finds where it is, and marks it in the bands that it touches.
#version 460
#include "gpu/bindless.glsl"
#include "render/lights/clusters.layout.h"

layout(local_size_x = 64) in;
PARAMS(PlaceLampsParams);

#include "render/common/sight.glsl"
#include "render/common/units.glsl"
#include "render/lights/slices.glsl"

// By night the eye opens, so the light of an effect is this many times as strong, and shows this many times as far.
const float night_gain = 2.6, night_reach = 1.9;

float scheduled_strength(Lamp lamp) {
    if (params.tables.time < lamp.lit_from || params.tables.time > lamp.lit_until) return 0.0;
    const vec2 fade_and_flicker = unpackHalf2x16(lamp.fade_and_flicker);
    const float left = saturate(-seconds_since(lamp.lit_until) / fade_and_flicker.x);

    // Eight random values a second, with the whole steps counted in integers.
    const int step_bits = time_fraction_bits - 3;
    const int64_t age = params.tables.time - lamp.lit_from;
    const uint step = uint(age >> step_bits) + hash(lamp.position.xz) + lamp.unit;
    const float between = smoothstep(0.0, float(1 << step_bits), float(uint(age) & ((1u << step_bits) - 1)));
    return left * left *
           (1.0 - fade_and_flicker.y * mix(unit_from_hash(hash(step)), unit_from_hash(hash(step + 1)), between));
}

/// False if it is dark.
bool place(inout Lamp lamp, out vec3 position) {
    position = relative_from_fixed(lamp.position);
    if (lamp.is_only_at_night != 0) lamp.color *= params.night;
    if (lamp.fade_and_flicker != 0) {
        lamp.color *= scheduled_strength(lamp) * mix(1.0, night_gain, params.night);
        lamp.range_m *= mix(1.0, night_reach, params.night);
    }
    if (lamp.unit != 0) {
        if (lamp.unit > params.tables.unit_count) return false;
        const UnitPlace unit = joint_place(lamp.unit - 1, lamp.joint);
        if (fog_hides(unit.position)) return false;
        position = unit.position + rotate(unit.rotation, vec3(lamp.position) * (unit.scale / fixed_per_metre));
        lamp.direction = rotate(unit.rotation, lamp.direction);
        lamp.range_m *= unit.scale;
    }

    // Light that covers less than a pixel would only twinkle.
    lamp.color *= smoothstep(0.5, 1.5, lamp.range_m / max(pixel_width_m(length(position)), 1e-9));
    return lamp.color != vec3(0.0) && !fog_hides(position);
}

/// Around all that the lamp lights.
vec4 bounding_sphere(Lamp lamp, vec3 position) {
    const float cosine = lamp.outer_cosine;
    if (cosine <= 0.0) return vec4(position, lamp.range_m);
    const vec2 along_and_radius = cosine > sqrt(0.5) ? vec2(0.5 / cosine) : vec2(cosine, sqrt(1.0 - cosine * cosine));
    return vec4(position + lamp.direction * along_and_radius.x * lamp.range_m, along_and_radius.y * lamp.range_m);
}

void mark(int band, uint slot) {
    atomicOr(params.masks.at[band * params.mask_words + slot / 32], 1u << (slot % 32));
}

/// Columns along axis 0, and rows along axis 1. The centre is in eye space.
void mark_tiles(int axis, int first_band, int count, vec3 centre, float radius, uint slot) {
    const float spread = params.clusters.half_size_per_m[axis];
    const float half_size_m = params.clusters.half_size_m[axis] + centre.z * spread;
    for (int i = 0; i < count; ++i) GUARDED {
        const vec2 sides = 2.0 * vec2(i, i + 1) / float(count) - 1.0;
        const vec2 past_m = (centre[axis] - sides * half_size_m) * inversesqrt(1.0 + sides * sides * spread * spread);
        if (past_m.x >= -radius && past_m.y <= radius) mark(first_band + i, slot);
    }
}

void main() {
    const uint slot = gl_GlobalInvocationID.x;
    if (slot >= params.lamp_count) return;
    Lamp lamp = params.lamps.at[slot];
    vec3 position;
    if (!place(lamp, position)) return;
    const vec4 bounds = bounding_sphere(lamp, position);
    if (!view_sees(bounds.xyz, bounds.w)) return;

    const float sharpness = 1.0 / max(lamp.inner_cosine - lamp.outer_cosine, 1e-4);
    params.clusters.lamps.at[slot] =
        VisibleLamp(vec4(position, 1.0 / lamp.range_m), vec4(lamp.direction, -lamp.outer_cosine) * sharpness,
                    vec4(lamp.color, 0.0));
    const uint visible = subgroupAdd(1u), first_word = subgroupMin(slot / 32), last_word = subgroupMax(slot / 32);
    if (subgroupElect()) {
        atomicAdd(params.counts.at[0].visible, visible);
        atomicMax(params.counts.at[0].words_from_first, params.mask_words - first_word);
        atomicMax(params.counts.at[0].words_to_last, last_word + 1);
    }

    const vec3 centre = params.clusters.eye_from_relative * bounds.xyz;
    mark_tiles(0, 0, lamp_columns, centre, bounds.w, slot);
    mark_tiles(1, first_row_band, lamp_rows, centre, bounds.w, slot);
    for (int slice = 0; slice < lamp_slices; ++slice) GUARDED {
        const vec2 depths_m = slice_depths_m(slice);
        if (centre.z + bounds.w >= depths_m.x && centre.z - bounds.w <= depths_m.y)
            mark(first_slice_band + slice, slot);
    }
}
