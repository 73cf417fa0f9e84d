// Particles, beams, shields and short-lived marks on the ground. An effect is described once and baked; each playing
// copy of it is a system, whose picture depends on the frame's time alone.
#pragma once

#include <highground/picture.hpp>

#include <memory>
#include <optional>

namespace hg {

inline constexpr int max_effect_particles = 4096;
inline constexpr size_t max_effect_systems = size_t(1) << 20;

using EffectId = Id<struct EffectTag>;
using SystemId = Id<struct SystemTag>;

/// Each particle draws its own value from between the two.
struct Range {
    float low = 0, high = low;
};

template <typename T> struct CurveKey {
    float at = 0; ///< From 0 at birth to 1 at death.
    T value{};
};

/// Straight between keys, which are in order, and level before the first and after the last.
template <typename T> using Curve = std::vector<CurveKey<T>>;

/// Frames in a grid, read in rows from the top. The pictures are eight-bit.
struct Flipbook {
    Picture color;  ///< Alpha is opacity.
    Picture normal; ///< Optional. Red points right and green up; alpha multiplies the emitter's glow.
    Picture motion; ///< Optional. Red (right) and green (up): how far each texel moves by the next frame. 128 is still.
    Size frames{1, 1};
    float motion_reach = 0.1f; ///< The share of a frame's side that 255 stands for.
};

enum class ParticleShape : uint8_t {
    Billboard, ///< Faces the camera.
    Streak,    ///< Faces the camera, with its top towards where it is going.
    Beam,      ///< Reaches from the system's position to its end.
    Mark,      ///< Lies on the ground or the sea, and on nothing that stands there.
    Track,     ///< A mark that reaches from the system's position to its end.
    Dome,      ///< A clear sphere, bright where it cuts anything. It takes no flipbook.
};

/// How particles use the way from a system's position to its end.
enum class ParticlePath : uint8_t {
    None,
    Travel, ///< Each covers it in its life: tracers and shells.
    Trail,  ///< They are born along it, from first to last.
};

/// Particles of one look. Lengths are in the system's space, and grow with its scale.
struct EmitterDesc {
    ParticleShape shape = ParticleShape::Billboard;
    std::shared_ptr<const Flipbook> flipbook; ///< By default a soft disc. It plays once in a particle's life.

    int count = 1;
    Range life_s{1};
    Range birth_s; ///< Births are evenly spaced over it. In a loop they fill the longest life instead.

    Vec3 origin_m;
    Vec3 direction{0, 1, 0};
    Range spread;     ///< The angle from `direction` at which a particle leaves.
    Range distance_m; ///< How far along its way it starts.
    Range speed_mps;
    float drag_per_s = 0;
    Vec3 acceleration_mps2; ///< Gravity, lift and wind: in the world, however the system is turned.
    ParticlePath path = ParticlePath::None;
    bool left_behind = false; ///< Particles do not follow a moving unit.

    Range width_m{1};
    Curve<float> growth{{0, 1}}; ///< Multiplies the width.
    float aspect = 1;            ///< Length over width.
    float streak_s = 0;          ///< A streak is longer by the way that it covers in this time.
    bool random_roll = false;
    Range spin_per_s; ///< Anticlockwise.

    Curve<Color> color{{0, Color{}}}; ///< Multiplies the flipbook; alpha is opacity.
    Range brightness{1};              ///< Multiplies the colour.
    Curve<float> glow{{0, 0}};        ///< Emits this many times the colour, with exposure applied.
    bool lit = true;                  ///< By sun, sky and lamps.
    bool team_colored = false;
    float additive = 0;    ///< At 1 it hides nothing behind it.
    float softness = 0.5f; ///< It fades into a surface over this many widths of depth.
};

/// A point light at the system. It dies away over `duration_s`: from the start or, in a loop, once it is stopped.
/// At night it is 2.6 times as strong, and reaches 1.9 times as far.
struct EffectLight {
    Color color{4, 2, 0.6f};
    float range_m = 12;
    Vec3 origin_m{0, 1, 0};
    float duration_s = 0.5f;
    float flicker = 0; ///< From 0 to 1.
};

/// Scatters an effect's particles through all the air, of which a cube in front of the camera is drawn.
struct Precipitation {
    float cube_m = 40;
    int copies = 16; ///< Of each particle in that cube; at most 256.
};

struct EffectDesc {
    std::vector<EmitterDesc> emitters; ///< With at most `max_effect_particles` in all.
    bool loops = false;
    std::optional<EffectLight> light;
    std::optional<Precipitation> weather;
};

/// One playing copy of an effect.
struct SystemDesc {
    EffectId effect;
    Position position;

    /// When it starts, on the clock of Shot::time_s. If absent, a loop has always run, and any other starts at zero.
    std::optional<double> time_s;

    Rotation rotation;
    float scale = 1;
    float speed = 1; ///< Of its clock; from 0.01 to 100.
    Color tint;
    uint8_t team = 0;

    std::optional<Position> end; ///< In the world: for beams, tracks and paths.
    float arc_m = 0;             ///< How far a path's middle rises above the straight line.

    /// If set, the position and rotation are relative to this unit, or to one of its joints, and the system grows with
    /// its scale. It is hidden while the unit is, and removed with it.
    UnitId unit;
    std::optional<int> joint;

    std::optional<uint32_t> seed; ///< Varies its particles. By default it follows from the position, time and unit.
};

} // namespace hg
