// A repeating patch of ground, with colour and relief, on which blades, twigs and stones are drawn.
#pragma once

#include "procgen/field.h"
#include "procgen/random.h"

namespace hg::procgen {

/// Lengths and heights are in texels; colours are linear.
class Canvas {
public:
    struct Texel {
        vec3 color{0};
        float height = 0;
    };

    /// One end of a stroke.
    struct Tip {
        vec2 position{0};
        float radius = 1;
        float height = 0;
        vec3 color{0};
    };

    /// The side is a power of two, and `base(x, y)` returns a Texel.
    template <typename Base> Canvas(int side, const Base& base) : texels_(make_grid(ivec2(side), base)) {}

    /// Draws a rounded line, hidden by whatever is higher.
    void stroke(const Tip& from, const Tip& to);

    /// Lays an angular stone on the ground.
    void stone(vec2 centre, float radius, vec3 color, Random& random);

    float height_at(vec2 position) const { return wrapped(texels_, int(position.x), int(position.y)).height; }
    const content::Grid<Texel>& texels() const { return texels_; }

    /// How much each texel is darkened by what stands around it: about 1 in the open, and less in crevices.
    Field occlusion(float strength) const;

    /// Red points east and green north. `relief` multiplies the heights.
    content::Image normals(float relief) const;

private:
    void cover(int x, int y, const Texel& paint, float coverage);

    content::Grid<Texel> texels_;
};

/// A linear colour and an alpha as an sRGB texel.
u8vec4 encode_color(vec3 linear, float alpha = 1);
vec3 decode_color(u8vec4 texel);

/// The mean linear colour of a picture.
vec3 mean_color(const content::Image& image);

} // namespace hg::procgen
