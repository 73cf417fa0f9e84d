#pragma once

#include <highground/view.hpp>

struct GLFWwindow;

namespace skirmish {

struct Input {
    enum class Kind : uint8_t { Move, Press, Release, Wheel, Key };

    Kind kind = Kind::Move;
    int code = 0; ///< GLFW's number for the button or key, or the wheel's notches in hundredths.
    bool has_shift = false;
    hg::Vec2 pixel;
};

/// It must outlive the view that draws to it.
class Window {
public:
    explicit Window(hg::Size size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// While the window is minimised, it waits for some.
    std::vector<Input> take_inputs();

    GLFWwindow* handle = nullptr;

private:
    static void note(GLFWwindow* handle, Input::Kind kind, int code, int modifiers = 0);

    hg::Vec2 cursor_;
    std::vector<Input> inputs_;
};

} // namespace skirmish
