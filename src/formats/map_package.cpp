#include "formats/map_package.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/model_file.h"

#include <algorithm>

namespace hg::formats {
namespace fs = std::filesystem;
namespace {

bool is_map_file(std::string_view name) {
    return name.ends_with(".scmap") || name.ends_with(".smf");
}

/// The maps nearest to the root, since copies are often kept in folders below a map.
std::vector<std::string> find_map_files(const FileTree& tree, const std::string& start = "") {
    constexpr int deepest = 4;
    constexpr size_t most_folders = 10'000;
    std::vector<std::string> files, folders{start};
    for (int depth = 0; depth <= deepest && files.empty(); ++depth) {
        std::vector<std::string> below;
        for (const std::string& folder : folders) {
            for (const auto& [name, entry] : tree.list(folder)) {
                if (entry.is_folder && below.size() < most_folders) below.push_back(join_names(folder, name));
                if (!entry.is_folder && is_map_file(name)) files.push_back(join_names(folder, name));
            }
        }
        folders = std::move(below);
    }
    return files;
}

[[noreturn]] void fail_ambiguous(const std::string& path, const std::vector<std::string>& files) {
    fail("{}: it holds {} maps, such as {} and {}; open one of them", path, files.size(), files[0], files[1]);
}

/// Spring keeps the .smf in a folder below the map's root.
bool lies_below_root(std::string_view file, std::string_view folder_name) {
    return file.ends_with(".smf") && lower_case(folder_name) == "maps";
}

} // namespace

MapPackage::MapPackage(const fs::path& path, std::span<const fs::path> game_folders, bool facts_only,
                       const Storage& storage)
    : path_(path.string()), facts_only_(facts_only) {
    if (storage.pack())
        find_in_pack(path, storage);
    else
        find_on_disk(path);
    if (files_.empty()) fail("{}: it holds no .scmap or .smf file", path_);
    if (folder_of(files_.front()) != folder_of(files_.back())) fail_ambiguous(path_, files_);

    const std::string_view folder = folder_of(file());
    root_ = lies_below_root(file(), bare_name(folder)) ? folder_of(folder) : folder;
    for (std::string& name : files_) name.erase(0, root_.empty() ? 0 : root_.size() + 1);

    own_.mount_tree(tree_, root_, "");
    assets_.mount_tree(tree_, root_, is_spring() ? "" : "maps/*");
    if (storage.pack()) assets_.mount_tree(tree_, "", "");
    for (const fs::path& game : game_folders) assets_.mount_game(game);
}

void MapPackage::find_on_disk(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    if (error) fail("{}: {}", path_, error.message());

    if (const std::string name = lower_case(real.filename().string()); is_map_file(name) && !fs::is_directory(real)) {
        const bool is_below = lies_below_root(name, real.parent_path().filename().string());
        tree_ = open_folder(is_below ? real.parent_path().parent_path() : real.parent_path());
        files_ = {is_below ? "maps/" + name : name};
        if (!tree_->find(file())) fail("{}: the file or its folder cannot be read", path_);
    } else {
        if (!fs::is_directory(real) && is_map_file(lower_case(path.filename().string())))
            fail("{}: it links to {}, which is not named as a map", path_, real.string());
        tree_ = open_file_tree(path);
        files_ = find_map_files(*tree_);
    }
}

void MapPackage::find_in_pack(const fs::path& path, const Storage& storage) {
    tree_ = storage.pack();
    const std::string name = storage.packed_name(path);
    files_ = is_map_file(name) && tree_->find(name) ? std::vector{name} : find_map_files(*tree_, name);
}

void MapPackage::choose_file(std::string_view named) {
    const std::string wanted = lower_case(bare_name(named));
    const auto chosen = std::ranges::find(files_, wanted, [](const std::string& name) { return bare_name(name); });
    if (chosen != files_.end()) files_ = {*chosen};
    if (files_.size() > 1) fail_ambiguous(path_, files_);
}

std::string MapPackage::stem() const {
    const std::string& spelling = tree_->find(join_names(root_, file()))->spelling;
    return spelling.substr(0, spelling.rfind('.'));
}

std::vector<std::string> MapPackage::files_ending(std::string_view folder, std::string_view suffix) const {
    std::vector<std::string> names = own_.list(folder);
    std::erase_if(names, [&](const std::string& name) { return !name.ends_with(suffix); });
    return names;
}

content::SharedImage MapPackage::picture(std::string_view name) {
    if (!facts_only_) return assets_.image(name);
    if (!assets_.contains(name)) assets_.note_missing(name);
    return nullptr;
}

content::SharedModel MapPackage::model(std::string_view name) {
    try {
        if (!facts_only_ || !assets_.contains(name)) return read_model(assets_, name);
    } catch (const Error&) {
        // One absent or damaged prop must not cost the whole map.
        assets_.note_missing(name);
    }
    return nullptr;
}

content::MapLight light_from_gamma(vec3 toward_sun, vec3 shade, vec3 added_by_sun) {
    // A pure power, unlike the sRGB curve, turns a product of stored values into a product of linear ones.
    const auto linear = [](vec3 factor) {
        return glm::any(glm::isnan(factor)) ? vec3(0) : glm::pow(glm::clamp(factor, 0.0f, 4.0f), vec3(2.2f));
    };
    content::MapLight light;
    if (std::isnormal(glm::length(toward_sun))) light.toward_sun = glm::normalize(toward_sun);
    const float level_cosine = std::max(light.toward_sun.y, 0.1f);
    light.ambient = linear(shade);
    light.sun = glm::max(linear(shade + added_by_sun * level_cosine) - light.ambient, 0.0f) / level_cosine;
    return light;
}

void describe_terrain(content::Map& map, double metres_per_unit) {
    const auto [low_m, high_m] = std::ranges::minmax(map.terrain.heights_m.values);
    map.info.cells = {map.terrain.cells().x, map.terrain.cells().y};
    map.info.height_range = {low_m / metres_per_unit, high_m / metres_per_unit};
    map.info.metres_per_unit = metres_per_unit;
    if (map.water) map.info.water_level = map.water->level_m / metres_per_unit;
    for (const content::Marker& marker : map.markers) {
        const dvec2 cell = dvec2(marker.position_m) / map.terrain.cell_m;
        if (marker.kind == content::MarkerKind::Start) map.info.start_positions.push_back({cell.x, cell.y});
    }
}

} // namespace hg::formats
