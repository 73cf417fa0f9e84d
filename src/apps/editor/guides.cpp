#include "apps/editor/guides.h"

#include "apps/common/text.h"
#include "apps/editor/widgets.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hg::editor {
namespace {

using Kind = Item::Kind;

constexpr ImU32 ink = IM_COL32(16, 18, 22, 220), white = IM_COL32_WHITE, faint = IM_COL32(255, 255, 255, 110);
constexpr ImU32 selected_color = IM_COL32(255, 214, 80, 255), start_color = IM_COL32(47, 111, 224, 255);
constexpr ImU32 mass_color = IM_COL32(110, 230, 110, 255), fuel_color = IM_COL32(255, 170, 50, 255);

/// Draws on the ground.
struct Pen {
    const Scene& scene;
    const viewer::Viewport& viewport;
    ImDrawList& list = *ImGui::GetWindowDrawList();

    std::optional<ImVec2> place(MapPoint point, float lift_m = 0) const {
        const std::optional<Vec2> at = viewport.project({point.x, scene.ground_height(point) + lift_m, point.z});
        return at ? std::optional(ImVec2(at->x, at->y)) : std::nullopt;
    }

    void line(std::span<const MapPoint> points, ImU32 color, int steps_between = 12) const {
        std::vector<ImVec2> run;
        const auto flush = [&] {
            list.AddPolyline(run.data(), int(run.size()), color, 0, em(0.11f));
            run.clear();
        };
        for (size_t i = 1; i < points.size(); ++i) {
            for (int step = i == 1 ? 0 : 1; step <= steps_between; ++step) {
                const double share = double(step) / steps_between;
                const std::optional<ImVec2> at = place(
                    {std::lerp(points[i - 1].x, points[i].x, share), std::lerp(points[i - 1].z, points[i].z, share)});
                if (at) run.push_back(*at);
                if (!at) flush();
            }
        }
        flush();
    }

    void ring(MapPoint centre, float radius_m, ImU32 color) const {
        constexpr int sides = 48;
        std::vector<MapPoint> points;
        for (int i = 0; i <= sides; ++i) {
            const double angle = 2 * std::numbers::pi * i / sides;
            points.push_back({centre.x + radius_m * std::cos(angle), centre.z + radius_m * std::sin(angle)});
        }
        line(points, color, 1);
    }

    void dot(MapPoint point, float radius_em, ImU32 color, int sides = 12) const {
        const std::optional<ImVec2> at = place(point);
        if (!at) return;
        list.AddCircleFilled(*at, em(radius_em + 0.1f), ink, sides);
        list.AddCircleFilled(*at, em(radius_em), color, sides);
    }

    void outline(const Item& item, ImU32 color) const {
        if (item.kind == Kind::Road) line(item.points(), color);
        if (item.kind == Kind::Lamp) ring(item.point, item.size_m.x, color);
        if (item.kind != Kind::Decal) return;
        const double cosine = std::cos(item.yaw), sine = std::sin(item.yaw);
        std::vector<MapPoint> corners;
        for (const Vec2 corner : {Vec2{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}) {
            const double across = corner.x * item.size_m.x / 2, down = corner.y * item.size_m.y / 2;
            corners.push_back(
                {item.point.x + across * cosine + down * sine, item.point.z - across * sine + down * cosine});
        }
        line(corners, color);
    }
};

std::vector<Item> markers_of(const Document& document) {
    std::vector<Item> markers;
    for (const ItemId id : document.placed_items())
        if (const Item item = *document.item(id); item.is_marker()) markers.push_back(item);
    return markers;
}

} // namespace

void draw_markers(Session& session, const viewer::Viewport& viewport) {
    const Pen pen{session.scene(), viewport};
    const std::vector<Item> markers = markers_of(*session.document());
    for (const Item& marker : markers)
        if (marker.kind == Kind::Resource)
            pen.dot(marker.point, 0.28f,
                    apps::lower_case(marker.asset.name).starts_with("hydro") ? fuel_color : mass_color, 4);
    for (int count = 0; const Item& marker : markers) {
        if (marker.kind != Kind::Start) continue;
        std::string number = marker.asset.name.substr(marker.asset.name.find_last_not_of("0123456789") + 1);
        if (++count; number.empty()) number = std::to_string(count);
        const ImVec2 size = ImGui::CalcTextSize(number.c_str());
        pen.dot(marker.point, 0.65f, start_color, 20);
        if (const std::optional<ImVec2> at = pen.place(marker.point))
            pen.list.AddText({at->x - size.x / 2, at->y - size.y / 2}, white, number.c_str());
    }
}

void draw_tool_guides(const Toolbox& box, const std::optional<Position>& pointer, Session& session,
                      const viewer::Viewport& viewport) {
    const Document& document = *session.document();
    const Pen pen{session.scene(), viewport};
    if (box.tool == Tool::Select || box.tool == Tool::Erase || (box.tool == Tool::Place && !box.has_brush())) {
        for (const ItemId id : document.placed_items())
            if (const Item item = *document.item(id); !item.is_marker() && item.kind != Kind::Prop)
                for (const MapPoint point : item.points()) pen.dot(point, 0.2f, white);
    }
    if (const std::optional<Item> item = box.selection ? document.item(*box.selection) : std::nullopt;
        item && box.tool == Tool::Select) {
        pen.outline(*item, selected_color);
        for (const MapPoint point : item->points())
            if (const std::optional<ImVec2> at = pen.place(point))
                pen.list.AddCircle(*at, em(0.9f), selected_color, 20, em(0.14f));
    }

    std::vector<MapPoint> road = box.road;
    for (const MapPoint point : road) pen.dot(point, 0.2f, white);
    if (pointer && !road.empty()) road.push_back({pointer->x, pointer->z});
    pen.line(road, white);
    if (!pointer || box.tool == Tool::Look || box.tool == Tool::Select) return;

    ImU32 color = white;
    for (const MapPoint centre : document.images_of({pointer->x, pointer->z})) {
        if (box.has_brush()) pen.ring(centre, box.radius_m, color);
        if (box.tool == Tool::Sculpt || box.tool == Tool::Paint) pen.ring(centre, box.radius_m * box.hardness, faint);
        if (!box.has_brush()) pen.dot(centre, 0.15f, color);
        color = faint;
    }
    if (box.tool != Tool::Place) return;
    Item sample = box.samples[size_t(box.placing)];
    sample.point = {pointer->x, pointer->z};
    pen.outline(sample, faint);
}

} // namespace hg::editor
