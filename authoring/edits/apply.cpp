#include "authoring/edits/apply.hpp"

#include "authoring/bake/ids.hpp"
#include "authoring/bake/measures.hpp"
#include "authoring/bake/survey.hpp"
#include "authoring/edits/select.hpp"
#include "authoring/import/roles.hpp"
#include "authoring/import/volumes.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

class Applier {
public:
    Applier(GraphDoc& graph, const Terrain& terrain)
        : m_graph(graph), m_terrain(terrain), m_anchors(std::move(graph.anchors)) {}

    template <class Edit>
    void applyAll(std::string_view list, const std::vector<Edit>& edits) {
        m_list = list;
        for (m_index = 0; m_index < edits.size(); ++m_index)
            if (edits[m_index].fault.empty()) apply(edits[m_index]);
    }

    /// The import has applied the roles; this reports those that matched no mesh.
    void reportUnusedRoles(const std::vector<RoleEdit>& roles) {
        m_list = "roles";
        const std::vector<bool> isUsed = RoleMatcher(roles).findUsed(m_terrain.level);
        for (m_index = 0; m_index < roles.size(); ++m_index) {
            if (isUsed[m_index]) continue;
            const RoleEdit& edit = roles[m_index];
            orphan("the role for" + (edit.node.empty() ? "" : " the node '" + edit.node + "'") +
                   (edit.node.empty() || edit.material.empty() ? "" : " in") +
                   (edit.material.empty() ? "" : " the material '" + edit.material + "'") + " matches no mesh");
        }
    }

    /// Drops the found anchors that no entry matches, and bars live probes from the whole level.
    void keepOnly(const std::vector<RemoveEdit>& entries) {
        m_list = "only";
        // One entry may cut an anchor that another has matched, so all cuts are made before any match counts.
        std::vector<bool> isKept;
        const std::size_t orphans = m_graph.orphans.size();
        for (const bool counts : {false, true}) {
            m_graph.orphans.resize(orphans);
            isKept.assign(m_anchors.count(), false);
            const auto keep = [&](const std::vector<std::size_t>& found, const Instance&) {
                isKept.resize(m_anchors.count());
                for (const std::size_t index : found) isKept[index] = counts;
            };
            for (m_index = 0; m_index < entries.size(); ++m_index)
                forEachMatch(entries[m_index].target, "keeping", keep, true);
        }
        isKept.resize(m_anchors.count());
        for (std::size_t i = 0; i < isKept.size(); ++i) {
            AnchorDoc& anchor = m_anchors[i];
            if (isKept[i] || anchor.placed) continue;
            anchor.actions &= m_graph.profile.vault.anywhere ? kVault : 0;
            anchor.locked = true;
            if (!anchor.actions) m_anchors.erase(i);
        }
        m_graph.volumes.push_back(wholeLevelBox());
    }

    /// Gives every anchor its final id. Links name anchors by those, so they come after this.
    void numberAnchors() {
        std::vector<AnchorDoc> anchors = m_anchors.take();
        std::move(m_added.begin(), m_added.end(), std::back_inserter(anchors));
        sortAndNumber(anchors);
        m_anchors = AnchorSet(std::move(anchors));
    }

    std::vector<WantedLink> finish() {
        m_graph.anchors = m_anchors.take();
        return std::move(m_links);
    }

private:
    /// It is much taller than the level, for what rises above it or is stacked on it.
    NoClimbBox wholeLevelBox() const {
        constexpr double kHeadroom = 1000; // In metres.
        const Box bounds = m_terrain.level.bounds.grown(kSameLip);
        return {
            .id = "only", .centre = bounds.centre(), .size = bounds.size() + up(2 * kHeadroom), .sparesAnchors = true};
    }

    /// Records that the edit being applied does not fit the level.
    void orphan(const std::string& message, std::optional<Vec3> at = {}) {
        m_graph.orphans.push_back(
            {std::string(m_list), m_index, message, at ? std::optional(rounded(*at)) : std::nullopt});
    }

    std::vector<Instance> instances(const EditFrame& frame, const std::string& what) {
        std::vector<Instance> all = instancesOf(frame, m_terrain.level);
        if (all.empty())
            orphan(what + " is on the " + (frame.mesh.empty() ? "node '" : "mesh '") + frame.node + frame.mesh +
                   "', which the level no longer has");
        return all;
    }

    /// The body that an entry is on, or nothing where it names one that is gone.
    std::optional<std::string> bodyOf(const std::string& named, const Instance& instance, const std::string& what) {
        if (named.empty()) return instance.node ? m_terrain.level.groups[instance.node->group].body : "";
        if (m_terrain.worldOf(named)) return named;
        orphan(what + " is on the body '" + named + "', which the level no longer has");
        return {};
    }

    /// Whether a no-climb volume, a role or an earlier removal has taken a point, or a span's middle. Cures that are
    /// each right alone may overlap in that way.
    bool isGoneAlready(const Selector& placed) const {
        if (placed.span.empty() && !placed.at) return false;
        const std::size_t count = placed.span.size();
        const Vec3 middle = count == 0 ? *placed.at : mix(placed.span[(count - 1) / 2], placed.span[count / 2], 0.5);
        const auto holdsIt = [&](const NoClimbBox& box) { return contains(box.zone(), middle); };
        const auto passesIt = [&](const BlockedLip& lip) {
            const Line line = Line::of(lip.curve);
            return distance(line.at(line.nearest(middle)).point, middle) < kSameLip;
        };
        const auto blocksThere = [&](const MeshWorld& world) {
            const auto face = world.nearestFace(middle, kSameLip);
            return face && m_terrain.level.parts[world.group().partOf[*face]].role == Role::Block;
        };
        return std::ranges::any_of(m_terrain.worlds, blocksThere) ||
               std::any_of(m_graph.volumes.begin(), m_graph.volumes.end(), holdsIt) ||
               std::any_of(m_graph.blocked.begin(), m_graph.blocked.end(), passesIt);
    }

    /// Calls `act` with the anchors that the selector matches in each of its instances.
    template <class Act>
    void forEachMatch(const Selector& selector, const std::string& verb, const Act& act, bool removes = false) {
        const std::string what = "the " + verb + " of " + selector.label();
        // If the id still exists, it does not matter whether the edit's node does.
        const bool idSuffices =
            selector.span.empty() && selector.frame.mesh.empty() && findAnchor(m_anchors, {.id = selector.id});
        std::optional<Vec3> missed;
        bool matched = false;
        const std::vector<Instance> all = idSuffices ? std::vector{Instance{}} : instances(selector.frame, what);
        for (const Instance& instance : all) {
            const Selector placed = inLevelSpace(selector, instance.toLevel);
            std::vector<std::size_t> found;
            if (!placed.span.empty())
                found = isolateSpan(m_anchors, placed, m_graph.profile);
            else if (const auto one = findAnchor(m_anchors, placed))
                found = {*one};
            matched = matched || !found.empty() || (removes && isGoneAlready(placed));
            if (found.empty())
                missed = placed.span.empty() ? placed.at : placed.span.front();
            else
                act(found, instance);
        }
        if (!matched && !all.empty()) orphan(what + " matches no anchor", missed);
    }

    void erase(const std::vector<std::size_t>& indices) {
        for (const std::size_t index : indices) m_anchors.erase(index);
    }

    /// A node's own axes may point any way, so an entry can be judged only once it is in the level.
    bool isUsable(const Curve& inLevel, const std::string& what) {
        constexpr double kLeastLevelPart = 0.05; // Of a unit normal: about 3° from upright.
        const auto isTooFar = [](Vec3 point) { return !(length(point) < kFarthestPlace); };
        const auto isUpright = [](Vec3 normal) { return length(flat(normal)) < kLeastLevelPart; };
        if (std::any_of(inLevel.points.begin(), inLevel.points.end(), isTooFar)) {
            orphan(what + " is over 1000 km from the origin. Check its points, and the scale of its node");
            return false;
        }
        if (std::any_of(inLevel.normals.begin(), inLevel.normals.end(), isUpright)) {
            orphan(what + " has a normal that points straight up or down in the level. Point it to the side that the "
                          "character is on",
                   inLevel.points.front());
            return false;
        }
        return true;
    }

    void apply(const VolumeEdit& edit) {
        if (!shapesBake(edit.kind)) return;
        const bool isSolid = edit.kind == VolumeKind::Solid;
        const std::string what = (isSolid ? "the solid volume '" : "the no-climb volume '") + edit.box.id + "'";
        for (const Instance& instance : instances(edit.frame, what)) {
            const auto body = bodyOf(edit.box.body, instance, what);
            if (!body || isSolid) continue; // The import has added the solid ones.
            for (NoClimbBox& box : volumeOf(edit, instance.toLevel).boxes()) {
                box.body = *body;
                erase(isolateBox(m_anchors, m_graph.volumes.emplace_back(std::move(box)), m_graph.profile));
            }
        }
    }

    void apply(const RemoveEdit& edit) {
        forEachMatch(
            edit.target, "removal",
            [&](const std::vector<std::size_t>& found, const Instance&) {
                for (const std::size_t index : found) m_graph.blocked.push_back(blockedLipOf(m_anchors[index]));
                erase(found);
            },
            true);
    }

    void apply(const ChangeEdit& edit) {
        const AnchorChange& set = edit.set;
        forEachMatch(edit.target, "change", [&](const std::vector<std::size_t>& found, const Instance& instance) {
            for (const std::size_t index : found) {
                AnchorDoc& anchor = m_anchors[index];
                if (set.id) {
                    // Each instance of a mesh needs an id of its own.
                    const bool isPerInstance = !edit.target.frame.mesh.empty() && instance.node;
                    m_anchors.rename(index, isPerInstance ? *set.id + "@" + instance.node->id : *set.id);
                }
                if (set.actions) {
                    anchor.actions = *set.actions;
                    anchor.locked = true;
                }
                anchor.type = set.type.value_or(anchor.type);
                anchor.tags = set.tags.value_or(anchor.tags);
                anchor.data = set.data.value_or(anchor.data);
                anchor.overrides = set.overrides.value_or(anchor.overrides);
            }
        });
    }

    void apply(const AddEdit& edit) {
        const std::string what = "the anchor '" + edit.id + "'";
        for (const Instance& instance : instances(edit.frame, what)) {
            const auto body = bodyOf(edit.body, instance, what);
            const Curve curve = inLevelSpace(edit.curve, instance.toLevel);
            if (!body || !isUsable(curve, what)) continue;
            AnchorDoc anchor{.id = edit.frame.mesh.empty() ? edit.id : edit.id + "@" + instance.node->id,
                             .type = edit.type,
                             .curve = curve,
                             .locked = edit.actions.has_value(),
                             .placed = true,
                             .body = *body,
                             .tags = edit.tags,
                             .data = edit.data,
                             .overrides = edit.overrides};
            const MeshWorld& world = *m_terrain.worldOf(*body);
            anchor.actions = edit.actions ? *edit.actions : actionsAlong(world, m_graph.profile, anchor);
            const Context context{world, m_graph.profile};
            const Vec3 middle = mix(anchor.curve.points.front(), anchor.curve.points.back(), 0.5);
            anchor.height = rounded(measureHeight(Env(context), middle, heading(anchor.curve.normals.front())), 100);
            m_added.push_back(std::move(anchor));
        }
    }

    void apply(const LinkEdit& edit) {
        const std::string what = "the link from " + edit.from.label() + " to " + edit.to.label();
        const bool perInstance = !edit.from.frame.mesh.empty() && edit.from.frame.mesh == edit.to.frame.mesh;
        const auto placesOf = [&](const Selector& end) {
            const bool idOutlivesNode = !perInstance && findAnchor(m_anchors, {.id = end.id}) &&
                                        instancesOf(end.frame, m_terrain.level).empty();
            return idOutlivesNode ? std::vector{Instance{}} : instances(end.frame, what);
        };
        const std::vector<Instance> starts = placesOf(edit.from);
        const std::vector<Instance> ends = starts.empty() ? starts : placesOf(edit.to);
        for (std::size_t i = 0; i < starts.size() && !ends.empty(); ++i) {
            const Selector from = inLevelSpace(edit.from, starts[i].toLevel);
            const Selector to = inLevelSpace(edit.to, ends[perInstance ? i : 0].toLevel);
            const auto a = findAnchor(m_anchors, from);
            const auto b = findAnchor(m_anchors, to);
            if (!a || !b || a == b)
                orphan(what + " has an end that matches no anchor of its own", a ? to.at : from.at);
            else if (edit.forbid)
                m_graph.forbidden.emplace_back(m_anchors[*a].id, m_anchors[*b].id);
            else if (m_anchors[*a].body != m_anchors[*b].body)
                orphan(what + " joins two bodies. Such links are found as they move; override the first anchor's "
                              "profile to widen them",
                       from.at);
            else
                m_links.push_back(
                    {m_index, m_anchors[*a].id, m_anchors[*b].id, from.at, edit.move, edit.direction, edit.overrides});
        }
    }

    GraphDoc& m_graph;
    const Terrain& m_terrain;
    AnchorSet m_anchors;
    std::vector<AnchorDoc> m_added;
    std::string_view m_list; ///< The list that the edit being applied is in, as the edits file names it.
    std::size_t m_index = 0; ///< That edit's index in the list.
    std::vector<WantedLink> m_links;
};

} // namespace

std::vector<WantedLink> applyEdits(GraphDoc& graph, const Edits& edits, const Terrain& terrain) {
    Applier applier(graph, terrain);
    applier.reportUnusedRoles(edits.roles);
    applier.applyAll("volumes", edits.volumes);
    if (edits.keepsOnly) applier.keepOnly(edits.only);
    applier.applyAll("remove", edits.remove);
    applier.applyAll("change", edits.change);
    applier.applyAll("add", edits.add);
    applier.numberAnchors();
    applier.applyAll("links", edits.links);
    return applier.finish();
}

} // namespace piton
