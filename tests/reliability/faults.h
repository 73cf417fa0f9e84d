// Makes the library's Vulkan calls fail on demand.
#pragma once

#include <highground/error.hpp>

#include <string_view>
#include <vector>

namespace hg::test {

/// While it lives, it lists the calls that could fail for that cause, and fails all from the given one on. A
/// newer one ends the work of an older.
class Faults {
public:
    struct Call {
        std::string_view function;
        std::vector<void*> stack;
    };

    explicit Faults(DeviceError::Cause cause, size_t first_failure = SIZE_MAX);
    Faults(const Faults&) = delete;
    Faults& operator=(const Faults&) = delete;
    ~Faults();

    const std::vector<Call>& calls() const { return calls_; }

    static bool strikes(DeviceError::Cause cause, std::string_view function);

private:
    DeviceError::Cause cause_;
    size_t first_failure_;
    std::vector<Call> calls_;
};

} // namespace hg::test
