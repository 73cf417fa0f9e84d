// Pictures that say which material lies where on a heightmap.
#pragma once

#include "content/map.h"
#include "formats/storage.h"

#include <filesystem>

namespace hg::formats {

/// The pictures beside a heightmap that are named as its weight maps, in painting order.
std::vector<std::filesystem::path> find_weight_maps(const std::filesystem::path& heightmap, const Storage& storage);

/// Layers that want stand-ins: one for a grey picture, and one for each channel of a coloured one. The first layer
/// covers the whole map; it is added if the first picture is grey.
std::vector<content::Layer> read_weight_maps(const std::vector<std::filesystem::path>& pictures,
                                             const std::filesystem::path& heightmap, const Storage& storage);

} // namespace hg::formats
