// A way over anchors, for characters that the game steers.
#pragma once
#include "piton/character.hpp"

namespace piton {

/// A place on an anchor.
struct AnchorPosition {
    std::uint32_t anchor = kGround;
    double along = 0;
    bool reversed = false; ///< On a bar, on the side away from its normal; on a beam, facing its start.
};

/// Another name for the same type.
using Perch = AnchorPosition;

/// One leg of a way: along an anchor to `from`, then over a link to `to`.
struct Leg {
    std::uint32_t link = 0; ///< Index for Graph::link.
    AnchorPosition from, to;
};

/// Finds the quickest way over one graph's links. It has all its memory once it is made; use one for each thread.
class AnchorSearch {
public:
    /// `key` is the graph's in the scene, by which `Shared` knows its anchors.
    explicit AnchorSearch(Graph graph, GraphKey key = 0);

    /// Over the links that this profile has the reach for, and the anchors that are enabled. The legs stay valid until
    /// the next search; there are none where it starts on the goal. Bodies and other graphs are not crossed to.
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

/// The input that makes a character on `leg.from`'s anchor take this leg: towards the place, and there the link's own.
Input steerAlong(const Context& context, const Leg& leg, GraphKey key, double along, double seconds);

} // namespace piton
