#pragma once

#include <string>

namespace hg::apps {

/// Lowers A to Z only, as the library does when it compares names.
inline std::string lower_case(std::string words) {
    for (char& letter : words)
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    return words;
}

} // namespace hg::apps
