#include "apps/editor/ground_overlay.h"

#include "apps/editor/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace hg::editor {
namespace {

constexpr int most_value_cells = 2048, most_contour_cells = 256;
constexpr size_t most_contour_segments = 100'000;
constexpr float steepest_shown_degrees = 60;

/// Every `step`th of a document's heights.
struct Heights {
    Heights(const Document& document, int most_cells)
        : samples(document.heights_m()), step((std::max(samples.size.width, samples.size.height) - 2) / most_cells + 1),
          cells{(samples.size.width - 1) / step, (samples.size.height - 1) / step},
          cell_m(float(document.cell_m() * step)) {}

    /// Clockwise from the cell's north-west.
    std::array<float, 4> corners(int x, int y) const {
        const auto at = [&](int i, int j) {
            return samples.values[size_t(j * step) * size_t(samples.size.width) + size_t(i * step)];
        };
        return {at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)};
    }

    GridPatch<float> samples;
    int step;
    Size cells;
    float cell_m;
};

float degrees_of(float rise_per_m) {
    return std::atan(rise_per_m) * 180 / std::numbers::pi_v<float>;
}

Color with_alpha(uint32_t rgb, float alpha) {
    Color color = Color::from_hex(rgb);
    color.a = alpha;
    return color;
}

template <typename Value>
void show_cells(Overlays& overlays, const Heights& heights, ValueLayer layer, const Value& value) {
    std::vector<float> values;
    for (int y = 0; y < heights.cells.height; ++y)
        for (int x = 0; x < heights.cells.width; ++x) values.push_back(value(x, y));
    layer.grid = {.cell_m = heights.cell_m, .cells = heights.cells};
    layer.values = values;
    overlays.set_values(values.empty() ? std::nullopt : std::optional(layer));
}

void show_slope(Overlays& overlays, const Heights& heights) {
    const ValueLayer layer{.high = steepest_shown_degrees,
                           .ramp = {Color::from_hex(0x2C7BB6), Color::from_hex(0xABD9E9), Color::from_hex(0xFFFFBF),
                                    Color::from_hex(0xFDAE61), Color::from_hex(0xD7191C)}};
    show_cells(overlays, heights, layer, [&](int x, int y) {
        const auto [a, b, c, d] = heights.corners(x, y);
        return degrees_of(std::hypot(b + c - a - d, c + d - a - b) / (2 * heights.cell_m));
    });
}

/// Games judge a cell by its steepest side.
void show_passability(Overlays& overlays, const Heights& heights, float steepest_degrees,
                      std::optional<float> water_m) {
    const ValueLayer layer{.high = 2,
                           .ramp = {with_alpha(0x50C878, 0.35f), with_alpha(0x2C7BD6, 0.8f), with_alpha(0xF03020, 1)},
                           .opacity = 0.7f,
                           .smooth = false};
    show_cells(overlays, heights, layer, [&](int x, int y) {
        const auto [a, b, c, d] = heights.corners(x, y);
        const float rise_m = std::max({std::abs(a - b), std::abs(b - c), std::abs(c - d), std::abs(d - a)});
        return degrees_of(rise_m / heights.cell_m) > steepest_degrees ? 2.0f
               : water_m > (a + b + c + d) / 4                        ? 1.0f
                                                                      : 0.0f;
    });
}

void show_weights(Overlays& overlays, const Heights& heights, const GridPatch<uint8_t>& weights) {
    show_cells(overlays, heights, {.high = 255, .opacity = 0.8f}, [&](int x, int y) {
        if (weights.values.empty()) return 255.0f;
        const int column = (2 * x + 1) * weights.size.width / (2 * heights.cells.width);
        const int line = (2 * y + 1) * weights.size.height / (2 * heights.cells.height);
        return float(weights.values[size_t(line) * size_t(weights.size.width) + size_t(column)]);
    });
}

/// About fifteen lines, 1, 2 or 5 times a power of ten apart.
float natural_step_m(const Heights& heights) {
    const auto [low_m, high_m] = std::ranges::minmax(heights.samples.values);
    const float wanted_m = std::max((high_m - low_m) / 15, 1.0f),
                power = std::pow(10.0f, std::floor(std::log10(wanted_m)));
    return power * (wanted_m < 1.5f * power   ? 1.0f
                    : wanted_m < 3.5f * power ? 2.0f
                    : wanted_m < 7.5f * power ? 5.0f
                                              : 10.0f);
}

/// Marching squares. Empty if there would be too many to read.
std::optional<std::vector<Path>> trace_contours(const Heights& heights, float step_m) {
    constexpr std::array<MapPoint, 4> offsets{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    std::vector<Path> paths;
    for (int y = 0; y < heights.cells.height; ++y) {
        for (int x = 0; x < heights.cells.width; ++x) {
            const std::array corners = heights.corners(x, y);
            const auto [low_m, high_m] = std::ranges::minmax(corners);
            for (auto line = int(std::floor(low_m / step_m)) + 1; float(line) * step_m <= high_m; ++line) {
                const float level_m = float(line) * step_m;
                Path path{.color = line % 5 == 0 ? with_alpha(0xFFF2C0, 0.9f) : with_alpha(0xFFFFFF, 0.5f), .width = 1};
                for (size_t from = 0, to = 3; from < 4; to = from++) {
                    if ((corners[from] < level_m) == (corners[to] < level_m)) continue;
                    const double share = (level_m - corners[from]) / (corners[to] - corners[from]);
                    path.points.push_back({(x + std::lerp(offsets[from].x, offsets[to].x, share)) * heights.cell_m,
                                           (y + std::lerp(offsets[from].z, offsets[to].z, share)) * heights.cell_m});
                    if (path.points.size() < 2) continue;
                    paths.push_back(path);
                    path.points.clear();
                }
                if (paths.size() > most_contour_segments) return {};
            }
        }
    }
    return paths;
}

} // namespace

void GroundOverlay::draw_controls(Session& session, size_t layer) {
    const Document* document = session.document();
    ImGui::BeginDisabled(!document);
    combo("Overlay", wanted_.kind, std::array{"None", "Slope", "Passability", "Layer weights"});
    if (wanted_.kind == Kind::Slope) hint("Blue is level, yellow 30°, and red 60° or more.");
    if (wanted_.kind == Kind::Passability) {
        slider("Steepest", wanted_.steepest_degrees, 5, 80, "%.0f°");
        hint("Red is too steep, blue is water, and green is open.");
    }
    if (wanted_.kind == Kind::Weights && document && layer < document->layer_count())
        hint(fmt::format("Of {}: violet is none, and yellow full. Choose the layer in the Map tab.",
                         document->layer_name(layer)));
    ImGui::Checkbox(field("Contours"), &wanted_.shows_contours);
    if (float step_m = used_step_m_; wanted_.shows_contours && slider("Every", step_m, 0.5f, 500, "%.1f m", true))
        wanted_.contour_step_m = step_m;
    ImGui::Checkbox(field("Markers"), &shows_markers);
    ImGui::EndDisabled();
}

void GroundOverlay::update(Session& session, viewer::Viewport& viewport, size_t layer) {
    const Document* document = session.document();
    if (wanted_.opening != session.opening_count()) wanted_.contour_step_m = 0;
    wanted_.opening = session.opening_count();
    wanted_.layer = wanted_.kind == Kind::Weights ? layer : 0;
    wanted_.revision = document && (wanted_.kind != Kind::None || wanted_.shows_contours) ? document->revision() : 0;
    if (wanted_ == shown_) return;
    shown_ = wanted_;
    viewport.note_change();

    Overlays& overlays = viewport.overlays;
    overlays.set_values(std::nullopt);
    overlays.set_paths({});
    if (!document) return;
    const Heights heights(*document, most_value_cells);
    if (shown_.kind == Kind::Slope) show_slope(overlays, heights);
    if (shown_.kind == Kind::Passability)
        show_passability(overlays, heights, shown_.steepest_degrees, document->properties().water_level_m);
    if (shown_.kind == Kind::Weights && layer < document->layer_count())
        show_weights(overlays, heights, document->weights(layer));
    if (!shown_.shows_contours) return;

    const Heights coarse(*document, most_contour_cells);
    used_step_m_ = shown_.contour_step_m > 0 ? shown_.contour_step_m : natural_step_m(coarse);
    std::optional<std::vector<Path>> paths;
    while (!(paths = trace_contours(coarse, used_step_m_))) used_step_m_ *= 2;
    overlays.set_paths(*paths);
}

} // namespace hg::editor
