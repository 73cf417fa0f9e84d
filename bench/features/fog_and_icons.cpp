#include "cases.h"

namespace hg::features {
namespace {

void fog(Bench& bench) {
    bench.zoom_out();
    const ModelId model = bench.add_box_model();
    bench.scene.set_sight(model, {.radius_m = 60});
    bench.scene.set_fog(FogDesc{.cells = 512});
    bench.add_units(model, bench.scaled(100'000));
}

/// Every unit is in view, and small enough to be an icon.
void icons(Bench& bench) {
    bench.zoom_out();
    for (const IconShape shape : {IconShape::Circle, IconShape::Square, IconShape::Diamond, IconShape::Triangle}) {
        const ModelId model = bench.add_box_model();
        bench.scene.set_symbols(model, {shape, int(shape)});
        bench.add_units(model, bench.scaled(250'000));
    }
}

} // namespace

std::vector<Case> fog_and_icon_cases() {
    return {{"fog_100k_circles", 0.3, {"fog."}, fog}, {"icons_1m", 1, {"symbols."}, icons}};
}

} // namespace hg::features
