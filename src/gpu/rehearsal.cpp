#include "gpu/rehearsal.h"

#include "core/error.h"
#include "core/jobs.h"
#include "core/profile.h"
#include "core/text.h"
#include "gpu/device.h"
#include "gpu/host_memory.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <cstring>

namespace hg::gpu {
namespace {

// A spare device takes as long to open as a small kernel takes to compile, and much memory for a large one.
constexpr size_t least_kernels_per_device = 3, most_devices = 8;

constexpr size_t most_remembered = 8192;

size_t hash_of(ByteSpan bytes) {
    return std::hash<std::string_view>()(as_text(bytes));
}

size_t hash_of(const Kernel& kernel) {
    return hash_of(bytes_of(kernel.shader->code)) ^ hash_of(bytes_of(std::span<const uint32_t>(kernel.variant)));
}

/// Lists the hashes of the kernels that this driver has run, the latest last. A wrong list only costs time.
std::filesystem::path list_file(const Context& context) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(context.handles().physical_device, &properties);
    return cache_folder() / fmt::format("rehearsed-{:x}", hash_of(properties.pipelineCacheUUID));
}

std::vector<size_t> read_list(const std::filesystem::path& file) try {
    const Bytes bytes = read_file(file);
    std::vector<size_t> hashes(bytes.size() / sizeof(size_t));
    if (!hashes.empty()) std::memcpy(hashes.data(), bytes.data(), hashes.size() * sizeof(size_t));
    return hashes;
} catch (const Error&) {
    return {};
}

void run_on_spare_devices(const Context& context, std::span<const Kernel> kernels) {
    const size_t devices = std::min(
        {size_t(tbb::this_task_arena::max_concurrency()), kernels.size() / least_kernels_per_device, most_devices});
    if (devices < 2) return;
    std::atomic<size_t> next = 0;
    parallel_for(devices, [&](size_t) {
        Device spare(std::make_unique<Context>(
            ContextDesc{.device = context.capabilities().name, .reduced_features = context.desc().reduced_features}));
        for (size_t i = next++; i < kernels.size(); i = next++) {
            spare.setup().dispatch(kernels[i], spare.stage_params({}), uvec3(0));
            spare.wait();
        }
    });
}

} // namespace

void rehearse(const Context& context, std::span<const Kernel> kernels) try {
    HG_ZONE("rehearse kernels");
    // Spare devices would escape a budget, or the say of a host, whose device borrows no memory.
    if (context.desc().memory_budget_bytes > 0 || !borrows_host_memory(context)) return;
    const std::filesystem::path file = list_file(context);
    std::vector<size_t> known = read_list(file);
    std::vector<Kernel> fresh;
    for (const Kernel& kernel : kernels) {
        const size_t hash = hash_of(kernel);
        if (std::ranges::count(known, hash) > 0) continue;
        known.push_back(hash);
        fresh.push_back(kernel);
    }
    if (fresh.empty()) return;

    // This comes first: where it fails, the driver could keep nothing either.
    std::filesystem::create_directories(file.parent_path());
    write_file(file, bytes_of(std::span(known).last(std::min(known.size(), most_remembered))));
    run_on_spare_devices(context, fresh);
} catch (const std::runtime_error&) {
    return; // The first frame is only slower.
}

} // namespace hg::gpu
