#include "render/geometry/opaque.h"

#include "render/geometry/forward.h"
#include "render/geometry/show_ids.h"

namespace hg::render {
namespace {

bool shades_forward(const gpu::Capabilities& device, Shading wish) {
    return wish == Shading::Forward || !device.has_wide_atomics;
}

} // namespace

OpaqueScene add_opaque_scene(Graph& graph, const Geometry& geometry, std::string_view name, const glsl::View& view,
                             const TerrainDraw& terrain, const Lighting& lighting, ShadingOptions options) {
    if (options.find_occlusion) options.writes_depth = true;
    if (geometry.flags_in_use & glsl::material_blended) options.writes_depth = options.writes_bed_depth = true;
    if (shades_forward(graph.device().capabilities(), geometry.settings.shading))
        return add_forward_scene(graph, geometry, name, view, terrain, lighting, options);

    const Visibility visibility = add_visibility(graph, geometry, name, view, terrain);
    add_id_pictures(graph, geometry, visibility, terrain);
    ShadedSurfaces surfaces = add_shading(graph, geometry, visibility, terrain, lighting, options);
    if (options.find_occlusion) surfaces.shades.occlusion = options.find_occlusion(surfaces.images);
    add_resolve(graph, name, surfaces);
    return {surfaces.images, view, visibility.visible, surfaces.shades, visibility.phase_counts, surfaces.list};
}

} // namespace hg::render
