// The search graph for routes. Its nodes are places where a character can stay: navmesh polygons, points along anchors,
// and points on climbable surfaces. Its edges are called hops. Both are made when a search first gets there.
#pragma once
#include "authoring/parallel.hpp"
#include "authoring/routes/bot.hpp"
#include "authoring/routes/navmesh.hpp"
#include "runtime/document/box_tree.hpp"
#include "runtime/rules/surface.hpp"

#include <deque>

namespace piton {

using NodeId = std::uint32_t;

enum class HopKind : std::uint8_t { Walk, Shimmy, Climb, Trick };

/// One way from a node to another.
struct Hop {
    HopKind kind = HopKind::Trick;
    std::string_view move; ///< Its name in reports, such as "mantle".
    AnchorRef anchor;
    RestingPlace from;
    RestingPlace to;
    Trick trick;
    double seconds = 0;
    NodeId node = 0;             ///< The node that it leads to.
    bool needsRehearsal = false; ///< It worked once, from an exact start; see RouteMap::rehearse.
    std::vector<Vec3> path;      ///< Where the feet went, if the bot played it on the still level.
    std::optional<Vec3> lip;     ///< What a vault or mantle that the bot played went over.
};

class RouteMap {
public:
    explicit RouteMap(const World& world, Progress progress = {});

    struct Node {
        RestingPlace place;
        const NavMesh::Polygon* polygon = nullptr;
        WallSpot spot;           ///< Only for a node on a surface.
        std::uint32_t index = 0; ///< Of its polygon in the navmesh, or into its anchor's AnchorNodes::places.
        bool isExplored = false;
        bool hasDared = false;
        std::vector<Hop> hops;
        std::vector<Hop> daringHops;
        std::vector<Hop> falls; ///< Ways out of the world, with nothing to land on. They lead to no node.
    };
    /// It grows as it is explored; references stay valid.
    const std::deque<Node>& nodes() const { return m_nodes; }
    const std::vector<Hop>& hopsFrom(NodeId node);
    /// Gives explored nodes their `daringHops`: what only a player who means to break the level does. No route is
    /// promised over those, but bounds must hold against them.
    void dareFrom(std::span<const NodeId> nodes);
    /// Tries a run or jump again from starts that are slightly off, since a walk never ends exactly on its target. If
    /// that fails, as a jump at a corner may, the hop becomes a last resort and this gives false.
    bool rehearse(NodeId node, std::size_t hop);

    /// The ground at or just below this point, else an anchor near it.
    std::optional<std::pair<NodeId, RestingPlace>> locate(Vec3 point);
    NavMesh& navMeshOf(BodyId body) { return m_grounds.at(body); }
    const World& world() const { return m_world; }
    const Progress& progress() const { return m_progress; }
    /// An Env whose collision has only this body, at rest. Valid until the next call on this map.
    Env envOn(BodyId body);

private:
    /// The places along one side of an anchor that get a node, if a body fits there.
    struct AnchorNodes {
        std::vector<double> places;                         ///< Distances along the anchor, in rising order.
        std::map<std::size_t, std::optional<NodeId>> nodes; ///< For the places that have been tried.
    };
    /// A way up from the ground that the graph lists: a link, or else a ledge's action at one place.
    struct Approach {
        AnchorRef anchor;
        const cooked::Link* link = nullptr;
        Actions action = 0;
        double along = 0;
        bool isAdded = false;
    };
    struct MovingBody {
        BodyId id = kStillBody;
        Box sweep;                  ///< Contains the body throughout its animation.
        std::vector<Trick> moments; ///< When getting on and off is tried. Only `clock` and `period` are set.
        bool hasBoardings = false;  ///< Whether the jumps onto it have been tried.
    };

    // route_map.cpp: the nodes.
    NodeId groundNode(BodyId body, std::uint32_t polygon);
    AnchorNodes& nodesAlong(const Placed& anchor, bool reversed);
    std::optional<NodeId> anchorNode(const Placed& anchor, bool reversed, std::size_t index);
    std::optional<NodeId> nodeAt(const RestingPlace& place);
    std::optional<std::pair<NodeId, RestingPlace>> locateOnGround(Vec3 point);
    void addHop(NodeId from, Hop hop);

    // listed_ways.cpp: walks, shimmies, and the ways that the graph lists.
    void listApproaches();
    void addWalks(NodeId node);
    void addApproachesFrom(NodeId node);
    void addShimmies(NodeId node, const Placed& anchor);
    void addLinksFrom(NodeId node, const Placed& anchor);
    void addOffer(const Offer& offer);

    // explore.cpp: the ways within one body, or the still level, that are found by trying.
    void exploreGround(NodeId node);
    void exploreAnchor(NodeId node, const Placed& anchor);
    void addStepsOntoSurface(NodeId node, const Env& env, const Vec3& feet);
    void exploreWall(NodeId node);
    Attempt play(const RestingPlace& from, const Trick& trick);
    /// The hop that an attempt makes, if any. One that falls out of the world is added to the falls of `start`.
    std::optional<Hop> hopOf(NodeId start, const Attempt& attempt);
    void attempt(const RestingPlace& from, const Trick& trick);
    void addFallIfBottomless(NodeId node, const RestingPlace& from, const Trick& trick, const std::vector<Vec3>& path);
    void runAndJump(const RestingPlace& from, double runUp, const Trick& when);
    NodeId wallNode(const OnWall& wall);

    // explore_daring.cpp.
    void addSqueeze(NodeId from, const std::vector<RestingPlace>& run);
    void addDaringHop(NodeId from, Hop hop);

    // explore_bodies.cpp: the ways between bodies, and between graphs.
    void listMovingBodies();
    std::vector<MovingBody*> bodiesNear(const Box& box);
    void focusOn(const Box& box);
    void focusOnEnds(const Hop& hop);
    void setMoment(const Trick& when);
    void exploreGroundAcross(NodeId node);
    void exploreAnchorAcross(NodeId node);
    void addBoardings(const MovingBody& body);
    void tryLinksAcross(const RestingPlace& here, const Trick& when, BodyId moving);

    const World& m_world;
    Progress m_progress;
    Stage m_stage;
    Context m_context;
    Bot m_bot;
    bool m_hasSurfaces = false;
    std::deque<Node> m_nodes;
    std::map<BodyId, NavMesh> m_grounds;
    std::map<std::pair<BodyId, std::uint32_t>, NodeId> m_groundNodes;
    std::map<std::pair<AnchorRef, bool>, AnchorNodes> m_anchorNodes;
    std::map<std::array<long, 6>, NodeId> m_wallNodes;
    std::vector<Approach> m_approaches;
    BoxIndex m_approachIndex{{}}; ///< Over the boxes in which each approach may start.
    std::vector<MovingBody> m_bodies;
    BoxIndex m_bodyIndex{{}};     ///< Over the bodies' sweeps.
    std::vector<BodyId> m_nearby; ///< The bodies that take part in collision while the bot tries a moving one.
};

/// Points along a polygon's borders, each facing out.
std::vector<RestingPlace> placesAlongBorders(const NavMesh::Polygon& polygon, BodyId body);
struct RunUp {
    Vec3 start;
    double metres = 0;
};
/// The first of these lengths at which there is ground behind an edge, as it faces.
std::optional<RunUp> findRunUp(const Env& env, const RestingPlace& edge, std::initializer_list<double> lengths);
/// False at a wall that is higher than any jump, and has no anchor on it.
bool mayLeadOn(const Env& env, const RestingPlace& edge);
/// Holds the climbing stick in one direction.
Trick stickTrick(Direction direction, bool jump = false);

} // namespace piton
