// Each stroke is an instance of a quad that is widened on the screen, since wide lines are optional in OpenGL.
uniform vec2 size;
uniform float rim; // Pixels of black to add round it.
layout(location = 0) in vec3 a;
layout(location = 1) in vec3 b;
layout(location = 2) in vec4 style;
out vec3 tint;

void main() {
    const float near = -0.11; // Strokes are cut just in front of the eye, where they can still be projected.
    float depthA = (view * vec4(a, 1.0)).z;
    float depthB = (view * vec4(b, 1.0)).z;
    vec3 from = depthA > near && depthB <= near ? mix(a, b, (near - depthA) / (depthB - depthA)) : a;
    vec3 to = depthB > near && depthA <= near ? mix(b, a, (near - depthB) / (depthA - depthB)) : b;
    vec4 p = project((view * vec4(from, 1.0)).xyz, 1.0);
    vec4 q = project((view * vec4(to, 1.0)).xyz, 1.0);
    vec2 run = (q.xy / q.w - p.xy / p.w) * size;
    run = length(run) > 1e-3 ? normalize(run) : vec2(1.0, 0.0); // A dot has no direction.
    float end = gl_VertexID < 2 ? -1.0 : 1.0;
    float side = gl_VertexID % 2 == 0 ? -1.0 : 1.0;
    gl_Position = end < 0.0 ? p : q;
    gl_Position.xy += (run * end + vec2(-run.y, run.x) * side) * (style.w + rim) / size * gl_Position.w;
    tint = rim > 0.0 ? vec3(0.0) : style.rgb;
    cutBySection(end < 0.0 ? from : to);
}
