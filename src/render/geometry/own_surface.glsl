// Calls a game's own surface function, in the builds that cmake/surface_shader.cmake makes. Needs what
// place_vertex.glsl needs.
#ifndef HG_RENDER_GEOMETRY_OWN_SURFACE_GLSL
#define HG_RENDER_GEOMETRY_OWN_SURFACE_GLSL

#include "render/common/light_surface.glsl"
#include "render/geometry/instance.glsl"

#ifdef HAS_OWN_SURFACE

struct SurfacePoint {
    uint function;   ///< The material's `surface_function`.
    vec3 position_m; ///< In the world.
    vec3 in_model;   ///< From −1 to 1 across the cube around the model at rest.
    vec2 uv;
    vec3 toward_eye;
    vec3 team_color;
    float pixel_m; ///< The width of a pixel here.
    float time_s;  ///< The shot's, modulo 1024.
    uint seed;     ///< Differs between the units and props of a scene.
};

#include "own_surface_source.glsl"

void apply_own_surface(inout Surface surface, uint flags, uint cluster, vec2 uv) {
    const uint function = flags >> material_function_shift;
    if (function == 0) return;
    const VisibleCluster visible = params.clusters.at[cluster];
    const vec3 in_model =
        (surface.position - visible.position) * matrix_of(unpack_snorms(visible.rotation)) / visible.scale;
    const uint time = uint(params.tables.time) & ((1024u << time_fraction_bits) - 1);
    shade_surface(SurfacePoint(function, surface.position + vec3(params.view.origin) / fixed_per_metre, in_model, uv,
                               toward_eye(surface.position),
                               params.tables.team_colors.at[visible.look & unit_team_mask].rgb,
                               pixel_width_m(length(surface.position)), float(time) / float(1 << time_fraction_bits),
                               visible.instance),
                  surface);
}

#else

#define apply_own_surface(surface, flags, cluster, uv)

#endif
#endif
