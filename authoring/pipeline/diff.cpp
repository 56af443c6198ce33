#include "authoring/pipeline/diff.hpp"

#include "authoring/bake/box_index.hpp"
#include "authoring/bake/fit.hpp"
#include "authoring/edits/edited_bake.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"

#include <set>

namespace piton {
namespace {

/// The furthest that an anchor's ends may have moved for it to be the same one, in metres.
constexpr double kSameAnchor = 0.6;
/// The cosine of the most that it may have turned: about 45°.
constexpr double kSameAnchorCosine = 0.7;

double shiftBetween(const Curve& a, const Curve& b) {
    return std::max(distance(a.points.front(), b.points.front()), distance(a.points.back(), b.points.back()));
}

/// The furthest that an end has gone, or that a point of either curve lies from the other.
double furthestMove(const Curve& a, const Curve& b) {
    double furthest = shiftBetween(a, b);
    for (const auto& [from, to] : {std::pair{&a, &b}, {&b, &a}}) {
        const Line line = Line::of(*to);
        for (const Vec3 point : from->points)
            furthest = std::max(furthest, distance(point, line.at(line.nearest(point)).point));
    }
    return furthest;
}

std::string actionsText(Actions actions) {
    std::string text;
    for (const std::string_view name : actionNames(actions)) {
        if (!text.empty()) text += "+";
        text += name;
    }
    return text.empty() ? "none" : text;
}

std::string changesOf(const AnchorDoc& a, const AnchorDoc& b) {
    std::string text;
    const auto note = [&](bool differs, const std::string& what) {
        if (!differs) return;
        if (!text.empty()) text += ", ";
        text += what;
    };
    note(a.type != b.type, "type " + a.type + " -> " + b.type);
    note(a.actions != b.actions, "actions " + actionsText(a.actions) + " -> " + actionsText(b.actions));
    note(a.body != b.body, "body");
    note(a.tags != b.tags, "tags");
    note(a.data != b.data, "data");
    note(a.overrides != b.overrides, "profile");
    note(a.locked != b.locked, b.locked ? "locked" : "unlocked");
    const bool stays = a.curve.points == b.curve.points;
    note(stays && a.curve.normals != b.curve.normals, "normals");
    note(a.curve.closed != b.curve.closed, b.curve.closed ? "closed" : "opened");
    note(stays && (a.height != b.height || a.depth != b.depth), "height or depth");
    return text;
}

/// From the id before to the id after, for each anchor that is in both.
std::map<std::string, std::string> matchAnchors(const GraphDoc& before, const GraphDoc& after) {
    std::set<std::string_view> oldIds;
    std::set<std::string_view> newIds;
    for (const AnchorDoc& anchor : before.anchors) oldIds.insert(anchor.id);
    std::vector<const AnchorDoc*> added; // An entry becomes null once it is matched.
    std::vector<Box> boxes;
    for (const AnchorDoc& anchor : after.anchors) {
        newIds.insert(anchor.id);
        if (oldIds.contains(anchor.id)) continue;
        added.push_back(&anchor);
        boxes.push_back(Box::around(anchor.curve.points.front(), kSameAnchor));
    }
    const BoxIndex index(boxes);
    std::map<std::string, std::string> matches;
    for (const AnchorDoc& old : before.anchors) {
        if (newIds.contains(old.id)) {
            matches[old.id] = old.id;
            continue;
        }
        std::pair<double, std::size_t> best{kSameAnchor, added.size()};
        index.search({old.curve.points.front(), old.curve.points.front()}, [&](std::size_t i) {
            if (added[i] && added[i]->body == old.body &&
                dot(added[i]->curve.normals[0], old.curve.normals[0]) > kSameAnchorCosine)
                best = std::min(best, {shiftBetween(old.curve, added[i]->curve), i});
        });
        if (best.first < kSameAnchor) {
            matches[old.id] = added[best.second]->id;
            added[best.second] = nullptr;
        }
    }
    return matches;
}

void diffAnchors(std::vector<Difference>& all, const GraphDoc& before, const GraphDoc& after,
                 const std::map<std::string, std::string>& matches) {
    std::set<std::string_view> kept;
    const auto sketch = [](const GraphDoc& graph, const AnchorDoc& a) {
        return a.type + ", " + actionsText(a.actions) + ", at " + spelled(curveInLevel(graph, a).points.front());
    };
    for (const AnchorDoc& old : before.anchors) {
        const auto match = matches.find(old.id);
        if (match == matches.end()) {
            all.push_back({"removed", "anchor", old.id, sketch(before, old)});
            continue;
        }
        kept.insert(match->second);
        const AnchorDoc& now = *after.find(match->second);
        const std::string was = now.id == old.id ? "" : ", was '" + old.id + "'";
        const bool moved = old.curve.points != now.curve.points;
        if (moved)
            all.push_back(
                {"moved", "anchor", now.id, "by " + formatNumber(furthestMove(old.curve, now.curve)) + " m" + was});
        if (const std::string changes = changesOf(old, now); !changes.empty() || (!moved && !was.empty()))
            all.push_back({"changed", "anchor", now.id, (changes.empty() ? "id" : changes) + was});
    }
    for (const AnchorDoc& now : after.anchors)
        if (!kept.contains(now.id)) all.push_back({"added", "anchor", now.id, sketch(after, now)});
}

/// Things that are told apart by a label, and compared by their text.
using Labelled = std::map<std::string, std::string>;

void diffLabelled(std::vector<Difference>& all, std::string_view kind, const Labelled& before, const Labelled& after) {
    for (const auto& [label, text] : before)
        if (const auto now = after.find(label); now == after.end() || now->second != text)
            all.push_back({now == after.end() ? "removed" : "changed", kind, label, {}});
    for (const auto& [label, text] : after)
        if (!before.contains(label)) all.push_back({"added", kind, label, {}});
}

Labelled linksOf(const GraphDoc& graph, const std::map<std::string, std::string>& renamed) {
    Labelled links;
    for (LinkDoc link : graph.links) {
        for (std::string* end : {&link.from, &link.to})
            if (const auto now = renamed.find(*end); now != renamed.end()) *end = now->second;
        std::string label = link.label();
        if (link.direction != Direction::Any) label += ", " + std::string(nameOf(link.direction));
        links[label] += toJson(link).text();
    }
    return links;
}

/// All but the anchors, links and bodies.
Labelled restOf(const GraphDoc& g) {
    const auto only = [](const auto& fill) {
        GraphDoc part;
        fill(part);
        return writeGraph(part);
    };
    Labelled parts{{"types and clips", only([&](GraphDoc& p) {
                        p.profile.types = g.profile.types;
                        p.profile.clips = g.profile.clips;
                        p.profile.animations = g.profile.animations;
                    })},
                   {"blocked lips", only([&](GraphDoc& p) { p.blocked = g.blocked; })},
                   {"volumes", only([&](GraphDoc& p) { p.volumes = g.volumes; })},
                   {"surfaces", only([&](GraphDoc& p) { p.surfaces = g.surfaces; })},
                   {"forbidden links", only([&](GraphDoc& p) { p.forbidden = g.forbidden; })}};
    for (const ProfileKey& key : profileKeys()) appendJson(parts[std::string(key.name)], key.get(g.profile));
    return parts;
}

Labelled bodiesOf(const GraphDoc& graph) {
    Labelled bodies;
    for (const BodyDoc& body : graph.bodies)
        bodies[body.id] = JsonObject().add("position", body.rest.position).add("rotation", body.rest.rotation).text();
    return bodies;
}

} // namespace

std::vector<Difference> diffGraphs(const GraphDoc& before, const GraphDoc& after) {
    std::vector<Difference> all;
    const auto matches = matchAnchors(before, after);
    diffAnchors(all, before, after, matches);
    diffLabelled(all, "link", linksOf(before, matches), linksOf(after, {}));
    diffLabelled(all, "body", bodiesOf(before), bodiesOf(after));
    diffLabelled(all, "setting", restOf(before), restOf(after));
    return all;
}

} // namespace piton
