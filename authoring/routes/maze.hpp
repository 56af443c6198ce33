// All that the starts lead to, as a plain graph that ends where a player is out of bounds or falls out of the world.
#pragma once

#include "authoring/routes/route.hpp"

namespace piton {

/// What a move depends on: an anchor, or else a few metres of bare wall, of lip or of ground.
struct Handhold {
    AnchorRef anchor;
    std::array<long, 3> cell{}; ///< Only where there is no anchor.
    /// No further edit can take it away: it is the ground that a jump lands on, or an anchor that the edits add.
    bool isFixed = false;
    friend bool operator<(const Handhold& a, const Handhold& b) {
        return std::tie(a.anchor, a.cell, a.isFixed) < std::tie(b.anchor, b.cell, b.isFixed);
    }
};

/// The anchor as the graph's file has it; null if there is none.
const AnchorDoc* docOf(const World& world, AnchorRef anchor);

/// The lip that a hop from ground to ground goes over, if any.
std::optional<Vec3> lipOf(const World& world, const Hop& hop);

class Maze {
public:
    /// Where a player must not get to.
    struct Exit {
        std::optional<std::size_t> volume; ///< Nothing for a fall out of the world.
        Vec3 at;
    };
    struct Room {
        RestingPlace place;
        std::optional<Exit> exit;
        std::vector<std::size_t> passagesOut, passagesIn;
    };
    struct Passage {
        std::size_t from = 0;
        std::size_t to = 0;
        const Hop* hop = nullptr;
        std::optional<Handhold> handhold; ///< Nothing for a walk or a drop.
    };
    using IsOpen = std::function<bool(std::size_t passage)>;

    /// Borrows the map.
    Maze(RouteMap& map, std::span<const std::pair<NodeId, RestingPlace>> starts,
         std::span<const NoClimbBox> outOfBounds);

    const std::vector<Room>& rooms() const { return m_rooms; }
    const std::vector<Passage>& passages() const { return m_passages; }
    const std::vector<std::size_t>& starts() const { return m_starts; }

    /// For each room, whether the starts lead to it through open passages.
    std::vector<bool> reached(const IsOpen& isOpen) const;
    /// The quickest way through open passages to a room that `isGoal`, and that room.
    std::optional<std::pair<Way, std::size_t>> wayTo(const std::function<bool(std::size_t room)>& isGoal,
                                                     const IsOpen& isOpen) const;

private:
    void explore();
    std::size_t roomOf(NodeId node);
    std::optional<Exit> exitAlong(const std::vector<Vec3>& feet) const;
    std::optional<Exit> exitAt(const RouteMap::Node& node) const;
    std::optional<Exit> exitDuring(const Hop& hop) const;
    Vec3 feetAt(const RestingPlace& place) const;
    void addPassage(std::size_t from, const Hop& hop);

    RouteMap& m_map;
    std::span<const NoClimbBox> m_outOfBounds;
    std::vector<Room> m_rooms;
    std::vector<Passage> m_passages;
    std::vector<std::size_t> m_starts;
    std::map<NodeId, std::size_t> m_roomOfNode;
    std::vector<NodeId> m_inBounds; ///< The nodes whose rooms are no exits.
};

} // namespace piton
