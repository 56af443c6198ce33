// Builds the bounding box trees that the runtime searches.
#pragma once
#include "runtime/graph/tables.hpp"

namespace piton {

struct Leaf {
    Box box;
    std::uint32_t item;
};

/// Appends a tree over the leaves.
void growTree(std::vector<cooked::Node>& nodes, std::span<const Leaf> leaves);

/// A tree over a list of boxes. `search` calls `visit(index)` for each one that overlaps a given box.
class BoxIndex {
public:
    explicit BoxIndex(std::span<const Box> boxes);

    template <class Visit>
    void search(const Box& box, const Visit& visit) const {
        searchTree(m_nodes, {0, std::uint32_t(m_nodes.size())}, box, visit);
    }

private:
    std::vector<cooked::Node> m_nodes;
};

} // namespace piton
