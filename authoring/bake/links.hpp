// Links between anchors, and to and from the ground.
#pragma once
#include "authoring/bake/jobs.hpp"
#include "authoring/bake/link_zone.hpp"
#include "authoring/bake/mesh_world.hpp"
#include "runtime/rules/transition.hpp"

namespace piton {

/// A designer's link whose two anchors have been found, and which is still to be proven.
struct WantedLink {
    std::size_t index = 0; ///< In the edits' list of links.
    std::string from, to;
    std::optional<Vec3> fromPoint;
    std::optional<MoveKind> move; ///< If unset, this and the direction follow from the anchors' positions.
    std::optional<Direction> direction;
    Overrides overrides;
};

/// Fills in the graph's links. Each anchor is sampled along its length, and each sample keeps only the nearest proven
/// target in each stick direction, so the number of links is proportional to the number of anchors. A wanted link that
/// cannot be made becomes one of the graph's orphans. Links are copied from `previous` where nothing nearby changed.
/// With `zone`, the baker's links are made only for the ways that it has.
void linkAnchors(GraphDoc& graph, const MeshWorlds& terrain, std::span<const WantedLink> wanted, const Jobs& jobs,
                 const GraphDoc* previous, const LinkZone* zone = nullptr);

/// Makes a link serve the stretch of another between the same two anchors as well.
void widen(LinkDoc& link, const LinkDoc& other);

/// A place from which links are tried.
struct LinkSample {
    PlacedPosition position;
    HangPose hangPose;
    bool hasRoom = false;
};

/// Gathers the links of one anchor, joining those of neighbouring samples into one stretch.
class LinkList {
public:
    /// With `mayJoin`, it extends the same link of the sample before, if there is one.
    void add(const LinkDoc& link, std::size_t sample, bool mayJoin = true);
    void widenLast(double begin, double end) {
        m_links.back().begin = std::min(begin, m_links.back().at);
        m_links.back().end = std::max(end, m_links.back().at);
    }
    std::vector<LinkDoc> take() { return std::move(m_links); }

private:
    std::vector<LinkDoc> m_links;
    std::vector<std::size_t> m_lastSamples; ///< For each link, the number of the last sample that it covers.
};

/// A graph stores the lengths and positions of links to the millimetre.
inline constexpr double kLinkStepsPerMetre = 1e3;

inline double roundedAlong(double along) {
    return rounded(along, kLinkStepsPerMetre);
}

/// Adds the links between the anchor `id` and the ground, below it and on top of it.
void addGroundLinks(LinkList& links, const Env& env, std::span<const LinkSample> samples, const std::string& id);

} // namespace piton
