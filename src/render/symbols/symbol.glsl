// Where a unit's symbols go. Needs SymbolParams.
#ifndef HG_RENDER_SYMBOLS_SYMBOL_GLSL
#define HG_RENDER_SYMBOLS_SYMBOL_GLSL

#include "render/common/units.glsl"

const uint ink_border = 1, ink_empty = 2, ink_healthy = 3, ink_hurt = 4, ink_dying = 5, ink_progress = 6;

struct Symbol {
    ivec2 centre;  ///< The nearest corner of a pixel of the whole picture, so that edges stay crisp.
    vec2 rounding; ///< From there to the true centre.
    vec3 position;
    float width_px;   ///< Of all that its poses reach.
    float icons_wide; ///< Its length at rest, in widths of its icon.
    float rise_px;    ///< From the centre up to where the model ends.
    float presence;   ///< Falls to zero far beyond the camera's target.
    float icon_share; ///< How far the icon has taken over from the model.
    uint state;
    Role role;
};

bool is_pip(float width_px) {
    return params.grid.icon_px <= pip_icon_px && width_px < least_full_icon_px;
}

/// The greater wins. Neighbours in a formation often have consecutive slots, so these are shuffled: otherwise each
/// would yield to the next, and only the last would show.
uint bid_of(uint priority, uint slot) {
    return (priority + 1) << 24 | (slot * 0x9E3779u & 0xFFFFFFu);
}

uint slot_of(uint bid) {
    return bid * 0xB382C9u & 0xFFFFFFu;
}

/// False if the unit has no symbols in the picture.
bool place_symbol(uint slot, out Symbol symbol) {
    const UnitPlace unit = unit_place(slot);
    if (unit.scale == 0.0 || (unit.state & unit_is_wreck) != 0) return false;
    const vec4 bounds = params.tables.models.at[unit.model].bounds * unit.scale;
    const vec3 centre = unit.position + rotate(unit.rotation, bounds.xyz);
    const vec4 screen = screen_from_relative(centre);
    if (screen.w <= 0.0 || any(greaterThan(abs(screen.xy), vec2(1e6 * screen.w)))) return false;

    symbol.centre = ivec2(round(screen.xy / screen.w));
    symbol.rounding = screen.xy / screen.w - vec2(symbol.centre);
    symbol.position = unit.position;
    symbol.width_px = 2.0 * bounds.w / pixel_width_m(length(centre));
    const vec4 cube = params.tables.models.at[unit.model].cube * unit.scale;
    const float above_m = cube.y + params.tables.models.at[unit.model].half_height * cube.w - bounds.y;
    symbol.rise_px = mix(max(above_m, 0.0) / bounds.w, 0.7, abs(params.view.forward.y)) * 0.5 * symbol.width_px;
    symbol.state = unit.state;
    symbol.role = params.roles.at[unit.model];
    const bool has_icon = params.has_icons != 0 && symbol.role.icon != icon_none;

    // The zoom decides, more than the unit's own distance, so that a kind turns to icons all over the picture at once,
    // and neither icons nor bars crowd the horizon.
    const float zooms = is_orthographic() ? 1.0 : length(centre) / params.focus_m;
    symbol.icons_wide =
        symbol.width_px * cube.w / (bounds.w * icon_width_px(params.grid.icon_px, symbol.role.priority));
    const float eagerness = symbol.role.priority >= least_cored_priority ? 2.5 : 1.0;
    const float smallness = 1.0 - smoothstep(0.9, 1.5, symbol.icons_wide * max(zooms, 0.7) / eagerness);
    symbol.presence = 1.0 - smoothstep(2.0, 3.0, zooms);
    symbol.icon_share = has_icon ? smallness * symbol.presence : 0.0;
    return true;
}

#endif
