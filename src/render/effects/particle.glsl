// Plays a particle back from its effect's tables. Needs `params.view` and `params.tables`.
#ifndef HG_RENDER_EFFECTS_PARTICLE_GLSL
#define HG_RENDER_EFFECTS_PARTICLE_GLSL

#include "render/common/math.glsl"
#include "render/common/view.glsl"

struct Particle {
    vec3 position; ///< Relative to the view.
    vec3 velocity_m_s;
    float half_width_m;
    float roll;
    vec4 color;
    float glow;
    float life_share;
};

/// Where a particle is in its life.
struct Age {
    float seconds;
    float life_s;
    uint lap; ///< How often it has been born before.
};

vec4 table_entry(Texture table, int column, int row) {
    return texelFetch(textures[nonuniformEXT(table)], ivec2(column, row), 0);
}

/// The value at an age, and its change to the next column.
vec4 read_table(Texture table, float column, int row, out vec4 change) {
    const vec4 before = table_entry(table, int(column), row);
    change = table_entry(table, int(column) + 1, row) - before;
    return before + change * fract(column);
}

/// False while it is not alive. All but the last step is in integers, so a late frame is as exact as an early one.
bool find_age(System system, Emitter emitter, vec2 birth_and_life_s, out Age age) {
    const float fixed_per_second = float(1 << time_fraction_bits);
    const int64_t clock = (params.tables.time - system.start) * int64_t(system.speed) >> speed_fraction_bits;
    int64_t since_birth = clock - int64_t(birth_and_life_s.x * fixed_per_second);
    if (since_birth < 0) return false;
    const int64_t laps = emitter.period != 0 ? since_birth / int64_t(emitter.period) : 0;
    since_birth -= laps * int64_t(emitter.period);

    age = Age(float(since_birth) / fixed_per_second, birth_and_life_s.y, uint(laps));
    if (params.tables.time > system.stop) {
        const int64_t stopped = (system.stop - system.start) * int64_t(system.speed) >> speed_fraction_bits;
        if (clock - since_birth > stopped) return false;
    }
    return age.seconds < age.life_s;
}

/// Wraps a particle into the cube of air in front of the camera, and fades it towards the cube's faces.
void scatter_as_weather(int cube, uint random, inout Particle particle) {
    const float cube_m = float(cube) / fixed_per_metre;
    const vec3 home =
        vec3(unit_from_hash(hash(random)), unit_from_hash(hash(random + 1)), unit_from_hash(hash(random + 2)));
    const vec3 eye = vec3(params.view.origin - params.view.origin / cube * cube) / float(cube);
    const vec3 centre = 0.4 * params.view.forward;
    const vec3 within = fract(home + particle.position / cube_m - eye - centre) - 0.5;
    particle.position = (centre + within) * cube_m;

    const vec3 inside = saturate(5.0 - 10.0 * abs(within));
    particle.color.a *= inside.x * inside.y * inside.z * smoothstep(0.02, 0.08, length(centre + within));
}

/// `copy` tells apart the particles that share a row.
Particle play_particle(System system, PlacedSystem placed, Effect effect, Emitter emitter, int row, uint copy,
                       Age age) {
    const float last_column = float(effect_ages - 1), life_share = age.seconds / age.life_s;
    const float column = min(life_share * last_column, last_column - 1e-4);
    vec4 moving, turning, unused;
    const vec4 position = read_table(effect.position, column, row, moving);
    const vec4 rotation = read_table(effect.rotation, column, row, turning);
    const vec4 scale = read_table(effect.scale, column, row, unused);
    const vec4 color = read_table(effect.color, column, row, unused);

    // Turning each life about the emitter's axis makes every system, and every lap of a loop, differ.
    const uint random = hash(hash(hash(system.seed) + uint(row) + (copy << 16)) + age.lap);
    const float half_twist = pi * unit_from_hash(random);
    const vec4 twist = vec4(emitter.direction * sin(half_twist), cos(half_twist));
    const vec3 offset = rotate(placed.rotation, emitter.origin_m + rotate(twist, position.xyz));
    const vec3 step = rotate(placed.rotation, rotate(twist, moving.xyz));

    const float along = rotation.y;
    const vec3 rise = vec3(0.0, 4.0 * system.arc_m, 0.0), course = placed.span_m + rise * (1.0 - 2.0 * along);
    Particle particle;
    particle.position = (offset + emitter.acceleration_mps2 * position.w) * placed.scale +
                        (placed.span_m + rise * (1.0 - along)) * along;
    particle.velocity_m_s = ((step + emitter.acceleration_mps2 * moving.w) * placed.scale + course * turning.y) *
                            (last_column / age.life_s);
    if ((emitter.flags & emitter_trails) != 0) particle.velocity_m_s = course;
    particle.half_width_m = scale.x * placed.scale;
    particle.roll = rotation.x;
    if ((emitter.flags & emitter_random_roll) != 0) particle.roll += 2.0 * pi * unit_from_hash(hash(~random));
    particle.color = color * unpack_halves(system.tint);
    particle.color.a *= placed.opacity;
    if ((emitter.flags & emitter_team_colored) != 0)
        particle.color.rgb *= params.tables.team_colors.at[system.team_and_has_end & 0xFFu].rgb;
    particle.glow = scale.y;
    particle.life_share = life_share;

    if (effect.weather_cube != 0) {
        scatter_as_weather(effect.weather_cube, random, particle);
        return particle;
    }
    particle.position += placed.position;
    return particle;
}

#endif
