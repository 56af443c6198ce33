// The operations on anchors.
#include "authoring/editor/model/operations.hpp"
#include "authoring/edits/edited_bake.hpp"
#include "authoring/edits/select.hpp"

#include <limits>
#include <unordered_set>
#include <utility>

namespace piton {
namespace {

/// Metres. Points this close are one point that was stored and read back: well above the rounding in the file.
constexpr double kStoredPointTolerance = 1e-3;

Curve reversed(Curve curve) {
    std::reverse(curve.points.begin(), curve.points.end());
    std::reverse(curve.normals.begin(), curve.normals.end());
    return curve;
}

/// Where a curve comes nearest to a point: the index of the span, and the fraction along it.
std::pair<std::size_t, double> nearestSpan(const Curve& curve, Vec3 at) {
    constexpr int kSamples = 64;
    std::tuple<double, std::size_t, double> best{std::numeric_limits<double>::infinity(), 0, 0};
    for (std::size_t span = 0; span < curve.spanCount(); ++span)
        for (int i = 0; i < kSamples; ++i) {
            const Vec3 a = curve.pointOn(span, double(i) / kSamples);
            const Vec3 b = curve.pointOn(span, (i + 1.0) / kSamples);
            best = std::min(best, {distanceToSegment(at, a, b), span, (i + nearestFraction(a, b, at)) / kSamples});
        }
    return {std::get<1>(best), std::get<2>(best)};
}

/// Which curve to append to another, and which of the two must be reversed so that their nearest ends meet.
struct CurveJoint {
    double gap = std::numeric_limits<double>::infinity();
    std::size_t index = 0;
    bool reverseWhole = false;
    bool reverseNext = false;

    friend auto operator<=>(const CurveJoint&, const CurveJoint&) = default;
};

CurveJoint nearestJoint(const Curve& whole, const GraphDoc& graph, const std::vector<const AnchorDoc*>& candidates) {
    CurveJoint best;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const Curve next = curveInLevel(graph, *candidates[i]);
        for (const bool reverseNext : {false, true})
            for (const bool reverseWhole : {false, true}) {
                const double gap = distance(reverseWhole ? whole.points.front() : whole.points.back(),
                                            reverseNext ? next.points.back() : next.points.front());
                best = std::min(best, CurveJoint{gap, i, reverseWhole, reverseNext});
            }
    }
    return best;
}

} // namespace

Curve withPointAt(const Curve& curve, Vec3 at) {
    if (curve.points.size() < 2) return curve;
    const auto [span, fraction] = nearestSpan(curve, at);
    Curve more = curve;
    more.points.insert(more.points.begin() + std::ptrdiff_t(span) + 1, curve.pointOn(span, fraction));
    more.normals.insert(
        more.normals.begin() + std::ptrdiff_t(span) + 1,
        unit(mix(curve.normals[span], curve.normals[(span + 1) % curve.points.size()], fraction), curve.normals[span]));
    return more;
}

Curve withoutPoint(Curve curve, std::size_t index) {
    if (curve.points.size() < 2 || index >= curve.points.size()) return curve;
    curve.points.erase(curve.points.begin() + std::ptrdiff_t(index));
    curve.normals.erase(curve.normals.begin() + std::ptrdiff_t(index));
    curve.closed = curve.closed && curve.points.size() > 2;
    return curve;
}

std::optional<std::pair<std::size_t, Affine>> EditBuilder::addOf(const std::string& id) const {
    for (std::size_t i = 0; i < edits.add.size(); ++i) {
        const AddEdit& add = edits.add[i];
        if (!id.starts_with(add.id)) continue;
        for (const Instance& instance : instancesOf(add.frame, m_tile.terrain->level))
            if (id == add.id + (add.frame.mesh.empty() ? "" : "@" + instance.node->id))
                return std::pair(i, instance.toLevel.inverted());
    }
    return {};
}

std::optional<std::size_t> EditBuilder::changeOf(const AnchorDoc& anchor) const {
    const Selector wanted = selectorOf(anchor);
    // Spans are compared in metres, since the node's own unit may be any size.
    const Affine toLevel = instancesOf(wanted.frame, m_tile.terrain->level).at(0).toLevel;
    const auto apart = [&](Vec3 a, Vec3 b) { return length(toLevel.direction(a - b)); };
    for (std::size_t i = edits.change.size(); i-- > 0;) {
        const Selector& target = edits.change[i].target;
        const auto isSame = [&](const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
            return !a.empty() && !b.empty() &&
                   apart(a.front(), b.front()) + apart(a.back(), b.back()) < kStoredPointTolerance;
        };
        const bool samePlace = target.frame.node == wanted.frame.node && target.frame.mesh == wanted.frame.mesh &&
                               (isSame(target.span, wanted.span) || (target.at && target.at == wanted.at));
        if (samePlace || edits.change[i].set.id == anchor.id || (target.id == anchor.id && target.span.empty()))
            return i;
    }
    return {};
}

std::vector<const AnchorDoc*> EditBuilder::anchorsIn(const Selection& items) const {
    std::vector<const AnchorDoc*> anchors;
    for (const Item& item : items)
        if (const AnchorDoc* anchor = item.kind == Item::Anchor ? m_tile.doc.find(item.id) : nullptr)
            anchors.push_back(anchor);
    return anchors;
}

void EditBuilder::addLike(const AnchorDoc& model, const Curve& curve, const std::string& id) {
    const Vec3 middle =
        curve.points.size() == 2 ? mix(curve.points[0], curve.points[1], 0.5) : curve.points[curve.points.size() / 2];
    const Frame frame = frameAt(middle);
    edits.add.push_back({{},
                         id,
                         model.type,
                         frame.name.isLevel() ? model.body : frame.body,
                         storedCurve(curve, frame.fromLevel),
                         model.locked ? std::optional(model.actions) : std::nullopt,
                         model.tags,
                         model.data,
                         model.overrides,
                         frame.name});
    for (const Instance& instance : instancesOf(frame.name, m_tile.terrain->level))
        if (frame.name.mesh.empty() ||
            distance(instance.toLevel.point(frame.fromLevel.point(middle)), middle) < kStoredPointTolerance)
            made.insert({Item::Anchor, frame.name.mesh.empty() ? id : id + "@" + instance.node->id});
}

void EditBuilder::addAnchor(const Curve& curve, const std::string& type, std::optional<Actions> actions) {
    addLike({.type = type, .actions = actions.value_or(0), .locked = actions.has_value()}, curve, freshId(type));
}

void EditBuilder::renameInLinks(const std::string& from, const std::string& to) {
    for (LinkEdit& link : edits.links)
        for (Selector* end : {&link.from, &link.to})
            if (end->id == from) end->id = to;
}

void EditBuilder::eraseAnchor(const AnchorDoc& anchor) {
    if (const auto add = addOf(anchor.id)) {
        edits.add.erase(edits.add.begin() + std::ptrdiff_t(add->first));
        return;
    }
    // The instances of a hand-placed anchor have one entry, and erasing another instance has already removed it.
    if (anchor.placed && anchor.id.find('@') != std::string::npos) return;
    if (const auto change = changeOf(anchor)) edits.change.erase(edits.change.begin() + std::ptrdiff_t(*change));
    edits.remove.push_back({{}, selectorOf(anchor)});
}

void EditBuilder::reshape(const std::string& id, const Curve& curve) {
    const AnchorDoc* anchor = m_tile.doc.find(id);
    if (const auto add = addOf(id)) {
        edits.add[add->first].curve = storedCurve(curve, add->second);
        // Setting the route again must not undo what was done by hand.
        edits.add[add->first].isPinned = !edits.add[add->first].setFor.empty();
        made.insert({Item::Anchor, id});
    } else if (anchor) {
        const auto change = changeOf(*anchor);
        const std::string kept = change && edits.change[*change].set.id == id ? id : freshId(anchor->type);
        eraseAnchor(*anchor);
        addLike(*anchor, curve, kept);
        renameInLinks(id, kept);
    }
}

void EditBuilder::duplicate(const Selection& items, Vec3 by) {
    paste(copy(items), {by, {}});
}

void EditBuilder::flip(const Selection& items) {
    for (const AnchorDoc* anchor : anchorsIn(items)) {
        Curve curve = reversed(curveInLevel(m_tile.doc, *anchor));
        for (Vec3& normal : curve.normals) normal = -normal;
        reshape(anchor->id, curve);
    }
}

bool EditBuilder::split(const std::string& id, Vec3 at) {
    const AnchorDoc* anchor = m_tile.doc.find(id);
    if (!anchor) return false;
    const Line line = Line::of(curveInLevel(m_tile.doc, *anchor));
    const double cut = line.nearest(at);
    const double shortest = m_tile.doc.profile.bake.minHoldLength;
    const double tolerance = m_tile.doc.profile.bake.tolerance / 2;
    // Cutting a closed curve opens it, with a small gap so that its ends do not meet.
    if (line.closed) {
        reshape(id, fitCurve(line.part(cut + shortest / 4, cut + line.length() - shortest / 4), tolerance));
        return true;
    }
    if (cut < shortest || cut > line.length() - shortest) return false;
    reshape(id, fitCurve(line.part(0, cut), tolerance));
    // The second half is put on every instance of the mesh if, and only if, the first half is.
    const bool chosen = m_everyInstance;
    if (const auto add = addOf(id)) m_everyInstance = !edits.add[add->first].frame.mesh.empty();
    addLike(*anchor, fitCurve(line.part(cut, line.length()), tolerance), freshId(anchor->type));
    m_everyInstance = chosen;
    return true;
}

bool EditBuilder::join(const Selection& items) {
    std::vector<const AnchorDoc*> remaining = anchorsIn(items);
    std::erase_if(remaining, [](const AnchorDoc* anchor) { return anchor->curve.closed; });
    if (remaining.size() < 2) return false;
    const AnchorDoc* first = remaining.front();
    Curve whole = curveInLevel(m_tile.doc, *first);
    constexpr double kMergedEndsGap = 0.05; // Metres. Ends this close become one point, not a tiny span.
    remaining.erase(remaining.begin());
    while (!remaining.empty()) {
        const auto [gap, index, reverseWhole, reverseNext] = nearestJoint(whole, m_tile.doc, remaining);
        Curve next = curveInLevel(m_tile.doc, *remaining[index]);
        if (reverseNext) next = reversed(next);
        if (reverseWhole) whole = reversed(whole);
        const std::ptrdiff_t skipped = gap < kMergedEndsGap ? 1 : 0;
        whole.points.insert(whole.points.end(), next.points.begin() + skipped, next.points.end());
        whole.normals.insert(whole.normals.end(), next.normals.begin() + skipped, next.normals.end());
        eraseAnchor(*remaining[index]);
        renameInLinks(remaining[index]->id, first->id);
        remaining.erase(remaining.begin() + std::ptrdiff_t(index));
    }
    std::erase_if(edits.links,
                  [&](const LinkEdit& link) { return link.from.id == first->id && link.to.id == first->id; });
    const bool isStraight = simplify(whole.points, m_tile.doc.profile.bake.tolerance).size() == 2;
    reshape(first->id, isStraight ? Curve{{whole.points.front(), whole.points.back()},
                                          {whole.normals.front(), whole.normals.back()}}
                                  : whole);
    return true;
}

bool EditBuilder::change(const std::string& id, const AnchorChange& set) {
    const AnchorDoc* anchor = m_tile.doc.find(id);
    const auto found = addOf(id);
    // An instance is named "entry@node", and it is the entry that is renamed.
    const std::string ending = found ? id.substr(edits.add[found->first].id.size()) : "";
    std::string name = set.id.value_or(id);
    if (name.ends_with(ending)) name.resize(name.size() - ending.size());
    const auto isAdded = [&](const AddEdit& add) { return add.id == name; };
    const auto isGiven = [&](const ChangeEdit& change) { return change.set.id == name; };
    const bool isTaken = m_tile.doc.find(name + ending) || std::any_of(edits.add.begin(), edits.add.end(), isAdded) ||
                         std::any_of(edits.change.begin(), edits.change.end(), isGiven);
    if (!anchor || (name + ending != id && (name.empty() || isTaken))) return false;
    made.insert({Item::Anchor, name + ending});
    renameInLinks(id, name + ending);
    if (found) {
        AddEdit& add = edits.add[found->first];
        if (!ending.empty())
            for (const Instance& instance : instancesOf(add.frame, m_tile.terrain->level))
                renameInLinks(add.id + "@" + instance.node->id, name + "@" + instance.node->id);
        add.id = name;
        add.isPinned = !add.setFor.empty();
        add.type = set.type.value_or(add.type);
        add.tags = set.tags.value_or(add.tags);
        add.data = set.data.value_or(add.data);
        add.overrides = set.overrides.value_or(add.overrides);
        if (set.actions) add.actions = set.actions;
        return true;
    }
    const auto known = changeOf(*anchor);
    if (!known) edits.change.push_back({{}, selectorOf(*anchor), {}});
    AnchorChange& all = known ? edits.change[*known].set : edits.change.back().set;
    const auto take = [](auto& into, const auto& from) {
        if (from) into = from;
    };
    take(all.id, set.id);
    take(all.type, set.type);
    take(all.actions, set.actions);
    take(all.tags, set.tags);
    take(all.data, set.data);
    take(all.overrides, set.overrides);
    return true;
}

} // namespace piton
