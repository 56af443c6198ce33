#include "authoring/bake/region_links.hpp"

#include "authoring/bake/anchor_finder.hpp"
#include "runtime/document/uncook.hpp"

namespace piton {
namespace {

/// A place on an anchor of the result.
struct NewPlace {
    std::string_view id;
    double along = 0;
};

auto wayOf(const LinkDoc& link) {
    return std::tie(link.from, link.to, link.move, link.direction, link.fromReversed, link.toReversed);
}

class Relinker {
public:
    explicit Relinker(RegionJob& job)
        : m_job(job), m_tables(tablesOf(job.graph)), m_profile(job.graph.profile()), m_zone(job.box, m_profile),
          m_successors(job.changes.anchors, m_profile) {}

    void run(const MeshWorlds& terrain, const Jobs& jobs) {
        GraphDoc near = anchorsInZone();
        takeFromShelf(near);
        const std::size_t shelvedCount = m_wanted.size();
        sortOutOldLinks(near);
        linkAnchors(near, terrain, m_wanted, jobs, nullptr, &m_zone);
        for (const Orphan& orphan : near.orphans) {
            const WantedLink& link = m_wanted[orphan.index];
            m_job.changes.shelf.links.push_back({link.from, link.to, false, link.fromPoint.value_or(Vec3{}),
                                                 link.move.value_or(MoveKind::Reach),
                                                 link.direction.value_or(Direction::Any), link.overrides});
            if (orphan.index >= shelvedCount) m_job.lostEdits.push_back(orphan.message);
        }
        std::multimap<std::string_view, LinkDoc*> keptFrom;
        for (LinkDoc& link : m_kept) keptFrom.emplace(link.anchor(), &link);
        for (const LinkDoc& link : near.links)
            if (!extendsKept(keptFrom, link)) m_job.changes.links.push_back(link);
        m_job.changes.links.insert(m_job.changes.links.end(), m_kept.begin(), m_kept.end());
    }

private:
    bool isDropped(std::uint32_t anchor) const { return anchor != kGround && m_job.changes.dropsAnchor[anchor]; }

    GraphDoc anchorsInZone() const {
        GraphDoc near{.profile = m_profile, .anchors = m_job.changes.anchors};
        for (const std::uint32_t index : stillAnchorsIn(m_job.graph, m_zone.bounds()))
            if (!isDropped(index)) near.anchors.push_back(anchorDocOf(m_tables, index));
        std::sort(near.anchors.begin(), near.anchors.end(),
                  [](const AnchorDoc& a, const AnchorDoc& b) { return a.id < b.id; });
        for (const auto& [from, to] : m_tables.forbidden)
            near.forbidden.emplace_back(m_job.graph.anchor(from).id, m_job.graph.anchor(to).id);
        return near;
    }

    /// A link whose anchors are both back is tried again.
    void takeFromShelf(GraphDoc& near) {
        std::erase_if(m_job.changes.shelf.links, [&](const Shelf::Link& link) {
            if (link.forbids) near.forbidden.emplace_back(link.from, link.to);
            if (link.forbids || !near.find(link.from) || !near.find(link.to) || !m_zone.holds(link.grip)) return false;
            m_wanted.push_back(
                {m_wanted.size(), link.from, link.to, link.grip, link.move, link.direction, link.overrides});
            return true;
        });
    }

    /// Where a place on an old anchor is now, if anywhere.
    std::optional<NewPlace> successorOf(std::uint32_t anchor, double along) const {
        const cooked::Anchor& record = m_tables.anchors[anchor];
        if (!isDropped(anchor)) return NewPlace{m_tables.text(record.id), along};
        const AnchorPoint at = m_job.graph.pointOn(anchor, along);
        const AnchorDoc* successor = m_successors.at(at, m_profile.types[record.type].stance);
        if (!successor) return {};
        return NewPlace{successor->id, roundedAlong(m_successors.lineOf(*successor).nearest(at.point))};
    }

    double arrivalOf(const cooked::Link& link, const Vec3& grip) const {
        const double nearest = nearestAlong(slice(m_tables.knots, m_tables.anchors[link.to].knots), grip);
        return std::clamp<double>(nearest, link.arriveBegin, link.arriveEnd);
    }

    /// Whether the link, taken with the hands at `grip`, is among those that are made again.
    bool isWithinZone(const cooked::Link& link, const Vec3& grip) const {
        if (link.from == kGround || link.to == kGround) return m_zone.hasWayToGround(grip);
        return m_zone.hasWay(grip, m_job.graph.pointOn(link.to, arrivalOf(link, grip)).point);
    }

    /// Points a link at what has become of its target. Returns false if that is gone.
    bool retarget(LinkDoc& doc, const cooked::Link& link, const Vec3& grip) const {
        if (link.from == kGround || !isDropped(link.to)) return true;
        const auto arrival = successorOf(link.to, arrivalOf(link, grip));
        if (!arrival) return false;
        const auto first = successorOf(link.to, link.arriveBegin);
        const auto last = successorOf(link.to, link.arriveEnd);
        doc.to = arrival->id;
        doc.arriveBegin = std::min(arrival->along, first && first->id == arrival->id ? first->along : 0);
        doc.arriveEnd = std::max(arrival->along, last && last->id == arrival->id ? last->along : kFarthestPlace);
        return true;
    }

    /// The link from one place in its stretch alone, on the anchors of the result.
    std::optional<LinkDoc> linkFrom(std::uint32_t index, double along) const {
        const cooked::Link& link = m_tables.links[index];
        const std::uint32_t owner = link.from == kGround ? link.to : link.from;
        const Vec3 grip = m_job.graph.pointOn(owner, along).point;
        const auto place = successorOf(owner, along);
        if (!place) return {};
        LinkDoc doc = linkDocOf(m_tables, index);
        if (!retarget(doc, link, grip)) return {};
        (link.from == kGround ? doc.to : doc.from) = place->id;
        doc.begin = place->along;
        doc.end = place->along;
        doc.at = place->along;
        if (doc.ground) *doc.ground += grip - m_job.graph.pointOn(owner, link.at).point;
        return doc;
    }

    /// Keeps the parts of a link's stretch that are not made again.
    void keepOutsideZone(std::uint32_t index, std::uint32_t owner) {
        const cooked::Link& link = m_tables.links[index];
        const double end = std::max<double>(link.begin, std::min<double>(link.end, m_tables.anchors[owner].length));
        const int gaps = int(std::ceil((end - link.begin) / (m_profile.bake.linkSpacing / 2)));
        bool isOpen = false;
        for (int i = 0; i <= gaps; ++i) {
            const double along = gaps ? mix(link.begin, end, double(i) / gaps) : end;
            auto here =
                isWithinZone(link, m_job.graph.pointOn(owner, along).point) ? std::nullopt : linkFrom(index, along);
            if (here && isOpen && wayOf(*here) == wayOf(m_kept.back()))
                widen(m_kept.back(), *here);
            else if (here)
                m_kept.push_back(*here);
            isOpen = here.has_value();
        }
    }

    /// A designer's link is proven again where the collision round it is known, and else kept.
    void keepPlaced(std::uint32_t index, const GraphDoc& near) {
        const cooked::Link& link = m_tables.links[index];
        const auto doc = linkFrom(index, link.at);
        const Vec3 grip = m_job.graph.pointOn(link.from == kGround ? link.to : link.from, link.at).point;
        if (!doc) {
            const LinkDoc lost = linkDocOf(m_tables, index);
            m_job.changes.shelf.links.push_back(
                {lost.from, lost.to, false, grip, lost.move, lost.direction, lost.overrides});
            m_job.lostEdits.push_back("the " + lost.label() + " has lost an anchor");
        } else if (isWithinZone(link, grip) && near.find(doc->from) && near.find(doc->to)) {
            m_wanted.push_back({m_wanted.size(), doc->from, doc->to, grip, doc->move, doc->direction, doc->overrides});
        } else {
            m_kept.push_back(*doc);
        }
    }

    void sortOutOldLinks(const GraphDoc& near) {
        std::vector<bool> meetsZone(m_tables.anchors.size());
        for (const std::uint32_t index : stillAnchorsIn(m_job.graph, m_zone.bounds())) meetsZone[index] = true;
        for (std::uint32_t i = 0; i < m_tables.links.size(); ++i) {
            const cooked::Link& link = m_tables.links[i];
            const std::uint32_t owner = link.from == kGround ? link.to : link.from;
            if (!meetsZone[owner] && !isDropped(link.from) && !isDropped(link.to)) continue;
            m_job.changes.dropsLink[i] = true;
            if (isPlacedLink(m_tables, i))
                keepPlaced(i, near);
            else
                keepOutsideZone(i, owner);
        }
    }

    /// Joins a new link to the same one just outside the zone, so that repeated bakes do not cut links ever finer.
    bool extendsKept(const std::multimap<std::string_view, LinkDoc*>& keptFrom, const LinkDoc& link) const {
        // Up to a spacing to the last sample outside, and half of one lost in keeping it.
        const double widestGap = 1.5 * m_profile.bake.linkSpacing;
        for (auto [entry, end] = keptFrom.equal_range(link.anchor()); entry != end; ++entry) {
            LinkDoc& kept = *entry->second;
            const double gap = std::max(kept.begin - link.end, link.begin - kept.end);
            if (kept.placed || link.placed || wayOf(kept) != wayOf(link) || gap > widestGap) continue;
            widen(kept, link);
            return true;
        }
        return false;
    }

    RegionJob& m_job;
    const GraphTables& m_tables;
    const Profile& m_profile;
    LinkZone m_zone;
    AnchorFinder m_successors;
    std::vector<LinkDoc> m_kept;
    std::vector<WantedLink> m_wanted;
};

} // namespace

void relinkRegion(RegionJob& job, const MeshWorlds& terrain, const Jobs& jobs) {
    Relinker(job).run(terrain, jobs);
}

} // namespace piton
