// Pathfinding over one graph's links, with no allocation. piton/route.hpp finds whole routes, from ground to ground.
#pragma once
#include "piton/character.hpp"

namespace piton {

/// A position on an anchor.
struct AnchorPosition {
    std::uint32_t anchor = kGround; ///< An index into the graph's anchors.
    double along = 0;               ///< Metres from the anchor's start.
    bool reversed = false;          ///< On a bar: on the side away from its normal. On a beam: facing its start.
};

/// One leg of a path: move along an anchor to `from`, then take a link to `to`.
struct Leg {
    std::uint32_t link = 0; ///< Index for Graph::link.
    AnchorPosition from, to;
};

/// Finds the quickest path over one graph's links. It allocates only when it is constructed. Use one for each thread.
class AnchorSearch {
public:
    /// `key` is the graph's key in the scene. It is needed to look anchors up in `Shared`.
    explicit AnchorSearch(Graph graph, GraphKey key = 0);

    /// Finds a path from `start` to the anchor `goal`, using only enabled anchors and the links that `profile` has the
    /// reach for. It does not cross to other bodies or graphs. The legs stay valid until the next search, and are empty
    /// if `start` is on the goal. It is refused if there is no path.
    Verdict<std::span<const Leg>> find(const AnchorPosition& start, std::uint32_t goal, const Profile& profile,
                                       const Shared* shared = nullptr);

private:
    struct Visit {
        double seconds = 0;
        std::uint32_t previous = 0, search = 0;
        Leg leg;
    };
    Graph m_graph;
    GraphKey m_key;
    std::uint32_t m_search = 0;
    std::vector<Visit> m_visits; // For each link.
    std::vector<std::pair<double, std::uint32_t>> m_open;
    std::vector<Leg> m_legs;
};

/// The input for the next step of `seconds`, for a character that is `along` metres along `leg.from`'s anchor. It moves
/// the character to `leg.from`, and there takes the link. The input is empty if the anchor or link is not in the graph
/// `key`.
Input steerAlong(const Context& context, const Leg& leg, GraphKey key, double along, double seconds);

} // namespace piton
