// The passes that move the water, each against its physics.
#include "render/water/shaders.h"
#include "render/water/shore.layout.h"
#include "render/water/waves.h"
#include "support/rendering.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>

namespace hg::test {
namespace {

using Complex = std::complex<double>;
using gpu::Format, graph::Graph, graph::ImageId;

constexpr double turn = 2 * std::numbers::pi, gravity = 9.81;

/// Runs the passes that `add` makes, and returns the texels of the image that it names.
std::vector<vec4> run(const std::function<ImageId(Graph&)>& add) {
    graph::TransientPool pool(device());
    Graph graph(device(), pool);
    std::vector<vec4> texels;
    graph.capture(add(graph), [&](const graph::Capture& capture) {
        texels.resize(size_t(capture.desc.size.x) * size_t(capture.desc.size.y));
        if (capture.desc.format == Format::Rgba32F)
            std::memcpy(&texels[0].x, capture.texels.data(), capture.texels.size());
        for (size_t i = 0; i < texels.size() && capture.desc.format == Format::Rgba16F; ++i) {
            uvec2 words;
            std::memcpy(&words.x, &capture.texels[8 * i], 8);
            texels[i] = {glm::unpackHalf2x16(words.x), glm::unpackHalf2x16(words.y)};
        }
    });
    graph.run();
    device().wait();
    return texels;
}

std::vector<vec4> transform(const world::Spectrum& spectrum, int size, double time_s) {
    return run([&](Graph& graph) {
        return render::add_wave_transform(graph, spectrum, graph.stage(spectrum.waves), size, time_s);
    });
}

TEST(Waves, TheTransformEqualsADirectSum) {
    constexpr int size = 64, reach = 15;
    constexpr double time_s = 3.25;
    world::Spectrum spectrum(100, 64, reach);
    std::mt19937 dice(1);
    std::normal_distribution<float> normal;
    for (world::Spectrum::Wave& wave : spectrum.waves) wave.amplitude_m = {normal(dice), normal(dice)};
    const std::vector<vec4> texels = transform(spectrum, size, time_s);

    double error = 0, energy = 0;
    for (int texel = 0; texel < size * size; texel += 3) {
        const ivec2 at(texel % size, texel / size);
        dvec3 sum(0);
        for (ivec2 n(-reach); n.y <= reach; ++n.y) {
            for (n.x = -reach; n.x <= reach; ++n.x) {
                const world::Spectrum::Wave wave = spectrum.at(n);
                const double turns = double(n.x * at.x + n.y * at.y) / size - wave.cycles * time_s / 64;
                const Complex value = Complex(wave.amplitude_m.x, wave.amplitude_m.y) * std::polar(1.0, turn * turns);
                const dvec2 level =
                    dvec2(n) * (-world::choppiness * value.imag() / std::max(std::hypot(n.x, n.y), 1.0));
                sum += dvec3(level.x, value.real(), level.y);
            }
        }
        error += std::pow(glm::distance(sum, dvec3(texels[size_t(texel)])), 2);
        energy += glm::dot(sum, sum);
    }
    EXPECT_LT(std::sqrt(error / energy), 1e-4);
}

TEST(Waves, OneWaveMovesAtItsSpeedInDeepWater) {
    constexpr int size = 256, count = 12;
    constexpr double time_s = 1;
    world::Spectrum spectrum = world::make_swell(0, 0);
    spectrum.at({count, 0}).amplitude_m = {1, 0};
    const std::vector<vec4> texels = transform(spectrum, size, time_s);

    Complex moment = 0;
    for (size_t x = 0; x < size; ++x) moment += double(texels[x].y) * std::polar(1.0, turn * count * double(x) / size);
    const double wavenumber = turn * count / spectrum.side_m, expected_mps = std::sqrt(gravity / wavenumber);
    EXPECT_NEAR(std::arg(moment) / wavenumber / time_s, expected_mps, 0.01 * expected_mps);
}

TEST(Waves, TheCompressedLoopKeepsTheChop) {
    constexpr int size = 128;
    render::ChopLoop loop;
    const double time_s = loop.spectrum().period_s * 5 / 32;
    const std::vector<vec4> exact = transform(loop.spectrum(), size, time_s);
    const std::vector<vec4> decoded = run([&](Graph& graph) { return loop.add(graph, size, time_s); });

    for (const vec4 image : {vec4(1, 0, 1, 0), vec4(0, 1, 0, 0)}) {
        double error = 0;
        Box range;
        for (size_t i = 0; i < exact.size(); ++i) {
            error += std::pow(glm::length((exact[i] - decoded[i]) * image), 2) / glm::dot(image, image);
            range.add(exact[i] * image);
        }
        const vec3 span = range.size();
        EXPECT_LT(std::sqrt(error / double(exact.size())), 0.02 * std::max({span.x, span.y, span.z}));
    }
}

/// A closed square of shallow water.
struct Basin {
    static constexpr int size = 64;
    static constexpr float cell_m = 1.5f, step_s = 0.125f;

    std::vector<vec4> flow;
    float wave_m = 0; ///< Of the waves that come in where it is deep.

    Basin(const std::function<float(int)>& ground_m, const std::function<float(int, int)>& height_m) {
        for (int i = 0; i < size * size; ++i) {
            const float ground = ground_m(i % size);
            flow.emplace_back(std::max(height_m(i % size, i / size), ground), 0, 0, ground);
        }
    }

    void advance(int steps) {
        const std::array<gpu::Image, 4> images{
            gpu::Image(device(), {ivec2(size), Format::Rgba32F}), gpu::Image(device(), {ivec2(size), Format::Rgba32F}),
            gpu::Image(device(), {ivec2(size), Format::Rgba16F}), gpu::Image(device(), {ivec2(size), Format::Rgba16F})};
        device().upload(images[0], {}, gpu::bytes_of(flow));
        flow = run([&](Graph& graph) {
            std::array<ImageId, 4> ids;
            for (size_t i = 0; i < ids.size(); ++i) ids[i] = graph.import_image("basin", images[i]);
            graph.pass("clear").clear(ids[2], vec4(0));
            for (int step = 0; step < steps; ++step) {
                const auto from = size_t(step & 1), to = 1 - from;
                graph::Pass& pass = graph.pass("step");
                pass.dispatch(shaders::shore_step, ivec2(size),
                              glsl::ShoreParams{.waves = {{0, 0.05f, float(turn) * float(step) / 50, wave_m}},
                                                .size = size,
                                                .cell_m = cell_m,
                                                .step_s = step_s,
                                                .forcing_per_s = wave_m > 0 ? 4.0f : 0.0f,
                                                .drag_per_s = 0.035f,
                                                .earlier_flow = pass.sample(ids[from]),
                                                .earlier_look = pass.sample(ids[2 + from]),
                                                .flow = pass.write(ids[to]),
                                                .look = pass.write(ids[2 + to])});
            }
            return ids[size_t(steps & 1)];
        });
    }

    double volume() const {
        return std::accumulate(flow.begin(), flow.end(), 0.0,
                               [](double sum, vec4 cell) { return sum + cell.x - cell.w; });
    }
};

float beach_m(int x) {
    return std::max(0.1f * float(x - 45), -3.0f);
}

TEST(Shore, AClosedBasinKeepsItsVolumeAsWaterRunsUpTheBeach) {
    Basin basin(beach_m,
                [](int x, int z) { return 1.5f * std::exp(-float((x - 25) * (x - 25) + (z - 20) * (z - 20)) / 80); });
    const double volume = basin.volume();
    basin.advance(100);
    EXPECT_GT(basin.flow[20 * Basin::size + 46].x, beach_m(46) + 1e-3);
    basin.advance(300);
    EXPECT_NEAR(basin.volume(), volume, 0.001 * volume);
}

TEST(Shore, APulseMovesAtItsSpeedInShallowWater) {
    constexpr int steps = 100;
    for (const float depth_m : {0.7f, 2.0f}) {
        Basin basin([&](int) { return -depth_m; },
                    [](int x, int) { return 0.01f * std::exp(-std::pow(float(x) + 0.5f, 2.0f) / 30); });
        basin.advance(steps);
        const auto crest = std::max_element(basin.flow.begin(), basin.flow.begin() + Basin::size,
                                            [](vec4 a, vec4 b) { return a.x < b.x; });
        const double speed_mps = (double(crest - basin.flow.begin()) + 0.5) * Basin::cell_m / (steps * Basin::step_s);
        EXPECT_NEAR(speed_mps / std::sqrt(gravity * depth_m), 1, 0.05);
    }
}

TEST(Shore, StaysBoundedInAStorm) {
    Basin basin(beach_m, [](int, int) { return 0; });
    basin.wave_m = 0.9f;
    const int minutes = device().capabilities().is_cpu ? 3 : 60;
    for (int minute = 0; minute < minutes; ++minute) {
        basin.advance(500);
        EXPECT_TRUE(std::ranges::all_of(basin.flow, [](vec4 cell) { return cell.x >= cell.w && cell.x < 3; }));
    }
    EXPECT_TRUE(std::ranges::any_of(basin.flow, [](vec4 cell) { return std::abs(cell.y) > 0.3f; }));
}

} // namespace
} // namespace hg::test
