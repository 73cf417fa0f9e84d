// One libFuzzer program for all parsers; HIGHGROUND_FUZZ_TARGET names the row. See docs/limits.md.
#include "content/cook/validate.h"
#include "core/text.h"
#include "formats/cube_lut.h"
#include "formats/effect_file.h"
#include "formats/images/images.h"
#include "formats/map_file.h"
#include "formats/model_file.h"
#include "formats/supcom/scmap.h"

#include <highground/error.hpp>

#include <tbb/global_control.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <unistd.h>

namespace hg::formats {
namespace {

namespace fs = std::filesystem;

/// Whatever a reader accepts must be fit to draw.
void require(bool promise) {
    if (!promise) std::abort();
}

void check_map(const content::Map& map) {
    require(std::ranges::all_of(map.terrain.heights_m.values, [](float height) { return std::isfinite(height); }));
    require(map.terrain.cell_m > 0 && map.layers.size() <= content::max_layers);
    for (const content::Prop& prop : map.props) require(prop.kind < map.prop_kinds.size());
    for (const content::Decal& decal : map.decals) require(decal.kind < map.decal_kinds.size());
    for (const content::Marker& marker : map.markers) require(std::isfinite(glm::length(dvec2(marker.position_m))));
}

void heightmap(const fs::path& file) {
    check_map(read_map(file));
}

void map_around(const fs::path& file) {
    check_map(read_map(file.parent_path(), {.facts_only = true}));
}

void scmap(const fs::path& file) {
    const Bytes bytes = read_file(file);
    require(encode_scmap(parse_scmap(bytes, "a")) == bytes);
    check_map(read_map(file));
}

/// Most of a whole file is its minimap, which is no more than texels.
void smf(const fs::path& file) {
    fs::resize_file(file, fs::file_size(file) + 700'000);
    map_around(file);
}

void smt(const fs::path& file) {
    check_map(read_map(file.parent_path()));
}

void archive(const fs::path& file) {
    const SharedFileTree tree = open_archive(file);
    for (std::vector<std::string> folders{""}; !folders.empty();) {
        const std::string folder = std::move(folders.back());
        folders.pop_back();
        for (const auto& [name, entry] : tree->list(folder)) {
            require(name != "..");
            if (entry.is_folder) folders.push_back(join_names(folder, name));
            if (!entry.is_folder) tree->read(join_names(folder, name));
        }
    }
}

void picture(const fs::path& file) {
    const content::Image image = decode_image(read_file(file), "a");
    require(!image.empty() && image.values.size() == size_t(image.size.x) * size_t(image.size.y));
}

void model(const fs::path& file) {
    content::validate(*read_model(file));
}

void animation(const fs::path& file) {
    model(file.parent_path() / "xy1_lod0.scm");
}

void cube(const fs::path& file) {
    read_cube_lut(read_file(file), "a");
}

void effect(const fs::path& file) {
    read_effect(file, {[](std::string_view) { return nullptr; }, [](const fs::path&) { return Picture(); }});
}

struct Target {
    std::string_view name;
    std::string_view seeds; ///< The extensions of the files that it starts from.
    const char* file;
    void (*read)(const fs::path&);
    const char* companion = nullptr; ///< Lies beside the file, and is the tests' whole one of its kind.
};

constexpr Target targets[] = {
    {"scmap", "scmap", "a.scmap", scmap},
    {"scenario", "lua", "a_scenario.lua", map_around, "a.scmap"},
    {"save", "lua", "a_save.lua", map_around, "a.scmap"},
    {"smf", "smf", "a.smf", smf},
    {"smt", "smt", "vale.smt", smt, "a.smf"},
    {"smd", "smd", "a.smd", map_around, "a.smf"},
    {"mapinfo", "lua", "mapinfo.lua", map_around, "a.smf"},
    {"archive", "zip sdz sd7", "a.zip", archive},
    {"dds", "dds", "a.dds", picture},
    {"picture", "tga bmp png jpg", "a.tga", picture},
    {"heightmap", "tif exr png", "a.tif", heightmap},
    {"raw", "raw r16 r32", "a.raw", heightmap},
    {"gltf", "gltf glb", "a.gltf", model},
    {"scm", "scm", "xy1_lod0.scm", model},
    {"sca", "sca", "xy1_walk.sca", animation, "xy1_lod0.scm"},
    {"blueprint", "bp", "xy1_unit.bp", model, "xy1_lod0.scm"},
    {"s3o", "s3o", "a.s3o", model},
    {"obj", "obj", "a.obj", model},
    {"cube", "cube", "a.cube", cube},
    {"effect", "toml", "a.toml", effect},
};

const Target* chosen = nullptr;

/// Prints the table and ends the program unless the environment names a row.
void choose_target() {
    const char* name = std::getenv("HIGHGROUND_FUZZ_TARGET");
    chosen = std::ranges::find(targets, name ? name : "", &Target::name);
    if (chosen != std::end(targets)) return;
    for (const Target& target : targets) fmt::print("{} {}\n", target.name, target.seeds);
    std::exit(0);
}

fs::path own_folder() {
    return fs::temp_directory_path() / fmt::format("highground-fuzz-{}", getpid()) / "input";
}

} // namespace
} // namespace hg::formats

extern "C" int LLVMFuzzerInitialize(int*, char***) { // NOLINT(readability-identifier-naming)
    using namespace hg::formats;
    static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    choose_target();
    fs::create_directories(own_folder());
    std::atexit([] { fs::remove_all(own_folder().parent_path()); });
    if (const char* name = chosen->companion)
        fs::copy_file("seeds/whole" + fs::path(name).extension().string(), own_folder() / name);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) { // NOLINT(readability-identifier-naming)
    using namespace hg::formats;
    static const fs::path file = own_folder() / chosen->file;
    std::ofstream(file, std::ios::binary).write(reinterpret_cast<const char*>(data), std::streamsize(size));
    try {
        chosen->read(file);
    } catch (const hg::Error& error) {
        require(*error.what() != 0);
    }
    return 0;
}
