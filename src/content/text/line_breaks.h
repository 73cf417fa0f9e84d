// The part of Unicode's line-breaking rules (UAX 14) that needs no dictionary.
#pragma once

namespace hg::content {

/// A space that may end a line, where it takes no room.
bool is_breaking_space(char32_t character);

bool may_break_between(char32_t before, char32_t after);

} // namespace hg::content
