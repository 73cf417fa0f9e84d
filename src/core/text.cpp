#include "core/text.h"

#include <algorithm>

namespace hg {

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

bool has_extension(const std::filesystem::path& path, std::span<const std::string_view> extensions) {
    return std::ranges::count(extensions, lower_case(path.extension().string())) > 0;
}

std::string_view as_text(ByteSpan bytes) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

} // namespace hg
