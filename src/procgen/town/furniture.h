// The pieces of furniture that are drawn in one file and used in another.
#pragma once

#include "procgen/town/designs.h"
#include "procgen/town/parts.h"

namespace hg::procgen::town {

void draw_quay(const Pen& pen, Variant variant, Detail detail);

/// Rounds off a corner of the quay.
void draw_bastion(const Pen& pen, Variant variant, Detail detail);

/// Three arches, along z.
void draw_bridge(const Pen& pen, Variant variant, Detail detail);

void draw_pier(const Pen& pen, Variant variant, Detail detail);
void draw_mole(const Pen& pen, Variant variant, Detail detail);
void draw_crane(const Pen& pen, Variant variant, Detail detail);
void draw_street_lamp(const Pen& pen, Variant variant, Detail detail);

/// A hull in frame on its stocks, half planked, with the bow towards +z.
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

/// Stands on the pen. Joints 1 and 2 are the legs and 3 and 4 the arms, unless the figure is rigid.
void draw_person(const Pen& pen, Variant variant, bool is_rigid, Detail detail);

} // namespace hg::procgen::town
