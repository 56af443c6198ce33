// Findings: a click flies to the place, and most come with a fix that is one step of undo.
#include "authoring/editor/views/panels.hpp"
#include "authoring/edits/edited_bake.hpp"
#include "authoring/validate/check_routes.hpp"
#include "authoring/validate/validate.hpp"
#include "formats/text.hpp"

#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QStyle>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace piton {
namespace {

struct Fix {
    QString name;
    std::function<void(EditBuilder&)> apply;
};

bool isAboutWays(const Finding& finding) {
    constexpr Code kCodes[] = {Code::OutOfBounds,    Code::FallOutOfWorld, Code::RouteBroken,    Code::RouteOpen,
                               Code::RouteEndAdrift, Code::RouteNeedsGone, Code::RouteNeedsFeat, Code::NoWayBack,
                               Code::Stuck,          Code::ThroughLevel,   Code::RouteBypassed};
    return std::find(std::begin(kCodes), std::end(kCodes), finding.code) != std::end(kCodes);
}

std::vector<Finding> findingsAboutWays(const std::vector<Tile>& tiles, const Progress& progress) {
    const World world(tiles);
    Wayfinder finder(world, {progress});
    Played played;
    return checkRoutes(finder, {.progress = progress, .checksReach = false}, played);
}

/// Null unless the finding has a cure, and that is for this tile's edits.
const Cure* cureIn(const Finding& finding, const Tile& tile) {
    return finding.cure && finding.cure->file == tile.recipe.editsPath ? finding.cure.get() : nullptr;
}

/// An export seldom renames just one node, so the others that are sure go along.
Fix fixOfRenaming(const Renaming& picked, const Tile& tile) {
    std::vector<Renaming> all = sureRenamings(tile.recipe.edits, *tile.terrain);
    if (!picked.isSure) all.push_back(picked);
    return {all.size() > 1 ? QString("Move the edits of %1 renamed nodes").arg(all.size())
                           : "Move the edits to " + qt(picked.to),
            [all](EditBuilder& b) {
                for (const Renaming& renaming : all) applyRenaming(b.edits, renaming);
            }};
}

Selection anchorsOf(const Finding& finding) {
    Selection items{{Item::Anchor, finding.anchor}};
    for (const std::string& id : finding.moreAnchors) items.insert({Item::Anchor, id});
    return items;
}

std::optional<Fix> fixFor(const Finding& finding, const Tile& tile) {
    const AnchorDoc* anchor = tile.doc.find(finding.anchor);
    if (const Cure* cure = cureIn(finding, tile))
        return Fix{"Apply the fix", [entries = cure->entries](EditBuilder& b) { append(b.edits, entries); }};
    if (const auto hint = tile.terrain->level.hints.find(finding.message); hint != tile.terrain->level.hints.end())
        return Fix{hint->second.scale ? "Take it as centimetres" : "Make Z up",
                   [likely = hint->second](EditBuilder& b) { b.edits.import = likely.over(b.edits.import); }};
    if (finding.renaming) return fixOfRenaming(*finding.renaming, tile);
    for (const Orphan& orphan : tile.doc.orphans)
        if (finding.code == Code::OrphanedEdit && orphan.message == finding.message)
            return Fix{"Delete the edit", [orphan](EditBuilder& b) { b.eraseEntry(orphan.list, orphan.index); }};
    for (const InvalidEdit& invalid : invalidEdits(tile.recipe.edits))
        if (finding.code == Code::InvalidEdit && invalid.message == finding.message && !invalid.isApplied)
            return Fix{"Delete the edit", [invalid](EditBuilder& b) { b.eraseEntry(invalid.list, invalid.index); }};
    if (!anchor || isAboutWays(finding) || (!finding.graph.empty() && finding.graph != tile.path)) return {};
    if (finding.code == Code::UnseenAnchor) return {};
    const Selection it = anchorsOf(finding);
    if (finding.code != Code::ActionRefused && finding.code != Code::ActionPartlyRefused)
        return Fix{it.size() > 1 ? "Delete these anchors" : "Delete the anchor", [it](EditBuilder& b) { b.erase(it); }};
    AnchorDoc placed = *anchor;
    placed.curve = curveInLevel(tile.doc, *anchor);
    const Actions allowed = actionsAlong(*tile.terrain->worldOf(anchor->body), tile.doc.profile, placed);
    return Fix{"Keep only the actions that work",
               [id = anchor->id, allowed](EditBuilder& b) { b.change(id, {.actions = allowed}); }};
}

QStyle::StandardPixmap iconOf(Severity severity) {
    if (severity == Severity::Error) return QStyle::SP_MessageBoxCritical;
    return severity == Severity::Warning ? QStyle::SP_MessageBoxWarning : QStyle::SP_MessageBoxInformation;
}

class FindingsPanel : public QWidget {
public:
    explicit FindingsPanel(const PanelHost& host) : m_host(host) {
        auto* layout = new QHBoxLayout(this);
        auto* buttons = new QVBoxLayout;
        layout->setContentsMargins(2, 2, 2, 2);
        auto* rows = new QVBoxLayout;
        rows->addWidget(m_list, 1);
        rows->addWidget(m_busy);
        m_busy->setObjectName("searchNote");
        m_busy->hide();
        layout->addLayout(rows, 1);
        layout->addLayout(buttons);
        buttons->addWidget(m_fix);
        buttons->addWidget(m_watch);
        buttons->addWidget(m_cureAll);
        buttons->addWidget(m_checkAll);
        buttons->addStretch();
        m_list->setObjectName("findings");
        m_list->setColumnCount(2);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
        m_fix->setObjectName("fix");
        m_watch->setObjectName("watchFinding");
        m_watch->setToolTip("Play the input that leads to this finding.");
        connect(m_watch, &QPushButton::clicked, this, [this] {
            if (m_run && m_host.viewport) m_host.viewport->play(*m_run);
        });
        m_cureAll->setObjectName("cureAll");
        m_cureAll->hide();
        m_checkAll->setObjectName("checkAll");
        m_checkAll->setToolTip(
            "All that `piton validate --play` checks: every anchor, the routes, and each move played by the bot.");
        connect(&host.document(), &Document::baked, this, &FindingsPanel::checkAfterBake);
        connect(m_list, &QTreeWidget::itemClicked, this, &FindingsPanel::goToCurrent);
        connect(m_list, &QTreeWidget::itemActivated, this, &FindingsPanel::goToCurrent);
        connect(m_list, &QTreeWidget::currentItemChanged, this, [this] {
            const auto row = std::size_t(m_list->currentIndex().row());
            offer(row < m_findings.size() ? &m_findings[row] : nullptr);
        });
        connect(m_fix, &QPushButton::clicked, this, &FindingsPanel::applyFix);
        connect(m_cureAll, &QPushButton::clicked, this, &FindingsPanel::applyAllCures);
        connect(m_checkAll, &QPushButton::clicked, this, &FindingsPanel::checkAll);
        m_checking.onBusyChanged = [this] {
            m_checkAll->setText(m_checking.isBusy() ? "Checking…" : "Check everything");
        };
        m_checking.onFailure = [this](const std::string& message) { m_host.tell(qt(message)); };
        m_searching.onFailure = m_checking.onFailure;
        m_searching.onBusyChanged = [this] {
            m_list->setProperty("isSearching", m_searching.isBusy());
            m_busy->setVisible(m_searching.isBusy());
        };
    }

private:
    void list(std::vector<Finding> findings, const QString& ifNone) {
        m_findings.clear();
        m_list->clear();
        add(std::move(findings), ifNone);
        offer(nullptr);
    }

    /// Rows that come late go below the others, so that nothing moves under the cursor.
    void add(std::vector<Finding> findings, const QString& ifNone) {
        if (m_findings.empty()) m_list->clear();
        std::stable_sort(findings.begin(), findings.end(),
                         [](const Finding& a, const Finding& b) { return a.severity < b.severity; });
        m_findings.insert(m_findings.end(), findings.begin(), findings.end());
        for (const Finding& finding : findings) {
            QString text = qt(finding.message);
            if (finding.at && isAboutWays(finding)) text.prepend("At " + qt(spelled(*finding.at)) + ", ");
            if (finding.cure) text += "\nFix: " + qt(finding.cure->summary) + ".";
            auto* row = new QTreeWidgetItem(m_list, {qt(infoOf(finding.code).name), text});
            const QString advice = finding.cure ? "" : qt(infoOf(finding.code).cure);
            row->setIcon(0, style()->standardIcon(iconOf(finding.severity)));
            row->setToolTip(1, "<p>" + text.toHtmlEscaped().replace('\n', "</p><p>") + "</p>" + advice.toHtmlEscaped());
        }
        m_cureAll->setVisible(std::count_if(m_findings.begin(), m_findings.end(), [this](const Finding& finding) {
                                  return cureIn(finding, m_host.bench.tile()) != nullptr;
                              }) > 1);
        if (m_findings.empty()) {
            auto* placeholder = new QTreeWidgetItem(m_list, QStringList(ifNone));
            placeholder->setFirstColumnSpanned(true);
            placeholder->setDisabled(true);
        }
    }

    void applyAllCures() {
        EditBuilder builder = m_host.document().builder();
        for (const Finding& finding : m_findings)
            if (const Cure* cure = cureIn(finding, m_host.bench.tile())) append(builder.edits, cure->entries);
        m_host.document().commit("Apply all fixes", builder);
    }

    /// Shows a finding's way and cure in the view.
    void preview(const Finding* finding) {
        if (!m_host.viewport || (!finding && m_host.viewport->notes.finding.empty())) return;
        Sketch sketch = finding ? sketchSteps(finding->way) : Sketch{};
        if (const Cure* cure = finding ? cureIn(*finding, m_host.bench.tile()) : nullptr)
            for (const Stroke& stroke : sketchCure(cure->entries, m_host.bench.tile().terrain->level))
                sketch.push_back(stroke);
        m_host.viewport->notes.finding = sketch;
        m_host.refreshView();
    }

    void offer(const Finding* finding) {
        preview(finding);
        m_offered = finding ? fixFor(*finding, m_host.bench.tile()) : std::nullopt;
        m_fix->setText(m_offered ? m_offered->name : "Quick fix");
        m_fix->setEnabled(m_offered.has_value());
        m_run = finding ? finding->run : nullptr;
        m_watch->setEnabled(m_run && m_host.viewport);
    }

    void goToCurrent() {
        const auto row = std::size_t(m_list->currentIndex().row());
        if (row >= m_findings.size()) return;
        const Finding& finding = m_findings[row];
        if (!isAboutWays(finding) && m_host.bench.tile().doc.find(finding.anchor))
            m_host.document().select(anchorsOf(finding));
        constexpr double kRoundAWay = 5; // Metres.
        if (finding.at) m_host.flyTo(Box::around(*finding.at, isAboutWays(finding) ? kRoundAWay : 1));
        offer(&finding);
    }

    void applyFix() {
        if (!m_offered) return;
        const Fix fix = *m_offered;
        EditBuilder builder = m_host.document().builder();
        fix.apply(builder);
        m_host.document().commit(fix.name, builder);
    }

    /// The quick findings are there at once. Those about leaks and routes follow from the background.
    void checkAfterBake() {
        const Document& document = m_host.document();
        m_checking.cancel();
        m_searching.cancel();
        const Expectations expected(std::span(document.tile().get(), 1));
        const bool hasWays = !expected.routes.empty() || !expected.starts.empty();
        const bool lacksStart = expected.starts.empty() && !expected.outOfBounds.empty();
        const QString nothing =
            lacksStart ? "Place a start (T) to have leaks looked for." : "No findings in the hand edits.";
        list(document.findings(), hasWays ? "No findings in the hand edits." : nothing);
        if (!hasWays) return;
        m_searching.start([this, tile = document.tile(),
                           ground = document.groundwork()](const Progress& progress) -> std::function<void()> {
            waitForQuiet(progress);
            return [this, found = findingsAboutWays(worldOf(*tile, *ground), progress)] {
                add(found, "No leaks, no broken routes, and no findings in the hand edits.");
            };
        });
    }

    void checkAll() {
        m_searching.cancel();
        const Document& document = m_host.document();
        m_checking.start([this, tile = document.tile(),
                          ground = document.groundwork()](const Progress& progress) -> std::function<void()> {
            Report report;
            validateWorld(report, worldOf(*tile, *ground), {.play = true, .progress = progress});
            return [this, report] {
                list(report.findings,
                     QString("No findings; the bot played %1 moves.").arg(report.played.value_or(Played{}).moves));
            };
        });
    }

    PanelHost m_host;
    QTreeWidget* m_list = new QTreeWidget;
    QLabel* m_busy = new QLabel("Looking for leaks and broken routes…");
    QPushButton* m_fix = new QPushButton("Quick fix");
    QPushButton* m_watch = new QPushButton("Watch it");
    QPushButton* m_cureAll = new QPushButton("Apply all fixes");
    QPushButton* m_checkAll = new QPushButton("Check everything");
    std::vector<Finding> m_findings;
    std::optional<Fix> m_offered;
    std::shared_ptr<const Scenario> m_run;
    Background m_checking, m_searching;
};

} // namespace

QWidget* makeFindingsPanel(const PanelHost& host) {
    return new FindingsPanel(host);
}

} // namespace piton
