#pragma once

#include "apps/editor/dialogs.h"
#include "apps/editor/editor.h"
#include "apps/editor/file_watch.h"
#include "apps/editor/recovery.h"
#include "apps/viewer/viewport.h"

#include <mutex>

namespace hg::editor {

/// What is open, and all that replaces or keeps it: loading on a thread, reloading, saving and recovery. A load that
/// fails leaves what was open as it was.
class Session {
public:
    Session(const EditorDesc& desc, Renderer& renderer, viewer::Viewport& viewport, Dialogs& dialogs);

    /// These four drop unsaved work once they succeed, so ask first.
    void open(const std::filesystem::path& input, const HeightmapOptions& heightmap = {}, bool as_copy = false);
    void create(const NewMapDesc& desc);
    void recover(const std::shared_ptr<Recovery>& orphan);
    void reload();

    void save(const std::filesystem::path& path);
    void discard_recovery() { recovery_->discard(); }

    /// For when the program is about to fail.
    void rescue() noexcept;

    /// Call it often, also while nothing is drawn. Returns whether there is news to show. If the first input cannot be
    /// opened, it throws.
    bool poll();

    /// Brings the picture up to date with the document. What needs a new scene can wait for the end of a drag.
    void show_edits(bool may_rebuild);

    /// Edits of one name are undone together until `end_gesture`. Errors show as messages.
    bool edit(const std::string& name, const std::function<void(Document&)>& change);
    void end_gesture() { gesture_.clear(); }

    bool is_open() const { return scene_.has_value(); }
    Document* document() { return loaded_.document ? &*loaded_.document : nullptr; } ///< Null for what only shows.
    Stage& stage() { return *loaded_.stage; }
    Scene& scene() { return *scene_; }
    uint64_t opening_count() const { return opening_count_; } ///< Grows whenever the document is replaced.

    const std::filesystem::path& input() const { return input_; }
    bool has_unsaved_work() const;
    bool differs_on_disk() const { return differs_on_disk_; } ///< Its files have changed, and it has not followed.
    bool differs_on_disk_now() const { return differs_on_disk_ || watch_.has_change(); } ///< Looks at the files.
    bool is_picture_stale() const { return failed_rebuild_.has_value(); }
    const std::vector<std::string>& missing_assets();

    const std::vector<std::filesystem::path>& game_folders() const { return import_.game_folders; }
    void set_game_folders(std::vector<std::filesystem::path> folders); ///< Reloads, and keeps unsaved work.

    struct Progress {
        std::string words;
        float share = 0;
        bool blocks = false; ///< A reload does not.
    };
    std::optional<Progress> progress();

private:
    struct Loaded {
        std::optional<Document> document;
        std::unique_ptr<Stage> stage;
        std::vector<std::filesystem::path> companions; ///< Of a lone model.
    };

    struct Load {
        enum class Reason : uint8_t { Open, Reload, GameFolders, ChangeOnDisk };

        Reason reason = Reason::Open;
        std::filesystem::path input;
        ImportOptions import;
        std::shared_ptr<Recovery> recovery; ///< If it is read from one.
        FileWatch::Time started;
        uint64_t revision = 0; ///< Of the open document, when it started.
        std::future<Loaded> result;
    };

    void start(Load load, std::function<Loaded(const Document::Progress&)> job);
    void start_reading(Load load, bool as_copy = false);
    void finish(Load load);
    void install(Loaded loaded, const Load& load);
    void watch_files(FileWatch::Time read_at);
    void rebuild();

    const EditorDesc& desc_;
    Renderer& renderer_;
    viewer::Viewport& viewport_;
    Dialogs& dialogs_;

    std::filesystem::path input_;
    ImportOptions import_;
    Loaded loaded_;
    std::optional<Scene> scene_;
    uint64_t opening_count_ = 0, shown_revision_ = 0;
    std::optional<std::vector<std::string>> missing_assets_;
    std::optional<uint64_t> failed_rebuild_; ///< The revision for which no scene could be made.
    std::string gesture_;

    FileWatch watch_;
    bool differs_on_disk_ = false;
    std::shared_ptr<Recovery> recovery_ = std::make_shared<Recovery>();
    bool is_recovered_ = false;

    std::mutex progress_mutex_;
    Progress progress_;
    std::optional<Load> load_; ///< Last, so that its thread ends before what it reports to.
};

} // namespace hg::editor
