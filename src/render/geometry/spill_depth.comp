#version 460
#define DEPTH_ONLY
#include "render/geometry/spill.glsl"
