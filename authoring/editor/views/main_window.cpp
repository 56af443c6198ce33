#include "authoring/editor/views/main_window.hpp"

#include "authoring/editor/views/theme.hpp"
#include "authoring/editor/views/window_parts.hpp"
#include "authoring/render/picture.hpp"
#include "formats/text.hpp"

#include <QtWidgets>

namespace piton {
namespace {

/// Long enough to read a sentence in the status bar.
constexpr int kNoticeMilliseconds = 8000;

} // namespace

MainWindow::MainWindow(const Path& folder, bool remembers)
    : m_remembers(remembers), m_document(folder / "recovery"), m_pages(new QStackedWidget) {
    useMessageBoxes();
    if (remembers) recallCharacter(m_bench.performer);
    applyTheme(!remembers || QSettings().value("dark", true).toBool());
    const QString noOpenGl = whyNoOpenGl();
    auto* noViewLabel = noOpenGl.isEmpty() ? nullptr : new QLabel(noOpenGl);
    if (noViewLabel) {
        noViewLabel->setObjectName("noOpenGl");
        noViewLabel->setAlignment(Qt::AlignCenter);
    } else {
        m_viewport = new Viewport(m_bench);
        m_viewport->onPlayFailed = [this](const QString& text) { statusBar()->showMessage(text, kNoticeMilliseconds); };
    }
    const WindowHost host{*this, m_bench, m_viewport, remembers};
    m_files = new LevelFiles(host, *this, folder);
    m_files->onLeaving = [this] { rememberCamera(); };
    m_pages->addWidget(m_files->startPage());
    m_pages->addWidget(noViewLabel ? static_cast<QWidget*>(noViewLabel) : m_viewport);
    setCentralWidget(m_pages);
    setAcceptDrops(true);
    constexpr double kShareOfScreen = 0.92;
    resize(QSize(1600, 1000).boundedTo(screen()->availableSize() * kShareOfScreen));
    addStatusBar();
    QMenu* panels = addPanels();
    addEditMenu(host);
    addViewMenu(host, panels);
    addToolsMenu(host, [this] { m_files->saveRun(); });
    connect(&m_document, &Document::noticed, this,
            [this](const QString& text) { statusBar()->showMessage(text, kNoticeMilliseconds); });

    connect(&m_document, &Document::opened, this, &MainWindow::onOpened);
    connect(&m_document, &Document::baked, this, &MainWindow::onBaked);
    connect(&m_document, &Document::editsChanged, this, &MainWindow::showTitle);
    connect(
        &m_document, &Document::failed, this, [this](const QString& message) { onMessage(message); },
        Qt::QueuedConnection);
    setProperty("defaultLayout", saveState());
    if (const QSettings settings; remembers) {
        restoreGeometry(settings.value("geometry").toByteArray());
        restoreState(settings.value("layout").toByteArray());
    }
    showTitle();
}

void MainWindow::useMessageBoxes() {
    // Plain text, since a message quotes names from the level.
    onQuestion = [this](const QString& text, QMessageBox::StandardButtons buttons) {
        QMessageBox box(buttons == QMessageBox::Ok ? QMessageBox::Warning : QMessageBox::Question, "Piton", text,
                        buttons, this);
        box.setTextFormat(Qt::PlainText);
        return QMessageBox::StandardButton(box.exec());
    };
    onMessage = [this](const QString& text) { onQuestion(text, QMessageBox::Ok); };
    m_document.takesLikelyScale = [this](const ScaleInDoubt& doubt) {
        const QString text = "This level is %1 m across, with very large triangles. Is its file in centimetres?";
        return onQuestion(text.arg(doubt.metresAcross, 0, 'f', 0), QMessageBox::Yes | QMessageBox::No) ==
               QMessageBox::Yes;
    };
    onAskFile = [this](const QString& title, const QString& kinds, bool isNew) -> Path {
        const QString near = m_document.isOpen() ? qt(m_document.recipe().level.parent_path().string()) : QString();
        if (!isNew) return QFileDialog::getOpenFileName(this, title, near, kinds).toStdString();
        QFileDialog dialog(this, title, near, kinds);
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix(kinds.section("*.", 1).section(QRegularExpression("[ )]"), 0, 0));
        return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0).toStdString() : "";
    };
}

// The views refer to the document. Qt would delete them after the members, so they are deleted here first.
MainWindow::~MainWindow() {
    m_document.undoStack().disconnect();
    qDeleteAll(findChildren<QDockWidget*>());
    delete m_pages;
}

QMenu* MainWindow::addPanels() {
    auto* menu = new QMenu("&Panels", this);
    const PanelHost host{
        m_bench, m_viewport, [this](const QString& text) { Q_EMIT m_document.failed(text); },
        [this](const Path& level) { m_files->editNeighbour(level); },
        [this](const QString& title, const QString& kinds, bool isNew) { return onAskFile(title, kinds, isNew); }};
    const auto add = [&](const QString& name, QWidget* panel, Qt::DockWidgetArea area, QDockWidget* behind = nullptr) {
        auto* dock = new QDockWidget(name, this);
        dock->setObjectName(name);
        dock->setWidget(panel);
        dock->setEnabled(false);
        addDockWidget(area, dock);
        menu->addAction(dock->toggleViewAction());
        if (behind) {
            tabifyDockWidget(behind, dock);
            behind->raise();
        }
        return dock;
    };
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QDockWidget* outliner = add("Outliner", makeOutliner(host), Qt::LeftDockWidgetArea);
    QDockWidget* level = add("Level", makeLevelPanel(host), Qt::LeftDockWidgetArea);
    QDockWidget* inspector = add("Inspector", makeInspector(host), Qt::RightDockWidgetArea);
    add("Profile", makeProfilePanel(host), Qt::RightDockWidgetArea, inspector);
    add("Character", makeCharacterPanel(host), Qt::RightDockWidgetArea, inspector);
    QDockWidget* findings = add("Findings", makeFindingsPanel(host), Qt::BottomDockWidgetArea);
    add("Route", makeRoutePanel(host), Qt::BottomDockWidgetArea, findings);
    add("Timeline", makeTimeline(host), Qt::BottomDockWidgetArea, findings);
    resizeDocks({outliner, inspector}, {270, 310}, Qt::Horizontal);
    resizeDocks({outliner, level, findings}, {620, 190, 125}, Qt::Vertical);
    setTabPosition(Qt::RightDockWidgetArea, QTabWidget::North);
    return menu;
}

void MainWindow::addStatusBar() {
    auto* bar = new QProgressBar;
    auto* cancel = new QPushButton("Cancel");
    m_counts = new QLabel;
    bar->setMaximumWidth(220);
    cancel->setObjectName("cancelBake");
    for (QWidget* widget : std::initializer_list<QWidget*>{bar, cancel, m_counts})
        statusBar()->addPermanentWidget(widget);
    Background& baking = m_document.baking();
    baking.onProgress = [bar](const std::string& stage, double fraction) {
        bar->setFormat(qt(stage));
        bar->setValue(int(100 * fraction));
    };
    baking.onBusyChanged = [&baking, bar, cancel] {
        bar->setVisible(baking.isBusy());
        cancel->setVisible(baking.isBusy());
    };
    baking.onBusyChanged();
    connect(cancel, &QPushButton::clicked, this, [this] {
        m_document.baking().cancel();
        statusBar()->showMessage(m_document.isOpen() ? "Cancelled. Use File > Bake again to bring the view up to date."
                                                     : "Cancelled.",
                                 kNoticeMilliseconds);
    });
}

void MainWindow::onOpened() {
    for (QDockWidget* dock : findChildren<QDockWidget*>()) dock->setEnabled(true);
    m_pages->setCurrentIndex(1);
    const Tile& tile = m_bench.tile();
    // A level with no edits file is new here, so the mannequin is shown to check its scale against.
    m_bench.view.mannequin = !std::filesystem::exists(tile.recipe.editsPath);
    m_bench.view.section.reset();
    m_bench.hidden.clear();
    m_bench.isolated.clear();
    m_bench.locked.clear();
    m_shownLevel = tile.recipe.level;
    if (m_viewport && !m_files->opensNeighbour()) showOpeningView();
    if (m_viewport) m_viewport->refresh();
    m_files->onOpened();
}

void MainWindow::showOpeningView() {
    const Tile& tile = m_bench.tile();
    m_viewport->camera = {
        .yaw = 0, .pitch = -38, .width = double(m_pages->width()), .height = double(m_pages->height())};
    // Looking about the way that a player first does, the ground in front of things is in view.
    constexpr double kAskew = 12; // Degrees, so that walls show their depth.
    if (!tile.recipe.edits.starts.empty())
        m_viewport->camera.yaw = yawBetween(kForward, heading(tile.recipe.edits.starts[0].facing));
    m_viewport->camera.yaw -= kAskew;
    Box bounds = interestingPart(tile.terrain->level, tile.doc);
    for (const Neighbour& neighbour : m_document.groundwork()->neighbours)
        bounds.add(interestingPart(neighbour.tile.terrain->level, neighbour.tile.doc));
    m_viewport->frame(bounds);
    const auto last = m_remembers ? storedBookmark(m_shownLevel, 0) : std::nullopt;
    // The level may have been moved or scaled since.
    if (last && bounds.grown(length(bounds.size())).holds({last->target, last->target})) m_viewport->jumpTo(*last);
    m_viewport->setFocus();
}

void MainWindow::rememberCamera() {
    if (!m_remembers || !m_viewport || m_shownLevel.empty()) return;
    m_viewport->stopPlaying();
    storeBookmark(m_shownLevel, 0, m_viewport->camera);
}

void MainWindow::onBaked() {
    const Tile& tile = m_bench.tile();
    m_counts->setText(qt(counted(tile.doc.anchors.size(), "anchor") + ", " + counted(tile.doc.links.size(), "link")));
    // When the scale or the up axis changes, the camera follows the level, so the mannequin is what seems to change.
    const Affine carry = tile.terrain->level.root * m_shownRoot.inverted();
    m_shownRoot = tile.terrain->level.root;
    if (m_viewport && tile.recipe.level == m_shownLevel) {
        m_viewport->camera.target = carry.point(m_viewport->camera.target);
        m_viewport->camera.distance *= length(carry.x);
    }
    showTitle();
}

void MainWindow::showTitle() {
    setWindowTitle(m_document.isOpen() ? qt(m_document.recipe().level.filename().string()) + "[*] - Piton"
                                       : "Piton[*]");
    setWindowModified(m_document.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_files->mayLeave()) {
        event->ignore();
        return;
    }
    if (QSettings settings; m_remembers) {
        settings.setValue("geometry", saveGeometry());
        settings.setValue("layout", saveState());
        storeCharacter(m_bench.performer);
    }
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!event->mimeData()->urls().isEmpty() && event->mimeData()->urls()[0].isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    std::vector<Path> levels;
    for (const QUrl& url : event->mimeData()->urls()) levels.emplace_back(url.toLocalFile().toStdString());
    m_files->open(levels);
}

} // namespace piton
