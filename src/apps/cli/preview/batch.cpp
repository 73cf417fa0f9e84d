// Several threads each take a map from its files to its picture, and take turns at the one device.
#include "apps/cli/preview/fingerprint.h"
#include "apps/cli/preview/gallery.h"
#include "apps/common/text.h"

#include <highground/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <map>
#include <mutex>
#include <thread>

namespace hg::cli {
namespace {

namespace fs = std::filesystem;

constexpr unsigned most_threads = 6;

/// Of the files of the maps that are open at once. A larger map is opened alone.
constexpr uintmax_t most_open_bytes = uintmax_t(128) << 20;

struct Job {
    FoundMap map;
    bool name_is_shared = false;
};

/// Every shard lists all maps, each once and in one order, so that all agree on names and shares.
std::vector<Job> list_jobs(const Options& options, const Gallery& gallery) {
    std::map<fs::path, FoundMap> maps;
    for (const fs::path& input : options.inputs) {
        std::vector<FoundMap> found = find_maps(input);
        std::erase_if(found, [&](const FoundMap& map) { return map.path != input && gallery.holds(map.path); });
        if (found.empty()) found.push_back({input, (input / "").parent_path().filename().string()});
        std::error_code ignored;
        for (FoundMap& map : found) maps.try_emplace(fs::weakly_canonical(map.path, ignored), std::move(map));
    }
    std::map<std::string, int> uses;
    for (const auto& [path, map] : maps) ++uses[apps::lower_case(map.name)];

    std::vector<Job> jobs;
    for (size_t index = 0; const auto& [path, map] : maps) {
        if (options.shard.has(index++)) jobs.push_back({map, uses[apps::lower_case(map.name)] > 1});
    }
    return jobs;
}

class MemoryGate {
public:
    /// Waits for room for the files, which is held until the result is destroyed.
    std::shared_ptr<void> enter(const std::vector<fs::path>& files) {
        uintmax_t bytes = 0;
        std::error_code absent;
        for (const fs::path& file : files) bytes += std::min(fs::file_size(file, absent), most_open_bytes);
        std::unique_lock lock(mutex_);
        has_room_.wait(lock, [&] { return open_bytes_ == 0 || open_bytes_ + bytes <= most_open_bytes; });
        open_bytes_ += bytes;
        return {nullptr, [this, bytes](void*) {
                    const std::scoped_lock leaving(mutex_);
                    open_bytes_ -= bytes;
                    has_room_.notify_all();
                }};
    }

private:
    std::mutex mutex_;
    std::condition_variable has_room_;
    uintmax_t open_bytes_ = 0;
};

class Batch {
public:
    Batch(const Options& options, const RendererDesc& desc)
        : options_(options), desc_(desc), gallery_(options.output, options.preview_format),
          jobs_(list_jobs(options, gallery_)), options_print_(fingerprint_options(options)) {}

    /// Returns how many maps failed.
    size_t run() {
        const auto start = std::chrono::steady_clock::now();
        std::vector<std::future<void>> threads(std::clamp(std::thread::hardware_concurrency() / 2, 2u, most_threads));
        for (std::future<void>& thread : threads) thread = std::async(std::launch::async, [this] { work(); });
        for (const std::future<void>& thread : threads) thread.wait();
        gallery_.write_index();
        for (std::future<void>& thread : threads) thread.get();

        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        fmt::print("{} drawn, {} up to date, {} failed, in {:.1f} s\n", counts_[Drawn], counts_[Kept], counts_[Failed],
                   time.count());
        return counts_[Failed];
    }

private:
    enum Outcome : uint8_t { Drawn, Kept, Failed };

    /// Whatever is not one map's fault, such as a full disk or no device, ends the batch.
    void work() try {
        for (size_t index = next_++; index < jobs_.size(); index = next_++) complete(jobs_[index]);
    } catch (...) {
        next_ = jobs_.size();
        throw;
    }

    void complete(Job& job) {
        const Gallery::Place place = gallery_.claim(job.map, job.name_is_shared);
        std::erase_if(job.map.files, [&](const fs::path& file) { return gallery_.holds(file); });
        const std::string made_from = fingerprint(options_print_ + fingerprint_files(job.map.files));
        if (!job.map.files.empty() && gallery_.is_current(place, made_from)) return report(Kept, place);

        const std::shared_ptr<void> room = gate_.enter(job.map.files);
        Options own = options_;
        own.input = job.map.path;
        std::unique_ptr<Stage> stage;
        Preview preview;
        try {
            stage = open_input(own);
            preview = draw(*stage, own);
        } catch (const std::exception&) {
            if (has_no_device_) throw;
            std::string cause = describe_failure(own.input);
            if (cause.find(job.map.name) == std::string::npos) cause = own.input.string() + ": " + cause;
            print_error(cause);
            gallery_.store_failure(place, cause);
            return report(Failed, place);
        }
        gallery_.store(place, made_from, stage->map, preview);
        report(Drawn, place);
    }

    /// A batch with nothing left to draw needs no device.
    Preview draw(Stage& stage, const Options& own) {
        const std::scoped_lock lock(device_mutex_);
        if (!renderer_) {
            try {
                renderer_.emplace(desc_);
            } catch (const Error&) {
                has_no_device_ = true;
                throw;
            }
        }
        try {
            return draw_preview(*renderer_, stage, own);
        } catch (const DeviceError&) {
            renderer_.reset();
            throw;
        }
    }

    void report(Outcome outcome, const Gallery::Place& place) {
        const std::scoped_lock lock(report_mutex_);
        ++counts_[outcome];
        const std::string result =
            outcome == Failed ? "failed" : place.picture + (outcome == Kept ? " is up to date" : "");
        print_progress(++reported_, jobs_.size(), place.input.string() + ": " + result);
    }

    const Options& options_;
    const RendererDesc& desc_;
    const Gallery gallery_;
    std::vector<Job> jobs_;
    const std::string options_print_;
    std::atomic<size_t> next_ = 0;
    MemoryGate gate_;

    std::mutex device_mutex_;
    std::optional<Renderer> renderer_;
    std::atomic<bool> has_no_device_ = false;

    std::mutex report_mutex_;
    std::array<size_t, 3> counts_{};
    size_t reported_ = 0;
};

} // namespace

void run_preview(const Options& options) {
    size_t failures = 0;
    with_device(options, [&](const RendererDesc& desc) { failures = Batch(options, desc).run(); });
    if (failures > 0) throw ReportedFailure();
}

} // namespace hg::cli
