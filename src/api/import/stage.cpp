#include <highground/stage.hpp>

#include "api/import/map_cameras.h"
#include "core/error.h"
#include "core/math.h"
#include "core/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace hg {
namespace {

constexpr int top_picture_side = 1024;

/// Empty unless the text is finite numbers between commas or spaces.
std::vector<double> parse_numbers(std::string_view text) {
    constexpr std::string_view separators = ", ";
    std::vector<double> numbers;
    for (size_t start = text.find_first_not_of(separators); start < text.size();) {
        const size_t end = std::min(text.find_first_of(separators, start), text.size());
        double number = 0;
        const auto [stop, error] = std::from_chars(&text[start], text.data() + end, number);
        if (error != std::errc() || stop != text.data() + end || !std::isfinite(number)) return {};
        numbers.push_back(number);
        start = text.find_first_not_of(separators, end);
    }
    return numbers;
}

std::optional<Camera> free_camera(const Map& map, std::string_view text) {
    const std::vector<double> n = parse_numbers(text);
    const auto angle = [&](size_t index) { return float(glm::radians(n[index])); };
    if (n.size() == 5) {
        if (n[2] <= 0) fail("camera {}: the distance must be positive", text);
        if (std::abs(n[4]) > 90) fail("camera {}: the pitch must lie between -90 and 90 degrees", text);
        return Camera::orbit(stages::surface_point(map, {n[0], n[1]}), n[2], angle(3), angle(4));
    }
    if (n.size() != 6 && n.size() != 7) return std::nullopt;

    if (std::equal(&n[0], &n[3], &n[3])) fail("camera {}: the eye and the target are the same point", text);
    Camera camera{.eye = {n[0], n[1], n[2]}, .target = {n[3], n[4], n[5]}};
    if (n.size() == 7) {
        if (n[6] <= 0 || n[6] >= 180) fail("camera {}: the field of view must lie between 0 and 180 degrees", text);
        camera.fov_y = angle(6);
    }
    return camera;
}

} // namespace

Stage::Stage(Map stage_map)
    : map(std::move(stage_map)), bounds(map.bounds()), cameras(stages::map_cameras(map, bounds)) {}

void Stage::set_camera(NamedCamera camera) {
    const auto found = std::ranges::find(cameras, camera.name, &NamedCamera::name);
    (found == cameras.end() ? cameras.emplace_back() : *found) = std::move(camera);
}

Camera Stage::camera(std::string_view name_or_numbers, Size picture, double time_s) const {
    std::vector<std::string_view> names;
    for (const NamedCamera& named : cameras) {
        if (lower_case(named.name) == lower_case(name_or_numbers)) return named.at(picture, time_s);
        names.push_back(named.name);
    }
    if (const std::optional<Camera> placed = free_camera(map, name_or_numbers)) return *placed;
    fail("there is no camera \"{}\": use {}, X,Z,DISTANCE,HEADING,PITCH or X,Y,Z,X,Y,Z[,FOV]", name_or_numbers,
         fmt::join(names, ", "));
}

Size Stage::size_for(std::string_view camera_name) const {
    if (lower_case(camera_name) != "top") return size;
    const dvec2 extent_m(bounds.high.x - bounds.low.x, bounds.high.z - bounds.low.z);
    const ivec2 pixels(glm::round(extent_m * (top_picture_side / std::max(extent_m.x, extent_m.y))));
    return {std::max(pixels.x, 1), std::max(pixels.y, 1)};
}

void Stage::prepare(Scene& scene, Shot& shot) {
    advance(scene, shot.time_s);
    decorate(scene, shot);
}

Scene Stage::create_scene(Renderer& renderer) {
    Scene scene = renderer.create_scene(map);
    scene.set_daylight(daylight);
    populate(scene);
    return scene;
}

} // namespace hg
