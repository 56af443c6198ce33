// Every action, with its shortcut.
#include "authoring/editor/views/main_window.hpp"
#include "authoring/render/picture.hpp"

#include <QActionGroup>
#include <QComboBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QInputDialog>
#include <QMenuBar>
#include <QStatusBar>
#include <QToolBar>

namespace piton {
namespace {

constexpr const char* kControls =
    "Orbit: right button, or Alt and left button\nPan: middle button, or Shift and right button\nZoom: wheel\n"
    "Fly: W A S D, with Q and E for down and up; Shift is faster\nFrame the selection: F\n\n"
    "Point at any edge to see what can be done there, and why not the rest.";

struct ToolButton {
    ToolKind kind;
    const char* label;
    const char* shortcut;
};

constexpr ToolButton kToolButtons[] = {{ToolKind::Select, "Select", "1"},
                                       {ToolKind::Point, "Point", "2"},
                                       {ToolKind::Segment, "Segment", "3"},
                                       {ToolKind::Spline, "Spline", "4"},
                                       {ToolKind::Edge, "Edge", "5"},
                                       {ToolKind::VaultLedge, "Vault ledge", "6"},
                                       {ToolKind::MantleLedge, "Mantle ledge", "7"},
                                       {ToolKind::Split, "Split", "K"},
                                       {ToolKind::Link, "Link", "8"},
                                       {ToolKind::Forbid, "Forbid link", "Shift+L"},
                                       {ToolKind::Volume, "No-climb", "9"},
                                       {ToolKind::Start, "Start", "T"},
                                       {ToolKind::Route, "Route", "0"}};

QIcon swatch(Colour colour) {
    QPixmap pixels(14, 6);
    pixels.fill(QColor::fromRgbF(float(colour.x), float(colour.y), float(colour.z)));
    return pixels;
}

} // namespace

QAction* MainWindow::addItem(QMenu* menu, const QString& text, const QKeySequence& keys,
                             const std::function<void()>& act, bool needsLevel) {
    QAction* action = menu->addAction(text, this, act);
    action->setShortcut(keys);
    action->setObjectName(QString(text).remove('&').remove(u'…'));
    action->setEnabled(!needsLevel);
    if (needsLevel) m_levelActions << action;
    return action;
}

void MainWindow::addToggle(QMenu* menu, const QString& text, const QKeySequence& keys, bool& flag) {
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

void MainWindow::editSelection(const QString& name, const std::function<void(EditBuilder&, const Selection&)>& change) {
    EditBuilder builder = m_document.builder();
    change(builder, m_document.selection());
    if (writeEdits(builder.edits) == writeEdits(m_document.edits()))
        statusBar()->showMessage(name + " does not apply to what is selected.", 4000);
    m_document.commit(name, builder);
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu("&File");
    addItem(
        menu, "&Open…", QKeySequence::Open,
        [this] {
            const QString file = QFileDialog::getOpenFileName(
                this, "Open a level", {},
                "Levels and graphs (*.glb *.gltf *.fbx *.obj *.dae *.ply *.stl *.piton.json);;All files (*)");
            if (!file.isEmpty()) open(file.toStdString());
        },
        false);
    m_recentMenu = menu->addMenu("Open &recent");
    addItem(
        menu, "Open the sa&mple", {}, [this] { openSample(); }, false);
    menu->addSeparator();
    addItem(menu, "&Save", QKeySequence::Save, [this] { save(); });
    addItem(menu, "&Bake again", QKeySequence("Ctrl+R"), [this] { m_document.rebake(true); });
    menu->addSeparator();
    addItem(
        menu, "&Quit", QKeySequence("Ctrl+Q"), [this] { close(); }, false);
}

void MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu("&Edit");
    QAction* undo = m_document.undoStack().createUndoAction(this, "&Undo");
    QAction* redo = m_document.undoStack().createRedoAction(this, "&Redo");
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    menu->addActions({undo, redo});
    menu->addSeparator();
    const auto add = [&](const QString& text, const QKeySequence& keys,
                         const std::function<void(EditBuilder&, const Selection&)>& change) {
        addItem(menu, text, keys, [=, this] { editSelection(QString(text).remove('&'), change); });
    };
    addItem(menu, "&Delete", QKeySequence::Delete, [this] {
        if (m_viewport && m_viewport->tool().erase())
            m_viewport->refresh();
        else
            editSelection("Delete", [](EditBuilder& b, Selection items) {
                std::erase_if(items, [](const Item& item) { return item.kind == Item::Removal; });
                b.erase(items);
            });
    });
    add("Re&store", QKeySequence("Ctrl+Shift+R"), [](EditBuilder& b, Selection items) {
        std::erase_if(items, [](const Item& item) { return item.kind != Item::Removal; });
        b.erase(items);
    });
    add("Du&plicate", QKeySequence("Ctrl+D"),
        [this](EditBuilder& b, const Selection& items) { b.duplicate(items, up(2 * m_bench.view.gridStep)); });
    add("&Flip", QKeySequence("Ctrl+F"), [](EditBuilder& b, const Selection& items) { b.flip(items); });
    add("&Join", QKeySequence("Ctrl+J"), [](EditBuilder& b, const Selection& items) { b.join(items); });
    menu->addSeparator();
    addItem(menu, "Select &all", QKeySequence::SelectAll, [this] {
        Selection all;
        for (const AnchorDoc& anchor : m_bench.tile().doc.anchors)
            if (m_bench.view.styles[styleOf(anchor, m_bench.tile().doc.profile)]) all.insert({Item::Anchor, anchor.id});
        m_document.select(all);
    });
    addItem(menu, "Select &none", QKeySequence("Ctrl+Shift+A"), [this] { m_document.select({}); });
    menu->addSeparator();
    addToggle(menu, "Apply to &every instance of a mesh", {}, m_document.everyInstance);
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu("&View");
    ViewOptions& view = m_bench.view;
    const auto frame = [this](const Box& box) {
        if (m_viewport)
            m_viewport->frame(box.empty() ? interestingPart(m_bench.tile().terrain->level, m_bench.tile().doc)
                                          : box.grown(1));
    };
    addItem(menu, "&Frame the selection", QKeySequence("F"),
            [this, frame] { frame(boundsOf(m_bench.tile(), m_document.selection())); });
    addItem(menu, "Frame &all", QKeySequence("Home"), [frame] { frame({}); });
    menu->addSeparator();
    addToggle(menu, "&Links", QKeySequence("L"), view.links);
    addToggle(menu, "&Normals", QKeySequence("N"), view.normals);
    addToggle(menu, "&Refused edges", QKeySequence("R"), view.refused);
    addToggle(menu, "&X-ray", QKeySequence("X"), view.xray);
    addToggle(menu, "&Grid", QKeySequence("G"), view.grid);
    addToggle(menu, "&Backs of faces", QKeySequence("B"), view.backFaces);
    addToggle(menu, "Mannequin for &scale", QKeySequence("H"), view.mannequin);
    // The filters are the legend too.
    QMenu* filters = menu->addMenu("An&chors");
    auto* legend = new QToolBar("Legend");
    for (std::size_t i = 0; i < view.styles.size(); ++i) {
        addToggle(filters, qt(anchorStyles()[i].label), {}, view.styles[i]);
        filters->actions().back()->setIcon(swatch(anchorStyles()[i].colour));
        filters->actions().back()->setIconVisibleInMenu(false);
    }
    legend->setObjectName("Legend");
    legend->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    legend->setIconSize({14, 14});
    legend->addActions(filters->actions());
    addToolBar(Qt::BottomToolBarArea, legend);
    menu->addSeparator();
    menu->addMenu(m_panelsMenu);
    addItem(
        menu, "Reset the layout", {}, [this] { restoreState(m_defaultLayout); }, false);
}

void MainWindow::addToolButtons(QMenu* menu, QToolBar* bar) {
    auto* group = new QActionGroup(this);
    for (const ToolButton& button : kToolButtons) {
        QAction* action = addItem(menu, button.label, QKeySequence(button.shortcut), [this, kind = button.kind] {
            if (m_viewport) {
                m_viewport->setTool(kind);
                m_hint->setText(qt(m_viewport->tool().hint()));
                m_viewport->setFocus();
            }
        });
        action->setCheckable(true);
        action->setChecked(button.kind == ToolKind::Select);
        action->setToolTip(qt(makeTool(button.kind, m_bench)->hint()) + " (" + button.shortcut + ")");
        group->addAction(action);
        bar->addAction(action);
    }
    m_hint->setText(qt(makeTool(ToolKind::Select, m_bench)->hint()));
}

void MainWindow::addAnchorTypeChooser(QMenu* menu, QToolBar* bar) {
    auto* type = new QComboBox;
    QMenu* types = new QMenu("Type of new anchors", menu);
    type->setObjectName("newType");
    type->setToolTip("The type of new anchors.");
    type->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    type->setFocusPolicy(Qt::NoFocus);
    connect(type, &QComboBox::currentTextChanged, this,
            [this](const QString& name) { m_bench.type = name.isEmpty() ? "ledge" : name.toStdString(); });
    connect(&m_document, &Document::baked, this, [this, type, types] {
        const QString chosen = qt(m_bench.type);
        type->clear();
        types->clear();
        for (const AnchorType& known : m_bench.tile().doc.profile.types) {
            type->addItem(qt(known.name));
            types->addAction(qt(known.name), type, [type, name = qt(known.name)] { type->setCurrentText(name); });
        }
        type->setCurrentText(chosen);
    });
    bar->addSeparator();
    bar->addWidget(new QLabel(" New anchors: "));
    bar->addWidget(type);
    bar->addSeparator();
    menu->addSeparator();
    menu->addMenu(types);
}

void MainWindow::addToolsMenu() {
    QMenu* menu = menuBar()->addMenu("&Tools");
    QToolBar* bar = addToolBar("Tools");
    bar->setObjectName("Tools");
    addToolButtons(menu, bar);
    addAnchorTypeChooser(menu, bar);
    addToggle(menu, "Snap to lips", {}, m_bench.view.snapLips);
    addToggle(menu, "Snap to vertices", {}, m_bench.view.snapVertices);
    addToggle(menu, "Snap to the grid", QKeySequence("Shift+G"), m_bench.view.snapGrid);
    addItem(
        menu, "Grid step…", {},
        [this] {
            constexpr double kFinestGrid = 0.01; // Metres.
            constexpr double kCoarsestGrid = 10;
            m_bench.view.gridStep = QInputDialog::getDouble(this, "Grid step", "Metres:", m_bench.view.gridStep,
                                                            kFinestGrid, kCoarsestGrid, 3);
        },
        false);
    menu->addSeparator();
    addItem(menu, "&Check everything", QKeySequence("F7"), [this] {
        findChild<QDockWidget*>("Findings")->raise();
        findChild<QAbstractButton*>("checkAll")->click();
    });
    for (const auto& [text, button] : {std::pair{"Apply the quick fix", "fix"},
                                       {"Keep the route", "keepRoute"},
                                       {"Watch the bot", "watchBot"},
                                       {"Colour by reach", "colourByReach"}})
        addItem(menu, text, {}, [this, name = button] { findChild<QAbstractButton*>(name)->click(); });
}

void MainWindow::addPlayAndHelpMenus() {
    QMenu* menu = menuBar()->addMenu("&Play");
    QAction* play = addItem(menu, "&Play here", {}, [this] {
        if (!m_viewport) return;
        if (m_viewport->session())
            m_viewport->stopPlaying();
        else
            m_viewport->playHere();
    });
    play->setShortcuts({QKeySequence("P"), QKeySequence("F5")});
    play->setToolTip("Drop a character at the cursor (P)");
    findChild<QToolBar*>("Tools")->addAction(play);
    addToggle(menu, "Show the p&robes", {}, m_bench.view.probes);
    addItem(menu, "Choose a &character…", {}, [this] {
        const QString file = QFileDialog::getOpenFileName(this, "Choose a character");
        try {
            if (!file.isEmpty()) m_bench.performer.choose(file.toStdString());
        } catch (const FileError& error) {
            onMessage(error.what());
        }
    });
    addItem(menu, "&Save the run as a scenario…", {}, [this] { saveRun(); });
    QMenu* help = menuBar()->addMenu("&Help");
    addItem(
        help, "&Controls", QKeySequence::HelpContents,
        [this] { QMessageBox::information(this, "Controls", kControls); }, false);
    addItem(
        help, "&About", {},
        [this] { QMessageBox::about(this, "Piton", "Piton " PITON_VERSION ", under the MIT licence."); }, false);
}

} // namespace piton
