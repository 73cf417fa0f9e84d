#include "render/geometry/blended.h"

#include "render/geometry/forward.h"
#include "render/geometry/forward_lists.h"
#include "render/geometry/shaders.h"

namespace hg::render {

ImageId add_blended(Graph& graph, const Geometry& geometry, const OpaqueScene& opaque, const Lighting& lighting,
                    const std::optional<Sea>& sea, ImageId color) {
    if (!(geometry.flags_in_use & glsl::material_blended)) return color;
    const glsl::View& view = opaque.view;
    const TriangleList triangles =
        add_triangle_list(graph, geometry, "blended", view, {}, opaque.visible, {.wants_blended = true});

    const gpu::Variant variant = geometry.variant(4);
    const gpu::Kernel vertex(shaders::forward_vert, variant),
        fragment(geometry.own(shaders::blended_color_frag), variant);
    const auto bind = [&](Pass& pass) {
        return glsl::ForwardParams{
            .tables = geometry.tables,
            .view = view,
            .lighting = lighting.bind(pass),
            .clusters = pass.read(opaque.visible.clusters),
            .look = look_of(graph, geometry.settings, view, sea),
            .sea_depth = sea_depth_of(view, sea),
            .nearest_depth = pass.sample(opaque.images.depth),
            .bed_depth = pass.sample(opaque.images.bed_depth),
        };
    };

    const ImageId depths = create_samples(graph, "blended depth", view.size, Format::Depth32);
    Pass& nearest = graph.pass("blended.nearest");
    nearest.draw_to({.size = view.size, .samples = 4, .depth = depths, .clears_depth = true});
    triangles.draw(nearest, {vertex, {shaders::blended_depth_frag, variant}, gpu::DepthTest::Write}, bind(nearest));

    const ImageId front = create_samples(graph, "front layer", view.size, Format::Rgba16F);
    const ImageId behind = create_samples(graph, "layers behind", view.size, Format::Rgba16F);
    const ImageId extras = create_samples(graph, "optical depth and glow", view.size, Format::Rg16F);
    Pass& layers = graph.pass("blended.layers");
    layers.draw_to(
        {.size = view.size, .samples = 4, .colors = {front, behind, extras}, .depth = depths, .clears_colors = true});
    glsl::ForwardParams params = bind(layers);
    triangles.draw(layers, {vertex, fragment, gpu::DepthTest::Farther, gpu::Blend::Add}, params);
    params.is_front_layer = 1;
    triangles.draw(layers, {vertex, fragment, gpu::DepthTest::Equal, gpu::Blend::Add}, params);

    const ImageId result = graph.create_image("color", {view.size, Format::Rgba16F});
    Pass& composite = graph.pass("blended.composite");
    composite.dispatch(shaders::blended_composite, view.size,
                       glsl::BlendParams{view.size, composite.sample(color), composite.sample(front),
                                         composite.sample(behind), composite.sample(extras), composite.write(result)});
    return result;
}

} // namespace hg::render
