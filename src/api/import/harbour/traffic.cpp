#include "api/import/harbour/traffic.h"

#include "procgen/town/plan.h"

namespace hg::stages::harbour {
namespace {

namespace town = procgen::town;

constexpr float step_m = 1;

using town::people_scale;

constexpr float gull_scale = 1.6f;

/// Even steps round a polygon, with its corners rounded.
std::vector<vec2> trace(const std::vector<vec2>& corners_m, int rounding) {
    std::vector<vec2> points;
    for (size_t i = 0; i < corners_m.size(); ++i) {
        const vec2 from = corners_m[i], to = corners_m[(i + 1) % corners_m.size()];
        const int steps = std::max(int(std::lround(glm::distance(from, to) / step_m)), 1);
        for (int step = 0; step < steps; ++step) points.push_back(glm::mix(from, to, float(step) / float(steps)));
    }
    for (int pass = 0; pass < rounding; ++pass) {
        const std::vector<vec2> sharp = points;
        for (size_t i = 0; i < sharp.size(); ++i)
            points[(i + 1) % sharp.size()] =
                (sharp[i] + sharp[(i + 1) % sharp.size()] + sharp[(i + 2) % sharp.size()]) / 3.0f;
    }
    return points;
}

/// Gives each point a height and a yaw. The first is repeated at the end, and yaws never jump.
template <typename Height> std::vector<vec4> survey(const std::vector<vec2>& points, const Height& height_m) {
    std::vector<vec4> track;
    float yaw = 0;
    for (size_t i = 0; i <= points.size(); ++i) {
        const vec2 point = points[i % points.size()];
        const vec2 ahead = points[(i + 1) % points.size()] - points[(i + points.size() - 1) % points.size()];
        yaw += std::remainder(std::atan2(ahead.x, ahead.y) - yaw, 2 * pi);
        track.emplace_back(point.x, height_m(point), point.y, yaw);
    }
    return track;
}

} // namespace

Traffic::Traffic(Scene& scene, const town::Town& town, std::span<const ModelId> models) {
    for (const town::Route& route : town.routes) add_route(scene, town, models, route);
    add_gulls(scene, models[town.catalogue.find(town::Kind::Gull)]);
}

void Traffic::add_route(Scene& scene, const town::Town& town, std::span<const ModelId> models,
                        const town::Route& route) {
    const bool is_cart = route.kind == town::Kind::Cart;
    const auto height_m = [&](vec2 point) { return std::max(town.map.terrain.height_at(point), route.least_height_m); };
    tracks_.push_back({survey(trace(route.corners_m, is_cart ? 10 : 1), height_m)});
    const auto steps = float(tracks_.back().points.size()), first = random_.unit();
    float pace = 1;
    for (int i = 0; i < route.count; ++i) {
        // Carts keep their distance. People overtake, and every third keeps another company.
        const bool is_companion = !is_cart && i % 3 == 1;
        if (!is_cart && !is_companion) pace = random_.around(1, 0.2f);
        const float speed_mps = people_scale * pace * (is_cart ? town::cart_speed_mps : town::walking_speed_mps);
        const float start = first + (float(i) + 0.5f * random_.unit()) / float(route.count);
        travellers_.push_back({tracks_.size() - 1, is_companion ? travellers_.back().start : start * steps,
                               speed_mps / step_m,
                               is_cart        ? 0
                               : is_companion ? 0.5f
                                              : -0.3f});
        troops_.add(scene, models[town.catalogue.find(route.kind, random_.bits())], 1, 0,
                    people_scale * (0.7f + 0.3f * pace));
        troops_.clips.push_back({.clip = 0, .speed = pace, .offset_s = 2 * random_.unit()});
    }
}

/// They gather over the fishing boats and the docks.
void Traffic::add_gulls(Scene& scene, ModelId model) {
    constexpr int rings = 26, corners = 24;
    for (int ring = 0; ring < rings; ++ring) {
        const vec2 place = random_.in_square(),
                   centre = town::from_bay((ring % 3 == 0 ? -0.75f : 0.2f) + 0.3f * place.x, 10 - 90 * place.y);
        const float radius_m = random_.between(12, 32), altitude_m = random_.between(12, 48),
                    turn = ring % 2 == 0 ? 1 : -1;
        std::vector<vec2> outline(corners);
        for (size_t i = 0; i < outline.size(); ++i)
            outline[i] = centre + radius_m * procgen::direction(turn * 2 * pi * float(i) / corners);
        tracks_.push_back(
            {survey(trace(outline, 4), [&](vec2 point) { return altitude_m + 0.15f * (point.x - centre.x); })});
        for (int gull = 0; gull < 3; ++gull) {
            travellers_.push_back({tracks_.size() - 1, random_.between(0, 60), random_.between(6, 8) / step_m});
            troops_.add(scene, model, 1, 0, gull_scale);
            troops_.clips.push_back({.clip = 0, .speed = random_.between(0.5f, 1.2f), .offset_s = random_.unit()});
        }
    }
}

void Traffic::tick(Scene& scene, double time_s) {
    for (size_t i = 0; i < travellers_.size(); ++i) {
        const Traveller& traveller = travellers_[i];
        const std::vector<vec4>& points = tracks_[traveller.track].points;
        const auto steps = double(points.size() - 1);
        const double along = glm::fract((traveller.start + traveller.rate * time_s) / steps) * steps;
        const size_t before = std::min(size_t(along), points.size() - 2);
        const vec4 point = glm::mix(points[before], points[before + 1], float(along - double(before)));
        const vec2 aside = traveller.aside_m * procgen::direction(-point.w);
        troops_.positions[i] = {point.x + aside.x, point.y, point.z + aside.y};
        troops_.yaws[i] = point.w;
    }
    troops_.submit(scene, time_s);
}

} // namespace hg::stages::harbour
