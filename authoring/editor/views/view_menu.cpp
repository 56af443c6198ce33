// The View menu, the legend's bar, and the context menu.
#include "authoring/editor/views/theme.hpp"
#include "authoring/editor/views/window_part.hpp"
#include "authoring/editor/views/window_parts.hpp"
#include "authoring/render/picture.hpp"

#include <QtWidgets>

namespace piton {
namespace {

QIcon swatch(Colour colour) {
    QPixmap pixels(14, 6);
    pixels.fill(toQColor(colour));
    return pixels;
}

class ViewMenu final : public WindowPart {
public:
    ViewMenu(const WindowHost& host, QMenu* panels) : WindowPart(host) {
        addItems(panels);
        addContextMenu();
        connect(&m_document, &Document::opened, this, [this] { m_bookmarks.clear(); });
    }

private:
    void addCameraItems(QMenu* menu);
    void addBookmarkItems(QMenu* menu);
    void addShadingItems(QMenu* menu);
    void addVisibilityItems(QMenu* menu);
    void addLegendBar(QMenu* menu);
    void addItems(QMenu* panels);
    void addContextMenu();

    std::map<int, Camera> m_bookmarks;
};

void ViewMenu::addCameraItems(QMenu* menu) {
    const auto frame = [this](const Box& box) {
        if (m_viewport)
            m_viewport->frame(box.empty() ? interestingPart(m_bench.tile().terrain->level, m_bench.tile().doc)
                                          : box.grown(1));
    };
    addItem(menu, "&Frame the selection", QKeySequence("F"),
            [this, frame] { frame(boundsOf(m_bench.tile(), m_document.selection())); });
    addItem(menu, "Frame &all", QKeySequence("Home"), [frame] { frame({}); });
    for (const auto& [text, key, from] : {std::tuple{"&Top view", "Alt+1", kUp},
                                          {"Fr&ont view", "Alt+2", -kForward},
                                          {"Si&de view", "Alt+3", Vec3{1, 0, 0}}})
        addItem(menu, text, QKeySequence(key), [this, side = from] {
            if (m_viewport) m_viewport->lookFromSide(side);
        });
    addItem(menu, "Perspective or orthographic", QKeySequence("Alt+4"), [this] {
        if (m_viewport) m_viewport->setOrthographic(!m_viewport->camera.isOrthographic());
    });
}

void ViewMenu::addBookmarkItems(QMenu* menu) {
    constexpr int kBookmarks = 5;
    constexpr int kBookmarkHintMilliseconds = 4000;
    for (int number = 1; number <= kBookmarks; ++number) {
        addItem(menu, QString("Go to bookmark %1").arg(number), QKeySequence(QString("Ctrl+%1").arg(number)),
                [this, number] {
                    const auto stored = m_remembers ? storedBookmark(m_document.recipe().level, number) : std::nullopt;
                    const auto camera = m_bookmarks.contains(number) ? std::optional(m_bookmarks[number]) : stored;
                    if (camera && m_viewport)
                        m_viewport->jumpTo(*camera);
                    else
                        m_window.statusBar()->showMessage(
                            QString("That bookmark is not set. Ctrl+Alt+%1 sets it.").arg(number),
                            kBookmarkHintMilliseconds);
                });
        addItem(menu, QString("Set bookmark %1").arg(number), QKeySequence(QString("Ctrl+Alt+%1").arg(number)),
                [this, number] {
                    if (!m_viewport) return;
                    m_bookmarks[number] = m_viewport->camera;
                    if (m_remembers) storeBookmark(m_document.recipe().level, number, m_viewport->camera);
                    m_window.statusBar()->showMessage(QString("Ctrl+%1 comes back here.").arg(number),
                                                      kBookmarkHintMilliseconds);
                });
    }
}

void ViewMenu::addShadingItems(QMenu* menu) {
    auto* group = new QActionGroup(this);
    for (const auto& [text, key, chosen] : {std::tuple{"&Materials", "Alt+5", Shading::Materials},
                                            {"Cla&y", "Alt+6", Shading::Clay},
                                            {"Coll&ision", "Alt+7", Shading::Collision}}) {
        QAction* action = addItem(menu, text, QKeySequence(key), [this, shading = chosen] {
            m_bench.view.shading = shading;
            if (m_viewport) m_viewport->refresh();
        });
        action->setCheckable(true);
        action->setChecked(chosen == m_bench.view.shading);
        group->addAction(action);
    }
    addToggle(menu, "Shado&ws", {}, m_bench.view.shadows);
}

void ViewMenu::addVisibilityItems(QMenu* menu) {
    const auto add = [&](const QString& text, const char* keys,
                         const std::function<void(const std::set<std::string>&)>& change, bool keepsSelection = false) {
        addItem(menu, text, QKeySequence(keys), [this, change, keepsSelection] {
            change(m_bench.selectedNodes());
            m_bench.refreshOutlines();
            m_document.select(keepsSelection ? m_document.selection() : Selection{});
            if (m_viewport) m_viewport->refresh();
        });
    };
    add("&Hide", "Ctrl+H",
        [this](const std::set<std::string>& nodes) { m_bench.hidden.insert(nodes.begin(), nodes.end()); });
    add(
        "Isolat&e", "I", [this](const std::set<std::string>& nodes) { m_bench.isolated = nodes; }, true);
    add("Loc&k", "Ctrl+L", [this](const std::set<std::string>& nodes) {
        m_bench.locked.insert(nodes.begin(), nodes.end());
        m_window.statusBar()->showMessage(
            "Locking holds whole meshes, with all their anchors. Ctrl+Shift+L unlocks them.", 8000);
    });
    add("Show all", "Ctrl+Shift+H", [this](const std::set<std::string>& /*nodes*/) {
        m_bench.hidden.clear();
        m_bench.isolated.clear();
        m_bench.view.section.reset();
    });
    add("Unlock all", "Ctrl+Shift+L", [this](const std::set<std::string>& /*nodes*/) { m_bench.locked.clear(); });
}

/// The filters are the legend too.
void ViewMenu::addLegendBar(QMenu* menu) {
    for (std::size_t i = 0; i < kAnchorStyleCount; ++i) {
        addToggle(menu, qt(anchorStyles()[i].label), {}, m_bench.view.styles[i]);
        menu->actions().back()->setIcon(swatch(anchorStyles()[i].colour));
        menu->actions().back()->setIconVisibleInMenu(false);
    }
    auto* legend = new QToolBar("Legend");
    legend->setObjectName("Legend");
    legend->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    legend->setIconSize({14, 14});
    legend->addActions(menu->actions());
    m_window.addToolBar(Qt::BottomToolBarArea, legend);
}

void ViewMenu::addItems(QMenu* panels) {
    QMenu* menu = m_window.menuBar()->addMenu("&View");
    ViewOptions& view = m_bench.view;
    addCameraItems(menu);
    addBookmarkItems(menu->addMenu("Bookmarks"));
    menu->addSeparator();
    addShadingItems(menu);
    menu->addSeparator();
    addToggle(menu, "&Links", QKeySequence("L"), view.links);
    addToggle(menu, "&Normals", QKeySequence("N"), view.normals);
    addToggle(menu, "&Refused edges", QKeySequence("R"), view.refused);
    addToggle(menu, "&X-ray", QKeySequence("X"), view.xray);
    addToggle(menu, "&Grid", QKeySequence("G"), view.grid);
    addToggle(menu, "&Backs of faces", QKeySequence("B"), view.backFaces);
    addToggle(menu, "Mannequin for &scale", QKeySequence("H"), view.mannequin);
    addLegendBar(menu->addMenu("An&chors"));
    addVisibilityItems(menu->addMenu("Meshes"));
    menu->addSeparator();
    menu->addMenu(panels);
    QAction* light = addItem(
        menu, "Light theme", {},
        [this] {
            applyTheme(!isThemeDark());
            if (m_remembers) QSettings().setValue("dark", isThemeDark());
        },
        false);
    light->setCheckable(true);
    light->setChecked(!isThemeDark());
    addItem(
        menu, "Reset the layout", {},
        [this] { m_window.restoreState(m_window.property("defaultLayout").toByteArray()); }, false);
}

void ViewMenu::addContextMenu() {
    auto* menu = new QMenu(&m_window);
    menu->setObjectName("context");
    const QStringList names{"Frame the selection", "", "Hide", "Isolate",   "Show all", "Lock",
                            "Unlock all",          "", "Copy", "Duplicate", "Delete",   "Restore"};
    for (const QString& name : names) {
        if (name.isEmpty())
            menu->addSeparator();
        else
            menu->addAction(m_window.findChild<QAction*>(name));
    }
}

} // namespace

void addViewMenu(const WindowHost& host, QMenu* panels) {
    new ViewMenu(host, panels);
}

} // namespace piton
