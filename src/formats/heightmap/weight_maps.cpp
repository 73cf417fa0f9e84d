#include "formats/heightmap/weight_maps.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/heightmap/height_samples.h"
#include "formats/images/images.h"

#include <algorithm>

namespace hg::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view separators = "_-. ";
constexpr std::string_view channel_materials[] = {"grass", "rock", "dirt", "sand"};

/// In painting order.
constexpr std::string_view conventional_names[] = {"splat",  "splatmap", "weight", "weights", "weightmap", "grass",
                                                   "forest", "moss",     "dirt",   "soil",    "mud",       "sand",
                                                   "gravel", "stone",    "rock",   "cliff",   "snow",      "road"};

/// "alps" for Alps.png and for alps_height.png.
std::string family_name(const fs::path& heightmap) {
    std::string stem = lower_case(heightmap.stem().string());
    for (const std::string_view ending : {"heightmap", "heights", "height"})
        if (stem.ends_with(ending)) stem.resize(stem.size() - ending.size());
    return stem.substr(0, stem.find_last_not_of(separators) + 1);
}

/// "rock" for alps_rock.png in the family "alps"; nothing for a file of another family.
std::optional<std::string> name_in_family(const fs::path& picture, const std::string& family) {
    std::string stem = lower_case(picture.stem().string());
    if (family.empty()) return stem;
    if (!stem.starts_with(family) || stem.find_first_of(separators, family.size()) != family.size())
        return std::nullopt;
    return stem.substr(family.size() + 1);
}

content::Layer stand_in_layer(std::string_view name, content::Grid<uint8_t> weights = {}) {
    return {.name = std::string(name), .weights = std::move(weights), .missing = true, .scattered = true};
}

content::Layer grey_layer(const content::Image& picture, std::string_view name) {
    content::Grid<uint8_t> weights(picture.size);
    std::ranges::transform(picture.values, weights.values.begin(),
                           [](u8vec4 pixel) { return uint8_t(pixel.r * pixel.a / 255); });
    return stand_in_layer(name, std::move(weights));
}

/// Channels are shares of a whole, while layers cover one another: each gets its share of what later ones leave.
void add_channel_layers(const content::Image& picture, std::vector<content::Layer>& layers) {
    const bool opaque = std::ranges::all_of(picture.values, [](u8vec4 pixel) { return pixel.a == 255; });
    const int channels = opaque ? 3 : 4;
    const size_t first = layers.size();
    for (int c = 0; c < channels; ++c)
        layers.push_back(stand_in_layer(channel_materials[c], content::Grid<uint8_t>(picture.size)));
    for (size_t i = 0; i < picture.values.size(); ++i) {
        const ivec4 shares = picture.values[i];
        int left = std::max(255, shares.r + shares.g + shares.b + (opaque ? 0 : shares.a));
        for (int c = channels - 1; c >= 0 && left > 0; --c) {
            layers[first + size_t(c)].weights.values[i] = uint8_t((shares[c] * 255 + left / 2) / left);
            left -= shares[c];
        }
    }
    if (first == 0) layers[0].weights = {};
}

/// Weight maps come in the formats of heightmaps. Those that are not plain pictures are read as grey.
content::Image read_picture(ByteSpan bytes, const fs::path& path) {
    const std::optional<HeightSamples> samples = read_deep_picture(bytes, path.string());
    if (!samples) return decode_image(bytes, path.string());

    float most = 0;
    for (const float value : samples->values.values) most = std::max(most, value);
    const float white = most < 2 ? 1 : most <= 255 ? 255 : 65535;
    content::Image picture(samples->values.size);
    std::ranges::transform(samples->values.values, picture.values.begin(),
                           [&](float value) { return u8vec4(glm::u8vec3(unorm8(value / white)), 255); });
    return picture;
}

} // namespace

std::vector<fs::path> find_weight_maps(const fs::path& heightmap, const Storage& storage) {
    const std::string family = family_name(heightmap);
    std::vector<std::pair<ptrdiff_t, fs::path>> found;
    for (const fs::path& path : storage.list(heightmap.parent_path())) {
        const std::optional<std::string> name = name_in_family(path, family);
        if (!name || !is_picture_path(path)) continue;
        const std::string word = name->substr(0, name->find_last_not_of("0123456789_- ") + 1);
        const auto* known = std::ranges::find(conventional_names, word);
        // Beside a plain heightmap.png, grass.png is more likely a texture than a mask.
        if (known == std::end(conventional_names) ||
            (family.empty() && !word.starts_with("splat") && !word.starts_with("weight")))
            continue;
        found.emplace_back(known - std::begin(conventional_names), path);
    }
    std::ranges::sort(found);
    std::vector<fs::path> paths(found.size());
    std::ranges::transform(found, paths.begin(), [](const auto& ranked) { return ranked.second; });
    return paths;
}

std::vector<content::Layer> read_weight_maps(const std::vector<fs::path>& pictures, const fs::path& heightmap,
                                             const Storage& storage) {
    std::vector<content::Layer> layers;
    for (const fs::path& path : pictures) {
        const content::Image picture = read_picture(storage.read(path), path);
        if (std::ranges::all_of(picture.values,
                                [](u8vec4 pixel) { return pixel.r == pixel.g && pixel.g == pixel.b; })) {
            if (layers.empty()) layers.push_back(stand_in_layer(channel_materials[0]));
            // Without the family's name, which might itself sound like a material.
            layers.push_back(
                grey_layer(picture, name_in_family(path, family_name(heightmap)).value_or(path.stem().string())));
        } else {
            add_channel_layers(picture, layers);
        }
        if (layers.size() > content::max_layers)
            fail("{}: the weight maps make more than {} layers", path.string(), content::max_layers);
    }
    return layers;
}

} // namespace hg::formats
