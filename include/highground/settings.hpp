#pragma once

#include <highground/export.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hg {

/// What draws triangles that are too large for one thread.
enum class LargeTriangles : uint8_t { Tiles, Hardware };

/// How opaque surfaces are drawn. Automatic is the visibility buffer, or forward on a device without 64-bit atomics.
enum class Shading : uint8_t { Automatic, Visibility, Forward };

/// Game shades a Supreme Commander or Spring map by its own game's formulas, and changes nothing on other maps.
enum class MapLook : uint8_t { Natural, Game };

enum class Quality : uint8_t { Low, Medium, High, Ultra };

/// How a frame is drawn. Any of it may change between frames.
struct HG_API Settings {
    bool terrain = true;
    bool props = true;
    bool decals = true;
    bool water = true;
    bool shore = true;       ///< The simulation of waves in shallow water.
    bool reflections = true; ///< Of the scene in water; the sky is always reflected.
    bool effects = true;
    bool shadows = true;
    bool lamps = true;
    bool ui = true;       ///< Draws the shot's canvas.
    bool overlays = true; ///< Draws the shot's overlays.
    MapLook look = MapLook::Natural;

    bool fog = true; ///< Off shows all units and no fog of war, as to a spectator.
    bool icons = true;
    bool bars = true;
    int icon_px = 14; ///< The width of an icon, from 6 to 64. Bars grow with it.

    // Unless set, these are on in daylight and off under a PlainLight.
    std::optional<bool> ssao;
    std::optional<bool> bloom;
    std::optional<bool> dither;
    int ssao_samples = 12; ///< From 4 to 64.

    float lod_error_px = 1;     ///< How far a simplified surface may stray. Zero draws full detail.
    bool anisotropy = true;     ///< Keeps textures sharp at low angles. Software devices ignore it.
    int shadow_size = 2048;     ///< Of each of the two shadow cameras; a power of two.
    bool warped_shadows = true; ///< Sharpens near shadows in low views, which then redraw them whenever they move.
    bool soft_ground_shadows = true;

    // These change the cost, not the picture.
    Shading shading = Shading::Automatic;
    bool culling = true;
    bool occlusion = true;
    bool async_compute = false; ///< Runs waves, SSAO and lamp clusters on a second queue; measure before using it.
    bool barriers_everywhere = false;
    LargeTriangles large_triangles = LargeTriangles::Tiles;
    int small_triangle_px = -1; ///< The widest that one thread draws. Zero: none. Negative suits the device.

    bool time_passes = false; ///< Fills FrameStats::passes.

    /// The defaults are those of High. Renderer::default_quality gives the one that suits a device.
    static Settings preset(Quality quality);

    /// Changes only what presets differ in. `set("quality", "low")` does the same.
    void set_quality(Quality quality);

    /// Sets a member by its name, from text such as "off" or "0.5". Throws Error, which lists the valid choices.
    void set(std::string_view key, std::string_view value);

    struct Entry {
        std::string key;
        std::string value;
        std::vector<std::string> choices; ///< Empty for a number.
    };
    std::vector<Entry> entries() const;
};

} // namespace hg
