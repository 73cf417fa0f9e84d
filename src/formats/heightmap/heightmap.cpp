#include "formats/heightmap/heightmap.h"

#include "core/error.h"
#include "formats/heightmap/height_samples.h"
#include "formats/heightmap/relief.h"
#include "formats/heightmap/weight_maps.h"
#include "formats/images/images.h"

#include <algorithm>

namespace hg::formats {
namespace {

constexpr double max_height_m = 1e6;
constexpr float max_stored_height = 1e30f;  // Values beyond this are markers for missing data.
constexpr double natural_steep_slope = 0.9; // 42°, a little more than loose rock can hold.
constexpr double natural_mean_slope = 0.3;  // 17°, which leaves room for woods and armies.
constexpr double max_span_per_side = 0.25;
constexpr double max_terraced_steps = 1024;
constexpr double highest_coast_m = 15;
constexpr double max_stretch = 4; // Of the sample count, when oblong pixels are made square.

struct Range {
    double low = infinity, high = -infinity;
    double span() const { return high - low; }
};

/// A stored value v lies at (v − zero) · metres_per_unit.
struct Scale {
    double cell_m = 1;
    double metres_per_unit = 1;
    double zero = 0;
};

void check_options(const HeightmapOptions& options, const std::string& name) {
    const auto check = [&](std::optional<double> value, std::string_view what, double least, double most) {
        if (value && !(*value >= least && *value <= most))
            fail("{}: the {} must be from {} to {} m, not {}", name, what, least, most, *value);
    };
    check(options.cell_m, "cell size", min_cell_m, max_cell_m);
    check(options.height_span_m, "height span", min_cell_m, max_height_m);
    check(options.sea_level_m, "sea level", -max_height_m, max_height_m);
}

/// Also turns values that cannot be heights into gaps.
Range valid_range(content::Grid<float>& values, const std::string& name) {
    Range range;
    for (float& value : values.values) {
        if (std::abs(value) < max_stored_height)
            range = {std::min<double>(range.low, value), std::max<double>(range.high, value)};
        else
            value = std::numeric_limits<float>::quiet_NaN();
    }
    if (range.low > range.high) fail("{}: no sample holds a height", name);
    return range;
}

void repair(HeightSamples& samples, Range range) {
    const float step = rounding_step(samples.values);
    if (const std::optional<Survey>& survey = samples.survey) {
        const double depth_m = std::clamp(survey->pixel_m.x / 2, 2.0, 30.0);
        sink_coastal_gaps(samples.values, float(highest_coast_m / survey->metres_per_unit),
                          float(-depth_m / survey->metres_per_unit));
    }
    fill_gaps(samples.values);
    if (step > 0 && range.span() <= max_terraced_steps * step) smooth_terraces(samples.values, step);
}

/// Returns the side of the square cells.
double make_cells_square(content::Grid<float>& values, dvec2 pixel_m, const std::string& name) {
    const double cell_m = std::max(std::min(pixel_m.x, pixel_m.y), std::max(pixel_m.x, pixel_m.y) / max_stretch);
    const dvec2 cells = glm::max(glm::round(dvec2(values.size - 1) * pixel_m / cell_m), 1.0);
    values = resample(std::move(values), checked_image_size(int64_t(cells.x) + 1, int64_t(cells.y) + 1, name));
    return cell_m;
}

/// Elevations stay above sea level, also when a span stretches them.
Scale surveyed_scale(double cell_m, const Survey& survey, Range range, const HeightmapOptions& options) {
    const bool stretched = options.height_span_m && range.span() > 0;
    return {options.cell_m.value_or(cell_m),
            stretched ? *options.height_span_m / range.span() : survey.metres_per_unit};
}

/// A picture has no size, so it is made as steep as it can be while it still looks like land.
Scale natural_scale(const content::Grid<float>& values, Range range, const HeightmapOptions& options) {
    const double cells = std::max(values.size.x, values.size.y) - 1;

    // More samples mean both more land and finer detail: 1 km for 256 cells, 2 km for 1024, 4 km for 4096.
    const double usual_cell_m = std::max(std::round(64 / std::sqrt(cells)), 1.0);
    if (range.span() == 0) return {options.cell_m.value_or(usual_cell_m), 1, range.low};

    const Slopes slopes = measure_slopes(values);
    const double span_cells =
        range.span() / std::max({slopes.steepest_tenth / natural_steep_slope, slopes.everywhere / natural_mean_slope,
                                 range.span() / (max_span_per_side * cells)});
    const double cell_m =
        options.cell_m.value_or(options.height_span_m ? *options.height_span_m / span_cells : usual_cell_m);
    return {cell_m, options.height_span_m.value_or(span_cells * cell_m) / range.span(), range.low};
}

/// Trees grow with the cells so that they stay visible, but a coarse survey of few cells is not dwarfed by them.
float detail_scale(const content::Heightfield& terrain) {
    const double side_m = std::max(terrain.size_m().x, terrain.size_m().y);
    return float(std::max(std::min(terrain.cell_m / 2, side_m / 2048), 1.0));
}

} // namespace

bool is_heightmap_path(const std::filesystem::path& path) {
    return is_raw_path(path) || is_picture_path(path);
}

content::Map read_heightmap(const std::filesystem::path& path, const HeightmapOptions& options,
                            const Storage& storage) {
    const std::string name = path.string();
    check_options(options, name);
    HeightSamples samples = read_height_samples(storage.read(path), path, options.raw_width);
    content::Grid<float>& values = samples.values;
    const ivec2 cells = values.size - 1;
    if (cells.x < 1 || cells.y < 1)
        fail("{}: a heightmap needs at least 2×2 samples, not {}×{}", name, values.size.x, values.size.y);

    const Range range = valid_range(values, name);
    repair(samples, range);
    const Scale scale = samples.survey ? surveyed_scale(make_cells_square(values, samples.survey->pixel_m, name),
                                                        *samples.survey, range, options)
                                       : natural_scale(values, range, options);
    for (float& value : values.values) value = float((value - scale.zero) * scale.metres_per_unit);

    content::Map map;
    map.terrain = {std::move(values), scale.cell_m};
    map.detail_scale = detail_scale(map.terrain);
    map.layers = read_weight_maps(options.weight_maps.empty() ? find_weight_maps(path, storage) : options.weight_maps,
                                  path, storage);
    map.info = {.format = "heightmap",
                .name = path.stem().string(),
                .cells = {{cells.x, cells.y}},
                .height_range = {{range.low, range.high}},
                .metres_per_unit = scale.metres_per_unit};
    if (!map.layers.empty()) map.info.layers = int(map.layers.size());
    if (options.sea_level_m) {
        map.water = content::Water{.level_m = float(*options.sea_level_m)};
        map.info.water_level = *options.sea_level_m / scale.metres_per_unit + scale.zero;
    }
    return map;
}

} // namespace hg::formats
