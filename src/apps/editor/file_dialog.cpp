#include "apps/editor/file_dialog.h"

#include "apps/common/text.h"
#include "apps/editor/widgets.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace hg::editor {
namespace fs = std::filesystem;
namespace {

using Kind = FileRequest::Kind;

fs::path home_folder() {
    const char* home = std::getenv("HOME");
    return home ? home : "/";
}

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

class FileDialog {
public:
    FileDialog(Dialogs& dialogs, FileRequest request) : dialogs_(dialogs), request_(std::move(request)) {
        std::error_code ignored;
        const fs::path start =
            request_.start.empty() ? fs::current_path(ignored) : fs::absolute(request_.start, ignored);
        const bool offers_name = request_.kind == Kind::Save || request_.kind == Kind::NewFolder;
        enter(offers_name || !is_folder(start) ? start.parent_path() : start);
        if (offers_name) name_ = start.filename().string();
    }

    bool operator()() {
        if (!to_replace_.empty()) return confirm();
        if (ImGui::Button("Up")) enter(folder_.parent_path());
        ImGui::SameLine();
        if (ImGui::Button("Home")) enter(home_folder());
        ImGui::SameLine();
        text(folder_.string());
        const bool is_double_clicked = draw_list();

        const char* id = field(request_.kind == Kind::NewFolder ? "Folder" : "Name");
        if (std::exchange(wants_focus_, false) || ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        text_field(id, name_, ImGuiInputTextFlags_AutoSelectAll);
        if (!problem_.empty()) warning(problem_);
        if (problem_.empty() && !request_.extensions.empty())
            hint(fmt::format("{}", fmt::join(request_.extensions, " ")));

        const char* verb = request_.kind == Kind::Save ? "Save" : request_.kind == Kind::NewFolder ? "Next" : "Open";
        const int pressed = request_.kind == Kind::FileOrFolder ? dialog_buttons({verb, "Cancel", "Use this folder"})
                                                                : dialog_buttons({verb, "Cancel"});
        if (pressed == 2) return choose(folder_);
        return pressed == 1 || ((pressed == 0 || is_double_clicked) && accept());
    }

private:
    struct Entry {
        bool is_file;
        std::string key, name;

        auto operator<=>(const Entry&) const = default;
    };

    bool has_extension(const fs::path& path) const {
        return std::ranges::count(request_.extensions, apps::lower_case(path.extension().string())) > 0;
    }

    void enter(const fs::path& folder) {
        folder_ = (folder / "").lexically_normal().parent_path();
        entries_.clear();
        std::error_code error;
        for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            const std::string name = entry->path().filename().string();
            const bool is_file = !is_folder(entry->path());
            if (!name.starts_with('.') && (!is_file || has_extension(name)))
                entries_.push_back({is_file, apps::lower_case(name), name});
        }
        std::ranges::sort(entries_);
        problem_ = error ? error.message() : "";
        wants_focus_ = true;
    }

    /// Returns whether a file was double-clicked.
    bool draw_list() {
        std::optional<Entry> clicked;
        ImGui::BeginChild(folder_.string().append("##list").c_str(),
                          {0, std::min(em(18), ImGui::GetIO().DisplaySize.y / 2)}, ImGuiChildFlags_FrameStyle);
        ImGuiListClipper clipper;
        clipper.Begin(int(entries_.size()));
        while (clipper.Step()) {
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
                const Entry& entry = entries_[size_t(i)];
                if (row(i, entry.is_file ? entry.name : "▸ " + entry.name, entry.name == name_)) clicked = entry;
            }
        }
        ImGui::EndChild();
        if (!clicked) return false;

        // A folder opens at one click, so the second of a habitual two must not act on what has appeared under it.
        const bool is_second =
            ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) || ImGui::GetIO().MouseClickedLastCount[0] > 1;
        if (is_second) return clicked->is_file && clicked->name == name_;
        if (clicked->is_file) name_ = clicked->name;
        if (!clicked->is_file) enter(folder_ / clicked->name);
        return false;
    }

    bool accept() {
        wants_focus_ = true;
        std::string typed = name_;
        if (typed.size() > 1 && (typed[0] == '"' || typed[0] == '\'') && typed.back() == typed[0])
            typed = typed.substr(1, typed.size() - 2);
        if (typed.empty()) return false;
        fs::path path = typed == "~"              ? home_folder()
                        : typed.starts_with("~/") ? home_folder() / typed.substr(2)
                                                  : folder_ / typed;
        if (is_folder(path) && request_.kind != Kind::NewFolder) {
            enter(path);
            name_.clear();
            return false;
        }
        if (request_.kind == Kind::Save && !has_extension(path)) path += request_.extensions.at(0);
        std::error_code ignored;
        const bool exists = fs::exists(path, ignored);
        if (request_.kind == Kind::Save && exists) {
            to_replace_ = path;
        } else if (exists || request_.kind == Kind::Save || request_.kind == Kind::NewFolder) {
            return choose(path);
        } else {
            problem_ = fmt::format("There is no {}.", path.string());
        }
        return false;
    }

    bool confirm() {
        text(fmt::format("{} exists. Replace it?", to_replace_.string()));
        const int pressed = dialog_buttons({"Replace", "Back"});
        if (pressed < 0) return false;
        const fs::path path = std::exchange(to_replace_, {});
        return pressed == 0 && choose(path);
    }

    bool choose(const fs::path& path) {
        return dialogs_.attempt([&] { request_.on_choice(path.lexically_normal()); });
    }

    Dialogs& dialogs_;
    FileRequest request_;
    fs::path folder_, to_replace_;
    std::vector<Entry> entries_;
    std::string name_, problem_;
    bool wants_focus_ = true;
};

} // namespace

void ask_for_file(Dialogs& dialogs, FileRequest request) {
    std::string title = request.title;
    dialogs.show(std::move(title), 38, FileDialog(dialogs, std::move(request)));
}

} // namespace hg::editor
