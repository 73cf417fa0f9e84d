#version 460
#include "render/geometry/blended_fragment.glsl"

// All three are added up; see BlendParams.
layout(location = 0) out vec4 front;
layout(location = 1) out vec4 behind;
layout(location = 2) out vec2 extras;

void main() {
    const vec3 point = covered_centre();
    const int kept = unhidden_samples(point);
    gl_SampleMask[0] = kept;
    front = behind = vec4(0.0);
    extras = vec2(0.0);
    if (kept == 0) return;

    const Surface surface = load_mesh_surface(id_mask_and_cut_out.x, point.xy);
    const float opacity = saturate(surface.opacity);
    if (opacity == 0.0) return;
    const Shade shade = light_surface(surface);
    const vec4 color = vec4(min(shade.color, 1000.0), 1.0) * opacity;
    extras.y = shade.glow * opacity;
    if (params.is_front_layer != 0) {
        front = color;
    } else {
        behind = color;
        extras.x = -log(max(1.0 - opacity, 1e-4));
    }
}
