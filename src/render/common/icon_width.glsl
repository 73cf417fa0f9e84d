// Needs icons.layout.h.
#ifndef HG_RENDER_COMMON_ICON_WIDTH_GLSL
#define HG_RENDER_COMMON_ICON_WIDTH_GLSL

/// `icon_px` is the width at priority zero.
float icon_width_px(float icon_px, uint priority) {
    const float top_scale = icon_px <= pip_icon_px ? top_icon_scale_among_pips : top_icon_scale;
    return icon_px * mix(1.0, top_scale, float(priority) / 254.0);
}

#endif
