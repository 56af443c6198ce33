#include "authoring/editor/views/viewport.hpp"

#include "authoring/editor/views/theme.hpp"
#include "authoring/editor/views/window_parts.hpp"
#include "authoring/render/ghost.hpp"

#include <QGuiApplication>
#include <QOpenGLContext>

namespace piton {
namespace {

QLabel* floatingLabel(QWidget* parent, const char* name) {
    auto* label = new QLabel(parent);
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setAttribute(Qt::WA_TransparentForMouseEvents);
    label->setStyleSheet("background: #14181e; color: #eee; padding: 6px; border: 1px solid #555;");
    label->hide();
    return label;
}

} // namespace

QSurfaceFormat viewportFormat() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    return format;
}

QString whyNoOpenGl() {
    // These two platforms make a context when asked, and then crash on showing it.
    const QString platform = QGuiApplication::platformName();
    QOpenGLContext context;
    context.setFormat(viewportFormat());
    if (platform != "offscreen" && platform != "minimal" && context.create() &&
        context.format().version() >= std::pair(3, 3))
        return {};
    return "There is no OpenGL 3.3 here, so the level cannot be shown.\nThe panels still work. Install a graphics "
           "driver, or Mesa for drawing in software.";
}

Viewport::Viewport(Workbench& bench)
    : m_bench(bench), m_tool(makeTool(ToolKind::Select, bench)), m_cube(new ViewCube(this)),
      m_legend(new LegendBox(this)), m_tip(floatingLabel(this, "tip")), m_hud(floatingLabel(this, "hud")) {
    setFormat(viewportFormat());
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(320, 240);
    makeFocusFollowPointer(*this);
    m_cube->onPicked = [this](Vec3 side) { lookFromSide(side); };
    m_moving.setSingleShot(true);
    connect(&m_moving, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    connect(&bench.document, &Document::linksFound, this, &Viewport::refresh);
    connect(&m_ticker, &QTimer::timeout, this, [this] { advance(double(m_sinceTick.restart()) / 1000); });
    connect(&bench.document, &Document::selectionChanged, this, &Viewport::refresh);
    connect(&bench.document, &Document::opened, this, [this] {
        stopPlaying();
        m_tool->cancel();
    });
}

Viewport::~Viewport() {
    makeCurrent();
    m_renderer.reset();
    doneCurrent();
}

void Viewport::refresh() {
    if (!m_bench.document.isOpen()) return;
    m_bench.refreshOutlines();
    m_sketchIsStale = true;
    m_legend->setEntries(m_session ? std::vector<LegendEntry>{} : legendOf(m_bench, notes));
    placeFloatingWidgets();
    updateFeedback();
}

void Viewport::placeFloatingWidgets() {
    constexpr int kGap = 6;
    m_cube->setVisible(!m_session);
    m_cube->move(width() - m_cube->width() - kGap, kGap);
    m_legend->move(kGap, height() - m_legend->height() - kGap);
}

void Viewport::keepMoving() {
    m_cube->follow(camera);
    constexpr int kRestMilliseconds = 250;
    m_moving.start(kRestMilliseconds);
    update();
}

void Viewport::setOrthographic(bool isOrthographic) {
    const Box bounds = m_bench.worldBounds();
    camera.orthographicDepth = isOrthographic ? length(bounds.size()) + distance(camera.target, bounds.centre()) : 0;
    updateFeedback();
}

void Viewport::lookFromSide(Vec3 side) {
    camera.yaw = yawBetween(kForward, heading(-side));
    camera.pitch = -90 * side.y;
    setOrthographic(true);
}

void Viewport::jumpTo(const Camera& place) {
    const Camera before = std::exchange(camera, place);
    camera.width = before.width;
    camera.height = before.height;
    updateFeedback();
}

void Viewport::frame(const Box& box) {
    camera.frame(box);
    setOrthographic(camera.isOrthographic());
}

void Viewport::setTool(ToolKind kind) {
    m_tool = makeTool(kind, m_bench);
    updateFeedback();
}

void Viewport::setClock(double seconds) {
    m_bench.view.clock = seconds;
    keepMoving();
    updateFeedback();
}

void Viewport::updateFeedback() {
    m_feedback =
        m_bench.document.isOpen() && !m_session && m_bench.view.clock == 0 ? m_tool->feedback(pointer()) : Feedback{};
    m_cube->follow(camera);
    m_tip->setVisible(m_cursor && !m_feedback.tip.empty());
    m_tip->setText(QString::fromStdString(m_feedback.tip).trimmed());
    m_tip->adjustSize();
    // To the side of the cursor, clear of the ghost body that hangs below it.
    constexpr int kTipOffset = 28;
    const QPoint at = m_cursor.value_or(QPointF()).toPoint();
    m_tip->move(std::max(0, std::min(at.x() + kTipOffset, width() - m_tip->width())),
                at.y() > m_tip->height() + kTipOffset ? at.y() - m_tip->height() - kTipOffset : at.y() + kTipOffset);
    update();
}

void Viewport::initializeGL() {
    m_renderer = std::make_unique<Renderer>();
    m_uploaded.reset();
    if (!m_renderer->isReady()) {
        m_hud->setText("This graphics driver cannot compile the view's shaders. Update it.");
        m_hud->adjustSize();
        m_hud->show();
    }
}

void Viewport::resizeGL(int width, int height) {
    camera.width = std::max(1, width);
    camera.height = std::max(1, height);
    placeFloatingWidgets();
}

LevelShot Viewport::shotNow() const {
    const ViewOptions& view = m_bench.view;
    std::set<std::string> selected;
    for (const Item& item : m_bench.document.selection())
        if (item.kind == Item::Node) selected.insert(item.id);
    const Level& level = m_bench.tile().terrain->level;
    const double clock = m_session ? m_session->clock() : view.clock;
    const LevelState state{level.groups.size() > 1 ? clock : 0, view.isNodeHidden, nodesUnder(level, selected)};
    const auto section = view.section ? std::optional(std::pair(view.section->low, view.section->high)) : std::nullopt;
    return {{state, section, view.shading, view.backFaces},
            camera,
            size() * devicePixelRatio(),
            view.grid,
            view.shadows,
            isThemeDark(),
            allowsDrafts && m_renderer->isSlow() && (m_session || m_moving.isActive())};
}

Frame Viewport::frameNow() const {
    const Tile& tile = m_bench.tile();
    const Level& level = tile.terrain->level;
    const LevelShot shot = shotNow();
    Frame frame{shot, m_bench.view.xray, {}, sketchBodies(m_bench, notes, shot.setting.state.clock), m_feedback.sketch};
    // Ways are drawn again on top, but thinner, so that a part behind a wall shows and still looks hidden.
    constexpr float kHiddenWayWidth = 0.35F;
    for (const Sketch* way : {&notes.way, &notes.finding})
        for (Stroke stroke : m_session ? Sketch{} : *way) {
            stroke.width *= kHiddenWayWidth;
            frame.onTop.push_back(stroke);
        }
    if (m_session) {
        frame.figures = m_session->figure();
        for (const Stroke& stroke : m_session->rope()) frame.inScene.push_back(stroke);
        if (m_bench.view.probes)
            frame.inScene.insert(frame.inScene.end(), m_session->probes().begin(), m_session->probes().end());
    } else if (m_bench.view.mannequin) {
        // On the ground in the middle of the view, to judge the scale by.
        const auto seen = pickSurface(*tile.terrain, m_bench.view, {camera, camera.width / 2, camera.height / 2});
        const Vec3 above = seen ? seen->point + seen->normal * tile.doc.profile.body.radius : camera.target;
        const auto ground = pickSurface(*tile.terrain, m_bench.view, above, above - up(level.bounds.size().y));
        frame.figures = standingFigure(*m_bench.avatar(), tile.doc.profile, ground ? ground->point : above,
                                       -heading(camera.forward()));
    }
    const FigureMesh skins = shot.setting.state.clock > 0 ? skinsAt(level, shot.setting.state.clock) : FigureMesh{};
    frame.figures.insert(frame.figures.end(), skins.begin(), skins.end());
    frame.figures.insert(frame.figures.end(), notes.reach.dressing.begin(), notes.reach.dressing.end());
    frame.figures.insert(frame.figures.end(), m_feedback.ghost.begin(), m_feedback.ghost.end());
    return frame;
}

void Viewport::paintGL() {
    if (!m_renderer || !m_renderer->isReady() || !m_bench.document.isOpen()) return;
    if (m_uploaded != m_bench.document.groundwork()) {
        m_uploaded = m_bench.document.groundwork();
        m_renderer->setWorld(m_uploaded);
        m_sketchIsStale = true;
    }
    if (std::exchange(m_sketchIsStale, false)) m_renderer->setMarks(sketchStill(m_bench, notes), notes.paint().floors);
    m_renderer->draw(frameNow(), defaultFramebufferObject());
}

} // namespace piton
