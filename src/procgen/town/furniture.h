// The pieces of furniture that are drawn in one file and used in another.
#pragma once

#include "procgen/town/designs.h"
#include "procgen/town/parts.h"

namespace hg::procgen::town {

void draw_bollard(const Pen& pen);

/// What a stretch of the quay has for boats: bollards, piles, a ladder or steps. The pen is on its edge.
void draw_mooring(const Pen& pen, Variant variant, Detail detail);

/// Three arches, along z.
void draw_bridge(const Pen& pen, Variant variant, Detail detail);

void draw_pier(const Pen& pen, Variant variant, Detail detail);
void draw_mole(const Pen& pen, Variant variant, Detail detail);
void draw_crane(const Pen& pen, Variant variant, Detail detail);
void draw_street_lamp(const Pen& pen, Variant variant, Detail detail);

/// A hull in frame, half planked, on a ramp that runs from the height of the quay down into the sea, towards +z.
void draw_slipway(const Pen& pen, Variant variant, Detail detail);

void draw_stall(const Pen& pen, Variant variant, Detail detail);
void draw_cargo(const Pen& pen, Variant variant, Detail detail);

/// A ship's load, three tiers high.
void draw_pile(const Pen& pen, Variant variant, Detail detail);

void draw_crate(const Pen& pen, float side, Detail detail);
void draw_barrel(const Pen& pen, Detail detail);
void draw_sack(const Pen& pen, uint32_t color, Detail detail);

/// Heaped with fruit of that colour.
void draw_basket(const Pen& pen, uint32_t color, Detail detail);

/// All stand on the pen, but for the last, who sits on it.
enum class Stance : uint8_t { Walking, Akimbo, Talking, Pointing, Stooping, ArmsFolded, Leaning, Sitting };

/// The heights of an upright figure's joints.
inline constexpr float knee_m = 0.495f, hip_m = 0.92f, shoulder_m = 1.41f;

/// One who walks has the thighs on joints 1 and 2, the arms on 3 and 4, the shins on 5 and 6, and a skirt on 7.
void draw_person(const Pen& upright, Variant variant, Stance stance, Detail detail);

} // namespace hg::procgen::town
