#pragma once

#include "core/files.h"

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace hg {

/// Reads little-endian, unaligned values from bytes that it does not own. Every read is checked, and `what`
/// completes the message "NAME: at byte N, expected WHAT".
class Cursor {
public:
    Cursor(ByteSpan bytes, std::string name) : bytes_(bytes), name_(std::move(name)) {}

    template <typename T> T read(std::string_view what) {
        static_assert(std::is_trivially_copyable_v<T>);
        T value;
        std::memcpy(static_cast<void*>(&value), take(sizeof(T), what).data(), sizeof(T));
        return value;
    }

    /// Allocates only after checking that the bytes are there.
    template <typename T> std::vector<T> read_array(size_t count, std::string_view what) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (count > remaining() / sizeof(T)) fail_short(what);
        std::vector<T> values(count);
        if (count > 0)
            std::memcpy(static_cast<void*>(values.data()), take(count * sizeof(T), what).data(), count * sizeof(T));
        return values;
    }

    /// A 32-bit count of records, each of at least `least_bytes`, that the rest of the file can hold.
    size_t read_count(size_t least_bytes, std::string_view what);

    /// Text that ends with a zero byte.
    std::string read_string(std::string_view what);

    ByteSpan take(size_t count, std::string_view what);
    void seek(size_t offset, std::string_view what);

    [[noreturn]] void expected(std::string_view what) const;

    size_t offset() const { return offset_; }
    size_t remaining() const { return bytes_.size() - offset_; }
    const std::string& name() const { return name_; }

private:
    [[noreturn]] void fail_short(std::string_view what) const;

    ByteSpan bytes_;
    std::string name_;
    size_t offset_ = 0;
};

} // namespace hg
