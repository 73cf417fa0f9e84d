#pragma once

#include "apps/editor/session.h"

namespace hg::editor {

/// What the File menu does, with the questions that each command asks.
class Commands {
public:
    Commands(Session& session, Dialogs& dialogs, Renderer& renderer, viewer::Viewport& viewport)
        : session_(session), dialogs_(dialogs), renderer_(renderer), viewport_(viewport) {}

    void new_map();
    void new_from_heightmap();
    void open();
    void open(const std::filesystem::path& input);
    void reload();
    void save(const std::function<void()>& then = {});
    void save_as(const std::function<void()>& then = {});
    void export_heights();
    void export_weights();
    void export_supcom();
    void screenshot(Size size);
    void offer_recovery();
    void quit();

    bool has_quit() const { return has_quit_; }

    /// Where a file dialog starts: that name in the open file's folder.
    std::filesystem::path beside_input(const std::string& name = "") const;

private:
    void unless_unsaved(const std::function<void()>& action);
    void ask_for_scale(const std::filesystem::path& heightmap);
    void confirm_export(const std::filesystem::path& folder);
    std::string stem() const;

    /// Like `beside_input`, but out of a map's own folder, since all that lies there is shipped with the map.
    std::filesystem::path beside_map(const std::string& name) const;

    Session& session_;
    Dialogs& dialogs_;
    Renderer& renderer_;
    viewer::Viewport& viewport_;
    bool has_quit_ = false;
    std::weak_ptr<std::function<void()>> awaited_action_; ///< While the question about unsaved work is open.
};

} // namespace hg::editor
