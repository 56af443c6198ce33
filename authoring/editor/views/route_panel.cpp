// A route between two picked places, or its nearest miss; and what can be reached at all.
#include "authoring/editor/views/panels.hpp"
#include "authoring/validate/check_routes.hpp"

#include <QCheckBox>
#include <QPushButton>
#include <QVBoxLayout>

namespace piton {
namespace {

struct Question {
    std::optional<std::pair<Vec3, Vec3>> ends;
    bool wantsReach = false;
};

struct Answer {
    std::string text;
    bool reachable = false;
    Sketch way;
    Paint reach;
    std::optional<Scenario> run;
};

Answer answer(const std::vector<Tile>& tiles, const Question& question, const Progress& progress) {
    constexpr double kMissArch = 0.2; // Metres.
    const World world(tiles);
    Wayfinder finder(world, {progress});
    Answer found;
    if (question.wantsReach)
        found.reach = paintReach(finder, question.ends ? std::optional(question.ends->first) : std::nullopt);
    found.text = found.reach.summary;
    if (!question.ends) return found;
    const auto [from, to] = *question.ends;
    if (const std::optional<Way> way = finder.findWay(from, to)) {
        found.reachable = true;
        found.way = sketchSteps(way->steps);
        found.text = "Reachable" + (way->gone.empty() ? "" : " " + describeGone(*way)) + ": " + describe(*way);
        found.run = way->scenario;
    } else {
        const NearMiss miss = finder.missBetween(from, to);
        sketchArrow(found.way, miss.from, miss.refusal.at, up(kMissArch), kFaultColour, 4);
        found.text = "No route: " + describe(miss, world.scene());
    }
    const auto [start, goal] = finder.locateEnds(from, to);
    for (const Vec3 end : {start.point, goal.point}) found.way.push_back({end, end, kTraceColour, 12});
    return found;
}

class RoutePanel : public QWidget {
public:
    explicit RoutePanel(const PanelHost& host) : m_host(host) {
        auto* layout = new QHBoxLayout(this);
        auto* buttons = new QVBoxLayout;
        layout->setContentsMargins(6, 2, 2, 2);
        layout->addWidget(m_text, 1);
        layout->addLayout(buttons);
        buttons->addWidget(m_keep);
        buttons->addWidget(m_watch);
        buttons->addWidget(m_reach);
        auto* clear = new QPushButton("Clear");
        clear->setObjectName("clearRoute");
        layout->addWidget(clear, 0, Qt::AlignTop);
        connect(clear, &QPushButton::clicked, this, [this] {
            m_ends.reset();
            ask();
        });
        buttons->addStretch();
        m_text->setObjectName("routeText");
        m_text->setTextFormat(Qt::PlainText);
        m_text->setWordWrap(true);
        m_text->setAlignment(Qt::AlignTop);
        m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_keep->setObjectName("keepRoute");
        m_watch->setObjectName("watchBot");
        m_reach->setObjectName("colourByReach");
        host.bench.findRoute = [this](Vec3 from, Vec3 to) {
            m_ends = {from, to};
            ask();
            parentWidget()->show();
            parentWidget()->raise();
        };
        connect(m_reach, &QCheckBox::toggled, this, &RoutePanel::ask);
        connect(&host.document(), &Document::baked, this, &RoutePanel::ask);
        connect(&host.document(), &Document::opened, this, [this] {
            m_ends.reset();
            ask();
        });
        connect(&host.document(), &Document::selectionChanged, this, &RoutePanel::followSelection);
        connect(m_keep, &QPushButton::clicked, this, &RoutePanel::keep);
        connect(m_watch, &QPushButton::clicked, this, [this] {
            if (m_answer.run && m_host.viewport) m_host.viewport->play(*m_answer.run);
        });
        m_finding.onFailure = [this](const std::string& message) { present({message + "."}); };
    }

private:
    void followSelection() {
        const Selection& selection = m_host.document().selection();
        const Tile& tile = m_host.bench.tile();
        if (selection.size() != 1 || selection.begin()->kind != Item::Route ||
            selection.begin()->index >= tile.recipe.edits.routes.size())
            return;
        const RouteEdit& route = tile.recipe.edits.routes[selection.begin()->index];
        const auto from = pointInLevel(route.from, route.frame, tile.terrain->level);
        const auto to = pointInLevel(route.to, route.frame, tile.terrain->level);
        if (from && to && m_ends != std::pair(*from, *to)) m_host.bench.findRoute(*from, *to);
    }

    void ask() {
        const Question question{m_ends, m_reach->isChecked()};
        if (!m_ends && !question.wantsReach) {
            m_finding.cancel();
            present({"Pick two places with the Route tool to see the way between them."});
            return;
        }
        m_text->setText("Searching…");
        m_keep->setEnabled(false);
        m_watch->setEnabled(false);
        const Document& document = m_host.document();
        m_finding.start([this, question, tile = document.tile(),
                         ground = document.groundwork()](const Progress& progress) -> std::function<void()> {
            waitForQuiet(progress);
            return [this, found = answer(worldOf(*tile, *ground), question, progress)] { present(found); };
        });
    }

    void present(Answer found) {
        m_answer = std::move(found);
        m_text->setText(qt(m_answer.text));
        m_keep->setEnabled(!m_answer.way.empty());
        m_watch->setEnabled(m_answer.run && m_host.viewport);
        if (m_host.viewport) {
            m_host.viewport->notes.way = m_answer.way;
            m_host.viewport->notes.reach = m_answer.reach;
            m_host.refreshView();
        }
    }

    void keep() {
        if (!m_ends) return;
        EditBuilder builder = m_host.document().builder();
        builder.addRoute(m_ends->first, m_ends->second, m_answer.reachable);
        m_host.document().commit("Keep route", builder);
    }

    PanelHost m_host;
    QLabel* m_text = new QLabel;
    QPushButton* m_keep = new QPushButton("Keep as expectation");
    QPushButton* m_watch = new QPushButton("Watch the bot");
    QCheckBox* m_reach = new QCheckBox("Paint the reach");
    std::optional<std::pair<Vec3, Vec3>> m_ends;
    Answer m_answer;
    Background m_finding;
};

} // namespace

QWidget* makeRoutePanel(const PanelHost& host) {
    return new RoutePanel(host);
}

} // namespace piton
