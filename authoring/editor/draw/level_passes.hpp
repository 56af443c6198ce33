// Draws the levels into a picture that is kept until something in it changes. The passes are: the sun's shadows, the
// meshes, ambient occlusion, and a finish with the sky.
#pragma once

#include "authoring/editor/draw/gpu_scene.hpp"
#include "authoring/editor/model/groundwork.hpp"
#include "authoring/editor/tools/picking.hpp"

namespace piton {

/// All that the picture depends on.
struct LevelShot {
    /// What the shadows depend on too.
    struct Setting {
        LevelState state;
        std::optional<std::pair<Vec3, Vec3>> section;
        Shading shading = Shading::Materials;
        bool backFaces = true;
        friend bool operator==(const Setting&, const Setting&) = default;
    };
    Setting setting;
    Camera camera;
    QSize pixels;
    bool grid = true;
    bool shadows = true;
    bool isDark = true;   ///< The sky follows the window's theme.
    bool isDraft = false; ///< Smaller, with fewer triangles, and with no shadows or occlusion.
    friend bool operator==(const LevelShot&, const LevelShot&) = default;
};

class LevelPasses : private QOpenGLExtraFunctions {
public:
    LevelPasses();
    bool isReady() const { return m_isReady; }

    void setWorld(std::shared_ptr<const Groundwork> world);
    Vec3 origin() const { return m_origin; }
    /// Fills the framebuffer's colour and depth, and leaves it bound.
    void draw(const LevelShot& shot, GLuint framebuffer);
    /// In the last picture.
    std::size_t trianglesDrawn() const { return m_trianglesDrawn; }

private:
    using ProgramFor = std::function<QOpenGLShaderProgram&(bool hasTexture)>;
    Lens lensOf(const Camera& camera, const LevelShot::Setting& setting) const;
    std::size_t drawMeshes(const Lens& lens, const LevelShot& shot, const ProgramFor& programFor);
    Camera sunFor(const Camera& camera) const;
    void drawShadows(const LevelShot& shot);
    void drawColours(const LevelShot& shot, bool hasShadows);
    void drawFinish(const LevelShot& shot, bool hasOcclusion);
    void coverTarget();

    bool m_isReady = true;
    std::shared_ptr<const Groundwork> m_world;
    Box m_bounds;
    Vec3 m_origin;
    std::vector<std::unique_ptr<GpuScene>> m_looks; ///< The level's, and then its neighbours'.
    std::unique_ptr<GpuScene> m_collision;          ///< Made when it is first shown.

    /// With or without shadows, and then textures. Software OpenGL pays for a branch that is not taken.
    std::array<std::array<QOpenGLShaderProgram, 2>, 2> m_level;
    QOpenGLShaderProgram m_shadow, m_occlusion, m_finish, m_present;
    QOpenGLVertexArrayObject m_noVertices;
    DrawTarget m_shadows{DrawTarget::ShadowDepth};
    DrawTarget m_colours{DrawTarget::ColoursAndDepth};
    DrawTarget m_occluded{DrawTarget::Colours};
    DrawTarget m_finished{DrawTarget::Colours};

    std::optional<LevelShot> m_shown;
    std::optional<LevelShot::Setting> m_shadowSetting;
    Camera m_sun;
    std::size_t m_trianglesDrawn = 0;
};

} // namespace piton
