#include "formats/map_copy.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/supcom/scenario.h"

#include <algorithm>
#include <set>

namespace hg::formats {
namespace fs = std::filesystem;
namespace {

constexpr uint64_t max_copy_bytes = uint64_t(2) << 30;

/// Scenes and version control often lie in a map's folder, and are no part of it.
bool is_foreign(std::string_view name) {
    return name.starts_with('.') || name.ends_with(".toml") || name.ends_with(".files") || name.ends_with(".draft");
}

bool looks_like_part_of(std::string_view stem, std::string_view name) {
    const std::string start(stem);
    const bool is_named_alike = name.starts_with(start + '_') && name.ends_with(".lua");
    return is_named_alike || name == "env" || name == "mapinfo.lua" || name == "mapconfig" || name.ends_with(".smt") ||
           name == start + ".smd";
}

/// "Twin.v0002" and "twin2" are named after the map "twin"; "maps" is not after "map".
bool is_named_after(const fs::path& folder, std::string_view stem) {
    const std::string name = plain_stem(folder.filename().string(), ""), start = plain_stem(stem, "map");
    return name.starts_with(start) && (name == start || name[start.size()] < 'a');
}

/// The text of the files that describe the map, in lower case.
std::string read_descriptors(const MapPackage& package, const Scenario& scenario) {
    const std::string smd = join_names(folder_of(package.file()), package.stem() + ".smd");
    std::string text;
    for (const std::string& name :
         package.is_spring() ? std::vector<std::string>{"mapinfo.lua", smd} : std::vector<std::string>{scenario.file})
        if (const std::optional<Bytes> bytes = package.own().read(name)) text += lower_case(as_text(*bytes));
    return text;
}

/// Whether all in the package's root is the map's. A map file may also lie loose among a user's other things, even in
/// a folder that is called "maps", as a Spring map's own is.
bool owns_root(const MapPackage& package, const fs::path& path, std::string_view descriptors) {
    const fs::path real = fs::weakly_canonical(path);
    if (lower_case(real.filename().string()) != bare_name(package.file()) || fs::is_directory(real)) return true;
    if (folder_of(package.file()).empty()) {
        const std::string in_game = "/maps/" + lower_case(real.parent_path().filename().string()) + '/';
        return is_named_after(real.parent_path(), package.stem()) ||
               descriptors.find(in_game) != std::string_view::npos;
    }
    const fs::path root = real.parent_path().parent_path();
    return package.own().contains("mapinfo.lua") || lower_case(root.extension().string()) == ".sdd" ||
           is_named_after(root, package.stem());
}

/// The plain names of the pictures, tiles and scripts that the descriptors name, wherever a reader would look for them.
std::set<std::string> named_files(const MapPackage& package, std::string_view descriptors) {
    constexpr std::string_view extensions[] = {".dds", ".png", ".tga", ".bmp", ".jpg", ".jpeg", ".smt", ".lua"};
    const std::string_view folder = folder_of(package.file());
    std::set<std::string> files;
    for (size_t start = 0, end = 0; start < descriptors.size(); start = end + 1) {
        end = std::min(descriptors.find_first_of("\"'=;\r\n", start), descriptors.size());
        const std::string value(trimmed(descriptors.substr(start, end - start)));
        if (!has_extension(value, extensions)) continue;
        for (const std::string& name : {join_names(folder, value), value, join_names(folder, bare_name(value))}) {
            if (!package.own().contains(name)) continue;
            files.insert(plain_name(name).value_or(""));
            break;
        }
    }
    return files;
}

struct Copier {
    const FileTree& tree;
    const std::string& path;
    FileSet files;
    std::vector<fs::path> sources;
    uint64_t total_bytes = 0;

    void add(const std::string& folder, const std::string& spelled_folder, const std::string& name,
             const FileTree::Entry& entry, size_t depth) {
        if (is_foreign(name) || depth > max_folder_depth) return;
        const std::string plain = join_names(folder, name);
        const std::string spelled =
            join_names(spelled_folder, lower_case(entry.spelling) == name ? entry.spelling : name);
        if (entry.is_folder) {
            const auto& contents = tree.list(plain);
            const auto is_map = [](const auto& inner) { return inner.first.ends_with(".scmap"); };
            if (std::ranges::any_of(contents, is_map)) return; // Another map, such as an export of this one.
            for (const auto& [inner, inner_entry] : contents) add(plain, spelled, inner, inner_entry, depth + 1);
            return;
        }
        if (std::error_code ignored; fs::is_regular_file(tree.describe(plain), ignored))
            sources.emplace_back(tree.describe(plain));
        total_bytes += (files[spelled] = tree.read(plain)).size();
        if (total_bytes > max_copy_bytes) fail("{}: a map to edit can have at most {} GiB", path, max_copy_bytes >> 30);
    }
};

} // namespace

bool MapCopy::is_supcom() const {
    return lower_case(map_file).ends_with(".scmap");
}

std::string MapCopy::find(std::string_view name) const {
    const std::optional<std::string> plain = plain_name(name);
    for (const auto& [key, bytes] : files)
        if (lower_case(key) == plain) return key;
    return {};
}

MapCopy copy_map(const fs::path& path) {
    MapPackage package(path, {}, true, {});
    const Scenario scenario = package.is_spring() ? Scenario() : read_scenario(package, 1);
    const std::string stem = lower_case(package.stem()), name = path.string();

    const std::string descriptors = read_descriptors(package, scenario);
    const bool owns_all = owns_root(package, path, descriptors);
    const std::string inner(owns_all ? "" : folder_of(package.file())), folder = join_names(package.root(), inner);

    Copier copier{package.tree(), name};
    for (const auto& [file, entry] : package.tree().list(folder)) {
        const bool is_named = file == bare_name(package.file()) || file == scenario.file || file == scenario.save_file;
        if (owns_all || is_named || looks_like_part_of(stem, file)) copier.add(folder, inner, file, entry, 0);
    }
    for (const std::string& file : named_files(package, owns_all ? "" : std::string_view(descriptors))) {
        const auto is_it = [&](const auto& copied) { return lower_case(copied.first) == file; };
        const std::string holder(folder_of(file));
        if (const FileTree::Entry* entry = package.tree().find(file);
            entry && std::ranges::none_of(copier.files, is_it))
            copier.add(holder, holder, std::string(bare_name(file)), *entry, 0);
    }
    MapCopy copy{.files = std::move(copier.files), .sources = std::move(copier.sources)};
    copy.map_file = copy.find(package.file());
    if (copy.map_file.empty()) fail("{}: a map to edit cannot have a name that starts with a dot", name);
    copy.scenario_file = copy.find(scenario.file);
    copy.save_file = copy.find(scenario.save_file);
    return copy;
}

} // namespace hg::formats
