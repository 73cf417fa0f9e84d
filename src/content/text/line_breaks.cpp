#include "content/text/line_breaks.h"

#include <string_view>

namespace hg::content {
namespace {

constexpr std::u32string_view never_first = U"!%),.:;?]}’”…‥、。〉》」』】〕〗〙〟・ー々ゝゞヽヾ！％），．：；？］｝～"
                                            U"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ\u00A0\u2060";
constexpr std::u32string_view never_last = U"$([{‘“〈《「『【〔〖〘〝（［｛￥＄\u00A0\u2060";
constexpr std::u32string_view dashes = U"-‐–—";

bool is_among(char32_t character, std::u32string_view set) {
    return set.find(character) != std::u32string_view::npos;
}

/// Han, kana, Hangul and their full-width signs.
bool is_ideographic(char32_t c) {
    return (c >= 0x2E80 && c <= 0x9FFF) || (c >= 0xAC00 && c <= 0xD7AF) || (c >= 0xF900 && c <= 0xFAFF) ||
           (c >= 0xFF00 && c <= 0xFFEF) || (c >= 0x20000 && c <= 0x3FFFF);
}

} // namespace

bool is_breaking_space(char32_t character) {
    return is_among(character, U" \u2002\u2003\u2009\u200B\u3000");
}

bool may_break_between(char32_t before, char32_t after) {
    if (is_breaking_space(after) || is_among(after, never_first) || is_among(before, never_last)) return false;
    if (is_among(before, dashes)) return after < U'0' || after > U'9';
    return is_breaking_space(before) || is_ideographic(before) || is_ideographic(after);
}

} // namespace hg::content
