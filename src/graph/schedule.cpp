#include "graph/schedule.h"

#include "core/profile.h"

namespace hg::graph {

using gpu::Queue;

int Schedule::Lane::last_conflict(const Pass& pass) const {
    int conflict = 0;
    for (const uint32_t index : pass.reads_) conflict = std::max(conflict, uses[index].write);
    for (const uint32_t index : pass.writes_) conflict = std::max(conflict, uses[index].any);
    return conflict;
}

Schedule::Schedule(gpu::Device& device, size_t resource_count, const RunOptions& options)
    : device_(device), options_(options) {
    for (Lane& lane : lanes_) lane.uses.resize(resource_count);
}

void Schedule::submit(Lane& lane) {
    if (!lane.commands) return;
    lane.point = device_.submit(*std::exchange(lane.commands, std::nullopt), lane.awaited_point);
    lane.submitted_pass = lane.last_pass;
}

void Schedule::wait_for_other(Lane& lane, Lane& other) {
    submit(other);
    submit(lane);
    lane.awaited_pass = other.submitted_pass;
    lane.awaited_point = other.point;
}

gpu::Commands& Schedule::open(Lane& lane, Queue queue) {
    if (!lane.commands) {
        // The async queue starts after this frame's uploads, and so after all of the previous frame.
        if (queue == Queue::Async && lane.awaited_point == 0) lane.awaited_point = device_.flush();
        lane.commands = device_.begin(queue);
        if (lane.last_pass == 0) lane.commands->barrier();
    }
    return *lane.commands;
}

void Schedule::record(const Pass& pass) {
    HG_NAMED_ZONE(pass.name_);
    const bool can_overlap = device_.has_async_queue() && options_.async_compute && !options_.barriers_everywhere;
    const Queue queue = can_overlap ? pass.queue_ : Queue::Main;
    Lane &lane = lanes_[size_t(queue)], &other = lanes_[1 - size_t(queue)];
    if (other.last_conflict(pass) > lane.awaited_pass) wait_for_other(lane, other);

    gpu::Commands& commands = open(lane, queue);
    if (options_.barriers_everywhere || lane.last_conflict(pass) > lane.finished_pass) {
        commands.barrier();
        lane.finished_pass = lane.last_pass;
        ++counts_.barriers;
    }

    const bool is_timed = options_.on_timings && device_.capabilities().timestamp_ns > 0;
    const uint32_t start = is_timed ? commands.write_timestamp() : 0;
    device_.context().begin_label(commands.handle(), pass.name_.c_str());
    if (pass.target_) commands.begin_rendering(*pass.target_);
    for (const auto& command : pass.commands_) std::visit([&](const auto& record) { record(commands); }, command);
    if (pass.target_) commands.end_rendering();
    device_.context().end_label(commands.handle());
    if (is_timed) {
        const auto [read, written] = pass.used_bytes();
        timed_.push_back({{std::string(pass.name_), queue, 0, 0, uint32_t(pass.dispatch_count_), read, written},
                          start,
                          commands.write_timestamp()});
    }

    lane.last_pass = ++counts_.passes;
    for (const uint32_t index : pass.reads_) lane.uses[index].any = lane.last_pass;
    for (const uint32_t index : pass.writes_) lane.uses[index] = {lane.last_pass, lane.last_pass};
    counts_.dispatches += pass.dispatch_count_;
    writes_to_host_ = writes_to_host_ || pass.writes_to_host_;
}

RunCounts Schedule::finish() {
    Lane &main = lanes_[0], &async = lanes_[1];
    if (async.last_pass > main.awaited_pass) wait_for_other(main, async);
    gpu::Commands& commands = open(main, Queue::Main);
    if (writes_to_host_) commands.barrier(true);
    submit(main);
    if (options_.on_timings) report_timings();
    return counts_;
}

void Schedule::report_timings() {
    device_.when_finished([&device = device_, timed = std::move(timed_), report = options_.on_timings] {
        std::vector<PassTiming> timings;
        for (const TimedPass& pass : timed) {
            PassTiming& timing = timings.emplace_back(pass.timing);
            timing.start_ms = device.elapsed_ms(timed.front().start, pass.start);
            timing.duration_ms = device.elapsed_ms(pass.start, pass.end);
        }
        report(std::move(timings));
    });
}

} // namespace hg::graph
