#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace hg::editor {

/// All that the editor says or asks: the status line, and a stack of modal dialogs of which the top one shows.
class Dialogs {
public:
    /// Draws a dialog's contents, and returns true to close it. Escape closes it too.
    using Body = std::function<bool()>;

    void show(std::string title, float width_em, Body body);
    void show_error(const std::string& message);

    /// Shows whatever the action throws, and returns whether it went well.
    bool attempt(const std::function<void()>& action);

    void set_status(std::string words, bool is_warning = false);
    const std::string& status() const { return status_; }
    bool status_is_warning() const { return status_is_warning_; }

    void draw();
    bool is_open() const { return !stack_.empty(); }

private:
    struct Dialog {
        std::string title;
        float width_em;
        Body body;
    };

    std::vector<std::shared_ptr<Dialog>> stack_;
    std::string last_error_; ///< While it shows.
    std::string status_;
    bool status_is_warning_ = false;
    int count_ = 0;
};

/// A line of buttons at a dialog's foot. Returns the place of the one pressed, or −1. Enter presses the first.
int dialog_buttons(std::initializer_list<const char*> labels);

} // namespace hg::editor
