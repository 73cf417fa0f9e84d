#include "render/terrain/bake.h"

#include "content/game_look.h"
#include "render/common/apron.h"
#include "render/common/mips.h"
#include "render/terrain/bake.layout.h"
#include "render/terrain/shaders.h"

#include <highground/ground.hpp>

namespace hg::render {
namespace {

using glsl::page_border, glsl::page_levels, glsl::page_size;

static_assert(std::size(glsl::StorePagesParams{}.slots) == pages_per_batch);
static_assert(uint32_t(content::LayerBlend::Height) == glsl::blend_height &&
              uint32_t(content::LayerBlend::Alpha) == glsl::blend_alpha &&
              uint32_t(content::LayerBlend::Detail) == glsl::blend_detail);

// A page is filtered once here and again when it is shown, so it takes its pictures a little sharper than is safe.
constexpr float sharpening_lod = -0.5f;

/// Where one page lies on the map.
struct PageFrame {
    PageFrame(PageKey key, double cell_m)
        : texel_m(key.side_cells() * cell_m / glsl::page_inner_size),
          corner_m(dvec2(key.at) * key.side_cells() * cell_m - page_border * texel_m) {}

    /// Of a picture of that size whose one repeat is that long.
    float lod(ivec2 size, dvec2 repeat_m) const {
        const dvec2 texels = dvec2(size) / glm::abs(repeat_m) * texel_m;
        return float(std::log2(std::max(texels.x, texels.y))) + sharpening_lod;
    }

    glsl::PagePicture picture(uint32_t texture, ivec2 size, dvec2 repeat_m) const {
        const dvec2 start = corner_m / repeat_m, whole = glm::floor(start);
        return {whole, start - whole, texel_m / repeat_m, texture, lod(size, repeat_m)};
    }

    double texel_m;
    dvec2 corner_m; ///< Of its first texel, which is in the border.
};

struct PageDecals {
    std::vector<glsl::PageDecal> decals;
    std::vector<uint32_t> bins;
};

using Stamps = std::vector<const world::Decals::Stamp*>;

/// For each page, those that show in it. One look at each stamp serves all pages, since there may be very many.
std::vector<Stamps> find_stamps(const world::World& world, std::span<const Page> pages, const Settings& settings) {
    struct Square {
        vec3 middle;
        float half_side_m;
        float texel_m;
    };
    std::vector<Square> squares;
    Box all;
    float finest_texel_m = infinity;
    for (const Page& page : pages) {
        const PageFrame frame(page.key, world.heights.field().cell_m);
        const double half_m = page_size * frame.texel_m / 2;
        const Square square{
            {frame.corner_m.x + half_m, 0, frame.corner_m.y + half_m}, float(half_m), float(frame.texel_m)};
        squares.push_back(square);
        all.add(square.middle - square.half_side_m);
        all.add(square.middle + square.half_side_m);
        finest_texel_m = std::min(finest_texel_m, square.texel_m);
    }

    std::vector<Stamps> found(pages.size());
    if (!settings.decals) return found;
    for (const world::Decals::Stamp& stamp : world.decals.stamps()) {
        // What is smaller than a texel stops costing anything.
        const Box& box = stamp.bounds_m;
        const float size_m = std::max(box.high.x - box.low.x, box.high.z - box.low.z);
        if (size_m < finest_texel_m || !all.reaches_on_map(box.low, size_m)) continue;
        for (size_t i = 0; i < squares.size(); ++i) {
            if (size_m >= squares[i].texel_m && box.reaches_on_map(squares[i].middle, squares[i].half_side_m))
                found[i].push_back(&stamp);
        }
    }
    return found;
}

PageDecals list_decals(const world::World& world, const Stamps& stamps, const PageFrame& frame) {
    constexpr int bin_count = glsl::decal_bins * glsl::decal_bins;
    PageDecals result;
    std::array<std::vector<uint32_t>, bin_count> bins;
    result.decals.reserve(stamps.size());
    for (const world::Decals::Stamp* stamp : stamps) {
        const Box& bounds = stamp->bounds_m;
        const content::Decal& decal = stamp->decal;
        const glm::dmat2 axes(decal.u_axis_m, decal.v_axis_m);
        if (glm::determinant(axes) == 0) continue;

        const auto bin_of = [&](vec3 point) {
            const dvec2 texel = (dvec2(point.x, point.z) - frame.corner_m) / frame.texel_m;
            return ivec2(glm::clamp(texel, 0.0, page_size - 1.0)) / glsl::decal_bin_size;
        };
        const ivec2 first = bin_of(bounds.low), last = bin_of(bounds.high);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x)
                bins[size_t(y) * glsl::decal_bins + size_t(x)].push_back(uint32_t(result.decals.size()));
        }

        const glm::dmat2 inverse = glm::inverse(axes);
        const world::Decals::Kind& kind = world.decals.kinds()[decal.kind];
        const dvec2 size_m(glm::length(axes[0]), glm::length(axes[1])), repeat_m = size_m / dvec2(decal.repeats);
        const auto lod_of = [&](uint32_t picture) {
            return picture ? frame.lod(world.textures.size(picture), repeat_m) : 0;
        };
        const vec2 feather = glm::max(decal.feather, vec2(0.5 * frame.texel_m / size_m));
        result.decals.push_back({
            .start = inverse * (frame.corner_m - decal.corner_m),
            .across = inverse[0] * frame.texel_m,
            .down = inverse[1] * frame.texel_m,
            .repeats = decal.repeats,
            .tint = decal.tint,
            .feather = feather,
            .albedo = kind.albedo,
            .normal = kind.normal,
            .albedo_lod = lod_of(kind.albedo),
            .normal_lod = lod_of(kind.normal),
            .glow = kind.glow,
            .is_stain = std::min(decal.feather.x, decal.feather.y) >= stain_feather,
        });
    }

    result.bins.assign(bin_count + 1, bin_count + 1);
    for (size_t i = 0; i < bin_count; ++i) {
        result.bins.insert(result.bins.end(), bins[i].begin(), bins[i].end());
        result.bins[i + 1] = uint32_t(result.bins.size());
    }
    return result;
}

uint32_t sample_weights(Graph& graph, Pass& pass, const gpu::Image& weights) {
    return weights ? pass.sample(graph.import_image("weights", weights)) : 0;
}

std::vector<glsl::PageLayer> list_layers(Graph& graph, Pass& pass, const world::World& world, const PageFrame& frame) {
    std::vector<glsl::PageLayer> layers;
    for (const auto& [source, albedo, normal, weights] : world.layers.layers()) {
        glsl::PageLayer& layer = layers.emplace_back(glsl::PageLayer{
            .albedo = frame.picture(albedo, world.textures.size(albedo), source.albedo_repeat_m),
            .normal = frame.picture(normal, world.textures.size(normal),
                                    source.scattered ? source.albedo_repeat_m : source.normal_repeat_m),
            .tint = source.tint,
            .blend = uint32_t(source.blend),
            .specular = source.specular,
            .glow = source.glow,
            .is_scattered = source.scattered,
            .weights = sample_weights(graph, pass, weights),
            .weights_lod = frame.lod(weights.desc().size, world.heights.field().size_m()),
            .repeats_per_m = 1 / source.albedo_repeat_m.y,
        });
        // A software device reads one level in under half the time of two, and these are read three times or more.
        if (source.scattered && graph.device().capabilities().is_cpu) {
            for (float* lod : {&layer.albedo.lod, &layer.normal.lod, &layer.weights_lod})
                *lod = std::floor(*lod + 0.25f);
        }
    }
    return layers;
}

glsl::BakeParams bind_page(Graph& graph, Pass& pass, world::World& world, PageKey key, const Stamps& stamps,
                           const Settings& settings) {
    const content::Heightfield& field = world.heights.field();
    const PageFrame frame(key, field.cell_m);
    const PageDecals decals = list_decals(world, stamps, frame);

    // The material map's margin of half a cell must hold the weights' filtering.
    const double cell_texels =
        std::min(field.size_m().x, field.size_m().y) / world::Layers::material_cells / frame.texel_m;
    const int material_level =
        std::clamp(int(std::ceil(std::log2(4 / cell_texels))), 0, world::Layers::material_levels - 1);

    const world::Layers::MapWide& wide = world.layers.map_wide();
    const auto map_picture = [&](uint32_t texture) {
        return glsl::MapPicture{texture, frame.lod(world.textures.size(texture), field.size_m())};
    };
    const content::GameLook* game = settings.look == MapLook::Game ? world.map->game_look.get() : nullptr;
    return {
        .layers = graph.stage(list_layers(graph, pass, world, frame)),
        .material_map = world.layers.material_map(material_level),
        .decals = graph.stage(decals.decals),
        .decal_bins = graph.stage(decals.bins),
        .cells = frame.picture(world.heights.image().texture(), ivec2(1), dvec2(field.cell_m)),
        .grain = frame.picture(0, ivec2(1), dvec2(world.map->detail_scale)),
        .cell_count = field.cells(),
        .cell_m = float(field.cell_m),
        .material_side = world::Layers::material_cells >> material_level,
        .layer_count = uint32_t(world.layers.layers().size()),
        .half_range_weights = world.layers.half_range_weights(),
        .picture = map_picture(wide.picture),
        .tint = map_picture(wide.tint),
        .grit = {sample_weights(graph, pass, wide.grit), frame.lod(wide.grit.desc().size, field.size_m())},
        .specular = map_picture(wide.specular),
        .emission = map_picture(game ? 0 : wide.emission),
        .mixes_as_game = game != nullptr,
        .shine_from_alpha = game && game->shader == content::GameLook::Shader::SupCom ? vec2(1, -1) : vec2(0, 1),
        .has_grain =
            wide.grit || !decals.decals.empty() ||
            std::ranges::any_of(world.layers.layers(), [](const auto& layer) { return layer.source.scattered; }),
        .has_trees = std::ranges::any_of(world.map->prop_kinds, is_tree),
        .sea_level_m = world.map->water ? world.map->water->level_m : -1e9f,
    };
}

/// One batch of pages, one below the other.
struct Scratch {
    ImageId albedo;
    ImageId relief;
    BufferId encoded;
};

/// Block formats cannot be written by shaders, nor sRGB on most devices, so the albedo goes through a buffer.
void add_store(Graph& graph, std::span<const Page> batch, const Scratch& scratch, PageImages images) {
    const Format format = graph.desc(images.albedo).format;
    const auto page_bytes = [&](int level) { return gpu::byte_size(format, ivec2(page_size >> level)); };

    Pass& encode = graph.pass("terrain.encode pages");
    Pass& copy = graph.pass("terrain.store pages");
    size_t offset = 0;
    for (int level = 0; level < page_levels; ++level) {
        glsl::StorePagesParams params{encode.write(scratch.encoded) + offset, encode.sample(scratch.albedo),
                                      encode.sample(scratch.relief), encode.write(images.normal, level), level};
        for (size_t i = 0; i < batch.size(); ++i, offset += page_bytes(level)) {
            params.slots[i] = batch[i].slot;
            copy.copy(scratch.encoded, offset, images.albedo, {.mip = level, .layer = int(batch[i].slot)});
        }
        encode.dispatch({shaders::store_pages, {format == Format::Bc7Srgb}},
                        uvec3(ivec2(page_size >> level) / 4, batch.size()), params);
    }
}

} // namespace

void add_page_bakes(Graph& graph, world::World& world, std::span<const Page> pages, const Settings& settings,
                    PageImages images) {
    if (pages.empty()) return;
    std::vector<ImageId> weights;
    for (const gpu::Image* image : world.layers.take_stale_mips())
        weights.push_back(graph.import_image("weights", *image));
    add_mips(graph, "terrain.weight mips", weights);

    const ivec2 size(page_size, page_size * pages_per_batch);
    const Scratch scratch{
        graph.create_image("page albedo", {.size = size, .format = Format::Rgba16F, .mips = page_levels}),
        graph.create_image("page relief", {.size = size, .format = Format::Rgba8, .mips = page_levels}),
        graph.create_buffer("encoded pages", 2 * gpu::byte_size(graph.desc(images.albedo).format, size)),
    };
    const std::vector<Stamps> stamps = find_stamps(world, pages, settings);
    const glsl::Apron apron = describe_apron(world, settings);
    for (size_t first = 0; first < pages.size(); first += pages_per_batch) {
        const std::span<const Page> batch = pages.subspan(first, std::min(pages_per_batch, pages.size() - first));
        Pass& pass = graph.pass("terrain.bake pages");
        for (size_t i = 0; i < batch.size(); ++i) {
            glsl::BakeParams params = bind_page(graph, pass, world, batch[i].key, stamps[first + i], settings);
            params.apron = apron;
            params.albedo = pass.write(scratch.albedo);
            params.relief = pass.write(scratch.relief);
            params.first_row = int(i) * page_size;
            pass.dispatch(shaders::bake, ivec2(page_size), params);
        }
        add_mips(graph, "terrain.page mips", std::array{scratch.albedo, scratch.relief}, int(batch.size()) * page_size);
        add_store(graph, batch, scratch, images);
    }
}

} // namespace hg::render
