#version 330
in vec4 vertex;
uniform mat4 worldViewProj;
out gl_PerVertex {
    vec4 gl_Position;
};

void main() {
    gl_Position = worldViewProj * vertex;
}
