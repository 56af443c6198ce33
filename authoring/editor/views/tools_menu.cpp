// The Tools, Play and Help menus.
#include "authoring/editor/views/theme.hpp"
#include "authoring/editor/views/window_part.hpp"
#include "authoring/editor/views/window_parts.hpp"

#include <QActionGroup>
#include <QComboBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QStatusBar>
#include <QToolBar>

namespace piton {
namespace {

constexpr const char* kControls =
    "Orbit: right button, or Alt and left button\nPan: middle button, or Shift and right button\nZoom: wheel\n"
    "Fly: W A S D, with Q and E for down and up; Shift is faster\nFrame the selection: F\nFind any command: Ctrl+K\n\n"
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
                                       {ToolKind::Bounds, "Out of bounds", "O"},
                                       {ToolKind::Outline, "In bounds", "Shift+O"},
                                       {ToolKind::Wall, "Invisible wall", "Shift+I"},
                                       {ToolKind::Start, "Start", "T"},
                                       {ToolKind::Route, "Route", "0"},
                                       {ToolKind::Via, "Via point", "Shift+V"},
                                       {ToolKind::Ruler, "Ruler", "M"},
                                       {ToolKind::Section, "Section box", "C"}};

class ToolsMenu final : public WindowPart {
public:
    ToolsMenu(const WindowHost& host, std::function<void()> saveRun) : WindowPart(host), m_saveRun(std::move(saveRun)) {
        m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_window.statusBar()->addWidget(m_hint, 1);
        addItems();
        addPlayAndHelpMenus();
    }

private:
    void addToolButtons(QMenu* menu, QToolBar* bar);
    void addAnchorTypeChooser(QMenu* menu, QToolBar* bar);
    void addItems();
    void addPlayAndHelpMenus();

    std::function<void()> m_saveRun;
    QLabel* m_hint = new QLabel;
};

void ToolsMenu::addToolButtons(QMenu* menu, QToolBar* bar) {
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
        action->setToolTip(QString("<b>%1</b> (%2)<br>%3")
                               .arg(button.label, button.shortcut, qt(makeTool(button.kind, m_bench)->hint())));
        group->addAction(action);
        bar->addAction(action);
    }
    m_hint->setText(qt(makeTool(ToolKind::Select, m_bench)->hint()));
}

void ToolsMenu::addAnchorTypeChooser(QMenu* menu, QToolBar* bar) {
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

void ToolsMenu::addItems() {
    QMenu* menu = m_window.menuBar()->addMenu("&Tools");
    QToolBar* bar = m_window.addToolBar("Tools");
    bar->setObjectName("Tools");
    bar->setIconSize({22, 22});
    // Where there is room, since a new user cannot guess an icon.
    constexpr int kWidthForLabels = 1300;
    bar->setToolButtonStyle(m_window.width() >= kWidthForLabels ? Qt::ToolButtonTextUnderIcon : Qt::ToolButtonIconOnly);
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
            m_bench.view.gridStep = QInputDialog::getDouble(&m_window, "Grid step", "Metres:", m_bench.view.gridStep,
                                                            kFinestGrid, kCoarsestGrid, 3);
        },
        false);
    menu->addSeparator();
    addItem(menu, "&Check everything", QKeySequence("F7"), [this] {
        m_window.findChild<QDockWidget*>("Findings")->raise();
        m_window.findChild<QAbstractButton*>("checkAll")->click();
    });
    for (const auto& [text, button] : {std::pair{"Apply the quick fix", "fix"},
                                       {"Keep the route", "keepRoute"},
                                       {"Keep only what this route uses", "keepOnlyRoute"},
                                       {"Set the route", "setRoute"},
                                       {"Preview paint and holds", "previewDressing"},
                                       {"Watch the bot", "watchBot"},
                                       {"Clear the route", "clearRoute"},
                                       {"Paint the reach", "colourByReach"}})
        addItem(menu, text, {}, [this, name = button] { m_window.findChild<QAbstractButton*>(name)->click(); });
    menu->addMenu(m_window.findChild<QMenu*>("profiles"));
    enableOnceOpen(menu->actions().back());
}

void ToolsMenu::addPlayAndHelpMenus() {
    QMenu* menu = m_window.menuBar()->addMenu("&Play");
    QAction* play = addItem(menu, "&Play here", {}, [this] {
        if (!m_viewport) return;
        if (m_viewport->session())
            m_viewport->stopPlaying();
        else
            m_viewport->playHere();
    });
    play->setShortcuts({QKeySequence("P"), QKeySequence("F5")});
    play->setToolTip("Drop a character at the cursor (P)");
    m_window.findChild<QToolBar*>("Tools")->addAction(play);
    addToggle(menu, "Show the p&robes", {}, m_bench.view.probes);
    addItem(menu, "Choose a &character…", {}, [this] {
        m_window.findChild<QDockWidget*>("Character")->raise();
        m_window.findChild<QAbstractButton*>("chooseCharacter")->click();
    });
    addItem(menu, "&Save the run as a scenario…", {}, m_saveRun);
    QMenu* help = m_window.menuBar()->addMenu("&Help");
    QAction* find = addItem(
        help, "&Find a command…", {}, [this] { showCommandPalette(m_window); }, false);
    find->setShortcuts({QKeySequence("Ctrl+K"), QKeySequence("Ctrl+Shift+P"), QKeySequence("F3")});
    m_window.findChild<QToolBar*>("Tools")->addAction(find);
    addItem(
        help, "&Controls", QKeySequence::HelpContents,
        [this] { QMessageBox::information(&m_window, "Controls", kControls); }, false);
    addItem(
        help, "&About", {},
        [this] { QMessageBox::about(&m_window, "Piton", "Piton " PITON_VERSION ", under the MIT licence."); }, false);
}

} // namespace

void addToolsMenu(const WindowHost& host, std::function<void()> saveRun) {
    new ToolsMenu(host, std::move(saveRun));
}

} // namespace piton
