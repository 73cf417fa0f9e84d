// Every field of a .scmap file, in its order and its units: one unit is one cell, and colours are gamma values.
#pragma once

#include "content/grid.h"
#include "core/files.h"

#include <array>
#include <string>

namespace hg::formats {

/// The defaults make a valid file once the grids are sized with `resize`. Each `_dds` is a whole DDS file.
struct Scmap {
    struct Lighting {
        float multiplier = 1.5f;
        vec3 toward_sun{0.6f, 0.8f, 0};
        vec3 ambient{0};
        vec3 sun{1};
        vec3 shadow_fill{0.5f};
        vec4 specular{0};
        float bloom = 0.08f;
        vec3 fog{0.5f};
        float fog_start = 0;
        float fog_end = 1000;
    };

    struct WaterShading {
        float surface = 17.5f; ///< Dry maps hold stale elevations.
        float deep = 15;
        float abyss = 2.5f;
        vec3 color{0, 0.7f, 1.5f};
        vec2 color_share{0.06f, 0.12f};
        float refraction = 0.375f;
        float fresnel_bias = 0.15f;
        float fresnel_power = 1.5f;
        float unit_reflection = 0.5f;
        float sky_reflection = 1.5f;
        float sun_shininess = 50;
        float sun_strength = 10;
        vec3 from_sun{0, -1, 0};
        vec3 sun{1};
        float sun_reflection = 5;
        float sun_glow = 0.1f;
    };

    struct Ripples {
        float repeats_per_cell = 0.05f;
        vec2 cells_per_tick{0};
        std::string normal;
    };

    struct WaveGenerator {
        std::string texture;
        std::string ramp;
        vec3 position{0};
        float rotation = 0;
        vec3 cells_per_tick{0};
        vec2 lifetime_ticks{0}; ///< Least and greatest.
        vec2 period_s{0};
        vec2 size{0};   ///< At birth and at death.
        vec4 frames{0}; ///< Their count, least and greatest rate, and the count of strips.
    };

    struct Stratum {
        std::string albedo;
        std::string normal;
        float albedo_repeat = 4;
        float normal_repeat = 4;
    };

    enum class DecalType : int32_t { Albedo = 1, Normal = 2, Glow = 6, AlphaNormal = 7, GlowMask = 8 };

    struct Decal {
        int32_t id = 0;
        DecalType type = DecalType::Albedo; ///< Other values are for the water's surface.
        std::vector<std::string> textures;
        vec3 size{1};
        vec3 corner{0};
        vec3 rotation{0};
        float far_cutoff = 1000;
        float near_cutoff = 0;
        int32_t army = -1;
    };

    struct DecalGroup {
        int32_t id = 0;
        std::string name;
        std::vector<int32_t> decal_ids;
    };

    struct Sky {
        std::array<uint8_t, 64> dome{}; ///< Its shape, its two colours and the planets' glow.
        std::string planet_albedo;
        std::string planet_glow;
        std::vector<std::array<float, 10>> planets;
        std::array<uint8_t, 3> middle_color{};
        float cirrus_multiplier = 0;
        vec3 cirrus_color{1};
        std::string cirrus_texture;
        std::vector<std::array<float, 5>> cirrus_layers;
        float unknown = 0;
    };

    struct Prop {
        std::string blueprint;
        vec3 position{0};
        mat3 axes{1};
        vec3 scale{1};
    };

    std::array<uint32_t, 3> header{2, 0xBEEFFEED, 2};
    vec2 size{0};
    std::array<uint8_t, 6> padding{};
    Bytes preview_dds;
    int32_t version = 56; ///< 53, 56 or 60.
    float height_scale = 1.0f / 128;
    content::Grid<uint16_t> heights;
    uint8_t after_heights = 0;

    std::string shader = "TTerrainXP";
    std::string background;
    std::string sky_cube;
    std::vector<std::array<std::string, 2>> reflection_cubes; ///< Name and path; version 53 has one, unnamed.
    Lighting lighting;

    uint8_t has_water = 0;
    WaterShading water;
    std::string water_sky_cube;
    std::string water_ramp;
    std::array<Ripples, 4> ripples;
    std::vector<WaveGenerator> wave_generators;

    std::string tileset; ///< Version 53 only.
    std::array<uint32_t, 6> cartography{};
    float after_cartography = 0;
    std::vector<Stratum> strata{10}; ///< The lower, the masked ones and the upper: ten, or six in version 53.

    std::array<int32_t, 2> editor_counters{};
    std::vector<Decal> decals;
    std::vector<DecalGroup> decal_groups;

    ivec2 picture_cells{0};
    std::vector<Bytes> normal_maps_dds;
    std::vector<Bytes> masks_dds{2}; ///< Four strata each: two, or one in version 53.
    std::vector<Bytes> water_maps_dds;
    Bytes foam; ///< These three have a value for 2×2 cells.
    Bytes flatness;
    Bytes depth_bias;
    Bytes terrain_types; ///< One for each cell.

    Sky sky; ///< Version 60 only.
    std::vector<Prop> props;
    Bytes trailing;

    ivec2 cells() const { return heights.size - 1; }

    /// Sets every field that depends on the size, apart from the pictures, to its blank value.
    void resize(ivec2 new_cells);
};

/// `name` is for messages.
Scmap parse_scmap(ByteSpan bytes, const std::string& name);

/// Gives back the very bytes that `parse_scmap` read.
Bytes encode_scmap(const Scmap& map);

} // namespace hg::formats
