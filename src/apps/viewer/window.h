#pragma once

#include <highground/view.hpp>

#include <string>
#include <vector>

struct GLFWwindow;

namespace hg::viewer {

/// Something that the user did. Positions are in the window's pixels.
struct Event {
    enum class Kind : uint8_t { Move, Press, Release, Wheel, Key, Redraw };

    Kind kind = Kind::Redraw;
    Vec2 cursor;
    int code = 0;      ///< GLFW's number for the button or key.
    float notches = 0; ///< Of the wheel; positive away from the user.
};

/// The program's one window. It must outlive the view that draws to it.
class Window {
public:
    /// Throws Error if there is no display.
    Window(const std::string& title, Size size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    std::vector<std::string> surface_extensions() const;
    ViewDesc view_desc() const;

    /// All since the last call, in order. With `wait`, it sleeps until something happens.
    std::vector<Event> take_events(bool wait);

    Size size() const; ///< In pixels; empty while it is minimised.
    bool is_held(int key) const;
    bool should_close() const;
    void close();

private:
    static void record(GLFWwindow* handle, Event event);
    void listen();

    GLFWwindow* handle_ = nullptr;
    Vec2 cursor_; ///< In the window system's coordinates, as of the latest event.
    std::vector<Event> events_;
};

} // namespace hg::viewer
