#include "authoring/editor/draw/renderer.hpp"

#include <QImage>

namespace piton {
namespace {

struct StrokeRecord {
    Float3 a, b, colour;
    float width;
};

struct CornerRecord {
    Float3 position, colour, normal;
    std::array<float, 2> uv;
};

} // namespace

Renderer::Renderer() {
    initializeOpenGLFunctions();
    m_layout.create();
    m_isReady = buildProgram(m_figures, {"section.glsl", "figure.vert"}, {"figure.frag"}) &&
                buildProgram(m_strokes, {"section.glsl", "stroke.vert"}, {"stroke.frag"});
    const QString driver(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
    for (const char* name : {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"})
        m_isSoftware = m_isSoftware || driver.contains(name);
}

void Renderer::setWorld(const std::shared_ptr<const Groundwork>& world) {
    constexpr std::size_t kHeavyTriangles = 3'000'000; // About where a laptop's graphics stop being smooth.
    m_passes.setWorld(world);
    m_isHeavy = world->scene.triangles > kHeavyTriangles;
}

void Renderer::setMarks(const Sketch& sketch, const FigureMesh& paint) {
    upload(m_staticStrokes, sketch);
    upload(m_paint, paint);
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
        records.push_back(
            {narrowed(s.a - m_passes.origin()), narrowed(s.b - m_passes.origin()), narrowed(s.colour), s.width});
    upload(buffer, records.data(), records.size(), sizeof(StrokeRecord));
}

void Renderer::upload(Buffer& buffer, const FigureMesh& triangles) {
    std::vector<CornerRecord> records;
    records.reserve(3 * triangles.size());
    buffer.stretches.clear();
    for (const FigureFace& face : triangles) {
        const Vec3 normal = unit(face.triangle.areaNormal(), kUp);
        const FaceFinish finish = face.finish.value_or(FaceFinish{{normal, normal, normal}});
        if (buffer.stretches.empty() || buffer.stretches.back().second != finish.image)
            buffer.stretches.emplace_back(int(records.size()), finish.image);
        const std::array corners{face.triangle.a, face.triangle.b, face.triangle.c};
        for (std::size_t i = 0; i < corners.size(); ++i)
            records.push_back({narrowed(corners[i] - m_passes.origin()), narrowed(face.colour),
                               narrowed(finish.normals[i]), finish.uvs[i]});
    }
    upload(buffer, records.data(), records.size(), sizeof(CornerRecord));
}

void Renderer::bindImage(const std::shared_ptr<const SkinImage>& image) {
    m_figures.setUniformValue("hasImage", image != nullptr);
    if (!image) return;
    // Only this list still holds the images of a character that is no longer shown.
    std::erase_if(m_images, [](const auto& entry) { return entry.first.use_count() == 1; });
    std::unique_ptr<QOpenGLTexture>& texture = m_images[image];
    if (!texture) {
        texture = std::make_unique<QOpenGLTexture>(
            QImage(image->pixels.data(), int(image->width), int(image->height), QImage::Format_RGBA8888));
        texture->setMinMagFilters(QOpenGLTexture::LinearMipMapNearest, QOpenGLTexture::Linear);
    }
    texture->bind(0);
}

void Renderer::drawTriangles(Buffer& buffer, float opacity, float lift) {
    if (buffer.count == 0) return;
    buffer.data.bind();
    for (int i = 0; i < 4; ++i) {
        m_figures.setAttributeBuffer(i, GL_FLOAT, i * int(sizeof(Float3)), i < 3 ? 3 : 2, sizeof(CornerRecord));
        glEnableVertexAttribArray(GLuint(i));
        glVertexAttribDivisor(GLuint(i), 0);
    }
    m_figures.setUniformValue("opacity", opacity);
    m_figures.setUniformValue("lift", lift);
    for (std::size_t i = 0; i < buffer.stretches.size(); ++i) {
        const auto& [first, image] = buffer.stretches[i];
        bindImage(image);
        glDrawArrays(GL_TRIANGLES, first,
                     (i + 1 < buffer.stretches.size() ? buffer.stretches[i + 1].first : buffer.count) - first);
    }
    glDisableVertexAttribArray(3);
}

void Renderer::drawStrokes(Buffer& buffer, float opacity, float rim) {
    if (buffer.count == 0) return;
    buffer.data.bind();
    for (int i = 0; i < 3; ++i) {
        m_strokes.setAttributeBuffer(i, GL_FLOAT, i * int(sizeof(Float3)), i == 2 ? 4 : 3, sizeof(StrokeRecord));
        glEnableVertexAttribArray(GLuint(i));
        glVertexAttribDivisor(GLuint(i), 1);
    }
    m_strokes.setUniformValue("opacity", opacity);
    m_strokes.setUniformValue("rim", rim);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, buffer.count);
}

void Renderer::draw(const Frame& frame, GLuint framebuffer) {
    constexpr float kXrayOpacity = 0.45F; // Faint enough to read as being behind a wall.
    constexpr float kPaintOpacity = 0.5F;
    constexpr float kPaintLift = 2; // A navmesh follows the ground only roughly.
    // A dark rim keeps an anchor readable on art of its own colour.
    constexpr float kRimOpacity = 0.55F;
    constexpr float kRimPixels = 2;
    m_passes.draw(frame.shot, framebuffer);
    const auto& section = frame.shot.setting.section;
    const Lens lens(frame.shot.camera, m_passes.origin(),
                    section ? std::optional(Box{section->first, section->second}) : std::nullopt);
    const QOpenGLVertexArrayObject::Binder layout(&m_layout);
    const Lens uncut(frame.shot.camera, m_passes.origin(), {});
    uncut.applyTo(m_figures);
    upload(m_scratch, frame.figures);
    drawTriangles(m_scratch, 1, 0);

    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE);
    enableSection(*this, section.has_value());
    lens.applyTo(m_figures);
    drawTriangles(m_paint, kPaintOpacity, kPaintLift);
    lens.applyTo(m_strokes);
    m_strokes.setUniformValue("size", float(frame.shot.camera.width), float(frame.shot.camera.height));
    glDisable(GL_DEPTH_TEST);
    if (frame.xray) drawStrokes(m_staticStrokes, kXrayOpacity);
    glEnable(GL_DEPTH_TEST);
    if (!frame.shot.isDraft) drawStrokes(m_staticStrokes, kRimOpacity, kRimPixels);
    drawStrokes(m_staticStrokes, 1);
    upload(m_scratch, frame.inScene);
    drawStrokes(m_scratch, 1);

    enableSection(*this, false);
    uncut.applyTo(m_strokes);
    glDisable(GL_DEPTH_TEST);
    upload(m_scratch, frame.onTop);
    drawStrokes(m_scratch, kRimOpacity, kRimPixels);
    drawStrokes(m_scratch, 1);
}

} // namespace piton
