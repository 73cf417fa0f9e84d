// What placing and drawing shapes agree on.
#ifndef HG_RENDER_OVERLAYS_SHAPE_GLSL
#define HG_RENDER_OVERLAYS_SHAPE_GLSL

/// A dark rim, this many logical units wide, keeps a line clear on any ground.
const float rim_width = 1.5;

uint kind_of(Shape shape) {
    return shape.kind_and_width & 0xFFFFu;
}

float width_px_of(Shape shape) {
    return unpackHalf2x16(shape.kind_and_width).y;
}

/// How far from its edge it can colour a pixel.
float reach_px_of(Shape shape, float scale) {
    return 0.5 * width_px_of(shape) + 1.0 + scale * (kind_of(shape) < ring_kind_count ? glow_width : rim_width);
}

uint shape_at_bit(uint word, uint bit) {
    return word / 32 * 1024 + bit * 32 + word % 32;
}

/// The inverse.
uvec2 bit_of_shape(uint index) {
    return uvec2(index / 1024 * 32 + index % 32, index / 32 % 32);
}

#endif
