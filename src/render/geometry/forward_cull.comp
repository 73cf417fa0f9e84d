#version 460
#define LISTS_SPLATS
#include "render/geometry/cull_instances.glsl"
