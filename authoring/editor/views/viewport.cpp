#include "authoring/editor/views/viewport.hpp"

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
    : m_bench(bench), m_tool(makeTool(ToolKind::Select, bench)), m_tip(floatingLabel(this, "tip")),
      m_hud(floatingLabel(this, "hud")) {
    setFormat(viewportFormat());
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(320, 240);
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
    updateFeedback();
}

void Viewport::frame(const Box& box) {
    camera.frame(box);
    updateFeedback();
}

void Viewport::setTool(ToolKind kind) {
    m_tool = makeTool(kind, m_bench);
    updateFeedback();
}

void Viewport::setClock(double seconds) {
    m_clock = seconds;
    updateFeedback();
}

void Viewport::updateFeedback() {
    m_feedback = m_bench.document.isOpen() && !m_session && m_clock == 0 ? m_tool->feedback(pointer()) : Feedback{};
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
}

Frame Viewport::frameNow() const {
    const Tile& tile = m_bench.tile();
    const Level& level = tile.terrain->level;
    const double clock = m_session ? m_session->clock() : m_clock;
    Frame frame{camera,           m_bench.view, {}, Frame::kNoSelectedNode, {}, sketchBodies(m_bench, routes, clock),
                m_feedback.sketch};
    for (const Group& group : level.groups) frame.groups.push_back(level.poseAt(group, clock) * inverse(group.rest));
    for (const Item& item : m_bench.document.selection())
        if (item.kind == Item::Node)
            for (const LevelNode* node : level.nodesOf({.node = item.id}))
                frame.selectedNode = float(node - level.nodes.data());
    // The route is drawn again on top, but thinner, so that a part behind a wall shows and still looks hidden.
    constexpr float kHiddenRouteWidth = 1.5F;
    if (!m_session)
        for (Stroke stroke : routes.way) {
            stroke.width = kHiddenRouteWidth;
            frame.onTop.push_back(stroke);
        }
    if (m_session) {
        frame.mannequin = m_session->figure();
        if (m_bench.view.probes)
            frame.inScene.insert(frame.inScene.end(), m_session->probes().begin(), m_session->probes().end());
    } else if (m_bench.view.mannequin) {
        // On the ground in the middle of the view, to judge the scale by.
        const auto seen = pickSurface(*tile.terrain, m_bench.view, {camera, camera.width / 2, camera.height / 2});
        const Vec3 above = seen ? seen->point + seen->normal * tile.doc.profile.body.radius : camera.target;
        const auto ground = pickSurface(*tile.terrain, m_bench.view, above, above - up(level.bounds.size().y));
        frame.mannequin = standingFigure(*m_bench.avatar(), tile.doc.profile, ground ? ground->point : above,
                                         -heading(camera.forward()));
    }
    frame.mannequin.insert(frame.mannequin.end(), m_feedback.ghost.begin(), m_feedback.ghost.end());
    return frame;
}

void Viewport::paintGL() {
    if (!m_renderer || !m_renderer->isReady()) return;
    if (!m_bench.document.isOpen()) {
        m_renderer->draw({camera});
        return;
    }
    if (m_uploaded != m_bench.document.groundwork()) {
        m_uploaded = m_bench.document.groundwork();
        m_renderer->setLevel(m_uploaded->mesh);
        m_sketchIsStale = true;
    }
    if (m_sketchIsStale) {
        m_sketchIsStale = false;
        m_renderer->setSketch(sketchStill(m_bench, routes));
    }
    m_renderer->draw(frameNow());
}

} // namespace piton
