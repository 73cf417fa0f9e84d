#include "render/common/viewpoint.h"

#include "core/error.h"
#include "world/fixed_point.h"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

namespace hg::render {

using glm::dmat4, glm::dvec4;

Viewpoint::Viewpoint(const Camera& camera, ivec2 picture_size)
    : eye(camera.eye.x, camera.eye.y, camera.eye.z), size(picture_size) {
    const dvec3 sight = dvec3(camera.target.x, camera.target.y, camera.target.z) - eye;
    focus_m = glm::length(sight);
    if (!(focus_m > 0 && std::isfinite(focus_m))) fail("the camera's eye and target must be finite and apart");
    if (glm::any(glm::greaterThan(glm::abs(eye), dvec3(world::max_coordinate_m)))) {
        fail("the camera must be within {} km of the origin", world::max_coordinate_m / 1000);
    }
    if (size.x < 1 || size.y < 1) fail("a picture of {}x{} has no pixels", size.x, size.y);
    near_m = camera.near_m.value_or(focus_m / 100);
    if (!(near_m > 0 && std::isfinite(near_m))) fail("the camera's near distance must be positive");

    forward = sight / focus_m;
    const dvec3 level(-forward.z, 0, forward.x);
    const dvec3 right = glm::length(level) > 1e-9 ? glm::normalize(level) : dvec3(1, 0, 0);
    const dvec4 across(right, 0), down(glm::cross(forward, right), 0), along(forward, 0), one(0, 0, 0, 1);
    const dvec2 middle = dvec2(size) / 2.0;

    if (const std::optional<Vec2>& span_m = camera.orthographic_size_m) {
        if (!(span_m->x > 0 && span_m->y > 0 && std::isfinite(span_m->x + span_m->y))) {
            fail("an orthographic camera's size must be positive");
        }
        const dvec2 scale = dvec2(size) / dvec2(span_m->x, span_m->y);
        const double range_m = 4 * focus_m + 4 * span_m->y * glm::length(level);
        pixel_m = {1 / std::max(scale.x, scale.y), 0};
        screen_from_eye = glm::transpose(dmat4(across * scale.x + one * middle.x, down * scale.y + one * middle.y,
                                               one - (along - one * near_m) / range_m, one));
    } else {
        if (!(camera.fov_y > 0 && camera.fov_y < pi)) fail("the camera's field of view must be between 0 and pi");
        const double focal_px = middle.y / std::tan(camera.fov_y / 2.0);
        pixel_m = {0, 1 / focal_px};
        screen_from_eye = glm::transpose(
            dmat4(across * focal_px + along * middle.x, down * focal_px + along * middle.y, one * near_m, along));
    }
}

glsl::View Viewpoint::view(Rect part, float error_px) const {
    glsl::View result = make_view(eye, screen_from_eye, part);
    result.forward = forward;
    result.error_px = error_px;
    result.pixel_m = pixel_m;
    return result;
}

dvec3 Viewpoint::point_at(dvec2 pixel, double distance_m) const {
    const dvec4 on_axis = screen_from_eye * dvec4(forward * distance_m, 1);
    return eye + dvec3(glm::inverse(screen_from_eye) * dvec4(pixel * on_axis.w, on_axis.z, on_axis.w));
}

glsl::View make_view(dvec3 centre, const dmat4& screen_from_centred, Rect part) {
    const ivec3 origin = world::to_fixed(centre);
    const dmat4 matrix = glm::translate(dmat4(1), dvec3(-part.offset, 0)) * screen_from_centred *
                         glm::translate(dmat4(1), world::from_fixed(origin) - centre);
    const dvec4 x = glm::row(matrix, 0), y = glm::row(matrix, 1), z = glm::row(matrix, 2), w = glm::row(matrix, 3);
    const auto unit = [](dvec4 plane) { return vec4(plane / glm::length(dvec3(plane))); };
    return {
        .screen_from_relative = matrix,
        .relative_from_screen = glm::inverse(matrix),
        .planes = {unit(x), unit(w * double(part.size.x) - x), unit(y), unit(w * double(part.size.y) - y), unit(w - z),
                   vec4(0, 0, 0, std::numeric_limits<float>::max())},
        .origin = origin,
        .winding = 1,
        .size = part.size,
    };
}

vec3 plane_depth(const glsl::View& view, float height_m) {
    const dvec4 plane(0, 1, 0, world::from_fixed(view.origin).y - height_m);
    const dvec4 on_screen = plane * dmat4(view.relative_from_screen);
    if (plane.w <= 0 || on_screen.z == 0) return {0, 0, -1};
    return dvec3(on_screen.x, on_screen.y, on_screen.w) / -on_screen.z;
}

} // namespace hg::render
