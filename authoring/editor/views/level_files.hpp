// Opening and saving levels without losing work: the File menu, the start page and the recent files.
#pragma once
#include "authoring/editor/views/window_part.hpp"

#include <QMessageBox>

class QListWidget;

namespace piton {

/// The ways in which the editor interrupts the user. A test replaces them.
struct Dialogs {
    std::function<void(const QString&)> onMessage;
    std::function<QMessageBox::StandardButton(const QString&, QMessageBox::StandardButtons)> onQuestion;
    /// `isNew` asks for a file to write.
    std::function<Path(const QString& title, const QString& kinds, bool isNew)> onAskFile;
};

class LevelFiles final : public WindowPart {
public:
    /// `dataFolder` takes the user's copies of the samples.
    LevelFiles(const WindowHost& host, const Dialogs& dialogs, Path dataFolder);

    QWidget* startPage() const { return m_startPage; }
    /// The first level is edited, and the others are shown beside it.
    void open(const std::vector<Path>& levels);
    void editNeighbour(const Path& level);
    /// Whether the level that is opening is of the same world as the last one.
    bool opensNeighbour() const { return m_opensNeighbour; }
    void onOpened();
    void saveRun();
    /// Offers to save unsaved work. False if the user cancels, or the save fails.
    bool mayLeave();

    std::function<void()> onLeaving;

private:
    QWidget* makeStartPage();
    void addFileMenu();
    void openSample(const std::string& name);
    bool save();
    void offerRecovery();
    void showRecentFiles();

    const Dialogs& m_dialogs;
    Path m_dataFolder;
    QListWidget* m_recentList = nullptr;
    QMenu* m_recentMenu = nullptr;
    QWidget* m_startPage;
    QStringList m_recent;
    bool m_opensNeighbour = false;
};

} // namespace piton
