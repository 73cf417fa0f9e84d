#include "apps/editor/tools.h"

#include "apps/editor/widgets.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace hg::editor {
namespace {

using Kind = Item::Kind;

constexpr double dab_period_s = 0.05;     ///< While the pointer rests.
constexpr double dab_spacing_radii = 0.2; ///< While it moves.
constexpr double most_resting_dabs = 3;
constexpr int most_dabs_per_frame = 64;
constexpr float rise_per_radius = 0.08f; ///< Of one dab at full strength.
constexpr float reach_em = 1.2f;         ///< How near to an item a click must be.

double distance(MapPoint a, MapPoint b) {
    return std::hypot(a.x - b.x, a.z - b.z);
}

/// Centimetres keep scene files readable.
MapPoint rounded(MapPoint point) {
    return {std::round(point.x * 100) / 100, std::round(point.z * 100) / 100};
}

} // namespace

const char* item_kind_name(Kind kind) {
    constexpr std::array names{"Prop", "Decal", "Road", "Light", "Effect", "Start", "Resource"};
    return names[size_t(kind)];
}

Toolbox Toolbox::for_document(const Document& document) {
    const Size samples = document.heights_m().size;
    const float scale = document.detail_scale();
    Toolbox box{.radius_m = float(document.cell_m() * std::max(std::max(samples.width, samples.height) / 20, 3)),
                .layer = std::min<size_t>(document.layer_count(), 2) / 2,
                .spacing_m = 7 * scale};
    for (size_t kind = 0; kind < box.samples.size(); ++kind) box.samples[kind].kind = Kind(kind);
    box.sample(Kind::Prop).asset = {"pine"};
    box.sample(Kind::Decal).asset = {"dirt"};
    box.sample(Kind::Decal).size_m = {30 * scale, 30 * scale};
    box.sample(Kind::Road).size_m.x = 6 * scale;
    box.sample(Kind::Lamp) = {
        .kind = Kind::Lamp, .lift_m = 4 * scale, .scale = 2, .size_m = {25 * scale, 1}, .color = {1, 0.6f, 0.25f}};
    box.sample(Kind::Effect).asset = {"fire"};
    return box;
}

bool Toolbox::has_brush() const {
    return tool == Tool::Sculpt || tool == Tool::Paint || tool == Tool::Erase ||
           (tool == Tool::Place && placing == Kind::Prop && scatters);
}

void ToolUse::update() {
    const viewer::Pointer& pointer = viewport_.pointer();
    const bool is_at_work = stroke_ || drag_;
    ground_ = pointer.is_over || is_at_work ? session_.scene().cast_ray(viewport_.pointer_ray()) : std::nullopt;
    Document* document = session_.document();
    if (!document || viewport_.stand_in) return;
    if (box_.selection && !document->item(*box_.selection)) box_.selection.reset();
    if (box_.layer >= document->layer_count()) box_.layer = 0;
    if (box_.tool != Tool::Road && !box_.road.empty()) finish_road();
    if (viewer::keys_are_free() && !is_at_work) read_keys();

    if (ground_) {
        const MapPoint point = rounded({ground_->x, ground_->z});
        if (stroke_) continue_stroke(point);
        if (drag_ && box_.selection) drag(point);
        if (pointer.is_over && !pointer.pans && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) press(point);
    }
    if (viewport_.is_held() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    stroke_.reset();
    drag_.reset();
}

void ToolUse::read_keys() {
    for (size_t tool = 0; tool < tool_keys.size(); ++tool)
        if (ImGui::IsKeyPressed(ImGuiKey(ImGuiKey_A + tool_keys[tool] - 'A'), false)) box_.tool = Tool(tool);
    const auto cell_m = float(session_.document()->cell_m());
    if (ImGui::IsKeyPressed(ImGuiKey_LeftBracket)) box_.radius_m = std::max(box_.radius_m / 1.25f, cell_m);
    if (ImGui::IsKeyPressed(ImGuiKey_RightBracket)) box_.radius_m = std::min(box_.radius_m * 1.25f, 512 * cell_m);
    if (is_enter_pressed() && !box_.road.empty()) finish_road();
    if (ImGui::IsKeyPressed(ImGuiKey_Backspace) && !box_.road.empty()) box_.road.pop_back();
    if (ImGui::IsKeyPressed(ImGuiKey_Delete, false) && box_.selection && box_.tool == Tool::Select)
        session_.edit("Delete", [&](Document& document) { document.remove_item(*box_.selection); });
    if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) {
        if (box_.road.empty()) box_.tool = Tool::Look;
        box_.road.clear();
    }
}

void ToolUse::press(MapPoint point) {
    if (box_.has_brush()) {
        stroke_ = {point, float(ground_->y)};
        dab(point);
    } else if (box_.tool == Tool::Select) {
        select(point);
    } else if (box_.tool == Tool::Place) {
        session_.edit("Place", [&](Document& document) { box_.selection = document.add_item(make_item(point)); });
    } else if (box_.tool == Tool::Road) {
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) return finish_road();
        if (box_.road.empty() || distance(box_.road.back(), point) > 0) box_.road.push_back(point);
    }
}

void ToolUse::finish_road() {
    const std::vector<MapPoint> points = std::exchange(box_.road, {});
    if (points.size() < 2) return;
    Item road = box_.sample(Kind::Road);
    road.point = points[0];
    road.onward.assign(points.begin() + 1, points.end());
    session_.edit("Road", [&](Document& document) { box_.selection = document.add_item(road); });
}

void ToolUse::continue_stroke(MapPoint point) {
    const MapPoint from = stroke_->last;
    const int count =
        int(std::min<double>(distance(from, point) / (dab_spacing_radii * box_.radius_m), most_dabs_per_frame));
    for (int i = 1; i <= count; ++i)
        dab({std::lerp(from.x, point.x, double(i) / count), std::lerp(from.z, point.z, double(i) / count)});
    const int due = int(std::min(viewer::seconds_since(stroke_->dabbed) / dab_period_s, most_resting_dabs));
    for (int i = 0; count == 0 && i < due; ++i) dab(point);
}

void ToolUse::dab(MapPoint point) {
    stroke_->last = point;
    stroke_->dabbed = viewer::Clock::now();
    const Brush brush{point, box_.radius_m, box_.hardness};
    const float sign = ImGui::GetIO().KeyShift ? -1 : 1,
                rise_m = sign * box_.strength * rise_per_radius * box_.radius_m;
    const char* name = box_.tool == Tool::Sculpt  ? "Sculpt"
                       : box_.tool == Tool::Paint ? "Paint"
                       : box_.tool == Tool::Erase ? "Erase"
                                                  : "Scatter";
    session_.edit(name, [&](Document& document) {
        if (box_.tool == Tool::Paint) return document.paint(brush, box_.layer, sign * box_.strength * 0.6f);
        if (box_.tool == Tool::Erase) return erase(document, point);
        if (box_.tool == Tool::Place) return scatter(document, point);
        switch (box_.sculpting) {
        case Sculpting::Raise: return document.raise(brush, rise_m);
        case Sculpting::Lower: return document.raise(brush, -rise_m);
        case Sculpting::Smooth: return document.smooth(brush, box_.strength);
        case Sculpting::Flatten: return document.flatten(brush, stroke_->level_m, box_.strength);
        }
    });
}

Item ToolUse::make_item(MapPoint point) {
    Item item = box_.sample(box_.placing);
    item.point = point;
    if (item.kind == Kind::Prop && box_.varies) {
        item.yaw = float(double(random_() % 360) * std::numbers::pi / 180);
        item.scale = std::clamp(item.scale * float(80 + random_() % 41) / 100, 0.01f, 100.0f);
    }

    // The games' buildings stand on the middles of cells.
    if (const double cell_m = session_.document()->cell_m(); item.is_marker())
        item.point = {(std::floor(point.x / cell_m) + 0.5) * cell_m, (std::floor(point.z / cell_m) + 0.5) * cell_m};
    return item;
}

void ToolUse::scatter(Document& document, MapPoint centre) {
    const Bounds bounds = session_.scene().bounds();
    const double plots = std::pow(box_.radius_m / box_.spacing_m, 2);
    std::uniform_real_distribution<double> offset(-box_.radius_m, box_.radius_m);
    for (int tries = int(std::clamp(plots * box_.strength, 1.0, 16.0)); tries > 0; --tries) {
        const MapPoint point = rounded({centre.x + offset(random_), centre.z + offset(random_)});
        const bool is_on_map = point.x > 0 && point.z > 0 && point.x < bounds.high.x && point.z < bounds.high.z;
        if (!is_on_map || distance(point, centre) > box_.radius_m ||
            document.properties().water_level_m > document.ground_height(point))
            continue;
        if (document.find_items(point, box_.spacing_m).empty()) document.add_item(make_item(point));
    }
}

void ToolUse::erase(Document& document, MapPoint centre) const {
    // One search for each image of the brush is far less work than one for each item's twins.
    const std::vector<MapPoint> centres = document.images_of(centre);
    const Symmetry symmetry = document.symmetry();
    document.set_symmetry(Symmetry::None);
    for (const MapPoint image : centres) {
        for (const ItemId id : document.find_items(image, box_.radius_m)) {
            const Kind kind = document.item(id)->kind;
            const bool is_on_ground = kind == Kind::Decal || kind == Kind::Road;
            if (kind == Kind::Prop ? box_.erases_props : is_on_ground ? box_.erases_decals : box_.erases_others)
                document.remove_item(id);
        }
    }
    document.set_symmetry(symmetry);
}

void ToolUse::select(MapPoint point) {
    const Document& document = *session_.document();
    const auto on_screen = [&](MapPoint place) {
        return viewport_.project({place.x, document.ground_height(place), place.z}).value_or(Vec2{-1e6f, 0});
    };
    const auto gap = [&](MapPoint place) {
        const Vec2 at = on_screen(place);
        return std::hypot(at.x - ImGui::GetMousePos().x, at.y - ImGui::GetMousePos().y);
    };
    const float probe_m = document.detail_scale();
    const float units_per_m = std::max(gap({point.x + probe_m, point.z}), gap({point.x, point.z + probe_m})) / probe_m;
    const float reach_m = std::max(em(reach_em) / std::max(units_per_m, 1e-4f), 3 * probe_m);

    // Whatever has a handle comes before the trees around it.
    const std::vector<ItemId> near = document.find_items(point, reach_m), placed = document.placed_items();
    const auto has_handle = [&](ItemId id) {
        return std::ranges::binary_search(placed, id) && document.item(id)->kind != Kind::Prop;
    };
    const auto preferred = std::ranges::find_if(near, has_handle);
    box_.selection = near.empty() ? std::nullopt : std::optional(preferred == near.end() ? near[0] : *preferred);
    if (!box_.selection) return;

    drag_ = {point, *document.item(*box_.selection)};
    const std::vector<MapPoint> corners = drag_->item.points();
    const auto corner = std::ranges::min_element(corners, {}, gap);
    if (corners.size() > 1 && gap(*corner) < em(reach_em)) drag_->corner = size_t(corner - corners.begin());
}

void ToolUse::drag(MapPoint point) {
    const ImVec2 step = ImGui::GetIO().MouseDelta;
    const float threshold = ImGui::GetIO().MouseDragThreshold;
    if ((step.x == 0 && step.y == 0) ||
        ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] + step.x * step.x + step.y * step.y <
            threshold * threshold)
        return;
    Item item = drag_->item;
    for (size_t i = 0; i <= item.onward.size(); ++i) {
        MapPoint& moved = i == 0 ? item.point : item.onward[i - 1];
        MapPoint offset{point.x - drag_->start.x, point.z - drag_->start.z};
        if (const double cell_m = session_.document()->cell_m(); item.is_marker())
            offset = {std::round(offset.x / cell_m) * cell_m, std::round(offset.z / cell_m) * cell_m};
        if (drag_->corner.value_or(i) == i) moved = rounded({moved.x + offset.x, moved.z + offset.z});
    }
    session_.edit("Move", [&](Document& document) { box_.selection = document.change_item(*box_.selection, item); });
}

} // namespace hg::editor
