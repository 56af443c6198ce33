// Draws the viewport with OpenGL 3.3. Use it only while its context is current.
#pragma once
#include "authoring/editor/model/level_mesh.hpp"
#include "authoring/editor/tools/picking.hpp"

#include <QOpenGLBuffer>
#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

namespace piton {

/// What changes from frame to frame. The renderer itself keeps the level's mesh and the static sketch.
struct Frame {
    /// Matches no vertex, not even the -1 of those that cannot be selected.
    static constexpr float kNoSelectedNode = -2;

    Camera camera;
    ViewOptions view;
    std::vector<Transform> groups; ///< How far each of the level's groups has moved from its rest pose.
    float selectedNode = kNoSelectedNode;
    std::vector<std::pair<Triangle, Colour>> mannequin;
    Sketch inScene; ///< Depth-tested.
    Sketch onTop;
};

class Renderer : private QOpenGLExtraFunctions {
public:
    Renderer();
    bool isReady() const { return m_solid.isLinked() && m_lines.isLinked(); }

    void setLevel(const LevelMesh& mesh);
    void setSketch(const Sketch& sketch) { upload(m_staticStrokes, sketch); }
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
    void drawStrokes(Buffer& buffer, float opacity, bool depthTested);

    QOpenGLShaderProgram m_solid, m_lines;
    QOpenGLVertexArrayObject m_layout;
    std::vector<std::pair<Buffer, Buffer>> m_groups; // Faces and edges.
    Buffer m_staticStrokes;
    Buffer m_scratch; ///< Filled again for each draw.
    Vec3 m_origin;
};

} // namespace piton
