#include "authoring/editor/draw/gpu_scene.hpp"

namespace piton {
namespace {

/// The shaders' location of an instance's first column. The other three, and its tint, follow.
constexpr GLuint kFirstInstanceAttribute = 4;

Box boundsInLevel(const Box& box, const Affine& world) {
    const auto spread = [](const Vec3& axis, double half) {
        return Vec3{std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)} * half;
    };
    const Vec3 half = box.size() / 2;
    const Vec3 extent = spread(world.x, half.x) + spread(world.y, half.y) + spread(world.z, half.z);
    return {world.point(box.centre()) - extent, world.point(box.centre()) + extent};
}

bool isFlagged(const std::vector<bool>& flags, std::optional<std::uint32_t> node) {
    return node && *node < flags.size() && flags[*node];
}

/// What covers only a few pixels is not missed while the camera moves.
bool isSpeck(const Lens& lens, const Box& box) {
    constexpr double kFewestDraftPixels = 8;
    const double depth = std::max(1.0, lens.axes.toView(box.centre()).z);
    return length(box.size()) * lens.axes.pixelsPerMetre(depth) < kFewestDraftPixels;
}

const void* asOffset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr): OpenGL takes offsets so.
}

} // namespace

GpuScene::GpuScene(const RenderScene& scene, const Level& level) : m_level(level) {
    initializeOpenGLFunctions();
    m_layout.create();
    m_instances.create();
    const QOpenGLVertexArrayObject::Binder layout(&m_layout);
    for (const RenderScene::Mesh& source : scene.meshes) {
        Mesh& mesh = m_meshes.emplace_back(
            Mesh{{{}, {}, source.chunks, source.instances, source.texture, source.isUnlit, source.hasHoles}});
        mesh.vertices.create();
        mesh.vertices.bind();
        glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(std::span(source.vertices).size_bytes()), source.vertices.data(),
                     GL_STATIC_DRAW);
        mesh.indices.create();
        mesh.indices.bind();
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, GLsizeiptr(std::span(source.indices).size_bytes()), source.indices.data(),
                     GL_STATIC_DRAW);
    }
}

GpuScene::~GpuScene() {
    for (const auto& [index, texture] : m_textures) glDeleteTextures(1, &texture);
}

GLuint GpuScene::textureOf(int index) {
    const auto [entry, isNew] = m_textures.try_emplace(index);
    if (!isNew) return entry->second;
    const Texture& texture = m_level.model->textures[std::size_t(index)];
    glGenTextures(1, &entry->second);
    glBindTexture(GL_TEXTURE_2D, entry->second);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture.width, texture.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texture.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    return entry->second;
}

void GpuScene::bind(Mesh& mesh, QOpenGLShaderProgram& program) {
    program.setUniformValue("hasTexture", mesh.source.texture >= 0);
    program.setUniformValue("hasHoles", mesh.source.hasHoles);
    program.setUniformValue("isUnlit", mesh.source.isUnlit);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, mesh.source.texture >= 0 ? textureOf(mesh.source.texture) : 0);
    mesh.indices.bind();
    mesh.vertices.bind();
    program.setAttributeBuffer(0, GL_FLOAT, offsetof(SceneVertex, position), 3, sizeof(SceneVertex));
    program.setAttributeBuffer(1, GL_FLOAT, offsetof(SceneVertex, normal), 3, sizeof(SceneVertex));
    program.setAttributeBuffer(2, GL_FLOAT, offsetof(SceneVertex, uv), 2, sizeof(SceneVertex));
    program.setAttributeBuffer(3, GL_UNSIGNED_BYTE, offsetof(SceneVertex, colour), 3, sizeof(SceneVertex));
    m_instances.bind();
    for (GLuint i = 0; i <= 4; ++i) {
        glVertexAttribPointer(kFirstInstanceAttribute + i, i < 4 ? 3 : 4, GL_FLOAT, GL_FALSE, sizeof(InstanceRecord),
                              asOffset(i * sizeof(Float3)));
        glVertexAttribDivisor(kFirstInstanceAttribute + i, 1);
    }
    for (GLuint i = 0; i <= kFirstInstanceAttribute + 4; ++i) glEnableVertexAttribArray(i);
}

std::size_t GpuScene::drawInstances(const std::vector<InstanceRecord>& records, RenderScene::Range range,
                                    bool isMirrored) {
    if (records.empty()) return 0;
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(std::span(records).size_bytes()), records.data(), GL_STREAM_DRAW);
    glFrontFace(isMirrored ? GL_CW : GL_CCW);
    glDrawElementsInstanced(GL_TRIANGLES, GLsizei(range.count), GL_UNSIGNED_INT,
                            asOffset(range.first * sizeof(std::uint32_t)), GLsizei(records.size()));
    return records.size() * range.count / 3;
}

std::size_t GpuScene::draw(const Lens& lens, const LevelState& state, bool isDraft,
                           const std::function<QOpenGLShaderProgram&(bool hasTexture)>& programFor) {
    const QOpenGLVertexArrayObject::Binder layout(&m_layout);
    std::vector<Affine> moved;
    std::vector<bool> isBent; // Those are drawn as figures.
    for (const Group& group : m_level.groups) {
        moved.push_back(Affine::from(m_level.poseAt(group, state.clock) * inverse(group.rest)));
        isBent.push_back(state.clock > 0 && m_level.skinOf(group.body));
    }
    std::size_t triangles = 0;
    for (Mesh& mesh : m_meshes) {
        bool isBound = false;
        for (const RenderScene::Chunk& chunk : mesh.source.chunks) {
            std::array<std::vector<InstanceRecord>, 2> byMirror;
            for (const RenderScene::Instance& instance : mesh.source.instances) {
                const Affine world = moved[instance.group] * instance.world;
                const Box bounds = boundsInLevel(chunk.bounds, world);
                if (isFlagged(state.isNodeHidden, instance.node) || isBent[instance.group] || !lens.sees(bounds) ||
                    (isDraft && isSpeck(lens, bounds)))
                    continue;
                byMirror[world.determinant() < 0].push_back(
                    {{narrowed(world.x), narrowed(world.y), narrowed(world.z), narrowed(world.origin - lens.origin)},
                     narrowed(instance.colour),
                     float(isFlagged(state.isNodeSelected, instance.node))});
            }
            if (byMirror[0].empty() && byMirror[1].empty()) continue;
            if (!std::exchange(isBound, true)) bind(mesh, programFor(mesh.source.texture >= 0));
            for (const bool isMirrored : {false, true})
                triangles +=
                    drawInstances(byMirror[isMirrored], isDraft ? chunk.draftIndices : chunk.indices, isMirrored);
        }
    }
    return triangles;
}

} // namespace piton
