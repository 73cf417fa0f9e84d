#pragma once

#include "apps/editor/dialogs.h"

#include <filesystem>

namespace hg::editor {

struct FileRequest {
    enum class Kind : uint8_t { File, FileOrFolder, Save, NewFolder };

    std::string title;
    Kind kind = Kind::File;
    std::vector<std::string> extensions; ///< In lower case. A name to save under gets the first if it has none of them.
    std::filesystem::path start;         ///< A folder, or the name to offer in one.

    /// If it throws, the message shows and the dialog stays.
    std::function<void(const std::filesystem::path&)> on_choice;
};

inline const std::vector<std::string> picture_extensions{".png", ".jpg", ".jpeg", ".dds", ".tga", ".bmp"};

/// The user can browse, or type a path and press Enter.
void ask_for_file(Dialogs& dialogs, FileRequest request);

} // namespace hg::editor
