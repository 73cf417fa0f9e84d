#pragma once

#include <highground/export.h>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace hg {

/// Bad input or a bad call. The message is one line, and names the file if there is one. Any call may throw it, and has
/// then changed nothing, unless it is a DeviceError.
class HG_API Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The renderer cannot go on, and throws this again for every later frame. Destroy it with its scenes and views, and
/// make new ones. Maps, models, fonts, sprites and canvases belong to no device, and stay good.
class HG_API DeviceError : public Error {
public:
    enum class Cause : uint8_t {
        OutOfMemory, ///< The device's, or that of RendererDesc::memory_budget_bytes.
        Lost,        ///< The driver was reset, or failed in another way.
    };

    DeviceError(Cause cause, const std::string& message) : Error(message), cause_(cause) {}

    Cause cause() const { return cause_; }

private:
    Cause cause_;
};

enum class LogLevel : uint8_t { Info, Warning, Error };

} // namespace hg
