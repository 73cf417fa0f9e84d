#pragma once

#include "render/common/graph_names.h"
#include "render/terrain/page_cache.h"
#include "world/world.h"

#include <highground/settings.hpp>

namespace hg::render {

/// Pages are baked this many at a time.
inline constexpr size_t pages_per_batch = 8;

/// The two arrays that hold all pages.
struct PageImages {
    ImageId albedo;
    ImageId normal;
};

/// Paints the pages, makes their mips, and stores them in their slots.
void add_page_bakes(Graph& graph, world::World& world, std::span<const Page> pages, const Settings& settings,
                    PageImages images);

} // namespace hg::render
