#include "authoring/editor/draw/level_passes.hpp"

namespace piton {
namespace {

constexpr int kShadowPixels = 2048;
/// As in common.glsl.
constexpr Vec3 kTowardsSun{0.52, 0.74, 0.43};

QSize sizeOfShot(const LevelShot& shot) {
    return shot.isDraft ? shot.pixels / 2 : shot.pixels;
}

} // namespace

LevelPasses::LevelPasses() {
    initializeOpenGLFunctions();
    m_noVertices.create();
    const QStringList meshes{"section.glsl", "level.vert"};
    for (const bool shadows : {false, true})
        for (const bool textures : {false, true}) {
            const QByteArray defines =
                QByteArray(shadows ? "#define SHADOWS\n" : "") + (textures ? "#define TEXTURES\n" : "");
            m_isReady = m_isReady && buildProgram(m_level[shadows][textures], meshes, {"level.frag"}, defines);
        }
    m_isReady = m_isReady && buildProgram(m_shadow, meshes, {"shadow.frag"}) &&
                buildProgram(m_occlusion, {"screen.vert"}, {"depth.glsl", "occlusion.frag"}) &&
                buildProgram(m_finish, {"screen.vert"}, {"depth.glsl", "finish.frag"}) &&
                buildProgram(m_present, {"screen.vert"}, {"present.frag"});
}

void LevelPasses::setWorld(std::shared_ptr<const Groundwork> world) {
    m_looks.clear();
    m_collision.reset();
    m_shown.reset();
    m_shadowSetting.reset();
    m_world = std::move(world);
    m_bounds = m_world->terrain->level.bounds;
    constexpr double kOriginStepsPerMetre = 0.1; // A multiple of 10 m, so that the drawn grid is on whole metres.
    m_origin = rounded(m_bounds.centre(), kOriginStepsPerMetre);
    m_looks.push_back(std::make_unique<GpuScene>(m_world->scene, m_world->terrain->level));
    for (const Neighbour& neighbour : m_world->neighbours) {
        m_looks.push_back(std::make_unique<GpuScene>(neighbour.scene, neighbour.tile.terrain->level));
        m_bounds.add(neighbour.tile.terrain->level.bounds);
    }
}

Lens LevelPasses::lensOf(const Camera& camera, const LevelShot::Setting& setting) const {
    return {camera, m_origin,
            setting.section ? std::optional(Box{setting.section->first, setting.section->second}) : std::nullopt};
}

std::size_t LevelPasses::drawMeshes(const Lens& lens, const LevelShot& shot, const ProgramFor& programFor) {
    const LevelShot::Setting& setting = shot.setting;
    glEnable(GL_DEPTH_TEST);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    enableSection(*this, setting.section.has_value());
    if (!setting.backFaces) glEnable(GL_CULL_FACE);
    std::size_t triangles = 0;
    if (setting.shading == Shading::Collision) {
        const Level& level = m_world->terrain->level;
        if (!m_collision) m_collision = std::make_unique<GpuScene>(sceneOfCollision(level), level);
        triangles = m_collision->draw(lens, setting.state, shot.isDraft, programFor);
    } else {
        for (std::size_t i = 0; i < m_looks.size(); ++i)
            triangles += m_looks[i]->draw(lens, i == 0 ? setting.state : LevelState{setting.state.clock}, shot.isDraft,
                                          programFor);
    }
    glDisable(GL_CULL_FACE);
    enableSection(*this, false);
    return triangles;
}

/// The shadows cover the world, or the part round the camera's target if that is much smaller. Its size and place go in
/// steps, so that most moves of the camera keep them.
Camera LevelPasses::sunFor(const Camera& camera) const {
    constexpr double kLeastShadowRadius = 24; // Metres.
    const double whole = length(m_bounds.size()) / 2 + 1;
    const double near = std::exp2(std::ceil(std::log2(std::max(kLeastShadowRadius, 2 * camera.distance))));
    const Vec3 centre = near < whole ? rounded(camera.target, 4 / near) : m_bounds.centre();
    Camera sun{.width = kShadowPixels, .height = kShadowPixels};
    sun.lookFrom(centre + kTowardsSun, centre);
    sun.distance = std::min(near, whole) * sun.focalLength() / (sun.height / 2);
    sun.orthographicDepth = whole + distance(centre, m_bounds.centre());
    return sun;
}

void LevelPasses::drawShadows(const LevelShot& shot) {
    const Camera sun = sunFor(shot.camera);
    LevelShot::Setting setting = shot.setting;
    setting.state.isNodeSelected.clear();
    if (sun == m_sun && m_shadowSetting == setting) return;
    m_sun = sun;
    m_shadowSetting = setting;
    m_shadows.begin({kShadowPixels, kShadowPixels});
    const Lens lens = lensOf(m_sun, setting);
    lens.applyTo(m_shadow);
    drawMeshes(lens, shot, [&](bool /*hasTexture*/) -> QOpenGLShaderProgram& { return m_shadow; });
}

void LevelPasses::drawColours(const LevelShot& shot, bool hasShadows) {
    m_colours.begin(sizeOfShot(shot));
    m_shadows.bindDepth(1);
    const Lens lens = lensOf(shot.camera, shot.setting);
    const Lens sun = lensOf(m_sun, shot.setting);
    for (QOpenGLShaderProgram& program : m_level[hasShadows]) {
        lens.applyTo(program);
        program.setUniformValue("shadows", 1);
        program.setUniformValue("toShadow", sun.projection * sun.view);
        program.setUniformValue("shadowTexelMetres", float(m_sun.distance / m_sun.focalLength()));
        program.setUniformValue("isClay", shot.setting.shading == Shading::Clay);
        program.setUniformValue("hasGrid", shot.grid);
    }
    m_trianglesDrawn = drawMeshes(lens, shot, [&](bool hasTexture) -> QOpenGLShaderProgram& {
        m_level[hasShadows][hasTexture].bind();
        return m_level[hasShadows][hasTexture];
    });
}

void LevelPasses::coverTarget() {
    const QOpenGLVertexArrayObject::Binder layout(&m_noVertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void LevelPasses::drawFinish(const LevelShot& shot, bool hasOcclusion) {
    const Lens lens = lensOf(shot.camera, shot.setting);
    glDisable(GL_DEPTH_TEST);
    if (hasOcclusion) {
        m_occluded.begin(shot.pixels / 2);
        m_colours.bindDepth(0);
        lens.applyTo(m_occlusion);
        coverTarget();
    }
    m_finished.begin(sizeOfShot(shot));
    m_colours.bindDepth(0);
    m_colours.bindColours(1);
    m_occluded.bindColours(2);
    lens.applyTo(m_finish);
    m_finish.setUniformValue("colours", 1);
    m_finish.setUniformValue("occlusion", 2);
    m_finish.setUniformValue("hasOcclusion", hasOcclusion);
    m_finish.setUniformValue("creaseStrength", shot.setting.shading == Shading::Materials ? 0.16F : 0.4F);
    m_finish.setUniformValue("zenith", toQt(shot.isDark ? Colour{0.16, 0.27, 0.45} : Colour{0.4, 0.6, 0.88}));
    m_finish.setUniformValue("horizon", toQt(shot.isDark ? Colour{0.4, 0.45, 0.52} : Colour{0.82, 0.86, 0.9}));
    coverTarget();
}

void LevelPasses::draw(const LevelShot& shot, GLuint framebuffer) {
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LEQUAL);
    glDisable(GL_BLEND);
    if (m_shown != shot) {
        const bool isFine = shot.shadows && !shot.isDraft;
        if (isFine) drawShadows(shot);
        drawColours(shot, isFine);
        drawFinish(shot, isFine);
        m_shown = shot;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, shot.pixels.width(), shot.pixels.height());
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    m_finished.bindColours(1);
    m_colours.bindDepth(0);
    m_present.bind();
    m_present.setUniformValue("colours", 1);
    m_present.setUniformValue("slack", shot.isDraft ? 1.0F : 0.0F);
    coverTarget();
    glDepthFunc(GL_LEQUAL);
}

} // namespace piton
