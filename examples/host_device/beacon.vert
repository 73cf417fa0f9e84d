#version 460
// A triangle that stands on its tip, 60 metres tall.

layout(push_constant) uniform Push {
    mat4 clip_from_relative;
    vec3 foot; // With the frame's origin subtracted.
};

void main() {
    const vec3 corners[] = {vec3(0, 0, 0), vec3(12, 60, 0), vec3(-12, 60, 0)};
    gl_Position = clip_from_relative * vec4(foot + corners[gl_VertexIndex], 1.0);
}
