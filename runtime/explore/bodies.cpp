#include "runtime/explore/bodies.hpp"

namespace piton::explore {
namespace {

Track trackOf(const ExploreBody& body, Playground& playground) {
    constexpr double kPosesPerSecond = 8;
    constexpr double kMostPoses = 480;
    Track track{&body};
    track.poses.resize(1 + std::size_t(std::min(kMostPoses, std::ceil(body.seconds * kPosesPerSecond))));
    Box bounds = Box::around(body.corners.empty() ? Vec3{} : body.corners[0], 0);
    for (const Vec3& corner : body.corners) bounds.add(corner);
    for (std::size_t i = 0; i < track.poses.size(); ++i) {
        const Context context = playground.contextAt(track.clockOf(i), {&body.id, 1}, {});
        track.poses[i] = context.collision.body(body.id).value_or(BodyState{}).pose;
        track.sweep.add(bounds.inFrame(inverse(track.poses[i])));
    }
    return track;
}

} // namespace

Bodies::Bodies(std::span<const ExploreBody> bodies, Playground& playground) {
    for (const ExploreBody& body : bodies) m_tracks.push_back(trackOf(body, playground));
    std::sort(m_tracks.begin(), m_tracks.end(), [](const Track& a, const Track& b) { return a.body->id < b.body->id; });
    for (const Track& track : m_tracks)
        forEachColumn(track.sweep, [&](Column column) { m_byColumn[column.key()].push_back(&track); });
}

const Track* Bodies::find(BodyId id) const {
    const auto found =
        std::partition_point(m_tracks.begin(), m_tracks.end(), [&](const Track& track) { return track.body->id < id; });
    return found != m_tracks.end() && found->body->id == id ? &*found : nullptr;
}

std::vector<const Track*> Bodies::near(const Box& box) const {
    std::vector<const Track*> found;
    if (m_tracks.empty()) return found;
    forEachColumn(box, [&](Column column) {
        if (const auto entry = m_byColumn.find(column.key()); entry != m_byColumn.end())
            for (const Track* track : entry->second)
                if (track->sweep.meets(box)) found.push_back(track);
    });
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

} // namespace piton::explore
