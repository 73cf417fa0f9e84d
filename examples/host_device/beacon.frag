#version 460

layout(location = 0) out vec4 radiance_and_glow;

void main() {
    radiance_and_glow = vec4(2.0, 0.0, 0.0, 0.1);
}
