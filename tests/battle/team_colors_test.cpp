#include "battle/field.h"

#include <gtest/gtest.h>

namespace hg::test {
namespace {

using glm::dmat3;

// Machado, Oliveira and Fernandes, "A Physiologically-based Model for Simulation of Color Vision Deficiency": the rows
// of their matrices for linear RGB, at full severity.
const std::array<std::pair<const char*, dmat3>, 4> visions{{
    {"normal", dmat3(1)},
    {"protanopia", {0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998}},
    {"deuteranopia", {0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881}},
    {"tritanopia", {1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.303900}},
}};

dvec3 lab_of(std::array<int, 3> srgb, const dmat3& vision) {
    const auto decode = [](int byte) {
        return byte <= 10 ? byte / 3294.6 : std::pow((byte / 255.0 + 0.055) / 1.055, 2.4);
    };
    const dvec3 seen = glm::clamp(dvec3(decode(srgb[0]), decode(srgb[1]), decode(srgb[2])) * vision, 0.0, 1.0);
    const dvec3 xyz = seen * dmat3(0.4124, 0.3576, 0.1805, 0.2126, 0.7152, 0.0722, 0.0193, 0.1192, 0.9505);
    const auto curve = [](double t) { return t > 0.008856 ? std::cbrt(t) : 7.787 * t + 16.0 / 116; };
    const dvec3 f(curve(xyz.x / 0.9505), curve(xyz.y), curve(xyz.z / 1.089));
    return {116 * f.y - 16, 500 * (f.x - f.y), 200 * (f.y - f.z)};
}

// In CIELAB a difference of 2.3 is just noticeable, and one of 10 reads as another colour.
TEST(TeamColors, TheDefaultsStayDistinctUnderColorBlindness) {
    Field field;
    field.scene = renderer().create_scene(flat_map());
    const ModelId model = field.scene.add_model(make_box({1, 1, 1}));
    field.scene.set_symbols(model, {IconShape::Square});
    for (int team = 0; team < max_teams; ++team)
        field.put(model, {16.0 + 24 * (team % 8), 0, 16.0 + 24 * (team >> 3)}, uint8_t(team));
    const Picture icons = field.still();
    const auto color_of = [&](int team) { return color_at(icons, 16 + 24 * (team % 8), 16 + 24 * (team / 8)); };

    for (const auto& [name, vision] : visions) {
        for (int team = 1; team < max_teams; ++team) {
            for (int other = 0; other < team; ++other) {
                const double least = team == 1 ? 60 : team < 8 ? 15 : 10;
                EXPECT_GT(glm::distance(lab_of(color_of(team), vision), lab_of(color_of(other), vision)), least)
                    << "teams " << other << " and " << team << " under " << name;
            }
        }
    }
}

} // namespace
} // namespace hg::test
