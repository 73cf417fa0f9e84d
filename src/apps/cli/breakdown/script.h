// What the page says, and which pictures it shows. Names of passes and outputs are patterns for `matches`.
#pragma once

#include <highground/view.hpp>

#include <span>
#include <string_view>

namespace hg::cli {

/// Tells of the first pass that matches, and of all others that do: repeats, and the same work in other views.
struct PassText {
    const char* pattern;
    std::string_view title;
    std::string_view text;
};

struct Chapter {
    std::string_view title;
    std::string_view introduction;
    std::vector<PassText> passes;
    bool comes_last = false; ///< Its passes are strewn over the frame, and would break up other chapters.
};

/// In the order of their patterns' precedence. The page has the frame's order.
std::span<const Chapter> chapters();

/// Both are null for a pass that has no text.
std::pair<const Chapter*, const PassText*> find_text(const std::string& pass);

/// How an image's values become a picture.
enum class Paint : uint8_t {
    AsItIs,
    Radiance,  ///< Tone mapped.
    Submerged, ///< Likewise, times alpha.
    Glow,      ///< Alpha.
    Share,     ///< Red, from 0 to 1.
    Nearness,  ///< Red, stretched over its range; zero is empty.
    Channels,  ///< Red, green and blue, each stretched over its range.
    Surf,      ///< The shore's height, foam and wetness.
    Normals,
    Classes,
    Heat, ///< A count.
};

/// A pass's output, or the whole frame drawn again with a difference.
struct Source {
    enum class Kind : uint8_t { Frame, Output, SettingOff, Camera, Night, Classes, Forward };

    Kind kind = Kind::Frame;
    const char* name = "";
    Paint paint = Paint::AsItIs;
};

/// One or more pictures side by side, or a slider between two. It is left out if they are absent or equal.
struct Figure {
    const char* pass;
    std::string_view caption;
    std::vector<Source> sources;
    std::string_view before; ///< These two label a slider's sides.
    std::string_view after;
};

std::span<const Figure> figures();

struct Count {
    const char* pass;
    std::string_view label;
    uint64_t (*of)(const FrameStats&);
};

std::span<const Count> counts();

/// A star in the pattern stands for any text.
bool matches(std::string_view pattern, std::string_view name);

} // namespace hg::cli
