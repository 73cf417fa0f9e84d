// Generated turf. Needs bake_noise.glsl.
#ifndef HG_RENDER_TERRAIN_BAKE_MEADOW_GLSL
#define HG_RENDER_TERRAIN_BAKE_MEADOW_GLSL

/// Tufts and hummocks, with pale tips and dark gaps.
void add_tufts(inout Paint paint, Site site, float amount) {
    const vec3 tufts = 0.6 * OCTAVE(-2) + 0.8 * OCTAVE(-1) + 0.7 * OCTAVE(0) + 0.5 * OCTAVE(1) + 0.3 * OCTAVE(2);
    amount *= 1.0 - 0.55 * shown(-2); // From near by, the layer's picture and the ground cover take over.
    paint.albedo *= max(1.0 + amount * tufts.x * vec3(0.26, 0.22, 0.16), 0.3);
    add_relief(paint, site, amount * (0.05 * tufts.yz + 0.025 * (OCTAVE(1).yz + OCTAVE(2).yz)));
}

/// Paths that animals have worn, which wander, fork and peter out.
void add_trails(inout Paint paint, vec3 earth, float amount) {
    const vec3 course = SLOPED(8) - 0.45 * SLOPED(7) + 0.16 * SLOPED(6) + 0.035 * SLOPED(4) + 0.005 * SLOPED(2);
    const float worn = amount * saturate(0.55 + 1.5 * OCTAVE(7).x + 0.5 * OCTAVE(3).x) * shown(3);
    paint.albedo *= 1.0 + worn * line_along(course, 4.0) * vec3(0.35, 0.16, 0.1);
    paint.albedo = mix(paint.albedo, earth, saturate(worn * line_along(course, 1.1) * (1.0 + 0.5 * fray())));
}

/// Drifts of straw on dry rises, mats of darker, ranker growth in hollows, and scars where the turf has slipped.
/// `exposed` runs from −1 in a gully or under trees to 1 in the open.
void add_meadow(inout Paint paint, Site site, float exposed, float amount) {
    const float lie = 0.3 * exposed + 0.25 * region(site) + clamp(1.5 * site.normal.z, -0.3, 0.3);
    const vec3 broad = vec3(lie, 0.0, 0.0) + 0.2 * SLOPED(8) + 0.2 * SLOPED(7), fine = sloped_fray();
    const vec3 dry = broad + 0.3 * SLOPED(5) + 0.25 * SLOPED(4) + 0.17 * fine;
    const vec3 rank = 0.25 * SLOPED(6) - 0.8 * broad - 0.25 * SLOPED(5) + 0.25 * SLOPED(4) - 0.2 * SLOPED(3) -
                      0.2 * SLOPED(2) - 0.13 * fine;
    paint.albedo *= 1.0 + amount * lie * vec3(0.42, 0.2, 0.1);
    amount *= nearness();

    const float level = luminance(paint.albedo), slope = fade(0.9, 0.995, site.normal.y);
    const vec3 straw = level * vec3(1.5, 1.33, 0.44), weeds = paint.albedo * vec3(0.6, 0.68, 0.46);
    const vec3 earth = sqrt(level) * vec3(0.5, 0.41, 0.19);

    const float parched = add_step(paint, site, dry - vec3(0.42, 0.0, 0.0), 0.08, amount);
    paint.albedo = mix(paint.albedo, straw, amount * (0.35 * smoothstep(-0.4, 0.6, dry.x) + 0.36 * parched));
    paint.albedo = mix(paint.albedo, weeds, 0.3 * amount * smoothstep(-0.3, 0.3, rank.x));
    add_trails(paint, earth, amount);

    const vec3 sound = 0.5 * SLOPED(4) - 0.5 * SLOPED(6) + 0.3 * SLOPED(3) - 0.3 * broad - 0.13 * fine;
    const float scar = 1.0 - add_step(paint, site, sound + vec3(0.76 - 0.3 * slope, 0.0, 0.0), 0.2, amount);
    paint.albedo = mix(paint.albedo, earth * (0.85 - 0.2 * fine.x), 0.8 * amount * scar);

    const float overgrown = add_step(paint, site, rank - vec3(0.3, 0.0, 0.0), 0.6, amount);
    paint.albedo = mix(paint.albedo, weeds * (1.0 + vec3(0.5, 0.25, 0.0) * OCTAVE(3).x), 0.62 * amount * overgrown);
    add_tufts(paint, site, amount * (0.65 + 0.35 * parched + 0.75 * overgrown - 0.4 * scar));
    paint.growth = amount * rank;
}

/// On the bare earth of a land with trees: cushions of moss and heath, drifts of fallen leaves, and clods.
void add_undergrowth(inout Paint paint, Site site, float amount) {
    const vec3 fine = sloped_fray(), patches = 0.4 * SLOPED(5) - 0.4 * SLOPED(4) + 0.35 * SLOPED(3) + 0.2 * SLOPED(2);
    const float fallen = sharp_cover(0.4 * SLOPED(6) - patches + 0.3 * fine - vec3(0.2, 0.0, 0.0));
    paint.albedo *= mix(vec3(1.0), mix(vec3(0.88, 0.88, 0.84), vec3(1.3, 1.17, 0.8), fallen), amount);
    const float grown = add_step(paint, site, patches + 0.2 * fine - vec3(0.3, 0.0, 0.0), 0.35, amount);
    const float level = luminance(paint.mean), withered = smoothstep(0.065, 0.1, level); // Pale earth is dry.
    const vec3 moss = level * mix(vec3(0.78 + 0.25 * OCTAVE(4).x, 0.9, 0.2), vec3(0.95, 0.76, 0.32), withered);
    paint.albedo = mix(paint.albedo, moss, 0.85 * amount * grown);
    add_tufts(paint, site, amount * (0.55 + 0.7 * grown));
}

#endif
