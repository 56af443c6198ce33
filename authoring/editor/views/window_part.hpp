// What each part of the main window, such as a menu, has to work with.
#pragma once
#include "authoring/editor/views/panels.hpp"

#include <QMainWindow>

namespace piton {

struct WindowHost {
    QMainWindow& window;
    Workbench& bench;
    Viewport* viewport = nullptr; ///< Null where there is no OpenGL.
    bool remembers = true;        ///< Whether the user's settings are read and written.
};

/// The window owns it.
class WindowPart : public QObject {
protected:
    explicit WindowPart(const WindowHost& host);

    QAction* addItem(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void()>& act,
                     bool needsLevel = true);
    void addToggle(QMenu* menu, const QString& text, const QKeySequence& keys, bool& flag);
    void enableOnceOpen(QAction* action);

    QMainWindow& m_window;
    Workbench& m_bench;
    Document& m_document;
    Viewport* m_viewport;
    bool m_remembers;
};

// The menus, in their order after the File menu. Each needs the panels to be there already.
void addEditMenu(const WindowHost& host);
void addViewMenu(const WindowHost& host, QMenu* panels);
/// Also the Play and Help menus, and the tool's hint in the status bar.
void addToolsMenu(const WindowHost& host, std::function<void()> saveRun);

} // namespace piton
