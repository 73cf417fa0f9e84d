// The extensions that choose a reader.
#pragma once

#include <string_view>

namespace hg::formats {

inline constexpr std::string_view game_map_extensions[] = {".scmap", ".smf", ".zip", ".7z", ".sdz", ".sd7", ".sdd"};
inline constexpr std::string_view raw_extensions[] = {".raw", ".r16", ".r32"};
inline constexpr std::string_view height_picture_extensions[] = {".png", ".tif", ".tiff", ".exr",
                                                                 ".bmp", ".tga", ".jpg",  ".jpeg"};

} // namespace hg::formats
