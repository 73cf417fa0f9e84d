#version 460
#include "render/geometry/raster.glsl"
