// The head of the passes that read the level's depth.
uniform sampler2D depths;
uniform mat4 unproject;
in vec2 at;

// In view space, at the middle of a pixel of the depth buffer.
vec3 seenAt(ivec2 texel) {
    ivec2 size = textureSize(depths, 0);
    float depth = texelFetch(depths, clamp(texel, ivec2(0), size - 1), 0).r;
    vec4 point = unproject * vec4(vec3((vec2(texel) + 0.5) / vec2(size), depth) * 2.0 - 1.0, 1.0);
    return point.xyz / point.w;
}

ivec2 texelHere() {
    return ivec2(at * vec2(textureSize(depths, 0)));
}
