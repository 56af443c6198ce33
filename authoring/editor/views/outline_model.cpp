#include "authoring/editor/views/outline_model.hpp"

#include "authoring/editor/model/naming.hpp"
#include "authoring/editor/views/panels.hpp"
#include "authoring/editor/views/theme.hpp"
#include "formats/text.hpp"

#include <QtWidgets>

namespace piton {

void OutlineModel::fill(const std::string& search) {
    beginResetModel();
    m_tile = m_bench.document.tile();
    m_rows.assign(1, {});
    m_headings.clear();
    m_rowOfNode.assign(m_tile->terrain->level.nodes.size(), 0);
    m_childCounts.assign(m_rowOfNode.size(), 0);
    for (const ModelNode& node : m_tile->terrain->level.model->nodes)
        if (node.parent >= 0) ++m_childCounts[std::size_t(node.parent)];
    m_globs.clear();
    for (const QString& word : qt(search).split(' ', Qt::SkipEmptyParts))
        m_globs.push_back("*" + word.toStdString() + "*");
    addEdits();
    for (const Neighbour& neighbour : m_bench.document.groundwork()->neighbours) {
        const Path& level = neighbour.tile.recipe.level;
        if (matches(level.filename().string()))
            add(headingRow("Other levels"), {.text = level.filename().string(), .neighbour = level});
    }
    addLevel();
    endResetModel();
}

bool OutlineModel::matches(const std::string& text) const {
    return std::all_of(m_globs.begin(), m_globs.end(),
                       [&](const std::string& glob) { return matchesGlob(glob, text); });
}

std::size_t OutlineModel::add(std::size_t parent, Row row) {
    row.parent = parent;
    row.place = int(m_rows[parent].children.size());
    m_rows[parent].children.push_back(m_rows.size());
    m_rows.push_back(std::move(row));
    return m_rows.size() - 1;
}

std::size_t OutlineModel::headingRow(const std::string& text) {
    if (!m_headings.contains(text)) m_headings[text] = add(0, {.text = text});
    return m_headings[text];
}

/// Made when something first needs it, with those above it. A scene's own root is the level's heading.
std::size_t OutlineModel::nodeRow(std::size_t node) {
    if (m_rowOfNode[node] != 0) return m_rowOfNode[node];
    const Level& level = m_tile->terrain->level;
    const ModelNode& source = level.model->nodes[node];
    const std::size_t above =
        source.parent < 0 ? headingRow(m_tile->recipe.level.filename().string()) : nodeRow(std::size_t(source.parent));
    const bool isOnlyRoot = node == 0 && level.model->rootIsScene && source.meshes.empty();
    // Exporters wrap a level in a chain of nodes that say nothing, and would push every name out of sight.
    const bool isWrapper =
        source.meshes.empty() && m_childCounts[node] == 1 && level.findGroup(level.nodes[node].id) == nullptr;
    if (isOnlyRoot || isWrapper || source.name.empty()) return above;
    m_rowOfNode[node] = add(above, {.item = Item{Item::Node, level.nodes[node].id}, .text = source.name, .node = node});
    return m_rowOfNode[node];
}

void OutlineModel::addEdits() {
    const Edits& edits = m_tile->recipe.edits;
    const auto addAll = [&](const std::string& heading, Item::Kind kind, const auto& entries, const auto& label) {
        for (std::size_t i = 0; i < entries.size(); ++i)
            if (matches(label(entries[i])))
                add(headingRow(heading), {.item = Item{kind, {}, i}, .text = label(entries[i]), .isMatch = true});
    };
    addAll("Starts", Item::Start, edits.starts, [](const StartEdit& e) { return e.id.empty() ? "start" : e.id; });
    addAll("Routes", Item::Route, edits.routes,
           [](const RouteEdit& e) { return e.id + (e.reachable ? "" : " (unreachable)"); });
    addAll("Volumes", Item::Volume, edits.volumes, [](const VolumeEdit& e) {
        return e.box.id + " (" + QString(kVolumeKindLabels[std::size_t(e.kind)]).toLower().toStdString() + ")";
    });
    addAll("Links", Item::Link, edits.links,
           [](const LinkEdit& e) { return e.from.label() + (e.forbid ? " not to " : " to ") + e.to.label(); });
    addAll("Deleted", Item::Removal, edits.remove, [&](const RemoveEdit& e) {
        // The entry's own numbers are in the frame of its mesh.
        const Box place = boundsOf(*m_tile, {{Item::Removal, {}, std::size_t(&e - edits.remove.data())}});
        return place.empty() || !e.target.id.empty() ? e.target.label() : "at " + spelled(place.centre());
    });
}

void OutlineModel::addLevel() {
    const Level& level = m_tile->terrain->level;
    std::map<std::optional<std::size_t>, std::vector<const AnchorDoc*>> byNode;
    for (const AnchorDoc& anchor : m_tile->doc.anchors) {
        std::string words = m_globs.empty() ? "" : anchor.id + " " + readableName(anchor);
        for (const std::string& tag : anchor.tags) words += " " + tag;
        if (matches(words)) byNode[m_bench.nodeOf(anchor)].push_back(&anchor);
    }
    const auto addAnchors = [&](std::size_t parent, std::optional<std::size_t> node) {
        for (const AnchorDoc* anchor : byNode[node])
            add(parent, {.item = Item{Item::Anchor, anchor->id}, .anchor = anchor, .isMatch = true});
    };
    if (byNode.contains({})) addAnchors(headingRow("Anchors on no named mesh"), {});
    for (std::size_t node = 0; node < level.nodes.size(); ++node)
        if (byNode.contains(node) || (!level.model->nodes[node].meshes.empty() && matches(level.nodes[node].id)))
            addAnchors(nodeRow(node), node);
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, rowAt(parent).children[std::size_t(row)])
                                         : QModelIndex();
}

Qt::ItemFlags OutlineModel::flags(const QModelIndex& index) const {
    const Row& row = rowAt(index);
    const bool isBarred = row.anchor && !m_bench.canSelect(*row.anchor);
    return row.item && !isBarred && index.column() == kName ? Qt::ItemIsEnabled | Qt::ItemIsSelectable
                                                            : Qt::ItemIsEnabled;
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
    const Row& row = rowAt(index);
    if (index.column() != kName) {
        if (!row.node) return {};
        if (role == Qt::ToolTipRole) return index.column() == kShown ? "Hide or show" : "Lock or unlock";
        if (role != Qt::DecorationRole) return {};
        if (index.column() == kShown) return iconNamed(m_bench.view.hides(*row.node) ? "hidden" : "shown");
        return iconNamed(m_bench.isNodeLocked(row.node) ? "locked" : "unlocked");
    }
    if (role == Qt::DisplayRole) return qt(row.anchor ? readableName(*row.anchor) : row.text);
    if (role == Qt::ToolTipRole && !row.neighbour.empty()) return "Double-click to edit this level.";
    if (role == Qt::ToolTipRole && row.item) return qt(row.item->id).toHtmlEscaped();
    if (role == Qt::DecorationRole && row.anchor)
        return toQColor(anchorStyles()[styleOf(*row.anchor, m_tile->doc.profile)].colour);
    const bool isOutOfPlay =
        (row.anchor && !m_bench.canSelect(*row.anchor)) || (row.node && m_bench.view.hides(*row.node));
    if (role == Qt::ForegroundRole && isOutOfPlay) return QApplication::palette().placeholderText();
    QFont font;
    font.setBold(true);
    return role == Qt::FontRole && row.parent == 0 ? QVariant(font) : QVariant();
}

} // namespace piton
