// What the passes share: programs, textures to draw into, and the camera's matrices. Use them only while their OpenGL
// context is current.
#pragma once

#include "authoring/render/camera.hpp"

#include <QMatrix4x4>
#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>
#include <optional>

namespace piton {

inline QVector3D toQt(Vec3 v) {
    return {float(v.x), float(v.y), float(v.z)};
}

/// Each stage is the files in the `shaders` folder with these names, one after the other.
bool buildProgram(QOpenGLShaderProgram& program, const QStringList& vertex, const QStringList& fragment,
                  const QByteArray& defines = {});

/// A point of view. All positions on the GPU are from `origin`, which keeps floats precise kilometres from zero.
struct Lens {
    Lens(const Camera& camera, Vec3 from, std::optional<Box> box);

    /// Binds the program, and gives it the matrices and the section.
    void applyTo(QOpenGLShaderProgram& program) const;
    /// Whether any of a box, in level space, may be seen.
    bool sees(const Box& box) const;

    Camera::Axes axes;
    Vec3 origin;
    std::optional<Box> section;
    QMatrix4x4 view, projection;
};

/// Turns the six planes of the section box on or off.
void enableSection(QOpenGLExtraFunctions& gl, bool isOn);

/// A framebuffer whose colour and depth are textures.
class DrawTarget : private QOpenGLExtraFunctions {
public:
    enum Parts : std::uint8_t { Colours, ColoursAndDepth, ShadowDepth };

    explicit DrawTarget(Parts parts);
    DrawTarget(const DrawTarget&) = delete;
    DrawTarget& operator=(const DrawTarget&) = delete;
    ~DrawTarget();

    /// What is drawn next goes here.
    void begin(QSize size);
    void bindColours(GLuint unit);
    void bindDepth(GLuint unit);

private:
    void allocate(GLuint texture, GLenum attachment);

    Parts m_parts;
    QSize m_size;
    GLuint m_framebuffer = 0;
    GLuint m_colours = 0;
    GLuint m_depth = 0;
};

} // namespace piton
