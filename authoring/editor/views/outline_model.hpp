// The outliner's tree: the hand edits by kind, and the level's nodes with their anchors.
#pragma once

#include "authoring/editor/tools/workbench.hpp"

#include <QAbstractItemModel>

namespace piton {

/// A model rather than a widget's items, since a level may have a hundred thousand anchors.
class OutlineModel : public QAbstractItemModel {
public:
    enum Column : std::uint8_t { kName, kShown, kLocked, kColumnCount };
    struct Row {
        std::optional<Item> item; ///< None for a heading or a neighbouring level.
        std::string text;         ///< Empty for an anchor, whose name is made when it is shown.
        const AnchorDoc* anchor = nullptr;
        std::optional<std::size_t> node;
        Path neighbour;
        bool isMatch = false; ///< The search found it, and not only something under it.
        std::size_t parent = 0;
        int place = 0; ///< Among its parent's children.
        std::vector<std::size_t> children;
    };

    OutlineModel(const Workbench& bench, QObject* parent) : QAbstractItemModel(parent), m_bench(bench) {}
    void fill(const std::string& search);

    /// The first is the root, which is not shown.
    const std::vector<Row>& rows() const { return m_rows; }
    const Row& rowAt(const QModelIndex& index) const { return m_rows[index.isValid() ? index.internalId() : 0]; }
    QModelIndex indexOf(std::size_t row) const {
        return row == 0 ? QModelIndex() : createIndex(m_rows[row].place, 0, row);
    }

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& index) const override { return indexOf(rowAt(index).parent); }
    int rowCount(const QModelIndex& parent) const override {
        return parent.column() > 0 ? 0 : int(rowAt(parent).children.size());
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return kColumnCount; }
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    std::size_t add(std::size_t parent, Row row);
    std::size_t headingRow(const std::string& text);
    std::size_t nodeRow(std::size_t node);
    bool matches(const std::string& text) const;
    void addEdits();
    void addLevel();

    const Workbench& m_bench;
    std::shared_ptr<const Tile> m_tile; ///< Which the rows point into.
    std::vector<Row> m_rows{1};
    std::map<std::string, std::size_t> m_headings;
    std::vector<std::size_t> m_rowOfNode, m_childCounts;
    std::vector<std::string> m_globs; ///< One for each word of the search.
};

} // namespace piton
