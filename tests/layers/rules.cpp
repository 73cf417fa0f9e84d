#include "layers/rules.h"

#include "core/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <sstream>
#include <string_view>

namespace hg::test {
namespace {

namespace fs = std::filesystem;

/// From the bottom up. Public headers come first because every layer may use their plain types.
enum class Level { Public, Core, Content, Importer, Gpu, Graph, World, RenderCommon, Feature, Frame, Api, App };

struct Layer {
    Level level;
    std::string name; ///< Tells apart the neighbours of one level, which may not include each other.

    bool operator==(const Layer&) const = default;
};

struct Folder {
    std::string_view prefix;
    Level level;
};

constexpr std::array folders = {
    Folder{"include/highground/", Level::Public},
    Folder{"src/core/", Level::Core},
    Folder{"src/content/", Level::Content},
    Folder{"src/formats/", Level::Importer},
    Folder{"src/procgen/", Level::Importer},
    Folder{"src/gpu/", Level::Gpu},
    Folder{"src/graph/", Level::Graph},
    Folder{"src/world/", Level::World},
    Folder{"src/render/common/", Level::RenderCommon},
    Folder{"src/render/", Level::Frame},
    Folder{"src/api/", Level::Api},
    Folder{"src/apps/", Level::App},
    Folder{"examples/", Level::App},
};

/// Of the C++ header and the C one.
constexpr std::string_view public_vulkan_stem = "include/highground/vulkan.";

std::optional<Layer> layer_of(const std::string& path) {
    for (const auto& [prefix, level] : folders) {
        if (!path.starts_with(prefix)) continue;
        const size_t subfolder_end = path.find('/', prefix.size());
        if (level == Level::Frame && subfolder_end != std::string::npos) {
            return Layer{Level::Feature, path.substr(0, subfolder_end + 1)};
        }
        return Layer{level, std::string(prefix)};
    }
    return std::nullopt;
}

std::vector<std::string> included_names(const std::string& text) {
    std::vector<std::string> names;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::erase_if(line, [](char c) { return c == ' ' || c == '\t'; });
        if (!line.starts_with("#include<") && !line.starts_with("#include\"")) continue;
        const size_t start = line.find_first_of("<\"") + 1;
        names.push_back(line.substr(start, line.find_first_of(">\"", start) - start));
    }
    return names;
}

/// The project's file that a compiler would find under this name, if any.
std::optional<std::string> resolve(const Sources& sources, const std::string& file, const std::string& name) {
    for (const fs::path& folder : {fs::path(file).parent_path(), fs::path("src"), fs::path("include")}) {
        std::string path = (folder / name).lexically_normal().generic_string();
        if (sources.contains(path)) return path;
    }
    // A header that the build generates is in no list of sources, but its name still gives its layer.
    for (const std::string& path : {"src/" + name, "include/" + name}) {
        if (layer_of(path)) return path;
    }
    return std::nullopt;
}

bool is_standard_header(const std::string& name) {
    static const std::set<std::string> c_headers = {"stdbool.h", "stddef.h", "stdint.h"};
    return name.find_first_of("./") == std::string::npos || c_headers.contains(name);
}

bool is_vulkan_header(const std::string& header) {
    return header.starts_with("vulkan/") || header.starts_with("vk_") || header.starts_with("vma/");
}

bool may_use_vulkan(const std::string& file) {
    return file.starts_with("src/gpu/") || file.starts_with("src/api/vulkan") || file == "src/api/c/vulkan.cpp" ||
           file.starts_with(public_vulkan_stem);
}

/// Both functions return the broken rule, or nothing.
std::string_view judge_outside_header(const std::string& file, const Layer& from, const std::string& name) {
    if (is_vulkan_header(name)) return may_use_vulkan(file) ? "" : "Vulkan stays in src/gpu";
    if (from.level == Level::Public && !is_standard_header(name)) return "public headers use no third party";
    return {};
}

std::string_view judge_own_header(const std::string& file, const Layer& from, const std::string& header) {
    const std::optional<Layer> to = layer_of(header);
    if (header.starts_with(public_vulkan_stem) && from.level != Level::App && !may_use_vulkan(file)) {
        return "Vulkan stays in src/gpu";
    }
    if (!to || *to == from || to->level == Level::Public) return {};
    if (from.level == Level::App) return "applications use the public API alone";
    if (to->level > from.level) return "that layer comes later";
    if (to->level == from.level) return "neighbouring layers stay apart";
    if (to->level == Level::Importer && !file.starts_with("src/api/import")) return "the core library has no importers";
    return {};
}

} // namespace

Sources read_sources(const fs::path& root) {
    const std::set<fs::path> extensions = {".c", ".cpp", ".h", ".hpp", ".glsl", ".comp", ".vert", ".frag"};
    Sources sources;
    for (const char* folder : {"src", "include", "examples"}) {
        if (!fs::exists(root / folder)) continue;
        for (const fs::path& path : fs::recursive_directory_iterator(root / folder)) {
            if (!extensions.contains(path.extension())) continue;
            const auto bytes = read_file(path);
            sources[path.lexically_relative(root).generic_string()].assign(bytes.begin(), bytes.end());
        }
    }
    return sources;
}

std::vector<std::string> find_violations(const Sources& sources) {
    std::vector<std::string> violations;
    for (const auto& [file, text] : sources) {
        const std::optional<Layer> layer = layer_of(file);
        if (!layer) {
            violations.push_back(file + " belongs to no layer");
            continue;
        }
        for (const std::string& name : included_names(text)) {
            // No library source includes this adapter, so only a host that does depends on GLFW.
            const bool is_adapted = name == "GLFW/glfw3.h" || name == "highground/vulkan.hpp";
            if (file == "include/highground/glfw.hpp" && is_adapted) continue;
            const std::optional<std::string> header = resolve(sources, file, name);
            const std::string_view rule =
                header ? judge_own_header(file, *layer, *header) : judge_outside_header(file, *layer, name);
            if (!rule.empty()) violations.push_back(fmt::format("{} includes {}: {}", file, name, rule));
        }
    }
    return violations;
}

} // namespace hg::test
