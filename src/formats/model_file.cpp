#include "formats/model_file.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/assimp/assimp_model.h"
#include "formats/gltf/gltf.h"
#include "formats/spring/s3o.h"
#include "formats/supcom/blueprint_model.h"

#include <mutex>
#include <set>

namespace hg::formats {
namespace fs = std::filesystem;
namespace {

using Reader = content::Model (*)(ModelSource&);

constexpr std::pair<std::string_view, Reader> readers[] = {
    {".gltf", read_gltf}, {".glb", read_gltf}, {".scm", read_scm_model}, {".bp", read_blueprint_model},
    {".s3o", read_s3o},   {".obj", read_obj},  {".fbx", read_fbx}};

Reader reader_for(const fs::path& path) {
    const std::string extension = lower_case(path.extension().string());
    for (const auto& [known, reader] : readers)
        if (extension == known) return reader;
    return nullptr;
}

content::SharedModel read(ModelSource source) {
    const Reader reader = reader_for(source.asset_name());
    if (!reader) fail("{}: not a model; expected .gltf, .glb, .scm, .bp, .s3o, .obj or .fbx", source.name());
    const auto model = std::make_shared<content::Model>(reader(source));
    source.assets().check_pixel_limit(source.name());
    if (model->info.name.empty()) model->info.name = fs::path(source.name()).stem().string();
    model->info.missing_assets = source.missing();
    return model;
}

/// The folder that holds a game's "objects3d", "units" or "env", if the model lies somewhere in one.
std::optional<fs::path> package_around(const fs::path& folder, Reader reader) {
    for (fs::path inner = folder; inner.has_relative_path(); inner = inner.parent_path()) {
        const std::string name = lower_case(inner.filename().string());
        const bool is_supcom = reader == read_scm_model || reader == read_blueprint_model;
        if ((reader == read_s3o && name == "objects3d") || (is_supcom && (name == "units" || name == "env")))
            return inner.parent_path();
    }
    return std::nullopt;
}

struct ReadLog {
    std::mutex mutex;
    std::set<fs::path> files;
};

/// A folder that notes which of its files are read.
class LoggedFolder final : public FileTree {
public:
    LoggedFolder(const fs::path& folder, ReadLog& log) : tree_(open_folder(folder)), log_(log) {}

    const Listing& list(std::string_view folder) const override { return tree_->list(folder); }
    std::string describe(std::string_view name) const override { return tree_->describe(name); }

    Bytes read(std::string_view name) const override {
        Bytes bytes = tree_->read(name);
        const std::scoped_lock lock(log_.mutex);
        log_.files.insert(describe(name));
        return bytes;
    }

private:
    SharedFileTree tree_;
    ReadLog& log_;
};

/// Returns the plain name under which the model's own folder appears.
std::string mount_surroundings(Assets& assets, const fs::path& folder, Reader reader, ReadLog& log) {
    const std::optional<fs::path> package = package_around(folder, reader);
    const fs::path root = package.value_or(folder.parent_path());
    const std::string name = plain_name(folder.lexically_relative(root).generic_string()).value_or("");
    assets.mount_tree(std::make_shared<LoggedFolder>(folder, log), "", name);

    const SharedFileTree tree = std::make_shared<LoggedFolder>(root, log);
    for (const char* sibling : {"textures", "unittextures"}) assets.mount_tree(tree, sibling, sibling);
    if (package)
        for (const char* sibling : {"units", "env", "meshes"}) assets.mount_tree(tree, sibling, sibling);
    return name;
}

} // namespace

std::vector<std::string> model_extensions() {
    std::vector<std::string> extensions;
    for (const auto& [extension, reader] : readers) extensions.emplace_back(extension);
    return extensions;
}

bool is_model_file(const fs::path& path) {
    return reader_for(path) != nullptr;
}

content::SharedModel read_model(Assets& assets, std::string_view name) {
    std::optional<Bytes> bytes = assets.read(name);
    if (!bytes) {
        assets.note_missing(name);
        fail("{}: no such model", name);
    }
    return read({assets, *plain_name(name), assets.describe(name), std::move(*bytes)});
}

content::SharedModel read_model(const fs::path& path, std::span<const fs::path> game_dirs, const Storage& storage,
                                std::vector<fs::path>* companions) {
    Bytes bytes = storage.read(path);
    ReadLog log;
    Assets assets;
    std::string name;
    if (storage.pack()) {
        assets.mount_tree(storage.pack(), "", "");
        name = storage.packed_name(path);
    } else {
        const fs::path own_folder = fs::canonical(fs::absolute(path).parent_path());
        name = join_names(mount_surroundings(assets, own_folder, reader_for(path), log),
                          lower_case(path.filename().string()));
    }
    for (const fs::path& game_dir : game_dirs) assets.mount_game(game_dir);
    content::SharedModel model = read({assets, name, path.string(), std::move(bytes)});
    if (companions) companions->assign(log.files.begin(), log.files.end());
    return model;
}

} // namespace hg::formats
