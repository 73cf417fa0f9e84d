#include <highground/camera_controller.hpp>

#include "core/convert.h"
#include "core/error.h"
#include "core/math.h"

#include <algorithm>

namespace hg {
namespace {

constexpr double closest_m = 6, clearance_m = 1.5; // For life-size units.
constexpr double closest_pitch = 0.3, farthest_pitch = 1.3, least_pitch = 0.03, most_pitch = 1.565;
constexpr double tilt_fade = 0.7; ///< For each e-fold of zoom.

/// Ground that is farther than so many times the camera's distance is too near the horizon to hold on to.
constexpr double reach = 12;

constexpr double zoom_easing_s = 0.09, steering_easing_s = 0.1, ground_easing_s = 0.3;
constexpr double pan_distances_per_s = 0.9, turn_per_s = 1.6;
constexpr double longest_step_s = 1.0 / 240, longest_update_s = 1;
constexpr double at_rest = 1e-3;

/// The share of the way that an exponential approach covers.
double eased(double elapsed_s, double easing_s) {
    return -std::expm1(-elapsed_s / easing_s);
}

/// The least value in (`no`, `yes`] that passes.
template <typename Test> double bisect(double no, double yes, const Test& passes) {
    for (int step = 0; step < 30; ++step) {
        const double middle = (no + yes) / 2;
        (passes(middle) ? yes : no) = middle;
    }
    return yes;
}

template <typename Ground> CameraGround ground_of(const Map& map, const Ground& height_m) {
    const float sea_m = map.water_level_m().value_or(-infinity);
    return {map.bounds(), [=](MapPoint point) { return std::max(height_m(point), sea_m); }, map.detail_scale()};
}

} // namespace

CameraGround CameraGround::of(const Map& map) {
    return ground_of(map, [map](MapPoint point) { return map.ground_height(point); });
}

CameraGround CameraGround::of(const Scene& scene) {
    return ground_of(scene.map(), [&scene](MapPoint point) { return scene.ground_height(point); });
}

struct CameraController::State {
    CameraGround ground;
    Size picture;

    dvec3 eye{0};
    double heading = 0;
    double pitch = 0;
    double distance_m = 1; ///< To the target; the measure of the zoom.
    float fov_y = Camera().fov_y;

    /// A point of the world that is held under a pixel.
    struct Anchor {
        dvec3 point;
        Vec2 pixel;
    };
    Anchor zoom_anchor{};
    double pending_zoom = 0; ///< The logarithm of the factor by which the distance has yet to grow.
    std::optional<dvec3> grabbed;

    dvec3 wanted_motion{0}; ///< Right, forward and turn.
    dvec3 motion{0};

    dvec3 direction(Vec2 pixel, double at_pitch) const {
        const dvec3 right(std::cos(heading), 0, -std::sin(heading)), ahead(right.z, 0, -right.x);
        const dvec3 forward = std::cos(at_pitch) * ahead - dvec3(0, std::sin(at_pitch), 0);
        const dvec2 offset = dvec2(2 * pixel.x - float(picture.width), float(picture.height) - 2 * pixel.y) *
                             (std::tan(fov_y / 2.0) / picture.height);
        return glm::normalize(forward + offset.x * right + offset.y * glm::cross(right, forward));
    }
    Vec2 middle() const { return {float(picture.width) / 2, float(picture.height) / 2}; }
    dvec3 target() const { return eye + distance_m * direction(middle(), pitch); }

    double height_over_ground(dvec3 point) const { return point.y - ground.height_m({point.x, point.z}); }
    double least_distance_m() const { return std::min(closest_m * ground.detail_scale, most_distance_m() / 8); }
    double least_height_m() const { return clearance_m / closest_m * least_distance_m(); }

    double most_distance_m() const {
        const dvec3 size = to_glm(ground.bounds.high) - to_glm(ground.bounds.low);
        const double narrowing = std::min(1.0, double(picture.width) / picture.height);
        return 0.55 * glm::length(size) / (std::tan(fov_y / 2.0) * narrowing);
    }

    double pitch_for(double at_distance_m) const {
        const double zoom =
            std::log(at_distance_m / least_distance_m()) / std::log(most_distance_m() / least_distance_m());
        return glm::mix(closest_pitch, farthest_pitch, glm::clamp(zoom, 0.0, 1.0));
    }

    /// How far the ground is under the pixel, if it is within reach.
    std::optional<double> range_to_ground(Vec2 pixel) const {
        constexpr int steps = 1024;
        const dvec3 along = direction(pixel, pitch);
        const auto is_under = [&](double range_m) { return height_over_ground(eye + range_m * along) <= 0; };
        double before_m = 0;
        for (int step = 1; step <= steps; ++step) {
            const double range_m = reach * distance_m * step * step / (steps * steps);
            if (is_under(range_m)) return bisect(before_m, range_m, is_under);
            before_m = range_m;
        }
        return std::nullopt;
    }

    dvec3 point_under(Vec2 pixel) const {
        return eye + range_to_ground(pixel).value_or(distance_m) * direction(pixel, pitch);
    }

    /// Slides the target along the line of sight onto the ground, which does not change the picture. Ground beyond
    /// the map does not count, or each gesture could carry the camera farther out.
    void refocus() {
        const double before_m = distance_m, stray_m = glm::length(stray());
        distance_m = std::max(range_to_ground(middle()).value_or(distance_m), least_height_m());
        if (glm::length(stray()) > stray_m) distance_m = before_m;
    }

    /// Puts the eye `range_m` from the anchor, looking down more steeply if the ground is in the way.
    void hang_from(const Anchor& anchor, double range_m) {
        const auto eye_at = [&](double at_pitch) { return anchor.point - range_m * direction(anchor.pixel, at_pitch); };
        const auto is_clear = [&](double at_pitch) { return height_over_ground(eye_at(at_pitch)) >= least_height_m(); };
        pitch = glm::clamp(pitch, least_pitch, most_pitch);
        if (!is_clear(pitch)) pitch = bisect(pitch, most_pitch, is_clear);
        eye = eye_at(pitch);
    }

    /// How far the target is outside its rectangle, which shrinks towards the map's middle as the camera rises.
    dvec3 stray() const {
        const dvec3 low = to_glm(ground.bounds.low), high = to_glm(ground.bounds.high);
        const double share = 1.1 - 0.8 * std::min(1.0, distance_m / most_distance_m());
        const dvec3 offset = target() - (low + high) / 2.0, limit = share * (high - low) / 2.0;
        return (offset - glm::clamp(offset, -limit, limit)) * dvec3(1, 0, 1);
    }

    /// A camera that `jump_to` left far from the map may come back, but not go farther.
    template <typename Move> void move_within_limits(const Move& move) {
        const dvec3 allowed = glm::abs(stray());
        move();
        const dvec3 now = stray();
        shift(glm::clamp(now, -allowed, allowed) - now);
        rise_over_ground();
    }

    void rise_over_ground() { eye.y += std::max(0.0, least_height_m() - height_over_ground(eye)); }

    /// A zoom that is under way comes along.
    void shift(dvec3 offset) {
        eye += offset;
        zoom_anchor.point += offset;
    }

    void orbit(double heading_change, double pitch_change) {
        const Anchor pivot{target(), middle()};
        const double zoom_range_m = glm::distance(eye, zoom_anchor.point);
        heading += heading_change;
        pitch += pitch_change;
        hang_from(pivot, distance_m);
        zoom_anchor.point = eye + zoom_range_m * direction(zoom_anchor.pixel, pitch);
    }

    void step_zoom(double elapsed_s) {
        if (pending_zoom == 0) return;
        const double change = pending_zoom * (std::abs(pending_zoom) < at_rest ? 1 : eased(elapsed_s, zoom_easing_s));
        const double tilt = (pitch - pitch_for(distance_m)) * std::exp(-tilt_fade * std::abs(change));
        pending_zoom -= change;
        distance_m *= std::exp(change);
        pitch = pitch_for(distance_m) + tilt;
        hang_from(zoom_anchor, glm::distance(eye, zoom_anchor.point) * std::exp(change));
    }

    void step_steering(double elapsed_s) {
        const dvec3 lag = motion - wanted_motion;
        const double share = eased(elapsed_s, steering_easing_s);
        const dvec3 travel = wanted_motion * elapsed_s + lag * (share * steering_easing_s);
        motion -= lag * share;
        if (wanted_motion == dvec3(0) && glm::length(motion) < at_rest) motion = dvec3(0);

        if (travel.z != 0) orbit(turn_per_s * travel.z, 0);
        if (travel.x == 0 && travel.y == 0) return;
        const dvec3 right(std::cos(heading), 0, -std::sin(heading)), ahead(right.z, 0, -right.x);
        shift(pan_distances_per_s * distance_m * (travel.x * right + travel.y * ahead));
        const double speed = std::min(1.0, glm::length(dvec2(motion)));
        shift({0, -height_over_ground(target()) * eased(speed * elapsed_s, ground_easing_s), 0});
    }
};

CameraController::CameraController(CameraGround ground, Size picture) : state_(std::make_unique<State>()) {
    const Bounds bounds = ground.bounds;
    if (!ground.height_m || !(ground.detail_scale > 0 && bounds.low.x < bounds.high.x && bounds.low.z < bounds.high.z))
        fail("a camera's ground needs heights, an area and a positive detail scale");
    state_->ground = std::move(ground);
    state_->picture = {1, 1};
    set_picture_size(picture);
    jump_to(Camera::overview(bounds, state_->picture));
}

CameraController::CameraController(CameraController&&) noexcept = default;
CameraController& CameraController::operator=(CameraController&&) noexcept = default;
CameraController::~CameraController() = default;

void CameraController::set_picture_size(Size picture) {
    if (picture.width <= 0 || picture.height <= 0 || picture == state_->picture) return;
    state_->picture = picture;
    state_->pending_zoom = 0;
}

void CameraController::jump_to(const Camera& camera) {
    State& state = *state_;
    const dvec3 sight = to_glm(camera.target) - to_glm(camera.eye);
    const double level_m = std::hypot(sight.x, sight.z);
    std::ignore = camera.ray({}, state.picture); // Refuses what a frame would.

    state.fov_y = camera.fov_y;
    state.heading = level_m > 0 ? std::atan2(-sight.x, -sight.z) : 0;
    state.pitch = std::min(std::atan2(-sight.y, level_m), most_pitch);
    state.distance_m = glm::length(sight);
    if (const std::optional<Vec2> size_m = camera.orthographic_size_m) {
        const float height_m =
            std::max(size_m->y, size_m->x * float(state.picture.height) / float(state.picture.width));
        state.distance_m = height_m / (2 * std::tan(camera.fov_y / 2.0));
    }
    state.eye = to_glm(camera.target) - state.distance_m * state.direction(state.middle(), state.pitch);
    state.rise_over_ground();
    state.pending_zoom = 0;
    state.motion = dvec3(0);
    state.grabbed.reset();
}

void CameraController::look_at(MapPoint point) {
    State& state = *state_;
    if (!std::isfinite(point.x + point.z)) return;
    const dvec3 target(point.x, state.ground.height_m(point), point.z);
    state.move_within_limits([&] { state.shift(target - state.target()); });
}

void CameraController::zoom(Vec2 pixel, float factor) {
    State& state = *state_;
    if (!(factor > 0) || !std::isfinite(pixel.x + pixel.y)) return;

    // Looking for the ground again in the middle of a glide could find a hill that has come between.
    const Vec2 held = state.zoom_anchor.pixel;
    if (state.pending_zoom == 0) state.refocus();
    if (state.pending_zoom == 0 || pixel.x != held.x || pixel.y != held.y)
        state.zoom_anchor = {state.point_under(pixel), pixel};

    const double range_m = glm::distance(state.eye, state.zoom_anchor.point);
    const double inmost = std::min(0.0, std::log(state.least_distance_m() / range_m));
    const double outmost = std::max(0.0, std::log(state.most_distance_m() / std::max(range_m, state.distance_m)));
    state.pending_zoom = glm::clamp(state.pending_zoom - std::log(double(factor)), inmost, outmost);
}

void CameraController::grab(Vec2 pixel) {
    state_->pending_zoom = 0;
    state_->refocus();
    state_->grabbed = state_->point_under(pixel);
}

void CameraController::drag(Vec2 pixel) {
    State& state = *state_;
    if (!state.grabbed) return;
    const dvec3 along = state.direction(pixel, state.pitch);
    const double range_m = (state.grabbed->y - state.eye.y) / along.y;
    if (!(range_m > 0 && range_m <= reach * state.distance_m)) return;
    state.move_within_limits([&] { state.shift(*state.grabbed - (state.eye + range_m * along)); });
}

void CameraController::turn(float heading, float pitch) {
    State& state = *state_;
    if (!std::isfinite(heading + pitch)) return;
    if (std::abs(state.height_over_ground(state.target())) > 0.1 * state.distance_m) state.refocus();
    state.move_within_limits([&] { state.orbit(heading, pitch); });
}

void CameraController::steer(const Steering& steering) {
    const dvec3 wanted(steering.right, steering.forward, steering.turn_left);
    if (!std::isfinite(wanted.x + wanted.y + wanted.z)) return;
    const dvec2 pan = dvec2(wanted) / std::max(1.0, glm::length(dvec2(wanted)));
    state_->wanted_motion = dvec3(pan, glm::clamp(wanted.z, -1.0, 1.0));
}

void CameraController::update(double elapsed_s) {
    State& state = *state_;
    state.rise_over_ground();
    if (!(elapsed_s > 0)) return;

    // Limits and the lie of the land are not linear, so long frames are cut into short steps.
    const double total_s = std::min(elapsed_s, longest_update_s);
    const int steps = int(std::ceil(total_s / longest_step_s));
    for (int step = 0; step < steps && is_moving(); ++step) {
        state.move_within_limits([&] {
            state.step_zoom(total_s / steps);
            state.step_steering(total_s / steps);
        });
    }
}

Camera CameraController::camera() const {
    const dvec3 eye = state_->eye, target = state_->target();

    // Ground right below the eye may be much nearer than the target.
    const double near_m = std::min(state_->distance_m / 100, std::max(state_->height_over_ground(eye), 0.01) / 4);
    return {.eye = to_position(eye), .target = to_position(target), .fov_y = state_->fov_y, .near_m = float(near_m)};
}

bool CameraController::is_moving() const {
    return state_->pending_zoom != 0 || state_->motion != dvec3(0) || state_->wanted_motion != dvec3(0);
}

} // namespace hg
