// Measures by the rules of bench/README.md.
#include "apps/cli/json.h"
#include "apps/cli/setup.h"
#include "apps/cli/zoom_path.h"

#include <highground/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdlib>
#include <map>

namespace hg::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::string_view zoom_camera = "zoom";
constexpr int most_settling_frames = 1000;
constexpr double bytes_per_mb = 1 << 20;

double ms_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

int frame_count(const char* variable, int least, int usual) {
    const char* value = std::getenv(variable);
    const std::string_view text = value ? value : "";
    if (text.empty()) return usual;
    int count = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc() || stop != text.data() + text.size() || count < least)
        throw Error(fmt::format("{}={}: expected a whole number of at least {}", variable, text, least));
    return count;
}

/// The frames of one camera. Frame 0 shows the options' time, and warm-up comes before it.
struct Flight {
    const Stage* stage;
    std::string camera;
    Shot first;
    int warm_up_frames;
    int frames;

    Shot shot(int frame) const {
        Shot result = first;
        result.time_s += frame * stage->frame_step_s;
        const auto at = [&](std::string_view name) { return stage->camera(name, result.size, result.time_s); };
        result.camera = camera == zoom_camera ? zoom_path(at("strategic"), at("street"), frame, frames) : at(camera);
        return result;
    }
};

struct Result {
    Timing timing;
    Picture picture;
};

class Stopwatch {
public:
    Stopwatch(Stage& stage, Renderer& renderer, const Flight& flight)
        : stage_(stage), renderer_(renderer), flight_(flight), view_(renderer.create_view()) {}

    Timing time_frames() {
        warm_up();
        std::vector<double> frame_ms, cpu_ms, tick_ms;
        for (int frame = 0; frame < flight_.frames; ++frame) {
            const Clock::time_point start = Clock::now();
            tick_ms.push_back(draw(flight_.shot(frame)));
            view_.wait();
            frame_ms.push_back(ms_since(start));
            cpu_ms.push_back(tick_ms.back() + view_.stats().cpu_ms);
        }
        const FrameStats last = view_.stats();

        warm_up();
        const Clock::time_point start = Clock::now();
        for (int frame = 0; frame < flight_.frames; ++frame) draw(flight_.shot(frame));
        view_.wait();
        return {.frames = flight_.frames,
                .median_ms = median(frame_ms),
                .min_ms = std::ranges::min(frame_ms),
                .overlapped_ms = ms_since(start) / flight_.frames,
                .cpu_ms = median(cpu_ms),
                .tick_ms = median(tick_ms),
                .triangles = last.triangles,
                .device_mb = double(last.device_bytes) / bytes_per_mb};
    }

    /// A run of its own, because timestamps slow a frame. A pass that a frame leaves out counts as zero.
    std::vector<PassCost> time_passes() {
        warm_up();
        std::vector<PassCost> costs;
        std::map<std::string, std::vector<double>> times_ms;
        for (int frame = 0; frame < flight_.frames; ++frame) {
            Shot shot = flight_.shot(frame);
            shot.settings.time_passes = true;
            draw(shot);
            view_.wait();
            for (const PassTime& pass : view_.stats().passes) {
                const auto [entry, is_new] = times_ms.try_emplace(pass.name, size_t(flight_.frames));
                if (is_new) costs.push_back({pass.name});
                entry->second[size_t(frame)] += pass.duration_ms;
            }
        }
        for (PassCost& cost : costs)
            cost = {cost.name, median(times_ms[cost.name]), std::ranges::max(times_ms[cost.name])};
        return costs;
    }

    Picture first_picture() {
        settle(flight_.shot(0));
        return view_.read_picture();
    }

private:
    /// Returns the time spent on moving the units.
    double draw(Shot shot) {
        const Clock::time_point start = Clock::now();
        stage_.prepare(*scene_, shot);
        const double tick_ms = ms_since(start);
        view_.render(*scene_, shot);
        return tick_ms;
    }

    /// A frame may learn from the one before which pages it needs, so one quiet frame proves nothing.
    void settle(const Shot& shot) {
        renderer_.render_still(*scene_, shot); // Bakes all of the pages at once.
        for (int frame = 0, quiet = 0; quiet < 2; ++frame) {
            if (frame == most_settling_frames)
                throw Error(fmt::format("camera {}: terrain pages did not settle in {} frames", flight_.camera, frame));
            draw(shot);
            view_.wait();
            quiet = view_.stats().pending_pages == 0 ? quiet + 1 : 0;
        }
    }

    /// Each run gets a new scene, so that it bakes the pages along its way itself.
    void warm_up() {
        scene_.reset();
        scene_ = stage_.create_scene(renderer_);
        settle(flight_.shot(0));
        for (int frame = -flight_.warm_up_frames; frame < 0; ++frame) draw(flight_.shot(frame));
        view_.wait();
    }

    Stage& stage_;
    Renderer& renderer_;
    const Flight& flight_;
    std::optional<Scene> scene_;
    View view_;
};

Result time_view(Stage& stage, Renderer& renderer, const Flight& flight, const Options& options) {
    Stopwatch stopwatch(stage, renderer, flight);
    Result result{.timing = stopwatch.time_frames()};
    if (options.passes) result.timing.passes = stopwatch.time_passes();
    if (!options.output.empty()) result.picture = stopwatch.first_picture();
    return result;
}

/// The quality rule's reference is too large for a view, so it is one still, drawn in tiles.
Result time_reference(Stage& stage, Renderer& renderer, Shot shot) {
    Scene scene = stage.create_scene(renderer);
    const Clock::time_point start = Clock::now();
    FrameStats stats;
    stage.prepare(scene, shot);
    Picture picture = renderer.render_still(scene, shot, {.stats = &stats});
    const double still_ms = ms_since(start);
    return {{.frames = 1,
             .median_ms = still_ms,
             .min_ms = still_ms,
             .overlapped_ms = still_ms,
             .cpu_ms = stats.cpu_ms,
             .triangles = stats.triangles,
             .device_mb = double(stats.device_bytes) / bytes_per_mb},
            std::move(picture)};
}

void print_heading(const std::string& device) {
    fmt::print("{}\n{:<28}{:>11}{:>11}{:>15}{:>9}{:>12}{:>11}\n", device, "camera", "median ms", "least ms",
               "overlapped ms", "CPU ms", "triangles", "device MB");
}

void print_row(const Timing& timing) {
    fmt::print("{:<28}{:>11.3f}{:>11.3f}{:>15.3f}{:>9.3f}{:>12}{:>11.0f}\n", timing.camera, timing.median_ms,
               timing.min_ms, timing.overlapped_ms, timing.cpu_ms, timing.triangles, timing.device_mb);
    for (const auto& [name, median_ms, worst_ms] : timing.passes)
        fmt::print("  {:<40}{:>9.3f}, at worst{:>9.3f}\n", name, median_ms, worst_ms);
}

bool is_reference(const Stage& stage) {
    return stage.settings.lod_error_px == 0;
}

std::vector<Flight> plan_flights(const Stage& stage, const Options& options) {
    std::vector<std::string> cameras = {"street", "battle", "strategic"};
    if (!is_reference(stage)) cameras.emplace_back(zoom_camera);
    if (options.camera) cameras = {*options.camera};

    std::vector<Flight> flights;
    for (const std::string& camera : cameras) {
        const Shot first = make_shot(stage, options, camera == zoom_camera ? "strategic" : camera);
        flights.push_back(
            {&stage, camera, first, frame_count("BENCH_WARM_UP", 0, 3), frame_count("BENCH_FRAMES", 1, 9)});
    }
    return flights;
}

} // namespace

void run_bench(const Options& options) {
    const std::unique_ptr<Stage> stage = open_input(options);
    const std::vector<Flight> flights = plan_flights(*stage, options);
    if (!options.output.empty()) make_folder(options.output);

    with_device(options, [&](const RendererDesc& desc) {
        Renderer renderer(desc);
        if (!options.json) print_heading(renderer.device_name());
        for (const Flight& flight : flights) {
            auto [timing, picture] = is_reference(*stage) ? time_reference(*stage, renderer, flight.first)
                                                          : time_view(*stage, renderer, flight, options);
            timing.device = renderer.device_name();
            timing.camera = flight.camera;
            if (!options.output.empty())
                save_picture(picture, options.output / ("highground-" + flight.camera + ".png"));
            if (options.json) {
                fmt::print("{}\n", to_json(timing));
            } else {
                print_row(timing);
            }
            std::fflush(stdout);
        }
    });
}

} // namespace hg::cli
