// One subgroup for each visible chunk: tests its instances, chooses their levels, and lists their clusters.
#include "gpu/lanes.glsl"
#include "render/common/work_list.glsl"
#include "render/geometry/cull.layout.h"

SUBGROUP_SIZED;
PARAMS(CullParams);

#include "render/geometry/choose_pose.glsl"
#include "render/geometry/chunk.glsl"
#ifdef LISTS_SPLATS
#include "render/geometry/forward_splats.glsl"
#else
#include "render/geometry/target.glsl"
#endif

// An instance narrower than this many times the allowed error is a splat.
const float splat_width = 1.5;

/// Gives an instance a sway and a dither of its own. A prop's is its x and z within its cell, since its slot depends
/// on what was added before it.
uint seed_of(uint name) {
    if ((name & unit_bit) != 0) return name;
    const uvec4 record = params.tables.props.at[name];
    return (record.x & 0xFFFFu) | record.y << 16;
}

/// Covers as many samples as the model's silhouette would. A fraction counts if it exceeds `dither`, which belongs
/// to the instance, so that a distant forest keeps its density and no tree blinks.
void draw_splat(uint name, float dither, Instance instance, vec3 centre, float radius, float pixel_m) {
    const vec3 to_eye = toward_eye(centre);
    const float steep = to_eye.y * to_eye.y, width_px = instance.scale / pixel_m;
    const vec2 areas =
        vec2(params.tables.models.at[instance.model].area_side, params.tables.models.at[instance.model].area_above);
    const float area = sqrt(mix(areas.x * areas.x, areas.y * areas.y, steep)); // Exact for a spheroid.
    const uint count = uint(ceil(max(area * width_px * width_px * float(sample_count) - dither, 0.0)));

    // Simplified ground may lie a pixel too high, and would bury it.
    const vec4 screen = screen_from_relative(centre + to_eye * (sample_count == 1 ? 0.0 : radius + pixel_m));
    if (count == 0 || screen.w <= 0.0) return;
    const vec3 point = screen.xyz / screen.w;
    const vec2 within = fract(point.xy) - 0.5;
    const uint nearest = (within.x > 0.0 ? 1u : 0u) + (within.y > 0.0 ? 2u : 0u);
    const ivec2 beside = abs(within.x) > abs(within.y) ? ivec2(sign(within.x), 0) : ivec2(0, within.y > 0.0 ? 1 : -1);

    for (uint i = 0; i < 2 && i * sample_count < count; ++i) GUARDED {
        const ivec2 pixel = ivec2(floor(point.xy)) + int(i) * beside;
        const uint run = (1u << min(count - i * sample_count, sample_count)) - 1;
        const uint mask = sample_count == 1 ? 1u : (run << nearest | run >> (4 - nearest)) & 15u;
        if (!is_outside(pixel, params.view.size))
            write_samples(pixel, mask, depth_words(vec4(point.z), 0), splat_bit | name);
    }
}

Level choose_level(uint model, float allowed_error_m) {
    const uint first = params.tables.models.at[model].first_level;
    uint level = first + params.tables.models.at[model].level_count - 1;
    while (level > first && !(params.tables.levels.at[level].error_m < allowed_error_m)) --level;
    return params.tables.levels.at[level];
}

uint size_class(float radius_px) {
    const int exponent = floor_log2(first_size_class * float(params.view.size.y) / radius_px);
    return uint(clamp(exponent + 1, 0, size_class_count - 1));
}

void write_clusters(uint name, Instance instance, Level level, uint first, float radius_px) {
    const Model model = params.tables.models.at[instance.model];
    const float own_phase = 2.0 * pi * unit_from_hash(hash(seed_of(name)));
    const float gust =
        0.6 * sin(5.0 * params.wind_phase + own_phase) + 0.4 * sin(2.0 * params.wind_phase + 3.0 * own_phase);
    const float scale = instance.scale * model.cube.w;
    VisibleCluster visible = VisibleCluster(
        instance.position + rotate(instance.rotation, model.cube.xyz * instance.scale), scale,
        uvec2(packSnorm2x16(instance.rotation.xy), packSnorm2x16(instance.rotation.zw)), level.first_cluster,
        team_of(instance) | model.surface_class << 8 | size_class(radius_px) << look_size_shift,
        choose_pose(name, instance, model), packHalf2x16(params.wind * (gust * model.sway * scale)), name,
        wear_of(name, instance));

    const uint end = min(first + level.cluster_count, params.cluster_capacity);
    for (uint slot = first; slot < end; ++slot, ++visible.cluster) params.clusters.at[slot] = visible;
}

/// A chunk's instances are taken in the order of their dithers. Where all are splats of less than a sample, only the
/// first so many can show.
uint ranks_that_show(uint chunk) {
    const Chunk bounds = load_chunk(chunk);
    const float pixel_m = pixel_width_m(max(length(bounds.centre) - bounds.radius_m, 0.0));
    if (2.0 * bounds.reach_m >= splat_width * pixel_m * min(params.view.error_px, 1.0)) return chunk_size;
    const float side_px = bounds.largest_side_m / pixel_m;
    return uint(ceil(min(side_px * side_px * float(sample_count), 1.0) * float(chunk_size)));
}

void cull_chunk(uint chunk) {
    const bool has_units = chunk >= params.tables.prop_chunk_count;
    const uint first_slot = (has_units ? chunk - params.tables.prop_chunk_count : chunk) * chunk_size;
    const uint end_slot = has_units ? min(first_slot + chunk_size, params.tables.unit_count) : first_slot + chunk_size;
    const uint index = chunk - params.first_chunk;

    uint next_cluster = 0, triangles = 0, splats = 0;
    if (params.step == cull_step_write) {
        next_cluster = params.chunk_offsets.at[index];
        if (index + 1 < params.chunk_count && params.chunk_offsets.at[index + 1] == next_cluster) return;
    }
    const uint rank_count = ranks_that_show(chunk), first_place = hash(has_units ? first_slot : seed_of(first_slot));
    for (uint base = 0; base < rank_count; base += SUBGROUP_STEP) GUARDED {
        // A stride near the golden section spreads any first few ranks evenly over the chunk.
        const uint rank = base + gl_SubgroupInvocationID;
        const uint slot = rank < chunk_size ? first_slot + (first_place + 39 * rank) % chunk_size : end_slot;
        const uint name = min(slot, end_slot - 1) | (has_units ? unit_bit : 0u);
        const Instance instance = load_instance(name);
        const vec4 bounds = params.tables.models.at[instance.model].bounds * instance.scale;
        const vec3 centre = instance.position + rotate(instance.rotation, bounds.xyz);
        const float pixel_m = pixel_width_m(max(length(centre) - bounds.w, 0.0)),
                    error_m = pixel_m * params.view.error_px;

        Level level = Level(0, 0, 0, 0.0);
        if (slot < end_slot && instance.scale > 0.0 && (params.tests_frustum == 0 || view_sees(centre, bounds.w))) {
            if (2.0 * bounds.w >= splat_width * min(error_m, pixel_m)) {
                level = choose_level(instance.model, error_m / instance.scale);
            } else if (params.step != cull_step_write) {
                const float dither = (float(rank) + unit_from_hash(hash(seed_of(name)))) / float(chunk_size);
                draw_splat(name, dither, instance, centre, bounds.w, pixel_m);
                ++splats;
            }
        }
        triangles += level.triangle_count;

        uint first = next_cluster + subgroupExclusiveAdd(level.cluster_count);
        next_cluster += subgroupAdd(level.cluster_count);
        if (params.step == cull_step_append) {
            first = reserve(WorkLists(uint64_t(params.counts) + 16), level.cluster_count, 1);
        }
        if (params.step != cull_step_count && level.cluster_count > 0) {
            write_clusters(name, instance, level, first, bounds.w / pixel_m);
        }
    }

    triangles = subgroupAdd(triangles);
    splats = subgroupAdd(splats);
    if (params.step == cull_step_write || !subgroupElect()) return;
    if (params.step == cull_step_count) params.chunk_offsets.at[index] = next_cluster;
    if (triangles > 0) atomicAdd(params.counts.at[0].triangles, triangles);
    if (splats > 0) atomicAdd(params.counts.at[0].splats, splats);
}

void main() {
    if (gl_SubgroupID != 0) return;
    FOR_GROUP_ENTRIES(entry, params.counts.at[0].chunks.count) cull_chunk(params.visible_chunks.at[entry]);
}
