// The editor's window: it lays out the view and the panels, and frames each level that opens.
#pragma once
#include "authoring/editor/views/level_files.hpp"

class QStackedWidget;

namespace piton {

class MainWindow : public QMainWindow, public Dialogs {
public:
    /// `folder` is for autosaves and for the user's copy of the sample. Without `remembers`, it neither reads
    /// nor writes the layout and the recent files.
    explicit MainWindow(const Path& folder, bool remembers = true);
    ~MainWindow() override;

    Document& document() { return m_document; }
    Workbench& bench() { return m_bench; }
    /// Null where there is no OpenGL.
    Viewport* viewport() const { return m_viewport; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void useMessageBoxes();
    /// Returns the menu that shows and hides them.
    QMenu* addPanels();
    void addStatusBar();
    void onOpened();
    void onBaked();
    void showTitle();
    void showOpeningView();
    void rememberCamera();

    bool m_remembers;
    Document m_document;
    Workbench m_bench{m_document};
    Viewport* m_viewport = nullptr;
    QStackedWidget* m_pages = nullptr;
    LevelFiles* m_files = nullptr;
    QLabel* m_counts = nullptr;
    Path m_shownLevel;
    Affine m_shownRoot; ///< The level's import transform at the last bake.
};

} // namespace piton
