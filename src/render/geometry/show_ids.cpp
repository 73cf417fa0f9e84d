#include "render/geometry/show_ids.h"

#include "render/geometry/shaders.h"
#include "render/geometry/show_ids.layout.h"

namespace hg::render {

void add_id_pictures(Graph& graph, const Geometry& geometry, const Visibility& visibility, const TerrainDraw& terrain) {
    if (!graph.captures_outputs()) return;
    Visibility merged = visibility;
    merged.target.name = "inspect";
    add_tile_merge(graph, geometry, merged);

    const ViewTarget& target = visibility.target;
    Pass& pass = graph.pass("inspect");
    const auto picture = [&](const char* name) {
        return pass.write(graph.create_image(target.name + name, {target.view.size, Format::Rgba8}));
    };
    pass.dispatch({shaders::show_ids, geometry.variant(target.sample_count)}, target.view.size,
                  glsl::ShowIdsParams{terrain.values, target.bind(pass), target.view.size, picture(" triangles"),
                                      picture(" clusters"), picture(" pages"), picture(" kinds")});
}

} // namespace hg::render
