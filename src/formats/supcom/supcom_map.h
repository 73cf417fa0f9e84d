#pragma once

#include "formats/map_package.h"
#include "formats/supcom/scmap.h"

namespace hg::formats {

content::Map read_supcom_map(MapPackage& package);

/// Whether the record becomes one of the map's decals or props, which keep the file's order.
bool is_shown(const Scmap::Decal& decal);
bool is_shown(const Scmap::Prop& prop);

/// How many strata the file's shader blends by masks.
size_t masked_strata(const Scmap& file);

} // namespace hg::formats
