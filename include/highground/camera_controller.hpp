#pragma once

#include <highground/camera.hpp>
#include <highground/scene.hpp>

#include <functional>

namespace hg {

/// The ground that a camera moves over.
struct HG_API CameraGround {
    Bounds bounds;
    std::function<float(MapPoint)> height_m; ///< Of the ground, or of the sea where that is higher.
    float detail_scale = 1;                  ///< How many times larger than life units are.

    static CameraGround of(const Map& map);

    /// Follows the scene's edits. The scene must outlive the result, and stay where it is.
    static CameraGround of(const Scene& scene);
};

/// Strategic zoom: one continuous camera from a single unit to the whole map. It looks down more steeply as it rises,
/// stays over the ground and near the map, and moves alike at any frame rate.
///
/// Pass it the player's input, then call `update` and draw with `camera`. Pixels are those of the size last set.
class HG_API CameraController {
public:
    /// Starts with all of the map in view.
    CameraController(CameraGround ground, Size picture);

    void set_picture_size(Size picture);

    /// Jumps to the camera's place and stops. An orthographic camera becomes a perspective one that shows as much.
    void jump_to(const Camera& camera);

    /// Jumps to show that place in the middle, with the same zoom and heading: for a click on the minimap.
    void look_at(MapPoint point);

    /// Glides closer by `factor`, or away if it is below one. The ground under the pixel stays under it.
    void zoom(Vec2 pixel, float factor);

    /// After `grab`, each `drag` brings the grabbed ground under the pixel.
    void grab(Vec2 pixel);
    void drag(Vec2 pixel);

    /// Circles the middle of the picture at once. The heading grows anticlockwise and the pitch downwards; zooming
    /// undoes the tilt by degrees.
    void turn(float heading, float pitch);

    /// What held keys ask for, from −1 to 1 each, until the next call. The camera eases in and out.
    struct Steering {
        float right = 0;
        float forward = 0;
        float turn_left = 0;
    };
    void steer(const Steering& steering);

    void update(double elapsed_s);

    Camera camera() const;

    /// Whether `update` would change the camera.
    bool is_moving() const;

    CameraController(CameraController&&) noexcept;
    CameraController& operator=(CameraController&&) noexcept;
    ~CameraController();

private:
    struct HG_INTERNAL State;
    std::unique_ptr<State> state_;
};

} // namespace hg
