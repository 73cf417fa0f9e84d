// A map as importers and generators make it. Map-wide pictures span the heightfield, whatever their resolution.
#pragma once

#include "content/heightfield.h"
#include "content/model.h"

#include <highground/file_info.hpp>

#include <optional>
#include <string>
#include <vector>

namespace hg::content {

inline constexpr size_t max_layers = 32;

/// How a layer of weight w changes the layers before it.
enum class LayerBlend : uint8_t {
    Cover,  ///< Mixes towards the layer by w.
    Height, ///< As Cover, but the albedo's alpha is a height, and the higher texel wins near w = ½.
    Alpha,  ///< Mixes by w times the alpha of the albedo, or of the normal map if there is no albedo.
    Detail, ///< Adds w · (2 · albedo − 1) to the sRGB values, and mixes the normal by w.
};

struct Layer {
    std::string name;   ///< The albedo's path in the map file; stand-ins are chosen by it.
    SharedImage albedo; ///< Either picture may be absent; the layer then leaves that property alone.
    SharedImage normal; ///< Red points east and green north.
    vec2 albedo_repeat_m{8};
    vec2 normal_repeat_m{8};
    Grid<uint8_t> weights; ///< Map-wide; empty means 255 everywhere.
    LayerBlend blend = LayerBlend::Cover;
    vec3 tint{1}; ///< Multiplies the linear albedo.
    float specular = 0.05f;
    float glow = 0;         ///< Times the albedo's alpha.
    bool missing = false;   ///< The map names an albedo that was not found, so it wants a stand-in.
    bool scattered = false; ///< May be tiled at random and projected onto cliffs; false keeps an author's tiling.
};

struct DecalKind {
    std::string name;
    SharedImage albedo; ///< Alpha is opacity. Either picture may be absent.
    SharedImage normal; ///< As a material's; alpha is opacity.
    float glow = 0;
    bool missing = false;        ///< The picture was not found.
    bool changes_normal = false; ///< Says which picture is missing.
};

/// The picture's point (u, v) lands on the ground at `corner_m + u · u_axis_m + v · v_axis_m`.
struct Decal {
    uint32_t kind = 0;
    dvec2 corner_m{0};
    vec2 u_axis_m{1, 0};
    vec2 v_axis_m{0, 1};
    vec4 tint{1};    ///< Linear colour and opacity.
    vec2 repeats{1}; ///< Of the picture, along each axis.
    vec2 feather{0}; ///< The share of each axis over which both of its ends fade out.
};

struct PropKind {
    std::string name;  ///< The blueprint's path or the feature's name; stand-ins are chosen by it.
    SharedModel model; ///< Absent if it was not found.
    float scale = 1;   ///< Metres for each of the model's units.
};

struct Prop {
    uint32_t kind = 0;
    vec3 position_m{0};
    quat rotation{1, 0, 0, 0};
    float scale = 1; ///< Multiplies the kind's.

    dvec2 foot_m() const { return {position_m.x, position_m.z}; }
};

/// A normal map that slides over the water.
struct Ripples {
    SharedImage normal; ///< Absent if it was not found.
    float repeat_m = 1;
    vec2 velocity_mps{0};
};

/// Emits one drifting breaker in each period.
struct WaveGenerator {
    vec2 position_m{0};
    vec2 velocity_mps{0};
    float lifetime_s = 0;
    float period_s = 0;
    vec2 size_m{0}; ///< At birth and at death.
};

struct Water {
    float level_m = 0;
    std::optional<vec3> color;   ///< Linear; of deep water.
    std::optional<float> deep_m; ///< The depth at which the bottom has all but vanished.
    std::vector<Ripples> ripples;
    std::vector<WaveGenerator> wave_generators;

    /// Makes the sea a plain, opaque plane of this material, which repeats every `opaque_repeat_m`.
    std::optional<Material> opaque;
    float opaque_repeat_m = 64;
};

/// The author's light. Each colour is the linear radiance of white ground under that light alone.
struct MapLight {
    vec3 toward_sun{0, 1, 0}; ///< Unit length.
    vec3 sun{1};              ///< Facing the sun.
    vec3 ambient{0.2f};       ///< In shadow.
    std::optional<vec3> fog;
};

struct GameLook;

enum class MarkerKind : uint8_t { Start, Resource };

struct Marker {
    MarkerKind kind = MarkerKind::Start;
    std::string name;
    vec2 position_m{0};
};

struct Map {
    Heightfield terrain;

    /// How many times larger than life the map's units and trees are. It sizes stand-ins, waves and cameras.
    float detail_scale = 1;

    std::shared_ptr<const BlockImage> ground_picture; ///< Map-wide albedo beneath all layers.
    std::vector<Layer> layers;                        ///< Applied in order; at most `max_layers`.
    bool half_range_weights = false; ///< Albedos blend by 2w − 1, clamped after filtering; normals still by w.

    SharedImage tint;     ///< Map-wide; twice its stored values multiply the albedo, so 128 changes nothing.
    Grid<uint8_t> grit;   ///< Map-wide; how much fine, dark debris lies on the ground.
    SharedImage specular; ///< Map-wide; its brightness replaces the layers' specular.
    SharedImage emission; ///< Map-wide; its colour covers the albedo by its alpha, and glows.

    std::vector<DecalKind> decal_kinds;
    std::vector<Decal> decals; ///< In drawing order.
    std::vector<PropKind> prop_kinds;
    std::vector<Prop> props;

    std::optional<Water> water;
    std::optional<float> void_below_m; ///< Ground below this is not drawn.
    std::optional<MapLight> light;
    std::shared_ptr<const GameLook> game_look; ///< How the map's own game shades it.
    std::vector<Marker> markers;               ///< Starts come first, in the players' order.
    SharedImage preview;                       ///< The author's own picture from above, north up.
    FileInfo info;
};

} // namespace hg::content
