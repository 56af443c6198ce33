#include "authoring/bake/region_anchors.hpp"

#include "authoring/bake/anchor_finder.hpp"
#include "authoring/bake/cut.hpp"
#include "runtime/document/uncook.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/judge.hpp"
#include "runtime/rules/placed.hpp"
#include "runtime/rules/zones.hpp"

#include <set>
#include <utility>

namespace piton {
namespace {

/// An anchor of the result.
struct Successor {
    AnchorDoc anchor;
    std::optional<std::uint32_t> same; ///< The index of the old anchor that it is, unchanged.
    std::string formerId;              ///< That of the old anchor that it is a piece of, or lies on.
};

/// An anchor that the graph has, or has on its shelf.
struct Former {
    std::optional<std::uint32_t> index; ///< In the graph; nothing for one from the shelf.
    std::vector<AnchorDoc> pieces{};    ///< What the graph still has of one from the shelf.
};

bool hasMarks(const AnchorDoc& anchor) {
    return anchor.placed || anchor.locked || !anchor.tags.empty() || !anchor.data.empty() ||
           !anchor.overrides.empty() || !isBakedId(anchor.id);
}

/// The anchors that a designer's links, or bans on links, join.
std::set<std::uint32_t> findEndsOfHandLinks(const GraphTables& graph) {
    std::set<std::uint32_t> ends;
    for (const std::uint32_t link : graph.placedLinks) ends.insert({graph.links[link].from, graph.links[link].to});
    for (const auto& [from, to] : graph.forbidden) ends.insert({from, to});
    return ends;
}

Box boundsOfLine(const Line& line) {
    Box box;
    for (const cooked::Knot& knot : line.knots) box.add(knot.point);
    return box;
}

bool areAlike(const AnchorDoc& a, const AnchorDoc& b) {
    return a.type == b.type && a.actions == b.actions && a.locked == b.locked && a.tags == b.tags && a.data == b.data &&
           a.overrides == b.overrides;
}

/// Whether `second` begins where `first` ends, and runs on the same way.
bool runsOn(const AnchorDoc& first, const AnchorDoc& second, const Tuning& tuning) {
    const auto isOpenLine = [](const AnchorDoc& a) {
        return !a.placed && !a.curve.closed && a.curve.points.size() > 1;
    };
    if (distance(first.curve.points.back(), second.curve.points.front()) > kHand || !isOpenLine(first) ||
        !isOpenLine(second) || !areAlike(first, second))
        return false;
    const Line before = Line::of(first.curve);
    const AnchorPoint end = before.at(before.length());
    const AnchorPoint start = Line::of(second.curve).at(0);
    const double leastDot = cosDegrees(tuning.bake.cornerAngle);
    return dot(end.tangent, start.tangent) > leastDot && dot(end.normal, start.normal) > leastDot &&
           length(withoutPart(start.point - end.point, end.tangent)) < kHalfHand;
}

Curve joined(const Curve& first, const Curve& second, const Tuning& tuning) {
    Line line = Line::of(first);
    const Line next = Line::of(second);
    // The two may overlap or lie a little aside, so the second counts from a hand's width on.
    const Line rest = next.part(std::min(kHand, next.length() / 2), next.length());
    for (const cooked::Knot& knot : rest.knots) line.add(knot.point, knot.normal);
    return rounded(fitCurve(line, tuning.bake.tolerance / 2));
}

class Reconciler {
public:
    Reconciler(RegionJob& job, std::span<const AnchorDoc> surveyed)
        : m_job(job), m_profile(job.graph.profile()), m_surveyed(surveyed),
          m_endsOfHandLinks(findEndsOfHandLinks(tablesOf(job.graph))) {
        const Box near = job.box.grown(kSameLip);
        for (AnchorDoc& shelved : std::exchange(job.changes.shelf.anchors, {})) {
            if (boundsOfLine(Line::of(shelved.curve)).meets(near))
                takeFromShelf(std::move(shelved));
            else
                job.changes.shelf.anchors.push_back(std::move(shelved));
        }
        for (const std::uint32_t index : stillAnchorsIn(job.graph, near)) {
            if (job.changes.dropsAnchor[index]) continue;
            m_old.push_back(anchorDocOf(tablesOf(job.graph), index));
            m_formers.push_back({index});
        }
    }

    void run() {
        const AnchorFinder fresh(m_surveyed, m_profile);
        for (std::size_t i = 0; i < m_old.size(); ++i) keepWhatFits(i, fresh);
        addWhatIsNew();
        joinAcrossCuts();
        nameAndRecord();
    }

private:
    Stance stanceOf(const AnchorDoc& anchor) const { return findType(m_profile, anchor.type)->stance; }

    /// It takes the place of the pieces that were left of it.
    void takeFromShelf(AnchorDoc shelved) {
        Former& former = m_formers.emplace_back();
        const AnchorFinder whole({&shelved, 1}, m_profile);
        for (const std::uint32_t index :
             stillAnchorsIn(m_job.graph, boundsOfLine(Line::of(shelved.curve)).grown(kHand))) {
            AnchorDoc other = anchorDocOf(tablesOf(m_job.graph), index);
            const Line line = Line::of(other.curve);
            const auto isOnIt = [&](double share) {
                return whole.at(line.at(share * line.length()), stanceOf(other)) != nullptr;
            };
            const bool isMarkedAlike =
                other.placed == shelved.placed && other.tags == shelved.tags && other.data == shelved.data;
            if (m_job.changes.dropsAnchor[index] || !isMarkedAlike || !isOnIt(0.1) || !isOnIt(0.9)) continue;
            m_job.changes.dropsAnchor[index] = true;
            former.pieces.push_back(std::move(other));
        }
        m_old.push_back(std::move(shelved));
    }

    /// A difference of less than this is how two bakes happened to sample the same lip.
    std::vector<AnchorPiece> cut(const AnchorDoc& anchor, const std::function<bool(const AnchorPoint&)>& isIn) const {
        return cutAnchor(anchor, isIn, m_profile.ledge.minLength / 2, m_profile);
    }

    bool isOnCollision(const AnchorPoint& at, double within) const {
        return m_job.env.overlap({at.point, at.point, within}) && !areHandsInSolid(m_job.env, at.point, at.normal);
    }

    bool stillFits(const AnchorDoc& old, const AnchorPoint& at, const AnchorFinder& fresh) const {
        if (old.placed) return isOnCollision(at, kSameLip);
        const AnchorDoc* found = fresh.at(at, stanceOf(old));
        // An artist may have named a plain box a ladder, which triangles alone do not show.
        if (!hasLip(stanceOf(old))) return found || isOnCollision(at, kHalfHand);
        const auto isPoint = [](const AnchorDoc& anchor) { return anchor.curve.shape() == Shape::Point; };
        if (found && isPoint(*found) == isPoint(old) && (old.locked || found->actions == old.actions)) return true;
        // A box shows the survey only a part of each lip, so it may decide a close case the other way. The rules
        // decide.
        const Actions now = judgeLedge(m_job.env, ledgeAt(m_profile, at), LipSource::Baked).actions();
        return (now & old.actions) == old.actions && !(found && found->actions & ~old.actions);
    }

    void keepWhatFits(std::size_t i, const AnchorFinder& fresh) {
        const AnchorDoc& old = m_old[i];
        const Former& former = m_formers[i];
        const AnchorFinder left(former.pieces, m_profile);
        // Outside the box, all stays as it is.
        std::vector<AnchorPiece> pieces = cut(old, [&](const AnchorPoint& at) {
            return m_job.box.holds({at.point, at.point}) ? stillFits(old, at, fresh)
                                                         : former.index || left.at(at, stanceOf(old));
        });
        const bool isWhole = pieces.size() == 1 && pieces[0].isIn;
        for (AnchorPiece& piece : pieces)
            if (piece.isIn)
                m_result.push_back({std::move(piece.anchor), isWhole ? former.index : std::nullopt, old.id});
        if (isWhole) return;
        if (!former.index || hasMarks(old) || m_endsOfHandLinks.contains(*former.index))
            m_job.changes.shelf.anchors.push_back(old);
        if (old.placed && isLostNow(i, pieces.size() > 1))
            m_job.lostEdits.push_back("the placed anchor '" + old.id + "' is buried, or has lost its collision, in " +
                                      (pieces.size() > 1 ? "part" : "whole"));
    }

    /// What was on the shelf has been reported already, unless the rest of it has gone now.
    bool isLostNow(std::size_t i, bool isSomeLeft) const {
        return m_formers[i].index || (!isSomeLeft && !m_formers[i].pieces.empty());
    }

    bool isInOtherGraph(const AnchorPoint& at, Stance stance) const {
        bool isThere = false;
        forEachAnchorNear(m_job.env, Box::around(at.point, kHand), [&](const Placed& other) {
            if (other.frame.key == m_job.key || other.type->stance != stance) return;
            isThere = isThere || runsThrough(other.at(other.nearest(at.point)), other.length(), at, *other.type);
        });
        return isThere;
    }

    void inherit(Successor& successor, const AnchorDoc& old) const {
        AnchorDoc& anchor = successor.anchor;
        successor.formerId = old.id;
        anchor.tags = old.tags;
        anchor.data = old.data;
        anchor.overrides = old.overrides;
        anchor.locked = old.locked;
        if (old.locked) anchor.actions = old.actions;
        if (old.type != "ledge" && old.type != "hold") anchor.type = old.type;
    }

    void addWhatIsNew() {
        std::vector<AnchorDoc> keptAnchors;
        keptAnchors.reserve(m_result.size());
        for (const Successor& successor : m_result) keptAnchors.push_back(successor.anchor);
        const AnchorFinder kept(keptAnchors, m_profile);
        const AnchorFinder old(m_old, m_profile);
        for (const AnchorDoc& found : m_surveyed) {
            const Stance stance = stanceOf(found);
            const auto isNew = [&](const AnchorPoint& at) {
                if (kept.at(at, stance) || isInOtherGraph(at, stance)) return false;
                // A blocked lip reaches a little into its neighbours, which the designer did not remove.
                return old.at(at, stance) ||
                       !(isLipBlocked(m_job.env, at.point, at.normal) || hasAnchorsOnly(m_job.env, at.point));
            };
            for (AnchorPiece& piece : cut(found, isNew)) {
                if (!piece.isIn) continue;
                const Line line = Line::of(piece.anchor.curve);
                Successor& added = m_result.emplace_back(Successor{std::move(piece.anchor)});
                if (const AnchorDoc* former = old.at(line.at(line.length() / 2), stance)) inherit(added, *former);
            }
        }
    }

    /// Joins the anchor that runs on from this one to it. Returns false if there is none.
    bool joinNext(std::size_t& i) {
        for (std::size_t j = 0; j < m_result.size(); ++j) {
            Successor& first = m_result[i];
            const Successor& second = m_result[j];
            if (i == j || (first.same && second.same) || !runsOn(first.anchor, second.anchor, m_profile)) continue;
            first.anchor.curve = joined(first.anchor.curve, second.anchor.curve, m_profile);
            first.same.reset();
            if (first.formerId.empty()) first.formerId = second.formerId;
            m_result.erase(m_result.begin() + std::ptrdiff_t(j));
            if (j < i) --i;
            return true;
        }
        return false;
    }

    void joinAcrossCuts() {
        for (std::size_t i = 0; i < m_result.size(); ++i)
            while (joinNext(i)) {
            }
    }

    /// The longest successor of an old anchor has its id.
    void nameAndRecord() {
        Splice& changes = m_job.changes;
        for (const Former& former : m_formers)
            if (former.index) changes.dropsAnchor[*former.index] = true;
        std::multimap<double, Successor*, std::greater<>> byLength;
        for (Successor& successor : m_result) {
            if (successor.same)
                changes.dropsAnchor[*successor.same] = false;
            else
                byLength.emplace(Line::of(successor.anchor.curve).length(), &successor);
        }
        std::set<std::string> given;
        const auto isFree = [&](const std::string& id) {
            const auto index = m_job.graph.find(id);
            return !id.empty() && !given.contains(id) && (!index || changes.dropsAnchor[*index]);
        };
        for (const auto& [metres, successor] : byLength) {
            std::string id = isFree(successor->formerId) ? successor->formerId : successor->anchor.id;
            for (int number = 2; !isFree(id); ++number) id = successor->anchor.id + "-" + std::to_string(number);
            given.insert(id);
            changes.anchors.push_back(successor->anchor);
            changes.anchors.back().id = id;
        }
        for (std::size_t i = 0; i < m_old.size(); ++i)
            if (const AnchorDoc& old = m_old[i]; !old.placed && hasMarks(old) && isFree(old.id) && isLostNow(i, false))
                m_job.lostEdits.push_back("the edited anchor '" + old.id + "' has lost its lip");
    }

    RegionJob& m_job;
    const Profile& m_profile;
    std::span<const AnchorDoc> m_surveyed;
    std::set<std::uint32_t> m_endsOfHandLinks;
    std::vector<AnchorDoc> m_old;
    std::vector<Former> m_formers; ///< For each of `m_old`.
    std::vector<Successor> m_result;
};

} // namespace

std::vector<std::uint32_t> stillAnchorsIn(const Graph& graph, const Box& box) {
    const GraphTables& tables = tablesOf(graph);
    std::vector<std::uint32_t> indices;
    searchTree(tables.nodes, tables.frames[0].anchorNodes, box, [&](std::uint32_t index) { indices.push_back(index); });
    std::sort(indices.begin(), indices.end());
    return indices;
}

void reconcileAnchors(RegionJob& job, std::span<const AnchorDoc> surveyed) {
    Reconciler(job, surveyed).run();
}

} // namespace piton
