// What the names of missing textures, decals and props say about them.
#pragma once

#include "procgen/ground.h"
#include "procgen/props.h"

#include <optional>
#include <string_view>

namespace hg::procgen {

/// Whether the name holds any of the lower-case words, which `|` separates. One that is marked `^` must not follow
/// a letter.
bool mentions(std::string_view name, std::string_view words);

/// The part after the last slash of either kind. Folders name themes, such as `redrocks`, rather than things.
std::string_view file_name(std::string_view path);

template <typename T> struct Keywords {
    std::string_view words;
    T meaning;
};

/// The meaning of the first entry that the name mentions.
template <typename T, size_t N> std::optional<T> look_up(std::string_view name, const Keywords<T> (&table)[N]) {
    for (const Keywords<T>& entry : table)
        if (mentions(name, entry.words)) return entry.meaning;
    return std::nullopt;
}

std::optional<Ground> ground_named(std::string_view path);

/// Rocks, if the name says nothing.
Species species_named(std::string_view path);

/// Whether the prop stands for several of its species.
inline bool is_group(std::string_view path) {
    return mentions(path, "group|cluster");
}

} // namespace hg::procgen
