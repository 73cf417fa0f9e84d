// The colours of a point of a model, apart from light.
#pragma once

#include "content/cook/soup.h"

namespace hg::content {

/// A surface reflects `albedo + team · team colour`, and emits `glow`.
struct Look {
    vec3 albedo{0};
    vec3 team{0};
    vec3 glow{0};

    Look operator+(const Look& other) const { return {albedo + other.albedo, team + other.team, glow + other.glow}; }
    Look operator-(const Look& other) const { return *this + other * -1; }
    Look operator*(float factor) const { return {albedo * factor, team * factor, glow * factor}; }
    Look& operator+=(const Look& other) { return *this = *this + other; }
};

/// By day, from the nearest texels. `tint` is the linear vertex colour.
Look look_at(const Material& material, vec2 uv, vec3 tint);

/// Whether enough of the material is there to count towards a silhouette.
bool is_solid_at(const Material& material, vec2 uv, float vertex_alpha);

/// Judged from a few points. Some formats make every material a cut-out, though little or nothing is cut.
bool is_see_through(const Triangle& triangle, const Material& material);

vec3 linear_color(const Vertex& vertex);

/// About the distance between the sRGB values, from 0 to 1.
float difference(const Look& a, const Look& b);

inline bool is_textured(const Material& material) {
    return material.albedo || material.normal || material.mask;
}

} // namespace hg::content
