#include "world/ground/heights.h"

#include "world/fixed_point.h"
#include "world/ground/grid_edit.h"

#include <algorithm>

namespace hg::world {
namespace {

float find_highest_edge_m(const content::Heightfield& field) {
    constexpr int steps = 64;
    const ivec2 last = field.cells();
    float highest_m = -infinity;
    for (int step = 0; step <= steps; ++step) {
        const ivec2 at = last * step / steps;
        highest_m = std::max({highest_m, field.heights_m.at(at.x, 0), field.heights_m.at(at.x, last.y),
                              field.heights_m.at(0, at.y), field.heights_m.at(last.x, at.y)});
    }
    return highest_m;
}

} // namespace

Heights::Heights(gpu::Device& device, content::Heightfield field)
    : device_(device), field_(std::move(field)), tree_(field_), highest_edge_m_(find_highest_edge_m(field_)),
      image_(device, {field_.heights_m.size, gpu::Format::R32F, gpu::Usage::Sampled}) {
    device.upload(image_, {}, gpu::bytes_of(field_.heights_m.values));
}

void Heights::edit(const Box& region_m, const std::function<float(dvec2, float)>& change) {
    const TexelRange range = TexelRange::within(region_m, field_.heights_m.size, dvec2(field_.cell_m), 0);
    if (range.empty()) return;
    edit_grid(device_, field_.heights_m, image_, range, [&](ivec2 sample, float height_m) {
        return float(
            std::clamp<double>(change(dvec2(sample) * field_.cell_m, height_m), -max_coordinate_m, max_coordinate_m));
    });
    tree_.update(field_, range.low, range.high);
    highest_edge_m_ = find_highest_edge_m(field_);
    changes_.note(reach_of(region_m));
}

Box Heights::reach_of(const Box& region_m) const {
    const auto margin_m = float(2 * field_.cell_m);
    return {region_m.low - margin_m, region_m.high + margin_m};
}

Box Heights::bounds() const {
    return {{0, tree_.root().low_m, 0}, {field_.size_m().x, tree_.root().high_m, field_.size_m().y}};
}

} // namespace hg::world
