#include "authoring/editor/views/window_parts.hpp"

#include <QtWidgets>

namespace piton {
namespace {

class CommandPalette final : public QFrame {
public:
    explicit CommandPalette(QMainWindow& window) : QFrame(&window), m_before(QApplication::focusWidget()) {
        for (const QAction* menu : window.menuBar()->actions()) gather(*menu->menu(), "");
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(m_search);
        layout->addWidget(m_list);
        setFrameShape(QFrame::StyledPanel);
        setAutoFillBackground(true);
        m_search->setObjectName("command");
        m_search->setPlaceholderText("Type a command");
        m_search->installEventFilter(this);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setColumnCount(2);
        m_list->setFocusPolicy(Qt::NoFocus);
        connect(m_search, &QLineEdit::textChanged, this, &CommandPalette::fill);
        connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);
        constexpr QSize kSize(520, 360);
        setGeometry(QRect({(window.width() - kSize.width()) / 2, window.centralWidget()->y()}, kSize));
        m_list->setColumnWidth(0, kSize.width() * 2 / 3);
        fill();
        show();
        raise();
        m_search->setFocus();
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::FocusOut) dismiss();
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key == Qt::Key_Up || key == Qt::Key_Down)
            QCoreApplication::sendEvent(m_list, event);
        else if (key == Qt::Key_Return || key == Qt::Key_Enter)
            runCurrent();
        else if (key == Qt::Key_Escape)
            dismiss();
        else
            return false;
        return true;
    }

private:
    void gather(const QMenu& menu, const QString& above) {
        const QString path = above + menu.title().remove('&') + " › ";
        for (QAction* action : menu.actions()) {
            if (action->menu())
                gather(*action->menu(), path);
            else if (action->isEnabled() && !action->isSeparator())
                m_commands.emplace_back(path + action->text().remove('&'), action);
        }
    }

    void fill() {
        m_list->clear();
        const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
        for (std::size_t i = 0; i < m_commands.size(); ++i) {
            const QString& name = m_commands[i].first;
            const QAction* action = m_commands[i].second;
            const auto isInName = [&](const QString& word) { return name.contains(word, Qt::CaseInsensitive); };
            if (!action || !std::all_of(words.begin(), words.end(), isInName)) continue;
            auto* row = new QTreeWidgetItem(m_list, {name, action->shortcut().toString(QKeySequence::NativeText)});
            row->setData(0, Qt::UserRole, int(i));
        }
        m_list->setCurrentItem(m_list->topLevelItem(0));
    }

    void dismiss() {
        if (std::exchange(m_isDismissed, true)) return;
        if (m_before && m_search->hasFocus()) m_before->setFocus();
        hide();
        deleteLater();
    }

    void runCurrent() {
        const QTreeWidgetItem* row = m_list->currentItem();
        const QPointer<QAction> action =
            row ? m_commands[std::size_t(row->data(0, Qt::UserRole).toInt())].second : nullptr;
        dismiss();
        if (action) action->trigger();
    }

    QPointer<QWidget> m_before;
    QLineEdit* m_search = new QLineEdit;
    QTreeWidget* m_list = new QTreeWidget;
    std::vector<std::pair<QString, QPointer<QAction>>> m_commands;
    bool m_isDismissed = false;
};

} // namespace

void showCommandPalette(QMainWindow& window) {
    new CommandPalette(window);
}

} // namespace piton
