// Adds the sky, the occlusion, and lines along creases and silhouettes.
uniform sampler2D colours, occlusion;
uniform vec3 zenith, horizon;
uniform bool hasOcclusion;
uniform float creaseStrength;
out vec4 pixel;

// 1 where the surface bends by more than about 35° from one side of this pixel to the other.
float creaseAlong(ivec2 texel, vec3 here, ivec2 side) {
    return 1.0 - smoothstep(0.6, 0.9, dot(normalize(here - seenAt(texel - side)), normalize(seenAt(texel + side) - here)));
}

void main() {
    ivec2 texel = texelHere();
    vec3 here = seenAt(texel);
    if (texelFetch(depths, texel, 0).r == 1.0) {
        float rise = isOrthographic ? 0.0 : (transpose(mat3(view)) * normalize(here)).y;
        pixel = vec4(rise > 0.0 ? mix(horizon, zenith, sqrt(rise)) : horizon * (1.0 + 0.45 * rise), 1.0);
        return;
    }
    vec3 colour = texelFetch(colours, texel, 0).rgb;
    if (hasOcclusion) {
        vec2 halfTexel = 0.5 / vec2(textureSize(occlusion, 0));
        colour *= sqrt(0.5 * (texture(occlusion, at + halfTexel).r + texture(occlusion, at - halfTexel).r));
    }
    float crease = max(creaseAlong(texel, here, ivec2(1, 0)), creaseAlong(texel, here, ivec2(0, 1)));
    pixel = vec4(colour * (1.0 - creaseStrength * crease), 1.0);
}
