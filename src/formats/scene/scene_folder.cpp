#include "formats/scene/scene_folder.h"

#include "core/text.h"
#include "formats/scene/scene_file.h"

#include <set>

namespace hg::formats {
namespace fs = std::filesystem;
namespace {

constexpr size_t hash_digits = 16;
constexpr std::string_view hex_digits = "0123456789abcdef";

/// The name of the file that a killed save was writing, if this is what it left. Otherwise empty.
std::string_view drafted_name(const fs::directory_entry& entry, std::string_view name) {
    constexpr std::string_view draft = ".draft", part = ".part";
    constexpr size_t digits = 8;
    const size_t end = name.rfind(draft);
    if (std::error_code ignored; end == std::string_view::npos || !entry.is_regular_file(ignored)) return {};
    const std::string_view rest = name.substr(end + draft.size());
    const bool is_part =
        rest.starts_with('.') && rest.find_first_not_of(hex_digits, 1) == digits + 1 && rest.substr(digits + 1) == part;
    return rest.empty() || is_part ? name.substr(0, end) : std::string_view();
}

} // namespace

std::string hashed_name(std::string_view stem, uint64_t hash, std::string_view extension) {
    return fmt::format("{}-{:0{}x}{}", stem, hash, hash_digits, extension);
}

std::optional<std::string_view> stem_before_hash(std::string_view name) {
    const std::string_view stem = name.substr(0, name.find('.'));
    if (stem.size() <= hash_digits) return {};
    const size_t dash = stem.size() - hash_digits - 1;
    if (stem[dash] != '-' || stem.find_first_not_of(hex_digits, dash + 1) != std::string_view::npos) return {};
    return stem.substr(0, dash);
}

std::string scene_text(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored) || fs::file_size(path, ignored) > max_toml_bytes) return {};
    return lower_case(as_text(read_file(path)));
}

void remove_unused(const fs::path& scene, const fs::path& folder, const std::string& own_text) {
    std::error_code error;
    std::set<fs::path> unused;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const std::string name = entry.path().filename().string();
        const char end = entry.is_directory(error) ? '/' : '"';
        const bool is_own = own_text.find(fmt::format("{}/{}{}", scene_folder_suffix, name, end)) != std::string::npos;
        if (stem_before_hash(is_own ? std::string_view(name) : drafted_name(entry, name))) unused.insert(entry.path());
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(scene.parent_path(), error)) {
        const std::string name = entry.path().filename().string();
        if (drafted_name(entry, name) == scene.filename().string()) {
            unused.insert(entry.path());
            continue;
        }
        if (lower_case(name).find(".toml") == std::string::npos) continue;
        try {
            std::erase_if(unused, [text = scene_text(entry)](const fs::path& file) {
                return text.find(file.filename().string()) != std::string::npos;
            });
        } catch (const Error&) {
            return;
        }
    }
    if (error) return;
    for (const fs::path& file : unused) fs::remove_all(file, error);
}

} // namespace hg::formats
