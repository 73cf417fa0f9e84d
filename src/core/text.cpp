#include "core/text.h"

namespace hg {

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

std::string_view as_text(ByteSpan bytes) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

} // namespace hg
