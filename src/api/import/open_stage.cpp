#include "api/import/stages.h"
#include "core/error.h"
#include "core/text.h"
#include "formats/map_file.h"
#include "formats/map_package.h"
#include "formats/model_file.h"

#include <highground/document.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace hg {
namespace {

namespace fs = std::filesystem;

struct BuiltIn {
    std::string_view name;
    std::unique_ptr<Stage> (*make)();
};

struct FileKind {
    bool (*matches)(const fs::path&);
    std::unique_ptr<Stage> (*open)(const fs::path&, const ImportOptions&);
    FileInfo (*inspect)(const fs::path&, const ImportOptions&) = nullptr; ///< Without it, the stage is opened.
};

bool is_benchmark(const fs::path& path) {
    return lower_case(path.extension().string()) == ".json";
}

std::unique_ptr<Stage> open_scene(const fs::path& path, const ImportOptions& options) {
    return Document(path, options).make_stage();
}

FileInfo inspect_scene(const fs::path& path, const ImportOptions& options) {
    return Document(path, options).info();
}

constexpr std::array built_ins = {
    BuiltIn{"harbour", stages::make_harbour},
    BuiltIn{"island", stages::make_island},
    BuiltIn{"battle", stages::make_battle},
    BuiltIn{"million", stages::make_million},
};

constexpr std::array file_kinds = {
    FileKind{formats::is_map_path, stages::open_map, inspect},
    FileKind{formats::is_model_file, stages::open_lone_model, inspect},
    FileKind{Document::is_scene_file, open_scene, inspect_scene},
    FileKind{is_benchmark, stages::open_benchmark},
};

const BuiltIn* find_built_in(const fs::path& input) {
    const auto found = std::ranges::find(built_ins, lower_case(input.string()), &BuiltIn::name);
    return found == built_ins.end() ? nullptr : &*found;
}

const FileKind& file_kind(const fs::path& path) {
    std::error_code error;
    if (!fs::exists(path, error) && !error) {
        if (path.has_extension() || path.has_parent_path()) fail("{}: there is no such file", path.string());
        fail("{}: there is no such file, and the built-in scenes are: {}", path.string(),
             fmt::join(built_in_stages(), ", "));
    }
    for (const FileKind& kind : file_kinds)
        if (kind.matches(path)) return kind;
    fail("{}: its extension is not that of a map, a heightmap, a model or a scene", path.string());
}

/// Counts what no file stated.
FileInfo describe(const content::Map& map, const fs::path& input) {
    content::Map facts{.terrain = map.terrain, .water = map.water, .markers = map.markers};
    facts.info = {.format = "scene",
                  .name = map.info.name.empty() ? input.stem().string() : map.info.name,
                  .layers = int(map.layers.size()),
                  .decals = int(map.decals.size()),
                  .props = int(map.props.size()),
                  .missing_assets = map.info.missing_assets};
    formats::describe_terrain(facts, 1);
    return facts.info;
}

} // namespace

std::vector<std::string> built_in_stages() {
    std::vector<std::string> names(built_ins.size());
    std::ranges::transform(built_ins, names.begin(), &BuiltIn::name);
    return names;
}

bool is_built_in_stage(const fs::path& input) {
    return find_built_in(input) != nullptr;
}

std::unique_ptr<Stage> open_stage(const fs::path& input, const ImportOptions& options) {
    if (const BuiltIn* built_in = find_built_in(input)) return built_in->make();
    return file_kind(input).open(input, options);
}

FileInfo inspect_stage(const fs::path& input, const ImportOptions& options) {
    if (!find_built_in(input))
        if (const auto inspect_file = file_kind(input).inspect) return inspect_file(input, options);
    return describe(*open_stage(input, options)->map.content(), input);
}

} // namespace hg
