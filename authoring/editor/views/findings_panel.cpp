// Findings: a click flies to the place, and most come with a fix that is one step of undo.
#include "authoring/editor/views/panels.hpp"
#include "authoring/edits/edited_bake.hpp"
#include "authoring/validate/validate.hpp"

#include <QHeaderView>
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

std::optional<Fix> fixFor(const Finding& finding, const Tile& tile) {
    const AnchorDoc* anchor = tile.doc.find(finding.anchor);
    for (const Orphan& orphan : tile.doc.orphans)
        if (finding.code == Code::OrphanedEdit && orphan.message == finding.message)
            return Fix{"Delete the edit", [orphan](EditBuilder& b) { b.eraseEntry(orphan.list, orphan.index); }};
    for (const InvalidEdit& invalid : invalidEdits(tile.recipe.edits))
        if (finding.code == Code::InvalidEdit && invalid.message == finding.message)
            return Fix{"Delete the edit", [invalid](EditBuilder& b) { b.eraseEntry(invalid.list, invalid.index); }};
    if (!anchor || finding.code == Code::RouteBroken) return {};
    const Selection it{{Item::Anchor, anchor->id}};
    if (finding.code != Code::ActionRefused && finding.code != Code::ActionPartlyRefused)
        return Fix{"Delete the anchor", [it](EditBuilder& b) { b.erase(it); }};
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
        layout->addWidget(m_list, 1);
        layout->addLayout(buttons);
        buttons->addWidget(m_fix);
        buttons->addWidget(m_checkAll);
        buttons->addStretch();
        m_list->setObjectName("findings");
        m_list->setColumnCount(2);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
        m_fix->setObjectName("fix");
        m_checkAll->setObjectName("checkAll");
        m_checkAll->setToolTip(
            "All that `piton validate --play` checks: every anchor, the routes, and each move played by the bot.");
        connect(&host.document(), &Document::baked, this, [this] {
            m_checking.cancel();
            list(m_host.document().findings(), "No findings in the hand edits.");
        });
        connect(m_list, &QTreeWidget::itemClicked, this, &FindingsPanel::goToCurrent);
        connect(m_list, &QTreeWidget::itemActivated, this, &FindingsPanel::goToCurrent);
        connect(m_list, &QTreeWidget::currentItemChanged, this, [this] {
            const auto row = std::size_t(m_list->currentIndex().row());
            offer(row < m_findings.size() ? fixFor(m_findings[row], m_host.bench.tile()) : std::nullopt);
        });
        connect(m_fix, &QPushButton::clicked, this, &FindingsPanel::applyFix);
        connect(m_checkAll, &QPushButton::clicked, this, &FindingsPanel::checkAll);
        m_checking.onBusyChanged = [this] {
            m_checkAll->setText(m_checking.isBusy() ? "Checking…" : "Check everything");
        };
        m_checking.onFailure = [this](const std::string& message) { m_host.tell(qt(message)); };
    }

private:
    void list(std::vector<Finding> findings, const QString& ifNone) {
        m_findings.clear();
        m_list->clear();
        m_findings = std::move(findings);
        for (const Finding& finding : m_findings) {
            auto* row = new QTreeWidgetItem(m_list, {qt(infoOf(finding.code).name), qt(finding.message)});
            row->setIcon(0, style()->standardIcon(iconOf(finding.severity)));
            row->setToolTip(1, qt(infoOf(finding.code).cure));
        }
        if (m_findings.empty()) {
            auto* placeholder = new QTreeWidgetItem(m_list, QStringList(ifNone));
            placeholder->setDisabled(true);
        }
        offer({});
    }

    void offer(std::optional<Fix> fix) {
        m_offered = std::move(fix);
        m_fix->setText(m_offered ? m_offered->name : "Quick fix");
        m_fix->setEnabled(m_offered.has_value());
    }

    void goToCurrent() {
        const auto row = std::size_t(m_list->currentIndex().row());
        if (row >= m_findings.size()) return;
        const Finding& finding = m_findings[row];
        if (m_host.bench.tile().doc.find(finding.anchor)) m_host.document().select({{Item::Anchor, finding.anchor}});
        if (finding.at) m_host.flyTo(Box::around(*finding.at, 1));
        offer(fixFor(finding, m_host.bench.tile()));
    }

    void applyFix() {
        if (!m_offered) return;
        const Fix fix = *m_offered;
        EditBuilder builder = m_host.document().builder();
        fix.apply(builder);
        m_host.document().commit(fix.name, builder);
    }

    void checkAll() {
        m_checking.start([this, tile = m_host.document().tile()](const Progress& progress) -> std::function<void()> {
            Report report;
            validateWorld(report, {tile.get(), 1}, {.play = true, .progress = progress});
            return [this, report] {
                list(report.findings,
                     QString("No findings; the bot played %1 moves.").arg(report.played.value_or(Played{}).moves));
            };
        });
    }

    PanelHost m_host;
    QTreeWidget* m_list = new QTreeWidget;
    QPushButton* m_fix = new QPushButton("Quick fix");
    QPushButton* m_checkAll = new QPushButton("Check everything");
    std::vector<Finding> m_findings;
    std::optional<Fix> m_offered;
    Background m_checking;
};

} // namespace

QWidget* makeFindingsPanel(const PanelHost& host) {
    return new FindingsPanel(host);
}

} // namespace piton
