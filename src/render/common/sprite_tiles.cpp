#include "render/common/sprite_tiles.h"

#include "render/common/prefix_sum.h"
#include "render/common/shaders.h"

#include <bit>
#include <cstring>

namespace hg::render {
namespace {

using glsl::SpriteCounts;

constexpr uint32_t max_entries = 1 << 25;

// The length of sorted runs after each round.
constexpr std::array<uint32_t, 4> merged_runs{32, 256, 4096, max_entries};

uint32_t tile_count(const glsl::SpriteTiles& tiles) {
    return uint32_t(tiles.size.x * tiles.size.y);
}

} // namespace

SpriteTiles::SpriteTiles(Graph& graph, std::string name, ivec2 size_px, uint32_t sprite_capacity,
                         std::shared_ptr<SpriteBudget> budget)
    : graph_(graph), name_(std::move(name)), budget_(std::move(budget)),
      sizes_{.size = divide_up(size_px, glsl::sprite_tile_px),
             .sprite_capacity = sprite_capacity,
             .entry_capacity = std::min(std::max(budget_->entries, 2 * sprite_capacity), max_entries)},
      counts_(graph.create_buffer(name_ + " counts", sizeof(SpriteCounts))),
      footprints_(graph.create_buffer(name_ + " footprints", sprite_capacity * sizeof(glsl::Footprint))),
      starts_(graph.create_buffer(name_ + " tile starts", (tile_count(sizes_) + 1) * sizeof(uint32_t))),
      entries_(graph.create_buffer(name_ + " entries", sizes_.entry_capacity * sizeof(uint64_t))),
      tile_of_entry_(graph.create_buffer(name_ + " entry tiles", sizes_.entry_capacity * sizeof(uint32_t))) {
    Pass& pass = graph.pass(name_ + ".clear");
    pass.assign(counts_, SpriteCounts{glsl::empty_work_list, glsl::empty_work_list, glsl::empty_work_list});
    pass.fill(starts_, 0);
}

glsl::SpriteTiles SpriteTiles::bind_footprints(Pass& pass) const {
    glsl::SpriteTiles tiles = sizes_;
    tiles.footprints = pass.write(footprints_);
    tiles.counts = pass.read(counts_);
    return tiles;
}

glsl::SpriteTiles SpriteTiles::bind_lists(Pass& pass) const {
    glsl::SpriteTiles tiles = sizes_;
    tiles.footprints = pass.read(footprints_);
    tiles.counts = pass.read(counts_);
    tiles.starts = pass.read(starts_);
    tiles.entries = pass.read(entries_);
    return tiles;
}

void SpriteTiles::add_listing() {
    const BufferId large = graph_.create_buffer(name_ + " large", sizes_.sprite_capacity * sizeof(uint32_t));
    const BufferId listed = graph_.create_buffer(name_ + " listed", tile_count(sizes_) * sizeof(uint32_t));
    const auto dispatch = [&](Pass& pass, glsl::ListSpritesParams params, bool takes_large) {
        params.takes_large = takes_large;
        pass.dispatch_indirect(shaders::list_sprites, counts_,
                               takes_large ? offsetof(SpriteCounts, large) : offsetof(SpriteCounts, sprites), params);
    };

    for (const bool takes_large : {false, true}) {
        Pass& pass = graph_.pass(name_ + ".count");
        glsl::ListSpritesParams params{sizes_, pass.write(large), pass.write(starts_)};
        params.tiles.footprints = pass.read(footprints_);
        params.tiles.counts = pass.write(counts_);
        dispatch(pass, params, takes_large);
        if (takes_large) pass.fill(listed, 0);
    }
    add_prefix_sum(graph_, name_ + ".count", starts_, tile_count(sizes_) + 1, counts_, offsetof(SpriteCounts, entries),
                   glsl::sprite_group_size);

    Pass& pass = graph_.pass(name_ + ".list");
    pass.write(entries_);
    const glsl::ListSpritesParams params{bind_lists(pass), pass.read(large), pass.write(listed),
                                         pass.write(tile_of_entry_)};
    for (const bool takes_large : {false, true}) dispatch(pass, params, takes_large);
}

void SpriteTiles::add_sort() {
    BufferId sorted = graph_.create_buffer(name_ + " sorted entries", sizes_.entry_capacity * sizeof(uint64_t));
    uint32_t run = 1;
    for (const uint32_t merged_run : merged_runs) {
        Pass& pass = graph_.pass(name_ + ".sort");
        pass.dispatch_indirect(
            shaders::sort_sprites, counts_, offsetof(SpriteCounts, entries),
            glsl::SortSpritesParams{bind_lists(pass), pass.read(tile_of_entry_), pass.write(sorted), run, merged_run});
        std::swap(entries_, sorted);
        run = merged_run;
    }
}

void SpriteTiles::add_lists(std::shared_ptr<FrameStats> stats) {
    add_listing();
    add_sort();
    const auto respond = [sizes = sizes_, budget = budget_, stats = std::move(stats)](ByteSpan bytes) {
        SpriteCounts counts;
        std::memcpy(static_cast<void*>(&counts), bytes.data(), sizeof(counts));
        const uint32_t sprites = counts.sprites.count, entries = counts.entries.count;
        stats->sprites += sprites;
        stats->sprite_entries += entries;
        stats->overflows += sprites - std::min(sprites, sizes.sprite_capacity);
        stats->overflows += entries - std::min(entries, sizes.entry_capacity);
        while (budget->entries < max_entries && entries > budget->entries / 2) budget->entries *= 2;
    };
    graph_.read_back(counts_, 0, sizeof(SpriteCounts), respond);
}

} // namespace hg::render
