#include "apps/cli/json.h"
#include "apps/cli/options.h"

#include <highground/stage.hpp>

#include <fmt/format.h>

namespace hg::cli {
namespace {

template <typename Value> void print_fact(std::string_view label, const Value& value) {
    fmt::print("{:<17}{}\n", label, value);
}

template <typename Value> void print_fact(std::string_view label, const std::optional<Value>& value) {
    if (value) print_fact(label, fmt::format("{:.9g}", double(*value)));
}

void print_facts(const FileInfo& info) {
    if (!info.name.empty()) print_fact("Name", info.name);
    print_fact("Format", info.format);
    print_fact("Version", info.version);
    if (info.cells) print_fact("Cells", fmt::format("{} x {}", (*info.cells)[0], (*info.cells)[1]));
    if (const auto range = info.height_range)
        print_fact("Heights", fmt::format("{:g} to {:g}", (*range)[0], (*range)[1]));
    if (info.cells) print_fact("Water level", info.water_level ? fmt::format("{:g}", *info.water_level) : "none");
    print_fact("Metres per unit", info.metres_per_unit);
    print_fact("Layers", info.layers);
    print_fact("Decals", info.decals);
    print_fact("Props", info.props);
    for (size_t i = 0; i < info.start_positions.size(); ++i) {
        const auto [x, z] = info.start_positions[i];
        print_fact(fmt::format("Start {}", i + 1), fmt::format("{:g}, {:g}", x, z));
    }
    print_fact("Triangles", info.triangles);
    print_fact("Joints", info.joints);
    print_fact("Animations", info.animations);
    print_fact("Missing assets", info.missing_assets.size());
    for (const std::string& name : info.missing_assets) fmt::print("  {}\n", name);
}

} // namespace

void run_info(const Options& options) {
    const FileInfo info = inspect_stage(options.input, options.import);
    if (options.json) {
        fmt::print("{}\n", to_json(info));
    } else {
        print_facts(info);
    }
}

} // namespace hg::cli
