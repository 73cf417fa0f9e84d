#version 460
#include "render/geometry/merge_tiles.glsl"
