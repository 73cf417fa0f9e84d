#include "render/water/waves.h"

#include "render/common/mips.h"
#include "render/water/shaders.h"
#include "render/water/waves.layout.h"

namespace hg::render {
namespace {

using gpu::Queue;

gpu::ImageDesc with_mips(int size, Format format) {
    return {ivec2(size), format, gpu::Usage::Storage, gpu::full_mip_count(ivec2(size))};
}

ImageId add_gradients(Graph& graph, Pass& pass, std::string_view name, ImageId displacement, float side_m) {
    const int size = graph.size(displacement).x;
    const ImageId target = graph.create_image(name, with_mips(size, Format::Rgba16F));
    pass.dispatch(shaders::wave_gradients, ivec2(size),
                  glsl::WaveGradientParams{pass.sample(displacement), size, side_m, pass.write(target)});
    return target;
}

} // namespace

ImageId add_wave_transform(Graph& graph, const world::Spectrum& spectrum, gpu::Address waves, int size, double time_s,
                           int frames) {
    const auto add_half = [&](std::string_view name, int lines, ImageId rows) {
        const ImageId target = graph.create_image(name, {{lines, size * frames}, Format::Rgba32F});
        Pass& pass = graph.pass("water.fft", Queue::Async);
        pass.dispatch(shaders::fft, uvec3(glsl::fft_threads, lines, frames),
                      glsl::FftParams{
                          .waves = waves,
                          .reach = spectrum.reach,
                          .size = size,
                          .first_loop = float(glm::fract(time_s / spectrum.period_s)),
                          .loop_step = 1 / float(frames),
                          .choppiness = world::choppiness,
                          .rows = pass.sample(rows),
                          .target = pass.write(target),
                      });
        return target;
    };
    return add_half("wave displacement", size, add_half("wave rows", 2 * spectrum.reach + 1, {}));
}

void ChopLoop::bake(Graph& graph, int size, ImageId level, ImageId height) const {
    const ImageId frames =
        add_wave_transform(graph, spectrum_, graph.stage(spectrum_.waves), size, 0, glsl::chop_frames);
    const size_t bytes = gpu::byte_size(Format::Bc6h, graph.size(frames));
    const BufferId blocks = graph.create_buffer("chop blocks", 2 * bytes);

    Pass& encode = graph.pass("water.encode chop", Queue::Async);
    const gpu::Address first = encode.write(blocks);
    encode.dispatch(shaders::encode_chop, uvec3(graph.size(frames) / 4, 2),
                    glsl::EncodeChopParams{first, first + bytes, encode.sample(frames), size / 4});
    Pass& copy = graph.pass("water.store chop", Queue::Async);
    copy.copy(blocks, 0, level, {});
    copy.copy(blocks, bytes, height, {});
}

ImageId ChopLoop::add(Graph& graph, int size, double time_s) {
    const bool is_new = !level_;
    if (is_new) {
        const gpu::ImageDesc desc{{size, size * glsl::chop_frames}, Format::Bc6h, gpu::Usage::Sampled};
        level_ = gpu::Image(graph.device(), desc);
        height_ = gpu::Image(graph.device(), desc);
    }
    const ImageId level = graph.import_image("chop xz", level_), height = graph.import_image("chop y", height_);
    if (is_new) bake(graph, size, level, height);

    const ImageId displacement = graph.create_image("chop displacement", {ivec2(size), Format::Rgba16F});
    Pass& pass = graph.pass("water.decode chop", Queue::Async);
    pass.dispatch(shaders::decode_chop, ivec2(size),
                  glsl::DecodeChopParams{pass.sample(level), pass.sample(height), size,
                                         float(glm::fract(time_s / spectrum_.period_s) * glsl::chop_frames),
                                         pass.write(displacement)});
    return displacement;
}

WaveMaps Waves::add(Graph& graph, const world::Sea& sea, double time_s) {
    gpu::Device& device = graph.device();
    if (std::exchange(wind_revision_, sea.wind_revision()) != sea.wind_revision())
        swell_ = device.make_buffer(gpu::bytes_of(sea.swell().waves));

    const int size = device.capabilities().is_cpu ? glsl::max_fft_size / 2 : glsl::max_fft_size;
    const ImageId chop = chop_.add(graph, size / 2, time_s);
    const ImageId swell = add_wave_transform(graph, sea.swell(), swell_.address(), size, time_s);

    Pass& pass = graph.pass("water.gradients", Queue::Async);
    WaveMaps maps{.swell = add_gradients(graph, pass, "swell", swell, sea.swell().side_m),
                  .chop = add_gradients(graph, pass, "chop", chop, chop_.spectrum().side_m),
                  .chop_side_m = chop_.spectrum().side_m};
    std::vector<ImageId> fresh{maps.swell, maps.chop};

    const bool is_new = !foam_pattern_;
    if (is_new) foam_pattern_ = gpu::Image(device, with_mips(glsl::foam_pattern_size, Format::Rgba8));
    maps.foam_pattern = graph.import_image("foam pattern", foam_pattern_);
    if (is_new) {
        pass.dispatch(shaders::foam_pattern, ivec2(glsl::foam_pattern_size),
                      glsl::FoamPatternParams{pass.write(maps.foam_pattern)});
        fresh.push_back(maps.foam_pattern);
    }
    add_mips(graph, "water.mips", fresh, std::numeric_limits<int>::max(), Queue::Async);
    return maps;
}

} // namespace hg::render
