// Each frame is a still of its own moment, so any share of the frames can be drawn anywhere.
#include "apps/cli/setup.h"
#include "apps/cli/video.h"
#include "apps/common/text.h"

#include <highground/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <numbers>

namespace hg::cli {
namespace {

namespace fs = std::filesystem;

constexpr double usual_turn_s = 12;

struct Film {
    std::string camera;
    int frames = 0;
    double step_s = 0;
    double turn = 0; ///< In all. The frame after the last would complete it, so a whole turn loops.
};

Film plan_film(const Stage& stage, const Options& options) {
    const bool has_tour = stage.tour_s > 0;
    Film film{.camera = options.camera.value_or(has_tour && !options.turn_degrees ? "tour" : "overview")};
    const bool tours = has_tour && apps::lower_case(film.camera) == "tour";
    const double length_s = tours ? stage.tour_s - options.time_s : usual_turn_s;
    if (length_s < 0) throw Error(fmt::format("{}: its tour ends at {} s", options.input.string(), stage.tour_s));

    film.frames = options.frames.value_or(std::max(int(std::lround(length_s * options.frames_per_s)) + int(tours), 1));
    film.step_s = tours ? length_s / std::max(film.frames - 1, 1) : 1 / options.frames_per_s;
    film.turn = options.turn_degrees.value_or(tours ? 0 : 360) * std::numbers::pi / 180;
    return film;
}

Shot shot_of(const Stage& stage, Options options, const Film& film, int frame) {
    options.time_s += frame * film.step_s;
    Shot shot = make_shot(stage, options, film.camera);
    const double angle = film.turn * frame / film.frames;
    if (angle == 0) return shot;
    Position& eye = shot.camera.eye;
    const Position target = shot.camera.target;
    const double east = eye.x - target.x, south = eye.z - target.z;
    eye.x = target.x + east * std::cos(angle) + south * std::sin(angle);
    eye.z = target.z - east * std::sin(angle) + south * std::cos(angle);
    return shot;
}

/// The number takes the place of "%d" or "%04d" in the name, or else follows it.
fs::path frame_path(const fs::path& pattern, int number, int last) {
    std::string stem = pattern.stem().string();
    const size_t start = stem.rfind('%'), end = stem.find_first_not_of("0123456789", start + 1);
    if (start != std::string::npos && end <= start + 3 && stem[end] == 'd')
        stem.replace(start, end + 1 - start, fmt::format("{:0{}}", number, std::stoi('0' + stem.substr(start + 1))));
    else
        stem += fmt::format("-{:0{}}", number, std::max<size_t>(fmt::formatted_size("{}", last), 4));
    return pattern.parent_path() / (stem + pattern.extension().string());
}

} // namespace

void run_frames(const Options& options) {
    const std::unique_ptr<Stage> stage = open_input(options);
    const Film film = plan_film(*stage, options);
    const Size size = shot_of(*stage, options, film, 0).size;
    make_folder(options.output.parent_path());
    std::optional<VideoWriter> video;
    if (is_video_path(options.output)) video.emplace(options.output, size, options.frames_per_s);

    const auto store = [&](int frame, const Picture& picture) {
        const fs::path path = video ? options.output : frame_path(options.output, frame + 1, film.frames);
        video ? video->add(picture) : save_picture(picture, path, options.layer);
        print_progress(size_t(frame) + 1, size_t(film.frames), path.string());
    };
    with_device(options, [&](const RendererDesc& desc) {
        Renderer renderer(desc);
        suit_device(*stage, renderer, options);
        Scene scene = stage->create_scene(renderer);
        std::future<void> storing;
        for (int frame = 0; frame < film.frames; ++frame) {
            if (!options.shard.has(size_t(frame))) continue;
            Shot shot = shot_of(*stage, options, film, frame);
            stage->prepare(scene, shot);
            Picture picture = renderer.render_still(scene, shot, {.layer = options.layer});
            if (storing.valid()) storing.get();
            storing = std::async(std::launch::async, store, frame, std::move(picture));
        }
        if (storing.valid()) storing.get();
    });
    if (video) video->finish();
}

} // namespace hg::cli
