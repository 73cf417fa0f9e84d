#pragma once

#include "content/grid.h"

#include <atomic>

namespace hg::content {

/// Texels that the interface's atlases copy on demand: premultiplied sRGB, or a glyph's distances.
struct UiImage {
    Image texels;
    uint32_t version = 0; ///< Grows when the texels change.

    /// Unlike an address, it is never used again.
    uint64_t serial = [] {
        static std::atomic<uint64_t> count;
        return ++count;
    }();
};

} // namespace hg::content
