#version 460
#include "render/geometry/bin.glsl"
