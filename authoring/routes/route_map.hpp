// All the places in a world where a character can stay, and the ways between them. Ground is cut into navmesh polygons,
// anchors into perches, and surfaces into steps. Nodes are made, and their ways worked out, when a search first gets
// there.
#pragma once
#include "authoring/parallel.hpp"
#include "authoring/routes/navmesh.hpp"
#include "authoring/routes/offers.hpp"
#include "runtime/document/box_tree.hpp"
#include "runtime/rules/surface.hpp"

#include <deque>

namespace piton {

using NodeId = std::uint32_t;

enum class HopKind : std::uint8_t { Walk, Shimmy, Climb, Trick };

struct Hop {
    HopKind kind = HopKind::Trick;
    std::string_view move;
    AnchorRef anchor;
    RestingPlace from, to;
    Trick trick;
    double seconds = 0;
    NodeId node = 0;             ///< That it leads to.
    bool needsRehearsal = false; ///< It worked once, from an exact start; see RouteMap::rehearse.
};

class RouteMap {
public:
    explicit RouteMap(const World& world, Progress progress = {});

    struct Node {
        RestingPlace place;
        const NavMesh::Polygon* polygon = nullptr;
        WallSpot spot;           ///< On a surface.
        std::uint32_t index = 0; ///< Of its polygon in the navmesh, or of its perch on the anchor.
        bool isExplored = false;
        std::vector<Hop> hops;
    };
    /// It grows as it is explored; references stay valid.
    const std::deque<Node>& nodes() const { return m_nodes; }
    const std::vector<Hop>& hopsFrom(NodeId node);
    /// Tries a run or jump again from starts that are a little off, as a walk leaves the bot. One that then fails, such
    /// as a jump at a corner, becomes a last resort, and this gives false.
    bool rehearse(NodeId node, std::size_t hop);

    /// The ground at or just below this point, else an anchor near it.
    std::optional<std::pair<NodeId, RestingPlace>> locate(Vec3 point);
    NavMesh& navMeshOf(BodyId body) { return m_grounds.at(body); }
    const World& world() const { return m_world; }
    const Progress& progress() const { return m_progress; }
    /// The rules with this body alone, at rest. Valid until the next call of anything here.
    Env envOn(BodyId body);

private:
    /// The places along one side of an anchor that get a node, if a body fits there.
    struct Perches {
        std::vector<double> places;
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
        Box sweep;                  ///< Holds it all through its animation.
        std::vector<Trick> moments; ///< At which getting on and off is tried.
        bool hasBoardings = false;
    };

    // route_map.cpp: the nodes.
    NodeId groundNode(BodyId body, std::uint32_t polygon);
    Perches& perchesOf(const Placed& anchor, bool reversed);
    std::optional<NodeId> perchNode(const Placed& anchor, bool reversed, std::size_t index);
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
    void explorePerch(NodeId node, const Placed& anchor);
    void exploreWall(NodeId node);
    std::optional<Landing> play(const RestingPlace& from, const Trick& trick);
    void attempt(const RestingPlace& from, const Trick& trick);
    void runAndJump(const RestingPlace& from, double runUp, const Trick& when);
    NodeId wallNode(const OnWall& wall);

    // explore_bodies.cpp: the ways between bodies, and between graphs.
    void listMovingBodies();
    std::vector<MovingBody*> bodiesNear(const Box& box);
    void focusOn(const Box& box);
    void focusOnEnds(const Hop& hop);
    void setMoment(const Trick& when);
    void exploreGroundAcross(NodeId node);
    void explorePerchAcross(NodeId node);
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
    std::map<std::pair<AnchorRef, bool>, Perches> m_perches;
    std::map<std::array<long, 6>, NodeId> m_walls;
    std::vector<Approach> m_approaches;
    BoxIndex m_approachIndex{{}}; ///< Of where each may start.
    std::vector<MovingBody> m_bodies;
    BoxIndex m_bodyIndex{{}};     ///< Of their sweeps.
    std::vector<BodyId> m_nearby; ///< What is on the stage while bodies move.
};

/// From `begin` to `end`, both included, at most `spacing` apart.
std::vector<double> evenlyAlong(double begin, double end, double spacing);
/// Points along a polygon's borders, each facing out.
std::vector<RestingPlace> placesAlongBorders(const NavMesh::Polygon& polygon, BodyId body);
Trick stickTrick(Direction direction, bool jump = false);

} // namespace piton
