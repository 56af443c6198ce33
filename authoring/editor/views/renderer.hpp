// OpenGL 3.3. Use it only while its context is current.
#pragma once
#include "authoring/editor/model/level_mesh.hpp"
#include "authoring/editor/tools/picking.hpp"

#include <QOpenGLBuffer>
#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

namespace piton {

/// All that one frame shows, but the level and the sketch that stay from frame to frame.
struct Frame {
    Camera camera;
    ViewOptions view;
    std::vector<Transform> groups; ///< How far each has moved from its rest.
    float selectedNode = -2;
    std::vector<std::pair<Triangle, Colour>> figure;
    Sketch inScene, onTop;
};

class Renderer : private QOpenGLExtraFunctions {
public:
    Renderer();
    bool isReady() const { return m_solid.isLinked() && m_lines.isLinked(); }

    void setLevel(const LevelMesh& mesh);
    void setSketch(const Sketch& sketch) { upload(m_kept, sketch); }
    void draw(const Frame& frame);

private:
    struct Buffer {
        QOpenGLBuffer data;
        int count = 0;
    };
    void upload(Buffer& buffer, const void* bytes, std::size_t count, std::size_t size);
    void upload(Buffer& buffer, const Sketch& sketch);
    void setCamera(QOpenGLShaderProgram& program, const Frame& frame) const;
    void drawSolid(Buffer& buffer, GLenum primitive);
    void drawLevel(const Frame& frame);
    void drawStrokes(Buffer& buffer, float opacity, bool hidden);

    QOpenGLShaderProgram m_solid, m_lines;
    QOpenGLVertexArrayObject m_layout;
    std::vector<std::pair<Buffer, Buffer>> m_groups; // Faces and edges.
    Buffer m_kept, m_passing;
    Vec3 m_origin;
};

} // namespace piton
