// The operations on anchors.
#include "authoring/editor/model/operations.hpp"
#include "authoring/edits/edited_bake.hpp"
#include "authoring/edits/select.hpp"

#include <unordered_set>
#include <utility>

namespace piton {
namespace {

/// The least and the most that a transform stretches one of its own axes by.
std::pair<double, double> stretchOf(const Affine& transform) {
    return std::minmax({length(transform.x), length(transform.y), length(transform.z)});
}

/// The smallest power of ten that is at least this, and at least 1.
double powerOfTenAbove(double value) {
    constexpr double kLargest = 1e8; // Beyond that, a double has no digits left to round away.
    double power = 1;
    while (power < value && power < kLargest) power *= 10;
    return power;
}

/// An uneven scale magnifies the rounding of a normal, so it gets as many more digits.
Vec3 storedNormal(Vec3 inLevel, const Affine& fromLevel) {
    const auto [least, most] = stretchOf(fromLevel.inverted());
    return rounded(fromLevel.normal(inLevel), 1e4 * powerOfTenAbove(most / least / 2));
}

Curve stored(Curve curve, const Affine& fromLevel) {
    for (Vec3& point : curve.points) point = storedPoint(point, fromLevel);
    for (Vec3& normal : curve.normals) normal = storedNormal(normal, fromLevel);
    return curve;
}

Curve reversed(Curve curve) {
    std::reverse(curve.points.begin(), curve.points.end());
    std::reverse(curve.normals.begin(), curve.normals.end());
    return curve;
}

/// The span of a curve, and the share of it, that comes nearest to a point.
std::pair<std::size_t, double> nearestSpan(const Curve& curve, Vec3 at) {
    constexpr int kSamples = 64;
    std::tuple<double, std::size_t, double> best{1e300, 0, 0};
    for (std::size_t span = 0; span < curve.spanCount(); ++span)
        for (int i = 0; i < kSamples; ++i) {
            const Vec3 a = curve.pointOn(span, double(i) / kSamples);
            const Vec3 b = curve.pointOn(span, (i + 1.0) / kSamples);
            best = std::min(best, {distanceToSegment(at, a, b), span, (i + nearestFraction(a, b, at)) / kSamples});
        }
    return {std::get<1>(best), std::get<2>(best)};
}

} // namespace

Vec3 storedPoint(Vec3 inLevel, const Affine& fromLevel) {
    // Six decimals, and more where a unit of the node is over ten metres.
    const double metresPerUnit = stretchOf(fromLevel.inverted()).second;
    return rounded(fromLevel.point(inLevel), 1e6 * powerOfTenAbove(metresPerUnit / 10));
}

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

EditBuilder::Frame EditBuilder::frameAt(Vec3 point) const {
    const Level& level = m_tile.terrain->level;
    Frame frame;
    double nearest = 2 * kEditReach;
    for (const MeshWorld& world : m_tile.terrain->worlds) {
        const auto face = world.nearestFace(point, nearest);
        const Part* part = face ? &level.parts[world.group().partOf[*face]] : nullptr;
        if (!face || part->isContext || level.nodes[part->node].id.empty() ||
            !level.nodes[part->node].world.isInvertible())
            continue;
        nearest = distanceToTriangle(point, world.group().faces[*face].triangle());
        const bool onMesh = m_everyInstance && !level.nodesOf({.mesh = part->mesh}).empty();
        frame = {onMesh ? EditFrame{.mesh = part->mesh} : EditFrame{.node = level.nodes[part->node].id},
                 level.nodes[part->node].world.inverted()};
        if (level.groups[level.nodes[part->node].group].body != world.group().body) frame.body = world.group().body;
    }
    return frame;
}

std::optional<std::pair<std::size_t, Affine>> EditBuilder::addOf(const std::string& id) const {
    for (std::size_t i = 0; i < edits.add.size(); ++i)
        for (const Instance& instance : id.starts_with(edits.add[i].id)
                                            ? instancesOf(edits.add[i].frame, m_tile.terrain->level)
                                            : std::vector<Instance>{})
            if (id == edits.add[i].id + (edits.add[i].frame.mesh.empty() ? "" : "@" + instance.node->id))
                return std::pair(i, instance.toLevel.inverted());
    return {};
}

Selector EditBuilder::selectorOf(const AnchorDoc& anchor) const {
    const Line line = Line::of(curveInLevel(m_tile.doc, anchor));
    const AnchorPoint middle = line.at(line.length() / 2);
    const Frame frame = frameAt(middle.point - middle.normal * 0.01 - up(0.01));
    Selector selector{.normal = storedNormal(middle.normal, frame.fromLevel), .frame = frame.name};
    std::vector<Vec3> points;
    for (const cooked::Knot& knot : line.knots) points.push_back(knot.point);
    // A span outlives a re-bake that splits or joins the ledge; a point has none.
    if (points.size() == 1)
        selector.at = storedPoint(middle.point, frame.fromLevel);
    else
        for (const std::size_t kept : simplify(points, kEditReach / 8))
            selector.span.push_back(storedPoint(points[kept], frame.fromLevel));
    return selector;
}

std::optional<std::size_t> EditBuilder::changeOf(const AnchorDoc& anchor) const {
    const Selector wanted = selectorOf(anchor);
    // Spans are compared in metres, since a unit of the node's own may be any size.
    const Affine toLevel = instancesOf(wanted.frame, m_tile.terrain->level).at(0).toLevel;
    const auto apart = [&](Vec3 a, Vec3 b) { return length(toLevel.direction(a - b)); };
    for (std::size_t i = edits.change.size(); i-- > 0;) {
        const Selector& target = edits.change[i].target;
        const auto isSame = [&](const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
            return !a.empty() && !b.empty() && apart(a.front(), b.front()) + apart(a.back(), b.back()) < 1e-3;
        };
        const bool samePlace = target.frame.node == wanted.frame.node && target.frame.mesh == wanted.frame.mesh &&
                               (isSame(target.span, wanted.span) || (target.at && target.at == wanted.at));
        if (samePlace || edits.change[i].set.id == anchor.id || (target.id == anchor.id && target.span.empty()))
            return i;
    }
    return {};
}

std::string EditBuilder::freshId(const std::string& stem) const {
    std::unordered_set<std::string_view> taken;
    for (const AnchorDoc& anchor : m_tile.doc.anchors) taken.insert(anchor.id);
    for (const AddEdit& add : edits.add) taken.insert(add.id);
    for (const RouteEdit& route : edits.routes) taken.insert(route.id);
    for (const StartEdit& start : edits.starts) taken.insert(start.id);
    for (const VolumeEdit& volume : edits.volumes) taken.insert(volume.box.id);
    for (const ChangeEdit& change : edits.change)
        if (change.set.id) taken.insert(*change.set.id);
    for (int number = 1;; ++number)
        if (std::string id = stem + "-" + std::to_string(number); !taken.contains(id)) return id;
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
                         stored(curve, frame.fromLevel),
                         model.locked ? std::optional(model.actions) : std::nullopt,
                         model.tags,
                         model.data,
                         model.overrides,
                         frame.name});
    for (const Instance& instance : instancesOf(frame.name, m_tile.terrain->level))
        if (frame.name.mesh.empty() || distance(instance.toLevel.point(frame.fromLevel.point(middle)), middle) < 1e-3)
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
    if (const auto add = addOf(anchor.id)) return void(edits.add.erase(edits.add.begin() + std::ptrdiff_t(add->first)));
    // An instance of a hand anchor whose entry has gone with another of its instances.
    if (anchor.placed && anchor.id.find('@') != std::string::npos) return;
    if (const auto change = changeOf(anchor)) edits.change.erase(edits.change.begin() + std::ptrdiff_t(*change));
    edits.remove.push_back({{}, selectorOf(anchor)});
}

void EditBuilder::reshape(const std::string& id, const Curve& curve) {
    const AnchorDoc* anchor = m_tile.doc.find(id);
    if (const auto add = addOf(id)) {
        edits.add[add->first].curve = stored(curve, add->second);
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
    for (const AnchorDoc* anchor : anchorsIn(items))
        addLike(*anchor, transformed(curveInLevel(m_tile.doc, *anchor), {by, {}}), freshId(anchor->type));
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
    // One cut opens a ring.
    if (line.closed) {
        reshape(id, fitCurve(line.part(cut + shortest / 4, cut + line.length() - shortest / 4), tolerance));
        return true;
    }
    if (cut < shortest || cut > line.length() - shortest) return false;
    reshape(id, fitCurve(line.part(0, cut), tolerance));
    // The second half goes wherever the first is.
    const auto add = addOf(id);
    const bool chosen =
        std::exchange(m_everyInstance, add ? !edits.add[add->first].frame.mesh.empty() : m_everyInstance);
    addLike(*anchor, fitCurve(line.part(cut, line.length()), tolerance), freshId(anchor->type));
    m_everyInstance = chosen;
    return true;
}

bool EditBuilder::join(const Selection& items) {
    std::vector<const AnchorDoc*> left = anchorsIn(items);
    std::erase_if(left, [](const AnchorDoc* anchor) { return anchor->curve.closed; });
    if (left.size() < 2) return false;
    const AnchorDoc* first = left.front();
    Curve whole = curveInLevel(m_tile.doc, *first);
    for (left.erase(left.begin()); !left.empty();) {
        std::tuple<double, std::size_t, bool, bool> best{1e300, 0, false, false};
        for (std::size_t i = 0; i < left.size(); ++i)
            for (int ends = 0; ends < 4; ++ends) {
                const Curve next = curveInLevel(m_tile.doc, *left[i]);
                best = std::min(best, {distance(ends & 1 ? whole.points.front() : whole.points.back(),
                                                ends & 2 ? next.points.back() : next.points.front()),
                                       i, ends & 1, ends & 2});
            }
        const auto [gap, index, turnWhole, turnNext] = best;
        const Curve next =
            turnNext ? reversed(curveInLevel(m_tile.doc, *left[index])) : curveInLevel(m_tile.doc, *left[index]);
        if (turnWhole) whole = reversed(whole);
        const std::ptrdiff_t shared = gap < 0.05;
        whole.points.insert(whole.points.end(), next.points.begin() + shared, next.points.end());
        whole.normals.insert(whole.normals.end(), next.normals.begin() + shared, next.normals.end());
        eraseAnchor(*left[index]);
        renameInLinks(left[index]->id, first->id);
        left.erase(left.begin() + std::ptrdiff_t(index));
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
        for (const Instance& instance :
             ending.empty() ? std::vector<Instance>{} : instancesOf(add.frame, m_tile.terrain->level))
            renameInLinks(add.id + "@" + instance.node->id, name + "@" + instance.node->id);
        add.id = name;
        add.type = set.type.value_or(add.type);
        add.tags = set.tags.value_or(add.tags);
        add.data = set.data.value_or(add.data);
        add.overrides = set.overrides.value_or(add.overrides);
        if (set.actions) add.actions = set.actions;
        return true;
    }
    const auto known = changeOf(*anchor);
    AnchorChange& all =
        known ? edits.change[*known].set : edits.change.emplace_back(ChangeEdit{{}, selectorOf(*anchor), {}}).set;
    const auto take = [](auto& into, const auto& from) { into = from ? from : into; };
    take(all.id, set.id);
    take(all.type, set.type);
    take(all.actions, set.actions);
    take(all.tags, set.tags);
    take(all.data, set.data);
    take(all.overrides, set.overrides);
    return true;
}

} // namespace piton
