// Paint is clear and flat; a character is solid and lit.
uniform float opacity;
uniform bool hasImage;
uniform sampler2D image;
in vec3 facing;
in vec2 texel;
flat in vec3 tint;
out vec4 pixel;

void main() {
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
    float light = 0.62 + 0.1 * normal.y + 0.34 * max(0.0, dot(normal, towardsSun)) + 0.14 * abs((view * vec4(normal, 0.0)).z);
    vec3 colour = hasImage ? tint * texture(image, texel).rgb : tint;
    pixel = vec4(colour * (opacity < 1.0 ? 1.0 : light), opacity);
}
