// All the places in a world where a character can stay, and the ways between them. Ground is cut into navmesh polygons,
// anchors into perches, and surfaces into steps. A node's ways are worked out when a search first gets there.
#pragma once
#include "authoring/routes/navmesh.hpp"
#include "authoring/routes/offers.hpp"
#include "runtime/rules/surface.hpp"

#include <deque>

namespace piton {

using NodeId = std::uint32_t;

enum class HopKind : std::uint8_t { Walk, Shimmy, Climb, Trick };

struct Hop {
    HopKind kind = HopKind::Trick;
    std::string_view move;
    AnchorRef anchor;
    Place from, to;
    Trick trick;
    double seconds = 0;
    NodeId node = 0; ///< That it leads to.
};

class RouteMap {
public:
    explicit RouteMap(const World& world);

    struct Node {
        Place place;
        const NavMesh::Polygon* polygon = nullptr;
        WallSpot spot; ///< On a surface.
        bool isExplored = false;
        std::vector<Hop> hops;
    };
    /// It grows as surfaces are explored; references stay valid.
    const std::deque<Node>& nodes() const { return m_nodes; }
    const std::vector<Hop>& hopsFrom(NodeId node);

    /// The ground at or just below this point, else an anchor near it.
    std::optional<std::pair<NodeId, Place>> locate(Vec3 point);
    const NavMesh& navMeshOf(BodyId body) const { return m_grounds.at(body).mesh; }
    const World& world() const { return m_world; }
    /// The rules with this body alone, at rest. Valid until the next call of anything here.
    Env envOn(BodyId body);

private:
    struct Ground {
        NavMesh mesh;
        NodeId first = 0;
    };

    // route_map.cpp: the nodes, and the ways that the graph lists.
    void addGround(BodyId body, std::span<const MeshWorld* const> worlds);
    void addPerches(const Placed& anchor, std::vector<double> places);
    void addOffersOf(const Placed& anchor, std::span<const cooked::Link* const> fromGround);
    std::optional<NodeId> nodeAt(const Place& place);
    void addHop(NodeId from, Hop hop);
    void addOffer(const Offer& offer);
    std::span<const NodeId> perchesOf(AnchorRef anchor, bool reversed) const;

    // explore.cpp: the ways that are found by trying.
    void exploreGround(NodeId node);
    void explorePerch(NodeId node);
    void exploreWall(NodeId node);
    void exploreAcrossFrames();
    void exploreBodyAt(BodyId body, const Trick& when);
    void exploreLinksAt(const Trick& when, BodyId moving);
    void attempt(const Place& from, const Trick& trick);
    void runAndJump(const Place& from, double runUp, const Trick& when);
    NodeId wallNode(const OnWall& wall);

    const World& m_world;
    Stage m_stage;
    Context m_context;
    Bot m_bot;
    bool m_hasSurfaces = false;
    std::deque<Node> m_nodes;
    std::map<BodyId, Ground> m_grounds;
    std::map<std::pair<AnchorRef, bool>, std::vector<NodeId>> m_perches;
    std::map<std::array<long, 6>, NodeId> m_walls;
};

} // namespace piton
