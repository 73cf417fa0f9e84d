#include "api/import/harbour/hud.h"

#include "api/import/showcase.h"
#include "api/import/to_picture.h"
#include "content/cook/look.h"
#include "procgen/icon.h"

#include <algorithm>
#include <array>

namespace hg::stages::harbour {
namespace {

namespace town = procgen::town;
using enum town::Kind;

/// The layout's units, and the least scale at which its text can be read.
constexpr Vec2 screen_units{1760, 990};
constexpr float least_scale = 0.33f;

constexpr double highest_ship_tag_m = 300;
constexpr int portrait_px = 128;

/// The build menu, and last the flagship.
constexpr std::array pictured{Cottage, Timbered, Merchant, Mansion,    Warehouse, Factory,
                              Church,  TownHall, Crane,    Lighthouse, Clipper};

/// Footings and keels are left out.
Picture paint_portrait(const content::Model& model) {
    const auto shade = [](const content::Material& material, const content::Vertex& point) {
        const float sun = std::abs(glm::dot(point.normal, vec3(-0.44f, 0.33f, 0.84f)));
        return look_at(material, point.uv, linear_color(point)).albedo * (0.6f + 1.2f * sun);
    };
    return to_picture(
        procgen::paint_icon(model, {.side_px = portrait_px, .pitch = 0.35f, .lowest_m = -0.2f, .shade = shade}));
}

} // namespace

Hud::Hud(const town::Town& town) {
    for (const town::Kind kind : pictured)
        portraits_.emplace_back(paint_portrait(*town.catalogue[town.catalogue.find(kind)].model));
    for (const town::Placement& placement : town.placements)
        if (town.catalogue.kind_of(placement.design) == TownHall && placement.position_m.z > town_hall_.z)
            town_hall_ = {placement.position_m.x, placement.position_m.y + 39, placement.position_m.z};
}

void Hud::draw(Shot& shot, Position flagship) {
    const float scale =
        std::min({float(shot.size.width) / screen_units.x, float(shot.size.height) / screen_units.y, 16.0f});
    if (!shot.settings.ui || scale < least_scale) return;
    if (!skin_.gold || scale != canvas_.scale()) skin_ = default_skin(scale);
    canvas_.clear(scale);
    const Vec2 screen{float(shot.size.width) / scale, float(shot.size.height) / scale};

    draw_tag(town_hall_, skin_.shield, "Port Averly");
    if (shot.camera.eye.y < highest_ship_tag_m) draw_tag({flagship.x, 42, flagship.z}, skin_.wood, "Надежда");
    draw_stores(screen.x / 2, shot.time_s);
    draw_menu({screen.x / 2, screen.y});
    draw_flagship(screen);

    // The minimap lies under the canvas, so its frame is a panel without a middle.
    const UiRect frame{8, screen.y - 168, 160, 160};
    constexpr float trim = 8;
    for (const UiRect side : {UiRect{frame.x, frame.y, frame.width, trim},
                              {frame.x, frame.y + frame.height - trim, frame.width, trim},
                              {frame.x, frame.y + trim, trim, frame.height - 2 * trim},
                              {frame.x + frame.width - trim, frame.y + trim, trim, frame.height - 2 * trim}}) {
        canvas_.push_clip(side);
        canvas_.panel(skin_.panel, frame);
        canvas_.pop_clip();
    }
    const int side_px = std::min(int((frame.width - trim) * scale), 2048);
    shot.minimap = Minimap{int((frame.x + trim / 2) * scale), int((frame.y + trim / 2) * scale), {side_px, side_px}, 0};
    shot.canvas = &canvas_;
}

void Hud::label(std::string_view text, Vec2 at, float size, Color color, Align align) {
    canvas_.text(font_, text, at,
                 {.size = size,
                  .color = color,
                  .align = align,
                  .vertical_align = VerticalAlign::Middle,
                  .shadow_color = {0, 0, 0, 0.8f}});
}

void Hud::draw_stores(float centre, double time_s) {
    const double trade = 600 * glm::fract(time_s / 600);
    const std::array<std::pair<const Sprite&, double>, 5> stores{{{skin_.gold, 248'310 + 37 * trade},
                                                                  {skin_.people, 21'460 + 0.4 * trade},
                                                                  {skin_.wood, 412 + 0.3 * trade},
                                                                  {skin_.metal, 186 + 0.1 * trade},
                                                                  {skin_.energy, 940}}};
    canvas_.panel(skin_.panel, {centre - 290, -20, 580, 60});
    float x = centre - 270;
    for (const auto& [icon, amount] : stores) {
        canvas_.panel(skin_.inset, {x + 10, 5, 92, 22});
        canvas_.sprite(icon, {x, 3, 26, 26});
        label(grouped(int(amount)), {x + 96, 16}, 13, skin_.text, Align::Right);
        x += 109;
    }
}

void Hud::draw_menu(Vec2 bottom_centre) {
    constexpr float pitch = 52;
    const size_t count = portraits_.size() - 1;
    const Vec2 corner{bottom_centre.x - pitch * float(count) / 2, bottom_centre.y - 56};
    canvas_.panel(skin_.panel, {corner.x - 13, corner.y - 13, pitch * float(count) + 23, 90});
    for (size_t i = 0; i < count; ++i) {
        const float x = corner.x + pitch * float(i);
        canvas_.panel(i == 2 ? skin_.button_hovered : skin_.button, {x, corner.y, pitch - 3, pitch - 1});
        canvas_.sprite(portraits_[i], {x + 2, corner.y + 3, pitch - 7, pitch - 7});
    }
}

void Hud::draw_flagship(Vec2 bottom_right) {
    const Vec2 at{bottom_right.x - 258, bottom_right.y - 104};
    canvas_.panel(skin_.panel, {at.x, at.y, 250, 96});
    canvas_.panel(skin_.inset, {at.x + 14, at.y + 14, 68, 68});
    canvas_.sprite(portraits_.back(), {at.x + 16, at.y + 16, 64, 64});
    label("Надежда", {at.x + 92, at.y + 26}, 15, skin_.accent);
    label("Clipper · 120 t of timber", {at.x + 92, at.y + 47}, 11, skin_.dim_text);
    canvas_.panel(skin_.inset, {at.x + 92, at.y + 63, 142, 14});
    canvas_.panel(skin_.bar, {at.x + 94, at.y + 65, 112, 10}, Color::from_hex(0x7CB860));
}

void Hud::draw_tag(Position position, const Sprite& icon, std::string_view text) {
    const float half = font_.measure(text, {.size = 12}).size.x / 2 + 20;
    canvas_.push_anchor(position);
    canvas_.line({0, -10}, {0, 0}, 1.2f, skin_.accent);
    canvas_.panel(skin_.inset, {-half, -32, 2 * half, 22}, {1, 1, 1, 0.85f});
    canvas_.sprite(icon, {4 - half, -30, 18, 18});
    label(text, {27 - half, -21}, 12, skin_.text);
    canvas_.pop_anchor();
}

} // namespace hg::stages::harbour
