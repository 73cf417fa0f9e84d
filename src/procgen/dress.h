#pragma once

#include "content/map.h"

namespace hg::procgen {

struct DressOptions {
    uint32_t seed = 1;
    std::optional<size_t> prop_count; ///< Exact; by default as many as look natural, up to a million.
};

/// Gives a heightmap what it lacks, from its slopes, heights and streams: a sea if the heights suggest one, layers
/// with tint and grit, and woods and rocks, which leave the starts open. Whatever the map has is kept.
void dress_heightmap(content::Map& map, const DressOptions& options = {});

/// A coarse map-wide tint that darkens gullies and the floors of woods, and lightens crests and scree.
content::SharedImage make_relief_tint(const content::Map& map);

} // namespace hg::procgen
