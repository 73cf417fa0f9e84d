#version 460
#include "render/geometry/spill.glsl"
