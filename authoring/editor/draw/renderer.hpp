// Draws the viewport with OpenGL 3.3: the levels, and over them paint, characters and strokes.
#pragma once

#include "authoring/editor/draw/level_passes.hpp"
#include "authoring/render/figure.hpp"

#include <QOpenGLTexture>

namespace piton {

/// What changes from frame to frame. The renderer itself keeps the levels, the paint and the static sketch.
struct Frame {
    LevelShot shot;
    bool xray = false;

    FigureMesh figures;
    Sketch inScene; ///< Depth-tested.
    Sketch onTop;
};

class Renderer : private QOpenGLExtraFunctions {
public:
    Renderer();
    bool isReady() const { return m_isReady && m_passes.isReady(); }
    /// Whether it needs drafts to keep up with a moving camera.
    bool isSlow() const { return m_isSoftware || m_isHeavy; }
    std::size_t trianglesDrawn() const { return m_passes.trianglesDrawn(); }

    void setWorld(const std::shared_ptr<const Groundwork>& world);
    void setMarks(const Sketch& sketch, const FigureMesh& paint);
    void draw(const Frame& frame, GLuint framebuffer);

private:
    struct Buffer {
        QOpenGLBuffer data;
        int count = 0;
        /// For triangles: the first corner of each stretch that has one image.
        std::vector<std::pair<int, std::shared_ptr<const SkinImage>>> stretches{};
    };

    void upload(Buffer& buffer, const void* bytes, std::size_t count, std::size_t size);
    void upload(Buffer& buffer, const Sketch& sketch);
    void upload(Buffer& buffer, const FigureMesh& triangles);
    void bindImage(const std::shared_ptr<const SkinImage>& image);
    void drawTriangles(Buffer& buffer, float opacity, float lift);
    void drawStrokes(Buffer& buffer, float opacity, float rim = 0);

    LevelPasses m_passes;
    QOpenGLShaderProgram m_figures, m_strokes;
    QOpenGLVertexArrayObject m_layout;
    Buffer m_staticStrokes, m_paint;
    Buffer m_scratch; ///< Filled again for each draw.
    std::map<std::shared_ptr<const SkinImage>, std::unique_ptr<QOpenGLTexture>> m_images;
    bool m_isReady = false;
    bool m_isSoftware = false;
    bool m_isHeavy = false;
};

} // namespace piton
