// Triangles of a character, or of paint on the floors.
uniform float lift;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 colour;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec2 uv;
out vec3 facing;
out vec2 texel;
flat out vec3 tint;

void main() {
    facing = normal;
    texel = uv;
    tint = colour;
    cutBySection(position);
    gl_Position = project((view * vec4(position, 1.0)).xyz, lift);
}
