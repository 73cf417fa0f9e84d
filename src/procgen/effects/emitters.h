// Colours, curves and emitters from which generated effects are put together. Sizes suit a tank six metres long.
#pragma once

#include "procgen/effects/flipbooks.h"

namespace hg::procgen::emitters {

inline constexpr Vec3 gravity{0, -14, 0}; // More than the Earth's, which looks slow from far above.
inline constexpr Vec3 forward{0, 0, 1};
inline constexpr Color white{1, 1, 1}, earth{0.42f, 0.33f, 0.22f}, soot{0.038f, 0.036f, 0.035f},
    ash{0.095f, 0.097f, 0.1f}, mould{0.045f, 0.036f, 0.028f};
inline constexpr Color hot{1, 0.62f, 0.25f}, ember{1, 0.24f, 0.03f}, foam{0.85f, 0.92f, 0.95f};

/// The acceleration of warm air in a breeze.
Vec3 adrift(float breeze, float lift);

/// Reaches its opacity at `in`, and from `out` fades away, fast at first.
Curve<Color> fade(Color first, Color last, float opacity, float in, float out);

/// Grows fast at first, from that share of its last width.
Curve<float> swell(float first);

/// Makes them tumbling puffs.
EmitterDesc puffs(std::string_view picture, EmitterDesc emitter);

/// Makes them pure light, this many times as bright as their colour.
EmitterDesc shining(float glow, EmitterDesc emitter, float additive = 0.8f);

EmitterDesc flash(float width_m, float life_s, Vec3 origin_m);
EmitterDesc sparks(int count, float speed_mps, float life_s);
EmitterDesc ripple(Color color, float width_m, float life_s);

/// Spears that stand on the system and reach about `height_m`. Each grows as fast as it flies, so its foot stays put.
EmitterDesc jets(std::string_view picture, int count, Range spread, float height_m, float aspect, float life_s,
                 Color color);

/// Flies to the system's end in one second.
EmitterDesc round(Color color, float width_m, float aspect);

EmitterDesc flames(int count);
EmitterDesc embers();

/// Balls of flame that rise from a fire, and turn to soot.
EmitterDesc rolls(int count);

/// Rises from a fire, and leans with the wind.
EmitterDesc pall(int count);

EmitterDesc kicked_dust(int count, float opacity);

/// The smoke of a small hit.
EmitterDesc wisps(int count);

EmitterDesc dome(Color color, float glow);

} // namespace hg::procgen::emitters
