#include "formats/scene/scene_file.h"

#include "core/jobs.h"
#include "formats/images/images.h"
#include "formats/scene/scene_folder.h"
#include "formats/utf8.h"

#include <fmt/ranges.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace hg::formats {
namespace fs = std::filesystem;
namespace {

static_assert(sizeof(content::Prop) == 36, "the record of a file of places");

std::string literal(std::string_view text) {
    std::string result = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') result += '\\';
        result +=
            uint8_t(letter) < ' ' || letter == 0x7f ? fmt::format("\\u{:04x}", int(letter)) : std::string(1, letter);
    }
    return result + '"';
}
std::string literal(const std::string& text) {
    return literal(std::string_view(as_utf8(text)));
}
template <typename Number>
    requires std::is_arithmetic_v<Number>
std::string literal(Number number) {
    return fmt::format("{}", number);
}
std::string literal(Vec2 pair) {
    return fmt::format("[{}, {}]", pair.x, pair.y);
}
std::string literal(MapPoint point) {
    return fmt::format("[{}, {}]", point.x, point.z);
}
std::string literal(Position position) {
    return fmt::format("[{}, {}, {}]", position.x, position.y, position.z);
}
std::string literal(Color color) {
    return fmt::format("[{}, {}, {}, {}]", color.r, color.g, color.b, color.a);
}
std::string literal(Downfall downfall) {
    return literal(downfall_words[size_t(downfall)]);
}
template <typename T> std::string literal(const std::vector<T>& values) {
    constexpr size_t line_length = 110;
    std::string text = "[";
    for (size_t line_start = 0; const T& value : values) {
        const bool wraps = text.size() - line_start > line_length - 20;
        if (text.size() > 1) text += wraps ? ",\n    " : ", ";
        if (wraps) line_start = text.size();
        text += literal(value);
    }
    return text + "]";
}

class SceneWriter {
public:
    static constexpr bool reads = false;

    SceneWriter(const fs::path& path, const PictureFiles& pictures)
        : path_(path), folder_name_(path.stem().string().append(scene_folder_suffix)), pictures_(pictures) {}

    template <typename T> void value(std::string_view key, const T& content) {
        text_ += fmt::format("{} = {}\n", key, literal(content));
    }
    template <typename T> void value(std::string_view key, const std::optional<T>& content) {
        if (content) value(key, *content);
    }

    /// With the fewest digits that give the same angle back.
    void angle(std::string_view key, float radians) {
        const double exact = glm::degrees(double(radians));
        double degrees = exact;
        for (int digits = 10; digits >= 0; --digits) {
            const double steps = std::pow(10.0, digits), rounded = std::round(exact * steps) / steps;
            if (float(glm::radians(rounded)) == radians) degrees = rounded;
        }
        value(key, degrees);
    }

    void compose(const SceneFile& scene, const MapCopy& map) {
        text_ = "# A highground scene\n";
        value("version", scene_version);
        value("name", scene.properties.name);
        if (scene.properties.water_level_m) value("water_level_m", scene.properties.water_level_m);
        if (!scene.properties.water_level_m) value("water_level_m", std::string("none"));
        for (const Item::Kind kind : {Item::Kind::Start, Item::Kind::Resource})
            if (std::ranges::count(scene.items, kind, &Item::kind) == 0)
                text_ += fmt::format("{} = []\n", item_keys[size_t(kind)].list);

        if (!map.files.empty()) write_map(map);
        write_ground(scene, map.files.empty());
        table("[sky]");
        transfer_weather(*this, scene.properties);
        write_layers(scene.layers);
        for (const SavedCamera& saved : scene.properties.cameras) {
            table("[[cameras]]");
            value("name", saved.name);
            transfer_camera(*this, saved.camera);
        }
        for (const TourStop& stop : scene.properties.tour) {
            table("[[tour]]");
            value("time_s", stop.time_s);
            transfer_camera(*this, stop.camera);
        }
        for (const Item& item : scene.items) write_item(item);
        if (scene.removed_props.empty() && scene.removed_decals.empty()) return;
        table("[removed]");
        value("props", scene.removed_props);
        value("decals", scene.removed_decals);
    }

    std::vector<fs::path> commit() {
        if (text_.size() > max_toml_bytes)
            fail("{}: the scene has too many items: it would be over {} MiB", path_.string(), max_toml_bytes >> 20);
        if (as_utf8(folder_name_) != folder_name_) fail("{}: a scene's name must be in UTF-8", path_.string());
        const fs::path folder = path_.parent_path() / folder_name_;
        const std::string both_texts = scene_text(path_) + text_;
        try {
            write_files(folder, files_);
            write_files(path_.parent_path(), {{path_.filename().string(), Bytes(text_.begin(), text_.end())}});
        } catch (const Error&) {
            remove_unused(path_, folder, both_texts);
            throw;
        }
        remove_unused(path_, folder, both_texts);
        used_.push_back(path_);
        for (const auto& [name, bytes] : files_) used_.push_back(folder / name);
        return used_;
    }

private:
    void table(std::string_view header) { text_ += fmt::format("\n{}\n", header); }

    void own_file(std::string_view key, std::string_view stem, std::string_view extension, Bytes bytes) {
        const std::string name = hashed_name(stem, XXH3_64bits(bytes.data(), bytes.size()), extension);
        files_[name] = std::move(bytes);
        value(key, folder_name_ + '/' + name);
    }

    bool lies_beside(const fs::path& file) const {
        const fs::path relative = file.lexically_relative(path_.parent_path());
        return !relative.empty() && *relative.begin() != "..";
    }

    void linked_file(std::string_view key, const fs::path& file) {
        value(key, (lies_beside(file) ? file.lexically_relative(path_.parent_path()) : file).generic_string());
        used_.push_back(file);
    }

    /// Always a copy, since a scene does not open without its pictures.
    void picture(std::string_view key, const fs::path& file) {
        const std::string name = file.filename().string();
        const std::optional<std::string_view> copied = stem_before_hash(name);
        own_file(key, plain_stem(copied ? std::string(*copied) : file.stem().string(), "picture"),
                 '.' + plain_stem(file.extension().string(), "png"), *pictures_.at(file));
    }

    void write_map(const MapCopy& map) {
        uint64_t hash = 0;
        for (const auto& [name, bytes] : map.files)
            hash =
                XXH3_64bits_withSeed(bytes.data(), bytes.size(), XXH3_64bits_withSeed(name.data(), name.size(), hash));
        const std::string folder = hashed_name(plain_stem(fs::path(map.map_file).stem().string(), "map"), hash, "/");
        for (const auto& [name, bytes] : map.files) files_[folder + as_utf8(name)] = bytes;
        table("[map]");
        value("file", folder_name_ + '/' + folder + as_utf8(map.map_file));
    }

    void write_ground(const SceneFile& scene, bool is_whole) {
        if (scene.terrain.heights_m.empty()) return;
        table("[ground]");
        own_file("heights", "heights", ".exr", encode_exr(scene.terrain.heights_m));
        if (!is_whole) return;
        value("cell_m", scene.terrain.cell_m);
        value("detail_scale", scene.detail_scale);
        if (scene.tint) own_file("tint", "tint", ".png", encode_png(*scene.tint));
        if (!scene.grit.empty()) own_file("grit", "grit", ".png", encode_png(widen(scene.grit)));
        if (scene.scatter.empty()) return;
        table("[scatter]");
        value("models", scene.scatter_models);
        const auto* first = reinterpret_cast<const uint8_t*>(scene.scatter.data());
        own_file("places", "scatter", ".bin", {first, first + scene.scatter.size() * sizeof(content::Prop)});
    }

    void write_layers(const std::vector<SceneLayer>& layers) {
        std::vector<Bytes> weights(layers.size());
        parallel_for(layers.size(), [&](size_t i) {
            if (!layers[i].weights.empty()) weights[i] = encode_png(widen(layers[i].weights));
        });
        for (size_t i = 0; i < layers.size(); ++i) {
            const GroundLayer& look = layers[i].look;
            table("[[layers]]");
            value("slot", layers[i].slot);
            if (!look.texture.name.empty()) value("texture", look.texture.name);
            if (!look.texture.file.empty()) picture("file", look.texture.file);
            if (!look.normal.empty()) picture("normal", look.normal);
            if (!look.texture.empty()) {
                value("repeat_m", look.repeat_m);
                value("tint", look.tint);
            }
            if (!weights[i].empty()) own_file("weights", "weights", ".png", std::move(weights[i]));
        }
    }

    void write_item(const Item& item) {
        const ItemKeys& keys = item_keys[size_t(item.kind)];
        table(fmt::format("[[{}]]", keys.list));
        if (!item.asset.name.empty() && !keys.asset.empty()) value(keys.asset, item.asset.name);
        if (!item.asset.file.empty() && keys.asset == "picture") picture("file", item.asset.file);
        if (!item.asset.file.empty() && keys.asset != "picture") linked_file("file", item.asset.file);
        if (item.kind == Item::Kind::Road) {
            value("points", item.points());
        } else {
            value("at", item.point);
        }
        transfer_item(*this, item);
    }

    const fs::path path_;
    const std::string folder_name_;
    const PictureFiles& pictures_;
    std::string text_;
    FileSet files_;
    std::vector<fs::path> used_;
};

} // namespace

std::vector<fs::path> write_scene(const fs::path& path, const SceneFile& scene, const MapCopy& map,
                                  const PictureFiles& pictures) {
    SceneWriter writer(fs::absolute(path).lexically_normal(), pictures);
    writer.compose(scene, map);
    return writer.commit();
}

content::Grid<uint16_t> widen(const content::Grid<uint8_t>& weights) {
    content::Grid<uint16_t> wide(weights.size);
    std::ranges::transform(weights.values, wide.values.begin(), [](uint8_t weight) { return uint16_t(weight * 257); });
    return wide;
}

} // namespace hg::formats
