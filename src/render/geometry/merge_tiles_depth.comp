#version 460
#define DEPTH_ONLY
#include "render/geometry/merge_tiles.glsl"
