// From a model and its settings to a level.
#include "authoring/import/engine_names.hpp"
#include "authoring/import/hull.hpp"
#include "authoring/import/markers.hpp"
#include "authoring/import/roles.hpp"
#include "authoring/import/stand_ins.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/hold.hpp"

#include <set>

namespace piton {
namespace {

constexpr double kLargestExtent = 100'000;

class Assembler {
public:
    Assembler(Level placed, const ImportRules& rules, const std::string& name)
        : m_model(*placed.model), m_rules(rules), m_roles(rules.roles), m_name(name), m_level(std::move(placed)) {
        m_level.groups.emplace_back();
    }

    Level run() {
        for (std::uint32_t i = 0; i < m_model.nodes.size(); ++i) inherit(i);
        findStandIns();
        for (std::uint32_t i = 0; i < m_model.nodes.size(); ++i) chooseGroup(i);
        for (std::uint32_t i = 0; i < m_model.nodes.size(); ++i) addNode(i);
        dropEmptyBodies();
        for (const auto& [body, skin] : m_skins) {
            skin->seal();
            m_level.skins.emplace(body, skin);
        }
        for (Group& group : m_level.groups) dropStackedFaces(group);
        warnOfUnusedGlobs("body", m_rules.settings.bodies);
        warnOfUnusedGlobs("include", m_rules.settings.include);
        warnOfUnusedGlobs("exclude", m_rules.settings.exclude);
        if (m_level.faceCount() == 0 && m_farthestLost > 0)
            throw FileError(m_name + ": lies " + formatNumber(std::round(m_farthestLost / 1000)) +
                            " km from the origin, and the limit is 1000. Move it to the origin, or check --scale.");
        if (m_level.faceCount() == 0)
            throw FileError(
                m_name + ": has no triangles to bake. Export it with its meshes, and check --include and --exclude.");
        if (length(m_level.bounds.size()) > kLargestExtent)
            throw FileError(m_name + ": is " + formatNumber(std::round(length(m_level.bounds.size()) / 1000)) +
                            " km across, and the limit is 100. If it is in millimetres, pass --scale 0.001.");
        return std::move(m_level);
    }

private:
    struct Inherited {
        Marks marks;
        bool included = false, excluded = false, hidden = false;
    };

    /// Whether any of the globs matches the name. It notes each that does.
    bool matches(const std::vector<std::string>& globs, const std::string& name) {
        bool any = false;
        for (const std::string& glob : globs) {
            if (name.empty() || !matchesGlob(glob, name)) continue;
            m_usedGlobs.insert(&glob);
            any = true;
        }
        return any;
    }

    void warnOfUnusedGlobs(const std::string& setting, const std::vector<std::string>& globs) {
        for (const std::string& glob : globs)
            if (!m_usedGlobs.contains(&glob) && !glob.starts_with('!'))
                m_level.warnings.push_back("no node matches the " + setting + " '" + glob +
                                           "'. `piton info` on the level lists its nodes.");
    }

    bool isNamedIn(const std::vector<std::string>& globs, std::uint32_t index) {
        const ModelNode& node = m_model.nodes[index];
        const bool byName = matches(globs, node.name);
        const bool byId = !node.name.empty() && matches(globs, m_level.nodes[index].id);
        return matches(globs, node.formerName) || byName || byId;
    }

    void inherit(std::uint32_t index) {
        const ModelNode& node = m_model.nodes[index];
        const Inherited above = node.parent < 0 ? Inherited{} : m_inherited[std::size_t(node.parent)];
        const bool isScene = index == 0 && m_model.rootIsScene && node.meshes.empty();
        m_inherited.push_back({marksOf(node, isScene, above.marks, m_rules.profile, m_level.warnings),
                               isNamedIn(m_rules.settings.include, index) || above.included,
                               isNamedIn(m_rules.settings.exclude, index) || above.excluded,
                               (node.isHidden || above.hidden) && !isMeantToBeSolid(index)});
    }

    /// Artists hide collision and invisible walls, to see what they are doing.
    bool isMeantToBeSolid(std::uint32_t index) const {
        const ModelNode& node = m_model.nodes[index];
        const auto isRole = [](const auto& property) { return lowerCase(property.first) == "role"; };
        return isNamedAsCollision(node.name) || m_roles.namesExactly(m_level, index) ||
               std::any_of(node.properties.begin(), node.properties.end(), isRole);
    }

    /// Whether some mesh at or under a node is in the level, were there no other form of it.
    bool hasSolidMesh(std::uint32_t top) {
        // Nodes are in depth-first order, so those under `top` follow it.
        for (std::uint32_t i = top; i < m_model.nodes.size() && (i == top || m_model.nodes[i].parent >= int(top)); ++i)
            for (const std::uint32_t index : m_model.nodes[i].meshes)
                if (const ModelMesh& mesh = m_model.meshes[index];
                    !m_inherited[i].hidden && roleOf(i, mesh, marksOfMesh(i, mesh)) != Role::Ignore)
                    return true;
        return false;
    }

    void findStandIns() {
        m_isCoarser = findCoarser(m_level, [&](std::uint32_t node) { return hasSolidMesh(node); });
        m_standsFor = findProxies(m_level, [&](std::uint32_t node) {
            // A proxy goes with a mesh that is excluded, but a mesh outlives its proxy.
            return !m_isCoarser[node] && !(m_inherited[node].excluded && readProxyName(m_model.nodes[node].name));
        });
        for (const auto& [proxy, target] : m_standsFor) m_replaced.insert(target);
    }

    /// "!NAME" among the bodies overrules a glob, a property or an animation.
    bool isKeptStill(std::uint32_t index) const {
        const std::vector<std::string>& globs = m_rules.settings.bodies;
        return std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
            return glob.starts_with('!') && matchesGlob(glob.substr(1), m_level.nodes[index].id);
        });
    }

    void chooseGroup(std::uint32_t index) {
        const ModelNode& node = m_model.nodes[index];
        bool isMarked = m_inherited[index].marks.isBody;
        for (const std::uint32_t mesh : node.meshes)
            if (!m_model.meshes[mesh].properties.empty())
                isMarked = isMarked || marksOfMesh(index, m_model.meshes[mesh]).isBody;

        LevelNode& placed = m_level.nodes[index];
        placed.group = node.parent < 0 ? 0 : m_groupBelow[std::size_t(node.parent)];
        m_groupBelow.push_back(placed.group);
        const auto skeleton = skeletonOf(index);
        const bool isNamed =
            isNamedIn(m_rules.settings.bodies, index) && placed.group == 0 && !m_standsFor.contains(index);
        if ((!node.isAnimated() && !isMarked && !isNamed && !skeleton) || isKeptStill(index)) return;
        const Transform rest = m_level.nodes[skeleton.value_or(index)].world.rigid();
        const Vec3 axis = rounded(Vec3{rest.rotation.x, rest.rotation.y, rest.rotation.z}, 1e9);
        placed.group = m_level.groups.size();
        m_level.groups.push_back(
            {placed.id.empty() ? "Body" : placed.id,
             skeleton.value_or(index),
             {rounded(rest.position), normalised({axis.x, axis.y, axis.z, rounded(rest.rotation.w, 1e9)})}});
        // The children of a skin's node do not bend with it.
        if (skeleton)
            m_skins.emplace(m_level.groups.back().body, std::make_shared<BendingSkin>(m_level.model, m_level.root));
        else
            m_groupBelow.back() = placed.group;
    }

    /// For a node whose mesh bends: the lowest node that has all of its bones under it.
    std::optional<std::uint32_t> skeletonOf(std::uint32_t index) const {
        std::optional<int> top;
        for (const std::uint32_t mesh : m_model.nodes[index].meshes)
            for (const Bind& bind : m_model.meshes[mesh].skin.binds) {
                int bone = int(bind.node);
                top = top.value_or(bone);
                // A parent comes before its children, so the later of two nodes is never above the other.
                while (bone != *top && std::min(bone, *top) >= 0) {
                    int& later = bone > *top ? bone : *top;
                    later = m_model.nodes[std::size_t(later)].parent;
                }
                top = std::max(0, std::min(bone, *top));
            }
        return top ? std::optional(std::uint32_t(*top)) : std::nullopt;
    }

    Marks marksOfMesh(std::uint32_t node, const ModelMesh& mesh) {
        return withMesh(m_inherited[node].marks, m_model.nodes[node], mesh, m_rules.profile, m_level.warnings);
    }

    Role roleOf(std::uint32_t index, const ModelMesh& mesh, const Marks& marks) {
        const auto namesMesh = [&](const std::vector<std::string>& globs) {
            const bool byName = matches(globs, mesh.name);
            return matches(globs, mesh.material) || byName;
        };
        const ImportSettings& settings = m_rules.settings;
        const bool isExcluded = namesMesh(settings.exclude) || m_inherited[index].excluded;
        const bool isIncluded = namesMesh(settings.include) || m_inherited[index].included || settings.include.empty();
        if (isExcluded || !isIncluded) return Role::Ignore;
        const std::vector<std::size_t> edits = m_roles.match(m_level, index, mesh.material);
        return edits.empty() ? marks.role.value_or(Role::Anchors) : m_rules.roles[edits.back()].role;
    }

    void addNode(std::uint32_t index) {
        const ModelNode& node = m_model.nodes[index];
        // A proxy takes the name, marks and body of what it stands for.
        const std::uint32_t owner = m_standsFor.contains(index) ? m_standsFor[index] : index;
        const bool isLeaf = index + 1 == m_model.nodes.size() || m_model.nodes[index + 1].parent != int(index);
        if (node.meshes.empty() && isLeaf && isMarker(node) &&
            roleOf(index, {}, m_inherited[index].marks) != Role::Ignore)
            addMarkers(index, m_inherited[index].marks, {curveOfEmpty(m_level.nodes[index].world)});
        if (m_isCoarser[index]) return;
        const auto hull = isNamedAsConvex(node.name) ? hullOf(m_model, node.meshes) : std::nullopt;
        const std::size_t partsBefore = m_level.parts.size();
        for (const std::uint32_t meshIndex : node.meshes) {
            const ModelMesh& mesh = m_model.meshes[meshIndex];
            if (m_inherited[index].hidden && !mesh.triangles.empty()) continue;
            const Marks marks = marksOfMesh(owner, mesh);
            const Role role = roleOf(owner, mesh, marks);
            const std::uint32_t carrier = mesh.bone >= 0 ? std::uint32_t(mesh.bone) : owner;
            if (role != Role::Ignore && owner == index && !mesh.triangles.empty())
                m_level.shown.push_back({index, meshIndex, carrier});
            if (role == Role::Ignore || m_replaced.contains(index)) continue;
            if (mesh.triangles.empty() && (isMarker(node) || !marks.type.empty()))
                addMarkers(index, marks, curvesOfLines(mesh, m_level.nodes[index].world));
            if (mesh.triangles.empty() || addCable(index, mesh, marks)) continue;
            if (hull && m_level.parts.size() > partsBefore) continue;
            const std::string& name = m_model.nodes[owner].name;
            m_level.parts.push_back(
                {owner, name.empty() ? "Level" : name, mesh.name, mesh.material, role, false, marks, mesh.colour});
            Group& group = m_level.groups[m_level.nodes[carrier].group];
            addFaces(hull ? *hull : mesh, m_level.nodes[index].world, group);
            if (const auto skin = m_skins.find(group.body); skin != m_skins.end())
                skin->second->add(hull ? *hull : mesh, m_level.nodes[index].world, group.node,
                                  std::uint32_t(m_level.parts.size() - 1));
        }
    }

    /// A mesh that is named as a zip line or a rope gives that anchor, and no collision: a body swings through where a
    /// rope hung. Returns false for any other, such as the poles in a group of that name.
    bool addCable(std::uint32_t index, const ModelMesh& mesh, const Marks& marks) {
        const AnchorType* type = findType(m_rules.profile, marks.type);
        if (!type || !isRide(*type)) return false;
        auto curve = curveOfCable(mesh, m_level.nodes[index].world, swings(*type));
        // A node with two materials has the same cable twice.
        const bool isKnown = !m_level.markers.empty() && m_level.markers.back().id == m_level.nodes[index].id;
        if (curve && !isKnown) addMarkers(index, marks, {std::move(*curve)});
        return curve.has_value();
    }

    void addMarkers(std::uint32_t index, const Marks& marks, std::vector<Curve> curves) {
        const LevelNode& node = m_level.nodes[index];
        if (marks.type == "none" || !(length(node.world.origin) < kFarthestPlace)) return;
        for (std::size_t i = 0; i < curves.size(); ++i)
            m_level.markers.push_back(
                {i == 0 ? node.id : node.id + "/" + std::to_string(i + 1), std::move(curves[i]), marks, node.group});
    }

    void addFaces(const ModelMesh& mesh, const Affine& world, Group& group) {
        m_corners.clear();
        for (const Float3& vertex : mesh.vertices) m_corners.push_back(narrowed(world.point(widened(vertex))));
        // A mirrored node turns its faces inside out.
        const std::size_t second = world.determinant() < 0 ? 2 : 1;
        std::size_t lost = 0;
        for (std::size_t i = 0; i < mesh.triangles.size(); i += 3) {
            const Face face{{m_corners[mesh.triangles[i]], m_corners[mesh.triangles[i + second]],
                             m_corners[mesh.triangles[i + 3 - second]]}};
            const Triangle t = face.triangle();
            if (isWithinLimits(face)) {
                if (addFace(group, face, std::uint32_t(m_level.parts.size() - 1))) m_level.bounds.add(t.bounds());
                continue;
            }
            ++lost;
            if (isFinite(t.a + t.b + t.c))
                m_farthestLost = std::max({m_farthestLost, length(t.a), length(t.b), length(t.c)});
        }
        if (lost > 0)
            m_level.warnings.push_back("'" + m_level.parts.back().name + "': " + counted(lost, "triangle") +
                                       " left out, for a corner that is not a number or is over 1000 km from the "
                                       "origin. Mend the mesh, or check --scale.");
    }

    /// Bones, cameras and lights are animated too.
    void dropEmptyBodies() {
        std::vector<std::size_t> renumbered;
        std::vector<Group> kept;
        for (std::size_t i = 0; i < m_level.groups.size(); ++i) {
            const auto isOnIt = [&](const Marker& marker) { return marker.group == i; };
            const bool keeps = i == 0 || !m_level.groups[i].faces.empty() ||
                               std::any_of(m_level.markers.begin(), m_level.markers.end(), isOnIt);
            renumbered.push_back(keeps ? kept.size() : 0);
            if (keeps) kept.push_back(std::move(m_level.groups[i]));
        }
        m_level.groups = std::move(kept);
        for (LevelNode& node : m_level.nodes) node.group = renumbered[node.group];
        for (Marker& marker : m_level.markers) marker.group = renumbered[marker.group];
    }

    const Model& m_model;
    const ImportRules& m_rules;
    RoleMatcher m_roles;
    const std::string& m_name;
    Level m_level;
    std::vector<Inherited> m_inherited;
    std::map<std::uint32_t, std::uint32_t> m_standsFor;
    std::set<std::uint32_t> m_replaced;
    std::vector<bool> m_isCoarser;
    std::vector<std::size_t> m_groupBelow; ///< For each node, the group that its children start in.
    std::map<std::string, std::shared_ptr<BendingSkin>> m_skins;
    std::set<const std::string*> m_usedGlobs;
    double m_farthestLost = 0; ///< From the origin, of the corners that are beyond the limit.
    std::vector<Float3> m_corners;
};

/// Guesses, so they are warnings: the bake goes on as it was told.
void hintAtSettings(Level& level, const ImportSettings& settings) {
    const Vec3 size = level.bounds.size();
    const double across = std::max({size.x, size.y, size.z});
    Vec3 facing;
    double area = 0;
    for (const Group& group : level.groups)
        for (const Face& face : group.faces) {
            const Vec3 normal = face.triangle().areaNormal();
            facing += {std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)};
            area += length(normal) / 2;
        }
    // A real square kilometre has far more triangles than a room that is a hundred times too large.
    const auto hint = [&](const std::string& warning, const ImportSettings& likely) {
        level.warnings.push_back(warning);
        level.hints.emplace(warning, likely);
    };
    if (across > 1000 && area / double(level.faceCount()) > 400)
        hint("it is " + formatNumber(std::round(across)) +
                 " m across, with very large triangles. If it is in centimetres, pass --scale 0.01; in "
                 "inches, --scale 0.0254.",
             {.scale = 0.01});
    if (across < 2)
        level.warnings.push_back("it is only " + formatNumber(across) +
                                 " m across. If its unit is wrong, pass --scale.");
    if (!settings.up && !level.model->statesOtherUp() && facing.z > 4 * facing.y && size.z < size.y / 2 &&
        size.z < size.x / 2)
        hint("it seems to lie on its side: its floors face along Z. If Z is up in the file, pass --up z.",
             {.up = UpAxis::Z});
}

} // namespace

Level assembleLevel(std::shared_ptr<const Model> model, const ImportRules& rules, const std::string& name) {
    Level level = Assembler(placeNodes(std::move(model), rules.settings, name), rules, name).run();
    hintAtSettings(level, rules.settings);
    // A mesh in several materials, or a curve on each axis, gives the same warning several times.
    std::set<std::string> seen;
    std::erase_if(level.warnings, [&](const std::string& warning) { return !seen.insert(warning).second; });
    return level;
}

} // namespace piton
