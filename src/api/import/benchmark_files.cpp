#include "api/import/benchmark_files.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/model_file.h"

#include <algorithm>
#include <cstring>

namespace hg::stages {
namespace {

using content::Grid, content::Image, content::SharedImage;

/// The highlight then has the strength and width of the peers' Blinn-Phong.
constexpr float specular = 0.09f, roughness = 0.6f;

/// No number of a scene comes near it, and sums and products of such numbers stay finite.
constexpr float largest_number = 1e7f;

bool is_in_range(float value) {
    return std::abs(value) <= largest_number;
}

Json required(const Json& object, const char* key) {
    Json value = object[key];
    if (!value) fail("{}: \"{}\" is missing, so it is not the benchmark's scene", object.file(), key);
    return value;
}

float positive_at(const Json& object, const char* key) {
    const float value = number_at(object, key);
    if (value < 1e-3f) fail("{}: \"{}\" must be at least 0.001", object.file(), key);
    return value;
}

template <typename Convert> SharedImage convert_texels(const Image& source, const Convert& convert) {
    auto image = std::make_shared<Image>(source.size);
    std::ranges::transform(source.values, image->values.begin(), convert);
    return image;
}

/// The scene's weights sum to one, whereas each of our layers covers those before it.
Grid<uint8_t> cover_weights(const Image& splat, int layer) {
    Grid<uint8_t> weights(splat.size);
    std::ranges::transform(splat.values, weights.values.begin(), [&](u8vec4 texel) {
        int so_far = 0;
        for (int i = 0; i <= layer; ++i) so_far += texel[i];
        return uint8_t(so_far == 0 ? 0 : (255 * texel[layer] + so_far / 2) / so_far);
    });
    return weights;
}

} // namespace

float number_at(const Json& object, const char* key) {
    const float value = required(object, key).number(0);
    if (!is_in_range(value)) fail("{}: \"{}\" must lie within {} of zero", object.file(), key, largest_number);
    return value;
}

vec3 vector_at(const Json& object, const char* key) {
    return required(object, key).numbers(vec3(0));
}

BenchmarkFiles::BenchmarkFiles(const std::filesystem::path& path)
    : root_(Json::parse(as_text(read_file(path)), path.string())) {
    for (const char* key : {"terrain", "image", "sun", "ambient", "water", "materials", "models", "cameras"})
        required(root_, key);
    assets_.mount(path.has_parent_path() ? path.parent_path() : ".");
}

vec3 BenchmarkFiles::origin_m() const {
    return positive_at(root_["terrain"], "size_m") * vec3(0.5f, 0, 0.5f);
}

Bytes BenchmarkFiles::read_exactly(std::string_view name, size_t size) const {
    std::optional<Bytes> bytes = assets_.read(name);
    if (!bytes) fail("{}: its file \"{}\" is missing", root_.file(), name);
    if (bytes->size() != size) fail("{}: it has {} bytes instead of {}", assets_.describe(name), bytes->size(), size);
    return std::move(*bytes);
}

SharedImage BenchmarkFiles::read_image(std::string_view name) {
    SharedImage image = assets_.image(name);
    if (!image) fail("{}: its picture \"{}\" is missing or damaged", root_.file(), name);
    return image;
}

Grid<float> BenchmarkFiles::read_table(const char* key, int columns) const {
    const Json entry = required(root_, key);
    const size_t rows = entry["count"].whole();
    const Bytes bytes = read_exactly(entry["file"].text(), rows * size_t(columns) * sizeof(float));
    Grid<float> table({columns, int(rows)});
    if (rows > 0) std::memcpy(table.values.data(), bytes.data(), bytes.size());
    if (!std::ranges::all_of(table.values, is_in_range))
        fail("{}: the table \"{}\" holds a value that is no number within {} of zero", root_.file(), key,
             largest_number);
    return table;
}

size_t BenchmarkFiles::checked_index(float value, size_t count) const {
    if (value < 0 || value >= float(count))
        fail("{}: a table names model or team {} of {}", root_.file(), value, count);
    return size_t(value);
}

content::Material BenchmarkFiles::read_material(std::string_view name) {
    content::Material material{.name = std::string(name), .roughness = roughness, .team_multiplies = true};
    const Json entry = required(root_["materials"], material.name.c_str());
    material.albedo = read_image(entry["albedo"].text());
    material.normal = read_image(entry["normal"].text());
    material.mask_factor = {0, specular, 0, 0};

    if (entry["cut_out"].flag()) {
        material.alpha_mode = content::AlphaMode::CutOut;
        material.double_sided = true;
        return material;
    }

    // The albedo's alpha is zero under team colour.
    const SharedImage source = material.albedo;
    if (std::ranges::all_of(source->values, [](u8vec4 texel) { return texel.a == 255; })) return material;
    material.mask_factor.a = 1;
    material.mask = assets_.derived_image(material.name + " mask", [&] {
        return convert_texels(*source, [](u8vec4 texel) { return u8vec4(255, 255, 255, 255 - texel.a); });
    });
    material.albedo = assets_.derived_image(material.name + " albedo", [&] {
        return convert_texels(*source, [](u8vec4 texel) { return u8vec4(texel.r, texel.g, texel.b, 255); });
    });
    return material;
}

content::SharedModel BenchmarkFiles::read_model(const Json& entry) {
    auto model = std::make_shared<content::Model>(*formats::read_model(assets_, required(entry, "file").text()));
    std::ranges::fill(model->materials, read_material(entry["material"].text()));
    const Json errors = entry["error_m"];
    if (errors.size() != model->levels.size()) {
        fail("{}: \"{}\" has {} levels of detail instead of {}", root_.file(), entry["file"].text(),
             model->levels.size(), errors.size());
    }
    for (size_t level = 0; level < errors.size(); ++level) model->levels[level].error = errors.at(level).number(0);
    return model;
}

content::Heightfield BenchmarkFiles::read_heights() const {
    constexpr size_t most_samples = 16385;
    const Json terrain = root_["terrain"];
    const size_t samples = terrain["samples"].whole();
    if (samples < 2 || samples > most_samples) fail("{}: \"samples\" must be from 2 to {}", root_.file(), most_samples);
    const Bytes bytes = read_exactly(terrain["heights"].text(), 2 * samples * samples);

    const double lowest_m = number_at(terrain, "height_min_m"), highest_m = number_at(terrain, "height_max_m");
    Grid<float> heights_m{ivec2(int(samples))};
    for (size_t i = 0; i < heights_m.values.size(); ++i)
        heights_m.values[i] = float(glm::mix(lowest_m, highest_m, (bytes[2 * i] | bytes[2 * i + 1] << 8) / 65535.0));
    return {std::move(heights_m), positive_at(terrain, "size_m") / double(samples - 1)};
}

/// Half the map is a whole number of repeats, so moving the origin does not shift the pictures.
std::vector<content::Layer> BenchmarkFiles::read_layers() {
    const Json terrain = root_["terrain"];
    const SharedImage splat = read_image(terrain["splat"].text());
    const vec2 repeat_m(positive_at(terrain, "layer_repeat_m"));
    if (terrain["layers"].size() > 4) fail("{}: the splat picture has weights for four layers only", root_.file());

    std::vector<content::Layer> layers;
    for (const Json& name : terrain["layers"].items()) {
        const content::Material material = read_material(name.text());
        layers.push_back({.name = material.name,
                          .albedo = material.albedo,
                          .normal = material.normal,
                          .albedo_repeat_m = repeat_m,
                          .normal_repeat_m = repeat_m,
                          .weights = layers.empty() ? Grid<uint8_t>() : cover_weights(*splat, int(layers.size())),
                          .specular = specular});
    }
    return layers;
}

content::Map BenchmarkFiles::read_map() {
    const Json water = root_["water"];
    content::Map map{.terrain = read_heights(), .layers = read_layers()};
    map.info.name = root_["name"].text();
    map.water = {.level_m = number_at(water, "level_m"),
                 .opaque = read_material(water["material"].text()),
                 .opaque_repeat_m = positive_at(water, "repeat_m")};
    for (const Json& entry : root_["models"].items())
        map.prop_kinds.push_back({std::string(entry["name"].text()), read_model(entry)});

    const vec3 origin = origin_m();
    for (const char* key : {"props", "buildings"}) {
        const Grid<float> table = read_table(key, 6);
        for (int y = 0; y < table.size.y; ++y) {
            const float* row = &table.at(0, y);
            map.props.push_back({.kind = uint32_t(checked_index(row[5], map.prop_kinds.size())),
                                 .position_m = origin + vec3(row[0], row[1], row[2]),
                                 .rotation = yaw_rotation(row[3]),
                                 .scale = row[4]});
        }
    }
    return map;
}

} // namespace hg::stages
