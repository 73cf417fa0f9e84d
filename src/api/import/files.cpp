#include <highground/files.hpp>

#include "core/files.h"
#include "core/text.h"
#include "formats/extensions.h"
#include "formats/heightmap/weight_maps.h"
#include "formats/map_file.h"
#include "formats/model_file.h"

#include <algorithm>
#include <set>

namespace hg {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

std::string lower_name(const fs::path& path) {
    return lower_case(path.filename().string());
}

bool is_bare_map(const fs::path& file) {
    const std::string name = lower_name(file);
    return name.ends_with(".scmap") || name.ends_with(".smf");
}

bool is_folder(const fs::path& path) {
    std::error_code absent;
    return fs::is_directory(path, absent);
}

/// Sorted, and without what is hidden.
Paths list(const fs::path& folder) {
    Paths paths;
    std::error_code unreadable;
    for (const fs::path& path : fs::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
        const std::string name = lower_name(path);
        if (!name.starts_with('.') && name != "__macosx") paths.push_back(folder / path.filename());
    }
    std::ranges::sort(paths);
    return paths;
}

/// A vault may be made of links to its maps. A map's own links are not followed, since they cannot lead out of it.
Paths files_below(const fs::path& root, bool follows_links) {
    Paths files, folders{root};
    std::set<fs::path> seen;
    for (size_t i = 0; i < folders.size(); ++i) {
        std::error_code error;
        if (!seen.insert(fs::canonical(folders[i], error)).second) continue;
        for (fs::path& path : list(folders[i])) {
            if (!follows_links && fs::is_symlink(path, error)) continue;
            if (is_folder(path) || fs::is_regular_file(path, error))
                (is_folder(path) ? folders : files).push_back(std::move(path));
        }
    }
    return files;
}

/// The folder that a .scmap or .smf has to itself and its scripts.
std::optional<fs::path> own_folder(const fs::path& file, const Paths& siblings) {
    const fs::path folder = file.parent_path();
    const auto has_ending = [](const Paths& paths, std::string_view ending) {
        return std::ranges::any_of(paths, [&](const fs::path& path) { return lower_name(path).ends_with(ending); });
    };
    if (std::ranges::count_if(siblings, is_bare_map) > 1) return {};
    if (lower_name(file).ends_with(".scmap"))
        return has_ending(siblings, "_scenario.lua") ? std::optional(folder) : std::nullopt;
    const bool is_package = lower_name(folder) == "maps" &&
                            (has_ending(siblings, ".smd") || lower_name(folder.parent_path()).ends_with(".sdd") ||
                             has_ending(list(folder.parent_path()), "mapinfo.lua"));
    return is_package ? std::optional(folder.parent_path()) : std::nullopt;
}

FoundMap describe_bare_map(const fs::path& path) {
    std::error_code absent;
    const fs::path file = fs::canonical(path, absent);
    const Paths siblings = list(file.parent_path());
    if (const std::optional<fs::path> folder = own_folder(file, siblings)) {
        const bool has_suffix = lower_name(*folder).ends_with(".sdd");
        return {path, (has_suffix ? folder->stem() : folder->filename()).string(), files_below(*folder, false)};
    }
    FoundMap map{path, path.stem().string()};
    const std::string stem = lower_case(file.stem().string());
    for (const fs::path& sibling : siblings) {
        if (lower_name(sibling) == "env") std::ranges::copy(files_below(sibling, false), std::back_inserter(map.files));
        if (lower_name(sibling).starts_with(stem) && fs::is_regular_file(sibling, absent)) map.files.push_back(sibling);
    }
    return map;
}

FoundMap describe(const fs::path& path) {
    FoundMap map{path, path.stem().string()};
    std::error_code absent;
    if (!fs::is_regular_file(path, absent) || !formats::is_map_path(path)) return map;
    if (is_bare_map(path)) return describe_bare_map(path);
    if (formats::is_heightmap_path(path)) map.files = formats::find_weight_maps(path, {});
    map.files.push_back(path);
    return map;
}

} // namespace

std::vector<std::string> file_extensions(InputKind kind) {
    if (kind == InputKind::Model) return formats::model_extensions();
    std::vector<std::string> extensions;
    const auto add = [&](std::span<const std::string_view> more) {
        extensions.insert(extensions.end(), more.begin(), more.end());
    };
    if (kind == InputKind::GameMap) {
        add(formats::game_map_extensions);
    } else {
        add(formats::height_picture_extensions);
        add(formats::raw_extensions);
    }
    return extensions;
}

std::vector<FoundMap> find_maps(const fs::path& path) {
    if (!is_folder(path)) return {describe(path)};
    std::vector<FoundMap> maps;
    Paths heightmaps;
    for (const fs::path& file : files_below(path, true)) {
        if (formats::is_heightmap_path(file))
            heightmaps.push_back(file);
        else if (formats::is_map_path(file))
            maps.push_back(describe(file));
    }
    if (!maps.empty()) return maps;

    std::set<fs::path> weight_maps;
    for (const fs::path& file : heightmaps) {
        for (const fs::path& own : maps.emplace_back(describe(file)).files)
            if (own != file) weight_maps.insert(fs::absolute(own));
    }
    std::erase_if(maps, [&](const FoundMap& map) { return weight_maps.contains(fs::absolute(map.path)); });
    return maps;
}

void save_file(const fs::path& path, std::span<const uint8_t> bytes) {
    write_file(path, bytes);
}

} // namespace hg
