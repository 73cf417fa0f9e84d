#include "graph/graph.h"

#include "core/profile.h"
#include "graph/schedule.h"

#include <algorithm>
#include <ranges>

namespace hg::graph {
namespace {

// Enough for most frames, and less than what allocators fetch from the system each time.
constexpr size_t arena_bytes = size_t(120) << 10, usual_resources = 160;

} // namespace

Graph::Graph(gpu::Device& device, TransientPool& pool) : device_(device), pool_(pool), arena_(arena_bytes) {
    resources_.reserve(usual_resources);
    resources_.emplace_back();
}

size_t Graph::Resource::byte_size() const {
    if (buffer) return buffer->size();
    size_t bytes = 0;
    for (int mip = 0; mip < desc.mips; ++mip) bytes += gpu::byte_size(desc.format, desc.mip_size(mip));
    return bytes * size_t(std::max(desc.layers, 1)) * size_t(desc.samples);
}

uint32_t Graph::add(Resource resource) {
    if (resource.image && *resource.image)
        device_.context().name(VK_OBJECT_TYPE_IMAGE, resource.image->handle(), resource.name);
    if (resource.buffer && resource.buffer->size() > 0)
        device_.context().name(VK_OBJECT_TYPE_BUFFER, resource.buffer->handle(), resource.name);
    resources_.push_back(std::move(resource));
    return uint32_t(resources_.size() - 1);
}

uint32_t Graph::import(Resource resource) {
    const auto found = std::ranges::find_if(resources_, [&](const Resource& known) {
        return known.image == resource.image && known.buffer == resource.buffer;
    });
    return found != resources_.end() ? uint32_t(found - resources_.begin()) : add(std::move(resource));
}

ImageId Graph::create_image(std::string_view name, const gpu::ImageDesc& desc) {
    return {add({.name{name, &arena_}, .desc = desc, .image = &pool_.image(desc)})};
}

BufferId Graph::create_buffer(std::string_view name, size_t size) {
    return {add({.name{name, &arena_}, .buffer = &pool_.buffer(size)})};
}

ImageId Graph::import_image(std::string_view name, const gpu::Image& image) {
    return {import({.name{name, &arena_}, .desc = image.desc(), .image = &image, .is_kept = true})};
}

BufferId Graph::import_buffer(std::string_view name, const gpu::Buffer& buffer) {
    return {import({.name{name, &arena_}, .buffer = &buffer, .is_kept = true})};
}

BufferId Graph::part_of(BufferId whole) {
    const Resource& resource = resources_[whole.index];
    return {add({.name{resource.name, &arena_}, .buffer = resource.buffer, .is_kept = resource.is_kept})};
}

int Graph::write_count(ImageId image) const {
    return int(std::ranges::count_if(
        passes_, [&](const Pass& pass) { return std::ranges::find(pass.writes_, image.index) != pass.writes_.end(); }));
}

const gpu::Image& Graph::keep(ImageId image) {
    resources_[image.index].is_kept = true;
    return *resources_[image.index].image;
}

Pass& Graph::pass(std::string_view name, gpu::Queue queue) {
    // Of a pass that repeats, as a simulation does for hundreds of steps, only the last run is captured.
    if (!passes_.empty() && passes_.back().name_ != name) capture_last_pass();
    return passes_.emplace_back(*this, name, queue);
}

std::function<void(gpu::Commands&)> Graph::copy_to_host(size_t size, std::function<void(ByteSpan)> callback,
                                                        std::function<void(gpu::Commands&, gpu::BufferAt)> copy) {
    return [this, size, callback = std::move(callback), copy = std::move(copy)](gpu::Commands& commands) {
        const gpu::BufferAt host = device_.reserve_readback(size);
        copy(commands, host);
        device_.when_finished([=] { callback(host.buffer->mapped().subspan(host.offset, size)); });
    };
}

void Graph::read_back(BufferId buffer, size_t offset, size_t size, std::function<void(ByteSpan)> callback) {
    Pass& reading = pass("read back");
    reading.writes_to_host_ = true;
    const gpu::BufferAt source{&reading.use(buffer, reading.reads_), offset};
    reading.record(copy_to_host(size, std::move(callback), [=](gpu::Commands& commands, gpu::BufferAt host) {
        commands.copy(source, host, size);
    }));
}

void Graph::capture(ImageId image, std::function<void(Capture)> callback, const gpu::ImageRegion& region) {
    Pass& reading = pass("capture");
    reading.writes_to_host_ = true;
    const gpu::Image* source = &reading.use(image, reading.reads_);
    const gpu::ImageDesc level{region.size == ivec2(0) ? desc(image).mip_size(region.mip) : region.size,
                               desc(image).format};
    reading.record(copy_to_host(
        gpu::byte_size(level.format, level.size),
        [name = std::string(resources_[image.index].name), level, callback = std::move(callback)](ByteSpan texels) {
            callback({name, level, {texels.begin(), texels.end()}});
        },
        [=](gpu::Commands& commands, gpu::BufferAt host) { commands.copy(*source, region, host); }));
}

void Graph::capture_outputs(std::function<bool(std::string_view)> accepts, std::function<void(Capture)> callback) {
    accepts_capture_ = std::move(accepts);
    on_capture_ = std::move(callback);
}

void Graph::capture_output(ImageId image, const std::string& name) {
    constexpr int cube_faces = 6;
    const int layers = desc(image).layers == cube_faces ? cube_faces : 1;
    const ivec2 whole = size(image) * ivec2(1, layers);
    const auto stack = std::make_shared<Capture>(Capture{name, {whole, desc(image).format}});
    const auto append = [stack, callback = on_capture_](const Capture& layer) {
        stack->texels.insert(stack->texels.end(), layer.texels.begin(), layer.texels.end());
        if (stack->texels.size() == gpu::byte_size(stack->desc.format, stack->desc.size)) callback(std::move(*stack));
    };
    for (int layer = 0; layer < layers; ++layer) capture(image, append, {.layer = layer});
}

void Graph::capture_last_pass() {
    if (!on_capture_ || passes_.empty() || std::exchange(capturing_, true)) return;
    const Pass& last = passes_.back();
    std::vector<uint32_t> outputs(last.writes_.begin(), last.writes_.end());
    std::ranges::sort(outputs);
    outputs.erase(std::unique(outputs.begin(), outputs.end()), outputs.end());
    for (const uint32_t index : outputs) {
        const Resource& output = resources_[index];
        const std::string name(last.name_ + "/" + output.name);
        const bool can_copy = output.image && output.desc.samples == 1 && output.desc.format < gpu::Format::Bc1Srgb;
        if (can_copy && accepts_capture_(name)) capture_output({index}, name);
    }
    capturing_ = false;
}

std::vector<Pass*> Graph::live_passes() {
    std::vector<bool> needed;
    needed.reserve(resources_.size());
    for (const Resource& resource : resources_) needed.push_back(resource.is_kept);

    std::vector<Pass*> live;
    for (Pass& candidate : std::views::reverse(passes_)) {
        const auto is_needed = [&](uint32_t index) { return bool(needed[index]); };
        if (!candidate.writes_to_host_ && !candidate.is_kept_ && std::ranges::none_of(candidate.writes_, is_needed))
            continue;
        for (const uint32_t index : candidate.reads_) needed[index] = true;
        for (const uint32_t index : candidate.writes_) needed[index] = true;
        live.push_back(&candidate);
    }
    std::ranges::reverse(live);
    return live;
}

/// Passes of one depth are independent, so they share a barrier, and the small ones fill the gaps of the large.
void Graph::order_by_depth(std::vector<Pass*>& passes) const {
    std::vector<int> written(resources_.size()), used(resources_.size());
    for (Pass* next : passes) {
        int before = 0;
        for (const uint32_t index : next->reads_) before = std::max(before, written[index]);
        for (const uint32_t index : next->writes_) before = std::max(before, used[index]);
        next->depth_ = before + 1;
        for (const uint32_t index : next->reads_) used[index] = std::max(used[index], next->depth_);
        for (const uint32_t index : next->writes_) written[index] = used[index] = next->depth_;
    }
    std::ranges::stable_sort(passes, {}, &Pass::depth_);
}

void Graph::prepare_kernels(std::span<Pass* const> passes) const {
    std::vector<gpu::Kernel> kernels;
    for (const Pass* live : passes) {
        for (const auto& command : live->commands_) {
            if (const auto* dispatch = std::get_if<Pass::Dispatch>(&command)) kernels.push_back(dispatch->kernel);
        }
    }
    device_.pipelines().prepare(std::move(kernels));
}

RunCounts Graph::run(const RunOptions& options) {
    HG_ZONE("record and submit");
    capture_last_pass();
    Schedule schedule(device_, resources_.size(), options);
    std::vector<Pass*> passes = live_passes();
    // A GPU has built all kernels with its scene; a software device is too slow for any that it may never need.
    if (device_.capabilities().is_cpu) prepare_kernels(passes);
    if (!options.barriers_everywhere && !options.on_timings) order_by_depth(passes);
    for (const Pass* live : passes) schedule.record(*live);
    RunCounts counts = schedule.finish();
    counts.dropped_passes = int(passes_.size()) - counts.passes;
    pool_.end_frame();
    return counts;
}

} // namespace hg::graph
