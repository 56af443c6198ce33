// The Edit menu.
#include "authoring/editor/tools/handles.hpp"
#include "authoring/editor/views/theme.hpp"
#include "authoring/editor/views/window_part.hpp"

#include <QtWidgets>

namespace piton {
namespace {

constexpr int kHintMilliseconds = 4000;

Edits editsOnClipboard() {
    try {
        return readEdits(JsonFile(QGuiApplication::clipboard()->text().toStdString(), "the clipboard"));
    } catch (const FileError&) {
        return {};
    }
}

class EditMenu final : public WindowPart {
public:
    explicit EditMenu(const WindowHost& host) : WindowPart(host) { addItems(); }

private:
    void editSelection(const QString& name, const std::function<void(EditBuilder&, const Selection&)>& change);
    void deleteSelection();
    void restoreSelection();
    void copySelection();
    void paste(bool isInPlace);
    void addSelectingItems(QMenu* menu);
    void addItems();
};

void EditMenu::editSelection(const QString& name, const std::function<void(EditBuilder&, const Selection&)>& change) {
    EditBuilder builder = m_document.builder();
    change(builder, m_document.selection());
    if (writeEdits(builder.edits) == writeEdits(m_document.edits()))
        m_window.statusBar()->showMessage(name + " does not apply to what is selected.", kHintMilliseconds);
    m_document.commit(name, builder);
}

void EditMenu::deleteSelection() {
    if (m_viewport && m_viewport->tool().erase()) {
        m_viewport->refresh();
        return;
    }
    editSelection("Delete", [](EditBuilder& b, Selection items) {
        std::erase_if(items, [](const Item& item) { return item.kind == Item::Removal; });
        b.erase(items);
    });
}

/// With nothing selected, it means what was deleted last.
void EditMenu::restoreSelection() {
    if (m_document.selection().empty() && m_document.undoStack().undoText() == "Delete") {
        m_document.undoStack().undo();
        return;
    }
    editSelection("Restore", [](EditBuilder& b, Selection items) {
        std::erase_if(items, [](const Item& item) { return item.kind != Item::Removal; });
        b.erase(items);
    });
}

/// As the text of an edits file, so that it can be pasted into another level's window, or a text editor.
void EditMenu::copySelection() {
    const Selection items = movableAmong(m_document.selection());
    if (!items.empty()) QGuiApplication::clipboard()->setText(qt(writeEdits(m_document.builder().copy(items))));
    m_window.statusBar()->showMessage(items.empty() ? "Select anchors, volumes or starts to copy."
                                                    : "Copied. Point at a place, and paste.",
                                      kHintMilliseconds);
}

void EditMenu::paste(bool isInPlace) {
    const Edits copied = editsOnClipboard();
    const auto cursor = m_viewport && !isInPlace ? m_viewport->cursor() : std::nullopt;
    EditBuilder builder = m_document.builder();
    builder.paste(copied, (cursor ? placeForPaste(m_bench, copied, *cursor) : std::nullopt).value_or(Transform{}));
    if (builder.made.empty())
        m_window.statusBar()->showMessage("The clipboard has no anchors, volumes or starts.", kHintMilliseconds);
    m_document.commit("Paste", builder);
}

void EditMenu::addSelectingItems(QMenu* menu) {
    const auto selectAllBut = [this](const Selection& left) {
        Selection all;
        for (const AnchorDoc& anchor : m_bench.tile().doc.anchors)
            if (m_bench.canSelect(anchor) && !left.contains({Item::Anchor, anchor.id}))
                all.insert({Item::Anchor, anchor.id});
        m_document.select(all);
    };
    addItem(menu, "Select &all", QKeySequence::SelectAll, [=] { selectAllBut({}); });
    addItem(menu, "Select &none", QKeySequence("Ctrl+Shift+A"), [this] { m_document.select({}); });
    addItem(menu, "&Invert the selection", QKeySequence("Ctrl+I"), [=, this] { selectAllBut(m_document.selection()); });
    addItem(menu, "Select &by…", QKeySequence("Ctrl+Shift+F"), [this] { showSelectDialog(m_bench, &m_window); });
}

void EditMenu::addItems() {
    QMenu* menu = m_window.menuBar()->addMenu("&Edit");
    QAction* undo = m_document.undoStack().createUndoAction(this, "&Undo");
    QAction* redo = m_document.undoStack().createRedoAction(this, "&Redo");
    undo->setShortcut(QKeySequence::Undo);
    undo->setIcon(iconNamed("Undo"));
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    redo->setIcon(iconNamed("Redo"));
    menu->addActions({undo, redo});
    menu->addSeparator();
    addItem(menu, "Cu&t", QKeySequence::Cut, [this] {
        copySelection();
        editSelection("Cut", [](EditBuilder& b, const Selection& items) { b.erase(movableAmong(items)); });
    });
    addItem(menu, "&Copy", QKeySequence::Copy, [this] { copySelection(); });
    addItem(menu, "Paste", QKeySequence::Paste, [this] { paste(false); });
    addItem(menu, "Paste in place", QKeySequence("Ctrl+Shift+V"), [this] { paste(true); });
    addItem(menu, "&Delete", QKeySequence::Delete, [this] { deleteSelection(); });
    addItem(menu, "Re&store", QKeySequence("Ctrl+Shift+R"), [this] { restoreSelection(); });
    menu->addSeparator();
    const auto add = [&](const QString& text, const QKeySequence& keys,
                         const std::function<void(EditBuilder&, const Selection&)>& change) {
        addItem(menu, text, keys, [=, this] { editSelection(QString(text).remove('&'), change); });
    };
    add("Du&plicate", QKeySequence("Ctrl+D"),
        [this](EditBuilder& b, const Selection& items) { b.duplicate(items, up(2 * m_bench.view.gridStep)); });
    add("&Flip", QKeySequence("Ctrl+F"), [](EditBuilder& b, const Selection& items) { b.flip(items); });
    add("&Join", QKeySequence("Ctrl+J"), [](EditBuilder& b, const Selection& items) { b.join(items); });
    for (const auto& [text, key, step] :
         {std::tuple{"Turn &left", "[", kTurnStepDegrees}, {"Turn right", "]", -kTurnStepDegrees}})
        add(text, QKeySequence(key), [this, degrees = step](EditBuilder& b, const Selection& items) {
            b.turn(items, boundsOf(m_bench.tile(), movableAmong(items)).centre(), degrees);
        });
    menu->addSeparator();
    add("&Keep only the selection", QKeySequence("Ctrl+Shift+K"), [](EditBuilder& b, const Selection& items) {
        if (std::ranges::count(items, Item::Anchor, &Item::kind) > 0) b.keepOnly(items);
    });
    add("Keep everything again", {}, [](EditBuilder& b, const Selection& /*items*/) { b.keepAll(); });
    menu->addSeparator();
    addSelectingItems(menu);
    menu->addSeparator();
    addToggle(menu, "Apply to &every instance of a mesh", {}, m_document.everyInstance);
}

} // namespace

void addEditMenu(const WindowHost& host) {
    new EditMenu(host);
}

} // namespace piton
