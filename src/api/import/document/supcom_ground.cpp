// The ground, water and layers of an export to Supreme Commander.
#include "api/import/document/supcom_art.h"
#include "api/import/document/supcom_export.h"
#include "content/bc1.h"
#include "core/text.h"
#include "formats/game_pictures.h"
#include "formats/images/dds_writer.h"
#include "formats/images/images.h"
#include "formats/map_package.h"
#include "formats/supcom/scmap_pictures.h"
#include "procgen/field.h"

#include <algorithm>
#include <bit>

namespace hg::document {
namespace {

using content::Image, formats::Scmap;

constexpr int least_side = 64;
constexpr int most_picture_side = 4096;
constexpr size_t stratum_count = 9; ///< The lower, and the masked ones.

/// The longer side keeps about its number of cells, and the shorter is padded.
ivec2 game_cells(const content::Heightfield& terrain, double& cell_m) {
    const int longer = std::max(terrain.cells().x, terrain.cells().y);
    const int side = std::clamp(1 << std::lround(std::log2(longer)), least_side, formats::max_map_cells);
    cell_m = terrain.cell_m * longer / side;
    const auto fit = [&](int cells) {
        return std::max(int(std::bit_ceil(unsigned(divide_up(int64_t(cells) * side, int64_t(longer))))), least_side);
    };
    return {fit(terrain.cells().x), fit(terrain.cells().y)};
}

/// Where a point of an exported picture lies in a picture that spans the document's map.
vec2 document_uv(const SupcomExport& job, ivec2 texel, ivec2 size) {
    return (dvec2(texel) + 0.5) / dvec2(size) * dvec2(job.map.cells()) * job.cell_m / job.state.terrain.size_m();
}

void set_stratum(SupcomExport& job, size_t slot, const LayerState& layer) {
    Scmap::Stratum& stratum = job.map.strata[slot];
    const content::Layer shown = job.state.shown_layer(layer);
    const bool is_upper = slot + 1 == job.map.strata.size();
    const bool is_named = layer.look.texture.file.empty() && is_game_path(layer.look.texture.name);
    stratum.albedo_repeat = float(shown.albedo_repeat_m.x / job.cell_m);
    if (is_named) {
        const Color tint = layer.look.tint;
        if (vec3(tint.r, tint.g, tint.b) != vec3(1))
            job.report.losses.push_back(fmt::format("The tint of the game's own texture {}.", shown.name));
        stratum.albedo = shown.name;
    } else {
        const bool shines_by_alpha =
            lower_case(job.map.shader) != "tterrain" && lower_case(job.map.shader) != "tterrainglow";
        const std::optional<uint8_t> alpha =
            is_upper ? std::nullopt : std::optional<uint8_t>(shines_by_alpha ? 0 : 255);
        stratum.albedo = job.add_texture("layers", shown.name, stratum_albedo(shown, alpha));
    }
    if (is_upper || (is_named && layer.look.normal.empty() && !stratum.normal.empty())) return;
    stratum.normal = job.add_texture("layers", shown.name + " normal", stratum_normal(shown));
    stratum.normal_repeat = stratum.albedo_repeat;
}

/// Returns whether the mask has changed.
bool set_mask(SupcomExport& job, std::vector<Image>& masks, size_t slot, const Weights& weights) {
    Image& mask = masks[(slot - 1) / 4];
    const int channel = int(slot - 1) % 4;
    const Weights wanted =
        job.is_native && weights.size == mask.size ? weights : procgen::make_grid(mask.size, [&](int x, int y) {
            const float weight =
                weights.empty() ? 255 : procgen::sample_spanning(weights, document_uv(job, {x, y}, mask.size));

            // The game's shader ignores the lower half of a mask.
            return uint8_t(std::lround(job.is_native || weight < 2 ? weight : 127.5f + weight / 2));
        });
    if (formats::channel_of(mask, channel) == wanted) return false;
    for (size_t i = 0; i < mask.values.size(); ++i) mask.values[i][channel] = wanted.values[i];
    return true;
}

/// A picture of the whole ground becomes a lower stratum that repeats once.
void set_ground_picture(SupcomExport& job, const content::BlockImage& blocks) {
    const auto fits = [](const content::Grid<uint64_t>& level) {
        return 4 * std::max(level.size.x, level.size.y) <= most_picture_side;
    };
    const auto level = std::ranges::find_if(blocks.levels, fits);
    const Image source = content::decode_bc1(level == blocks.levels.end() ? blocks.levels.back() : *level);
    const int side = int(std::bit_ceil(unsigned(std::max(source.size.x, source.size.y))));
    const int cells = std::max(job.map.cells().x, job.map.cells().y);
    const Image square = procgen::make_grid(ivec2(side), [&](int x, int y) {
        const dvec2 place_m = (dvec2(x, y) + 0.5) / double(side) * double(cells) * job.cell_m;
        return u8vec4(vec3(sample_image(source, place_m / job.state.terrain.size_m())) + 0.5f, 0);
    });
    job.map.strata[0] = {.albedo = job.add_texture("layers", "ground", square),
                         .normal = job.add_texture("layers", "flat", stratum_normal({})),
                         .albedo_repeat = float(cells)};
    if (level != blocks.levels.begin())
        job.report.losses.push_back(fmt::format("The ground picture's detail beyond {} texels a side.", side));
}

} // namespace

SupcomExport::SupcomExport(Document::State& document, std::string folder_name)
    : state(document), origin(*state.origin), is_native(origin.copy.is_supcom()), folder(std::move(folder_name)) {
    if (is_native) {
        copy = origin.copy;
        map = formats::parse_scmap(copy.files.at(copy.map_file), copy.map_file);
        return;
    }
    map = formats::blank_scmap(game_cells(state.terrain, cell_m));
    copy.map_file = folder.substr(0, folder.find('.', 1)) + ".scmap";
    lift_m = std::max(-std::ranges::min(state.terrain.heights_m.values), 0.0f);
    has_new_heights = has_new_water = has_new_look = true;
    report.notes.push_back(fmt::format("The map gets {}×{} cells, and {:.4g} m become one cell, in height too.",
                                       map.cells().x, map.cells().y, cell_m));
    if (glm::distance(dvec2(map.cells()), state.terrain.size_m() / cell_m) > 1)
        report.notes.emplace_back(
            "Its sides must be powers of two, so its edge is drawn out beyond the playable area.");
    if (lift_m > 0)
        report.notes.push_back(fmt::format("All is raised by {:.4g} m, since no height can be negative.", lift_m));
}

float SupcomExport::height(vec2 cells) const {
    const auto wanted = float((state.terrain.height_at(dvec2(cells) * cell_m) + lift_m) / cell_m);
    return std::clamp(wanted, 0.0f, 65535 * std::max(map.height_scale, 0.0f));
}

float SupcomExport::rise(vec2 cells) const {
    const dvec2 place_m = dvec2(cells) * cell_m;
    if (!has_new_heights || !(glm::length(place_m) < 1e7)) return 0;
    const float before_m = origin.map.terrain.height_at(place_m);
    return state.terrain.height_at(place_m) == before_m ? 0 : height(cells) - float(before_m / cell_m);
}

std::string SupcomExport::add_texture(std::string_view subfolder, std::string_view name, const Image& image) {
    Bytes bytes = formats::encode_dxt5(image, true);
    const std::string stem = formats::plain_stem(formats::bare_name(name), "texture");
    for (int number = 1;; ++number) {
        const std::string file = fmt::format("env/{}/{}_{}.dds", subfolder, stem, number), taken = copy.find(file);
        if (!taken.empty() && copy.files.at(taken) != bytes) continue;
        if (taken.empty()) copy.files[file] = std::move(bytes);
        return fmt::format("/maps/{}/{}", folder, file);
    }
}

void SupcomExport::convert_heights() {
    if (is_native && state.terrain.heights_m == origin.map.terrain.heights_m) return;
    const bool keeps_samples = cell_m == state.terrain.cell_m;
    size_t clipped = 0;
    for (int y = 0; y < map.heights.size.y; ++y) {
        for (int x = 0; x < map.heights.size.x; ++x) {
            if (is_native && state.terrain.heights_m.at(x, y) == origin.map.terrain.heights_m.at(x, y)) continue;
            const float height_m =
                keeps_samples ? state.terrain.heights_m.clamped(x, y) : state.terrain.height_at(dvec2(x, y) * cell_m);
            const double sample = std::round((height_m + lift_m) / cell_m / std::max(map.height_scale, 1e-9f));
            clipped += sample < 0 || sample > 65535;
            map.heights.at(x, y) = uint16_t(std::clamp(sample, 0.0, 65535.0));
        }
    }
    has_new_heights = true;
    map.normal_maps_dds = {formats::make_normal_map(map)};
    report.notes.emplace_back("The normal map is made anew, and props, decals and markers follow the ground.");
    if (clipped == 0) return;
    report.losses.push_back(fmt::format("{} heights outside {:.4g} to {:.4g} m, which are cut off.", clipped,
                                        0 - lift_m, 65535 * map.height_scale * cell_m - lift_m));
}

void SupcomExport::convert_water() {
    const std::optional<float> level_m = state.properties.water_level_m;
    const std::optional<content::Water>& before = origin.map.water;
    has_new_water |= level_m != (before ? std::optional(before->level_m) : std::nullopt);
    if (has_new_water && level_m) {
        const auto surface = float((*level_m + lift_m) / cell_m);
        const Scmap::WaterShading earlier = map.has_water ? map.water : Scmap::WaterShading();
        for (Scmap::WaveGenerator& wave : map.wave_generators) wave.position.y = surface;
        map.water.surface = surface;
        map.water.deep = surface - (earlier.surface - earlier.deep);
        map.water.abyss = surface - (earlier.surface - earlier.abyss);
    }
    if (has_new_water) map.has_water = level_m.has_value();
    if (!has_new_water && !has_new_heights) return;
    map.water_maps_dds = {formats::make_water_map(map)};
    report.notes.emplace_back("The water map is made anew.");
    if (level_m && !map.wave_generators.empty())
        report.notes.push_back(fmt::format("{} wave generators stay where they were, also where the shore has moved.",
                                           map.wave_generators.size()));
}

void SupcomExport::convert_layers() {
    std::vector<Image> masks(is_native ? size_t(origin.masked_strata + 3) / 4 : 2);
    for (size_t i = 0; i < masks.size(); ++i) masks[i] = formats::decode_image(map.masks_dds[i], copy.map_file);
    const size_t last_masked = is_native ? size_t(origin.masked_strata) : stratum_count - 1;
    if (origin.map.ground_picture) set_ground_picture(*this, *origin.map.ground_picture);

    size_t next_slot = origin.map.ground_picture ? 1 : 0;
    bool blends_by_height = false;
    std::set<size_t> changed_masks;
    for (const LayerState& layer : state.layers) {
        const bool is_own = !layer.look.texture.empty();
        const content::Layer shown = state.shown_layer(layer);
        const size_t slot = is_native ? size_t(layer.slot.value_or(0)) : next_slot;
        const bool is_upper = is_native && slot + 1 == map.strata.size();
        const bool can_cover = shown.albedo && shown.blend != content::LayerBlend::Detail;
        if ((slot > last_masked && !is_upper) || (!is_native && !can_cover)) {
            report.losses.push_back(fmt::format("The layer {}: {}.", shown.name,
                                                can_cover ? "there is no stratum left for it" : "it only adds detail"));
            continue;
        }
        ++next_slot;
        if (is_native && !state.origin_layer(layer) && is_own &&
            !(map.strata[slot].albedo + map.strata[slot].normal).empty())
            report.notes.push_back(
                fmt::format("{} takes the place of {}, which showed nowhere.", shown.name,
                            map.strata[slot].albedo.empty() ? map.strata[slot].normal : map.strata[slot].albedo));
        if (is_own || !is_native) set_stratum(*this, slot, layer);
        if (slot > 0 && !is_upper && set_mask(*this, masks, slot, *layer.weights)) changed_masks.insert((slot - 1) / 4);
        blends_by_height |= is_own && shown.blend == content::LayerBlend::Height;
        has_new_look |= is_own;
    }
    for (const size_t i : changed_masks) map.masks_dds[i] = formats::encode_dds(masks[i]);
    has_new_look |= !changed_masks.empty();
    if (blends_by_height)
        report.losses.emplace_back(
            "The ragged edges and random tiling of generated layers, which blend and repeat evenly.");
    if (!is_native && (origin.map.tint || !origin.map.grit.empty() || origin.map.specular || origin.map.emission))
        report.losses.emplace_back("The map-wide tint, grit, shine and glow.");
}

} // namespace hg::document
