#ifndef HG_RENDER_EFFECTS_DOME_GLSL
#define HG_RENDER_EFFECTS_DOME_GLSL

const float dome_cells_per_radius = 6.5;

/// 1 on the lines between hexagons. Stereographic projection keeps them regular all over the upper half.
float dome_lattice(vec3 normal, float pixel_share) {
    const vec2 point = normal.xz * (dome_cells_per_radius / (1.0 + abs(normal.y))), period = vec2(1.0, sqrt(3.0));
    const vec2 a = mod(point, period) - 0.5 * period, b = mod(point + 0.5 * period, period) - 0.5 * period;
    const vec2 offset = abs(dot(a, a) < dot(b, b) ? a : b);
    const float line = 0.045, blurred = line + 1.5 * pixel_share * dome_cells_per_radius;
    const float to_edge = 0.5 - max(offset.x, dot(offset, 0.5 * period));
    return saturate(1.0 - to_edge / blurred) * line / blurred;
}

/// How strongly a sphere shows on a ray from `eye` that ends `reach_m` away. `sphere` is its centre and radius.
float dome_opacity(vec4 sphere, vec3 eye, vec3 ray, float reach_m, float pixel_m) {
    const vec3 centre = (sphere.xyz - eye) / sphere.w;
    const float nearest = dot(centre, ray), reach = reach_m / sphere.w, pixel = pixel_m / sphere.w;
    const float miss = distance(centre, ray * nearest);
    if (miss >= 1.0) return 0.0;

    // The back wall counts less than the front, so that the lattice does not tangle.
    const float facing = sqrt(1.0 - miss * miss), grazing = (1.0 - facing) * (1.0 - facing);
    const vec2 walls = nearest + vec2(-facing, facing);
    const vec2 shown = vec2(1.0, 0.3) * step(0.0, walls) * step(walls, vec2(reach));
    const float lattice = dome_lattice(ray * walls.x - centre, pixel / max(facing, 0.2));

    // From afar the lattice is lost, so a tint and a sheen on one shoulder show that it is a ball, and no ring.
    const float far = smoothstep(0.008, 0.025, pixel);
    const float sheen = pow(saturate(dot(ray * walls.x - centre, normalize(vec3(0.55, 0.75, 0.2) - ray))), 14.0);
    const float shell =
        (shown.x + shown.y) * (0.008 + far * (0.008 + 0.13 * (1.0 - facing)) + 0.36 * grazing * grazing) +
        shown.x * (lattice * (0.16 + 0.8 * (1.0 - facing) + 0.5 * sheen) + (0.03 + 0.12 * far) * sheen);

    const float from_wall = abs(distance(ray * min(reach, 1e6), centre) - 1.0);
    const float rim = 0.8 * saturate(1.0 - from_wall / (0.015 + pixel)) + 0.12 * exp(-14.0 * from_wall);
    return saturate(shell + rim) * saturate((1.0 - miss) / pixel);
}

#endif
