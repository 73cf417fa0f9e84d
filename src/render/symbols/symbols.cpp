#include "render/symbols/symbols.h"

#include "render/symbols/shaders.h"
#include "render/symbols/symbols.layout.h"

#include <bit>

namespace hg::render {
namespace {

// Odd rounds keep icons, and even ones drop those that are crowded by them.
constexpr int thinning_rounds = 5;

bool needs_bars(const world::Roles& roles, const glsl::Tables& tables) {
    const bool has_wear = tables.unit_states_in_use & (glsl::unit_damage_mask | glsl::unit_unbuilt_mask);
    return roles.most_bars() >= (has_wear ? Bars::WhenNeeded : Bars::Always);
}

/// Its cells are those of the whole picture, so that tiles agree.
glsl::IconGrid grid_around(Rect part, int icon_px) {
    const float widest_px = glsl::icon_width_px(float(icon_px), glsl::top_icon_priority);
    const int cell_px = divide_up(int(widest_px) + 2, 2 * glsl::icon_reach_cells);
    const int margin = glsl::icon_reach_cells + thinning_rounds * glsl::crowd_reach_cells;
    const ivec2 first = part.offset / cell_px - margin;
    return {.first_px = first * cell_px,
            .size = divide_up(part.end(), cell_px) + margin - first,
            .cell_px = cell_px,
            .icon_px = float(icon_px)};
}

size_t area(ivec2 size) {
    return size_t(size.x) * size_t(size.y);
}

/// All but its buffers and images.
glsl::SymbolParams describe_symbols(const world::Roles& roles, const SymbolsRequest& request) {
    const auto& [tables, viewpoint, part, layer, settings] = request;
    const bool shows = tables.unit_count > 0 && (layer == Layer::Color || layer == Layer::Class);
    return {.tables = tables,
            .grid = grid_around(part, settings.icon_px),
            .view = viewpoint.view({ivec2(0), viewpoint.size}, 0),
            .part_offset = part.offset,
            .part_size = part.size,
            .focus_m = float(viewpoint.focus_m),
            .has_icons = shows && settings.icons && roles.has_icons(),
            .has_bars = shows && settings.bars && needs_bars(roles, tables),
            .icon_class = layer == Layer::Class ? uint32_t(SurfaceClass::Icon) : 0};
}

/// Describes the icon of each cell that has a bid, and marks as neighbours those that a crowd has room for.
BufferId add_icon_list(Graph& graph, glsl::SymbolParams params, BufferId keys, BufferId neighbours) {
    const size_t cells = area(params.grid.size);
    const BufferId icons = graph.create_buffer("icons", cells * sizeof(glsl::Icon));
    Pass& list = graph.pass("symbols.list");
    params.grid.keys = list.read(keys);
    params.grid.icons = list.write(icons);
    list.dispatch(shaders::list_icons, params.grid.size, params);

    BufferId thinned = graph.create_buffer("thinned icon keys", cells * sizeof(uint32_t));
    for (int round = 1; round <= thinning_rounds; ++round) {
        Pass& thin = graph.pass("symbols.thin");
        params.is_last_round = round == thinning_rounds;
        params.grid.keys = thin.read(keys);
        params.grid.icons = thin.read(icons);
        params.grid.neighbours = thin.write(neighbours);
        params.thinned = thin.write(thinned);
        thin.dispatch(shaders::thin_icons, params.grid.size, params);
        std::swap(keys, thinned);
    }
    return icons;
}

} // namespace

glsl::Tables add_dwindling(Graph& graph, world::Roles& roles, const SymbolsRequest& request) {
    glsl::Tables tables = request.tables;
    glsl::SymbolParams params = describe_symbols(roles, request);
    if (!params.has_icons) return tables;
    params.roles = roles.upload(graph.device());

    // Powers of two let frames reuse each other's buffers.
    const BufferId units = graph.create_buffer("dwindled units", std::bit_ceil(tables.unit_count) * sizeof(glsl::Unit));
    Pass& pass = graph.pass("symbols.dwindle");
    tables.units = params.dwindled = pass.write(units);
    pass.dispatch(shaders::dwindle_units, size_t(tables.unit_count), params);
    graph.read_in_later_passes(units);
    return tables;
}

DrawnIcons add_symbols(Graph& graph, world::Roles& roles, const SymbolsRequest& request, ImageId picture) {
    glsl::SymbolParams params = describe_symbols(roles, request);
    const bool has_icons = params.has_icons, has_bars = params.has_bars;
    if (!has_icons && !has_bars) return {};
    params.roles = roles.upload(graph.device());
    const Rect part = request.part;

    Pass& clear = graph.pass("symbols.clear");
    const auto zeroed = [&](bool is_needed, std::string_view name, ivec2 size) {
        const BufferId buffer = is_needed ? graph.create_buffer(name, area(size) * sizeof(uint32_t)) : BufferId();
        if (buffer) clear.fill(buffer, 0);
        return buffer;
    };
    const BufferId keys = zeroed(has_icons, "icon keys", params.grid.size);
    const BufferId neighbours = zeroed(has_icons, "icon neighbours", params.grid.size);
    const BufferId bars = zeroed(has_bars, "bars", part.size);

    Pass& place = graph.pass("symbols.place");
    params.grid.keys = place.write(keys);
    params.bars = place.write(bars);
    place.dispatch(shaders::place_symbols, size_t(request.tables.unit_count), params);

    const BufferId icons = has_icons ? add_icon_list(graph, params, keys, neighbours) : BufferId();

    Pass& draw = graph.pass("symbols.draw");
    params.grid.neighbours = draw.read(neighbours);
    params.grid.icons = draw.read(icons);
    params.bars = draw.read(bars);
    params.picture = draw.sample(picture);
    params.target = draw.write(picture);
    draw.dispatch(shaders::draw_symbols, part.size, params);
    return {params.grid, neighbours, icons};
}

} // namespace hg::render
