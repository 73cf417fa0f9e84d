// The grammar of the command line, and the exit status.
#include "apps/cli/setup.h"
#include "apps/cli/video.h"

#include <highground/error.hpp>
#include <highground/stage.hpp>

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <sstream>

namespace hg::cli {
namespace {

enum ExitStatus : uint8_t { Done, Failed, WrongUsage };

constexpr int max_picture_side = 32768;

Size parse_size(const std::string& text) {
    std::istringstream stream(text);
    Size size;
    char cross = 0;
    stream >> size.width >> cross >> size.height;
    const auto [least, most] = std::minmax(size.width, size.height);
    if (!stream || !stream.eof() || std::tolower(cross) != 'x' || least < 1 || most > max_picture_side) {
        throw CLI::ValidationError(
            "--size", fmt::format("{} is not WIDTHxHEIGHT with sides from 1 to {}", text, max_picture_side));
    }
    return size;
}

Shard parse_shard(const std::string& text) {
    std::istringstream stream(text);
    int number = 0, count = 0;
    char slash = 0;
    stream >> number >> slash >> count;
    if (!stream || !stream.eof() || slash != '/' || number < 1 || number > count)
        throw CLI::ValidationError("--shard", text + " is not I/N with I from 1 to N");
    return {size_t(number), size_t(count)};
}

std::pair<std::string, std::string> parse_setting(const std::string& text) {
    const size_t equals = text.find('=');
    if (equals == std::string::npos) throw CLI::ValidationError("--set", text + " is not KEY=VALUE");
    std::pair setting(text.substr(0, equals), text.substr(equals + 1));
    try {
        Settings().set(setting.first, setting.second);
    } catch (const Error& error) {
        throw CLI::ValidationError("--set", error.what());
    }
    return setting;
}

/// CLI::Range lets NaN through.
CLI::Validator within(double least, double most) {
    return {[=](const std::string& text) {
                const double value = std::strtod(text.c_str(), nullptr);
                if (value >= least && value <= most) return std::string();
                return fmt::format("{} is not a number from {} to {}", text, least, most);
            },
            ""};
}

void add_import_options(CLI::App& command, Options& options) {
    HeightmapOptions& heightmap = options.import.heightmap;
    command.add_option("--game-dir", options.import.game_folders, "Where a game's own textures and models are")
        ->type_name("DIR")
        ->allow_extra_args(false);
    const auto add = [&](const char* name, const char* type, auto& value, const char* help) {
        return command.add_option(name, value, help)->type_name(type)->group("Heightmaps");
    };
    add("--cell-size", "M", heightmap.cell_m, "Metres between samples")->check(within(1e-3, 1e5));
    add("--height-span", "M", heightmap.height_span_m, "Metres from the lowest sample to the highest")
        ->check(within(1e-3, 1e5));
    add("--sea-level", "M", heightmap.sea_level_m, "Height of the sea")->check(within(-1e5, 1e5));
    add("--raw-width", "N", heightmap.raw_width, "Samples in a row of a RAW file that is not square")
        ->check(within(2, max_picture_side));
    add("--weight-map", "FILE", heightmap.weight_maps, "Weights of ground layers")->allow_extra_args(false);
}

CLI::Option* add_input(CLI::App& command, Options& options) {
    add_import_options(command, options);
    const std::string help =
        fmt::format("A map, a heightmap, a model, a .toml scene, the benchmark's scene.json, or one of: {}",
                    fmt::join(built_in_stages(), ", "));
    return command.add_option("INPUT", options.input, help)->type_name("");
}

void add_picture_options(CLI::App& command, Options& options) {
    const auto set_size = [&](const std::string& text) { options.size = parse_size(text); };
    const auto add_settings = [&](const std::vector<std::string>& texts) {
        std::ranges::transform(texts, std::back_inserter(options.settings), parse_setting);
    };
    std::vector<std::string> keys;
    std::ranges::transform(Settings().entries(), std::back_inserter(keys), &Settings::Entry::key);

    command.add_option_function<std::string>("--size", set_size, "Pixels")->type_name("WxH");
    command
        .add_option("--camera", options.camera,
                    "overview, top, street, battle, strategic, X,Z,DISTANCE,HEADING,PITCH or X,Y,Z,X,Y,Z[,FOV]")
        ->type_name("NAME");
    command.add_option("--time", options.time_s, "Scene time in seconds")->type_name("S")->check(within(-1e9, 1e9));
    command.add_option("--clip", options.import.clip, "What a lone model plays; by default all its clips in turn")
        ->type_name("NAME");
    command.add_option("--hour", options.hour, "Time of day")->type_name("H")->check(within(0, 24));
    command.add_option("--clouds", options.cloud_cover, "Cloud cover")->type_name("SHARE")->check(within(0, 1));
    command.add_option("--lut", options.lut, "Grade the picture with a .cube file")->type_name("FILE");
    command
        .add_option_function<std::vector<std::string>>("--set", add_settings,
                                                       fmt::format("Any of: {}", fmt::join(keys, ", ")))
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--device", options.device, "cpu, gpu, or part of a Vulkan device's name")->type_name("NAME");
    command.add_flag("--validate", options.validate, "Run Vulkan's validation layers, and fail on any message");
}

CLI::Option* add_shard(CLI::App& command, Options& options) {
    const auto set_shard = [&](const std::string& text) { options.shard = parse_shard(text); };
    return command.add_option_function<std::string>("--shard", set_shard, "Do only share I of N, counting from 1")
        ->type_name("I/N");
}

/// Returns the test of whether they ask for frames.
std::function<bool()> add_frame_options(CLI::App& command, Options& options) {
    const auto set_count = [&](const std::string& text) {
        if (!text.empty()) options.frames = std::stoi(text);
    };
    const CLI::Option* frames =
        command.add_option_function<std::string>("--frames", set_count, "Follow the scene's tour, or turn around it")
            ->type_name("[N]")
            ->expected(0, 1)
            ->check(CLI::Range(1, 10'000'000).description(""));
    const CLI::Option* const others[] = {
        command.add_option("--fps", options.frames_per_s, "Frames a second")->type_name("N")->check(within(0.01, 1000)),
        command.add_option("--turn", options.turn_degrees, "How far the camera goes round; 0 holds it")
            ->type_name("DEGREES")
            ->check(within(-36000, 36000)),
        add_shard(command, options),
    };
    return [=, &options] {
        const bool is_video = is_video_path(options.output), wants_frames = is_video || frames->count() > 0;
        for (const CLI::Option* other : others) {
            if (!wants_frames && other->count() > 0) throw CLI::RequiresError(other->get_name(), "--frames");
        }
        if (wants_frames && (options.stats || !options.pass_output_folder.empty()))
            throw CLI::ValidationError("--stats and --outputs are for one still");
        if (is_video && options.shard.count > 1)
            throw CLI::ValidationError("--shard", "one video cannot be shared; write numbered pictures");
        if (is_video && options.layer != Layer::Color)
            throw CLI::ValidationError("--layer", "a video holds only color; write numbered pictures");
        return wants_frames;
    };
}

void add_info(CLI::App& program, Options& options) {
    CLI::App& command = *program.add_subcommand("info", "Print facts about a file, and the assets that it lacks");
    add_input(command, options)->required();
    command.add_flag("--json", options.json, "Print one JSON object");
    command.callback([&] { run_info(options); });
}

void add_render(CLI::App& program, Options& options) {
    const std::map<std::string, Layer> layers = {{"color", Layer::Color},   {"radiance", Layer::Radiance},
                                                 {"height", Layer::Height}, {"class", Layer::Class},
                                                 {"normal", Layer::Normal}, {"depth", Layer::Depth}};
    const auto set_layer = [&options, layers](const std::string& name) { options.layer = layers.at(name); };
    const auto check_format = [](const std::string& path) {
        return can_save_picture_as(path) || is_video_path(path)
                   ? ""
                   : path + " does not end in .png, .jpg, .exr, .pfm or .mp4";
    };

    CLI::App& command = *program.add_subcommand("render", "Draw a still picture, numbered frames or a video");
    add_input(command, options)->required();
    command.add_option("-o,--output", options.output, "A .png, .jpg, .exr, .pfm or .mp4 file")
        ->type_name("FILE")
        ->required()
        ->check(check_format);
    add_picture_options(command, options);
    command.add_option_function<std::string>("--layer", set_layer, "What the picture holds")
        ->type_name("NAME")
        ->transform(CLI::IsMember(layers, CLI::ignore_case));
    command.add_flag("--stats", options.stats, "Print the frame's counters and the time of each pass");
    command.add_option("--outputs", options.pass_output_folder, "Save every image that a pass writes")
        ->type_name("DIR");
    command.callback([&options, wants_frames = add_frame_options(command, options)] {
        (wants_frames() ? run_frames : run_render)(options);
    });
}

void add_preview(CLI::App& program, Options& options) {
    CLI::App& command = *program.add_subcommand("preview", "Draw each map from above, with markers, and index them");
    command.add_option("INPUT", options.inputs, "Maps, heightmaps, archives, or folders to search for them")
        ->type_name("")
        ->required();
    command.add_option("-o,--output", options.output, "For the pictures and index.json")->type_name("DIR")->required();
    add_import_options(command, options);
    add_picture_options(command, options);
    command.add_option("--format", options.preview_format, "Of the pictures")
        ->type_name("NAME")
        ->transform(CLI::IsMember({"png", "jpg"}, CLI::ignore_case));
    add_shard(command, options);
    command.callback([&] { run_preview(options); });
}

void add_breakdown(CLI::App& program, Options& options) {
    CLI::App& command = *program.add_subcommand("breakdown", "Take one frame apart, pass by pass, on a web page");
    add_input(command, options)->required();
    command.add_option("-o,--output", options.output, "An .html file")
        ->type_name("FILE")
        ->required()
        ->check([](const std::string& path) {
            const std::string name = CLI::ignore_case(path);
            return name.ends_with(".html") || name.ends_with(".htm") ? "" : path + " does not end in .html";
        });
    add_picture_options(command, options);
    command.callback([&] { run_breakdown(options); });
}

void add_bench(CLI::App& program, Options& options) {
    CLI::App& command =
        *program.add_subcommand("bench", "Time frames at the street, battle, strategic and zoom cameras");
    command.footer("The variables BENCH_WARM_UP and BENCH_FRAMES count frames.");
    add_input(command, options)->required();
    command.add_option("-o,--output", options.output, "Keep each picture as highground-CAMERA.png")->type_name("DIR");
    add_picture_options(command, options);
    command.add_flag("--json", options.json, "Print one line of JSON for each camera");
    command.add_flag("--passes", options.passes, "Also print the median time of each pass");
    command.callback([&] { run_bench(options); });
}

void add_view(CLI::App& program, Options& options) {
    CLI::App& command = *program.add_subcommand("view", "Open the viewer");
    options.input = built_in_stages().front();
    add_input(command, options);
    add_picture_options(command, options);
    command.callback([&] { run_view(options); });
}

int run(int count, char** arguments) {
    Options options;
    CLI::App program("Draws the maps, models and armies of strategy games.", "highground");
    try {
        program.set_version_flag("--version", std::string("highground ") + version());
        program.require_subcommand(0, 1);
        for (const auto add_command : {add_view, add_render, add_preview, add_breakdown, add_info, add_bench})
            add_command(program, options);
        program.parse(count, arguments);
        if (program.get_subcommands().empty()) throw CLI::RequiredError("A command");
        if (std::fflush(stdout) != 0) throw Error("standard output could not be written");
        return Done;
    } catch (const CLI::Success& request) {
        return program.exit(request);
    } catch (const CLI::ParseError& error) {
        print_error(std::string(error.what()) + "; see --help");
        return WrongUsage;
    } catch (const ReportedFailure&) {
        return Failed;
    } catch (const std::exception&) {
        print_error(describe_failure(options.input));
        return Failed;
    }
}

} // namespace
} // namespace hg::cli

int main(int count, char** arguments) { // NOLINT(bugprone-exception-escape)
    return hg::cli::run(count, arguments);
}
