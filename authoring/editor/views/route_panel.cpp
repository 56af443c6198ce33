// A route between two picked places: its steps and how hard they are, or its nearest miss. From here it is kept, or
// set.
#include "authoring/editor/model/route_answer.hpp"
#include "authoring/editor/views/panels.hpp"
#include "authoring/editor/views/route_chart.hpp"
#include "authoring/set/set_route.hpp"

#include <QtWidgets>

namespace piton {
namespace {

Sketch sketchOf(const RouteAnswer& answer) {
    constexpr double kMissArch = 0.2; // Metres.
    Sketch sketch = answer.way ? sketchSteps(answer.way->steps) : Sketch{};
    if (answer.miss) sketchArrow(sketch, answer.miss->first, answer.miss->second, up(kMissArch), kFaultColour, 4);
    for (const Vec3& stop : answer.stops) sketch.push_back({stop, stop, kTraceColour, 12});
    return sketch;
}

void listSteps(QTreeWidget& list, const Way& way, const Rating& rating) {
    for (std::size_t i = 0; i < way.steps.size(); ++i) {
        const WayStep& step = way.steps[i];
        const Effort& effort = rating.efforts[i];
        const QString role = rating.crux == i ? " (crux)" : effort.isRest ? " (rest)" : "";
        auto* row = new QTreeWidgetItem(
            &list, {qt(step.move) + role, QString("%1 s").arg(step.seconds, 0, 'f', 1),
                    effort.setting.empty() ? "" : QString("%1 m").arg(effort.margin(), 0, 'f', 2), qt(step.anchor)});
        row->setData(0, Qt::DecorationRole, colourOfDifficulty(effort.difficulty));
        row->setToolTip(2, qt(effort.setting));
    }
    for (int column = 0; column < list.columnCount(); ++column) list.resizeColumnToContents(column);
    constexpr int kRowsInSight = 6; // The dock is low until there is something to list.
    list.setMinimumHeight((std::min(list.topLevelItemCount(), kRowsInSight) + 2) * std::max(0, list.sizeHintForRow(0)));
}

class RoutePanel : public QWidget {
public:
    explicit RoutePanel(const PanelHost& host) : m_host(host) {
        layOut();
        host.bench.findRoute = [this](Vec3 from, Vec3 to) { takeUp({.from = from, .to = to}); };
        for (QCheckBox* box : {m_reach, m_dressing}) connect(box, &QCheckBox::toggled, this, &RoutePanel::ask);
        connect(&host.document(), &Document::baked, this, &RoutePanel::followEdits);
        connect(&host.document(), &Document::opened, this, &RoutePanel::clear);
        connect(&host.document(), &Document::selectionChanged, this, &RoutePanel::followSelection);
        connect(m_steps, &QTreeWidget::currentItemChanged, this,
                [this] { m_chart->mark(m_steps->currentIndex().row()); });
        connect(m_steps, &QTreeWidget::itemClicked, this, &RoutePanel::goToStep);
        m_finding.onFailure = [this](const std::string& message) { present({message + "."}); };
        m_setting.onFailure = [this](const std::string& message) { m_host.tell(qt(message)); };
        m_setting.onBusyChanged = [this] { m_set->setText(m_setting.isBusy() ? "Setting…" : "Set the route"); };
    }

private:
    QPushButton* makeButton(const QString& text, const char* name, const QString& tip, void (RoutePanel::*act)()) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setToolTip(tip);
        connect(button, &QPushButton::clicked, this, act);
        return button;
    }

    void layOut() {
        m_text->setObjectName("routeText");
        m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_steps->setObjectName("routeSteps");
        m_steps->setHeaderLabels({"Move", "Time", "To spare", "Anchor"});
        m_steps->setRootIsDecorated(false);
        m_steps->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_reach->setObjectName("colourByReach");
        m_dressing->setObjectName("previewDressing");
        m_grade->setObjectName("grade");
        m_grade->addItems({"Easy", "Medium", "Hard"});
        auto* buttons = new QGridLayout;
        const std::vector<QWidget*> controls{
            m_keep, m_watch, m_only,  makeButton("Clear", "clearRoute", {}, &RoutePanel::clear),
            m_set,  m_grade, m_reach, m_dressing};
        for (std::size_t i = 0; i < controls.size(); ++i) buttons->addWidget(controls[i], int(i / 2), int(i % 2));
        buttons->setRowStretch(int(controls.size() / 2), 1);
        buttons->setSpacing(2);
        auto* layout = new QGridLayout(this);
        layout->setContentsMargins(6, 2, 2, 2);
        layout->addWidget(m_text, 0, 0, 1, 2);
        layout->addWidget(m_steps, 1, 0);
        layout->addWidget(m_chart, 1, 1);
        layout->addLayout(buttons, 0, 2, 2, 1);
        layout->setColumnStretch(0, 2);
        layout->setColumnStretch(1, 1);
        layout->setRowStretch(1, 1);
    }

    void takeUp(ExpectedRoute route) {
        m_route = std::move(route);
        ask();
        parentWidget()->show();
        parentWidget()->raise();
    }

    void clear() {
        m_route.reset();
        m_setting.cancel();
        ask();
    }

    void followEdits() {
        const Tile& tile = m_host.bench.tile();
        for (const RouteEdit& edit : tile.recipe.edits.routes)
            if (m_route && edit.id == m_route->id) m_route = routeInLevel(edit, tile.terrain->level);
        ask();
    }

    void followSelection() {
        const Selection& selection = m_host.document().selection();
        const Tile& tile = m_host.bench.tile();
        if (selection.size() != 1 || selection.begin()->kind != Item::Route ||
            selection.begin()->index >= tile.recipe.edits.routes.size())
            return;
        const auto route = routeInLevel(tile.recipe.edits.routes[selection.begin()->index], tile.terrain->level);
        if (route && (!m_route || m_route->id != route->id)) takeUp(*route);
    }

    void ask() {
        const RouteQuestion question{m_route, m_reach->isChecked(), m_dressing->isChecked()};
        if (!m_route && !question.wantsReach && !question.wantsDressing) {
            m_finding.cancel();
            present({"Pick two places with the Route tool to see the way between them."});
            return;
        }
        m_text->setText("Searching…");
        for (QPushButton* button : {m_keep, m_watch, m_only}) button->setEnabled(false);
        m_set->setEnabled(m_route.has_value());
        const Document& document = m_host.document();
        m_finding.start([this, question, tile = document.tile(),
                         ground = document.groundwork()](const Progress& progress) -> std::function<void()> {
            waitForQuiet(progress);
            return [this, found = answerAbout(worldOf(*tile, *ground), question, progress)] { present(found); };
        });
    }

    void present(RouteAnswer found) {
        m_answer = std::move(found);
        m_text->setText(qt(m_answer.text));
        m_steps->clear();
        if (m_answer.way) listSteps(*m_steps, *m_answer.way, m_answer.rating);
        m_chart->present(m_answer.way ? m_answer.way->steps : std::vector<WayStep>(), m_answer.rating);
        m_keep->setEnabled(!m_answer.stops.empty() && !isKept());
        m_set->setEnabled(!m_answer.stops.empty());
        m_only->setEnabled(m_answer.way.has_value());
        m_watch->setEnabled(m_answer.way && m_host.viewport);
        if (!m_host.viewport) return;
        m_host.viewport->notes.way = sketchOf(m_answer);
        m_host.viewport->notes.reach = m_answer.paint;
        m_host.refreshView();
    }

    bool isKept() const {
        return m_route && std::ranges::count(m_host.document().edits().routes, m_route->id, &RouteEdit::id) > 0;
    }

    void goToStep() {
        const auto row = std::size_t(m_steps->currentIndex().row());
        if (m_answer.way && row < m_answer.way->steps.size()) m_host.flyTo(Box::around(m_answer.way->steps[row].to, 1));
    }

    void watch() {
        if (m_answer.way && m_host.viewport) m_host.viewport->play(m_answer.way->scenario);
    }

    /// Gives the route's id.
    std::string keepIn(EditBuilder& builder, bool isReachable) const {
        if (isKept()) return m_route->id;
        builder.addRoute(m_route->from, m_route->to, isReachable);
        return builder.edits.routes.back().id;
    }

    void keep() {
        if (!m_route) return;
        EditBuilder builder = m_host.document().builder();
        m_route->id = keepIn(builder, m_answer.way.has_value());
        m_host.document().commit("Keep route", builder);
    }

    void keepOnlyItsAnchors() {
        if (!m_route || !m_answer.way) return;
        Selection used;
        for (const WayStep& step : m_answer.way->steps)
            if (step.ref && step.ref.graph == 0) used.insert({Item::Anchor, step.anchor});
        EditBuilder builder = m_host.document().builder();
        builder.keepOnly(used);
        builder.made.clear();
        m_route->id = keepIn(builder, true);
        m_host.document().commit("Keep only what the route uses", builder);
    }

    /// Each press takes the next seed.
    void set() {
        if (!m_route) return;
        EditBuilder builder = m_host.document().builder();
        m_route->id = keepIn(builder, true);
        std::ranges::find(builder.edits.routes, m_route->id, &RouteEdit::id)->reachable = true;
        m_host.document().commit("Keep route", builder);
        const Document& document = m_host.document();
        m_setting.start([this, tile = document.tile(), ground = document.groundwork(), id = m_route->id,
                         grade = Grade(m_grade->currentIndex()),
                         seed = ++m_seed](const Progress& progress) -> std::function<void()> {
            return [this, setting = setRoute(*tile, ground->survey, id, grade, {.progress = progress, .seed = seed})] {
                take(setting);
            };
        });
    }

    void take(const Setting& setting) {
        if (!setting.whyNot.empty()) return m_host.tell(qt("The route was not set: " + setting.whyNot + "."));
        Edits edits = m_host.document().edits();
        setting.applyTo(edits);
        m_host.document().commit("Set the route", edits, m_host.document().selection());
        Q_EMIT m_host.document().noticed(qt("Set the route: " + setting.summary + "."));
    }

    PanelHost m_host;
    QLabel* m_text = makeNote();
    QTreeWidget* m_steps = new QTreeWidget;
    RouteChart* m_chart = new RouteChart;
    QPushButton* m_keep =
        makeButton("Keep as expectation", "keepRoute", "Have validation check this route.", &RoutePanel::keep);
    QPushButton* m_watch = makeButton("Watch the bot", "watchBot", {}, &RoutePanel::watch);
    QPushButton* m_only =
        makeButton("Keep only what it uses", "keepOnlyRoute", "Nothing else that the bake found can then be climbed.",
                   &RoutePanel::keepOnlyItsAnchors);
    QPushButton* m_set =
        makeButton("Set the route", "setRoute",
                   "Place holds for this grade. Press again for another route; pinned holds stay.", &RoutePanel::set);
    QComboBox* m_grade = new QComboBox;
    QCheckBox* m_reach = new QCheckBox("Paint the reach");
    QCheckBox* m_dressing = new QCheckBox("Preview paint and holds");
    std::optional<ExpectedRoute> m_route;
    RouteAnswer m_answer;
    std::uint64_t m_seed = 0;
    Background m_finding, m_setting;
};

} // namespace

QWidget* makeRoutePanel(const PanelHost& host) {
    return new RoutePanel(host);
}

} // namespace piton
