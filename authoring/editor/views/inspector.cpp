// The properties of the selection.
#include "authoring/editor/views/form.hpp"
#include "formats/text.hpp"

#include <QtWidgets>

namespace piton {
namespace {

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
        const QWidget* focused = QApplication::focusWidget();
        const QString focusedName = focused && isAncestorOf(focused) ? focused->objectName() : QString();
        const int scrolled = focusedName.isEmpty() ? 0 : verticalScrollBar()->value();
        // The old page is deleted later, since one of its fields may be sending the signal that led here.
        if (auto* old = static_cast<Form*>(takeWidget())) {
            old->isLive = false;
            old->hide();
            old->deleteLater();
        }
        auto* form = new Form(m_host);
        fill(*form);
        setWidget(form);
        form->isLive = true;
        verticalScrollBar()->setValue(scrolled);
        if (QWidget* field = focusedName.isEmpty() ? nullptr : form->findChild<QWidget*>(focusedName))
            field->setFocus();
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
