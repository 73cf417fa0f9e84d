// What lies between a C call and the C++ one: the table of objects, and the turning of exceptions into statuses.
#pragma once

#include <highground/error.hpp>
#include <highground/highground.h>

#include <functional>
#include <memory>
#include <span>
#include <typeinfo>

namespace hg::c {

struct NullPointer : Error {
    using Error::Error;
};

struct StaleHandle : Error {
    using Error::Error;
};

template <typename T> T* checked(T* pointer) {
    if (!pointer) throw NullPointer("a pointer is null");
    return pointer;
}

template <typename T> std::span<T> checked_span(T* items, size_t count) {
    return {count > 0 ? checked(items) : items, count};
}

/// Ids are never used twice, so a stale one cannot name another object.
uint64_t add_object(std::shared_ptr<void> object, const std::type_info& kind);

/// Throws StaleHandle. The object stays alive until the running call ends, even if another thread destroys it.
std::shared_ptr<void> find_object(uint64_t id, const std::type_info& kind, const char* noun);

/// Runs the body of a C function.
hg_status guard(const std::function<void()>& body) noexcept;

} // namespace hg::c
