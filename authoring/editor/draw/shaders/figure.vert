// Triangles of one colour each: a character, or paint on the floors.
uniform float lift;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 colour;
out vec3 place;
flat out vec3 tint;

void main() {
    place = position;
    tint = colour;
    cutBySection(place);
    gl_Position = project((view * vec4(place, 1.0)).xyz, lift);
}
