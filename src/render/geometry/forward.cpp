#include "render/geometry/forward.h"

#include "render/geometry/forward_lists.h"
#include "render/geometry/shaders.h"

#include <highground/picture.hpp>

#include <bit>

namespace hg::render {
namespace {

using glsl::ForwardParams, gpu::DepthTest, gpu::RasterState;

constexpr size_t most_splats = 1 << 22;

/// An instance's splat touches at most two pixels.
uint32_t splat_capacity(const glsl::Tables& tables) {
    const size_t instances = size_t(tables.prop_chunk_count) * glsl::chunk_size + tables.unit_count;
    return uint32_t(std::min(std::bit_ceil(2 * instances + glsl::first_splat), most_splats));
}

/// The passes of one view.
struct Forward {
    Graph& graph;
    const Geometry& geometry;
    const std::string name;
    const glsl::View& view;
    const TerrainDraw& terrain;
    const Lighting& lighting;
    const ShadingOptions& options;

    const gpu::Variant variant = geometry.variant(4);
    const vec3 sea_depth = sea_depth_of(view, options.sea);
    const ImageId waves = options.sea ? options.sea->surface : ImageId();
    const bool has_opaque_sea = options.sea && options.sea->opaque_material;
    const VisibleLists visible{graph, geometry};
    const BufferId splats = graph.create_buffer("splats", splat_capacity(geometry.tables) * sizeof(uvec4));
    const ImageId depths = create_samples(graph, "depth and stencil", view.size, Format::Depth32Stencil8);
    const ImageId normals =
        options.writes_attributes ? create_samples(graph, "normals", view.size, Format::Rgba16F) : ImageId();

    void cull() const {
        Pass& clear = graph.pass(name + ".clear");
        reset(clear, visible);
        clear.assign(splats, std::array{uvec4(0, 1, glsl::first_splat, 0), uvec4(splat_capacity(geometry.tables))});
        add_culling(graph, geometry, {.name = name, .view = view, .samples = splats, .lists_splats = true},
                    Instances::All, visible);
    }

    TriangleList select(const Selection& selection) const {
        return add_triangle_list(graph, geometry, name, view, terrain.values, visible, selection);
    }

    ForwardParams bind(Pass& pass, bool loads_surfaces) const {
        return {
            .tables = geometry.tables,
            .terrain = loads_surfaces ? terrain.bind(pass) : terrain.values,
            .view = view,
            .lighting = loads_surfaces ? lighting.bind(pass) : glsl::Lighting(),
            .clusters = pass.read(visible.clusters),
            .splats = pass.read(splats),
            .look = look_of(graph, geometry.settings, view, options.sea),
            .sea_depth = sea_depth,
            .splat_class = glsl::any_class,
        };
    }

    void draw_splats(Pass& pass, RasterState state, ForwardParams params) const {
        state.draws_points = true;
        params.source = glsl::source_splats;
        pass.draw_indirect(state, splats, 0, params);
    }

    static void draw_backdrop(Pass& pass, const RasterState& state, ForwardParams params, uint32_t source) {
        params.source = source;
        pass.draw(state, 3, params);
    }

    /// Normals and classes are written only if a later pass wants them.
    void prepass(const TriangleList& triangles, uint32_t phase) const {
        const bool is_first = phase != glsl::phase_rest, is_last = phase != glsl::phase_occluders;
        Pass& pass = graph.pass(name + ".prepass");
        pass.draw_to({.size = view.size,
                      .samples = 4,
                      .colors = normals ? std::vector{normals} : std::vector<ImageId>(),
                      .depth = depths,
                      .clears_colors = is_first,
                      .clears_depth = is_first});
        RasterState state{
            {shaders::forward_vert, variant},
            {normals ? geometry.own(shaders::forward_normals_frag) : shaders::forward_depth_frag, variant},
            DepthTest::Write};
        ForwardParams params = bind(pass, bool(normals));

        for (uint32_t index = 0; index < (normals ? glsl::class_count : 1); ++index) {
            if (normals) state.stencil = params.splat_class = glsl::stencil_classes[index];
            triangles.draw(pass, state, params, normals ? index : glsl::class_count);
            if (is_last) draw_splats(pass, state, params);
        }

        // A clear, level sea is tagged, but leaves the depth of its bed.
        if (is_last && (has_opaque_sea || (options.sea && !waves && normals))) {
            state.stencil = uint32_t(SurfaceClass::Sea);
            if (!has_opaque_sea) state.depth = DepthTest::NearerOrEqual;
            draw_backdrop(pass, state, params, glsl::source_sea);
        }
    }

    BufferId find_tile_depths() const {
        const ivec2 grid = divide_up(view.size, glsl::tile_size);
        const BufferId tiles = graph.create_buffer("tile depths", size_t(grid.x) * size_t(grid.y) * sizeof(uint32_t));
        graph.pass(name + ".clear tile depths").fill(tiles, UINT32_MAX);
        Pass& pass = graph.pass(name + ".tile depths");
        pass.dispatch({shaders::forward_gather, variant}, view.size,
                      glsl::GatherParams{
                          .tile_depths = pass.write(tiles), .size = view.size, .sample_depths = pass.sample(depths)});
        return tiles;
    }

    void gather(const SceneImages& images) const {
        Pass& pass = graph.pass(name + ".gather");
        pass.dispatch({shaders::forward_gather, variant}, view.size,
                      glsl::GatherParams{
                          .size = view.size,
                          .sea_depth = sea_depth,
                          .sea_surface = pass.sample(waves),
                          .sample_depths = pass.sample(depths),
                          .sample_classes = pass.sample_stencil(depths),
                          .sample_normals = pass.sample(normals),
                          .depth = pass.write(images.depth),
                          .bed_depth = pass.write(images.bed_depth),
                          .attributes = pass.write(images.attributes),
                      });
    }

    ImageId shade(std::span<const TriangleList> lists, ImageId occlusion) const {
        const ImageId colors = create_samples(graph, "colors", view.size, Format::Rgba16F);
        Pass& pass = graph.pass(name + ".color");
        pass.draw_to({.size = view.size, .samples = 4, .colors = {colors}, .depth = depths, .clears_colors = true});
        RasterState state{
            {shaders::forward_vert, variant}, {geometry.own(shaders::forward_color_frag), variant}, DepthTest::Equal};
        ForwardParams params = bind(pass, true);
        params.occlusion = pass.sample(occlusion);

        draw_backdrop(pass, state, params, glsl::source_sky);
        for (const TriangleList& list : lists) list.draw(pass, state, params);
        if (has_opaque_sea) draw_backdrop(pass, state, params, glsl::source_sea);

        // Splats are listed in any order, which must not decide between two of equal depth.
        state.blend = gpu::Blend::Max;
        draw_splats(pass, state, params);
        return colors;
    }

    void resolve(ImageId colors, const SceneImages& images) const {
        Pass& pass = graph.pass(name + ".resolve");
        pass.dispatch({shaders::forward_resolve, variant}, view.size,
                      glsl::ForwardResolveParams{view.size, sea_depth, pass.sample(waves), pass.sample(colors),
                                                 pass.sample(depths), pass.write(images.color),
                                                 pass.write(images.submerged)});
    }
};

} // namespace

ImageId create_samples(Graph& graph, std::string_view name, ivec2 size, Format format) {
    return graph.create_image(name, {.size = size, .format = format, .usage = gpu::Usage::Attachment, .samples = 4});
}

OpaqueScene add_forward_scene(Graph& graph, const Geometry& geometry, std::string_view name, const glsl::View& view,
                              const TerrainDraw& terrain, const Lighting& lighting, const ShadingOptions& options) {
    const Forward forward{graph, geometry, std::string(name), view, terrain, lighting, options};
    forward.cull();

    const uint32_t phase = culls_hidden_clusters(geometry.settings, view) ? glsl::phase_occluders : glsl::phase_all;
    std::vector lists{forward.select({.phase = phase})};
    forward.prepass(lists.back(), phase);
    if (phase == glsl::phase_occluders) {
        lists.push_back(forward.select({.phase = glsl::phase_rest, .tile_depths = forward.find_tile_depths()}));
        forward.prepass(lists.back(), glsl::phase_rest);
    }

    const SceneImages images = create_scene_images(graph, view.size, options);
    forward.gather(images);
    const ImageId occlusion = options.find_occlusion ? options.find_occlusion(images) : ImageId();
    forward.resolve(forward.shade(lists, occlusion), images);
    return {images, view, forward.visible};
}

} // namespace hg::render
