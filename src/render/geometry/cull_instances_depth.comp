#version 460
#define DEPTH_ONLY
#include "render/geometry/cull_instances.glsl"
