#include "formats/spring/ground.h"

#include "content/bc1.h"
#include "core/jobs.h"
#include "formats/game_pictures.h"

#include <fmt/format.h>

#include <algorithm>

namespace hg::formats {
namespace {

using content::Image, content::Layer, content::LayerBlend, content::SharedImage;

constexpr float detail_repeat_elmos = 50;

/// Names count from the .smf's folder or from the root, and some are paths on the author's computer.
std::string locate(MapPackage& package, const std::string& name) {
    const std::string_view folder = folder_of(package.file());
    for (const std::string& path : {join_names(folder, name), name, join_names(folder, bare_name(name))}) {
        if (package.assets().contains(path)) return path;
    }
    return name;
}

/// Null if a tile file is absent.
std::shared_ptr<const content::BlockImage> read_tiles(const Smf& smf, const LuaValue& overrides, MapPackage& package) {
    Assets& assets = package.assets();
    std::map<std::string, Bytes> contents;
    std::vector<ByteSpan> files;
    for (size_t i = 0; i < smf.tile_files.size(); ++i) {
        const std::string& replacement = overrides[fmt::format("smtFileName{}", i)].text();
        std::string path = locate(package, replacement);
        if (!assets.contains(path)) path = locate(package, smf.tile_files[i].name);
        if (!assets.contains(path)) {
            assets.note_missing(replacement.empty() ? path : replacement);
        } else if (!package.facts_only()) {
            const auto [file, is_new] = contents.try_emplace(*plain_name(path));
            if (is_new) file->second = *assets.read(path);
            files.push_back(tiles_of_smt(file->second, smf.tile_files[i].tile_count, assets.describe(path)));
        }
    }
    if (files.empty() || files.size() < smf.tile_files.size()) return nullptr;
    return std::make_shared<content::BlockImage>(assemble_tiles(smf, files, package.own().describe(package.file())));
}

/// Null if the author left it black.
SharedImage decode_minimap(const Smf& smf) {
    auto image = std::make_shared<Image>(content::decode_bc1(smf.minimap.levels[0]));
    for (u8vec4& texel : image->values) texel.a = 255;
    const auto is_dark = [](u8vec4 texel) { return texel.r + texel.g + texel.b < 24; };
    return std::ranges::all_of(image->values, is_dark) ? nullptr : image;
}

/// With north at the top.
SharedImage read_texture(MapPackage& package, const LuaValue& name) {
    return as_spring_loads(package.picture(locate(package, name.text())), name.text());
}

SharedImage grey_from(const SharedImage& image, int channel) {
    return with_texels(image,
                       [&](u8vec4 texel) { return u8vec4(texel[channel], texel[channel], texel[channel], 255); });
}

const LuaValue& splat_normal_name(const LuaValue& resources, int channel) {
    const LuaValue& list = resources["splatDetailNormalTex"];
    return list.is_table() ? list[channel + 1] : resources[fmt::format("splatDetailNormalTex{}", channel + 1)];
}

/// A splat is a normal map, whose alpha may be its pattern, or else one channel of a shared pattern.
Layer read_splat(const LuaValue& info, int channel, bool has_normals, MapPackage& package) {
    const LuaValue& resources = info["resources"];
    const LuaValue& name = has_normals ? splat_normal_name(resources, channel) : resources["splatDetailTex"];
    const SharedImage picture = read_texture(package, name);
    const float repeats_per_elmo = std::max(std::abs(info["splats"]["texScales"][channel + 1].number_or(0.02f)), 1e-6f);
    const vec2 repeat_m(metres_per_elmo / repeats_per_elmo);
    const bool has_pattern = !has_normals || resources["splatDetailNormalDiffuseAlpha"].is_true() ||
                             resources["splatDetailNormalTex"]["alpha"].is_true();
    return {.name = name.text(),
            .albedo = has_pattern ? grey_from(picture, has_normals ? 3 : channel) : nullptr,
            .normal = has_normals ? with_green_north(picture) : nullptr,
            .albedo_repeat_m = repeat_m,
            .normal_repeat_m = repeat_m,
            .blend = LayerBlend::Detail,
            .missing = !picture && !name.text().empty()};
}

/// Empty if nothing says where they lie.
std::vector<Layer> read_splats(const LuaValue& info, MapPackage& package) {
    const LuaValue& resources = info["resources"];
    bool has_normals = false;
    for (int channel = 0; channel < 4; ++channel) has_normals |= !splat_normal_name(resources, channel).text().empty();
    if (!has_normals && resources["splatDetailTex"].text().empty()) return {};

    const SharedImage distribution = read_texture(package, resources["splatDistrTex"]);
    std::vector<Layer> layers(4);
    parallel_for(layers.size(), [&](size_t i) {
        layers[i] = read_splat(info, int(i), has_normals, package);
        if (!distribution) return;
        const float strength = info["splats"]["texMults"][int(i) + 1].number_or(1);
        layers[i].weights = channel_of(*distribution, int(i));
        for (uint8_t& weight : layers[i].weights.values) weight = uint8_t(std::clamp(weight * strength, 0.0f, 255.0f));
    });
    std::erase_if(layers, [](const Layer& layer) {
        return layer.name.empty() ||
               std::ranges::all_of(layer.weights.values, [](uint8_t weight) { return weight == 0; });
    });
    return layers;
}

std::vector<Layer> read_layers(const LuaValue& info, vec2 map_size_m, MapPackage& package) {
    const LuaValue& resources = info["resources"];
    std::vector<Layer> layers = read_splats(info, package);
    const SharedImage detail = read_texture(package, resources["detailTex"]);
    if (layers.empty() && !resources["detailTex"].text().empty()) {
        layers.push_back({.name = resources["detailTex"].text(),
                          .albedo = detail,
                          .albedo_repeat_m = vec2(detail_repeat_elmos * metres_per_elmo),
                          .blend = LayerBlend::Detail,
                          .missing = !detail});
    }
    if (const SharedImage normal = read_texture(package, resources["detailNormalTex"])) {
        layers.insert(layers.begin(), {.name = resources["detailNormalTex"].text(),
                                       .normal = with_green_north(normal),
                                       .normal_repeat_m = map_size_m,
                                       .blend = LayerBlend::Alpha});
    }
    return layers;
}

} // namespace

void add_ground(const Smf& smf, const LuaValue& info, MapPackage& package, content::Map& map) {
    const std::function<void()> jobs[] = {
        [&] { map.ground_picture = read_tiles(smf, info["smf"], package); },
        [&] { map.layers = read_layers(info, map.terrain.size_m(), package); },
        [&] { map.specular = read_texture(package, info["resources"]["specularTex"]); },
        [&] { map.emission = read_texture(package, info["resources"]["lightEmissionTex"]); },
        [&] { map.preview = package.facts_only() ? nullptr : decode_minimap(smf); },
    };
    parallel_for(std::size(jobs), [&](size_t i) { jobs[i](); });
    if (!map.ground_picture && map.preview) map.ground_picture = std::make_shared<content::BlockImage>(smf.minimap);
}

} // namespace hg::formats
