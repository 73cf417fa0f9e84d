#include "core/cursor.h"

#include "core/error.h"

#include <algorithm>

namespace hg {

size_t Cursor::read_count(size_t least_bytes, std::string_view what) {
    const size_t count = read<uint32_t>(what);
    if (count > remaining() / std::max<size_t>(least_bytes, 1)) fail_short(fmt::format("{} {}", count, what));
    return count;
}

std::string Cursor::read_string(std::string_view what) {
    const ByteSpan rest = bytes_.subspan(offset_);
    const auto end = std::ranges::find(rest, 0);
    if (end == rest.end()) fail_short(what);
    offset_ += size_t(end - rest.begin()) + 1;
    return {rest.begin(), end};
}

ByteSpan Cursor::take(size_t count, std::string_view what) {
    if (count > remaining()) fail_short(what);
    offset_ += count;
    return bytes_.subspan(offset_ - count, count);
}

void Cursor::seek(size_t offset, std::string_view what) {
    if (offset > bytes_.size()) fail_short(fmt::format("{} at byte {}", what, offset));
    offset_ = offset;
}

void Cursor::expected(std::string_view what) const {
    fail("{}: at byte {}, expected {}", name_, offset_, what);
}

void Cursor::fail_short(std::string_view what) const {
    expected(fmt::format("{}, but the file ends at byte {}", what, bytes_.size()));
}

} // namespace hg
