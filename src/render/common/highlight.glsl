#ifndef HG_RENDER_COMMON_HIGHLIGHT_GLSL
#define HG_RENDER_COMMON_HIGHLIGHT_GLSL

/// Normalised Blinn-Phong, with Schlick's rational stand-in for the power.
float highlight(vec3 normal, float roughness, vec3 to_light, vec3 to_eye) {
    const float width = max(roughness * roughness, 0.02), exponent = 2.0 / (width * width);
    const float aligned = max(dot(normal, normalize(to_light + to_eye)), 0.0);
    const float lobe = 1.0 / (1.0 + 0.25 * exponent * (1.0 - aligned) / max(aligned, 1e-3));
    return 0.2 * (exponent + 8.0) / 8.0 * lobe * lobe * lobe * lobe;
}

#endif
