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

    /// The ways that it interrupts the user. By default they are message boxes.
    std::function<void(const QString&)> onMessage;
    std::function<QMessageBox::StandardButton(const QString&, QMessageBox::StandardButtons)> onQuestion;

    /// By default it is the file dialog. `isNew` asks for a file to write.
    std::function<Path(const QString& title, const QString& kinds, bool isNew)> onAskFile;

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
    void showOpeningView();
    void rememberCamera();
    // main_window_files.cpp
    void open(const std::vector<Path>& levels);
    void editNeighbour(const Path& level);
    void openSample(const std::string& name);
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

    void addFileMenu();

    void addToolsMenu();
    void addToolButtons(QMenu* menu, QToolBar* bar);
    void addAnchorTypeChooser(QMenu* menu, QToolBar* bar);
    void addPlayAndHelpMenus();

    // main_window_edit.cpp
    void addEditMenu();
    void addSelectingItems(QMenu* menu);
    void editSelection(const QString& name, const std::function<void(EditBuilder&, const Selection&)>& change);
    void deleteSelection();
    void restoreSelection();
    void copySelection();
    void paste(bool isInPlace);

    // main_window_view.cpp
    void addViewMenu();
    void addCameraItems(QMenu* menu);
    void addBookmarkItems(QMenu* menu);
    void addShadingItems(QMenu* menu);
    void addVisibilityItems(QMenu* menu);
    void addLegendBar(QMenu* menu);
    void addContextMenu();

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
    Path m_shownLevel;
    bool m_keepsCamera = false; ///< For the next level that opens, since it is of the same world.
    std::map<int, Camera> m_bookmarks;
    Affine m_shownRoot; ///< The level's import transform at the last bake.
};

} // namespace piton
