#include "api/canvas_state.h"
#include "api/convert.h"
#include "api/draw.h"
#include "render/overlays/borders.h"
#include "render/overlays/overlay_parts.h"
#include "render/ui/shapes.h"
#include "world/fixed_point.h"

namespace hg {
namespace {

using api::require_finite, api::require_within, glsl::ShapeDesc, glsl::ShapeEnd;

constexpr float mark_width = 1.6f, grid_line_width = 1;

// Smith and van der Walt's viridis, whose lightness rises evenly, also under colour blindness.
constexpr std::array<uint32_t, 6> default_ramp{0x440154, 0x414487, 0x2A788E, 0x22A884, 0x7AD151, 0xFDE725};

/// Padded to whole words.
template <typename T> render::OverlayList list_of(std::span<const T> values) {
    if (values.empty()) return nullptr;
    const auto list = std::make_shared<Bytes>(divide_up(values.size_bytes(), sizeof(uint32_t)) * sizeof(uint32_t));
    std::ranges::copy(gpu::bytes_of(values), list->begin());
    return list;
}

uint32_t ink_of(Color color) {
    api::check_color(color);
    return render::pack_color(color);
}

void require_width(float width) {
    constexpr float widest = 64;
    require_within("an overlay's width", width, 0, widest);
}

ivec2 fixed_point_of(MapPoint point) {
    require_finite("an overlay's place", {point.x, point.z});
    return {world::to_fixed(point.x), world::to_fixed(point.z)};
}

ShapeEnd end_at(MapPoint point) {
    return {.point = fixed_point_of(point)};
}

ShapeEnd end_at(UnitId unit) {
    return {.slot = unit.index, .generation = unit.generation};
}

void set_shapes(Overlays::State& state, size_t list, std::span<const ShapeDesc> shapes) {
    size_t count = shapes.size();
    for (size_t i = 0; i < state.shapes.size(); ++i) {
        if (i != list && state.shapes[i]) count += state.shapes[i]->size() / sizeof(ShapeDesc);
    }
    if (count > max_overlay_shapes) fail("overlays can have at most {} shapes, not {}", max_overlay_shapes, count);
    state.shapes[list] = list_of(shapes);
}

/// From the end backwards, since dashes count from there: they stay put while a unit shortens the first line.
void add_path(std::vector<ShapeDesc>& shapes, const Path& path) {
    require_width(path.width);
    std::vector<ShapeEnd> ends;
    if (path.from) ends.push_back(end_at(path.from));
    for (const MapPoint point : path.points) ends.push_back(end_at(point));
    if (path.to) ends.push_back(end_at(path.to));

    const uint32_t color = ink_of(path.color), kind = path.dashed ? glsl::stroke_dashes : glsl::stroke_line;
    double rest_m = 0;
    for (size_t i = ends.size(); i-- > 0;) {
        if (path.waypoints && (i > 0 || !path.from))
            shapes.push_back({ends[i], {}, glsl::stroke_waypoint, color, path.width});
        if (i == 0) break;
        shapes.push_back({ends[i - 1], ends[i], kind, color, path.width, float(rest_m)});
        if (ends[i - 1].generation == 0 && ends[i].generation == 0)
            rest_m += glm::distance(dvec2(ends[i - 1].point), dvec2(ends[i].point)) / glsl::fixed_per_metre;
    }
}

size_t cell_count(const MapGrid& grid) {
    constexpr int max_side = 8192;
    const auto [width, height] = grid.cells;
    if (std::min(width, height) < 1 || std::max(width, height) > max_side)
        fail("a grid must have from 1 to {} cells a side, not {}x{}", max_side, width, height);
    return size_t(width) * size_t(height);
}

glsl::CellGrid cells_of(const MapGrid& grid, size_t value_count) {
    if (value_count != cell_count(grid))
        fail("a grid of {}x{} cells cannot take {} values", grid.cells.width, grid.cells.height, value_count);
    api::require_positive("the side of a grid's cell", grid.cell_m);
    return {.corner = fixed_point_of(grid.corner), .size = to_glm(grid.cells), .cell_m = grid.cell_m};
}

} // namespace

void api::check_overlays(const Scene& scene, const Overlays& overlays) {
    for (const ModelId model : overlays.state().silhouette_models) scene.state().model_index(model);
    for (const Ghost& ghost : overlays.state().ghosts) scene.state().model_index(ghost.model);
}

Overlays::Overlays(float scale) : state_(std::make_unique<State>()) {
    set_scale(scale);
}
Overlays::Overlays(Overlays&&) noexcept = default;
Overlays& Overlays::operator=(Overlays&&) noexcept = default;
Overlays::~Overlays() = default;

void Overlays::set_scale(float scale) {
    api::check_display_scale(scale);
    state_->inks.scale = scale;
}

void Overlays::set_selection(std::span<const UnitId> units, Color color) {
    const uint32_t ink = ink_of(color);
    std::vector<ShapeDesc> marks;
    marks.reserve(units.size());
    for (const UnitId unit : units) {
        if (unit) marks.push_back({end_at(unit), {}, glsl::stroke_mark, ink, mark_width});
    }
    set_shapes(*state_, State::selection, marks);
}

void Overlays::set_outlines(std::span<const Outline> outlines) {
    if (outlines.size() > max_outlines) fail("there can be at most {} outlines, not {}", max_outlines, outlines.size());
    std::vector<glsl::Outlined> outlined;
    std::vector<ShapeDesc> icon_marks;
    std::vector<uint32_t> palette;
    for (const auto& [unit, prop, color] : outlines) {
        const uint32_t ink = ink_of(color);
        const auto index = uint32_t(std::ranges::find(palette, ink) - palette.begin());
        if (index == palette.size()) palette.push_back(ink);
        if (unit) {
            outlined.push_back({unit.index, unit.generation, 1, index});
            icon_marks.push_back({end_at(unit), {}, glsl::stroke_icon_mark, ink, mark_width});
        } else if (prop) {
            outlined.push_back({prop.index, prop.generation, 0, index});
        }
    }
    if (palette.size() > max_outline_colors)
        fail("outlines can have at most {} colours, not {}", max_outline_colors, palette.size());
    set_shapes(*state_, State::outlined_icons, icon_marks);
    state_->outlined = std::move(outlined);
    std::ranges::copy(palette, state_->inks.outlines);
}

void Overlays::set_silhouettes(std::span<const ModelId> models, uint32_t teams) {
    state_->silhouette_models.assign(models.begin(), models.end());
    state_->silhouette_teams = teams;
}

void Overlays::set_rings(int kind, std::span<const Ring> rings, const RingStyle& style) {
    if (kind < 0 || kind >= ring_kinds) fail("rings have kinds 0 to {}, not {}", ring_kinds - 1, kind);
    require_width(style.width);
    require_within("a ring's fill", style.fill, 0, 1);
    const uint32_t ink = ink_of(style.color);
    std::vector<ShapeDesc> shapes;
    shapes.reserve(rings.size());
    for (const auto& [centre, radius_m, unit] : rings) {
        require_within("a ring's radius", radius_m, 0, float(world::max_coordinate_m));
        if (radius_m > 0)
            shapes.push_back({unit ? end_at(unit) : end_at(centre), {}, uint32_t(kind), ink, style.width, radius_m});
    }
    set_shapes(*state_, size_t(kind), shapes);
    state_->inks.rings[kind] = {ink, style.width, style.fill};
}

void Overlays::set_paths(std::span<const Path> paths) {
    std::vector<ShapeDesc> shapes;
    for (const Path& path : paths) add_path(shapes, path);
    set_shapes(*state_, State::paths, shapes);
}

void Overlays::set_ghosts(std::span<const Ghost> ghosts) {
    if (ghosts.size() > max_ghosts) fail("there can be at most {} ghosts, not {}", max_ghosts, ghosts.size());
    for (const Ghost& ghost : ghosts) {
        require_finite("a ghost's position", {ghost.position.x, ghost.position.y, ghost.position.z});
        api::require_positive("the length of a ghost's rotation", glm::length(to_glm(ghost.rotation)));
        api::require_scale(ghost.scale);
    }
    state_->ghosts.assign(ghosts.begin(), ghosts.end());
}

void Overlays::set_placement_grid(const std::optional<PlacementGrid>& grid) {
    render::GridPart part;
    if (grid) {
        const std::vector<uint8_t> free(grid->blocked.empty() ? cell_count(grid->grid) : 0);
        const std::span<const uint8_t> blocked = grid->blocked.empty() ? free : grid->blocked;
        part = {cells_of(grid->grid, blocked.size()), list_of(blocked)};
        part.values.width = grid_line_width;
    }
    state_->placement = std::move(part);
}

void Overlays::set_territories(const std::optional<Territories>& territories) {
    render::GridPart part;
    if (territories) {
        const auto& [grid, owners, width, fill] = *territories;
        require_width(width);
        require_within("a territory's fill", fill, 0, 1);
        for (const uint8_t owner : owners) {
            if (owner >= max_teams && owner != Territories::nobody)
                fail("a territory's owner must be a team from 0 to {} or nobody, not {}", max_teams - 1, owner);
        }
        part.values = cells_of(grid, owners.size());
        part.cells = list_of<uint16_t>(render::with_border_distances(owners, part.values.size));
        part.values.width = width;
        part.values.opacity = fill;
    }
    state_->territories = std::move(part);
}

void Overlays::set_values(const std::optional<ValueLayer>& layer) {
    if (!layer) {
        state_->values = {};
        return;
    }
    glsl::CellGrid grid = cells_of(layer->grid, layer->values.size());
    require_within("a layer's opacity", layer->opacity, 0, 1);
    const float span = layer->high - layer->low;
    if (!std::isfinite(span) || span == 0) fail("a layer's low and high values must be finite and differ");
    if (layer->ramp.size() > max_ramp_colors)
        fail("a ramp can have at most {} colours, not {}", max_ramp_colors, layer->ramp.size());

    std::vector<uint32_t> ramp(layer->ramp.size());
    std::ranges::transform(layer->ramp, ramp.begin(), ink_of);
    if (ramp.empty()) {
        for (const uint32_t rgb : default_ramp) ramp.push_back(ink_of(Color::from_hex(rgb)));
    }
    std::vector<float> shares(layer->values.size());
    std::ranges::transform(layer->values, shares.begin(), [&](float value) {
        return std::isnan(value) ? -1 : std::clamp((value - layer->low) / span, 0.0f, 1.0f);
    });

    grid.opacity = layer->opacity;
    grid.is_smooth = layer->smooth;
    state_->values = {grid, list_of<float>(shares)};
    std::ranges::copy(ramp, state_->inks.ramp);
    state_->inks.ramp_count = uint32_t(ramp.size());
}

} // namespace hg
