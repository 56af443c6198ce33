// Links between anchors, and to and from the ground.
#pragma once
#include "authoring/bake/jobs.hpp"
#include "authoring/bake/mesh_world.hpp"
#include "runtime/rules/transition.hpp"

namespace piton {

/// A designer's link whose two anchors have been found, and which is still to be proven.
struct WantedLink {
    std::size_t index = 0; ///< In the edits' list of links.
    std::string from, to;
    std::optional<Vec3> fromPoint;
    std::optional<MoveKind> move; ///< Left out, this and the direction follow from where the anchors are.
    std::optional<Direction> direction;
    Overrides overrides;
};

/// From each of a row of places along each anchor, the nearest proven target in each direction of the stick. So the
/// links grow in step with the anchors, and every one of them is what the stick picks somewhere.
void linkAnchors(GraphDoc& graph, const MeshWorlds& terrain, std::span<const WantedLink> wanted, const Jobs& jobs,
                 const GraphDoc* previous);

/// A place from which links are tried.
struct LinkSample {
    PlacedPosition hold;
    HangPose hangPose;
    bool hasRoom = false;
};

/// Gathers the links of one anchor, joining those of neighbouring stations into one stretch.
class LinkList {
public:
    void add(const LinkDoc& link, std::size_t sample, bool mayJoin = true);
    void widenLast(double begin, double end) {
        m_links.back().begin = std::min(begin, m_links.back().at);
        m_links.back().end = std::max(end, m_links.back().at);
    }
    std::vector<LinkDoc> take() { return std::move(m_links); }

private:
    std::vector<LinkDoc> m_links;
    std::vector<std::size_t> m_lastStations;
};

/// To the millimetre, which is what a graph keeps of a place along an anchor.
inline double roundedAlong(double along) {
    return rounded(along, 1e3);
}

void addGroundLinks(LinkList& links, const Env& env, std::span<const LinkSample> samples, const std::string& id);

} // namespace piton
