#include "formats/storage.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/archives/listed_tree.h"

#include <algorithm>

namespace hg::formats {
namespace fs = std::filesystem;
namespace {

class PackTree final : public ListedTree {
public:
    PackTree(std::span<const std::string> names, Storage::ReadPacked read)
        : names_(names.begin(), names.end()), read_(std::move(read)) {
        for (size_t i = 0; i < names_.size(); ++i) {
            if (plain_name(names_[i]).value_or("").empty())
                fail("{}: a packed file's name must lie inside the pack", names_[i]);
            add_file(names_[i], {.position = i});
        }
    }

    Bytes read(std::string_view name) const override { return read_(describe(name)); }
    std::string describe(std::string_view name) const override { return names_[find(name)->position]; }

private:
    std::vector<std::string> names_;
    Storage::ReadPacked read_;
};

} // namespace

Storage::Storage(std::span<const std::string> names, ReadPacked read) {
    if (!read) fail("packed files need a function that reads them");
    pack_ = std::make_shared<PackTree>(names, std::move(read));
}

std::string Storage::packed_name(const fs::path& path) const {
    const std::optional<std::string> name = plain_name(path.generic_string());
    if (!name) fail("{}: it leads out of the packed files", path.string());
    return *name;
}

Bytes Storage::read(const fs::path& path) const {
    if (!pack_) return read_file(path);
    if (!is_file(path)) fail("{}: there is no such packed file", path.string());
    return pack_->read(packed_name(path));
}

bool Storage::is_file(const fs::path& path) const {
    std::error_code ignored;
    return pack_ ? pack_->find(packed_name(path)) != nullptr : fs::is_regular_file(path, ignored);
}

bool Storage::is_folder(const fs::path& path) const {
    std::error_code ignored;
    return pack_ ? !pack_->list(packed_name(path)).empty() : fs::is_directory(path, ignored);
}

std::vector<fs::path> Storage::list(const fs::path& folder) const {
    std::vector<fs::path> paths;
    if (pack_) {
        for (const auto& [name, entry] : pack_->list(packed_name(folder))) paths.push_back(folder / entry.spelling);
        return paths;
    }
    std::error_code ignored;
    for (const fs::path& path : fs::directory_iterator(folder.empty() ? "." : folder, ignored))
        paths.push_back(folder / path.filename());
    return paths;
}

fs::path Storage::find(fs::path folder, const fs::path& name) const {
    if (pack_) return folder / name;
    for (const fs::path& part : name) {
        std::error_code ignored;
        const std::vector<fs::path> others =
            fs::exists(folder / part, ignored) ? std::vector<fs::path>() : list(folder);
        const auto other = std::ranges::find(others, lower_case(part.string()),
                                             [](const fs::path& path) { return lower_case(path.filename().string()); });
        folder = other == others.end() ? folder / part : *other;
    }
    return folder;
}

} // namespace hg::formats
