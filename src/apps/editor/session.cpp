#include "apps/editor/session.h"

#include "apps/common/text.h"
#include "apps/editor/user_state.h"
#include "apps/editor/widgets.h"

#include <highground/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace hg::editor {
namespace fs = std::filesystem;
namespace {

fs::path game_folders_list() {
    return state_folder() / "game-folders.txt";
}

/// Light and cameras that the user set while looking at a map outlast its reload.
void carry_view(const Document& from, Document& to) {
    SceneProperties properties = from.properties();
    properties.name = to.properties().name;
    properties.water_level_m = to.properties().water_level_m;
    to.start_step("Sky and cameras");
    to.set_properties(properties);
}

void carry_symmetry(const Document& from, Document& to) {
    if (from.heights_m().size == to.heights_m().size) to.set_symmetry(from.symmetry());
}

} // namespace

Session::Session(const EditorDesc& desc, Renderer& renderer, viewer::Viewport& viewport, Dialogs& dialogs)
    : desc_(desc), renderer_(renderer), viewport_(viewport), dialogs_(dialogs), import_(desc.import) {
    std::error_code ignored;
    for (const fs::path& folder : read_paths(game_folders_list()))
        if (desc.import.game_folders.empty() && fs::exists(folder, ignored)) import_.game_folders.push_back(folder);
    open(desc.input, desc.import.heightmap);
}

void Session::open(const fs::path& input, const HeightmapOptions& heightmap, bool as_copy) {
    ImportOptions import = import_;
    import.heightmap = heightmap;
    if (is_open()) import.clip.clear();
    start_reading({.input = input, .import = import}, as_copy);
}

void Session::create(const NewMapDesc& desc) {
    start({.import = import_}, [desc](const Document::Progress& tell) {
        tell("Painting the layers", 0.2f);
        return Loaded{Document(desc)};
    });
}

void Session::recover(const std::shared_ptr<Recovery>& orphan) {
    start_reading({.input = orphan->input(), .import = import_, .recovery = orphan});
}

void Session::reload() {
    if (!input_.empty()) start_reading({Load::Reason::Reload, input_, import_}, loaded_.document.has_value());
}

void Session::set_game_folders(std::vector<fs::path> folders) {
    ImportOptions import = import_;
    import.game_folders = std::move(folders);
    if (has_unsaved_work() || (loaded_.document && !input_.is_absolute())) {
        recovery_->copy_now(*loaded_.document, input_);
        start_reading({Load::Reason::GameFolders, input_, import, recovery_});
    } else if (input_.is_absolute()) {
        start_reading({Load::Reason::GameFolders, input_, import});
    } else {
        import_ = import;
        write_paths(game_folders_list(), import_.game_folders);
    }
}

void Session::start_reading(Load load, bool as_copy) {
    const fs::path path = load.recovery ? load.recovery->scene_file() : load.input;
    const ImportOptions import = load.import;
    start(std::move(load), [path, as_copy, import](const Document::Progress& tell) {
        std::error_code ignored;
        const bool is_editable =
            !is_built_in_stage(path) && Document::is_editable_file(path) && fs::exists(path, ignored);
        if (is_editable || as_copy) return Loaded{Document(path, import, tell)};
        tell("Preparing the scene", 0.2f);
        Loaded shown;
        shown.stage = open_stage(path, import, shown.companions);
        return shown;
    });
}

void Session::start(Load load, std::function<Loaded(const Document::Progress&)> job) {
    load_.reset();
    progress_ = {"Opening", 0, load.reason != Load::Reason::ChangeOnDisk};
    load.started = FileWatch::Time::clock::now();
    load.revision = loaded_.document ? loaded_.document->revision() : 0;
    load.result = std::async(std::launch::async, [this, job = std::move(job)] {
        const auto tell = [this](std::string_view words, float share) {
            const std::scoped_lock lock(progress_mutex_);
            progress_.words = words;
            progress_.share = share;
        };
        Loaded loaded = job(tell);
        tell("Sending it to the device", 0.85f);
        if (loaded.document) loaded.stage = loaded.document->make_stage();
        return loaded;
    });
    load_ = std::move(load);
}

std::optional<Session::Progress> Session::progress() {
    const std::scoped_lock lock(progress_mutex_);
    return load_ ? std::optional(progress_) : std::nullopt;
}

bool Session::poll() {
    if (load_) {
        if (load_->result.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
            finish(*std::exchange(load_, {}));
        return true;
    }
    if (watch_.take_change()) {
        const bool only_view_changed = loaded_.document && !loaded_.document->is_map_modified() && !is_recovered_ &&
                                       !Document::is_scene_file(input_);
        differs_on_disk_ = true;
        if (!has_unsaved_work() || only_view_changed)
            start_reading({Load::Reason::ChangeOnDisk, input_, import_}, loaded_.document.has_value());
        return true;
    }
    try {
        if (has_unsaved_work()) recovery_->follow(*loaded_.document, input_);
        if (!has_unsaved_work()) recovery_->discard();
        return false;
    } catch (const std::exception& error) {
        dialogs_.set_status(fmt::format("Unsaved work would not survive a crash: {}", error.what()), true);
        return true;
    }
}

void Session::finish(Load load) {
    const auto take = [&] { install(load.result.get(), load); };
    if (!is_open()) return take();
    if (load.reason != Load::Reason::ChangeOnDisk) {
        dialogs_.attempt(take);
    } else if (!loaded_.document || loaded_.document->revision() == load.revision) {
        try {
            take();
        } catch (const std::exception& error) {
            dialogs_.set_status(fmt::format("Showing the last good version: {}", error.what()), true);
        }
    }
}

void Session::install(Loaded loaded, const Load& load) {
    const bool keeps_view = load.reason != Load::Reason::Open, is_first = !is_open();
    Stage& stage = *loaded.stage;
    if (load.reason == Load::Reason::ChangeOnDisk && has_unsaved_work() && loaded.document)
        carry_view(*loaded_.document, *loaded.document);
    if (keeps_view && loaded_.document && loaded.document) carry_symmetry(*loaded_.document, *loaded.document);
    desc_.configure(stage, renderer_);
    if (keeps_view) stage.settings = loaded_.stage->settings;
    if (keeps_view && !loaded.document) stage.daylight = loaded_.stage->daylight;
    const std::string camera = is_first ? desc_.camera : stage.cameras.at(0).name;
    stage.camera(camera, stage.size);
    scene_ = stage.create_scene(renderer_);

    if (keeps_view) {
        viewport_.change_scene(*scene_);
    } else {
        const auto named = std::ranges::find(stage.cameras, apps::lower_case(camera),
                                             [](const NamedCamera& each) { return apps::lower_case(each.name); });
        const NamedCamera placed{"", [fixed = stage.camera(camera, stage.size)](Size, double) { return fixed; }};
        viewport_.open(*scene_, named == stage.cameras.end() ? placed : *named, is_first ? desc_.time_s : 0,
                       loaded.document && camera != "tour");
    }
    loaded_ = std::move(loaded);
    input_ = load.input.empty() || is_built_in_stage(load.input) ? load.input : fs::absolute(load.input);
    import_ = load.import;
    if (load.reason == Load::Reason::GameFolders) write_paths(game_folders_list(), import_.game_folders);
    ++opening_count_;
    shown_revision_ = 0;
    failed_rebuild_.reset();
    missing_assets_.reset();
    differs_on_disk_ &= keeps_view && load.recovery;

    is_recovered_ = load.recovery != nullptr;
    if (load.recovery != recovery_) recovery_->discard();
    if (load.recovery) recovery_ = load.recovery;
    if (!keeps_view && input_.is_absolute()) note_recent_file(input_);
    if (!is_recovered_) watch_files(load.started);

    // Recovered work knows nothing of what has been saved since it began.
    if (is_recovered_ && !keeps_view) watch_files(recovery_->first_copied_at());
    dialogs_.set_status(keeps_view ? "Reloaded." : is_recovered_ ? "Recovered. Save it to keep it." : "");
}

void Session::watch_files(FileWatch::Time read_at) {
    std::vector<fs::path> files =
        loaded_.document && !is_recovered_ ? loaded_.document->files() : std::vector<fs::path>();
    if (files.empty() && input_.is_absolute()) files = {input_};
    std::ranges::copy(loaded_.companions, std::back_inserter(files));
    watch_ = FileWatch(input_.is_absolute() ? files : std::vector<fs::path>(), read_at);
}

void Session::save(const fs::path& path) {
    if (load_ && load_->reason == Load::Reason::ChangeOnDisk) load_.reset();
    loaded_.document->save(path);
    input_ = fs::absolute(path);
    is_recovered_ = differs_on_disk_ = false;
    recovery_->discard();
    watch_files(FileWatch::Time::max());
    note_recent_file(input_);
    dialogs_.set_status(fmt::format("Saved {}.", input_.string()));
}

void Session::rescue() noexcept {
    try {
        if (has_unsaved_work()) recovery_->copy_now(*loaded_.document, input_);
    } catch (...) { // NOLINT(bugprone-empty-catch): the failure that led here is the one to report.
    }
}

bool Session::has_unsaved_work() const {
    return loaded_.document && (is_recovered_ || loaded_.document->is_modified());
}

bool Session::edit(const std::string& name, const std::function<void(Document&)>& change) {
    if (!loaded_.document || (load_ && progress_.blocks)) return false;
    if (std::exchange(gesture_, name) != name) loaded_.document->start_step(name);
    return dialogs_.attempt([&] { change(*loaded_.document); });
}

void Session::show_edits(bool may_rebuild) {
    if (!loaded_.document) return;
    const bool is_retry_due = failed_rebuild_ && failed_rebuild_ != loaded_.document->revision();
    if (loaded_.document->outdates_stage() || is_retry_due) {
        if (!may_rebuild) return;
        rebuild();
    }
    if (shown_revision_ == loaded_.document->revision()) return;
    shown_revision_ = loaded_.document->revision();
    dialogs_.attempt([&] { stage().advance(*scene_, viewport_.time_s); });
    missing_assets_.reset();
    viewport_.note_change();
}

void Session::rebuild() {
    failed_rebuild_ = loaded_.document->revision();
    dialogs_.attempt([&] {
        std::unique_ptr<Stage> next = loaded_.document->make_stage();
        next->settings = stage().settings;
        next->daylight = stage().daylight;
        scene_ = next->create_scene(renderer_);
        loaded_.stage = std::move(next);
        viewport_.change_scene(*scene_);
        failed_rebuild_.reset();
    });
}

const std::vector<std::string>& Session::missing_assets() {
    if (!missing_assets_)
        missing_assets_ = (loaded_.document ? loaded_.document->info() : stage().map.info()).missing_assets;
    return *missing_assets_;
}

} // namespace hg::editor
