// Something that can be selected. It is a name or an index and not a pointer, since each bake replaces the objects.
#pragma once
#include <compare>
#include <cstdint>
#include <set>
#include <string>

namespace piton {

struct Item {
    enum Kind : std::uint8_t { Anchor, Node, Removal, Link, Volume, Start, Route };
    Kind kind = Anchor;
    std::string id;        ///< For an anchor or a node.
    std::size_t index = 0; ///< For any other kind: the index in that kind's list in the edits.

    friend auto operator<=>(const Item&, const Item&) = default;
};

using Selection = std::set<Item>;

} // namespace piton
