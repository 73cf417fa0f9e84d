// Generated ground that is level: deserts, beaches, stones, scrub and far woods. Needs bake_noise.glsl.
#ifndef HG_RENDER_TERRAIN_BAKE_SOIL_GLSL
#define HG_RENDER_TERRAIN_BAKE_SOIL_GLSL

/// Steepens the land's own gentle slopes, which would hardly show from above.
void stress_slope(inout Paint paint, Site site, float amount) {
    const vec2 rise = -site.normal.xz;
    add_relief(paint, site, amount * (2.4 - 1.6 * nearness()) * rise / (1.0 + 30.0 * dot(rise, rise)));
}

/// Swells of the ground, with creases between them that are damp and dark.
void add_folds(inout Paint paint, Site site, float amount) {
    const vec3 swell = OCTAVE(6) * vec3(1.0, 0.5, 0.5) + vec3(0.3) * OCTAVE(5) + vec3(0.1, 0.2, 0.2) * OCTAVE(4);
    const float lie = swell.x + 0.03 * OCTAVE(2).x, deep = amount * saturate(0.6 + 1.2 * OCTAVE(7).x);
    const float side = lie / sqrt(lie * lie + 0.01), crease = fade(0.0, 0.3, abs(lie));
    add_relief(paint, site,
               amount * (0.018 * OCTAVE(3).yz + 0.034 * (OCTAVE(4).yz + OCTAVE(5).yz)) + 0.1 * deep * side * swell.yz);
    paint.albedo *= 1.0 + deep * (0.06 - crease * crease * vec3(0.32, 0.2, 0.26));
}

/// Thin beds that crop out along the contours, each with a tone of its own and a broken rim. Returns their cover.
float add_plates(inout Paint paint, Site site, vec3 earth, float low, float amount) {
    const vec3 bed = 0.3 * OCTAVE(8) * vec3(1.0, 0.06, 0.06) + 0.2 * OCTAVE(7) * vec3(1.0, 0.12, 0.12) +
                     0.07 * OCTAVE(5) * vec3(1.0, 0.5, 0.5) + 0.025 * OCTAVE(4) + vec3(0.016, 0.03, 0.03) * OCTAVE(3) +
                     vec3(0.012, 0.05, 0.05) * OCTAVE(2);
    const float ragged = 0.006 * (OCTAVE(1).x + OCTAVE(0).x),
                tiers = 7.0 * (bed.x + ragged) + 0.2 * to_grains(site.height_m);
    const float bare = crisp(bed.x + ragged + 2.0 * (1.0 - site.normal.y) - 0.45 * low - 0.1, 6, 0.01);
    const float width = 0.04 + 0.09 * params.grain.step.x, within = fract(tiers);
    const vec4 dice = unpackUnorm4x8(hash(uint(int(floor(tiers)))));
    const float broken = bare * shown(2) * saturate(0.8 + 1.2 * OCTAVE(4).x + 0.6 * OCTAVE(2).x);
    const float riser = broken * fade(0.5 * width, width, within), lip = broken * fade(width, 3.0 * width, within);
    const vec2 rise = bed.yz - 0.46 * site.normal.xz;
    const vec3 slab = mix(earth, luminance(earth) * vec3(1.3, 0.95, 0.66), 0.3 + 0.4 * dice.y) * (0.78 + 0.3 * dice.x);
    paint.albedo = mix(paint.albedo, slab * (1.0 + 0.25 * lip - 0.25 * riser), amount * bare);
    add_relief(paint, site, amount * 0.35 * riser * rise / (length(rise) + 0.02));
    return bare;
}

/// Ridges across the wind, 2^`scale` grains apart, whose hollow back and lee meet in a sharp crest.
void add_dunes(inout Paint paint, Site site, const int scale, float amount) {
    const float crest = 0.62, spacing = exp2(float(scale));
    const vec2 wind = vec2(1.0, 0.5);
    const vec3 bend =
        0.8 * SLOPED(scale + 2) + 0.33 * SLOPED(scale + 1) + 0.1 * SLOPED(scale) + 0.025 * SLOPED(scale - 1);
    const vec3 phase = vec3(fract(dot(lattice_point(site, scale), wind) + bend.x), wind / spacing + bend.yz);
    const float lee = sharp_cover(phase - vec3(crest, 0.0, 0.0));
    const float height = mix(phase.x / crest, (1.0 - phase.x) / (1.0 - crest), lee);
    const float tall = amount * shown(scale - 1) * saturate(0.9 + 0.6 * OCTAVE(scale + 1).x);
    const vec2 rise = mix(0.2 * height, -0.34 * smoothstep(0.0, 0.6, height), lee) * phase.yz;
    add_relief(paint, site, tall * spacing * (rise + 0.03 * height * height * SLOPED(scale).yz));

    // The wind leaves coarse, dark grains in the troughs.
    const float trough = fade(0.05, 0.4, height + 0.06 * fray());
    paint.albedo *= 1.0 + tall * (height * vec3(0.22, 0.2, 0.1) + trough * (0.1 * fray() - 0.14));
    paint.lean *= 1.0 - 0.7 * amount * (1.0 - trough);
}

struct Desert {
    float bedrock; ///< How much of it lies bare.
    float sand;    ///< How much lies under a sea of sand.
    float deep;    ///< From 0 at the shore of that to 1 where its dunes are tallest.
};

/// Plates of bedrock, raised pavements of dark gravel, and seas of pale sand.
Desert add_barrens(inout Paint paint, Site site, float low, float arid, float amount) {
    const vec3 earth = mix(paint.albedo, paint.mean, 0.45), fine = sloped_fray();
    const float level = luminance(earth);
    paint.albedo = mix(paint.albedo, earth * (1.0 + 0.11 * fine.x), amount);
    paint.lean *= 1.0 - amount * (0.6 - 0.2 * shown(0));
    amount *= mix(0.55, 1.0, arid);
    const float plates = amount * add_plates(paint, site, earth, low, amount), soil = amount - plates;
    const float pocket = plates * crisp(OCTAVE(4).x + 0.5 * OCTAVE(3).x + 0.2 * OCTAVE(1).x + 0.12 * fine.x, 3, 0.22);

    const vec3 pan = SLOPED(7) - 0.6 * SLOPED(6) + 0.3 * SLOPED(5) + 0.2 * SLOPED(4) + 0.07 * fine;
    const vec3 gravel = mix(earth, level * vec3(1.2, 0.97, 0.75), 0.4) * (0.72 + 0.2 * fine.x);
    const float paved = arid * soil * nearness();
    paint.albedo =
        mix(paint.albedo, gravel, 0.8 * paved * add_step(paint, site, pan - vec3(0.3, 0.0, 0.0), 0.5, paved));
    add_relief(paint, site, paved * 0.02 * (OCTAVE(0).yz + OCTAVE(1).yz));

    const float lie = 0.4 * low + 0.8 * (arid - 1.0) + 0.6 * region(site) - 0.15 - 8.0 * (1.0 - site.normal.y);
    const vec3 drift =
        vec3(lie, 0.0, 0.0) - 0.1 * SLOPED(8) + 0.07 * SLOPED(6) + 0.05 * SLOPED(5) + 0.035 * SLOPED(4) + 0.012 * fine;
    const float sea = soil * sharp_cover(drift);
    const vec3 sand = 1.5 * mix(earth, luminance(paint.mean) * vec3(1.34, 0.97, 0.48), 0.85);
    paint.albedo =
        mix(paint.albedo, sand * (1.0 + 0.03 * fine.x), max(0.85 * sea, 0.35 * soil * smoothstep(-0.3, 0.0, drift.x)));
    paint.lean *= 1.0 - 0.6 * sea;
    paint.relief *= 1.0 - sea;
    paint.albedo = mix(paint.albedo, sand * (0.85 + 0.08 * fine.x), 0.45 * pocket);
    return Desert(plates - pocket, sea, smoothstep(0.02, 0.22, drift.x));
}

/// Sand: golden and shelly stretches, wet below the reach of the waves, with lines of wrack where they turned,
/// and dune grass above them.
void add_strand(inout Paint paint, Site site, float amount) {
    const vec3 fine = sloped_fray();

    // The waves run as far up a steep beach as up a gentle one.
    const float gentle = min(0.07 / (length(site.normal.xz) + 1e-4), 1.0);
    const float reach = altitude(site) * mix(gentle, 1.0, 0.3) + 0.25 * OCTAVE(6).x + 0.2 * OCTAVE(5).x +
                        0.1 * OCTAVE(3).x + 0.02 * fine.x;
    const float golden = crisp(0.7 * OCTAVE(8).x + 0.3 * OCTAVE(6).x + 0.25 * OCTAVE(4).x + 0.12 * fine.x, 4, 0.2);
    const float wet = (0.5 * fade(0.55, 0.7, reach) + 0.5 * fade(0.0, 0.55, reach)) * smoothstep(-2.0, 0.0, reach);
    const float line = fade(0.02, 0.09, min(abs(reach - 0.9), abs(reach - 1.5)));
    const float wrack = line * sharp_cover(0.6 * fine + SLOPED(4) - vec3(0.3, 0.0, 0.0));
    const vec3 shade =
        mix(vec3(1.0, 0.98, 0.88), vec3(0.82, 0.76, 0.56), golden) * mix(vec3(1.0), vec3(0.76, 0.76, 0.73), wet);
    paint.albedo *= mix(vec3(1.0), shade * (1.0 - wrack * vec3(0.5, 0.52, 0.58)), amount);

    const float inland = smoothstep(1.0, 4.0, reach);
    const vec3 hummocks = 0.45 * SLOPED(7) + 0.4 * SLOPED(6) + 0.4 * SLOPED(5) + 0.3 * SLOPED(4) + 0.25 * SLOPED(3);
    add_relief(paint, site, 0.9 * amount * inland * hummocks.yz);
    const float planted = amount * float(params.has_trees);
    const float marram =
        add_step(paint, site,
                 hummocks + 0.25 * fine +
                     vec3(inland - 1.3 + 0.5 * OCTAVE(8).x + 0.35 * smoothstep(2.0, 7.0, altitude(site)), 0.0, 0.0),
                 0.4, planted);
    paint.albedo = mix(paint.albedo, vec3(0.16, 0.175, 0.06) * (1.0 + 0.3 * fine.x), 0.8 * planted * marram);
}

/// Turf under the sea becomes sand with beds of weed, or its border with the real sand would show as a second coast.
void add_seabed(inout Paint paint, Site site, float amount) {
    const float weed = 0.5 * OCTAVE(7).x + 0.45 * OCTAVE(5).x + 0.35 * OCTAVE(4).x + 0.25 * fray();
    paint.albedo = mix(paint.albedo, vec3(0.34, 0.31, 0.19), amount * (1.0 - 0.6 * crisp(weed - 0.3, 4, 0.1)));
}

/// At most one dome in each square of the lattice, with its contact shadow. `density` runs from 0 to 1.
void add_domes(inout Paint paint, Site site, int scale, float density, vec3 color, float rough) {
    const float strength = shown(scale - 1);
    if (strength == 0.0 || density <= 0.0) return;
    const vec2 point = lattice_point(site, scale);
    const vec4 dice = unpackUnorm4x8(lattice_hash(ivec2(floor(point)), 16 + scale));
    const float radius = 0.27 * saturate(4.0 * (density - dice.z)) * (0.35 + 0.65 * dice.w * dice.w);
    if (radius == 0.0) return;
    const vec2 away = (fract(point) - 0.5 - (dice.xy - 0.5) * (1.0 - 3.4 * radius)) / radius;
    const float reach = length(away) + rough, blur = 0.1 + 0.6 * params.grain.step.x * exp2(float(-scale)) / radius;
    const float cover = strength * fade(1.0 - blur, 1.0 + blur, reach) / max(blur * blur, 1.0);
    paint.albedo *= 1.0 - 0.35 * strength * fade(0.8, 1.7, length(away)) / max(blur * blur, 1.0);
    paint.albedo = mix(paint.albedo, color * (0.75 + 0.5 * fract(7.0 * dice.x) - 0.6 * rough), cover);
    add_relief(paint, site, -0.6 * cover * away);
}

void add_stones_and_scrub(inout Paint paint, Site site, float green, float amount) {
    const vec3 ground = mix(paint.albedo, paint.mean, 0.6);
    const float level = luminance(ground), fertile = amount * fade(0.25, 0.42, level);
    const float scree = fade(0.88, 0.97, site.normal.y), rough = 0.35 * OCTAVE(-2).x + 0.25 * OCTAVE(-1).x;
    const float stony = 0.6 * OCTAVE(5).x + 0.4 * OCTAVE(3).x + 0.6 * scree + 0.1 - 0.4 * green;
    const float bushy = 0.55 * OCTAVE(4).x - 0.5 * OCTAVE(6).x + 0.3 * OCTAVE(2).x;
    const vec3 stone = mix(ground, sqrt(level) * vec3(0.47, 0.44, 0.34), 0.45 + 0.4 * green);
    const vec3 leaves = mix(level * vec3(0.6, 0.55, 0.24), ground * vec3(0.45, 0.6, 0.45), green);
    add_domes(paint, site, 0, fertile * (0.12 + bushy), mix(leaves, level * vec3(1.5, 1.4, 0.6), 0.35), 1.5 * rough);
    add_domes(paint, site, 1, amount * stony, stone, 0.9 * rough);
    add_domes(paint, site, 2, fertile * (bushy - 0.05), mix(leaves, ground, 0.45), 1.3 * rough);
    add_domes(paint, site, 3, amount * scree * stony, stone, 0.4 * OCTAVE(0).x + 0.3 * OCTAVE(1).x);
}

/// Woods far beyond the map, as crowns around the nearest of scattered points. They begin where real trees thin out.
void add_woods(inout Paint paint, Site site, float amount) {
    const float shade = fade(0.075, 0.105, luminance(paint.mean));
    const float margin = fade(0.12, 0.24, site.beyond / float(params.apron.reach));
    const float lie = 0.7 * OCTAVE(7).x + 0.5 * OCTAVE(6).x + 0.35 * OCTAVE(4).x + 0.8 * shade - 0.35 - 2.0 * margin;
    const vec2 point = lattice_point(site, 3);
    vec3 nearest = vec3(0.0, 0.0, 0.5);
    float reach = 2.0;
    for (int i = 0; i < 9; ++i) GUARDED {
        const ivec2 cell = ivec2(floor(point)) + ivec2(i % 3, i / 3) - 1;
        const vec4 dice = unpackUnorm4x8(lattice_hash(cell, 30));
        const vec2 away = (point - vec2(cell) - dice.xy) / (0.5 + 0.25 * dice.w);
        if (length(away) < reach && 4.0 * lie > fract(5.0 * dice.x)) {
            reach = length(away);
            nearest = vec3(away, dice.z);
        }
    }
    const float sharp = saturate(2.0 * shown(2) + shown(3) - 0.7), crown = fade(0.75, 1.05, reach);
    const vec3 leaves = mix(vec3(0.028, 0.066, 0.026), vec3(0.04, 0.075, 0.02) + 0.25 * paint.mean,
                            saturate(0.5 * nearest.z + 0.35 + OCTAVE(6).x));
    const vec3 near = mix(paint.albedo * (1.0 - 0.8 * fade(1.0, 1.7, reach)), leaves * (1.3 - 0.7 * reach), crown);
    const vec3 far =
        mix(paint.albedo, vec3(0.052, 0.092, 0.026) * max(1.0 + 1.2 * OCTAVE(3).x + 0.5 * OCTAVE(4).x, 0.2),
            saturate(4.0 * lie));
    paint.albedo = mix(paint.albedo, mix(far, near, sharp), amount);
    add_relief(paint, site, -0.9 * amount * sharp * crown * nearest.xy);
}

#endif
