#include "render/geometry/opaque.h"

namespace hg::render {

OpaqueScene add_opaque_scene(Graph& graph, const Geometry& geometry, std::string_view name, const glsl::View& view,
                             const TerrainDraw& terrain, const Lighting& lighting, ShadingOptions options) {
    if (options.find_occlusion) options.writes_depth = true;

    const Visibility visibility = add_visibility(graph, geometry, name, view, terrain);
    const ShadedSurfaces surfaces = add_shading(graph, geometry, visibility, terrain, lighting, options);
    const ImageId occlusion = options.find_occlusion ? options.find_occlusion(surfaces.images) : ImageId();
    return {add_resolve(graph, surfaces, occlusion), view, visibility.visible, visibility.tiles.counts, surfaces.list};
}

} // namespace hg::render
