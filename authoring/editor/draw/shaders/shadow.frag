// Only the depth counts, and leaves let the sun through.
uniform sampler2D picture;
uniform bool hasHoles;
in vec2 texturePlace;

void main() {
    if (hasHoles && texture(picture, texturePlace).a < 0.5) discard;
}
