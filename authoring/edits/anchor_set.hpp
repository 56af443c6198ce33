// The anchors of a graph while edits are applied to them, indexed so that an edit costs only what is near it.
#pragma once
#include "authoring/bake/box_index.hpp"
#include "formats/graph_file.hpp"

#include <unordered_map>

namespace piton {

/// An anchor keeps its index until `take`, whatever is erased. All curves are in level space.
class AnchorSet {
public:
    explicit AnchorSet(std::vector<AnchorDoc> anchors);

    /// Change an anchor's id only through `rename`. Its curve may be cut shorter, but not moved.
    AnchorDoc& operator[](std::size_t index) { return m_anchors[index]; }
    const AnchorDoc& operator[](std::size_t index) const { return m_anchors[index]; }

    /// Erased ones included.
    std::size_t count() const { return m_anchors.size(); }
    /// The index of the first anchor with this id.
    std::optional<std::size_t> find(const std::string& id) const;
    /// In rising order: every anchor that meets the box, and perhaps some that only come close.
    std::vector<std::size_t> near(const Box& box) const;

    void rename(std::size_t index, const std::string& id);
    /// Adds a piece that was cut from the anchor at `whole`, and gives its index.
    std::size_t addPiece(std::size_t whole, AnchorDoc piece);
    void erase(std::size_t index) { m_isErased[index] = true; }
    /// Moves out the anchors that were not erased, in order. Do not use the set afterwards.
    std::vector<AnchorDoc> take();

private:
    std::vector<AnchorDoc> m_anchors;
    std::vector<bool> m_isErased;
    BoxIndex m_originals;                           ///< Over the anchors that the set was made with.
    std::vector<std::size_t> m_originalOf;          ///< For each anchor: itself, or what it was cut from.
    std::vector<std::vector<std::size_t>> m_pieces; ///< For each original: the pieces cut from it.
    std::unordered_multimap<std::string, std::size_t> m_byId;
};

/// A box that contains the curve through these points.
Box roughBounds(std::span<const Vec3> points);

} // namespace piton
