// Copies the level's picture and depth to the window, for the overlays to be drawn on.
uniform sampler2D colours, depths;
uniform float slack; // In texels. A smaller picture has a coarser depth, which must not eat the lines.
in vec2 at;
out vec4 pixel;

void main() {
    pixel = vec4(texture(colours, at).rgb, 1.0);
    float depth = texture(depths, at).r;
    if (slack > 0.0) {
        vec2 offset = slack / vec2(textureSize(depths, 0));
        depth = max(depth, max(texture(depths, at + offset).r, texture(depths, at - offset).r));
    }
    gl_FragDepth = depth;
}
