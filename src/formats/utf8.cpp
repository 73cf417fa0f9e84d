#include "formats/utf8.h"

#include <bit>
#include <cstdint>

namespace hg::formats {
namespace {

bool is_utf8(std::string_view text) {
    int due = 0;
    for (const char c : text) {
        const int ones = std::countl_one(uint8_t(c));
        if ((ones == 1) != (due > 0) || ones > 4) return false;
        due = ones > 1 ? ones - 1 : due - ones;
    }
    return due == 0;
}

} // namespace

std::string as_utf8(std::string_view text) {
    if (is_utf8(text)) return std::string(text);
    std::string converted;
    for (const char c : text) {
        if (uint8_t(c) < 0x80)
            converted += c;
        else
            converted += {char(0xc0 | uint8_t(c) >> 6), char(uint8_t(c) & 0xbf)};
    }
    return converted;
}

} // namespace hg::formats
