// Colours are squared to get about linear light, and the root is taken at the end.
uniform sampler2D picture;
uniform sampler2DShadow shadows;
uniform mat4 toShadow;
uniform float shadowTexelMetres;
uniform bool hasTexture, hasHoles, isUnlit, isClay, hasGrid;

in vec3 place, smoothNormal, vertexColour;
in vec2 texturePlace;
flat in vec4 tint;
out vec4 pixel;

float sunlightAt(vec3 normal) {
#ifdef SHADOWS
    vec3 at = (toShadow * vec4(place + normal * 2.0 * shadowTexelMetres, 1.0)).xyz * 0.5 + 0.5;
    if (any(greaterThan(abs(at.xy - 0.5), vec2(0.5)))) return 1.0;
    float offset = 0.5 / float(textureSize(shadows, 0).x);
    return 0.5 * (texture(shadows, at + vec3(offset, offset, 0.0)) + texture(shadows, at - vec3(offset, offset, 0.0)));
#else
    return 1.0;
#endif
}

// 1 on a line of the metre grid.
float gridAt(vec3 normal) {
    const float facingCosine = 0.8; // A face gets no lines from the axis that it looks along.
    const float fadePixels = 6.0;   // The grid is gone where a metre covers fewer pixels than this.
    vec3 perPixel = fwidth(place) + 1e-6;
    vec3 lines = (1.0 - min(abs(fract(place + 0.5) - 0.5) / perPixel, 1.0)) * (1.0 - step(facingCosine, abs(normal))) *
                 clamp(1.0 - fadePixels * perPixel, 0.0, 1.0);
    return max(lines.x, max(lines.y, lines.z));
}

void main() {
    // Chosen by eye, so that the sides of a box all differ, and a closed room is bright enough to work in.
    const vec3 skyLight = vec3(0.56, 0.6, 0.68);
    const vec3 groundLight = vec3(0.36, 0.33, 0.3);
    const vec3 sunLight = vec3(0.78, 0.72, 0.6);
    const float cameraLight = 0.16;
    const vec3 clay = vec3(0.42, 0.4, 0.37);
    const vec3 selectionAmber = vec3(1.0, 0.55, 0.1);

    vec3 faceNormal = normalize(cross(dFdx(place), dFdy(place)));
    vec3 normal = dot(smoothNormal, smoothNormal) > 0.01 ? normalize(smoothNormal) : faceNormal;
    if (dot(normal, faceNormal) < 0.0) normal = -normal;
    vec3 albedo = tint.rgb * vertexColour;
#ifdef TEXTURES
    vec4 texel = texture(picture, texturePlace);
    if (hasHoles && texel.a < 0.5) discard;
    albedo *= texel.rgb * texel.rgb;
#endif
    if (isClay) albedo = clay;
    float sun = max(0.0, dot(normal, towardsSun)) * sunlightAt(faceNormal);
    vec3 light = mix(groundLight, skyLight, 0.5 + 0.5 * normal.y) + sunLight * sun +
                 cameraLight * abs((view * vec4(normal, 0.0)).z);
    vec3 colour = albedo * (isUnlit && !isClay ? vec3(1.0) : light);
    if (hasGrid && (isClay || !hasTexture)) colour *= 1.0 - 0.25 * gridAt(faceNormal);
    pixel = vec4(sqrt(mix(colour, selectionAmber * light, 0.3 * tint.a)), 1.0);
}
