// Lays each shape of particle on the screen. Needs `params.view` and `params.tiles`.
#ifndef HG_RENDER_EFFECTS_SHAPES_GLSL
#define HG_RENDER_EFFECTS_SHAPES_GLSL

#include "render/common/sprite_tiles.glsl"
#include "render/effects/particle.glsl"

// A smaller particle would twinkle between pixels, so it is drawn this large, and fainter.
const float least_half_width_px = 1.3;

// Marks lie behind everything else.
const uint order_of_marks = ~0u;

/// A shape's place on the screen, and what lighting needs to know of it.
struct Outline {
    Footprint footprint;
    vec3 right; ///< From its centre to its edges, in the world.
    vec3 up;
    vec2 half_size_px;
};

float depth_of(vec3 position) {
    return dot(position, params.view.forward);
}

vec2 pixel_of(vec3 position) {
    const vec4 screen = screen_from_relative(position);
    return screen.xy / screen.w;
}

/// The camera's right and down.
mat2x3 camera_axes() {
    return mat2x3(normalize(params.view.relative_from_screen[0].xyz),
                  normalize(params.view.relative_from_screen[1].xyz));
}

/// Nothing nearer than this is drawn.
float near_depth_m() {
    return -params.view.planes[4].w;
}

/// A rectangle that faces the camera; `up` is a unit vector on the screen.
Outline outline_rectangle(vec2 centre, vec2 up, vec2 half_size_px, float depth_m, inout Particle particle,
                          inout Sprite sprite) {
    const vec2 right = vec2(-up.y, up.x), drawn_px = max(half_size_px, least_half_width_px);
    particle.color.a *= half_size_px.x * half_size_px.y / (drawn_px.x * drawn_px.y);
    sprite.axes = vec4(right / drawn_px.x, up / drawn_px.y);
    sprite.centre = centre;
    sprite.depth_m = depth_m;

    const float widest_px = drawn_px.x * (1.0 + abs(sprite.taper));
    const mat2x3 axes = camera_axes() * pixel_width_m(depth_m);
    return Outline(make_footprint(centre, abs(right) * widest_px + abs(up) * drawn_px.y, right, widest_px,
                                  floatBitsToUint(depth_m), params.view.size),
                   axes * right * drawn_px.x, axes * up * drawn_px.y, drawn_px);
}

Outline no_outline() {
    return Outline(no_footprint, vec3(0.0), vec3(0.0), vec2(0.0));
}

Outline outline_billboard(float aspect, inout Particle particle, inout Sprite sprite) {
    const float depth_m = depth_of(particle.position), clear_m = depth_m - near_depth_m();
    if (clear_m <= 0.0) return no_outline();

    // It would otherwise fill the picture and then vanish, as the camera passes through it.
    particle.color.a *= saturate(clear_m / particle.half_width_m);
    const vec2 half_size_px = vec2(1.0, aspect) * (particle.half_width_m / pixel_width_m(depth_m));
    return outline_rectangle(pixel_of(particle.position), -vec2(sin(particle.roll), cos(particle.roll)), half_size_px,
                             depth_m, particle, sprite);
}

/// Inverse depth, and with it width, is linear on the screen, so one taper gives a ribbon its perspective.
Outline outline_ribbon(vec3 tail, vec3 head, inout Particle particle, inout Sprite sprite) {
    const float nearest_m = near_depth_m() + (is_orthographic() ? 0.0 : particle.half_width_m);
    const vec2 ends_m = vec2(depth_of(tail), depth_of(head)), kept_m = max(ends_m, nearest_m);
    if (max(ends_m.x, ends_m.y) <= nearest_m) return no_outline();
    const vec3 way = head - tail;
    if (ends_m.x < nearest_m) tail += way * ((nearest_m - ends_m.x) / (ends_m.y - ends_m.x));
    if (ends_m.y < nearest_m) head += way * ((nearest_m - ends_m.y) / (ends_m.y - ends_m.x));

    const vec2 from = pixel_of(tail), to = pixel_of(head);
    const float length_px = distance(from, to), taper = (kept_m.x - kept_m.y) / (kept_m.x + kept_m.y);
    const float depth_m = 0.5 * (kept_m.x + kept_m.y) * (is_orthographic() ? 1.0 : 1.0 - taper * taper);
    const float half_width_px = particle.half_width_m / pixel_width_m(depth_m);
    sprite.taper = taper;
    return outline_rectangle(0.5 * (from + to), length_px > 1e-3 ? (to - from) / length_px : vec2(0.0, -1.0),
                             vec2(half_width_px, max(0.5 * length_px, half_width_px * (1.0 - abs(taper)))), depth_m,
                             particle, sprite);
}

/// Around the corners of an upright box; the whole picture if it passes the camera.
Footprint footprint_of_box(vec3 centre, vec3 reach_m, uint order) {
    if (!view_sees(centre, length(reach_m))) return no_footprint;
    vec2 low = vec2(1e9), high = vec2(-1e9);
    bool passes_camera = false;
    [[unroll]] for (int i = 0; i < 8; ++i) {
        const vec4 screen = screen_from_relative(centre + reach_m * (vec3(i & 1, (i >> 1) & 1, i >> 2) * 2.0 - 1.0));
        passes_camera = passes_camera || screen.w < 1e-3;
        low = min(low, screen.xy / screen.w);
        high = max(high, screen.xy / screen.w);
    }
    low = passes_camera ? vec2(0.0) : max(low, 0.0);
    high = passes_camera ? vec2(params.view.size) : min(high, vec2(params.view.size));
    return make_footprint(0.5 * (low + high), 0.5 * (high - low), vec2(1.0, 0.0), 1e5, order, params.view.size);
}

/// `ahead` is a unit vector in x and z, and the mark is `rise_m` higher at one end than at its centre.
Outline outline_mark(vec2 ahead, vec2 half_size_m, float rise_m, inout Particle particle, inout Sprite sprite) {
    const vec2 right = vec2(-ahead.y, ahead.x), reach_m = abs(right) * half_size_m.x + abs(ahead) * half_size_m.y;
    const float height_m = max(half_size_m.x, 0.5 * half_size_m.y) + 2.0 * abs(rise_m);
    const vec2 half_size_px = half_size_m / pixel_width_m(length(particle.position));
    particle.color.a *= smoothstep(0.5, 1.5, min(half_size_px.x, half_size_px.y));
    sprite.axes = vec4(right / half_size_m.x, ahead / half_size_m.y);
    sprite.centre = particle.position.xz;
    sprite.depth_m = particle.position.y;
    sprite.hardness_per_m = 1.0 / height_m;
    return Outline(footprint_of_box(particle.position, vec3(reach_m.x, height_m, reach_m.y), order_of_marks),
                   vec3(right.x, 0.0, right.y) * half_size_m.x, vec3(ahead.x, 0.0, ahead.y) * half_size_m.y,
                   half_size_px);
}

Outline outline_dome(inout Particle particle, inout Sprite sprite) {
    const float radius_m = particle.half_width_m, front_m = max(depth_of(particle.position) - radius_m, 0.0);
    const float radius_px = radius_m / pixel_width_m(max(length(particle.position), radius_m));
    particle.color.a *= smoothstep(1.0, 3.0, radius_px);
    sprite.axes = vec4(particle.position, radius_m);
    return Outline(footprint_of_box(particle.position, vec3(radius_m), floatBitsToUint(front_m)),
                   camera_axes()[0] * radius_m, -camera_axes()[1] * radius_m, vec2(radius_px));
}

/// The unit vector along `way`, or `otherwise` if that has no length.
vec3 heading_or(vec3 way, vec3 otherwise) {
    return dot(way, way) > 1e-12 ? normalize(way) : otherwise;
}

/// Fills in the sprite's shape, and fades the particle where it is too small or too near.
Outline outline_particle(PlacedSystem placed, Emitter emitter, inout Particle particle, inout Sprite sprite) {
    sprite.taper = 0.0;
    sprite.hardness_per_m = 1.0 / max(2.0 * particle.half_width_m * emitter.softness, 1e-6);
    if (emitter.shape == shape_billboard) return outline_billboard(emitter.aspect, particle, sprite);
    if (emitter.shape == shape_dome) return outline_dome(particle, sprite);

    const bool spans = emitter.shape == shape_beam || emitter.shape == shape_track;
    if (spans) particle.position += 0.5 * placed.span_m;
    if (emitter.shape == shape_streak || emitter.shape == shape_beam) {
        const vec3 heading = heading_or(particle.velocity_m_s, rotate(placed.rotation, emitter.direction));
        const vec3 streak =
            heading * particle.half_width_m * emitter.aspect + 0.5 * emitter.streak_s * particle.velocity_m_s;
        const vec3 reach = spans ? 0.5 * placed.span_m : streak;
        return outline_ribbon(particle.position - reach, particle.position + reach, particle, sprite);
    }

    const vec3 own = rotate(placed.rotation, -vec3(sin(particle.roll), 0.0, cos(particle.roll)));
    const vec3 ahead = heading_or((spans ? placed.span_m : own) * vec3(1.0, 0.0, 1.0), vec3(0.0, 0.0, -1.0));
    const float half_length_m = spans ? 0.5 * length(placed.span_m.xz) : particle.half_width_m * emitter.aspect;
    return outline_mark(ahead.xz, vec2(particle.half_width_m, max(half_length_m, 1e-6)),
                        spans ? 0.5 * placed.span_m.y : 0.0, particle, sprite);
}

#endif
