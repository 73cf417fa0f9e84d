#ifndef HG_RENDER_COMMON_COLOR_GLSL
#define HG_RENDER_COMMON_COLOR_GLSL

float luminance(vec3 linear) {
    return dot(linear, vec3(0.2126, 0.7152, 0.0722));
}

vec3 srgb_from_linear(vec3 linear) {
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

vec3 exact_linear_from_srgb(vec3 encoded) {
    return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThan(encoded, vec3(0.04045)));
}

/// A cubic within 0.002 of the standard's curve, for colours that are decoded at every pixel.
vec3 linear_from_srgb(vec3 encoded) {
    return encoded * (encoded * (encoded * 0.305306011 + 0.682171111) + 0.012522878);
}

/// Both are premultiplied.
vec4 over(vec4 front, vec4 back) {
    return front + back * (1.0 - front.a);
}

#endif
