// A searchable list of everything that can be selected.
#include "authoring/editor/views/panels.hpp"
#include "formats/text.hpp"

#include <QLineEdit>
#include <QListView>
#include <QVBoxLayout>

namespace piton {
namespace {

/// A model rather than a widget's items, since a level may have a hundred thousand anchors.
class Rows : public QAbstractListModel {
public:
    struct Row {
        std::optional<Item> item; ///< None for a heading.
        std::string text;
        std::optional<Colour> colour;
    };
    using QAbstractListModel::QAbstractListModel;

    std::vector<Row> rows;

    void fill(const Tile& tile, const std::string& search) {
        beginResetModel();
        rows.clear();
        m_search = "*" + search + "*";
        const Edits& edits = tile.recipe.edits;
        for (const bool placed : {true, false})
            for (const AnchorDoc& anchor : tile.doc.anchors) {
                if (anchor.placed != placed) continue;
                std::string words = anchor.type;
                for (const std::string_view action : actionNames(anchor.actions)) words += " " + std::string(action);
                for (const std::string& tag : anchor.tags) words += " " + tag;
                add(placed ? "Placed by hand" : "Baked",
                    {Item{Item::Anchor, anchor.id}, anchor.id,
                     anchorStyles()[styleOf(anchor, tile.doc.profile)].colour},
                    words);
            }
        addAll("Deleted", Item::Removal, edits.remove, [](const RemoveEdit& e) { return e.target.label(); });
        addAll("Links", Item::Link, edits.links,
               [](const LinkEdit& e) { return e.from.label() + (e.forbid ? " not to " : " to ") + e.to.label(); });
        addAll("No-climb volumes", Item::Volume, edits.volumes, [](const VolumeEdit& e) { return e.box.id; });
        addAll("Starts", Item::Start, edits.starts, [](const StartEdit& e) { return e.id; });
        addAll("Routes", Item::Route, edits.routes,
               [](const RouteEdit& e) { return e.id + (e.reachable ? "" : " (unreachable)"); });
        const Level& level = tile.terrain->level;
        for (std::size_t i = 0; i < level.nodes.size(); ++i)
            if (!level.nodes[i].id.empty() && !level.model->nodes[i].meshes.empty())
                add("Meshes", {Item{Item::Node, level.nodes[i].id}, level.nodes[i].id, {}});
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : int(rows.size()); }
    Qt::ItemFlags flags(const QModelIndex& index) const override {
        return index.isValid() && rows[std::size_t(index.row())].item ? Qt::ItemIsEnabled | Qt::ItemIsSelectable
                                                                      : Qt::ItemIsEnabled;
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Row& row = rows[std::size_t(index.row())];
        if (role == Qt::DisplayRole) return qt(row.text);
        if (role == Qt::DecorationRole && row.colour)
            return QColor::fromRgbF(float(row.colour->x), float(row.colour->y), float(row.colour->z));
        QFont font;
        font.setBold(true);
        return role == Qt::FontRole && !row.item ? QVariant(font) : QVariant();
    }

private:
    void add(std::string_view heading, Row row, const std::string& words = {}) {
        if (!matchesGlob(m_search, row.text) && !matchesGlob(m_search, words)) return;
        if (rows.empty() || heading != m_heading) {
            m_heading = heading;
            rows.push_back({{}, std::string(heading), {}});
        }
        rows.push_back(std::move(row));
    }
    template <class Entry, class Label>
    void addAll(std::string_view heading, Item::Kind kind, const std::vector<Entry>& entries, const Label& label) {
        for (std::size_t i = 0; i < entries.size(); ++i) add(heading, {Item{kind, {}, i}, label(entries[i]), {}});
    }

    std::string m_search;
    std::string_view m_heading;
};

class Outliner : public QWidget {
public:
    explicit Outliner(const PanelHost& host) : m_host(host) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(2, 2, 2, 2);
        layout->addWidget(m_search);
        layout->addWidget(m_list);
        m_search->setObjectName("search");
        m_search->setPlaceholderText("Search ids, types, actions, tags");
        m_search->setClearButtonEnabled(true);
        m_list->setObjectName("outliner");
        m_list->setModel(m_rows);
        m_list->setUniformItemSizes(true);
        m_list->setIconSize({10, 10});
        m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
        connect(m_search, &QLineEdit::textChanged, this, &Outliner::fill);
        connect(&host.document(), &Document::baked, this, &Outliner::fill);
        connect(&host.document(), &Document::selectionChanged, this, &Outliner::showSelection);
        connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, &Outliner::takeSelection);
        connect(m_list, &QListView::activated, this,
                [this] { m_host.flyTo(boundsOf(m_host.bench.tile(), m_host.document().selection())); });
    }

private:
    void fill() {
        if (m_host.document().isOpen()) {
            m_rows->fill(m_host.bench.tile(), m_search->text().toStdString());
            showSelection();
        }
    }

    void showSelection() {
        if (m_isSyncing) return;
        m_isSyncing = true;
        QItemSelection shown;
        for (int i = 0; i < int(m_rows->rows.size()); ++i)
            if (const auto& item = m_rows->rows[std::size_t(i)].item;
                item && m_host.document().selection().contains(*item))
                shown.select(m_rows->index(i), m_rows->index(i));
        m_list->selectionModel()->select(shown, QItemSelectionModel::ClearAndSelect);
        if (!shown.isEmpty()) m_list->scrollTo(shown.first().topLeft());
        m_isSyncing = false;
    }

    void takeSelection() {
        if (m_isSyncing) return;
        m_isSyncing = true;
        Selection items;
        for (const QModelIndex& index : m_list->selectionModel()->selectedIndexes())
            if (const auto& item = m_rows->rows[std::size_t(index.row())].item) items.insert(*item);
        m_host.document().select(items);
        m_isSyncing = false;
    }

    PanelHost m_host;
    QLineEdit* m_search = new QLineEdit;
    QListView* m_list = new QListView;
    Rows* m_rows = new Rows(this);
    bool m_isSyncing = false; ///< Stops the list and the document from updating each other for ever.
};

} // namespace

QWidget* makeOutliner(const PanelHost& host) {
    return new Outliner(host);
}

} // namespace piton
