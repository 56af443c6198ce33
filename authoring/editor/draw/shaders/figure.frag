// Paint is clear and flat; a character is solid and lit.
uniform float opacity;
in vec3 place;
flat in vec3 tint;
out vec4 pixel;

void main() {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    float light = 0.62 + 0.1 * normal.y + 0.34 * max(0.0, dot(normal, towardsSun)) + 0.14 * abs((view * vec4(normal, 0.0)).z);
    pixel = vec4(tint * (opacity < 1.0 ? 1.0 : light), opacity);
}
