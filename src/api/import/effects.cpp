#include <highground/import.hpp>

#include "api/import/input.h"
#include "formats/effect_file.h"
#include "procgen/effects/flipbooks.h"
#include "procgen/effects/library.h"

namespace hg {

EffectDesc load_effect(const std::filesystem::path& path, const ImportOptions& options) {
    return formats::read_effect(path, {built_in_flipbook,
                                       [&](const std::filesystem::path& file) { return load_picture(file, options); },
                                       api::storage_of(options)});
}

EffectDesc built_in_effect(std::string_view name) {
    return procgen::effect(name);
}

std::vector<std::string> built_in_effects() {
    return procgen::effect_names();
}

std::shared_ptr<const Flipbook> built_in_flipbook(std::string_view name) {
    return procgen::flipbook(name);
}

} // namespace hg
