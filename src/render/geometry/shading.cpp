#include "render/geometry/shading.h"

#include "render/common/viewpoint.h"
#include "render/geometry/shaders.h"
#include "render/geometry/shading.layout.h"
#include "world/fixed_point.h"

namespace hg::render {
namespace {

bool is_bare(const Lighting& lighting) {
    return !lighting.sky_cube && lighting.values.sky.clouds.shadow == 0 && !lighting.visible_lamps &&
           !lighting.fog_levels && lighting.values.game == 0;
}

} // namespace

glsl::Look look_of(const Graph& graph, const Settings& settings, const glsl::View& view,
                   const std::optional<Sea>& sea) {
    glsl::Look look{};
    if (settings.anisotropy && !graph.device().capabilities().is_cpu) look.sampler_offset = glsl::sampler_anisotropic;
    if (sea && sea->opaque_material) {
        const dvec3 origin = world::from_fixed(view.origin);
        look.sea_material = *sea->opaque_material;
        look.sea_scale = 1 / sea->repeat_m;
        look.sea_offset = glm::fract(dvec2(origin.x, origin.z) / double(sea->repeat_m));
    }
    return look;
}

vec3 sea_depth_of(const glsl::View& view, const std::optional<Sea>& sea) {
    return sea ? plane_depth(view, sea->level_m) : vec3(0, 0, -1);
}

SceneImages create_scene_images(Graph& graph, ivec2 size, const ShadingOptions& options) {
    const bool has_clear_sea = options.sea && !options.sea->opaque_material;
    const auto create_if = [&](bool is_wanted, std::string_view name, Format format) {
        return is_wanted ? graph.create_image(name, {size, format}) : ImageId();
    };
    return {.color = graph.create_image("color", {size, Format::Rgba16F}),
            .submerged = create_if(has_clear_sea, "submerged", Format::Rgba16F),
            .bed_depth = create_if(has_clear_sea || options.writes_bed_depth, "bed depth", Format::R32F),
            .depth = create_if(options.writes_depth, "depth", Format::R32F),
            .attributes = create_if(options.writes_attributes, "normal and class", Format::Rgba16F)};
}

ShadedSurfaces add_shading(Graph& graph, const Geometry& geometry, const Visibility& visibility,
                           const TerrainDraw& terrain, const Lighting& lighting, const ShadingOptions& options) {
    const ViewTarget& target = visibility.target;
    const ivec2 size = target.view.size;
    const size_t pixel_bytes = padded_pixel_count(size) * sizeof(uint32_t);
    const bool has_clear_sea = options.sea && !options.sea->opaque_material;
    const ShadedSurfaces result{
        .shades = {graph.create_buffer("first shades", 2 * pixel_bytes), target.samples,
                   graph.create_buffer("owners", pixel_bytes), target.pitch},
        .list = graph.create_buffer("surface count", sizeof(glsl::WorkList)),
        .images = create_scene_images(graph, size, options),
    };
    const bool has_strips = graph.device().capabilities().is_cpu;
    const ivec2 strips = divide_up(size, ivec2(glsl::strip_tiles, 1) * glsl::tile_size);
    const size_t listed_words = size_t(strips.x) * size_t(strips.y) * glsl::strip_words + glsl::tile_size;
    const BufferId listed = graph.create_buffer("listed surfaces", listed_words * sizeof(uint32_t));

    const auto bind = [&](Pass& pass) {
        return glsl::ShadingParams{
            .tables = geometry.tables,
            .terrain = terrain.bind(pass),
            .view = target.view,
            .lighting = lighting.bind(pass),
            .target = target.bind(pass),
            .tiles = visibility.tiles.bind(pass),
            .clusters = pass.read(visibility.visible.clusters),
            .list = pass.write(result.list),
            .listed = pass.write(listed),
            .first_slots = pass.write(result.shades.first_slots),
            .look = look_of(graph, geometry.settings, target.view, options.sea),
            .sea_depth = sea_depth_of(target.view, options.sea),
            .sea_is_opaque = !has_clear_sea,
            .attributes = pass.write(result.images.attributes),
        };
    };
    const gpu::Variant variant = geometry.shading_variant(is_bare(lighting));
    graph.pass(target.name + ".clear surfaces").assign(result.list, glsl::empty_work_list);

    Pass& classify = graph.pass(target.name + ".classify and shade ground");
    glsl::ShadingParams params = bind(classify);
    params.owners = classify.write(result.shades.owners);
    if (options.sea) params.sea_surface = classify.sample(options.sea->surface);
    params.depth = classify.write(result.images.depth);
    params.bed_depth = classify.write(result.images.bed_depth);
    classify.dispatch({shaders::classify, variant}, has_strips ? strips * glsl::tile_size : size, params);

    Pass& shade = graph.pass(target.name + ".shade objects");
    const gpu::Kernel kernel(geometry.own(shaders::shade_listed), variant);
    if (has_strips) {
        shade.dispatch(kernel, strips * ivec2(glsl::surfaces_per_group, 1), bind(shade));
    } else {
        shade.dispatch_indirect(kernel, result.list, 0, bind(shade));
    }
    return result;
}

void add_resolve(Graph& graph, std::string_view view_name, const ShadedSurfaces& surfaces) {
    const SceneImages& images = surfaces.images;
    const ivec2 size = graph.size(images.color);
    Pass& pass = graph.pass(std::string(view_name) + ".resolve");
    pass.dispatch(
        shaders::resolve, size,
        glsl::ResolveParams{surfaces.shades.bind(pass), size, pass.write(images.color), pass.write(images.submerged)});
}

} // namespace hg::render
