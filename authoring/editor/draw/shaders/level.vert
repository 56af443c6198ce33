// The level's meshes, for the eye and for the sun.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 colour;
layout(location = 4) in mat4x3 model;
layout(location = 8) in vec4 instanceTint; // Its alpha is 1 if it is selected.

out vec3 place, smoothNormal, vertexColour;
out vec2 texturePlace;
flat out vec4 tint;

void main() {
    place = model * vec4(position, 1.0);
    smoothNormal = mat3(cross(model[1], model[2]), cross(model[2], model[0]), cross(model[0], model[1])) * normal;
    // A node may be scaled by a millionth.
    smoothNormal /= max(1e-30, max(abs(smoothNormal.x), max(abs(smoothNormal.y), abs(smoothNormal.z))));
    vertexColour = colour * colour;
    texturePlace = uv;
    tint = instanceTint;
    cutBySection(place);
    gl_Position = projection * view * vec4(place, 1.0);
}
