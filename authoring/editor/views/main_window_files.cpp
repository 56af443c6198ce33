// Opening, saving, and not losing anything on the way.
#include "authoring/editor/views/main_window.hpp"
#include "authoring/editor/views/window_parts.hpp"

#include <QAbstractSpinBox>
#include <QCloseEvent>
#include <QCoreApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QProgressDialog>
#include <QSettings>
#include <QStatusBar>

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

/// The first is edited, and the others are shown beside it.
void MainWindow::open(const std::vector<Path>& levels) {
    m_keepsCamera = false;
    if (!levels.empty() && mayLeave()) m_document.open(levels.front(), {}, {levels.begin() + 1, levels.end()});
}

void MainWindow::editNeighbour(const Path& level) {
    std::vector<Path> levels{level, m_document.recipe().level};
    for (const Neighbour& neighbour : m_document.groundwork()->neighbours)
        levels.push_back(neighbour.tile.recipe.level);
    open(levels);
    m_keepsCamera = true;
}

// The user gets a copy, since the installed one cannot be written to.
void MainWindow::openSample(const std::string& name) try {
    const Path installed = Path(QCoreApplication::applicationDirPath().toStdString()) / "../share/piton" / name;
    for (const std::string& file : {name + ".glb", name + ".edits.json"})
        if (!std::filesystem::exists(m_dataFolder / "sample" / file))
            writeFile(m_dataFolder / "sample" / file, readFile(installed / file));
    open({m_dataFolder / "sample" / (name + ".glb")});
} catch (const FileError& error) {
    onMessage(error.what());
}

bool MainWindow::save() try {
    finishTyping(*this);
    const QString name = qt(m_document.recipe().editsPath.filename().string());
    m_document.takeInEditsFile();
    // That leaves only a file that cannot be read, and recovered work whose starting point is not known.
    if (m_document.changedOnDisk() &&
        onQuestion("Somebody else has changed " + name + " since your work on it began. Overwrite their changes?",
                   QMessageBox::Yes | QMessageBox::Cancel) != QMessageBox::Yes)
        return false;
    m_document.save();
    statusBar()->showMessage("Saved.", 3000);
    return true;
} catch (const FileError& error) {
    onMessage(error.what());
    return false;
}

void MainWindow::saveRun() try {
    if (m_viewport) m_viewport->stopPlaying();
    const std::optional<Scenario> run = m_viewport ? m_viewport->lastRun() : std::nullopt;
    if (!run) {
        onMessage("There is no run yet. Play first.");
        return;
    }
    const QString file = QFileDialog::getSaveFileName(
        this, "Save the run", qt(Path(m_document.recipe().level).replace_extension(".scenario.json").string()),
        "Scenarios (*.json)");
    if (!file.isEmpty()) writeFile(file.toStdString(), writeScenario(*run), Durability::HandWork);
} catch (const FileError& error) {
    onMessage(error.what());
}

bool MainWindow::mayLeave() {
    rememberCamera();
    finishTyping(*this);
    if (!m_document.isModified()) {
        finishSaving(*this, m_document);
        return true;
    }
    const auto answer = onQuestion("Save the changes to " + qt(m_document.recipe().editsPath.filename().string()) + "?",
                                   QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Discard) m_document.discardAutosave();
    if (answer == QMessageBox::Save && save()) {
        finishSaving(*this, m_document);
        return true;
    }
    return answer == QMessageBox::Discard;
}

void MainWindow::offerRecovery() {
    const auto autosaved = m_remembers ? m_document.recoverable() : std::nullopt;
    if (!autosaved) return;
    const QString name = qt(m_document.recipe().editsPath.filename().string());
    const QString caution = autosaved->isOutdated
                                ? " Somebody has saved " + name + " since, and the unsaved version lacks their changes."
                                : "";
    const auto answer =
        onQuestion("The editor stopped with unsaved changes to this level." + caution + " Bring them back?",
                   QMessageBox::Yes | QMessageBox::Discard);
    if (answer == QMessageBox::Discard)
        m_document.discardAutosave();
    else
        m_document.recover(*autosaved);
}

void MainWindow::showRecentFiles() {
    m_recentList->clear();
    m_recentList->addItems(m_recent);
    m_recentMenu->clear();
    m_recentMenu->setEnabled(!m_recent.isEmpty());
    for (const QString& file : m_recent)
        m_recentMenu->addAction(QString(file).replace('&', "&&"), this, [this, file] { open({file.toStdString()}); });
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!mayLeave()) {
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
    open(levels);
}

} // namespace piton
