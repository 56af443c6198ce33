// The properties of the selection.
#include "authoring/editor/views/form.hpp"
#include "formats/text.hpp"

#include <QtWidgets>

namespace piton {
namespace {

QLineEdit* textOf(QWidget* field) {
    auto* text = qobject_cast<QLineEdit*>(field);
    return text ? text : field->findChild<QLineEdit*>();
}

/// Where the user is in a page, which a bake may replace at any time.
struct Caret {
    QString field;
    std::optional<QString> typed; ///< Unless nothing has been typed since the last commit.
    int position = 0;

    static Caret in(const QWidget& panel) {
        QWidget* focused = QApplication::focusWidget();
        if (!focused || !panel.isAncestorOf(focused)) return {};
        const QLineEdit* text = textOf(focused);
        if (!text || !text->isModified()) return {focused->objectName()};
        return {focused->objectName(), text->text(), text->cursorPosition()};
    }

    bool restore(const QWidget& page) const {
        QWidget* found = field.isEmpty() ? nullptr : page.findChild<QWidget*>(field);
        if (!found) return false;
        // As after Tab, the text is selected, so that what is typed replaces it.
        found->setFocus(Qt::TabFocusReason);
        QLineEdit* text = textOf(found);
        if (text && typed) {
            text->setText(*typed);
            text->setModified(true);
            text->setCursorPosition(position);
        }
        return true;
    }
};

class Inspector : public QScrollArea {
public:
    explicit Inspector(const PanelHost& host) : m_host(host) {
        setWidgetResizable(true);
        setFrameShape(QFrame::NoFrame);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(&host.document(), &Document::selectionChanged, this, &Inspector::rebuild);
    }

private:
    void rebuild() {
        const Caret caret = Caret::in(*this);
        const int scrolled = caret.field.isEmpty() ? 0 : verticalScrollBar()->value();
        QString awaited;
        // The old page is deleted later, since one of its fields may be sending the signal that led here.
        if (auto* old = static_cast<Form*>(takeWidget())) {
            awaited = old->awaitedField;
            old->isLive = false;
            old->hide();
            old->deleteLater();
        }
        auto* form = new Form(m_host);
        fill(*form);
        setWidget(form);
        form->isLive = true;
        verticalScrollBar()->setValue(scrolled);
        if (Caret{awaited}.restore(*form)) return;
        if (caret.restore(*form)) form->awaitedField = awaited;
    }

    void fill(Form& form) const {
        const Selection& selection = m_host.document().selection();
        std::vector<AnchorDoc> anchors;
        for (const Item& item : selection)
            if (const AnchorDoc* anchor = item.kind == Item::Anchor ? m_host.bench.tile().doc.find(item.id) : nullptr)
                anchors.push_back(*anchor);
        if (!anchors.empty()) {
            inspectAnchors(form, anchors);
        } else if (selection.size() == 1) {
            inspectItem(form, *selection.begin());
        } else if (selection.empty()) {
            form.note(
                "Nothing is selected. Click an anchor or a mesh, or point at any edge to see what can be done there.");
        } else {
            form.note(counted(selection.size(), "item"));
            inspectPlacement(form);
        }
    }

    PanelHost m_host;
};

} // namespace

void inspectPlacement(Form& form) {
    const Selection items = movableAmong(form.host.document().selection());
    const Box bounds = boundsOf(form.host.bench.tile(), items);
    if (bounds.empty()) return;
    const Vec3 centre = bounds.centre();
    form.point("Position", centre, [&form, items, centre](Vec3 to) {
        form.edit("Move", [&](EditBuilder& b) { b.move(items, to - centre); });
    });
    if (items.size() == 1 && items.begin()->kind != Item::Anchor) return;
    form.number("Turn by", 0, -360, 360, "°", [&form, items, centre](double degrees) {
        form.edit("Turn", [&](EditBuilder& b) { b.turn(items, centre, degrees); });
    });
}

QWidget* makeInspector(const PanelHost& host) {
    return new Inspector(host);
}

} // namespace piton
