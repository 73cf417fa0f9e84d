#include "api/c/objects.h"

#include <highground/renderer.hpp>

#include <array>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace hg::c {
namespace {

struct Table {
    struct Entry {
        std::shared_ptr<void> object;
        const std::type_info* kind;
    };

    std::mutex mutex;
    std::unordered_map<uint64_t, Entry> entries;
    uint64_t last_id = 0;
};

/// Never destroyed: at exit, the driver may be gone before the objects that a program has left behind.
Table& table() {
    static Table& one = *new Table;
    return one;
}

thread_local std::vector<std::shared_ptr<void>> held_objects;
thread_local std::array<char, 4096> message{}; // Of a fixed size, so that it can tell of a failed allocation.

hg_status refuse(hg_status status, std::string_view cause) {
    message[cause.copy(message.data(), message.size() - 1)] = '\0';
    return status;
}

hg_status status_of(const std::function<void()>& body) try {
    body();
    return HG_OK;
} catch (const NullPointer& error) {
    return refuse(HG_NULL_POINTER, error.what());
} catch (const StaleHandle& error) {
    return refuse(HG_STALE_HANDLE, error.what());
} catch (const DeviceError& error) {
    return refuse(error.cause() == DeviceError::Cause::Lost ? HG_DEVICE_LOST : HG_OUT_OF_MEMORY, error.what());
} catch (const std::bad_alloc&) {
    return refuse(HG_OUT_OF_MEMORY, "out of memory");
} catch (const std::exception& error) {
    return refuse(HG_BAD_INPUT, error.what());
}

void destroy(uint64_t id) {
    const std::lock_guard lock(table().mutex);
    const auto node = table().entries.extract(id);
    if (!node) throw StaleHandle("the object does not exist: it was destroyed, or never made");
    held_objects.push_back(node.mapped().object); // So that it dies outside the lock.
}

} // namespace

uint64_t add_object(std::shared_ptr<void> object, const std::type_info& kind) {
    const std::lock_guard lock(table().mutex);
    table().entries[++table().last_id] = {std::move(object), &kind};
    return table().last_id;
}

std::shared_ptr<void> find_object(uint64_t id, const std::type_info& kind, const char* noun) {
    const std::lock_guard lock(table().mutex);
    const auto found = table().entries.find(id);
    if (found == table().entries.end() || *found->second.kind != kind)
        throw StaleHandle(std::string("the ") + noun + " does not exist: it was destroyed, or never made");
    return held_objects.emplace_back(found->second.object);
}

hg_status guard(const std::function<void()>& body) noexcept {
    // A callback may make calls of its own.
    const size_t held_by_caller = held_objects.size();
    const hg_status status = status_of(body);
    while (held_objects.size() > held_by_caller) {
        const std::shared_ptr<void> released = std::move(held_objects.back());
        held_objects.pop_back();
    }
    return status;
}

} // namespace hg::c

const char* hg_error_message() {
    return hg::c::message.data();
}

const char* hg_version() {
    return hg::version();
}

hg_status hg_destroy(uint64_t id) {
    return hg::c::guard([id] { hg::c::destroy(id); });
}
