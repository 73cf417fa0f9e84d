#include "api/import/document/origin.h"

#include "api/import/document/library.h"
#include "formats/game_pictures.h"
#include "formats/images/images.h"
#include "formats/map_file.h"
#include "formats/supcom/supcom_map.h"
#include "procgen/stand_ins.h"

#include <algorithm>
#include <numeric>

namespace hg::document {
namespace fs = std::filesystem;
namespace {

constexpr int max_weights_side = 2048;

Origin make_origin(content::Map map) {
    for (content::Prop& prop : map.props) prop.position_m.y -= map.terrain.height_at(prop.foot_m());
    Origin origin{.layer_slots = std::vector<int>(map.layers.size()),
                  .weights_size = glm::min(map.terrain.cells(), max_weights_side)};
    std::iota(origin.layer_slots.begin(), origin.layer_slots.end(), 0);
    origin.map = std::move(map);
    return origin;
}

/// The reader leaves out strata that do not show, and keeps the order of the rest.
void find_strata(Origin& origin) {
    const formats::Scmap file = formats::parse_scmap(origin.copy.files.at(origin.copy.map_file), origin.copy.map_file);
    origin.masked_strata = int(formats::masked_strata(file));
    std::vector<content::Image> masks;
    for (size_t i = 0; 4 * i < size_t(origin.masked_strata); ++i)
        masks.push_back(formats::decode_image(file.masks_dds[i], origin.copy.map_file));
    origin.weights_size = masks[0].size;

    int slot = 0;
    for (size_t i = 1; i < origin.map.layers.size(); ++i) {
        const content::Layer& layer = origin.map.layers[i];
        const auto matches = [&] {
            return file.strata[size_t(slot)].albedo == layer.name &&
                   formats::channel_of(masks[size_t(slot - 1) / 4], (slot - 1) % 4) == layer.weights;
        };
        while (++slot <= origin.masked_strata && !matches()) {
        }
        origin.layer_slots[i] = slot <= origin.masked_strata ? slot : int(file.strata.size()) - 1;
    }
}

} // namespace

Origin generated_origin(content::Map map) {
    std::map<std::string, uint32_t> counts;
    for (content::PropKind& kind : map.prop_kinds) kind.name = generated_model_name(kind.name, counts[kind.name]++);
    for (content::Prop& prop : map.props)
        prop.scale = std::clamp(prop.scale * map.prop_kinds[prop.kind].scale / map.detail_scale, 0.01f, 100.0f);

    // Only what a scene file can hold, so that the map looks the same after a save.
    return make_origin({.terrain = std::move(map.terrain),
                        .detail_scale = map.detail_scale,
                        .layers = std::move(map.layers),
                        .tint = map.tint,
                        .grit = std::move(map.grit),
                        .prop_kinds = std::move(map.prop_kinds),
                        .props = std::move(map.props),
                        .water = map.water ? std::optional(content::Water{map.water->level_m}) : std::nullopt,
                        .markers = std::move(map.markers),
                        .info = std::move(map.info)});
}

Origin read_origin(const fs::path& path, const ImportOptions& options) {
    std::error_code ignored;
    if (formats::is_heightmap_path(path) && !fs::is_directory(path, ignored))
        return generated_origin(*load_map(path, options).content());

    formats::MapCopy copy = formats::copy_map(path);
    content::Map map = formats::read_map(path, {.game_folders = options.game_folders});
    const std::vector<content::Decal> all_decals = map.decals;
    procgen::add_stand_ins(map);

    Origin origin = make_origin(std::move(map));
    origin.copy = std::move(copy);
    if (origin.copy.is_supcom()) find_strata(origin);
    auto shown = origin.map.decals.begin();
    for (const content::Decal& decal : all_decals) {
        const bool shows = shown != origin.map.decals.end() && shown->kind == decal.kind &&
                           shown->corner_m == decal.corner_m && shown->u_axis_m == decal.u_axis_m &&
                           shown->v_axis_m == decal.v_axis_m;
        origin.decals.push_back(shows ? std::optional(*shown++) : std::nullopt);
    }
    origin.map.decals.clear();
    return origin;
}

} // namespace hg::document
