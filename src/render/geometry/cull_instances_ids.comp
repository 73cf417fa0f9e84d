#version 460
#include "render/geometry/cull_instances.glsl"
