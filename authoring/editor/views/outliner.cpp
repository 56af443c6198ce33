// A searchable tree of everything that can be selected.
#include "authoring/editor/views/outline_model.hpp"
#include "authoring/editor/views/panels.hpp"

#include <QtWidgets>

namespace piton {
namespace {

class Outliner : public QWidget {
public:
    explicit Outliner(const PanelHost& host) : m_host(host), m_rows(new OutlineModel(host.bench, this)) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(2, 2, 2, 2);
        layout->addWidget(m_search);
        layout->addWidget(m_tree);
        m_search->setObjectName("search");
        m_search->setPlaceholderText("Search names, actions, tags");
        m_search->setClearButtonEnabled(true);
        setUpTree();
        connect(m_search, &QLineEdit::textChanged, this, &Outliner::fill);
        connect(&host.document(), &Document::baked, this, &Outliner::fill);
        connect(&host.document(), &Document::selectionChanged, this, &Outliner::showSelection);
        connect(m_tree->selectionModel(), &QItemSelectionModel::selectionChanged, this, &Outliner::takeSelection);
        connect(m_tree, &QTreeView::clicked, this, &Outliner::toggleColumn);
        connect(m_tree, &QTreeView::activated, this, &Outliner::activate);
        connect(m_tree, &QTreeView::expanded, this, [this](const QModelIndex& index) { rememberOpen(index, true); });
        connect(m_tree, &QTreeView::collapsed, this, [this](const QModelIndex& index) { rememberOpen(index, false); });
        connect(m_tree, &QWidget::customContextMenuRequested, this, [this](QPoint at) {
            window()->findChild<QMenu*>("context")->popup(m_tree->viewport()->mapToGlobal(at));
        });
    }

protected:
    /// Here "select all" means the rows that the search found, and not the whole level.
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
        if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::SelectAll)) return false;
        event->accept();
        if (event->type() == QEvent::ShortcutOverride) return true;
        Selection found;
        for (const OutlineModel::Row& row : m_rows->rows())
            if (row.item && row.isMatch && (!row.anchor || m_host.bench.canSelect(*row.anchor)))
                found.insert(*row.item);
        m_host.document().select(found);
        return true;
    }

private:
    void setUpTree() {
        constexpr int kIconColumnPixels = 22;
        m_tree->setObjectName("outliner");
        m_tree->setModel(m_rows);
        m_tree->setHeaderHidden(true);
        m_tree->setUniformRowHeights(true);
        m_tree->setIndentation(12);
        m_tree->setIconSize({13, 13});
        m_tree->setExpandsOnDoubleClick(false);
        m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
        m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
        m_tree->installEventFilter(this);
        m_tree->header()->setStretchLastSection(false);
        m_tree->header()->setMinimumSectionSize(kIconColumnPixels);
        m_tree->header()->setDefaultSectionSize(kIconColumnPixels);
        m_tree->header()->setSectionResizeMode(OutlineModel::kName, QHeaderView::Stretch);
    }

    static std::string keyOf(const OutlineModel::Row& row) { return row.item ? "/" + row.item->id : row.text; }

    void rememberOpen(const QModelIndex& index, bool isOpen) {
        if (!m_isFilling && m_search->text().isEmpty()) m_isOpen[keyOf(m_rows->rowAt(index))] = isOpen;
    }

    void fill() {
        if (!m_host.document().isOpen()) return;
        const QScopedValueRollback filling(m_isFilling, true);
        const int scrolled = m_tree->verticalScrollBar()->value();
        m_rows->fill(m_search->text().toStdString());
        const std::vector<OutlineModel::Row>& rows = m_rows->rows();
        for (std::size_t i = 1; i < rows.size(); ++i) {
            if (rows[i].children.empty()) continue;
            const auto known = m_isOpen.find(keyOf(rows[i]));
            const bool startsOpen = rows[i].parent == 0 || rows[rows[i].parent].children.size() == 1;
            if (!m_search->text().isEmpty() || (known == m_isOpen.end() ? startsOpen : known->second))
                m_tree->expand(m_rows->indexOf(i));
        }
        m_tree->doItemsLayout();
        m_tree->verticalScrollBar()->setValue(scrolled);
        showSelection();
    }

    void showSelection() {
        m_tree->viewport()->update();
        if (m_isSyncing) return;
        const QScopedValueRollback syncing(m_isSyncing, true);
        QItemSelection shown;
        for (std::size_t i = 1; i < m_rows->rows().size(); ++i)
            if (const auto& item = m_rows->rows()[i].item; item && m_host.document().selection().contains(*item))
                shown.select(m_rows->indexOf(i), m_rows->indexOf(i));
        m_tree->selectionModel()->select(shown, QItemSelectionModel::ClearAndSelect);
        if (!shown.isEmpty()) m_tree->scrollTo(shown.first().topLeft());
    }

    void takeSelection() {
        if (m_isSyncing || m_isFilling) return;
        const QScopedValueRollback syncing(m_isSyncing, true);
        Selection items;
        for (const QModelIndex& index : m_tree->selectionModel()->selectedIndexes())
            if (const auto& item = m_rows->rowAt(index).item) items.insert(*item);
        m_host.document().select(items);
    }

    void toggleColumn(const QModelIndex& index) {
        const OutlineModel::Row& row = m_rows->rowAt(index);
        if (index.column() == OutlineModel::kName || !row.node || !row.item) return;
        std::set<std::string>& ids = index.column() == OutlineModel::kShown ? m_host.bench.hidden : m_host.bench.locked;
        if (ids.erase(row.item->id) == 0) ids.insert(row.item->id);
        m_host.bench.refreshOutlines();
        m_host.document().select({});
    }

    void activate(const QModelIndex& index) {
        const Path neighbour = m_rows->rowAt(index).neighbour;
        if (!neighbour.empty())
            m_host.editNeighbour(neighbour);
        else if (index.column() == OutlineModel::kName)
            m_host.flyTo(boundsOf(m_host.bench.tile(), m_host.document().selection()));
    }

    PanelHost m_host;
    OutlineModel* m_rows;
    QLineEdit* m_search = new QLineEdit;
    QTreeView* m_tree = new QTreeView;
    std::map<std::string, bool> m_isOpen; ///< What the user has opened or closed, which each bake would forget.
    bool m_isSyncing = false;             ///< Stops the tree and the document from updating each other for ever.
    bool m_isFilling = false;
};

} // namespace

QWidget* makeOutliner(const PanelHost& host) {
    return new Outliner(host);
}

} // namespace piton
