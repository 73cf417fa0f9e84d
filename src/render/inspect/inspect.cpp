#include "render/inspect/inspect.h"

#include "render/inspect/inspect.layout.h"
#include "render/inspect/shaders.h"

#include <algorithm>

namespace hg::render {
namespace {

struct Cell {
    uint32_t source = 0;
    int layer = -1;
    int level = -1;
    uint32_t style = glsl::show_stored;
    vec2 range{0, 1};
    gpu::Address source_on_device = 0; ///< If set, it holds the source.
};

constexpr int sheet_width = 1280;
constexpr size_t most_in_row = 8;

Cell cell_of(uint32_t texture, uint32_t style, vec2 range = {0, 1}) {
    return {.source = texture, .style = style, .range = range};
}

Cell layer_of(uint32_t texture, int layer, int level, uint32_t style) {
    return {.source = texture, .layer = layer, .level = level, .style = style};
}

void draw_cell(Graph& graph, Pass& pass, const Cell& cell, ImageId sheet, ivec2 corner, ivec2 size) {
    const gpu::Address source = cell.source_on_device ? cell.source_on_device : graph.stage(std::vector{cell.source});
    pass.dispatch(shaders::show_texture, size,
                  glsl::ShowTextureParams{source, cell.layer, cell.level, cell.style, cell.range, pass.write(sheet),
                                          corner, size});
}

/// In rows of that many. A sheet with nothing to show is left out.
void add_sheet(Graph& graph, Pass& pass, std::string_view name, std::vector<Cell> cells, size_t columns,
               double aspect = 1) {
    if (std::ranges::none_of(cells, [](const Cell& cell) { return cell.source != 0 || cell.source_on_device != 0; }))
        return;
    const ivec2 grid(columns, divide_up(cells.size(), columns));
    const double longer = std::min(sheet_width / grid.x, 1024);
    const ivec2 size = glm::max(ivec2(longer * glm::min(dvec2(aspect, 1 / aspect), 1.0)), 1);
    const ImageId sheet = graph.create_image(name, {size * grid, Format::Rgba8});
    cells.resize(size_t(grid.x) * size_t(grid.y));
    for (int i = 0; i < grid.x * grid.y; ++i)
        draw_cell(graph, pass, cells[size_t(i)], sheet, size * ivec2(i % grid.x, i / grid.x), size);
}

void add_pages(Graph& graph, Pass& pass, const glsl::Terrain& terrain, uint32_t page_count) {
    const int shown = int(std::min<size_t>(page_count, 3 * most_in_row));
    std::vector<Cell> albedos, normals, levels;
    for (int i = 0; i < shown; ++i) {
        const int slot = i * int(page_count) / shown;
        albedos.push_back(layer_of(terrain.albedo_pages, slot, 0, glsl::show_color));
        normals.push_back(layer_of(terrain.normal_pages, slot, 0, glsl::show_stored));
    }
    for (int level = 0; level < glsl::page_levels && shown > 0; ++level)
        levels.push_back(layer_of(terrain.albedo_pages, int(page_count) / 2, level, glsl::show_color));
    add_sheet(graph, pass, "albedo pages", albedos, most_in_row);
    add_sheet(graph, pass, "normal pages", normals, most_in_row);
    add_sheet(graph, pass, "page levels", levels, glsl::page_levels);
}

void add_ground_sources(Graph& graph, Pass& pass, const world::World& world) {
    const auto sample = [&](const gpu::Image& image) {
        return image ? pass.sample(graph.import_image("weights", image)) : 0;
    };
    const dvec2 size_m = world.heights.field().size_m();
    const Box bounds = world.heights.bounds();
    const world::Layers::MapWide& wide = world.layers.map_wide();
    for (const auto& [name, cell] : {
             std::pair("heights", cell_of(world.heights.image().texture(), glsl::show_grey,
                                          {bounds.low.y, bounds.high.y + 1e-3f})),
             std::pair("ground picture", cell_of(wide.picture, glsl::show_color)),
             std::pair("tint", cell_of(wide.tint, glsl::show_stored)),
             std::pair("grit", cell_of(sample(wide.grit), glsl::show_grey)),
         })
        add_sheet(graph, pass, name, {cell}, 1, size_m.x / size_m.y);

    const size_t count = std::min(world.layers.layers().size(), most_in_row);
    std::vector<Cell> layers(3 * count), decals;
    for (size_t i = 0; i < count; ++i) {
        const world::Layers::Layer& layer = world.layers.layers()[i];
        layers[i] = cell_of(layer.albedo, glsl::show_color);
        layers[count + i] = cell_of(layer.normal, glsl::show_stored);
        layers[2 * count + i] = cell_of(sample(layer.weights), glsl::show_grey);
    }
    add_sheet(graph, pass, "layers", layers, count);

    for (const world::Decals::Kind& kind : world.decals.kinds()) {
        const Cell cell =
            kind.albedo ? cell_of(kind.albedo, glsl::show_sprite) : cell_of(kind.normal, glsl::show_stored);
        if (cell.source != 0 && decals.size() < most_in_row &&
            std::ranges::count(decals, cell.source, &Cell::source) == 0)
            decals.push_back(cell);
    }
    add_sheet(graph, pass, "decals", decals, std::max<size_t>(decals.size(), 5));
}

void add_effect_sources(Graph& graph, Pass& pass, world::World& world, double time_s,
                        std::vector<glsl::Flipbook> flipbooks) {
    constexpr size_t most_effects = 5, most_flipbooks = 2;
    std::vector<Cell> tables, frames;
    const gpu::Address effects = world.effects.upload(time_s).effects;
    const size_t count = world.effects.effect_count(), shown = std::min(count, most_effects);
    for (size_t i = 0; i < shown; ++i) {
        using glsl::Effect;
        for (const size_t offset : {offsetof(Effect, birth), offsetof(Effect, color), offsetof(Effect, position),
                                    offsetof(Effect, rotation), offsetof(Effect, scale)}) {
            tables.push_back(cell_of(0, offset == offsetof(Effect, color) ? glsl::show_sprite : glsl::show_signed));
            tables.back().source_on_device = effects + (2 * i + 1) * count / (2 * shown) * sizeof(Effect) + offset;
        }
    }
    add_sheet(graph, pass, "particle tables", tables, 5, 2);

    std::ranges::sort(flipbooks, {}, [](const glsl::Flipbook& book) { return std::pair(!book.motion, book.color); });
    for (const glsl::Flipbook& book : std::span(flipbooks).first(std::min(flipbooks.size(), most_flipbooks))) {
        frames.insert(frames.end(), {cell_of(book.color, glsl::show_sprite), cell_of(book.normal, glsl::show_stored),
                                     cell_of(book.motion, glsl::show_stored)});
    }
    add_sheet(graph, pass, "flipbooks", frames, 3);
}

} // namespace

void add_frame_pictures(Graph& graph, const glsl::View& view, const Lighting& lighting, const TerrainDraw& terrain,
                        uint32_t page_count, const SceneImages& scene) {
    if (!graph.captures_outputs()) return;
    Pass& pass = graph.pass("inspect");
    const glsl::Lighting bound = lighting.bind(pass);
    const auto add_values = [&](std::string_view name, ivec2 size, uint32_t depths, bool is_wide) {
        const ImageId target = graph.create_image(name, {size, Format::R32F});
        pass.dispatch(shaders::show_lighting, size,
                      glsl::ShowLightingParams{bound, view, depths, is_wide, pass.write(target), size});
    };
    if (lighting.shadow_atlas[0]) {
        const ivec2 size(std::min(bound.shadows.size, 1024));
        add_values("near shadows", size, 0, false);
        add_values("wide shadows", size, 0, true);
    }
    if (lighting.visible_lamps) add_values("lamp counts", view.size, pass.sample(scene.depth), false);

    draw_cell(graph, pass, cell_of(pass.sample(scene.color), glsl::show_color),
              graph.create_image("radiance", {view.size, Format::Rgba8}), ivec2(0), view.size);

    std::vector<Cell> sky;
    sky.reserve(size_t(6) * glsl::sky_cube_levels);
    for (int i = 0; i < 6 * glsl::sky_cube_levels; ++i)
        sky.push_back(layer_of(bound.sky.cube, i % 6, i / 6, glsl::show_color));
    add_sheet(graph, pass, "sky levels", sky, 6);
    add_pages(graph, pass, terrain.bind(pass), page_count);
}

void add_source_pictures(Graph& graph, world::World& world, double time_s, std::vector<glsl::Flipbook> flipbooks,
                         uint32_t ui_atlas) {
    if (!graph.captures_outputs()) return;
    Pass& pass = graph.pass("inspect");
    add_ground_sources(graph, pass, world);
    add_effect_sources(graph, pass, world, time_s, std::move(flipbooks));
    add_sheet(graph, pass, "ui atlas", {cell_of(ui_atlas, glsl::show_stored)}, 1);
}

} // namespace hg::render
