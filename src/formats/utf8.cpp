#include "formats/utf8.h"

#include <utf8/checked.h>

#include <iterator>

namespace hg::formats {

std::string as_utf8(std::string_view text) {
    if (utf8::is_valid(text.begin(), text.end())) return std::string(text);
    std::string converted;
    for (const char letter : text) utf8::append(uint8_t(letter), std::back_inserter(converted));
    return converted;
}

} // namespace hg::formats
