#include "render/ui/ui.h"

#include "core/error.h"
#include "render/ui/shaders.h"
#include "render/ui/shapes.h"

#include <bit>

namespace hg::render {
namespace {

using glsl::UiPrimitive, glsl::ui_tile_side;

// Keeps both sides of the dispatch under the least limit that a device may have.
constexpr int tiles_per_dispatch_row = 64;

// Far beyond any interface: 16,000 layers over a whole 1080p picture.
constexpr uint32_t max_overlaps = 1 << 27;

/// The primitives that touch the part, at their places in the picture.
struct Visible {
    std::vector<UiPrimitive> primitives;
    std::vector<AtlasRequest> requests;
    std::vector<uint32_t> requesters; ///< The primitive of each request.
};

void move_by(UiPrimitive& primitive, ivec2 offset) {
    primitive.bounds += ivec4(offset, offset);
    primitive.points[0] += offset;
    if (primitive.kind == glsl::ui_line || primitive.kind == glsl::ui_triangle) primitive.points[1] += offset;
    if (primitive.kind == glsl::ui_triangle) primitive.points[2] += offset;
}

/// Makes a shrunken sprite read the level that has 0.8 to 1.6 texels in a pixel.
AtlasRequest choose_level(UiPrimitive& primitive, const content::UiImage& image) {
    if (primitive.kind != glsl::ui_sprite && primitive.kind != glsl::ui_repeated && primitive.kind != glsl::ui_rotated)
        return {&image};
    const vec2 density =
        glm::sqrt(primitive.texels[1] * primitive.texels[1] + primitive.texels[2] * primitive.texels[2]);
    const float least = std::min(density.x, density.y);
    if (least < 1.6f) return {&image};

    const AtlasRequest request{&image, std::min(std::ilogb(least * 1.25f), gpu::full_mip_count(image.texels.size) - 1)};
    const vec2 shrink = vec2(request.size()) / vec2(image.texels.size);
    const vec2 corner(primitive.source), size(primitive.source.z, primitive.source.w);
    const ivec2 begin = glm::min(snap(corner * shrink), request.size() - 1);
    const ivec2 level_size = glm::max(snap((corner + size) * shrink) - begin, 1);
    primitive.source = {begin, level_size};
    for (vec2& texel : primitive.texels) texel *= vec2(level_size) / size;
    if (primitive.kind == glsl::ui_rotated) primitive.points[1] *= size / vec2(level_size);
    return request;
}

Visible find_visible(const gpu::Device& device, const Shot& shot, Rect part, bool only_anchored) {
    const DrawList& list = shot.canvas->state().list;
    const Viewpoint viewpoint(shot.camera, {shot.size.width, shot.size.height});
    std::vector<std::optional<ivec2>> anchors;
    for (const Anchor& anchor : list.anchors()) {
        const dvec3 offset = dvec3(anchor.position.x, anchor.position.y, anchor.position.z) - viewpoint.eye;
        const glm::dvec4 screen = viewpoint.screen_from_eye * glm::dvec4(offset, 1);
        anchors.emplace_back();
        if (glm::dot(offset, viewpoint.forward) > 0) anchors.back() = snap(dvec2(screen) / screen.w);
    }

    Visible visible;
    visible.primitives.reserve(list.items().size());
    for (const DrawItem& item : list.items()) {
        UiPrimitive primitive = item.primitive;
        if (item.anchor >= 0) {
            const std::optional<ivec2>& origin = anchors[size_t(item.anchor)];
            if (!origin) continue;
            move_by(primitive, *origin);
            primitive.bounds = overlap(primitive.bounds, list.anchors()[size_t(item.anchor)].clip);
        } else if (only_anchored) {
            continue;
        }
        primitive.bounds = overlap(primitive.bounds, {part.offset, part.end()});
        if (is_empty(primitive.bounds)) continue;

        if (item.source.view) {
            const gpu::Image* picture = item.source.view->image;
            const ivec2 end = ivec2(primitive.source) + ivec2(primitive.source.z, primitive.source.w);
            if (!picture || glm::any(glm::greaterThan(end, picture->desc().size))) continue;
            if (item.source.view->device != &device) fail("the canvas shows a view of another renderer");
            primitive.image = picture->texture();
        } else if (item.source.image) {
            visible.requests.push_back(choose_level(primitive, *item.source.image));
            visible.requesters.push_back(uint32_t(visible.primitives.size()));
        }
        visible.primitives.push_back(primitive);
    }
    return visible;
}

/// A long slanting line crosses few of the tiles in its bounds.
bool misses_tile(const UiPrimitive& primitive, ivec2 corner) {
    if (primitive.kind != glsl::ui_line) return false;
    const vec2 along = primitive.points[1] - primitive.points[0];
    const vec2 offset = vec2(corner + ui_tile_side / 2) - primitive.points[0];
    const float reach = primitive.points[2].x + 0.75f * ui_tile_side;
    return std::abs(along.x * offset.y - along.y * offset.x) > reach * glm::length(along);
}

struct Bins {
    std::vector<glsl::UiTile> tiles;
    std::vector<uint32_t> indices;
};

/// A counting sort, which keeps each tile's primitives in order.
Bins bin(std::span<const UiPrimitive> primitives, Rect part) {
    const ivec2 grid = divide_up(part.size, ui_tile_side);
    content::Grid<uint32_t> cursors(grid);
    const auto for_each_overlap = [&](const auto& visit) {
        for (uint32_t index = 0; index < primitives.size(); ++index) {
            const ivec4 span = (primitives[index].bounds - ivec4(part.offset, part.offset + 1)) / ui_tile_side;
            for (int y = span.y; y <= span.w; ++y) {
                for (int x = span.x; x <= span.z; ++x) {
                    if (!misses_tile(primitives[index], part.offset + ivec2(x, y) * ui_tile_side))
                        visit(cursors.at(x, y), index);
                }
            }
        }
    };
    uint32_t overlaps = 0;
    for_each_overlap([&](uint32_t& count, uint32_t) {
        ++count;
        if (++overlaps > max_overlaps) fail("the canvas's shapes cover more than {} tiles in all", max_overlaps);
    });

    Bins bins;
    uint32_t total = 0;
    for (int y = 0; y < grid.y; ++y) {
        for (int x = 0; x < grid.x; ++x) {
            const uint32_t count = std::exchange(cursors.at(x, y), total);
            if (count > 0) bins.tiles.push_back({ivec2(x, y) * ui_tile_side, total, total + count});
            total += count;
        }
    }
    bins.indices.resize(total);
    for_each_overlap([&](uint32_t& cursor, uint32_t index) { bins.indices[cursor++] = index; });
    return bins;
}

} // namespace

glsl::UiParams Ui::prepare(gpu::Device& device, const Shot& shot, Rect part, Layer layer, FrameStats& stats) {
    if (!shot.canvas || !shot.settings.ui || (layer != Layer::Color && layer != Layer::Class)) return {};
    Visible visible = find_visible(device, shot, part, layer == Layer::Class);
    const Bins bins = bin(visible.primitives, part);
    if (bins.tiles.empty()) return {};

    const uint32_t repacks_before = atlas_.repack_count();
    const std::vector<ivec2> corners = atlas_.place(device, visible.requests);
    for (size_t i = 0; i < corners.size(); ++i) {
        UiPrimitive& primitive = visible.primitives[visible.requesters[i]];
        primitive.source += ivec4(corners[i], 0, 0);
        primitive.image = atlas_.texture();
    }

    // Staged memory would be read across the bus, once for each tile.
    const std::array lists{gpu::bytes_of(visible.primitives), gpu::bytes_of(bins.tiles), gpu::bytes_of(bins.indices)};
    const std::array<size_t, 3> offsets{0, lists[0].size(), lists[0].size() + lists[1].size()};
    const size_t size = offsets[2] + lists[2].size();
    if (lists_.size() < size) lists_ = gpu::Buffer(device, std::bit_ceil(size));
    for (size_t i = 0; i < lists.size(); ++i) device.upload(lists_, offsets[i], lists[i]);

    stats.ui_primitives += uint32_t(visible.primitives.size());
    stats.ui_tiles += uint32_t(bins.tiles.size());
    stats.ui_repacks += atlas_.repack_count() - repacks_before;
    return {
        .primitives = lists_.address(),
        .tiles = lists_.address() + offsets[1],
        .indices = lists_.address() + offsets[2],
        .offset = part.offset,
        .size = part.size,
        .tile_count = uint32_t(bins.tiles.size()),
        .icon_class = layer == Layer::Class ? uint32_t(SurfaceClass::Icon) : 0,
    };
}

void add_ui(Graph& graph, glsl::UiParams params, ImageId picture) {
    if (params.tile_count == 0) return;
    const int tile_count = int(params.tile_count);
    const ivec2 groups(std::min(tile_count, tiles_per_dispatch_row), divide_up(tile_count, tiles_per_dispatch_row));
    Pass& pass = graph.pass("ui");
    params.picture = pass.sample(picture);
    params.target = pass.write(picture);
    pass.dispatch(shaders::draw_ui, groups * ui_tile_side, params);
}

} // namespace hg::render
