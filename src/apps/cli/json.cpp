#include "apps/cli/json.h"

#include <highground/renderer.hpp>

#include <nlohmann/json.hpp>

#include <cmath>

namespace hg::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string one_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

double thousandths(double value) {
    return std::round(value * 1000) / 1000;
}

} // namespace

std::string to_json(const FileInfo& info) {
    Json json = {{"format", info.format}, {"name", info.name}};
    const auto add = [&](const char* key, const auto& value) {
        if (value) json[key] = *value;
    };
    add("version", info.version);
    add("cells", info.cells);
    add("height_range", info.height_range);
    if (info.cells) {
        json["water_level"] = info.water_level ? Json(*info.water_level) : Json();
        json["start_positions"] = info.start_positions;
    }
    add("metres_per_unit", info.metres_per_unit);
    add("layers", info.layers);
    add("decals", info.decals);
    add("props", info.props);
    add("triangles", info.triangles);
    add("joints", info.joints);
    add("animations", info.animations);
    json["missing_assets"] = info.missing_assets;
    return one_line(json);
}

std::string to_json(const Timing& timing) {
    Json json = {{"renderer", "highground"},
                 {"version", version()},
                 {"device", timing.device},
                 {"camera", timing.camera},
                 {"ms_median", thousandths(timing.median_ms)},
                 {"ms_min", thousandths(timing.min_ms)},
                 {"frames", timing.frames},
                 {"triangles", timing.triangles},
                 {"ms_overlapped", thousandths(timing.overlapped_ms)},
                 {"cpu_ms", thousandths(timing.cpu_ms)},
                 {"tick_ms", thousandths(timing.tick_ms)},
                 {"device_mb", std::lround(timing.device_mb)}};
    for (const auto& [name, median_ms, worst_ms] : timing.passes)
        json["passes"][name] = {{"ms_median", thousandths(median_ms)}, {"ms_worst", thousandths(worst_ms)}};
    return one_line(json);
}

} // namespace hg::cli
