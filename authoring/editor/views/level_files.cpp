#include "authoring/editor/views/level_files.hpp"

#include "authoring/editor/views/window_parts.hpp"

#include <QtWidgets>

namespace piton {
namespace {

/// A field commits its text when it loses the focus. A keyboard shortcut does not move the focus, so this does.
void finishTyping(QWidget& window) {
    QWidget* field = window.focusWidget();
    if (qobject_cast<QLineEdit*>(field) || qobject_cast<QAbstractSpinBox*>(field)) field->clearFocus();
}

/// Waits for the bake that a save still needs, which closing the level would cancel.
void finishSaving(QWidget& window, Document& document) {
    if (!document.owesGraph() || !document.baking().isBusy()) return;
    QProgressDialog dialog("The edits are saved. Baking the graph…", "Skip the graph", 0, 0, &window);
    dialog.setWindowModality(Qt::WindowModal);
    dialog.show();
    while (document.owesGraph() && document.baking().isBusy() && !dialog.wasCanceled())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

} // namespace

LevelFiles::LevelFiles(const WindowHost& host, const Dialogs& dialogs, Path dataFolder)
    : WindowPart(host), m_dialogs(dialogs), m_dataFolder(std::move(dataFolder)), m_startPage(makeStartPage()) {
    if (m_remembers) m_recent = QSettings().value("recent").toStringList();
    addFileMenu();
    showRecentFiles();
}

void LevelFiles::onOpened() {
    constexpr int kMostRecent = 10;
    const QString level = qt(m_document.recipe().level.string());
    m_opensNeighbour = false;
    m_recent.removeAll(level);
    m_recent.prepend(level);
    m_recent = m_recent.mid(0, kMostRecent);
    if (m_remembers) QSettings().setValue("recent", m_recent);
    showRecentFiles();
    offerRecovery();
}

void LevelFiles::open(const std::vector<Path>& levels) {
    m_opensNeighbour = false;
    if (!levels.empty() && mayLeave()) m_document.open(levels.front(), {}, {levels.begin() + 1, levels.end()});
}

void LevelFiles::editNeighbour(const Path& level) {
    std::vector<Path> levels{level, m_document.recipe().level};
    for (const Neighbour& neighbour : m_document.groundwork()->neighbours)
        levels.push_back(neighbour.tile.recipe.level);
    open(levels);
    m_opensNeighbour = true;
}

// The user gets a copy, since the installed one cannot be written to.
void LevelFiles::openSample(const std::string& name) try {
    const Path installed = Path(QCoreApplication::applicationDirPath().toStdString()) / "../share/piton" / name;
    for (const std::string& file : {name + ".glb", name + ".edits.json"})
        if (!std::filesystem::exists(m_dataFolder / "sample" / file))
            writeFile(m_dataFolder / "sample" / file, readFile(installed / file));
    open({m_dataFolder / "sample" / (name + ".glb")});
} catch (const FileError& error) {
    m_dialogs.onMessage(error.what());
}

bool LevelFiles::save() try {
    finishTyping(m_window);
    const QString name = qt(m_document.recipe().editsPath.filename().string());
    m_document.takeInEditsFile();
    // That leaves only a file that cannot be read, and recovered work whose starting point is not known.
    if (m_document.changedOnDisk() && m_dialogs.onQuestion("Somebody else has changed " + name +
                                                               " since your work on it began. Overwrite their changes?",
                                                           QMessageBox::Yes | QMessageBox::Cancel) != QMessageBox::Yes)
        return false;
    m_document.save();
    m_window.statusBar()->showMessage("Saved.", 3000);
    return true;
} catch (const FileError& error) {
    m_dialogs.onMessage(error.what());
    return false;
}

void LevelFiles::saveRun() try {
    if (m_viewport) m_viewport->stopPlaying();
    const std::optional<Scenario> run = m_viewport ? m_viewport->lastRun() : std::nullopt;
    if (!run) {
        m_dialogs.onMessage("There is no run yet. Play first.");
        return;
    }
    const QString file = QFileDialog::getSaveFileName(
        &m_window, "Save the run", qt(Path(m_document.recipe().level).replace_extension(".scenario.json").string()),
        "Scenarios (*.json)");
    if (!file.isEmpty()) writeFile(file.toStdString(), writeScenario(*run), Durability::HandWork);
} catch (const FileError& error) {
    m_dialogs.onMessage(error.what());
}

bool LevelFiles::mayLeave() {
    onLeaving();
    finishTyping(m_window);
    if (!m_document.isModified()) {
        finishSaving(m_window, m_document);
        return true;
    }
    const auto answer =
        m_dialogs.onQuestion("Save the changes to " + qt(m_document.recipe().editsPath.filename().string()) + "?",
                             QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Discard) m_document.discardAutosave();
    if (answer == QMessageBox::Save && save()) {
        finishSaving(m_window, m_document);
        return true;
    }
    return answer == QMessageBox::Discard;
}

void LevelFiles::offerRecovery() {
    const auto autosaved = m_remembers ? m_document.recoverable() : std::nullopt;
    if (!autosaved) return;
    const QString name = qt(m_document.recipe().editsPath.filename().string());
    const QString caution = autosaved->isOutdated
                                ? " Somebody has saved " + name + " since, and the unsaved version lacks their changes."
                                : "";
    const auto answer =
        m_dialogs.onQuestion("The editor stopped with unsaved changes to this level." + caution + " Bring them back?",
                             QMessageBox::Yes | QMessageBox::Discard);
    if (answer == QMessageBox::Discard)
        m_document.discardAutosave();
    else
        m_document.recover(*autosaved);
}

void LevelFiles::showRecentFiles() {
    m_recentList->clear();
    m_recentList->addItems(m_recent);
    m_recentMenu->clear();
    m_recentMenu->setEnabled(!m_recent.isEmpty());
    for (const QString& file : m_recent)
        m_recentMenu->addAction(QString(file).replace('&', "&&"), this, [this, file] { open({file.toStdString()}); });
}

void LevelFiles::addFileMenu() {
    QMenu* menu = m_window.menuBar()->addMenu("&File");
    addItem(
        menu, "&Open…", QKeySequence::Open,
        [this] {
            const QStringList files = QFileDialog::getOpenFileNames(
                &m_window, "Open a level, or several as one world", {},
                "Levels and graphs (*.glb *.gltf *.fbx *.obj *.dae *.ply *.stl *.piton.json);;All files (*)");
            std::vector<Path> levels;
            for (const QString& file : files) levels.emplace_back(file.toStdString());
            open(levels);
        },
        false);
    m_recentMenu = menu->addMenu("Open &recent");
    addItem(
        menu, "Open the sa&mple", {}, [this] { openSample("courtyard"); }, false);
    addItem(
        menu, "Open the sample r&uin", {}, [this] { openSample("ruin"); }, false);
    menu->addSeparator();
    addItem(menu, "&Save", QKeySequence::Save, [this] { save(); });
    addItem(menu, "&Bake again", QKeySequence("Ctrl+R"), [this] { m_document.rebake(true); });
    menu->addSeparator();
    addItem(
        menu, "&Quit", QKeySequence("Ctrl+Q"), [this] { m_window.close(); }, false);
}

QWidget* LevelFiles::makeStartPage() {
    auto* page = new QWidget;
    auto* outer = new QHBoxLayout(page);
    auto* layout = new QVBoxLayout;
    auto* sample = new QPushButton("Open the sample courtyard");
    auto* choose = new QPushButton("Open a level…");
    m_recentList = new QListWidget;
    sample->setObjectName("openSample");
    m_recentList->setMinimumWidth(440);
    auto* ruin = new QPushButton("Open the sample ruin");
    connect(sample, &QPushButton::clicked, this, [this] { openSample("courtyard"); });
    connect(ruin, &QPushButton::clicked, this, [this] { openSample("ruin"); });
    connect(choose, &QPushButton::clicked, this, [this] { m_window.findChild<QAction*>("Open")->trigger(); });
    connect(m_recentList, &QListWidget::itemActivated, this,
            [this](QListWidgetItem* item) { open({item->text().toStdString()}); });
    outer->addStretch();
    outer->addLayout(layout);
    outer->addStretch();
    layout->addStretch(1);
    layout->addWidget(new QLabel("<h1>Piton</h1><p>Drop a level here to see what can be climbed.<br>It reads " +
                                 qt(levelExtensions()) + ".</p>"));
    layout->addWidget(sample);
    layout->addWidget(ruin);
    layout->addWidget(choose);
    layout->addWidget(new QLabel("Recent"));
    layout->addWidget(m_recentList, 1);
    layout->addStretch(1);
    return page;
}

} // namespace piton
