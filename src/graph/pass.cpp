#include "graph/pass.h"

#include "graph/graph.h"

#include <algorithm>
#include <cassert>

namespace hg::graph {

using gpu::BufferAt, gpu::Commands;

Pass::Pass(Graph& graph, std::string_view name, gpu::Queue queue)
    : graph_(graph), name_(name, &graph.arena_), queue_(queue), reads_(&graph.arena_), writes_(&graph.arena_),
      commands_(&graph.arena_) {
    constexpr size_t usual_uses = 12;
    reads_.reserve(graph.read_by_all_.size() + usual_uses);
    writes_.reserve(usual_uses);
    reads_.assign(graph.read_by_all_.begin(), graph.read_by_all_.end());
}

void Pass::Dispatch::operator()(Commands& commands) const {
    if (groups.buffer) return commands.dispatch_indirect(kernel, params, groups);
    commands.dispatch(kernel, params, threads);
}

const gpu::Image& Pass::use(ImageId image, Uses& uses) {
    assert(image);
    uses.push_back(image.index);
    return *graph_.resources_[image.index].image;
}

const gpu::Buffer& Pass::use(BufferId buffer, Uses& uses) {
    assert(buffer);
    uses.push_back(buffer.index);
    return *graph_.resources_[buffer.index].buffer;
}

std::pair<size_t, size_t> Pass::used_bytes() const {
    std::pair<size_t, size_t> bytes;
    for (uint32_t index = 1; index < graph_.resources_.size(); ++index) {
        const bool is_written = std::ranges::count(writes_, index) > 0;
        if (is_written || std::ranges::count(reads_, index) > 0)
            (is_written ? bytes.second : bytes.first) += graph_.resources_[index].byte_size();
    }
    return bytes;
}

uint32_t Pass::sample(ImageId image) {
    return image ? use(image, reads_).texture() : 0;
}

uint32_t Pass::sample_stencil(ImageId image) {
    return use(image, reads_).stencil_texture();
}

uint32_t Pass::write(ImageId image, int mip) {
    return image ? use(image, writes_).storage_image(mip) : 0;
}

gpu::Address Pass::read(BufferId buffer) {
    return buffer ? use(buffer, reads_).address() : 0;
}

gpu::Address Pass::write(BufferId buffer) {
    return buffer ? use(buffer, writes_).address() : 0;
}

gpu::Params Pass::stage_bytes(ByteSpan bytes) {
    ++dispatch_count_;
    return graph_.device_.stage_params(bytes);
}

void Pass::dispatch_threads(const gpu::Kernel& kernel, uvec3 threads, gpu::Params params) {
    commands_.emplace_back(Dispatch{kernel, params, threads});
}

void Pass::dispatch_groups(const gpu::Kernel& kernel, BufferId groups, size_t offset, gpu::Params params) {
    commands_.emplace_back(Dispatch{kernel, params, uvec3(0), {&use(groups, reads_), offset}});
}

void Pass::draw_to(const Attachments& attachments) {
    assert(queue_ == gpu::Queue::Main);
    target_ = {.size = attachments.size,
               .samples = attachments.samples,
               .depth = attachments.depth ? &use(attachments.depth, writes_) : nullptr,
               .clears_colors = attachments.clears_colors,
               .clears_depth = attachments.clears_depth};
    for (const ImageId color : attachments.colors) target_->colors.push_back(&use(color, writes_));
}

void Pass::draw_vertices(const gpu::RasterState& state, uint32_t vertex_count, gpu::Params params) {
    commands_.emplace_back([=](Commands& commands) { commands.draw(state, params, vertex_count); });
}

void Pass::draw_arguments(const gpu::RasterState& state, BufferId arguments, size_t offset, gpu::Params params) {
    const BufferAt at{&use(arguments, reads_), offset};
    commands_.emplace_back([=](Commands& commands) { commands.draw_indirect(state, params, at); });
}

void Pass::fill(BufferId target, uint32_t word, size_t offset, size_t size) {
    const BufferAt at{&use(target, writes_), offset};
    const size_t filled = size > 0 ? size : at.buffer->size() - offset;
    commands_.emplace_back([=](Commands& commands) { commands.fill(at, filled, word); });
}

void Pass::clear(ImageId target, vec4 color) {
    commands_.emplace_back(
        [image = &use(target, writes_), color](Commands& commands) { commands.clear(*image, color); });
}

void Pass::copy(BufferId source, size_t source_offset, BufferId target, size_t target_offset, size_t size) {
    const BufferAt from{&use(source, reads_), source_offset}, to{&use(target, writes_), target_offset};
    commands_.emplace_back([=](Commands& commands) { commands.copy(from, to, size); });
}

void Pass::copy(BufferId source, size_t offset, ImageId target, const gpu::ImageRegion& region) {
    const BufferAt from{&use(source, reads_), offset};
    const gpu::Image* to = &use(target, writes_);
    commands_.emplace_back([=](Commands& commands) { commands.copy(from, *to, region); });
}

void Pass::assign_bytes(BufferId target, ByteSpan bytes) {
    const BufferAt from = graph_.device_.stage(bytes), to{&use(target, writes_)};
    commands_.emplace_back([=, size = bytes.size()](Commands& commands) { commands.copy(from, to, size); });
}

} // namespace hg::graph
