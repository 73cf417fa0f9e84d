// Draws the frame as often as the page's pictures and timings need.
#include "apps/cli/breakdown/page.h"
#include "apps/cli/breakdown/paint.h"
#include "apps/cli/setup.h"

#include <highground/error.hpp>
#include <highground/files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace hg::cli {
namespace {

constexpr Size usual_size{1280, 720};
constexpr int longest_side = 4096;
constexpr float night_hour = 22;

std::string base64(std::span<const uint8_t> bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (size_t at = 0; at < bytes.size(); at += 3) {
        const size_t count = std::min<size_t>(bytes.size() - at, 3);
        uint32_t word = 0;
        for (size_t i = 0; i < count; ++i) word |= uint32_t(bytes[at + i]) << (16 - 8 * i);
        for (size_t i = 0; i < 4; ++i) text += i <= count ? digits[word >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

/// Small pictures are shown enlarged, where a JPEG's blocks would pass for texels.
PagePicture embed(const Picture& image, Paint how) {
    const bool is_small = std::max(image.size.width, image.size.height) <= 256;
    const std::string format = is_small || how == Paint::Classes ? "png" : "jpeg";
    const std::vector<uint8_t> bytes = encode_picture(paint(image, how), "picture." + format);
    return {image.size, fmt::format("data:image/{};base64,{}", format, base64(bytes))};
}

/// Leaves out the work of taking the pictures.
void drop_inspection(std::vector<PassTime>& passes) {
    std::erase_if(passes,
                  [](const PassTime& pass) { return pass.name == "capture" || pass.name.starts_with("inspect"); });
}

class Student {
public:
    Student(Renderer& renderer, Stage& stage, const Shot& shot) : renderer_(renderer), stage_(stage), shot_(shot) {}

    Study study() {
        take_pictures();
        time_live_view();
        return std::move(study_);
    }

private:
    Picture draw(Shot shot, const StillOptions& options = {}) {
        stage_.prepare(*scene_, shot);
        return renderer_.render_still(*scene_, shot, options);
    }

    void take_pictures() {
        scene_ = stage_.create_scene(renderer_);
        study_.frame = embed(draw(shot_, {.stats = &study_.still, .outputs = &outputs_}), Paint::AsItIs);
        drop_inspection(study_.still.passes);
        for (const Figure& figure : figures()) {
            const bool has_run = std::ranges::any_of(
                study_.still.passes, [&](const PassTime& pass) { return matches(figure.pass, pass.name); });
            if (!has_run && figure.sources[0].kind != Source::Kind::Forward) continue;
            print_progress(size_t(&figure - figures().data()) + 1, figures().size(), figure.pass);
            DrawnFigure drawn{&figure};
            for (const Source& source : figure.sources) {
                std::optional<PagePicture> picture = take(source);
                if (picture && std::ranges::count(drawn.pictures, *picture) == 0)
                    drawn.pictures.push_back(std::move(*picture));
            }
            if (drawn.pictures.size() >= (figure.before.empty() ? 1 : 2)) study_.figures.push_back(std::move(drawn));
        }
        outputs_.clear();
    }

    std::optional<PagePicture> take(const Source& source) {
        Shot shot = shot_;
        switch (source.kind) {
        case Source::Kind::Frame: return study_.frame;
        case Source::Kind::Output:
            for (const PassOutput& output : std::views::reverse(outputs_))
                if (matches(source.name, output.name)) return embed(output.picture, source.paint);
            return {};
        case Source::Kind::SettingOff: shot.settings.set(source.name, "off"); break;
        case Source::Kind::Camera:
            if (std::ranges::count(stage_.cameras, source.name, &NamedCamera::name) == 0) return {};
            shot.size = {(shot.size.width + 1) / 2, (shot.size.height + 1) / 2};
            shot.camera = stage_.camera(source.name, shot.size, shot.time_s);
            shot.settings.ui = false;
            break;
        case Source::Kind::Night: return take_at_night();
        case Source::Kind::Classes: return embed(draw(shot, {.layer = Layer::Class}), source.paint);
        case Source::Kind::Forward: return take_forward();
        }
        return embed(draw(shot), source.paint);
    }

    PagePicture take_at_night() {
        scene_->set_daylight({.hour = night_hour, .weather = stage_.daylight.weather, .grade = stage_.daylight.grade});
        const Picture picture = draw(shot_);
        scene_->set_daylight(stage_.daylight);
        return embed(picture, Paint::AsItIs);
    }

    PagePicture take_forward() {
        Shot shot = shot_;
        shot.settings.shading = Shading::Forward;
        FrameStats stats;
        const Picture picture = draw(shot);
        draw(shot, {.stats = &stats}); // A software device compiles its shaders within their first pass.
        std::ranges::copy_if(stats.passes, std::back_inserter(study_.forward), [&](const PassTime& pass) {
            return pass.name.starts_with("main.") &&
                   std::ranges::count(study_.still.passes, pass.name, &PassTime::name) == 0;
        });
        return embed(picture, Paint::AsItIs);
    }

    /// The view comes to rest at the shot's time, by steps of one frame. The steady frame is a median one.
    void time_live_view() {
        constexpr int lead_frames = 5, most_settling_frames = 200;
        scene_.reset();
        scene_ = stage_.create_scene(renderer_);
        View view = renderer_.create_view();
        const auto show = [&](int frames_early) {
            Shot shot = shot_;
            shot.time_s -= frames_early * stage_.frame_step_s;
            stage_.prepare(*scene_, shot);
            view.render(*scene_, shot);
            view.wait();
            return view.stats();
        };
        study_.first = show(lead_frames);
        for (int i = 0; i < most_settling_frames && view.stats().pending_pages > 0; ++i) show(lead_frames);

        std::vector<FrameStats> frames;
        for (int early = lead_frames - 1; early >= 0; --early) frames.push_back(show(early));
        std::ranges::sort(frames, {}, [](const FrameStats& stats) {
            return stats.passes.empty() ? 0 : stats.passes.back().start_ms;
        });
        study_.steady = frames[frames.size() / 2];
    }

    Renderer& renderer_;
    Stage& stage_;
    const Shot& shot_;
    std::optional<Scene> scene_;
    std::vector<PassOutput> outputs_;
    Study study_;
};

} // namespace

void run_breakdown(const Options& options) {
    Options own = options;
    own.settings.insert(own.settings.begin(), {"async_compute", "on"});
    own.settings.emplace_back("time_passes", "on");
    const std::string camera = camera_name(options);
    if (!own.size && camera != "top") own.size = usual_size;

    const std::unique_ptr<Stage> stage = open_input(own);
    Shot shot = make_shot(*stage, own, camera);
    if (std::max(shot.size.width, shot.size.height) > longest_side)
        throw Error(fmt::format("{}: a breakdown can be at most {} pixels a side", own.input.string(), longest_side));

    Study study;
    with_device(own, [&](const RendererDesc& desc) {
        Renderer renderer(desc);
        suit_device(*stage, renderer, own);
        shot.settings = stage->settings;
        study = Student(renderer, *stage, shot).study();
        study.device = renderer.device_name();
    });
    const std::string& own_name = stage->map.info().name;
    study.name = own_name.empty() ? options.input.filename().string() : own_name;
    study.camera = camera;
    study.time_s = shot.time_s;
    save_text(options.output, write_page(study));
}

} // namespace hg::cli
