// A render scene in the GPU's memory, drawn with instancing and culling.
#pragma once

#include "authoring/editor/draw/gpu.hpp"
#include "authoring/editor/model/render_scene.hpp"

#include <QOpenGLBuffer>
#include <QOpenGLVertexArrayObject>

namespace piton {

/// The state of a level that changes how it looks.
struct LevelState {
    double clock = 0;
    std::vector<bool> isNodeHidden, isNodeSelected; ///< By index; they may be shorter than the level's nodes.
    friend bool operator==(const LevelState&, const LevelState&) = default;
};

class GpuScene : private QOpenGLExtraFunctions {
public:
    /// Borrows the level.
    GpuScene(const RenderScene& scene, const Level& level);
    GpuScene(const GpuScene&) = delete;
    GpuScene& operator=(const GpuScene&) = delete;
    ~GpuScene();

    /// `programFor` binds the program for a mesh with or without a texture. Gives the number of triangles drawn.
    std::size_t draw(const Lens& lens, const LevelState& state, bool isDraft,
                     const std::function<QOpenGLShaderProgram&(bool hasTexture)>& programFor);

private:
    struct Mesh {
        RenderScene::Mesh source; ///< Without its vertices and indices.
        QOpenGLBuffer vertices{QOpenGLBuffer::VertexBuffer};
        QOpenGLBuffer indices{QOpenGLBuffer::IndexBuffer};
    };
    struct InstanceRecord {
        std::array<Float3, 4> columns;
        Float3 colour;
        float isSelected;
    };

    GLuint textureOf(int index);
    void bind(Mesh& mesh, QOpenGLShaderProgram& program);
    std::size_t drawInstances(const std::vector<InstanceRecord>& records, RenderScene::Range range, bool isMirrored);

    const Level& m_level;
    std::vector<Mesh> m_meshes;
    std::map<int, GLuint> m_textures;
    QOpenGLBuffer m_instances;
    QOpenGLVertexArrayObject m_layout;
};

} // namespace piton
