// Ready-made scenes, from files or built in. Link highground::importers.
#pragma once

#include <highground/import.hpp>
#include <highground/renderer.hpp>

namespace hg {

struct NamedCamera {
    std::string name;
    std::function<Camera(Size picture, double time_s)> at;
};

/// A map, what stands and moves on it, and how to look at it. It needs no device until `create_scene`, and serves the
/// scene that it created last.
class HG_API Stage {
public:
    /// Has the cameras overview, top, street, battle and strategic. The last three look towards the map's first
    /// start, or else its centre.
    explicit Stage(Map stage_map);
    virtual ~Stage() = default;

    Map map;
    Bounds bounds; ///< What the `top` camera shows.
    std::vector<NamedCamera> cameras;
    Size size{1920, 1080};
    Settings settings;
    Daylight daylight;
    double frame_step_s = 1.0 / 60;
    double tour_s = 0; ///< How long the camera named `tour` takes, if there is one.

    /// Replaces the camera of that name, or adds one.
    void set_camera(NamedCamera camera);

    /// Takes a camera's name or, in metres and degrees, "X,Z,DISTANCE,HEADING,PITCH" around a point of the ground or
    /// "X,Y,Z,X,Y,Z[,FOV]" from an eye to a target. Throws Error, which lists the names.
    Camera camera(std::string_view name_or_numbers, Size picture, double time_s = 0) const;

    /// `size`, but for `top` a size with the aspect of `bounds`.
    Size size_for(std::string_view camera_name) const;

    /// Lit by `daylight` and populated. Units show once `advance` has placed them.
    Scene create_scene(Renderer& renderer);

    /// Puts all that moves where it is at that time. Times may come in any order, and each costs the same.
    virtual void advance(Scene& /*scene*/, double /*time_s*/) {}

    /// Advances to the shot's time, and gives the shot what the stage draws over its picture, such as a HUD. That lasts
    /// until the next call.
    void prepare(Scene& scene, Shot& shot);

protected:
    virtual void decorate(Scene& /*scene*/, Shot& /*shot*/) {}
    virtual void populate(Scene& /*scene*/) {}
};

/// The first is the showcase.
HG_API std::vector<std::string> built_in_stages();
HG_API bool is_built_in_stage(const std::filesystem::path& input); ///< In any letter case.

/// `input` is the name of a built-in stage, or the path of a map, a heightmap, a model or the benchmark's scene.json.
/// For a map or a heightmap, `prepare` adds props: ground cover near the camera, and trees beyond the edges.
HG_API std::unique_ptr<Stage> open_stage(const std::filesystem::path& input, const ImportOptions& options = {});

/// As `inspect`, for all that `open_stage` opens.
HG_API FileInfo inspect_stage(const std::filesystem::path& input, const ImportOptions& options = {});

} // namespace hg
