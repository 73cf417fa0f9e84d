// One thread for each shape: moves it to its units, and notes it in the bins that it may touch.
#version 460
#include "gpu/bindless.glsl"
#include "render/overlays/overlays.layout.h"

layout(local_size_x = 64) in;
PARAMS(PlaceShapesParams);

#include "render/common/heights.glsl"
#include "render/common/screen_box.glsl"
#include "render/common/units.glsl"
#include "render/overlays/shape.glsl"

float surface_height(vec2 place) {
    const MarkedGround ground = params.ground;
    const float land_m = coarse_height(ground.heights, ground.cells, (place + ground.origin_m.xz) / ground.cell_m);
    return max(land_m, ground.sea_level_m) - ground.origin_m.y;
}

/// Gives a relative place, and the radius of a unit's footprint. False if the unit is hidden or gone.
bool locate(ShapeEnd end, out vec2 place, out float radius_m) {
    place = vec2(end.point - params.view.origin.xz) / fixed_per_metre;
    radius_m = 0.0;
    if (end.generation == 0) return true;
    if (end.slot >= params.tables.unit_count || params.generations.at[end.slot] != end.generation) return false;
    const UnitPlace unit = unit_place(end.slot);
    const Model model = params.tables.models.at[unit.model];
    const float half_height = model.half_height * model.cube.w, sphere = model.bounds.w;
    place = unit.position.xz;

    // The sphere holds every pose, so it is too wide for a model whose turret has a long barrel.
    const float widest = sqrt(max(sphere * sphere - half_height * half_height, 0.05 * sphere * sphere));
    radius_m = unit.scale * clamp(0.85 * sqrt(model.area_above), 0.62 * widest, widest);
    return unit.scale > 0.0;
}

/// The ground is sampled coarsely, and taken to rise and fall between samples by no more than their spacing.
bool find_pixels(Shape shape, out ivec2 first, out ivec2 last) {
    const int steps = 4;
    const vec2 low = min(shape.from, shape.to) - shape.radius_m, high = max(shape.from, shape.to) + shape.radius_m;
    vec2 heights = vec2(1e30, -1e30);
    for (int i = 0; i < (steps + 1) * (steps + 1); ++i) GUARDED {
        const float height = surface_height(mix(low, high, vec2(i % (steps + 1), i / (steps + 1)) / float(steps)));
        heights = vec2(min(heights.x, height), max(heights.y, height));
    }
    const float slack_m = distance(low, high) / float(steps) + params.ground.cell_m;
    const vec3 least = vec3(low.x, heights.x - slack_m, low.y), most = vec3(high.x, heights.y + slack_m, high.y);
    const float reach_px = reach_px_of(shape, params.scale), radius_m = 0.5 * distance(least, most);
    const vec3 centre = 0.5 * (least + most);
    return view_sees(centre, radius_m + reach_px * pixel_width_m(length(centre) + radius_m)) &&
           screen_box(least, most, reach_px + 2.0, first, last);
}

bool place_shape(ShapeDesc desc, out Shape shape) {
    vec2 from, to;
    float unit_radius_m, unused;
    if (!locate(desc.from, from, unit_radius_m)) return false;
    to = from;
    if ((desc.kind == stroke_line || desc.kind == stroke_dashes) && !locate(desc.to, to, unused)) return false;

    const float pixel_m = pixel_width_m(length(vec3(from.x, surface_height(from), from.y)));
    uint kind = desc.kind;
    float radius_m = kind < ring_kind_count ? desc.size_m : 0.0;
    if (kind == stroke_mark || kind == stroke_icon_mark) {
        const Role role = params.roles.at[params.tables.units.at[desc.from.slot].model_and_scale & 0xFFFFu];
        const float icon_px = icon_width_px(params.icon_px, role.icon == icon_none ? 0 : role.priority);
        const float around_icon_m = (0.5 * icon_px + 3.0 * params.scale) * pixel_m;
        if (2.0 * unit_radius_m < 0.8 * icon_px * pixel_m) {
            kind = stroke_icon_mark;
        } else if (kind == stroke_icon_mark) {
            return false;
        }
        radius_m = max(1.1 * unit_radius_m, around_icon_m);
    }
    if (kind == stroke_waypoint) radius_m = max(1.25 * unit_radius_m, (4.0 + desc.width) * params.scale * pixel_m);
    shape =
        Shape(from, to, radius_m, kind | packHalf2x16(vec2(0.0, desc.width * params.scale)), desc.color, desc.size_m);
    return true;
}

void main() {
    if (gl_GlobalInvocationID.x >= params.count) return;
    Shape shape;
    ivec2 first, last;
    if (!place_shape(params.descs.at[gl_GlobalInvocationID.x], shape) || !find_pixels(shape, first, last)) return;

    const uint index = params.first + gl_GlobalInvocationID.x, kind_bit = 1u << kind_of(shape);
    params.bins.shapes.at[index] = shape;
    const uvec2 bit = bit_of_shape(index);
    const ivec2 low = first / shape_bin_px, size = last / shape_bin_px - low + 1;
    for (int i = 0; i < size.x * size.y; ++i) GUARDED {
        const uint bin = ((low.y + i / size.x) * params.bins.columns + low.x + i % size.x) * params.bins.words_per_bin;
        if ((params.bins.words.at[bin] & kind_bit) == 0) atomicOr(params.bins.words.at[bin], kind_bit);
        atomicOr(params.bins.words.at[bin + 1 + bit.x], 1u << bit.y);
    }
}
