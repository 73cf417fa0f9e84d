// One libFuzzer program for all the parsers that are our own; HIGHGROUND_FUZZ_TARGET names the row. See docs/limits.md.
#include "api/import/benchmark_files.h"
#include "content/cook/validate.h"
#include "content/effect.h"
#include "core/text.h"
#include "formats/cube_lut.h"
#include "formats/effect_file.h"
#include "formats/images/decoders.h"
#include "formats/map_file.h"
#include "formats/model_file.h"
#include "formats/scene/scene_file.h"
#include "formats/spring/smf.h"
#include "formats/supcom/scenario_writer.h"
#include "formats/supcom/scmap.h"

#include <highground/error.hpp>

#include <tbb/global_control.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <unistd.h>

namespace hg::formats {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, ByteSpan>;

void require(bool promise) {
    if (!promise) std::abort();
}

Storage pack_of(const Files& files) {
    std::vector<std::string> names;
    for (const auto& [name, bytes] : files) names.push_back(name);
    return {names, [files](const std::string& name) { return Bytes(files.at(name).begin(), files.at(name).end()); }};
}

/// The tests' sound file of a kind, to lie beside the input.
ByteSpan whole(const std::string& extension) {
    static std::map<std::string, Bytes> files;
    if (!files.contains(extension)) {
        const fs::path path = "seeds/whole." + extension;
        require(fs::exists(path));
        files[extension] = read_file(path);
    }
    return files[extension];
}

fs::path own_folder() {
    return fs::temp_directory_path() / fmt::format("highground-fuzz-{}", getpid());
}

/// For the readers that take no pack.
fs::path on_disk(ByteSpan input, const char* name = "input") {
    const fs::path file = own_folder() / name;
    std::ofstream(file, std::ios::binary).write(reinterpret_cast<const char*>(input.data()), ptrdiff_t(input.size()));
    return file;
}

/// Whatever a reader accepts must be fit to draw.
content::Map sound(content::Map map) {
    require(std::ranges::all_of(map.terrain.heights_m.values, [](float height) { return std::isfinite(height); }));
    require(map.terrain.cell_m > 0 && map.layers.size() <= content::max_layers);
    for (const content::Prop& prop : map.props)
        require(prop.kind < map.prop_kinds.size() && std::isfinite(glm::length(dvec3(prop.position_m))));
    for (const content::Decal& decal : map.decals) require(decal.kind < map.decal_kinds.size());
    for (const content::Marker& marker : map.markers) require(std::isfinite(glm::length(dvec2(marker.position_m))));
    return map;
}

content::Map sound_map(const fs::path& path, const Files& files, bool facts_only) {
    return sound(read_map(path, {.facts_only = facts_only, .storage = pack_of(files)}));
}

void sound_model(const fs::path& path, const Files& files) {
    content::validate(*read_model(path, {}, pack_of(files)));
}

void scmap(ByteSpan input) {
    require(std::ranges::equal(encode_scmap(parse_scmap(input, "a")), input));
    sound_map("a.scmap", {{"a.scmap", input}}, false);
}

/// The input is both of a map's Lua files. Then its first marker goes, its last moves, and one is added.
void scenario(ByteSpan input) {
    const Files files{{"a.scmap", whole("scmap")}, {"a_scenario.lua", input}, {"a_save.lua", input}};
    ScenarioEdits edits{.before = sound_map("a.scmap", files, true).markers};
    edits.height = edits.rise = [](vec2 place) { return float(place.x > 2); };
    edits.after.assign(edits.before.begin() + !edits.before.empty(), edits.before.end());
    if (!edits.after.empty()) edits.after.back().position_m = vec2(7);
    edits.after.push_back({content::MarkerKind::Start, "ARMY_16"});

    MapCopy copy{.scenario_file = "a_scenario.lua", .save_file = "a_save.lua"};
    copy.files[copy.scenario_file] = copy.files[copy.save_file] = Bytes(input.begin(), input.end());
    edit_scenario(copy, edits);
}

/// Either of the pair. Most of a whole .smf is its minimap, which is no more than texels, and is not decoded.
void smf(ByteSpan input) {
    const bool is_tiles = as_text(input).starts_with("spring tile");
    Bytes padded(input.size() + 700'000);
    std::ranges::copy(input, padded.begin());
    const ByteSpan map = is_tiles ? whole("smf") : padded, tiles = is_tiles ? input : whole("smt");
    sound_map("a.smf", {{"a.smf", map}}, true);

    const Smf parsed = parse_smf(map, "a");
    std::vector<ByteSpan> files;
    for (const Smf::TileFile& file : parsed.tile_files) files.push_back(tiles_of_smt(tiles, file.tile_count, "b"));
    assemble_tiles(parsed, files, "a");
}

void smd(ByteSpan input) {
    sound_map("a.smf", {{"a.smf", whole("smf")}, {"a.smd", input}}, true);
}

void mapinfo(ByteSpan input) {
    const char* name = input.size() % 4 == 0 ? "mapconfig/featureplacer/set.lua" : "mapinfo.lua";
    sound_map("a.smf", {{"a.smf", whole("smf")}, {name, input}}, true);
}

void archive(ByteSpan input) {
    const SharedFileTree tree = open_archive(on_disk(input));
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

void sound_image(ByteSpan input) {
    const content::Image image = decode_image(input, "a");
    require(!image.empty() && image.values.size() == size_t(image.size.x) * size_t(image.size.y));
}

void dds(ByteSpan input) {
    if (as_text(input).starts_with("DDS ")) sound_image(input);
}

/// TGA and BMP.
void bitmap(ByteSpan input) {
    if (as_text(input).starts_with("BM") || looks_like_tga(input)) sound_image(input);
}

/// A GeoTIFF's keys, raw samples, and the repair of both.
void heightmap(ByteSpan input) {
    const bool is_tiff = as_text(input).starts_with("II") || as_text(input).starts_with("MM");
    const char* name = is_tiff ? "a.tif" : input.size() % 8 == 4 ? "a.r32" : "a.raw";
    sound_map(name, {{name, input}}, false);
}

void gltf(ByteSpan input) {
    sound_model("a.gltf", {{"a.gltf", input}});
}

/// Any of a unit's three files.
void scm(ByteSpan input) {
    const std::string_view start = as_text(input).substr(0, 4);
    Files files{{"xy1_lod0.scm", whole("scm")}, {"xy1_walk.sca", whole("sca")}};
    files[start == "MODL" ? "xy1_lod0.scm" : start == "ANIM" ? "xy1_walk.sca" : "xy1_unit.bp"] = input;
    sound_model(files.contains("xy1_unit.bp") ? "xy1_unit.bp" : "xy1_lod0.scm", files);
}

void s3o(ByteSpan input) {
    sound_model("a.s3o", {{"a.s3o", input}});
}

void cube(ByteSpan input) {
    const content::ColorLut lut = read_cube_lut(input, "a");
    require(lut.size >= 2 && lut.values.size() == size_t(lut.size) * lut.size * lut.size);
    for (const vec3& value : lut.values) require(std::isfinite(glm::length(dvec3(value))));
}

void effect(ByteSpan input) {
    EffectDesc desc = read_effect("a.toml", {[](std::string_view) { return nullptr; },
                                             [](const fs::path&) { return Picture(); }, pack_of({{"a.toml", input}})});
    for (EmitterDesc& emitter : desc.emitters) emitter.count = std::min(emitter.count, 2);
    const content::BakedEffect baked = content::bake_effect(desc);
    require(std::isfinite(baked.reach_m) && std::isfinite(baked.duration_s));
}

/// A scene may name any file, so only inputs that stay in the fuzzer's own folder are tried.
void scene(ByteSpan input) {
    std::string text(as_text(input));
    std::erase_if(text, [](char letter) { return uint8_t(letter) <= ' '; });
    for (const char* way_out : {"..", "\\", "\"/", "'/"})
        if (text.find(way_out) != std::string::npos) return;
    read_scene(on_disk(input));
}

/// The benchmark's JSON, and after a zero byte the start of the one file that serves as its heights and its tables.
void benchmark(ByteSpan input) {
    const auto end = std::ranges::find(input, 0);
    Bytes table(end, input.end());
    table.resize(72);
    on_disk(table, "cove.files/table");
    static const fs::path model = on_disk(whole("scm"), "cove.files/a.scm");
    sound(stages::BenchmarkFiles(on_disk({input.begin(), end}, "cove.files/input")).read_map());
}

struct Target {
    std::string_view name;
    void (*read)(ByteSpan);
    std::string_view sources; ///< Under src/formats. The quoted words in them are its dictionary.
    std::string_view seeds;   ///< The extensions of the files that it starts from.
};

constexpr Target targets[] = {
    {"scmap", scmap, "supcom/supcom_map.cpp", "scmap"},
    {"scenario", scenario, "supcom/scenario.cpp", "lua"},
    {"smf", smf, "spring/features.cpp", "smf smt"},
    {"smd", smd, "spring/smd.cpp", "smd"},
    {"mapinfo", mapinfo, "spring", "lua"},
    {"archive", archive, "archives", "zip sdz sd7"},
    {"dds", dds, "images/dds.cpp", "dds"},
    {"bitmap", bitmap, "images/bmp.cpp", "tga"},
    {"heightmap", heightmap, "heightmap/tiff.cpp", "tif raw r16 r32"},
    {"gltf", gltf, "gltf", "gltf glb"},
    {"scm", scm, "supcom/blueprint_model.cpp", "scm sca bp"},
    {"s3o", s3o, "spring/s3o.cpp", "s3o"},
    {"cube", cube, "cube_lut.cpp", "cube"},
    {"effect", effect, "effect_file.cpp", "toml"},
    {"scene", scene, "scene", "toml"},
    {"benchmark", benchmark, "../api/import/benchmark_files.cpp", "json"},
};

const Target* chosen = nullptr;
thread_local bool is_reading = false; ///< libFuzzer's own blocks are not limited.

/// Prints the table and ends the program unless the environment names a row.
void choose_target() {
    const char* name = std::getenv("HIGHGROUND_FUZZ_TARGET");
    chosen = std::ranges::find(targets, name ? name : "", &Target::name);
    if (chosen != std::end(targets)) return;
    for (const Target& target : targets) fmt::print("{} {} {}\n", target.name, target.sources, target.seeds);
    std::exit(0);
}

} // namespace
} // namespace hg::formats

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
extern "C" {

void* __real__Znwm(size_t bytes);

/// No limit lets one block reach 2 GiB. Large blocks below that are sound, but filling them would take all the time, so
/// they fail as on a small machine.
void* __wrap__Znwm(size_t bytes) {
    hg::formats::require(bytes < size_t(2) << 30);
    if (hg::formats::is_reading && bytes > size_t(4) << 20) throw std::bad_alloc();
    return __real__Znwm(bytes);
}

int LLVMFuzzerInitialize(int*, char***) {
    using namespace hg::formats;
    static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    choose_target();
    fs::create_directories(own_folder());
    std::atexit([] { fs::remove_all(own_folder()); });
    fs::copy("seeds/cove.files", own_folder() / "cove.files");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace hg::formats;
    is_reading = true;
    const std::clock_t start = std::clock();
    bool is_kept = true;
    try {
        chosen->read({data, size});
    } catch (const hg::Error& error) {
        require(*error.what() != 0);
    } catch (const std::bad_alloc&) {
        is_kept = false;
    }
    is_reading = false;

    // The sanitisers cost up to ten times as much, so this stands for the second within which a file is refused.
    const double seconds = double(std::clock() - start) / CLOCKS_PER_SEC;
    require(seconds < 10);
    return is_kept && seconds < 0.02 ? 0 : -1;
}
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
