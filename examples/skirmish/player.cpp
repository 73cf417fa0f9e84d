#include "player.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <numbers>
#include <set>
#include <utility>

namespace skirmish {
namespace {

constexpr float click_radius = 5, zoom_per_notch = 1.25f;

} // namespace

Player::Player(hg::Scene& scene, hg::View& view, const Art& art, const Land& land, Simulation& simulation)
    : scene_(scene), view_(view), art_(art), land_(land), simulation_(simulation),
      camera_(hg::CameraGround::of(scene), size_), hud_(art) {
    const std::vector<hg::Marker> starts = land.map.markers();
    const float yaw = yaw_of(starts.at(enemy).point - starts.at(player).point);
    const hg::Position front = land.on_ground(starts[player].point + ahead(yaw) * 35);
    camera_.jump_to(hg::Camera::orbit(front, 300, yaw + std::numbers::pi_v<float>, 0.75f));

    std::vector<hg::ModelId> vehicles;
    for (const Kind kind : {Tank, Walker, Artillery}) vehicles.push_back(art.designs[player][kind].model);
    overlays_.set_silhouettes(vehicles);
}

void Player::update(std::span<const Input> inputs, const hg::CameraController::Steering& steering, float display_scale,
                    hg::Shot& shot) {
    Simulation::Moment moment = simulation_.catch_up(scene_);
    world_ = std::move(moment.world);
    const double before_s = std::exchange(time_s_, moment.display_time_s);
    for (std::string& text : moment.news) hud_.announce(std::move(text), time_s_);
    camera_.set_picture_size(size_ = shot.size);
    hud_.fit(size_, display_scale);

    for (const hg::Pick& pick : view_.take_picks()) answer(pick);
    view_.pick({.pixel = cursor_, .radius_px = click_radius * hud_.scale(), .tag = Hover});
    for (const Input& input : inputs) handle(input);
    camera_.steer(steering);
    camera_.update(time_s_ - before_s);

    overlays_.set_scale(hud_.scale());
    show_selection();
    show_tool();
    show_territory();

    shot.camera = camera_.camera();
    shot.time_s = time_s_;
    shot.settings.icon_px = std::clamp(int(14 * hud_.scale()), 6, 64);
    shot.overlays = &overlays_;
    shot.minimap = hud_.minimap();
    shot.canvas = &hud_.draw({world_, selection_, tool_, cursor_, box_corner_});
}

void Player::handle(const Input& input) {
    cursor_ = input.pixel;
    switch (input.kind) {
    case Input::Kind::Press: press(input); break;
    case Input::Kind::Release: release(input); break;
    case Input::Kind::Key: press_key(input.code); break;
    case Input::Kind::Wheel: camera_.zoom(cursor_, std::pow(zoom_per_notch, float(input.code) / 100)); break;
    case Input::Kind::Move:
        if (drags_ground_) camera_.drag(cursor_);
        if (const std::optional<MapPoint> point = minimap_at(cursor_); point && drags_minimap_) camera_.look_at(*point);
        break;
    }
}

void Player::press(const Input& input) {
    const std::optional<MapPoint> on_minimap = minimap_at(cursor_);
    if (input.code == GLFW_MOUSE_BUTTON_MIDDLE) {
        drags_ground_ = true;
        camera_.grab(cursor_);
    } else if (input.code == GLFW_MOUSE_BUTTON_RIGHT) {
        if (tool_ != Tool::Select) return choose(Tool::Select);
        if (on_minimap) order(*on_minimap, {});
        if (!hud_.covers(cursor_))
            view_.pick({.pixel = cursor_, .radius_px = click_radius * hud_.scale(), .tag = Order});
    } else if (on_minimap) {
        drags_minimap_ = true;
        camera_.look_at(*on_minimap);
    } else if (hud_.covers(cursor_)) {
        choose(hud_.button_at(cursor_).value_or(tool_));
    } else if (tool_ == Tool::Select) {
        box_corner_ = cursor_;
    } else if (const std::optional<MapPoint> point = ground_at(cursor_)) {
        use_tool(*point, input.has_shift);
    }
}

void Player::release(const Input& input) {
    if (input.code == GLFW_MOUSE_BUTTON_MIDDLE) drags_ground_ = false;
    if (input.code != GLFW_MOUSE_BUTTON_LEFT) return;
    drags_minimap_ = false;
    const std::optional<hg::Vec2> corner = std::exchange(box_corner_, {});
    if (!corner) return;

    const float radius_px = click_radius * hud_.scale();
    const Tag tag = input.has_shift ? SelectMore : Select;
    const bool is_click = std::hypot(corner->x - cursor_.x, corner->y - cursor_.y) < radius_px;
    view_.pick(is_click ? hg::PickQuery{.pixel = cursor_, .radius_px = radius_px, .tag = tag}
                        : hg::PickQuery::box(*corner, cursor_, tag));
}

void Player::press_key(int key) {
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_4) choose(Tool(key - GLFW_KEY_1));
    if (key == GLFW_KEY_ESCAPE) choose(Tool::Select);
    if (key == GLFW_KEY_F10) wants_to_quit = true;
}

void Player::choose(Tool tool) {
    tool_ = tool;
    road_start_.reset();
}

void Player::use_tool(MapPoint point, bool keeps_tool) {
    if (const std::optional<Kind> kind = building_of(tool_)) {
        const MapPoint centre = snap_to_grid(point);
        simulation_.command([kind = *kind, centre](Game& game) { game.build(kind, centre); });
        if (!keeps_tool && world_.can_build(land_, *kind, centre)) choose(Tool::Select);
    } else if (const std::optional<MapPoint> start = std::exchange(road_start_, point)) {
        simulation_.command([from = *start, point](Game& game) { game.lay_road(from, point); });
    }
}

void Player::answer(const hg::Pick& pick) {
    const Unit* unit = world_.find(pick.unit);
    const bool is_enemy = unit && unit->team == enemy;
    if (pick.tag == Hover) {
        const bool shows = unit && tool_ == Tool::Select && !hud_.covers(cursor_);
        const hg::Outline outline{.unit = pick.unit, .color = hg::Color::from_hex(is_enemy ? 0xFF5038 : 0xFFFFFF)};
        overlays_.set_outlines({&outline, shows ? 1u : 0u});
    } else if (pick.tag == Order) {
        if (is_enemy && !selection_.empty())
            hud_.announce(std::string("Attacking: ") + rules[unit->kind].name, time_s_);
        if (is_enemy) order(unit->place(), unit->id);
        if (!is_enemy && pick.ground) order(under(*pick.ground), {});
    } else {
        select(pick.unit ? std::span(&pick.unit, 1) : pick.units, pick.tag == SelectMore);
    }
}

/// A box takes buildings only if it holds nothing else.
void Player::select(std::span<const hg::UnitId> units, bool adds) {
    std::vector<hg::UnitId> vehicles, buildings;
    for (const hg::UnitId id : units) {
        const Unit* unit = world_.find(id);
        if (unit && unit->team == player) (rules[unit->kind].is_building() ? buildings : vehicles).push_back(id);
    }
    if (!adds) selection_.clear();
    for (const hg::UnitId id : vehicles.empty() ? buildings : vehicles) {
        if (std::ranges::count(selection_, id) == 0) selection_.push_back(id);
    }
    if (!selection_.empty()) hud_.announce(std::to_string(selection_.size()) + " selected", time_s_);
}

void Player::order(MapPoint goal, hg::UnitId target) {
    simulation_.command([units = selection_, goal, target](Game& game) { game.order(units, goal, target); });
}

std::optional<MapPoint> Player::ground_at(hg::Vec2 pixel) const {
    const std::optional<hg::Position> hit = scene_.cast_ray(camera_.camera().ray(pixel, size_));
    return hit ? std::optional(under(*hit)) : std::nullopt;
}

void Player::show_selection() {
    std::erase_if(selection_, [&](hg::UnitId id) { return !world_.find(id); });
    overlays_.set_selection(selection_);

    std::array<std::vector<hg::Ring>, 2> rings; // Of direct fire, and of artillery.
    std::vector<hg::Path> paths;
    std::set<const Route*> shown_orders; // One line stands for all who share an order.
    for (const hg::UnitId id : selection_) {
        const Unit& unit = *world_.find(id);
        rings[unit.kind == Artillery].push_back({.radius_m = rules[unit.kind].range_m, .unit = id});
        if (!unit.goal || !shown_orders.insert(unit.route.get()).second) continue;
        hg::Path& path = paths.emplace_back(hg::Path{.from = id, .to = unit.target, .dashed = true, .waypoints = true});
        path.color = hg::Color::from_hex(unit.target ? 0xFF5038 : 0x7FE3FF);
        if (!unit.target) path.points = {*unit.goal};
    }
    if (road_start_) {
        const MapPoint end = ground_at(cursor_).value_or(*road_start_);
        paths.push_back(
            {.points = {*road_start_, end}, .color = hg::Color::from_hex(0xFFE2A0), .width = 4, .waypoints = true});
    }
    overlays_.set_rings(0, rings[0], {.color = hg::Color::from_hex(0xFF7A50), .width = 1.5f, .fill = 0.03f});
    overlays_.set_rings(1, rings[1], {.color = hg::Color::from_hex(0xFFD84A), .width = 1.5f, .fill = 0});
    overlays_.set_paths(paths);
}

void Player::show_tool() {
    overlays_.set_ghosts({});
    overlays_.set_placement_grid({});
    overlays_.set_rings(2, {});
    const std::optional<Kind> kind = building_of(tool_);
    const std::optional<MapPoint> point = ground_at(cursor_);
    if (!kind || !point || hud_.covers(cursor_)) return;

    const MapPoint centre = snap_to_grid(*point);
    const hg::Ghost ghost{.model = art_.designs[player][*kind].model,
                          .position = land_.on_ground(centre),
                          .is_blocked = !world_.can_build(land_, *kind, centre)};
    overlays_.set_ghosts({&ghost, 1});
    overlays_.set_rings(2, std::array{hg::Ring{.centre = centre, .radius_m = rules[*kind].range_m}},
                        {.width = 1, .fill = 0});

    constexpr int side = 16;
    const MapPoint corner = centre - MapPoint{side, side} * (Land::cell_m / 2);
    std::vector<uint8_t> blocked;
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x)
            blocked.push_back(!world_.is_free(land_, corner + MapPoint{x + 0.5, z + 0.5} * Land::cell_m));
    }
    overlays_.set_placement_grid(hg::PlacementGrid{{corner, Land::cell_m, {side, side}}, blocked});
}

void Player::show_territory() {
    std::vector<MapPoint> centres;
    for (const Unit& unit : world_.units) {
        if (unit.is_alive_for(player) && rules[unit.kind].is_building()) centres.push_back(unit.place());
    }
    const auto is_same = [](MapPoint a, MapPoint b) { return distance(a, b) == 0; };
    if (std::ranges::equal(std::exchange(territory_centres_, centres), centres, is_same)) return;

    constexpr int fineness = 4, reach = int(territory_m / Land::cell_m * fineness);
    const hg::MapGrid grid{{}, Land::cell_m / fineness, {land_.cells.width * fineness, land_.cells.height * fineness}};
    std::vector<uint8_t> owners(size_t(grid.cells.width) * size_t(grid.cells.height), hg::Territories::nobody);
    for (const MapPoint centre : centres) {
        const int column = int(centre.x / grid.cell_m), row = int(centre.z / grid.cell_m);
        for (int z = std::max(row - reach, 0); z < std::min(row + reach, grid.cells.height); ++z) {
            const auto half = int(std::lround(std::sqrt(reach * reach - std::pow(z + 0.5 - row, 2))));
            const auto first = owners.begin() + ptrdiff_t(z) * grid.cells.width;
            std::fill(first + std::max(column - half, 0), first + std::min(column + half, grid.cells.width), player);
        }
    }
    overlays_.set_territories(hg::Territories{.grid = grid, .owners = owners, .fill = 0.03f});
}

} // namespace skirmish
