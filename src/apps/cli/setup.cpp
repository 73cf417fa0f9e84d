#include "apps/cli/setup.h"

#include "apps/common/system.h"

#include <highground/error.hpp>
#include <highground/files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace hg::cli {
namespace {

namespace fs = std::filesystem;

/// Where Vulkan's manifests are: in a portable archive, or else in the environment that built the program.
std::vector<fs::path> manifest_folders(std::string_view kind) {
    return {apps::program_path().parent_path() / "../share/vulkan" / kind, fs::path(HIGHGROUND_VULKAN_DATA) / kind};
}

/// Points the first variable at the first such manifest, unless the user has set any of the variables.
void offer_manifest(std::string_view kind, std::string_view name_start, std::initializer_list<const char*> variables) {
    if (std::ranges::any_of(variables, [](const char* name) { return std::getenv(name) != nullptr; })) return;
    for (const fs::path& folder : manifest_folders(kind)) {
        std::error_code ignored;
        for (const fs::path& file : fs::directory_iterator(folder, ignored)) {
            if (!file.filename().string().starts_with(name_start) || file.extension() != ".json") continue;
            apps::set_variable(*variables.begin(), file);
            return;
        }
    }
}

} // namespace

std::unique_ptr<Stage> open_input(const Options& options) {
    std::unique_ptr<Stage> stage = open_stage(options.input, options.import);
    apply_options(*stage, options);
    return stage;
}

void apply_options(Stage& stage, const Options& options) {
    for (const auto& [key, value] : options.settings) stage.settings.set(key, value);
    Daylight& daylight = stage.daylight;
    if (options.hour) daylight = {.hour = options.hour, .weather = daylight.weather, .grade = daylight.grade};
    if (options.cloud_cover) daylight.weather.cloud_cover = *options.cloud_cover;
    if (!options.lut.empty()) daylight.grade = load_color_lut(options.lut);
}

void suit_device(Stage& stage, const Renderer& renderer, const Options& options) {
    if (stage.daylight.plain) return;
    stage.settings.set_quality(renderer.default_quality());
    for (const auto& [key, value] : options.settings) stage.settings.set(key, value);
}

std::string camera_name(const Options& options) {
    return options.camera.value_or("overview");
}

Shot make_shot(const Stage& stage, const Options& options, const std::string& camera) {
    const Size size = options.size.value_or(stage.size_for(camera));
    return {stage.camera(camera, size, options.time_s), options.time_s, size, stage.settings};
}

void with_device(const Options& options, const std::function<void(const RendererDesc&)>& job) {
    offer_manifest("icd.d", "lvp_icd.", {"VK_ADD_DRIVER_FILES", "VK_DRIVER_FILES", "VK_ICD_FILENAMES"});

    std::atomic<int> messages = 0;
    RendererDesc desc{.device = options.device};
    if (options.validate) {
        offer_manifest("explicit_layer.d", "VkLayer_khronos_validation", {"VK_ADD_LAYER_PATH", "VK_LAYER_PATH"});
        desc.on_validation_message = [&](std::string_view message) {
            ++messages;
            fmt::print(stderr, "{}\n", message);
        };
    }
    job(desc);
    if (messages > 0) {
        throw Error(
            fmt::format("{}: the validation layers reported {} messages", options.input.string(), messages.load()));
    }
}

std::string one_line(std::string text) {
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
    return text;
}

void print_error(const std::string& message) {
    std::fprintf(stderr, "highground: %s\n", one_line(message).c_str());
}

std::string describe_failure(const fs::path& input) {
    try {
        throw;
    } catch (const Error& error) {
        return error.what();
    } catch (const std::bad_alloc&) {
        return input.string() + ": there is not enough memory";
    } catch (const std::exception& error) {
        return input.string() + ": " + error.what();
    }
}

void print_progress(size_t done, size_t total, const std::string& text) {
    fmt::print("[{}/{}] {}\n", done, total, one_line(text));
    std::fflush(stdout);
}

void save_text(const fs::path& path, std::string_view text) {
    save_file(path, {reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

void make_folder(const fs::path& path) {
    if (path.empty()) return;
    std::error_code error;
    fs::create_directories(path, error);
    if (error) throw Error(fmt::format("{}: the folder cannot be made: {}", path.string(), error.message()));
}

} // namespace hg::cli
