uniform float opacity;
in vec3 tint;
out vec4 pixel;

void main() {
    pixel = vec4(tint, opacity);
}
