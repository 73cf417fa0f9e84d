#include "render/terrain/terrain.h"

#include "render/terrain/apron_nodes.h"
#include "render/terrain/bake.h"
#include "world/fixed_point.h"

namespace hg::render {
namespace {

using glsl::page_border, glsl::page_inner_size, glsl::page_size;

constexpr int least_slots = 32;
constexpr size_t remembered_choices = 4; // Of patches: enough for a split screen.
constexpr float sampler_anisotropy = 4;

// However much an edit spoils, it is sharp again after about this many frames.
constexpr size_t frames_to_sharpen = 7;

// Each takes a software device as long as a whole coarse frame. Fewer could not cover a map and its apron.
constexpr size_t pages_while_moving_on_cpu = 4;

/// A software device decodes BC7 over twenty times more slowly than it reads plain texels.
gpu::ImageDesc pages_desc(const gpu::Device& device, size_t budget_bytes) {
    const Format format = device.capabilities().is_cpu ? Format::Rgba8Srgb : Format::Bc7Srgb;
    const ivec2 size(page_size);
    const size_t page_bytes = (gpu::byte_size(format, size) + gpu::byte_size(Format::Rgba8, size)) * 4 / 3;
    const size_t slots =
        std::clamp<size_t>(budget_bytes / page_bytes, least_slots, size_t(device.capabilities().max_image_layers));
    return {size, format, gpu::Usage::Sampled, glsl::page_levels, int(slots)};
}

PatchOptions patch_options(const world::World& world, const glsl::View& view, const Settings& settings) {
    const std::optional<content::Water>& water = world.map->water;
    // A map from above often spans a power of two of pixels, which pages would just miss by their borders.
    constexpr float top_texel_px = 1.01f * page_size / page_inner_size;
    PatchOptions options{
        .texel_px = view.pixel_m.y == 0 ? top_texel_px : 1,
        .finest_texel_m = world.layers.finest_texel_m() * 1.01f,
        .anisotropy = settings.anisotropy && !world.device.capabilities().is_cpu ? sampler_anisotropy : 1,
        .hidden_below_m = world.map->void_below_m.value_or(-infinity),
        .tests_frustum = settings.culling,
    };
    if (settings.water && water && water->opaque)
        options.hidden_below_m = std::max(options.hidden_below_m, water->level_m);
    return options;
}

bool is_generated(const world::Layers& layers) {
    const auto is_authors = [](const world::Layers::Layer& layer) {
        return layer.albedo != 0 && !layer.source.scattered;
    };
    return layers.map_wide().picture == 0 && !layers.layers().empty() && layers.layers()[0].source.scattered &&
           std::ranges::none_of(layers.layers(), is_authors);
}

PatchSelection select_within(const world::Heights& heights, const PatchView& view, PatchOptions options,
                             size_t max_pages) {
    for (;; options.texel_px *= 1.25f, options.finest_texel_m *= 1.25f) {
        PatchSelection selection = select_patches(heights, view, options);
        if (selection.pages.size() <= max_pages) return selection;
    }
}

/// Overwrites what an earlier frame left in the patches.
void point_at_pages(PatchSelection& selection, std::span<const Page> shown, dvec2 origin_cells, double cell_m) {
    constexpr double inner = double(page_inner_size) / page_size, border = double(page_border) / page_size;
    std::vector<vec3> offsets_and_scales;
    offsets_and_scales.reserve(shown.size());
    for (const auto& [key, slot] : shown) {
        offsets_and_scales.emplace_back((origin_cells / key.side_cells() - dvec2(key.at)) * inner + border,
                                        inner / (key.side_cells() * cell_m));
    }
    for (size_t i = 0; i < selection.patches.size(); ++i) {
        const uint32_t page = selection.page_of_patch[i];
        glsl::Patch& patch = selection.patches[i];
        patch.page_offset = offsets_and_scales[page];
        patch.page_scale = offsets_and_scales[page].z;
        patch.page_and_wall = (patch.page_and_wall & ~0xFFFFu) | shown[page].slot;
    }
}

} // namespace

Terrain::Terrain(const world::World& world, size_t budget_bytes)
    : albedo_pages_(world.device, pages_desc(world.device, budget_bytes)),
      normal_pages_(world.device, {ivec2(page_size), Format::Rgba8, gpu::Usage::Storage, glsl::page_levels,
                                   albedo_pages_.desc().layers}),
      cache_(uint32_t(albedo_pages_.desc().layers), world.heights.tree().root_level() + apron_levels) {}

size_t Terrain::forget_changes(const world::World& world, const Settings& settings) {
    const size_t resident = cache_.resident_count();
    const std::pair bakes_with(settings.decals, settings.look);
    if (std::exchange(baked_with_, bakes_with) != bakes_with) cache_.forget(dvec2(-infinity), dvec2(infinity));

    const dvec2 cells = world.heights.field().cells();
    const glsl::Apron apron = describe_apron(world, settings);
    if (std::exchange(apron_, apron) != apron)
        cache_.forget_if([&](dvec2 low, dvec2 high) { return leaves_map(low, high, cells); });

    const double cell_m = world.heights.field().cell_m;
    const std::array logs{&world.heights.changes(), &world.layers.changes(), &world.decals.changes()};
    for (size_t i = 0; i < logs.size(); ++i) {
        for (const Box& region : logs[i]->catch_up(revisions_[i])) {
            const dvec2 first = dvec2(region.low.x, region.low.z) / cell_m,
                        last = dvec2(region.high.x, region.high.z) / cell_m;
            cache_.forget(first, last);
            if (apron.reach == 0 || logs[i] == &world.decals.changes()) continue;
            cache_.forget_if([&](dvec2 low, dvec2 high) {
                if (!leaves_map(low, high, cells)) return false;
                const auto [from, to] = sources_of(low, high, cells);
                return touch(from, to, first, last);
            });
        }
    }
    return resident - cache_.resident_count();
}

PatchSelection& Terrain::select(const world::World& world, const glsl::View& view, const PatchOptions& options) {
    const Question question{{world.heights, view}, options, world.heights.changes().revision()};
    const auto known = std::ranges::find(recent_, question, &Choice::first);
    if (known != recent_.end()) {
        recent_.splice(recent_.begin(), recent_, known);
    } else {
        recent_.emplace_front(question,
                              select_within(world.heights, question.view, question.options, cache_.max_wanted() - 1));
        if (recent_.size() > remembered_choices) recent_.pop_back();
    }
    return recent_.front().second;
}

TerrainDraw Terrain::add(Graph& graph, world::World& world, const glsl::View& view, const Settings& settings,
                         bool finishes_pages, FrameStats& stats) {
    const bool was_edited = forget_changes(world, settings) > 0;
    PatchOptions options = patch_options(world, view, settings);
    // Pictures of the map alone are spared it. In perspective it is always there, so that tiles and frames agree.
    if (view.pixel_m.y > 0 || may_see_apron(world.heights, apron_, view)) options.apron = apron_;
    const auto is_same = [now = PatchView(world.heights, view)](const auto& choice) {
        return choice.first.view == now;
    };
    const bool has_moved = !recent_.empty() && std::ranges::none_of(recent_, is_same);
    PatchSelection& selection = select(world, view, options);
    const size_t usual = has_moved && world.device.capabilities().is_cpu ? pages_while_moving_on_cpu : pages_per_batch;
    const PagePlan plan = cache_.plan(selection.pages, finishes_pages ? SIZE_MAX : std::max(bake_budget_, usual));
    if (!finishes_pages && (was_edited || plan.pending == 0))
        bake_budget_ = divide_up(size_t(plan.pending), frames_to_sharpen);

    const PageImages images{graph.import_image("albedo pages", albedo_pages_),
                            graph.import_image("normal pages", normal_pages_)};
    add_page_bakes(graph, world, plan.bakes, settings, images);

    const content::Heightfield& field = world.heights.field();
    const dvec3 origin = world::from_fixed(view.origin);
    const dvec2 origin_cells = dvec2(origin.x, origin.z) / field.cell_m;
    point_at_pages(selection, plan.shown, origin_cells, field.cell_m);
    stats.terrain_patches += uint32_t(selection.patches.size());
    stats.triangles += selection.patches.size() * 2 * glsl::patch_quads * glsl::patch_quads;
    stats.baked_pages += uint32_t(plan.bakes.size());
    stats.pending_pages += plan.pending;
    stats.resident_pages = uint32_t(cache_.resident_count());

    // A camera far outside the map keeps the rest of its distance in the remainder.
    constexpr double steps_per_cell = 1 << glsl::patch_fraction_bits;
    const dvec2 origin_corner = glm::round(glm::clamp(origin_cells, dvec2(0), dvec2(field.cells())) * steps_per_cell);
    return {
        .values = {.patches = graph.stage(selection.patches),
                   .patch_count = uint32_t(selection.patches.size()),
                   .heights = world.heights.image().texture(),
                   .cells = field.cells(),
                   .origin_corner = origin_corner,
                   .origin_rest_m = (origin_cells - origin_corner / steps_per_cell) * field.cell_m,
                   .cell_m = float(field.cell_m),
                   .origin_height_m = float(origin.y),
                   .wall_foot_m = world.heights.tree().root().low_m,
                   .void_below_m = world.map->void_below_m.value_or(-std::numeric_limits<float>::max()),
                   .is_generated = is_generated(world.layers),
                   .apron = options.apron},
        .albedo_pages = images.albedo,
        .normal_pages = images.normal,
    };
}

} // namespace hg::render
