// Drawing models of several stuffs with one pen. Pictures are projected onto each face when the model is finished.
#pragma once

#include "procgen/pen.h"
#include "procgen/random.h"
#include "procgen/town/stuff.h"

#include <optional>
#include <span>

namespace hg::procgen::town {

struct Finish {
    Stuff stuff = Stuff::Paint;
    uint32_t color = 0xFFFFFF; ///< The mean, as 0xRRGGBB.
};

/// Places on a model where the scene adds something.
enum class Spot : uint8_t { Hearth, Stack, Lamp, DoorLamp, Floodlight };

struct Fitting {
    Spot spot;
    vec3 position;
};

/// A model that stands on the origin and faces +z.
struct Design {
    content::SharedModel model;
    vec2 size_m{0}; ///< Of its plot, along x and z.
    std::vector<Fitting> fittings;
};

/// The levels at which a design is drawn: with all its trim, with flat trim, and bare.
enum Detail : uint8_t { Fine, Plain, Bare };

/// A joint that rocks or turns in the model's only clip. The nth moves what is drawn `on_joint(n + 1)`.
struct Swing {
    vec3 pivot{0};
    vec3 axis = x_axis;
    float reach = 0;  ///< The angle to either side, or zero for a whole turn.
    float middle = 0; ///< The angle about which it rocks.
    float lag = 0;    ///< In radians of the clip's period.
    int parent = 0;   ///< The joint that carries it.
};

struct Sketch {
    vec2 size_m{0};
    vec2 errors_m{0.14f, 0.38f}; ///< Of the plain and the bare level.
    std::vector<Swing> swings;
    float period_s = 1;
    float shaded_foot_m = 0; ///< Below this height the ground hides more and more of the sky.
    std::optional<float>
        last_error_m; ///< Of the few triangles that follow the bare level, if they do sooner than usual.
};

Design make_design(const Sketch& sketch, const std::function<void(const Pen&, Detail)>& draw);

/// What is left of a model two pixels wide. As a model's last level, it spares cooking the search for more.
content::Level largest_triangles(const content::Level& full);

/// Random numbers for a place, so that faces which meet there agree.
Random random_at(vec3 position);

Pen in(const Pen& pen, Finish finish);
Pen painted(const Pen& pen, uint32_t color);
void mark(const Pen& pen, Spot spot);

/// A box that stands on the point.
void block(const Pen& pen, vec3 foot, vec3 size);

/// A round rod between two points.
void rod(const Pen& pen, vec3 from, vec3 to, float radius, int sides = 4);

/// A smooth sheet over the unit square, whose front has u to the right and v upwards. `lift` bends its normals up.
void sheet(const Pen& pen, ivec2 quads, const std::function<vec3(vec2)>& position,
           const std::function<vec3(vec2)>& shade = {}, float lift = 0);

/// A smooth body through level ellipses, each given as (half width, y, half depth, z of its centre), listed upwards.
/// Every other side is drawn in by the share `folds`, as in cloth.
void trunk(const Pen& pen, const std::vector<vec4>& rings, int sides, float folds = 0);

/// A window or door in the plane z = 0, standing on the pen. `arch` is the share of its height that is rounded.
void opening(const Pen& pen, Opening kind, vec2 size, float arch = 0, uint32_t color = 0xFFFFFF);

/// Counter-clockwise, in the plane z = 0.
std::vector<vec3> arched_outline(vec2 size, float arch);

} // namespace hg::procgen::town
