#include "authoring/editor/views/window_parts.hpp"

#include <QtWidgets>

namespace piton {
namespace {

QString focusedName() {
    return QApplication::focusWidget() ? QApplication::focusWidget()->objectName() : QString();
}

class FocusFollower final : public QObject {
public:
    explicit FocusFollower(QWidget& view) : QObject(&view), m_view(view) {
        qApp->installEventFilter(this);
        connect(qApp, &QApplication::focusChanged, this, [this] { m_isTyping = false; });
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::KeyPress && isField(watched)) noteKey(*static_cast<QKeyEvent*>(event));
        if (watched != &m_view || (event->type() != QEvent::MouseMove && event->type() != QEvent::Enter)) return false;
        const QWidget* focused = QApplication::focusWidget();
        if (!focused || focused->objectName() == "command") return false;
        // A search applies as it is typed, so going to the view ends it. Another field would commit half a value.
        const bool endsSearch =
            event->type() == QEvent::Enter && focused->objectName().contains("search", Qt::CaseInsensitive);
        if (!m_isTyping || endsSearch) m_view.setFocus();
        return false;
    }

private:
    static bool isField(const QObject* object) {
        return qobject_cast<const QLineEdit*>(object) || qobject_cast<const QAbstractSpinBox*>(object);
    }

    void noteKey(const QKeyEvent& event) {
        const bool ends =
            event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter || event.key() == Qt::Key_Escape;
        m_isTyping = !ends && (m_isTyping || !event.text().isEmpty());
        if (!ends) return;
        // After the field has had the key.
        QTimer::singleShot(0, this, [this, field = focusedName()] {
            // Unless the key has led on to another field.
            if (m_view.underMouse() && focusedName() == field) m_view.setFocus();
        });
    }

    QWidget& m_view;
    bool m_isTyping = false;
};

} // namespace

void makeFocusFollowPointer(QWidget& view) {
    new FocusFollower(view);
}

} // namespace piton
