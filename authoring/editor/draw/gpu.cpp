#include "authoring/editor/draw/gpu.hpp"
#include "runtime/document/rounding.hpp"

#include <QFile>

/// A static library's resources must be asked for, and from outside any namespace.
static void linkPitonShaders() {
    Q_INIT_RESOURCE(shaders);
}

namespace piton {
namespace {

QByteArray shaderSource(const QStringList& names, const QByteArray& defines) {
    QByteArray source = "#version 330 core\n" + defines;
    for (const QString& name : QStringList{"common.glsl"} + names)
        if (QFile file(":/shaders/" + name); file.open(QIODevice::ReadOnly)) source += file.readAll();
    return source;
}

} // namespace

bool buildProgram(QOpenGLShaderProgram& program, const QStringList& vertex, const QStringList& fragment,
                  const QByteArray& defines) {
    linkPitonShaders();
    return program.addShaderFromSourceCode(QOpenGLShader::Vertex, shaderSource(vertex, defines)) &&
           program.addShaderFromSourceCode(QOpenGLShader::Fragment, shaderSource(fragment, defines)) && program.link();
}

Lens::Lens(const Camera& camera, Vec3 from, std::optional<Box> box) : axes(camera.axes()), origin(from), section(box) {
    // The clip planes move out with the camera's distance, to make the most of the depth buffer.
    constexpr double kClosestNearPlane = 0.05; // Metres.
    constexpr double kDistancePerNearPlane = 150;
    constexpr double kClosestFarPlane = 2000; // Metres.
    constexpr double kFarPlanePerDistance = 20;
    const Vec3 eye = axes.eye - origin;
    view.lookAt(toQt(eye), toQt(eye + axes.forward * 100), toQt(axes.upwards));
    if (camera.isOrthographic()) {
        const auto right = float(camera.width / 2 / axes.pixelsPerMetre(0));
        const auto top = float(camera.height / 2 / axes.pixelsPerMetre(0));
        projection.ortho(-right, right, -top, top, float(camera.distance),
                         float(camera.distance + 2 * camera.orthographicDepth));
        return;
    }
    projection.perspective(float(camera.fieldOfView), float(camera.width / camera.height),
                           float(std::max(kClosestNearPlane, camera.distance / kDistancePerNearPlane)),
                           float(kClosestFarPlane + kFarPlanePerDistance * camera.distance));
}

void Lens::applyTo(QOpenGLShaderProgram& program) const {
    program.bind();
    program.setUniformValue("view", view);
    program.setUniformValue("projection", projection);
    program.setUniformValue("unproject", projection.inverted());
    program.setUniformValue("isOrthographic", axes.fixedDepth > 0);
    // Mesa's software driver cuts by the planes even while they are off, so with no section they lie far out.
    const Box box = section.value_or(Box::around(origin, 10 * kFarthestPlace));
    program.setUniformValue("sectionLow", toQt(box.low - origin));
    program.setUniformValue("sectionHigh", toQt(box.high - origin));
}

bool Lens::sees(const Box& box) const {
    if (section && !section->meets(box)) return false;
    const Vec3 half = box.size() / 2;
    const Vec3 offset = box.centre() - axes.eye;
    const auto isBeyond = [&](const Vec3& outward, double limit) {
        const double extent =
            std::abs(outward.x) * half.x + std::abs(outward.y) * half.y + std::abs(outward.z) * half.z;
        return dot(offset, outward) - extent > limit;
    };
    for (const auto& [side, pixels] : {std::pair{axes.right, axes.width},
                                       {-axes.right, axes.width},
                                       {axes.upwards, axes.height},
                                       {-axes.upwards, axes.height}}) {
        const double slope = pixels / 2 / axes.focalLength;
        if (axes.fixedDepth > 0 ? isBeyond(side, slope * axes.fixedDepth) : isBeyond(side - axes.forward * slope, 0))
            return false;
    }
    return true;
}

void enableSection(QOpenGLExtraFunctions& gl, bool isOn) {
    constexpr GLenum kSides = 6;
    for (GLenum side = 0; side < kSides; ++side) {
        if (isOn)
            gl.glEnable(GL_CLIP_DISTANCE0 + side);
        else
            gl.glDisable(GL_CLIP_DISTANCE0 + side);
    }
}

DrawTarget::DrawTarget(Parts parts) : m_parts(parts) {
    initializeOpenGLFunctions();
    glGenFramebuffers(1, &m_framebuffer);
    glGenTextures(1, &m_colours);
    glGenTextures(1, &m_depth);
}

DrawTarget::~DrawTarget() {
    glDeleteFramebuffers(1, &m_framebuffer);
    glDeleteTextures(1, &m_colours);
    glDeleteTextures(1, &m_depth);
}

void DrawTarget::allocate(GLuint texture, GLenum attachment) {
    const bool isDepth = attachment == GL_DEPTH_ATTACHMENT;
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, isDepth ? GL_DEPTH_COMPONENT32F : GL_RGBA8, m_size.width(), m_size.height(), 0,
                 isDepth ? GL_DEPTH_COMPONENT : GL_RGBA, isDepth ? GL_FLOAT : GL_UNSIGNED_BYTE, nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, isDepth && m_parts != ShadowDepth ? GL_NEAREST : GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    if (m_parts == ShadowDepth) glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    glBindTexture(GL_TEXTURE_2D, 0);
}

void DrawTarget::begin(QSize size) {
    glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffer);
    size = size.expandedTo({1, 1});
    glViewport(0, 0, size.width(), size.height());
    if (std::exchange(m_size, size) == size) return;
    if (m_parts != Colours) allocate(m_depth, GL_DEPTH_ATTACHMENT);
    if (m_parts != ShadowDepth) {
        allocate(m_colours, GL_COLOR_ATTACHMENT0);
        return;
    }
    const GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
    glReadBuffer(none);
}

void DrawTarget::bindColours(GLuint unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, m_colours);
}

void DrawTarget::bindDepth(GLuint unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, m_depth);
}

} // namespace piton
