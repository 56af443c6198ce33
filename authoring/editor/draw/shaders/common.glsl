// The head of every shader.
uniform mat4 view, projection;
uniform bool isOrthographic;

const vec3 towardsSun = vec3(0.52, 0.74, 0.43);

// `lift` draws a thing as if it were nearer, so that the surface which it lies on does not hide it.
vec4 project(vec3 seen, float lift) {
    const float biasMetres = 0.04;
    const float biasPerMetre = 0.003; // The depth buffer is coarser far away.
    if (isOrthographic) return projection * vec4(seen + vec3(0.0, 0.0, lift * 2.0 * biasMetres), 1.0);
    return projection * vec4(seen * (1.0 - min(0.5, lift * (biasPerMetre + biasMetres / length(seen)))), 1.0);
}
