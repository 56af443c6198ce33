// From a model and its settings to a level.
#include "authoring/import/level.hpp"
#include "authoring/import/markers.hpp"
#include "authoring/import/roles.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"

#include <set>
#include <unordered_map>

namespace piton {
namespace {

constexpr double kLargestExtent = 100'000;
constexpr std::size_t kMostFaces = 50'000'000, kDeepestNode = 1000;

class Assembler {
public:
    Assembler(std::shared_ptr<const Model> model, const ImportRules& rules, const std::string& name)
        : m_model(*model), m_rules(rules), m_name(name) {
        m_level.root = rootOf(*model, rules.settings);
        m_level.model = std::move(model);
        m_level.groups.emplace_back();
    }

    Level run() {
        requireWithinLimits();
        nameNodes();
        findProxies();
        for (std::uint32_t i = 0; i < m_model.nodes.size(); ++i) addNode(i);
        dropEmptyBodies();
        for (const std::string& glob : m_rules.settings.bodies)
            if (!m_usedGlobs.contains(glob))
                m_level.warnings.push_back("no node matches the body '" + glob +
                                           "'. `piton info` on the level lists its nodes.");
        if (m_level.faceCount() == 0)
            throw FileError(
                m_name + ": has no triangles to bake. Export it with its meshes, and check --include and --exclude.");
        if (length(m_level.bounds.size()) > kLargestExtent)
            throw FileError(m_name + ": is " + figure(std::round(length(m_level.bounds.size()) / 1000)) +
                            " km across, and the limit is 100. If it is in millimetres, pass --scale 0.001.");
        return std::move(m_level);
    }

private:
    struct Inherited {
        Marks marks;
        bool included = false, excluded = false;
    };

    void requireWithinLimits() const {
        std::vector<std::size_t> depths;
        std::size_t faces = 0;
        for (const ModelNode& node : m_model.nodes) {
            depths.push_back(node.parent < 0 ? 0 : depths[std::size_t(node.parent)] + 1);
            for (const std::uint32_t mesh : node.meshes) faces += m_model.meshes.at(mesh).triangles.size() / 3;
            if (depths.back() > kDeepestNode)
                throw FileError(m_name + ": its nodes are nested more than 1000 deep. Flatten the hierarchy.");
        }
        if (faces > kMostFaces) throw FileError(m_name + ": has more than 50 million triangles. Split it into tiles.");
    }

    void nameNodes() {
        std::unordered_map<std::string, int> names, ids;
        for (const ModelNode& node : m_model.nodes) ++names[node.name];
        for (const ModelNode& node : m_model.nodes) {
            std::string id = node.name;
            for (int above = node.parent; names[node.name] > 1 && above > 0;
                 above = m_model.nodes[std::size_t(above)].parent)
                id.insert(0, m_model.nodes[std::size_t(above)].name + "/");
            if (const int count = ++ids[id]; count > 1) id += "#" + std::to_string(count);
            m_level.nodes.push_back(
                {std::move(id),
                 (node.parent < 0 ? m_level.root : m_level.nodes[std::size_t(node.parent)].world) * node.local});
        }
    }

    /// A mesh may have several proxies, numbered `_01`, `_02`.
    void findProxies() {
        std::unordered_map<std::string_view, std::uint32_t> byName;
        for (std::uint32_t i = 0; i < m_model.nodes.size(); ++i) byName.emplace(m_model.nodes[i].name, i);
        for (std::uint32_t i = 0; i < m_model.nodes.size(); ++i) {
            auto target = proxyTarget(m_model.nodes[i].name);
            if (!target) continue;
            if (!byName.contains(*target)) target = target->substr(0, target->find_last_not_of("0123456789"));
            if (!byName.contains(*target)) continue;
            m_standsFor[i] = byName[*target];
            m_replaced.insert(*target);
        }
        for (std::uint32_t i = 0; i < m_model.nodes.size(); ++i) placeNode(i);
    }

    void placeNode(std::uint32_t index) {
        const ModelNode& node = m_model.nodes[index];
        const Inherited above = node.parent < 0 ? Inherited{} : m_inherited[std::size_t(node.parent)];
        const auto isNamedBy = [&](const std::string& glob) {
            return !node.name.empty() && (matchesGlob(glob, node.name) || matchesGlob(glob, m_level.nodes[index].id));
        };
        const auto isNamedIn = [&](const std::vector<std::string>& globs) {
            return std::any_of(globs.begin(), globs.end(), isNamedBy);
        };
        const ImportSettings& settings = m_rules.settings;
        m_inherited.push_back({marksOf(node, above.marks, m_rules.profile, m_level.warnings),
                               above.included || isNamedIn(settings.include),
                               above.excluded || isNamedIn(settings.exclude)});
        for (const std::string& glob : settings.bodies)
            if (isNamedBy(glob)) m_usedGlobs.insert(glob);

        LevelNode& placed = m_level.nodes[index];
        placed.group = node.parent < 0 ? 0 : m_level.nodes[std::size_t(node.parent)].group;
        const bool isNamed = placed.group == 0 && isNamedIn(settings.bodies) && !m_standsFor.contains(index);
        if (!node.isAnimated() && !m_inherited.back().marks.isBody && !isNamed) return;
        const Transform rest = placed.world.rigid();
        const Vec3 axis = rounded(Vec3{rest.rotation.x, rest.rotation.y, rest.rotation.z}, 1e9);
        placed.group = m_level.groups.size();
        m_level.groups.push_back(
            {placed.id.empty() ? "Body" : placed.id,
             index,
             {rounded(rest.position), normalised({axis.x, axis.y, axis.z, rounded(rest.rotation.w, 1e9)})}});
    }

    Role roleOf(std::uint32_t index, const ModelMesh& mesh, const Marks& marks) const {
        const Inherited& state = m_inherited[index];
        const ImportSettings& settings = m_rules.settings;
        const auto namesMesh = [&](const std::vector<std::string>& globs) {
            return matchesAny(globs, mesh.name) || matchesAny(globs, mesh.material);
        };
        if (state.excluded || namesMesh(settings.exclude) ||
            !(settings.include.empty() || state.included || namesMesh(settings.include)))
            return Role::Ignore;
        Role role = marks.role.value_or(Role::Anchors);
        for (const RoleEdit& edit : m_rules.roles)
            if (meansMesh(edit, m_level, index, mesh.material)) role = edit.role;
        return role;
    }

    void addNode(std::uint32_t index) {
        const ModelNode& node = m_model.nodes[index];
        // A proxy takes the name, marks and body of what it stands for.
        const std::uint32_t owner = m_standsFor.contains(index) ? m_standsFor[index] : index;
        const bool isLeaf = index + 1 == m_model.nodes.size() || m_model.nodes[index + 1].parent != int(index);
        if (node.meshes.empty() && isLeaf && isMarker(node) &&
            roleOf(index, {}, m_inherited[index].marks) != Role::Ignore)
            addMarkers(index, {curveOfEmpty(m_level.nodes[index].world)});
        for (const std::uint32_t meshIndex : node.meshes) {
            const ModelMesh& mesh = m_model.meshes[meshIndex];
            const Marks marks = withMaterial(m_inherited[owner].marks, mesh.material, m_rules.profile);
            const Role role = roleOf(owner, mesh, marks);
            if (role == Role::Ignore || m_replaced.contains(node.name)) continue;
            if (mesh.triangles.empty() && (isMarker(node) || !marks.type.empty()))
                addMarkers(index, curvesOfLines(mesh, m_level.nodes[index].world));
            if (mesh.triangles.empty()) continue;
            const std::string& name = m_model.nodes[owner].name;
            m_level.parts.push_back(
                {owner, name.empty() ? "Level" : name, mesh.name, mesh.material, role, false, marks, mesh.colour});
            addFaces(mesh, m_level.nodes[index].world, m_level.groups[m_level.nodes[owner].group]);
        }
    }

    void addMarkers(std::uint32_t index, std::vector<Curve> curves) {
        const LevelNode& node = m_level.nodes[index];
        if (m_inherited[index].marks.type == "none" || !(length(node.world.origin) < kFarthestPlace)) return;
        for (std::size_t i = 0; i < curves.size(); ++i)
            m_level.markers.push_back({i == 0 ? node.id : node.id + "/" + std::to_string(i + 1), std::move(curves[i]),
                                       m_inherited[index].marks, node.group});
    }

    void addFaces(const ModelMesh& mesh, const Affine& world, Group& group) {
        m_corners.clear();
        for (const Float3& vertex : mesh.vertices) m_corners.push_back(narrowed(world.point(widened(vertex))));
        // A mirrored node turns its faces inside out.
        const std::size_t second = world.determinant() < 0 ? 2 : 1;
        std::size_t lost = 0;
        for (std::size_t i = 0; i < mesh.triangles.size(); i += 3) {
            Face face{{m_corners[mesh.triangles[i]], m_corners[mesh.triangles[i + second]],
                       m_corners[mesh.triangles[i + 3 - second]]}};
            const Triangle t = face.triangle();
            const bool isSane = dot(t.a, t.a) + dot(t.b, t.b) + dot(t.c, t.c) < squared(kFarthestPlace);
            lost += !isSane;
            if (const Vec3 normal = t.areaNormal(); !isSane || dot(normal, normal) < 1e-18) continue;
            // Rounding follows the order of the corners, and which one an exporter puts first must not tip a tie.
            std::rotate(face.corners.begin(), std::min_element(face.corners.begin(), face.corners.end()),
                        face.corners.end());
            group.faces.push_back(face);
            m_level.bounds.add(t.bounds());
        }
        group.partOf.resize(group.faces.size(), std::uint32_t(m_level.parts.size() - 1));
        if (lost > 0)
            m_level.warnings.push_back("'" + m_level.parts.back().name + "': " + counted(lost, "triangle") +
                                       " left out, for a corner that is not a number or is hundreds of kilometres "
                                       "away. Mend the mesh, or check --scale.");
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
    const std::string& m_name;
    Level m_level;
    std::vector<Inherited> m_inherited;
    std::map<std::uint32_t, std::uint32_t> m_standsFor;
    std::set<std::string> m_replaced, m_usedGlobs;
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
    if (across > 1000 && area / double(level.faceCount()) > 400)
        level.warnings.push_back("it is " + figure(std::round(across)) +
                                 " m across, with very large triangles. If it is in centimetres, pass --scale 0.01; in "
                                 "inches, --scale 0.0254.");
    if (across < 2)
        level.warnings.push_back("it is only " + figure(across) + " m across. If its unit is wrong, pass --scale.");
    if (!settings.up && !level.model->saysZUp && facing.z > 4 * facing.y && size.z < size.y / 2 && size.z < size.x / 2)
        level.warnings.emplace_back(
            "it seems to lie on its side: its floors face along Z. If Z is up in the file, pass --up z.");
}

} // namespace

Affine rootOf(const Model& model, const ImportSettings& settings) {
    const double s = settings.scale.value_or(1);
    if (model.saysZUp || settings.up == UpAxis::Z) return {{s, 0, 0}, {0, 0, -s}, {0, s, 0}, {}};
    return {{s, 0, 0}, {0, s, 0}, {0, 0, s}, {}};
}

Level assembleLevel(std::shared_ptr<const Model> model, const ImportRules& rules, const std::string& name) {
    Level level = Assembler(std::move(model), rules, name).run();
    hintAtSettings(level, rules.settings);
    return level;
}

} // namespace piton
