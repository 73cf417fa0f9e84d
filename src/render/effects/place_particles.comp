// One thread for each particle of each system in view: plays it back, lays it on the screen and lights it.
#version 460
#include "gpu/bindless.glsl"
#include "render/effects/effects.layout.h"

layout(local_size_x = sprite_group_size) in;
PARAMS(PlaceParticlesParams);

#include "render/common/light_surface.glsl"
#include "render/common/sight.glsl"
#include "render/effects/shapes.glsl"
#include "render/effects/trail.glsl"

// Of a lamp's light, what a puff scatters towards the eye from any side.
const float lamp_share = 0.6;

// A puff with normals is a body. This share of a lamp's light passes through it, and its top sees more of the sky.
const float body_translucency = 0.12, sky_lean = 0.6;

const float least_opacity = 1.0 / 512.0;

// Below this, one look at the shadows serves all four corners, and one frame of the flipbook will do.
const float least_detailed_half_width_px = 8.0;

/// Of `count` entries from `first` on, the last that starts at or before the particle, which is then counted from
/// there. Those out of view have no particles.
uint find_start(Uints starts, uint first, uint count, inout uint particle) {
    uint found = first;
    for (uint stride = 1u << findMSB(count); stride > 0; stride /= 2) GUARDED {
        const uint next = min(found + stride, first + count - 1);
        if (starts.at[next] <= particle) found = next;
    }
    particle -= starts.at[found];
    return found;
}

uvec2 pack_halves(vec3 color, float last) {
    const vec3 finite = clamp(color, 0.0, 3e4);
    return uvec2(packHalf2x16(finite.rg), packHalf2x16(vec2(finite.b, last)));
}

vec4 sunlit_corners(vec3 position, Outline outline) {
    const bool is_large = outline.half_size_px.x >= least_detailed_half_width_px;
    vec4 sunlit = vec4(0.0);
    for (int i = 0; i < (is_large ? 4 : 1); ++i) GUARDED {
        const vec2 corner = is_large ? vec2(i & 1, i >> 1) - 0.5 : vec2(0.0);
        const float visibility =
            sun_visibility(position + outline.right * corner.x + outline.up * corner.y, vec3(0.0, 2.0, 0.0));
        sunlit = mix(sunlit, vec4(visibility), greaterThanEqual(ivec4(0, 1, 2, 3), ivec4(i)));
    }
    return sunlit;
}

void light_sprite(Particle particle, Emitter emitter, Outline outline, inout Sprite sprite) {
    vec3 base = vec3(0.0), sun = vec3(0.0);
    vec2 lean = vec2(0.0);
    sprite.toward_sun = 0;
    sprite.sunlit = 0;
    if ((emitter.flags & emitter_lit) != 0) {
        const vec3 right = normalize(outline.right), up = normalize(outline.up), normal = cross(right, up);
        base = sky_light(normalize(vec3(0.0, 1.01, 0.0) + normal));
        vec3 toward_light = vec3(0.0, sky_lean * base.g, 0.0);
        if (has_lamps()) {
            const float translucency = emitter.flipbook.normal != 0 ? body_translucency : 1.0;
            const LampLight lamps = lamp_light(particle.position, normal, normal, 1.0, translucency);
            base += lamp_share * lamps.diffuse;
            toward_light += 0.5 * lamp_share * lamps.toward;
        }
        lean = toward_light * mat2x3(right, up) / (base.g + 1e-6);
        lean /= max(length(lean), 1.0);
        sun = params.lighting.sky.sun;
        sprite.toward_sun = packSnorm4x8(vec4(params.lighting.sky.toward_sun * mat3(right, up, normal), 0.0));
        sprite.sunlit = packUnorm4x8(sunlit_corners(particle.position, outline));
    }
    const float haze = is_plain_light() ? 0.0 : haze_share(length(particle.position)), cover = 1.0 - emitter.additive;
    const vec3 color = particle.color.rgb * (1.0 - haze);
    sprite.base = pack_halves(color * base, saturate(particle.color.a));
    sprite.emitted = pack_halves(color * particle.glow, 0.0);
    sprite.emitted.y |= packSnorm4x8(vec4(0.0, 0.0, lean));
    sprite.sun = pack_halves(color * sun, cover);
    sprite.haze = pack_halves(haze_color(-toward_eye(particle.position)) * (haze * cover),
                              saturate(luminance(color) * particle.glow / glow_radiance));
}

uint corner_of_frame(Flipbook flipbook, float frame) {
    const vec2 frames = vec2(flipbook.frames);
    const float row = floor((frame + 0.5) / frames.x);
    return packUnorm2x16(vec2(frame - row * frames.x, row) / frames);
}

void choose_frames(Flipbook flipbook, float life_share, vec2 half_size_px, inout Sprite sprite) {
    // The last levels would mix a frame with its neighbours. Two levels cost twice as much as one, so they blend only
    // around the middle of the way between them.
    const vec2 texels = max(flipbook.frame_texels, 4.0), texels_per_px = 0.5 * texels / half_size_px;
    const float exact = clamp(log2(max(texels_per_px.x, texels_per_px.y)), 0.0, log2(0.25 * min(texels.x, texels.y)));
    const float lod = floor(exact) + saturate(3.0 * fract(exact) - 1.0);
    const vec2 margin = min(0.5 * exp2(lod) / max(flipbook.frame_texels, 1.0), 0.5);

    float frame = life_share * float(flipbook.frames.x * flipbook.frames.y - 1);
    if (half_size_px.x < least_detailed_half_width_px) frame = round(frame);

    // Motion of less than a pixel is not worth a fetch.
    const bool moves = fract(frame) > 0.0 && flipbook.motion_reach > 2.0 * margin.x;
    sprite.lod_and_blend = packHalf2x16(vec2(lod, fract(frame)));
    sprite.motion_and_reach = packHalf2x16(vec2(0.0, flipbook.motion_reach)) | (moves ? flipbook.motion : 0u);
    sprite.frame_corners = uvec2(corner_of_frame(flipbook, floor(frame)), corner_of_frame(flipbook, ceil(frame)));
    sprite.frame_size = 1.0 / vec2(flipbook.frames);
    sprite.margin = packHalf2x16(margin);
    sprite.color_and_normal = sprite.shape == shape_dome ? 0u : flipbook.color | flipbook.normal << 16;
}

Footprint place_particle(uint index) {
    uint within = index;
    const uint chunk = find_start(params.first_of_chunks, 0, params.effects.chunk_count, within);
    const uint slot = find_start(params.first_particles, chunk * systems_per_chunk, systems_per_chunk, within);
    const System system = params.effects.systems.at[slot];
    const Effect effect = params.effects.effects.at[system.effect];
    const uint copy = within / effect.rows;
    const int row = int(within - copy * effect.rows);
    const vec4 birth = table_entry(effect.birth, 0, row);

    const Emitter emitter = params.effects.emitters.at[effect.first_emitter + uint(birth.z)];
    Sprite sprite;
    sprite.shape = emitter.shape;
    Age age;
    if (!find_age(system, emitter, birth.xy, age)) return no_footprint;

    PlacedSystem placed = params.placed.at[slot];
    if ((emitter.flags & emitter_left_behind) != 0 && system.unit != 0) {
        placed = placed_earlier(slot, system, placed, age.seconds * scene_seconds(system));
        if (fog_hides(placed.position)) return no_footprint;
    }
    Particle particle = play_particle(system, placed, effect, emitter, row, copy, age);
    if (particle.half_width_m < 1e-6) return no_footprint;
    const Outline outline = outline_particle(placed, emitter, particle, sprite);
    if (outline.footprint.box.x == no_footprint.box.x || particle.color.a < least_opacity) return no_footprint;

    choose_frames(emitter.flipbook, particle.life_share, outline.half_size_px, sprite);
    light_sprite(particle, emitter, outline, sprite);
    params.sprites.at[index] = sprite;
    return outline.footprint;
}

void main() {
    FOR_THREAD_ENTRIES(index, sprite_count()) {
        params.tiles.footprints.at[index] = place_particle(index);
    }
}
