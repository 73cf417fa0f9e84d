#include "apps/cli/preview/gallery.h"

#include "apps/cli/preview/fingerprint.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <fstream>
#include <set>
#include <sstream>

namespace hg::cli {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr size_t longest_name = 120;

std::string read_text(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return std::move(text).str();
}

/// An empty object if it is absent or damaged.
Json read_record(const fs::path& path) {
    const Json record = Json::parse(read_text(path), nullptr, false);
    return record.is_object() && record.contains("owner") ? record : Json::object();
}

std::string text_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Valid UTF-8, so that the index spells it as the folder does, and neither hidden nor like an option.
std::string usable_name(const std::string& name) {
    std::string usable = Json::parse(text_of(one_line(name).substr(0, longest_name)));
    return usable.empty() || usable[0] == '.' || usable[0] == '-' ? '_' + usable : usable;
}

Json pair_of(double first, double second) {
    return {std::round(first * 100) / 100, std::round(second * 100) / 100};
}

Json describe(const Gallery::Place& place, const Map& map, const Preview& preview) {
    Json starts = Json::array(), resources = Json::array();
    for (const auto& [marker, pixel] : preview.markers) {
        (marker.kind == Marker::Kind::Start ? starts : resources)
            .push_back({{"name", marker.name},
                        {"position_m", pair_of(marker.point.x, marker.point.z)},
                        {"pixel", pair_of(pixel.x, pixel.y)}});
    }
    return {{"input", place.input.string()},
            {"picture", place.picture},
            {"size", {preview.picture.size.width, preview.picture.size.height}},
            {"name", map.info().name},
            {"format", map.info().format},
            {"size_m", pair_of(map.bounds().high.x, map.bounds().high.z)},
            {"has_water", map.water_level_m().has_value()},
            {"starts", starts},
            {"resources", resources},
            {"missing_assets", map.info().missing_assets}};
}

} // namespace

Gallery::Gallery(fs::path folder, std::string_view format)
    : folder_(std::move(folder)), extension_(fmt::format(".{}", format)) {
    make_folder(folder_ / "records");
}

fs::path Gallery::record_path(const std::string& picture) const {
    return folder_ / "records" / (picture + ".json");
}

Gallery::Place Gallery::claim(const FoundMap& map, bool name_is_shared) const {
    const std::string name = usable_name(map.name);
    std::error_code ignored;
    Place plain{name + extension_, fingerprint(fs::weakly_canonical(map.path, ignored).string()), map.path};
    Place marked{fmt::format("{}-{:.10}{}", name, plain.owner, extension_), plain.owner, map.path};

    const fs::path record = record_path(plain.picture);
    const Json earlier = read_record(record);
    if (!earlier.empty()) return earlier["owner"] == plain.owner ? plain : marked;
    if (name_is_shared || fs::exists(record_path(marked.picture), ignored)) return marked;
    if (fs::file_size(record, ignored) > 0 && !ignored) return plain; // The record is damaged.
    if (fs::exists(folder_ / plain.picture, ignored)) return marked;

    // Of several processes, only one can create it.
    std::FILE* file = std::fopen(record.string().c_str(), "wx");
    if (!file) return marked;
    std::fputs(text_of({{"owner", plain.owner}}).c_str(), file);
    std::fclose(file);
    return plain;
}

bool Gallery::is_current(const Place& place, const std::string& made_from) const {
    Json record = read_record(record_path(place.picture));
    return record["made_from"] == made_from && record["checksum"] == fingerprint(read_text(folder_ / place.picture));
}

void Gallery::store(const Place& place, const std::string& made_from, const Map& map, const Preview& preview) const {
    const std::vector<uint8_t> bytes = encode_picture(preview.picture, place.picture);
    save_file(folder_ / place.picture, bytes);
    save_text(record_path(place.picture), text_of({{"owner", place.owner},
                                                   {"made_from", made_from},
                                                   {"checksum", fingerprint(bytes)},
                                                   {"entry", describe(place, map, preview)}}));
}

void Gallery::store_failure(const Place& place, const std::string& cause) const {
    const Json entry = {{"input", place.input.string()}, {"error", cause}};
    save_text(record_path(place.picture), text_of({{"owner", place.owner}, {"entry", entry}}));
}

bool Gallery::holds(const fs::path& file) const {
    std::error_code absent;
    const fs::path parent = fs::absolute(file).parent_path();
    if (fs::equivalent(parent, folder_ / "records", absent)) return true;
    return fs::equivalent(parent, folder_, absent) &&
           (file.filename() == "index.json" || fs::exists(record_path(file.filename().string()), absent));
}

std::string Gallery::make_index() const {
    std::set<std::pair<std::string, std::string>> entries; // By input.
    for (const fs::path& path : fs::directory_iterator(folder_ / "records")) {
        const Json entry = path.extension() == ".json" ? read_record(path).value("entry", Json()) : Json();
        std::error_code absent;
        if (entry.contains("input") && (entry.contains("error") || fs::exists(folder_ / path.stem(), absent)))
            entries.emplace(text_of(entry["input"]), text_of(entry));
    }
    std::string index = "[";
    for (const auto& [input, text] : entries) index += (index.size() > 1 ? ",\n" : "\n") + text;
    return index + "\n]\n";
}

void Gallery::write_index() const {
    // Another run may have overtaken this one. Whoever writes last looks again, so the index ends up complete.
    for (std::string index = make_index(), written; index != written; index = make_index()) {
        save_text(folder_ / "index.json", index);
        written = index;
    }
}

} // namespace hg::cli
