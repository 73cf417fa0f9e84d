#pragma once

#include "core/math.h"
#include "gpu/shader.h"

#include <array>
#include <cstdint>
#include <optional>

namespace hg::gpu {

enum class Format : uint8_t {
    R8,
    Rg8,
    Rgba8,
    Rgba8Srgb,
    R16F,
    Rg16F,
    Rgba16F,
    R32F,
    Rg32F,
    Rgba32F,
    R32U,
    Bc1Srgb,
    Bc6h,
    Bc7Srgb,
    Depth32,
    Depth32Stencil8,
};

/// Of tightly packed texels or blocks.
size_t byte_size(Format format, ivec2 size);

/// What an image may be used for besides sampling and copying.
enum class Usage : uint8_t { Sampled, Storage, Attachment, StorageAndAttachment };

struct ImageDesc {
    ivec2 size{1};
    Format format = Format::Rgba8;
    Usage usage = Usage::Storage;
    int mips = 1;
    int layers = 0; ///< Zero for a plain image; otherwise shaders see an array.
    int samples = 1;

    ivec2 mip_size(int mip) const { return glm::max(size >> mip, 1); }
    bool operator==(const ImageDesc&) const = default;
};

/// Levels down to 1×1.
int full_mip_count(ivec2 size);

/// A rectangle of one level and layer. A size of zero means the whole level.
struct ImageRegion {
    int mip = 0;
    int layer = 0;
    ivec2 offset{0};
    ivec2 size{0};
};

enum class Memory : uint8_t { Device, Upload, Readback };
enum class Queue : uint8_t { Main, Async };

/// Where a buffer lies on the device; zero is null.
using Address = uint64_t;

/// Values of a shader's specialisation constants 0 to 7.
using Variant = std::array<uint32_t, 8>;

/// A shader and its variant.
struct Kernel {
    const Shader* shader;
    Variant variant{};

    Kernel(const Shader& code, Variant constants = {}) : shader(&code), variant(constants) {}
    auto operator<=>(const Kernel&) const = default;
};

enum class Blend : uint8_t { None, Premultiplied, Add, Max };

/// Depth is reversed: nearer is greater.
enum class DepthTest : uint8_t { None, Write, NearerOrEqual, Equal, Farther };

struct RasterState {
    Kernel vertex;
    Kernel fragment;
    DepthTest depth = DepthTest::None;
    Blend blend = Blend::None;
    bool draws_points = false;
    std::optional<uint32_t> stencil; ///< Written to the samples that pass the depth test.

    auto operator<=>(const RasterState&) const = default;
};

} // namespace hg::gpu
