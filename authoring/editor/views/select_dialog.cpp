// Selects anchors by what they are like.
#include "authoring/editor/views/panels.hpp"
#include "authoring/pipeline/dressing.hpp"
#include "formats/text.hpp"

#include <QtWidgets>

namespace piton {
namespace {

class SelectDialog : public QDialog {
public:
    SelectDialog(Workbench& bench, QWidget* parent) : QDialog(parent), m_bench(bench) {
        setObjectName("selectBy");
        setWindowTitle("Select anchors");
        setAttribute(Qt::WA_DeleteOnClose);
        auto* rows = new QFormLayout(this);
        const auto addRow = [&](const QString& label, QWidget* field) {
            field->setObjectName(label);
            rows->addRow(label, field);
        };
        addRow("Shortest", m_shortest);
        addRow("Longest", m_longest);
        addRow("Lowest", m_lowest);
        addRow("Highest", m_highest);
        addRow("Of type", m_type);
        addRow("Reach", m_reach);
        addRow("On node", m_node);
        m_type->addItem("Any");
        for (const AnchorType& type : bench.tile().doc.profile.types) m_type->addItem(qt(type.name));
        m_reach->addItems({"Any", "Reached from a start", "Out of reach"});
        m_node->setPlaceholderText("Any, or a name such as Skull*");
        for (QDoubleSpinBox* height : {m_lowest, m_highest})
            height->setToolTip("Above the ground in front of the anchor.");
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        QPushButton* select = buttons->addButton("Select", QDialogButtonBox::ApplyRole);
        select->setObjectName("selectThese");
        select->setDefault(true);
        rows->addRow(m_result);
        rows->addRow(buttons);
        connect(select, &QPushButton::clicked, this, &SelectDialog::ask);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        m_exploring.onFailure = [this](const std::string& message) { m_result->setText(qt(message + ".")); };
    }

private:
    /// At 0 it sets no limit.
    static QDoubleSpinBox* makeLimit() {
        QDoubleSpinBox* box = makeSpinBox(0, 1e4, 2, "m", [](double) {});
        box->setSpecialValueText("Any");
        return box;
    }

    void ask() {
        if (m_reach->currentIndex() == 0) return select({});
        m_result->setText("Exploring…");
        const Document& document = m_bench.document;
        m_exploring.start([this, tile = document.tile(),
                           ground = document.groundwork()](const Progress& progress) -> std::function<void()> {
            const std::vector<Tile> tiles = worldOf(*tile, *ground);
            const World world(tiles);
            Wayfinder finder(world, {progress});
            std::set<std::string> reached;
            for (const AnchorRef anchor : anchorsInReach(finder))
                if (anchor.graph == 0) reached.emplace(world.scene().anchor(anchor).id);
            return [this, reached] { select(reached); };
        });
    }

    bool fits(const AnchorDoc& anchor, const std::set<std::string>& reached) const {
        const auto isWithin = [](double value, const QDoubleSpinBox* least, const QDoubleSpinBox* most) {
            return value >= least->value() && (most->value() == 0 || value <= most->value());
        };
        const auto isOnNode = [&] {
            const auto node = m_bench.nodeOf(anchor);
            return node && matchesAny(std::vector{m_node->text().trimmed().toStdString()},
                                      m_bench.tile().terrain->level.nodes[*node].id);
        };
        return m_bench.canSelect(anchor) && isWithin(Line::of(anchor.curve).length(), m_shortest, m_longest) &&
               isWithin(anchor.height, m_lowest, m_highest) &&
               (m_type->currentIndex() == 0 || m_type->currentText() == qt(anchor.type)) &&
               (m_reach->currentIndex() == 0 || reached.contains(anchor.id) == (m_reach->currentIndex() == 1)) &&
               (m_node->text().trimmed().isEmpty() || isOnNode());
    }

    void select(const std::set<std::string>& reached) {
        Selection found;
        for (const AnchorDoc& anchor : m_bench.tile().doc.anchors)
            if (fits(anchor, reached)) found.insert({Item::Anchor, anchor.id});
        m_result->setText(qt(counted(found.size(), "anchor") + " selected."));
        m_bench.document.select(std::move(found));
    }

    Workbench& m_bench;
    QDoubleSpinBox* m_shortest = makeLimit();
    QDoubleSpinBox* m_longest = makeLimit();
    QDoubleSpinBox* m_lowest = makeLimit();
    QDoubleSpinBox* m_highest = makeLimit();
    QComboBox* m_type = new QComboBox;
    QComboBox* m_reach = new QComboBox;
    QLineEdit* m_node = new QLineEdit;
    QLabel* m_result = makeNote();
    Background m_exploring;
};

} // namespace

void showSelectDialog(Workbench& bench, QWidget* parent) {
    (new SelectDialog(bench, parent))->show();
}

} // namespace piton
