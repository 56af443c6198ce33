#include "authoring/editor/views/window_part.hpp"

#include "authoring/editor/views/theme.hpp"

#include <QMenu>

namespace piton {

WindowPart::WindowPart(const WindowHost& host)
    : QObject(&host.window), m_window(host.window), m_bench(host.bench), m_document(host.bench.document),
      m_viewport(host.viewport), m_remembers(host.remembers) {}

void WindowPart::enableOnceOpen(QAction* action) {
    action->setEnabled(false);
    connect(&m_document, &Document::opened, action, [action] { action->setEnabled(true); });
}

QAction* WindowPart::addItem(QMenu* menu, const QString& text, const QKeySequence& keys,
                             const std::function<void()>& act, bool needsLevel) {
    QAction* action = menu->addAction(text, this, act);
    action->setShortcut(keys);
    action->setObjectName(QString(text).remove('&').remove(u'…'));
    action->setIcon(iconNamed(action->objectName()));
    if (needsLevel) enableOnceOpen(action);
    return action;
}

void WindowPart::addToggle(QMenu* menu, const QString& text, const QKeySequence& keys, bool& flag) {
    QAction* action = addItem(
        menu, text, keys,
        [this, &flag] {
            flag = !flag;
            if (m_viewport) m_viewport->refresh();
        },
        false);
    action->setCheckable(true);
    action->setChecked(flag);
    connect(menu, &QMenu::aboutToShow, action, [action, &flag] { action->setChecked(flag); });
}

} // namespace piton
