#include "authoring/editor/views/renderer.hpp"

namespace piton {
namespace {

// `lift` draws a line as if it were nearer, so that the edge which it lies on does not hide it.
constexpr const char* kCommon = R"(#version 330 core
uniform mat4 view, projection;
uniform float section;
vec4 project(vec3 seen, float lift) {
    const float biasMetres = 0.04;
    const float biasPerMetre = 0.003; // The depth buffer is coarser far away.
    return projection * vec4(seen * (1.0 - min(0.5, lift * (biasPerMetre + biasMetres / length(seen)))), 1.0);
}
)";

constexpr const char* kSolidVertex = R"(
uniform mat4 model;
uniform float lift, selected;
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
layout(location = 2) in float node;
out vec3 place, atRest;
flat out vec3 tint;
void main() {
    atRest = position;
    place = (model * vec4(position, 1.0)).xyz;
    const vec3 selectionAmber = vec3(1.0, 0.78, 0.35);
    const float selectionStrength = 0.55;
    tint = node == selected ? mix(colour.rgb, selectionAmber, selectionStrength) : colour.rgb;
    gl_Position = project((view * vec4(place, 1.0)).xyz, lift);
})";

constexpr const char* kSolidFragment = R"(
uniform float lift, grid;
in vec3 place, atRest;
flat in vec3 tint;
out vec4 pixel;
void main() {
    // Chosen by eye, so that the sides of a box all differ and none is black.
    const float ambientLight = 0.56;
    const float skyLight = 0.1;
    const float sunLight = 0.34;
    const float cameraLight = 0.14;
    const vec3 towardsSun = vec3(0.51, 0.82, 0.26);
    const float edgeBrightness = 0.36;
    const float gridDarkening = 0.16;
    const float facingCosine = 0.8; // A face gets no grid lines from the axis that it looks along.
    const float fadePixels = 6.0;   // The grid is gone where a metre covers fewer pixels than this.
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    vec3 perPixel = fwidth(atRest) + 1e-6; // Never zero, as it is a divisor.
    vec3 lines = (1.0 - min(abs(fract(atRest + 0.5) - 0.5) / perPixel, 1.0)) * (1.0 - step(facingCosine, abs(normal))) *
                 clamp(1.0 - fadePixels * perPixel, 0.0, 1.0);
    float light = ambientLight + skyLight * normal.y + sunLight * max(0.0, dot(normal, towardsSun)) +
                  cameraLight * abs((view * vec4(normal, 0.0)).z);
    if (place.y > section) discard;
    float onGrid = max(lines.x, max(lines.y, lines.z));
    pixel = vec4(tint * (lift > 0.0 ? edgeBrightness : light * (1.0 - gridDarkening * grid * onGrid)), 1.0);
})";

// Each stroke is an instance of a quad that is widened on the screen, since wide lines are optional in OpenGL.
constexpr const char* kLineVertex = R"(
uniform vec2 size;
layout(location = 0) in vec3 a;
layout(location = 1) in vec3 b;
layout(location = 2) in vec4 style;
out vec3 tint;
out float height;
void main() {
    vec3 from = (view * vec4(a, 1.0)).xyz;
    vec3 to = (view * vec4(b, 1.0)).xyz;
    const float near = -0.11; // Strokes are cut just in front of the eye, where they can still be projected.
    if (from.z > near && to.z <= near) from = mix(from, to, (near - from.z) / (to.z - from.z));
    if (to.z > near && from.z <= near) to = mix(to, from, (near - to.z) / (from.z - to.z));
    vec4 p = project(from, 1.0);
    vec4 q = project(to, 1.0);
    vec2 run = (q.xy / q.w - p.xy / p.w) * size;
    run = length(run) > 1e-3 ? normalize(run) : vec2(1.0, 0.0); // A dot has no direction.
    float end = gl_VertexID < 2 ? -1.0 : 1.0;
    float side = gl_VertexID % 2 == 0 ? -1.0 : 1.0;
    gl_Position = end < 0.0 ? p : q;
    gl_Position.xy += (run * end + vec2(-run.y, run.x) * side) * style.w / size * gl_Position.w;
    tint = style.rgb;
    height = end < 0.0 ? a.y : b.y;
})";

constexpr const char* kLineFragment = R"(
uniform float opacity;
in vec3 tint;
in float height;
out vec4 pixel;
void main() {
    if (height > section) discard;
    pixel = vec4(tint, opacity);
})";

struct StrokeRecord {
    Float3 a, b, colour;
    float width;
};

QVector3D toQt(Vec3 v) {
    return {float(v.x), float(v.y), float(v.z)};
}

void build(QOpenGLShaderProgram& program, const char* vertex, const char* fragment) {
    program.addShaderFromSourceCode(QOpenGLShader::Vertex, QByteArray(kCommon) + vertex);
    program.addShaderFromSourceCode(QOpenGLShader::Fragment, QByteArray(kCommon) + fragment);
    program.link();
}

} // namespace

Renderer::Renderer() {
    initializeOpenGLFunctions();
    build(m_solid, kSolidVertex, kSolidFragment);
    build(m_lines, kLineVertex, kLineFragment);
    m_layout.create();
}

void Renderer::upload(Buffer& buffer, const void* bytes, std::size_t count, std::size_t size) {
    buffer.data.create();
    buffer.data.bind();
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(count * size), bytes, GL_DYNAMIC_DRAW);
    buffer.count = int(count);
}

void Renderer::upload(Buffer& buffer, const Sketch& sketch) {
    std::vector<StrokeRecord> records;
    records.reserve(sketch.size());
    for (const Stroke& s : sketch)
        records.push_back({narrowed(s.a - m_origin), narrowed(s.b - m_origin), narrowed(s.colour), s.width});
    upload(buffer, records.data(), records.size(), sizeof(StrokeRecord));
}

void Renderer::setLevel(const LevelMesh& mesh) {
    m_origin = mesh.origin;
    m_groups.clear();
    for (const LevelMesh::Piece& piece : mesh.groups) {
        auto& [faces, edges] = m_groups.emplace_back();
        upload(faces, piece.faces.data(), piece.faces.size(), sizeof(MeshVertex));
        upload(edges, piece.edges.data(), piece.edges.size(), sizeof(MeshVertex));
    }
}

void Renderer::setCamera(QOpenGLShaderProgram& program, const Frame& frame) const {
    // The clip planes move out with the camera's distance, to make the most of the depth buffer.
    constexpr double kClosestNearPlane = 0.05; // Metres.
    constexpr double kDistancePerNearPlane = 400;
    constexpr double kClosestFarPlane = 2000; // Metres.
    constexpr double kFarPlanePerDistance = 20;
    const Camera& camera = frame.camera;
    const Vec3 eye = camera.eye() - m_origin;
    QMatrix4x4 view;
    QMatrix4x4 projection;
    view.lookAt(toQt(eye), toQt(eye + camera.forward() * 100), toQt(camera.upwards()));
    projection.perspective(float(camera.fieldOfView), float(camera.width / camera.height),
                           float(std::max(kClosestNearPlane, camera.distance / kDistancePerNearPlane)),
                           float(kClosestFarPlane + kFarPlanePerDistance * camera.distance));
    program.bind();
    program.setUniformValue("view", view);
    program.setUniformValue("projection", projection);
    program.setUniformValue("section", float(frame.view.section - m_origin.y));
}

void Renderer::drawSolid(Buffer& buffer, GLenum primitive) {
    buffer.data.bind();
    m_solid.setAttributeBuffer(0, GL_FLOAT, offsetof(MeshVertex, position), 3, sizeof(MeshVertex));
    m_solid.setAttributeBuffer(1, GL_UNSIGNED_BYTE, offsetof(MeshVertex, colour), 4, sizeof(MeshVertex));
    m_solid.setAttributeBuffer(2, GL_FLOAT, offsetof(MeshVertex, node), 1, sizeof(MeshVertex));
    for (GLuint i = 0; i < 3; ++i) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 0);
    }
    constexpr float kEdgeLift = 0.3F; // Less than a stroke's 1, so that an anchor covers the edge that it is on.
    m_solid.setUniformValue("lift", primitive == GL_LINES ? kEdgeLift : 0.0F);
    glDrawArrays(primitive, 0, buffer.count);
}

void Renderer::drawLevel(const Frame& frame) {
    setCamera(m_solid, frame);
    m_solid.setUniformValue("selected", frame.selectedNode);
    m_solid.setUniformValue("grid", frame.view.grid ? 1.0F : 0.0F);
    if (!frame.view.backFaces) glEnable(GL_CULL_FACE);
    for (std::size_t i = 0; i < std::min(m_groups.size(), frame.groups.size()); ++i) {
        const Quat turn = frame.groups[i].rotation;
        QMatrix4x4 model;
        model.translate(toQt(frame.groups[i].toWorld(m_origin) - m_origin));
        model.rotate(QQuaternion(float(turn.w), float(turn.x), float(turn.y), float(turn.z)));
        m_solid.setUniformValue("model", model);
        drawSolid(m_groups[i].first, GL_TRIANGLES);
        drawSolid(m_groups[i].second, GL_LINES);
    }
    glDisable(GL_CULL_FACE);
    std::vector<MeshVertex> mannequin;
    for (const auto& [triangle, colour] : frame.mannequin)
        for (const Vec3 corner : {triangle.a, triangle.b, triangle.c})
            mannequin.push_back(vertexAt(corner - m_origin, colour));
    upload(m_scratch, mannequin.data(), mannequin.size(), sizeof(MeshVertex));
    m_solid.setUniformValue("model", QMatrix4x4());
    m_solid.setUniformValue("grid", 0.0F);
    drawSolid(m_scratch, GL_TRIANGLES);
}

void Renderer::drawStrokes(Buffer& buffer, float opacity, bool depthTested) {
    if (buffer.count == 0) return;
    if (depthTested)
        glEnable(GL_DEPTH_TEST);
    else
        glDisable(GL_DEPTH_TEST);
    buffer.data.bind();
    for (int i = 0; i < 3; ++i) {
        m_lines.setAttributeBuffer(i, GL_FLOAT, i * int(sizeof(Float3)), i == 2 ? 4 : 3, sizeof(StrokeRecord));
        glVertexAttribDivisor(GLuint(i), 1);
    }
    m_lines.setUniformValue("opacity", opacity);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, buffer.count);
}

void Renderer::draw(const Frame& frame) {
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glClearColor(float(kSkyColour.x), float(kSkyColour.y), float(kSkyColour.z), 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const QOpenGLVertexArrayObject::Binder layout(&m_layout);
    drawLevel(frame);

    setCamera(m_lines, frame);
    m_lines.setUniformValue("size", float(frame.camera.width), float(frame.camera.height));
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE);
    constexpr float kXrayOpacity = 0.45F; // Faint enough to read as being behind a wall.
    if (frame.view.xray) drawStrokes(m_staticStrokes, kXrayOpacity, false);
    drawStrokes(m_staticStrokes, 1, true);
    upload(m_scratch, frame.inScene);
    drawStrokes(m_scratch, 1, true);
    upload(m_scratch, frame.onTop);
    drawStrokes(m_scratch, 1, false);
}

} // namespace piton
