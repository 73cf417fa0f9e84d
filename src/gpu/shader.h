#pragma once

#include <cstdint>
#include <span>

namespace hg::gpu {

/// SPIR-V embedded by the build.
struct Shader {
    const char* name;
    std::span<const uint32_t> code;
};

} // namespace hg::gpu
