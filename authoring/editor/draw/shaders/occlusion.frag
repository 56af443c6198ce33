// Ambient occlusion. Each pixel of a 2 by 2 block looks other ways, and the finish pass averages them.
out vec4 pixel;

vec3 nearerOf(vec3 a, vec3 b) {
    return abs(a.z) < abs(b.z) ? a : b;
}

void main() {
    const int taps = 8;
    const float radiusMetres = 0.9;
    const float goldenAngle = 2.4;
    const float flatness = 0.15; // What rises less than this above the surface does not shade it.

    ivec2 texel = texelHere();
    vec3 here = seenAt(texel);
    vec3 across = nearerOf(seenAt(texel + ivec2(1, 0)) - here, here - seenAt(texel - ivec2(1, 0)));
    vec3 upwards = nearerOf(seenAt(texel + ivec2(0, 1)) - here, here - seenAt(texel - ivec2(0, 1)));
    vec3 normal = normalize(cross(across, upwards));
    float height = float(textureSize(depths, 0).y);
    float pixels = min(0.1, 0.5 * radiusMetres * projection[1][1] / (isOrthographic ? 1.0 : -here.z)) * height;
    float phase = float((int(gl_FragCoord.x) & 1) + 2 * (int(gl_FragCoord.y) & 1)) / 4.0;
    float shade = 0.0;
    for (int i = 0; i < taps; ++i) {
        float angle = float(i) * goldenAngle + phase * 6.2832;
        vec2 offset = vec2(cos(angle), sin(angle)) * (1.5 + pixels * (float(i) + phase) / float(taps));
        vec3 way = seenAt(texel + ivec2(offset)) - here;
        float gap = length(way) + 1e-4;
        shade += max(0.0, dot(normal, way) / gap - flatness) * clamp(2.0 - gap / radiusMetres, 0.0, 1.0);
    }
    pixel = vec4(clamp(1.0 - 1.3 * shade / float(taps), 0.0, 1.0));
}
