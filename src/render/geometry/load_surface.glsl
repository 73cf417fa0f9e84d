// Needs `params.lighting` and `params.look`, and what place_vertex.glsl needs.
#ifndef HG_RENDER_GEOMETRY_LOAD_SURFACE_GLSL
#define HG_RENDER_GEOMETRY_LOAD_SURFACE_GLSL

#include "render/common/light_surface.glsl"
#include "render/geometry/instance.glsl"
#include "render/geometry/own_surface.glsl"
#include "render/geometry/place_vertex.glsl"
#include "render/geometry/triangle.glsl"
#include "render/geometry/wear.glsl"

GATHERER(Material, Materials, gather_material)
GATHERER(Patch, Patches, gather_patch)

const uint class_boat = 0x01;

/// The outside of a hull never faces up, so the sea still covers it.
bool is_deck(uint surface_class, vec3 normal) {
    return surface_class == class_boat && normal.y > 0.1;
}

/// A point of a material's pictures, and how it moves with the pixel.
struct TexturePoint {
    vec2 uv;
    mat2 steps;
};

vec4 sample_material(uint picture, uint flags, TexturePoint point) {
    const uint sampler_index = (flags & material_sampler_mask) + params.look.sampler_offset;
    if (!device_is_cpu && params.look.sampler_offset == 0) {
        // A GPU takes gradients at a fraction of its usual rate, and only anisotropy needs them.
        const vec2 size = vec2(textureSize(textures[nonuniformEXT(picture)], 0));
        const vec2 across = point.steps[0] * size, down = point.steps[1] * size;
        return textureLod(nonuniformEXT(sampler2D(textures[picture], samplers[sampler_index])), point.uv,
                          cheap_lod(max(dot(across, across), dot(down, down))));
    }
    return textureGrad(nonuniformEXT(sampler2D(textures[picture], samplers[sampler_index])), point.uv, point.steps[0],
                       point.steps[1]);
}

/// `frame` holds the directions of +u and −v on the surface, and its normal.
void apply_material(inout Surface surface, uint index, TexturePoint point, mat3 frame, uint team) {
    const Material material = gather_material(params.tables.materials, index);
    const uint albedo = material.albedo_and_normal & 0xFFFFu, normal = material.albedo_and_normal >> 16;
    const uint mask_picture = material.mask_and_flags & 0xFFFFu, flags = material.mask_and_flags >> 16;

    vec4 color = vec4(1.0), mask = unpack_halves(material.mask_factor);
    if (albedo != 0) color = sample_material(albedo, flags, point);
    if (mask_picture != 0) mask *= sample_material(mask_picture, flags, point);
    if (normal != 0) {
        const vec2 lean = 2.0 * sample_material(normal, flags, point).xy - 1.0;
        surface.normal = normalize(frame * vec3(lean, third_component(lean)));
    }
    if ((flags & material_team_in_alpha) != 0) mask.a *= color.a;
    color *= unpack_halves(material.albedo_factor);

    surface.albedo *= color.rgb;
    if (mask.a > 0.0) {
        const vec3 tinted = (flags & material_team_multiplies) != 0 ? surface.albedo : vec3(1.0);
        surface.albedo = mix(surface.albedo, tinted * gather_vec4(params.tables.team_colors, team).rgb, mask.a);
    }
    surface.opacity *= color.a;
    surface.reflection = mask.r;
    surface.specular = mask.g;
    surface.glow = mask.b;
    surface.roughness = material.roughness;
    surface.translucency = has_flag(flags, material_foliage) ? 0.35 : 0.0;
}

Surface load_mesh_surface(uint id, vec2 pixel) {
    const uint cluster = (id >> triangle_bits) - first_cluster_slot();
    const VisibleCluster visible = gather_visible(params.clusters, cluster);
    const Placement placement = unpack_placement(visible, gather_cluster(params.tables.clusters, visible.cluster));
    const uvec4 corners = load_triangle(placement, id & ((1u << triangle_bits) - 1));
    const Vertex a = place_vertex(placement, corners.x), b = place_vertex(placement, corners.y);
    const Vertex c = place_vertex(placement, corners.z);

    const mat3 planes = transpose(corner_planes(screen_from_relative(a.position), screen_from_relative(b.position),
                                                screen_from_relative(c.position), pixel));
    const vec3 sums = vec3(1.0) * planes;
    const float inverse = 1.0 / (abs(sums.z) > 1e-20 ? sums.z : 1e-20);
    const vec3 exact = planes[2] * inverse;
    const mat2x3 steps = mat2x3(planes[0] - exact * sums.x, planes[1] - exact * sums.y) * inverse;

    // The point may belong to a neighbour on the same smooth patch.
    const vec3 inside = max(exact, 1e-6), weights = inside / (inside.x + inside.y + inside.z);
    const vec3 position = mat3(a.position, b.position, c.position) * weights;
    const mat3x2 uvs = mat3x2(a.uv, b.uv, c.uv);
    vec3 normal = normalize(mat3(a.normal, b.normal, c.normal) * weights);

    // Schüler, "Normal Mapping without Precomputed Tangents", on the triangle's own edges.
    const vec3 to_b = b.position - a.position, to_c = c.position - a.position;
    const vec2 uv_b = b.uv - a.uv, uv_c = c.uv - a.uv;
    const vec3 across_c = cross(to_c, normal), across_b = cross(normal, to_b);
    const vec3 along_u = across_c * uv_b.x + across_b * uv_c.x, along_v = across_c * uv_b.y + across_b * uv_c.y;
    mat3 frame = mat3(along_u * inversesqrt(dot(along_u, along_u) + 1e-36),
                      -along_v * inversesqrt(dot(along_v, along_v) + 1e-36), normal);

    const bool shows_back = has_flag(placement.flags, material_double_sided) && sums.z * params.view.winding > 0.0;
    if (shows_back && !has_flag(placement.flags, material_foliage)) frame = -frame;

    const vec4 color = mat3x4(a.color, b.color, c.color) * weights;
    Surface surface = matte_surface(position, frame[2],
                                    (flags_in_use & cluster_has_colors) != 0 ? linear_from_srgb(color.rgb) : vec3(1.0));
    surface.opacity = color.a;
    surface.shadow_offset = shadow_offset(frame[2], cross(to_b, to_c), has_flag(placement.flags, material_foliage));
    surface.surface_class = (placement.look >> 8) & 0xFFu;
    const TexturePoint point = TexturePoint(scroll_treads(cluster, placement.flags, uvs * weights), uvs * steps);
    apply_material(surface, placement.material, point, frame, placement.look & 0xFFu);
    if (has_flag(placement.flags, material_glows_at_night))
        light_window(visible.instance, point.uv, surface.albedo, surface.glow);
    apply_own_surface(surface, placement.flags, cluster, point.uv);
    apply_wear(surface, cluster);
    return surface;
}

Surface load_splat_surface(uint id, vec3 position) {
    const Instance instance = load_instance(id & ~splat_bit);
    const Model model = params.tables.models.at[instance.model];
    const vec3 albedo =
        model.splat_albedo + model.splat_team_albedo * params.tables.team_colors.at[team_of(instance)].rgb;
    Surface surface = matte_surface(position, normalize(toward_eye(position) + vec3(0.0, 0.5, 0.0)), albedo);
    surface.shadow_offset = params.lighting.sky.toward_sun;
    surface.glow = luminance(model.splat_glow) / (luminance(albedo) + 1e-6);
    surface.surface_class = model.surface_class;
    apply_distant_wear(surface, instance.state);
    return surface;
}

// A page's texels are up to a pixel wide and baked free of aliasing, so blending in its next mip would only blur them.
const float page_sharpening = 0.7;

/// Pages are chosen for their distance, so a CPU's want of blending between levels hardly shows.
vec4 sample_page(Texture pages, vec3 point, mat2 steps) {
    const uint sampler_index = sampler_clamp + params.look.sampler_offset;
    if (!device_is_cpu && params.look.sampler_offset == sampler_anisotropic)
        return textureGrad(sampler2DArray(array_textures[pages], samplers[sampler_index]), point,
                           page_sharpening * steps[0], page_sharpening * steps[1]);
    const float squared_texels = max(dot(steps[0], steps[0]), dot(steps[1], steps[1])) * (page_size * page_size);
    return textureLod(sampler2DArray(array_textures[pages], samplers[sampler_index]), point, cheap_lod(squared_texels));
}

/// Pages are seen from above, so a cliff draws them out into streaks. Beds a few pixels thick cut across those.
void add_fine_beds(inout Surface surface, vec2 xz_m) {
    const float steep = 1.0 - smoothstep(0.5, 0.75, surface.normal.y);
    if (steep == 0.0) return;
    const float level = log2(2.5 * pixel_width_m(length(surface.position))), blend = fract(level);
    const vec2 on_face =
        vec2(0.17 * xz_m.x + 0.23 * xz_m.y, surface.position.y + params.terrain.origin_height_m + 0.1 * xz_m.x);
    const vec2 point = on_face * exp2(-floor(level));
    const float bed = (1.0 - blend) * value_noise(point) + value_noise(0.5 * point) + blend * value_noise(0.25 * point);
    surface.albedo *= 1.0 + steep * (0.12 + 0.1 * bed - 0.5 * smoothstep(0.15, 0.6, -bed));
    surface.normal = normalize(surface.normal + vec3(0.0, 0.3 * steep * bed, 0.0));
}

Surface load_terrain_surface(uint id, vec3 position) {
    const Patch ground = gather_patch(params.terrain.patches, (id >> triangle_bits) - 1);
    vec2 in_cells =
        vec2(params.terrain.origin_corner) / float(1 << patch_fraction_bits) + position.xz / params.terrain.cell_m;
    float opacity = 1.0;
    const vec2 xz_m = in_cells * params.terrain.cell_m;
    if (params.terrain.apron.reach != 0) {
        in_cells += params.terrain.origin_rest_m / params.terrain.cell_m;
        const float beyond = cells_beyond(in_cells, vec2(params.terrain.cells));
        if (beyond > 0.0) {
            const float left = saturate(1.0 - beyond / float(params.terrain.apron.reach));
            opacity = mix(params.terrain.apron.least_opacity, 1.0, smoothstep(0.15, 1.0, left));
            in_cells = apron_source(in_cells, vec2(params.terrain.cells));
        }
    }
    const vec4 heights = cell_corners(params.terrain.heights, params.terrain.cells, round_to_int(floor(in_cells)));
    const vec3 cell_normal =
        vec3(dot(heights, vec4(1, -1, 1, -1)), 2.0 * params.terrain.cell_m, dot(heights, vec4(1, 1, -1, -1)));
    const mat2x3 steps = surface_steps(position, cell_normal) * ground.page_scale;

    const vec3 point = vec3(position.xz * ground.page_scale + ground.page_offset, ground.page_and_wall & 0xFFFFu);
    const mat2 uv_steps = mat2(steps[0].xz, steps[1].xz);
    const vec3 albedo = sample_page(params.terrain.albedo_pages, point, uv_steps).rgb;
    const vec4 relief = sample_page(params.terrain.normal_pages, point, uv_steps);

    const vec2 lean = (relief.xy * 255.0 - 128.0) / 127.0;
    Surface surface = matte_surface(position, vec3(lean.x, third_component(lean), lean.y), albedo);
    surface.specular = relief.b;
    surface.glow = relief.a;
    surface.opacity = opacity;
    surface.is_ground = true;
    if (!is_plain_light() && params.terrain.is_generated != 0) add_fine_beds(surface, xz_m);

    // Ground fades into a void before its triangles end.
    const float above_void_m = position.y + params.terrain.origin_height_m - params.terrain.void_below_m;
    if (above_void_m < 2.0 * params.terrain.cell_m)
        surface.opacity = saturate(0.5 * above_void_m / params.terrain.cell_m);

    const uint wall = ground.page_and_wall >> 16;
    if (wall != 0) {
        const float outward = (wall & 1u) != 0 ? -1.0 : 1.0;
        const vec3 normal = wall <= 2 ? vec3(outward, 0.0, 0.0) : vec3(0.0, 0.0, outward);

        // Right on the map's edge, rounding would put parts of the wall into the ground's shadow.
        surface = matte_surface(position + normal * params.terrain.cell_m, normal, vec3(0.09, 0.075, 0.06));
    }
    return surface;
}

Surface load_opaque_sea_surface(vec3 position) {
    const vec3 up = vec3(0.0, 1.0, 0.0);
    const mat2x3 steps = surface_steps(position, up) * params.look.sea_scale;
    const TexturePoint point =
        TexturePoint(position.xz * params.look.sea_scale + params.look.sea_offset, mat2(steps[0].xz, steps[1].xz));
    Surface surface = matte_surface(position, up, vec3(1.0));
    surface.surface_class = class_sea;
    apply_material(surface, params.look.sea_material, point, mat3(1, 0, 0, 0, 0, -1, up), 0);
    return surface;
}

bool is_terrain(uint id) {
    return id - (1u << triangle_bits) < params.terrain.patch_count << triangle_bits;
}

/// What an ID shows at a point of the picture. A caller that passes false for `may_be_object` gets no code for meshes.
Surface load_surface(uint id, vec2 pixel, float depth, const bool may_be_object) {
    const vec3 position = relative_from_screen(pixel, depth);
    if (id == sea_id) return load_opaque_sea_surface(position);
    if (!may_be_object || is_terrain(id)) return load_terrain_surface(id, position);
    if ((id & splat_bit) != 0) return load_splat_surface(id, position);
    return load_mesh_surface(id, pixel);
}

#endif
