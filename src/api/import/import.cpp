#include <highground/import.hpp>

#include "api/import/input.h"
#include "formats/map_file.h"
#include "formats/model_file.h"
#include "procgen/dress.h"
#include "procgen/stand_ins.h"

namespace hg {
namespace {

namespace fs = std::filesystem;

formats::MapOptions map_options(const ImportOptions& options) {
    return {.game_folders = options.game_folders, .heightmap = options.heightmap, .storage = api::storage_of(options)};
}

} // namespace

Map load_map(const fs::path& path, const ImportOptions& options) {
    content::Map map = formats::read_map(path, map_options(options));
    if (map.info.format == "heightmap") procgen::dress_heightmap(map);
    procgen::add_stand_ins(map);
    return Map(std::make_shared<const content::Map>(std::move(map)));
}

Model load_model(const fs::path& path, const ImportOptions& options) {
    return Model(formats::read_model(path, options.game_folders, api::storage_of(options)));
}

FileInfo inspect(const fs::path& path, const ImportOptions& options) {
    if (formats::is_model_file(path))
        return formats::read_model(path, options.game_folders, api::storage_of(options))->info;
    formats::MapOptions facts = map_options(options);
    facts.facts_only = true;
    return formats::read_map(path, facts).info;
}

} // namespace hg
