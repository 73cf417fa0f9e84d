// What a scene file describes; docs/scene-format.md gives the key of each member.
#pragma once

#include <highground/camera.hpp>
#include <highground/light.hpp>

#include <filesystem>
#include <string>

namespace hg {

/// A file, or else a name: of generated art, or of something in a game's map or folders.
struct Asset {
    std::string name;
    std::filesystem::path file;

    bool empty() const { return name.empty() && file.empty(); }
    auto operator<=>(const Asset&) const = default;
};

struct GroundLayer {
    Asset texture;                ///< If empty, the layer looks as its game's map has it, whatever the rest says.
    std::filesystem::path normal; ///< For a texture from a file. Red points east and green north.
    float repeat_m = 16;
    Color tint;
};

/// Something placed on a map. It rises and falls with the ground.
struct Item {
    enum class Kind : uint8_t { Prop, Decal, Road, Lamp, Effect, Start, Resource };

    Kind kind = Kind::Prop;
    Asset asset; ///< Its model, picture or effect. A marker's own name. Without one, a road is packed earth.
    MapPoint point;
    std::vector<MapPoint> onward; ///< A road's further points.
    float lift_m = 0;             ///< Above the ground.
    float yaw = 0;
    float scale = 1;     ///< Of a prop or an effect; the strength of a lamp.
    Vec2 size_m{10, 10}; ///< Of a decal. The first is also a road's width and a lamp's range.
    Color color;         ///< A lamp's light, or a tint.
    bool only_at_night = false;
    float tilt = 0;     ///< Of a prop, from upright. Turning the prop leaves it as it is.
    float tilt_yaw = 0; ///< Where its top leans to.

    bool is_marker() const { return kind == Kind::Start || kind == Kind::Resource; }

    /// `point`, and then those onward.
    std::vector<MapPoint> points() const {
        std::vector<MapPoint> all = onward;
        all.insert(all.begin(), point);
        return all;
    }
};

struct SavedCamera {
    std::string name;
    Camera camera;
};

struct TourStop {
    double time_s = 0;
    Camera camera;
};

enum class Downfall : uint8_t { None, Rain, Snow };

struct SceneProperties {
    std::string name;
    std::optional<float> water_level_m;
    std::optional<float> hour; ///< By default the map's own light.
    Weather weather;
    Downfall downfall = Downfall::None;
    std::vector<SavedCamera> cameras;
    std::vector<TourStop> tour; ///< The camera named `tour` glides through them. Their times must rise.
};

} // namespace hg
