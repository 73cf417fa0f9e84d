#pragma once

#include "graph/graph.h"

namespace hg::graph {

/// Records passes on one or two queues, with a barrier or a semaphore wherever one depends on an earlier one.
class Schedule {
public:
    Schedule(gpu::Device& device, size_t resource_count, const RunOptions& options);

    void record(const Pass& pass);
    RunCounts finish();

private:
    /// Passes are numbered from 1, in order; 0 means none.
    struct LastUse {
        int write = 0;
        int any = 0;
    };

    struct Lane {
        std::optional<gpu::Commands> commands;
        std::vector<LastUse> uses; ///< For each resource.
        int last_pass = 0;
        int finished_pass = 0; ///< The last one before a barrier.
        int submitted_pass = 0;
        int awaited_pass = 0; ///< The last one of the other lane that this one has waited for.
        uint64_t point = 0;   ///< Reached with the last submission.
        uint64_t awaited_point = 0;

        int last_conflict(const Pass& pass) const;
    };

    struct TimedPass {
        PassTiming timing;
        uint32_t start;
        uint32_t end;
    };

    void submit(Lane& lane);
    void wait_for_other(Lane& lane, Lane& other);
    gpu::Commands& open(Lane& lane, gpu::Queue queue);
    void report_timings();

    gpu::Device& device_;
    const RunOptions& options_;
    std::array<Lane, 2> lanes_;
    std::vector<TimedPass> timed_;
    RunCounts counts_;
    bool writes_to_host_ = false;
};

} // namespace hg::graph
