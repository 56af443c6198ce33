// The editor's window.
#pragma once
#include "authoring/editor/views/panels.hpp"

#include <QMainWindow>
#include <QMessageBox>

class QListWidget;
class QStackedWidget;

namespace piton {

class MainWindow : public QMainWindow {
public:
    /// `folder` is for autosaves and for the user's copy of the sample. Without `remembers`, it neither reads
    /// nor writes the layout and the recent files.
    explicit MainWindow(const Path& folder, bool remembers = true);
    ~MainWindow() override;

    Document& document() { return m_document; }
    Workbench& bench() { return m_bench; }
    /// Null where there is no OpenGL.
    Viewport* viewport() const { return m_viewport; }

    /// The two ways that it interrupts the user. By default they are message boxes.
    std::function<void(const QString&)> onMessage;
    std::function<QMessageBox::StandardButton(const QString&, QMessageBox::StandardButtons)> onQuestion;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // main_window.cpp
    QWidget* makeStartPage();
    void addPanels();
    void addStatusBar();
    void onOpened();
    void onBaked();
    void showTitle();
    // main_window_files.cpp
    void open(const Path& path);
    void openSample();
    bool save();
    void saveRun();
    /// Offers to save unsaved work. False if the user cancels, or the save fails.
    bool mayLeave();
    void offerRecovery();
    void showRecentFiles();
    // main_window_menus.cpp
    QAction* addItem(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void()>& act,
                     bool needsLevel = true);
    void addToggle(QMenu* menu, const QString& text, const QKeySequence& keys, bool& flag);
    void editSelection(const QString& name, const std::function<void(EditBuilder&, const Selection&)>& change);
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addToolsMenu();
    void addToolButtons(QMenu* menu, QToolBar* bar);
    void addAnchorTypeChooser(QMenu* menu, QToolBar* bar);
    void addPlayAndHelpMenus();

    Path m_dataFolder;
    bool m_remembers;
    Document m_document;
    Workbench m_bench{m_document};
    Viewport* m_viewport = nullptr;
    QStackedWidget* m_pages = nullptr;
    QListWidget* m_recentList = nullptr;
    QMenu *m_recentMenu = nullptr, *m_panelsMenu = nullptr;
    QLabel *m_hint = nullptr, *m_counts = nullptr;
    QList<QAction*> m_levelActions;
    QStringList m_recent;
    QByteArray m_defaultLayout;
    Affine m_shownRoot; ///< The level's import transform at the last bake.
};

} // namespace piton
