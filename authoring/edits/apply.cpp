#include "authoring/edits/apply.hpp"

#include "authoring/bake/ids.hpp"
#include "authoring/bake/judge.hpp"
#include "authoring/bake/survey.hpp"
#include "authoring/edits/select.hpp"
#include "authoring/import/roles.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

class Applier {
public:
    Applier(GraphDoc& graph, const Terrain& terrain) : m_graph(graph), m_terrain(terrain) {}

    template <class Edit>
    void applyAll(std::string_view list, const std::vector<Edit>& edits) {
        for (m_list = list, m_index = 0; m_index < edits.size(); ++m_index) apply(edits[m_index]);
    }
    std::vector<WantedLink> takeLinks() { return std::move(m_links); }

private:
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

    /// Calls `act` with the anchors that the selector means in each of its instances.
    template <class Act>
    void forEachMatch(const Selector& selector, const std::string& verb, const Act& act) {
        const std::string what = "the " + verb + " of " + selector.label();
        // An id that is still there needs no node.
        const bool idSuffices =
            selector.span.empty() && selector.frame.mesh.empty() && findAnchor(m_graph.anchors, {.id = selector.id});
        std::optional<Vec3> missed;
        bool matched = false;
        const std::vector<Instance> all = idSuffices ? std::vector{Instance{}} : instances(selector.frame, what);
        for (const Instance& instance : all) {
            const Selector placed = inLevelSpace(selector, instance.toLevel);
            std::vector<std::size_t> found;
            if (!placed.span.empty())
                found = isolateSpan(m_graph.anchors, placed, m_graph.profile);
            else if (const auto one = findAnchor(m_graph.anchors, placed))
                found = {*one};
            matched = matched || !found.empty();
            if (found.empty())
                missed = placed.span.empty() ? placed.at : placed.span.front();
            else
                act(found, instance);
        }
        if (!matched && !all.empty()) orphan(what + " matches no anchor", missed);
    }

    void erase(std::vector<std::size_t> indices) {
        std::sort(indices.rbegin(), indices.rend());
        for (const std::size_t index : indices) m_graph.anchors.erase(m_graph.anchors.begin() + std::ptrdiff_t(index));
    }

    /// The import has applied it; what is left is to tell where it meant nothing.
    void apply(const RoleEdit& edit) {
        const Level& level = m_terrain.level;
        for (std::size_t node = 0; node < level.nodes.size(); ++node) {
            const auto& meshes = level.model->nodes[node].meshes;
            const auto isMeant = [&](std::uint32_t mesh) {
                return meansMesh(edit, level, node, level.model->meshes[mesh].material);
            };
            if (meshes.empty() ? meansMesh(edit, level, node, {}) : std::any_of(meshes.begin(), meshes.end(), isMeant))
                return;
        }
        orphan("the role for" + (edit.node.empty() ? "" : " the node '" + edit.node + "'") +
               (edit.node.empty() || edit.material.empty() ? "" : " in") +
               (edit.material.empty() ? "" : " the material '" + edit.material + "'") + " matches no mesh");
    }

    void apply(const VolumeEdit& edit) {
        const std::string what = "the no-climb volume '" + edit.box.id + "'";
        for (const Instance& instance : instances(edit.frame, what))
            if (const auto body = bodyOf(edit.box.body, instance, what)) {
                NoClimbBox& box = m_graph.volumes.emplace_back(inLevelSpace(edit.box, instance.toLevel));
                box.body = *body;
                erase(isolateBox(m_graph.anchors, box, m_graph.profile));
            }
    }

    void apply(const RemoveEdit& edit) {
        forEachMatch(edit.target, "removal", [&](const std::vector<std::size_t>& found, const Instance&) {
            for (const std::size_t index : found) m_graph.blocked.push_back(blockedLipOf(m_graph.anchors[index]));
            erase(found);
        });
    }

    void apply(const ChangeEdit& edit) {
        const AnchorChange& set = edit.set;
        forEachMatch(edit.target, "change", [&](const std::vector<std::size_t>& found, const Instance& instance) {
            for (const std::size_t index : found) {
                AnchorDoc& anchor = m_graph.anchors[index];
                if (set.id)
                    anchor.id =
                        *set.id + (edit.target.frame.mesh.empty() || !instance.node ? "" : "@" + instance.node->id);
                if (set.actions) anchor.actions = *set.actions, anchor.locked = true;
                anchor.type = set.type.value_or(anchor.type), anchor.tags = set.tags.value_or(anchor.tags);
                anchor.data = set.data.value_or(anchor.data),
                anchor.overrides = set.overrides.value_or(anchor.overrides);
            }
        });
    }

    void apply(const AddEdit& edit) {
        const std::string what = "the anchor '" + edit.id + "'";
        for (const Instance& instance : instances(edit.frame, what)) {
            const auto body = bodyOf(edit.body, instance, what);
            if (!body) continue;
            AnchorDoc anchor{.id = edit.frame.mesh.empty() ? edit.id : edit.id + "@" + instance.node->id,
                             .type = edit.type,
                             .curve = inLevelSpace(edit.curve, instance.toLevel),
                             .locked = edit.actions.has_value(),
                             .placed = true,
                             .body = *body,
                             .tags = edit.tags,
                             .data = edit.data,
                             .overrides = edit.overrides};
            const MeshWorld& world = *m_terrain.worldOf(*body);
            anchor.actions = edit.actions ? *edit.actions : actionsAlong(world, m_graph.profile, anchor);
            const Context context{world, m_graph.profile};
            anchor.height =
                rounded(measureHeight(Env(context), mix(anchor.curve.points.front(), anchor.curve.points.back(), 0.5),
                                      heading(anchor.curve.normals.front())),
                        100);
            m_graph.anchors.push_back(std::move(anchor));
        }
    }

    void apply(const LinkEdit& edit) {
        const std::string what = "the link from " + edit.from.label() + " to " + edit.to.label();
        const bool perInstance = !edit.from.frame.mesh.empty() && edit.from.frame.mesh == edit.to.frame.mesh;
        const auto placesOf = [&](const Selector& end) {
            return !perInstance && findAnchor(m_graph.anchors, {.id = end.id}) &&
                           instancesOf(end.frame, m_terrain.level).empty()
                       ? std::vector{Instance{}}
                       : instances(end.frame, what);
        };
        const std::vector<Instance> starts = placesOf(edit.from), ends = starts.empty() ? starts : placesOf(edit.to);
        for (std::size_t i = 0; i < starts.size() && !ends.empty(); ++i) {
            const Selector from = inLevelSpace(edit.from, starts[i].toLevel),
                           to = inLevelSpace(edit.to, ends[perInstance ? i : 0].toLevel);
            const auto a = findAnchor(m_graph.anchors, from), b = findAnchor(m_graph.anchors, to);
            if (!a || !b || a == b)
                orphan(what + " has an end that matches no anchor of its own", a ? to.at : from.at);
            else if (edit.forbid)
                m_graph.forbidden.emplace_back(m_graph.anchors[*a].id, m_graph.anchors[*b].id);
            else if (m_graph.anchors[*a].body != m_graph.anchors[*b].body)
                orphan(what + " joins two bodies. Such links are found as they move; override the first anchor's "
                              "profile to widen them",
                       from.at);
            else
                m_links.push_back({&edit, m_index, m_graph.anchors[*a].id, m_graph.anchors[*b].id, from.at});
        }
    }

    GraphDoc& m_graph;
    const Terrain& m_terrain;
    std::string_view m_list;
    std::size_t m_index = 0;
    std::vector<WantedLink> m_links;
};

} // namespace

std::vector<WantedLink> applyEdits(GraphDoc& graph, const Edits& edits, const Terrain& terrain) {
    Applier applier(graph, terrain);
    applier.applyAll("roles", edits.roles);
    applier.applyAll("volumes", edits.volumes);
    applier.applyAll("remove", edits.remove);
    applier.applyAll("change", edits.change);
    applier.applyAll("add", edits.add);
    sortAndNumber(graph.anchors);
    applier.applyAll("links", edits.links);
    return applier.takeLinks();
}

} // namespace piton
