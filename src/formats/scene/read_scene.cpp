#include "formats/scene/scene_file.h"

#include "core/text.h"
#include "formats/game_pictures.h"
#include "formats/images/images.h"

#include <algorithm>
#include <cstring>

namespace hg::formats {
namespace fs = std::filesystem;
namespace {

void convert(const TomlValue& value, bool& flag) {
    flag = value.flag();
}
void convert(const TomlValue& value, int& number) {
    number = value.whole_number();
}
void convert(const TomlValue& value, float& number) {
    number = float(value.number());
}
void convert(const TomlValue& value, double& number) {
    number = value.number();
}
void convert(const TomlValue& value, std::string& text) {
    text = value.text();
}
void convert(const TomlValue& value, Color& color) {
    color = value.color();
}
void convert(const TomlValue& value, Downfall& downfall) {
    downfall = Downfall(value.choice(downfall_words));
}
void convert(const TomlValue& value, MapPoint& point) {
    const std::vector<double> numbers = value.numbers(2);
    point = {numbers[0], numbers[1]};
}
void convert(const TomlValue& value, Vec2& pair) {
    const std::vector<double> numbers = value.numbers(2);
    pair = {float(numbers[0]), float(numbers[1])};
}
void convert(const TomlValue& value, Position& position) {
    const std::vector<double> numbers = value.numbers(3);
    position = {numbers[0], numbers[1], numbers[2]};
}
void convert(const TomlValue& value, uint32_t& index) {
    if (value.whole_number() < 0) value.refuse("props and decals are counted from 0");
    index = uint32_t(value.whole_number());
}
template <typename T> void convert(const TomlValue& value, std::optional<T>& target) {
    convert(value, target.emplace());
}
template <typename T> void convert(const TomlValue& value, std::vector<T>& target) {
    for (const TomlValue& item : value.list()) convert(item, target.emplace_back());
}

struct Reader {
    static constexpr bool reads = true;
    TomlTable& table;

    template <typename T> bool value(std::string_view key, T& target) {
        const std::optional<TomlValue> found = table.find(key);
        if (found) convert(*found, target);
        return found.has_value();
    }

    void angle(std::string_view key, float& radians) {
        if (double degrees = 0; value(key, degrees)) radians = float(glm::radians(degrees));
    }

    template <typename T> void positive(std::string_view key, T& target) {
        const std::optional<TomlValue> found = table.find(key);
        if (!found) return;
        if (found->number() < 1e-3 || found->number() > 1e5)
            found->refuse(fmt::format("{} must be from 0.001 to 100000", key));
        convert(*found, target);
    }

    /// Calls `read` for a table, or for each of a list of them.
    bool tables(std::string_view key, const std::function<void(Reader, const TomlValue&)>& read) {
        const std::optional<TomlValue> found = table.find(key);
        if (!found) return false;
        for (const TomlValue& item : found->one_or_more())
            item.read_table([&](TomlTable& inner) { read({inner}, item); });
        return true;
    }
};

class SceneReader {
public:
    explicit SceneReader(const fs::path& path) : path_(path) { scene_.files = {fs::absolute(path)}; }

    ReadScene read() {
        const TomlValue root = TomlValue::read(path_);
        root.read_table([&](TomlTable& table) { read_root({table}, root); });

        // A mistyped key is the better message, so whatever is absent comes last.
        if (!absent_.empty()) absent_.front().first.refuse(absent_.front().second);
        if (scene_.map.empty() && scene_.terrain.heights_m.empty())
            fail("{}: a scene needs a file in [map], or heights in [ground]", path_.string());
        return std::move(scene_);
    }

private:
    void require(bool holds, const TomlValue& table, std::string cause) {
        if (!holds) absent_.emplace_back(table, std::move(cause));
    }

    void read_root(Reader in, const TomlValue& root) {
        const std::optional<TomlValue> version = in.table.find("version");
        require(version.has_value(), root, fmt::format("a scene file starts with version = {}", scene_version));
        if (version && version->whole_number() > scene_version) {
            version->refuse(fmt::format("the scene has version {}, and this highground reads up to {}; get a newer one",
                                        version->whole_number(), scene_version));
        }
        if (version && version->whole_number() < 1) version->refuse("versions count from 1");

        SceneProperties& properties = scene_.properties;
        in.value("name", properties.name);
        if (const std::optional<TomlValue> level = in.table.find("water_level_m")) {
            scene_.has_water_level = true;
            if (!level->is_text() || lower_case(level->text()) != "none") convert(*level, properties.water_level_m);
        }
        in.tables("map", std::bind_front(&SceneReader::read_map, this));
        in.tables("ground", std::bind_front(&SceneReader::read_ground, this));
        in.tables("scatter", std::bind_front(&SceneReader::read_scatter, this));
        in.tables("removed", [&](Reader removed, const TomlValue&) {
            removed.value("props", scene_.removed_props);
            removed.value("decals", scene_.removed_decals);
        });
        in.tables("sky", [&](Reader sky, const TomlValue&) { transfer_weather(sky, properties); });
        in.tables("layers", std::bind_front(&SceneReader::read_layer, this));
        in.tables("cameras", [&](Reader camera, const TomlValue& source) {
            SavedCamera& saved = properties.cameras.emplace_back();
            require(camera.value("name", saved.name), source, "a camera needs a name");
            transfer_camera(camera, saved.camera);
        });
        in.tables("tour", [&](Reader stop, const TomlValue& source) {
            require(stop.value("time_s", properties.tour.emplace_back().time_s), source, "a stop needs a time_s");
            transfer_camera(stop, properties.tour.back().camera);
        });
        for (size_t index = 0; index < item_keys.size(); ++index) {
            const auto kind = Item::Kind(index);
            const bool is_listed =
                in.tables(item_keys[index].list, std::bind_front(&SceneReader::read_item, this, kind));
            if (kind == Item::Kind::Start) scene_.has_starts = is_listed;
            if (kind == Item::Kind::Resource) scene_.has_resources = is_listed;
        }
    }

    std::optional<fs::path> own_file(Reader in, std::string_view key) {
        const std::optional<TomlValue> found = in.table.find(key);
        if (!found) return {};
        return scene_.files.emplace_back(fs::absolute(found->file()).lexically_normal());
    }

    content::SharedImage image(Reader in, std::string_view key) {
        const std::optional<fs::path> file = own_file(in, key);
        return file ? std::make_shared<content::Image>(decode_image(read_file(*file), file->string())) : nullptr;
    }

    content::Grid<uint8_t> grey(Reader in, std::string_view key) {
        const content::SharedImage picture = image(in, key);
        return picture ? channel_of(*picture, 0) : content::Grid<uint8_t>();
    }

    void read_map(Reader in, const TomlValue& source) {
        const std::optional<TomlValue> file = in.table.find("file");
        require(file.has_value(), source, "[map] needs a file");
        std::error_code ignored;
        if (file) scene_.map = fs::is_directory(file->path(), ignored) ? file->path() : file->file();
        in.positive("cell_m", scene_.heightmap.cell_m);
        in.positive("height_span_m", scene_.heightmap.height_span_m);
        in.value("raw_width", scene_.heightmap.raw_width);
    }

    void read_ground(Reader in, const TomlValue& source) {
        if (const std::optional<fs::path> file = own_file(in, "heights")) {
            if (lower_case(file->extension().string()) != ".exr")
                source.refuse("heights must be an .exr file in metres; give any other heightmap as the file in [map]");
            const content::Grid<float>& heights = scene_.terrain.heights_m =
                decode_grey_exr(read_file(*file), file->string());
            if (std::min(heights.size.x, heights.size.y) < 2)
                fail("{}: a map needs at least 2x2 heights", file->string());
            if (!std::ranges::all_of(heights.values, [](float height) { return std::abs(height) < 1e7f; }))
                fail("{}: heights must be finite, and within 10,000 km of zero", file->string());
        }
        in.positive("cell_m", scene_.terrain.cell_m);
        in.positive("detail_scale", scene_.detail_scale);
        scene_.tint = image(in, "tint");
        scene_.grit = grey(in, "grit");
    }

    void read_scatter(Reader in, const TomlValue& source) {
        in.value("models", scene_.scatter_models);
        const std::optional<fs::path> file = own_file(in, "places");
        require(file.has_value(), source, "[scatter] needs places");
        if (!file) return;
        const Bytes bytes = read_file(*file);
        if (bytes.size() % sizeof(content::Prop) != 0) fail("{}: it ends in the middle of a prop", file->string());
        scene_.scatter.resize(bytes.size() / sizeof(content::Prop));
        std::ranges::copy(bytes, reinterpret_cast<uint8_t*>(scene_.scatter.data()));
        const bool is_sound = std::ranges::all_of(scene_.scatter, [&](const content::Prop& prop) {
            return prop.kind < scene_.scatter_models.size() && glm::length(prop.position_m) < 1e7f &&
                   std::abs(glm::length(prop.rotation) - 1) < 0.01f && prop.scale >= 0.01f && prop.scale <= 100;
        });
        require(is_sound, source, fmt::format("{} has a damaged prop, or one with no model", file->string()));
    }

    void read_layer(Reader in, const TomlValue& source) {
        if (scene_.layers.size() == content::max_layers)
            source.refuse(fmt::format("a map can have at most {} layers", content::max_layers));
        SceneLayer& layer = scene_.layers.emplace_back();
        scene_.layer_sources.push_back(source);
        in.value("slot", layer.slot);
        in.value("texture", layer.look.texture.name);
        layer.look.texture.file = own_file(in, "file").value_or("");
        layer.look.normal = own_file(in, "normal").value_or("");
        in.positive("repeat_m", layer.look.repeat_m);
        in.value("tint", layer.look.tint);
        layer.weights = grey(in, "weights");
        require(layer.slot || !layer.look.texture.empty(), source, "a layer needs a texture, a file or a slot");
    }

    void read_item(Item::Kind kind, Reader in, const TomlValue& source) {
        Item& item = scene_.items.emplace_back(Item{.kind = kind});
        scene_.item_sources.push_back(source);
        if (kind != Item::Kind::Lamp) in.value(item_keys[size_t(kind)].asset, item.asset.name);
        if (kind == Item::Kind::Decal || kind == Item::Kind::Road) {
            item.asset.file = own_file(in, "file").value_or("");
        } else if (kind == Item::Kind::Prop || kind == Item::Kind::Effect) {
            // These are not copied beside the scene, so it must open without them.
            if (const std::optional<TomlValue> file = in.table.find("file"))
                item.asset.file = scene_.files.emplace_back(fs::absolute(file->path()).lexically_normal());
        }
        if (kind == Item::Kind::Road) {
            in.value("points", item.onward);
            require(item.onward.size() >= 2, source, "a road needs at least two points");
            if (!item.onward.empty()) {
                item.point = item.onward.front();
                item.onward.erase(item.onward.begin());
            }
        } else {
            require(in.value("at", item.point), source, "it needs a place: at = [x, z]");
        }
        transfer_item(in, item);
    }

    const fs::path& path_;
    ReadScene scene_;
    std::vector<std::pair<TomlValue, std::string>> absent_;
};

} // namespace

ReadScene read_scene(const fs::path& path) {
    return SceneReader(path).read();
}

} // namespace hg::formats
