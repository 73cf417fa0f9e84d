#include "api/c/call.h"

using namespace hg;
using namespace hg::c;

namespace {

Picture render_still(Renderer& renderer, Scene& scene, const Shot& shot, int32_t layer) {
    return renderer.render_still(scene, shot, {.layer = to_enum<Layer>(layer)});
}

std::optional<hg_pick> take_pick(PickingView& view) {
    for (Pick& pick : view.take_picks()) view.waiting.push_back(std::move(pick));
    if (view.waiting.empty()) return std::nullopt;
    const Pick& pick = view.taken = std::move(view.waiting.front());
    view.waiting.pop_front();

    const auto place = [](const std::optional<Position>& at) { return at ? alike<hg_position>(&*at) : nullptr; };
    hg_pick result{.tag = pick.tag,
                   .ground = place(pick.ground),
                   .surface = place(pick.surface),
                   .units = {alike<hg_unit_id>(pick.units.data()), pick.units.size()}};
    write(result.unit, pick.unit);
    write(result.prop, pick.prop);
    return result;
}

CameraController make_controller(const std::shared_ptr<Scene>& scene, Size picture) {
    CameraGround ground = CameraGround::of(*scene);
    ground.height_m = [scene, height_m = std::move(ground.height_m)](MapPoint point) { return height_m(point); };
    return {std::move(ground), picture};
}

} // namespace

hg_status hg_renderer_create(const hg_renderer_desc* desc, hg_renderer* out) {
    return call_into(out, make<Renderer>, or_default(desc));
}

hg_status hg_renderer_device_name(hg_renderer renderer, const char** out) {
    return call_into(out, &Renderer::device_name, renderer);
}

hg_status hg_renderer_is_software(hg_renderer renderer, bool* out) {
    return call_into(out, &Renderer::is_software, renderer);
}

hg_status hg_renderer_create_scene(hg_renderer renderer, hg_map map, hg_scene* out) {
    return call_into(out, &Renderer::create_scene, renderer, map);
}

hg_status hg_renderer_create_view(hg_renderer renderer, const hg_view_desc* desc, hg_view* out) {
    return call_into(out, &Renderer::create_view, renderer, or_default(desc));
}

hg_status hg_renderer_render_still(hg_renderer renderer, hg_scene scene, const hg_shot* shot, int32_t layer,
                                   hg_picture* out) {
    return call_into(out, render_still, renderer, scene, shot, layer);
}

hg_status hg_view_render(hg_view view, hg_scene scene, const hg_shot* shot, hg_size window_size) {
    return call(static_cast<void (View::*)(Scene&, const Shot&, Size)>(&View::render), view, scene, shot, window_size);
}

hg_status hg_view_render_canvas(hg_view view, hg_canvas canvas, hg_size size) {
    return call(static_cast<void (View::*)(const Canvas&, Size)>(&View::render), view, canvas, size);
}

hg_status hg_view_wait(hg_view view) {
    return call(&View::wait, view);
}

hg_status hg_view_read_picture(hg_view view, hg_picture* out) {
    return call_into(out, &View::read_picture, view);
}

hg_status hg_view_sprite(hg_view view, hg_sprite* out) {
    return call_into(out, &View::sprite, view);
}

hg_status hg_view_stats(hg_view view, hg_frame_stats* out) {
    return call_into(out, &View::stats, view);
}

hg_status hg_view_pick(hg_view view, const hg_pick_query* query) {
    return call(&View::pick, view, query);
}

hg_status hg_view_take_pick(hg_view view, hg_pick* out, bool* found) {
    return call_into(MaybeOut{out, found}, take_pick, view);
}

hg_status hg_settings_create(hg_settings* out) {
    return call_into(out, make<Settings>);
}

hg_status hg_settings_set(hg_settings settings, const char* key, const char* value) {
    return call(&Settings::set, settings, key, value);
}

hg_status hg_camera_orbit(hg_position target, double distance_m, float heading, float pitch, hg_camera* out) {
    return call_into(out, &Camera::orbit, target, distance_m, heading, pitch);
}

hg_status hg_camera_overview(const hg_bounds* bounds, hg_size picture, hg_camera* out) {
    return call_into(out, &Camera::overview, bounds, picture);
}

hg_status hg_camera_top(const hg_bounds* bounds, hg_camera* out) {
    return call_into(out, &Camera::top, bounds);
}

hg_status hg_camera_ray(const hg_camera* camera, hg_vec2 pixel, hg_size picture, hg_ray* out) {
    return call_into(out, &Camera::ray, camera, pixel, picture);
}

hg_status hg_camera_project(const hg_camera* camera, hg_position position, hg_size picture, hg_vec2* out, bool* found) {
    return call_into(MaybeOut{out, found}, &Camera::project, camera, position, picture);
}

hg_status hg_minimap_point_at(const hg_minimap* minimap, hg_vec2 pixel, const hg_bounds* map, hg_map_point* out,
                              bool* found) {
    return call_into(MaybeOut{out, found}, &Minimap::point_at, minimap, pixel, map);
}

hg_status hg_minimap_pixel_of(const hg_minimap* minimap, hg_map_point point, const hg_bounds* map, hg_vec2* out) {
    return call_into(out, &Minimap::pixel_of, minimap, point, map);
}

hg_status hg_camera_controller_create(hg_scene scene, hg_size picture, hg_camera_controller* out) {
    return call_into(out, [=](Size size) { return make_controller(share(scene), size); }, picture);
}

hg_status hg_camera_controller_set_picture_size(hg_camera_controller controller, hg_size picture) {
    return call(&CameraController::set_picture_size, controller, picture);
}

hg_status hg_camera_controller_jump_to(hg_camera_controller controller, const hg_camera* camera) {
    return call(&CameraController::jump_to, controller, camera);
}

hg_status hg_camera_controller_look_at(hg_camera_controller controller, hg_map_point point) {
    return call(&CameraController::look_at, controller, point);
}

hg_status hg_camera_controller_zoom(hg_camera_controller controller, hg_vec2 pixel, float factor) {
    return call(&CameraController::zoom, controller, pixel, factor);
}

hg_status hg_camera_controller_grab(hg_camera_controller controller, hg_vec2 pixel) {
    return call(&CameraController::grab, controller, pixel);
}

hg_status hg_camera_controller_drag(hg_camera_controller controller, hg_vec2 pixel) {
    return call(&CameraController::drag, controller, pixel);
}

hg_status hg_camera_controller_turn(hg_camera_controller controller, float heading, float pitch) {
    return call(&CameraController::turn, controller, heading, pitch);
}

hg_status hg_camera_controller_steer(hg_camera_controller controller, hg_steering steering) {
    return call(&CameraController::steer, controller, steering);
}

hg_status hg_camera_controller_update(hg_camera_controller controller, double elapsed_s) {
    return call(&CameraController::update, controller, elapsed_s);
}

hg_status hg_camera_controller_camera(hg_camera_controller controller, hg_camera* out) {
    return call_into(out, &CameraController::camera, controller);
}

hg_status hg_camera_controller_is_moving(hg_camera_controller controller, bool* out) {
    return call_into(out, &CameraController::is_moving, controller);
}
