#include <highground/import.hpp>

#include "api/import/input.h"
#include "formats/cube_lut.h"

namespace hg {

std::shared_ptr<const ColorLut> load_color_lut(const std::filesystem::path& path, const ImportOptions& options) {
    const content::ColorLut table = formats::read_cube_lut(api::storage_of(options).read(path), path.string());
    ColorLut lut{.size = table.size};
    lut.values.reserve(table.values.size());
    for (const vec3& value : table.values) lut.values.push_back({value.r, value.g, value.b});
    return std::make_shared<const ColorLut>(std::move(lut));
}

} // namespace hg
