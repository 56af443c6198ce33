#include "authoring/import/sightings.hpp"

#include "authoring/import/edit_frames.hpp"
#include "formats/text.hpp"
#include "runtime/geometry/queries.hpp"

#include <set>

namespace piton {
namespace {

/// In metres: what applying a transform in floats may move a corner by, kilometres from the origin.
constexpr double kUnmoved = 0.003;
/// In metres: the tools store an entry on a node that is at most this far from it.
constexpr double kOnNode = 0.5;

std::vector<Sighting> sightingsOf(const EditFrame& frame, const Level& level) {
    std::vector<Sighting> all;
    for (const LevelNode* node : level.nodesOf(frame))
        if (node->world.isInvertible() && length(node->world.origin) < kFarthestPlace)
            all.push_back(
                {frame.name(), {rounded(node->bounds.low), rounded(node->bounds.high)}, storedTransform(node->world)});
    return all;
}

/// Whether two transforms put what was seen at the same place.
bool placeAlike(const Sighting& seen, const Affine& toLevel) {
    const Affine change = toLevel * seen.toLevel.inverted();
    const Box around = seen.bounds.grown(1);
    for (int i = 0; i < 8; ++i)
        if (!(distance(change.point(around.corner(i)), around.corner(i)) < kUnmoved)) return false;
    return true;
}

class Finder {
public:
    explicit Finder(const Level& level) : m_level(level) {}

    /// The node that has just the bounds that were seen. `named` are those that have the name now.
    const LevelNode* sameAs(const Sighting& seen, std::span<const LevelNode* const> named) const {
        const auto isSame = [&](const LevelNode& node) { return gapBetween(node.bounds, seen.bounds) < kUnmoved; };
        for (const LevelNode* node : named)
            if (isSame(*node)) return node;
        // A wall that was only remodelled is not given up for a stand-in that has its old shape.
        for (const LevelNode* node : named)
            if (areAtOnePlace(node->bounds, seen.bounds)) return nullptr;
        const LevelNode* best = nullptr;
        for (const LevelNode& node : m_level.nodes)
            if (isSame(node) && !node.id.empty() &&
                (!best || likenessOf(seen.name, node.id) > likenessOf(seen.name, best->id)))
                best = &node;
        return best;
    }

    /// The node that an entry stays in place on; null where it follows its node by name, or has lost it.
    const LevelNode* homeOf(const Framed& part, const Sighting& seen) const {
        const std::vector<const LevelNode*> named = m_level.nodesOf(*part.frame);
        if (const LevelNode* same = sameAs(seen, named)) return same;
        if (!part.frame->mesh.empty()) return nullptr;
        if (!named.empty() && (placeAlike(seen, named[0]->world) || liesOn(*named[0], part, named[0]->world)))
            return nullptr;
        // It may have been joined to others, split up, or remodelled with its transform applied.
        for (const LevelNode& node : m_level.nodes) {
            const bool isKin = node.bounds.grown(kUnmoved).holds(seen.bounds) ||
                               seen.bounds.grown(kUnmoved).holds(node.bounds) || (!named.empty() && &node == named[0]);
            if (isKin && liesOn(node, part, seen.toLevel)) return &node;
        }
        return nullptr;
    }

private:
    /// By the middle one of its points, or else its box.
    bool liesOn(const LevelNode& node, const Framed& part, const Affine& toLevel) const {
        if (part.points.empty() && !part.box) return false;
        const Vec3 point = toLevel.point(part.box ? part.box->centre : *part.points[part.points.size() / 2]);
        const double reach = kOnNode + (part.box ? length(toLevel.direction(part.box->size)) / 2 : 0);
        if (!node.bounds.meets(Box::around(point, reach))) return false;
        for (const std::uint32_t index : m_level.model->nodes[std::size_t(&node - m_level.nodes.data())].meshes) {
            const ModelMesh& mesh = m_level.model->meshes[index];
            const auto corner = [&](std::size_t i) {
                return node.world.point(widened(mesh.vertices[mesh.triangles[i]]));
            };
            for (std::size_t i = 0; i + 2 < mesh.triangles.size(); i += 3)
                if (const Triangle t{corner(i), corner(i + 1), corner(i + 2)};
                    t.bounds().meets(Box::around(point, reach)) && distanceToTriangle(point, t) <= reach)
                    return true;
        }
        return false;
    }

    const Level& m_level;
};

/// Writes a part in the space of this node, at the place in the level where it was seen.
void moveOnto(const Framed& part, const Sighting& seen, const LevelNode& node, const EditFrame& frame) {
    *part.frame = frame;
    if (placeAlike(seen, node.world)) return;
    Affine fromLevel = node.world.inverted();
    // A box is upright in its own frame, so a node that lies on its side cannot always hold it.
    const auto holdsBox = [&](const NoClimbBox& box) {
        return std::abs(length(transformed(transformed(box, fromLevel), node.world).size) - length(box.size)) <
               kUnmoved;
    };
    if (!node.world.isInvertible() || (part.box && !holdsBox(transformed(*part.box, seen.toLevel)))) {
        *part.frame = {};
        fromLevel = {};
    }
    for (Vec3* point : part.points) *point = storedPoint(seen.toLevel.point(*point), fromLevel);
    for (Vec3* normal : part.normals) *normal = storedNormal(seen.toLevel.normal(*normal), fromLevel);
    if (part.box) *part.box = transformed(transformed(*part.box, seen.toLevel), fromLevel);
}

std::vector<Sighting> validSightingsOf(const EditFrame& frame) {
    const bool isValid = !frame.lastSeen.empty() && frame.lastSeen[0].name == frame.name();
    return isValid ? frame.lastSeen : std::vector<Sighting>{};
}

class EditMover {
public:
    explicit EditMover(const Level& level) : m_level(level), m_finder(level) {}

    template <class Edit>
    void follow(std::vector<Edit>& entries) const {
        std::vector<Edit> followed;
        for (Edit& entry : entries) {
            std::size_t instances = 0;
            for (const Framed& part : framedPartsOf(entry))
                if (!followWhole(part)) instances = std::max(instances, part.frame->lastSeen.size());
            for (std::size_t i = 0; i < instances; ++i) followed.push_back(forInstance(entry, i));
            if (instances == 0) followed.push_back(std::move(entry));
        }
        entries = std::move(followed);
    }

private:
    /// Returns false for a part on a mesh whose instances are in place, but no longer share one mesh.
    bool followWhole(const Framed& part) const {
        const std::vector<Sighting> seen = validSightingsOf(*part.frame);
        std::vector<std::pair<const Sighting*, const LevelNode*>> homes;
        for (const Sighting& one : seen)
            if (const LevelNode* home = m_finder.homeOf(part, one)) homes.emplace_back(&one, home);
        if (homes.empty()) return true;
        const Sighting& first = *homes[0].first;
        const LevelNode& node = *homes[0].second;
        const std::vector<const LevelNode*> named = m_level.nodesOf(*part.frame);
        EditFrame frame = *part.frame;
        if (std::find(named.begin(), named.end(), &node) == named.end())
            frame = frame.mesh.empty() ? EditFrame{node.id} : EditFrame{.mesh = meshNameOf(node)};
        const std::vector<const LevelNode*> instances = m_level.nodesOf(frame);
        const Affine change = node.world.inverted() * first.toLevel;
        const auto goesAlong = [&](const auto& home) {
            return std::binary_search(instances.begin(), instances.end(), home.second) &&
                   placeAlike(*home.first, home.second->world * change);
        };
        const bool gainsInstances = frame.name() != part.frame->name() && instances.size() > seen.size();
        if (!part.frame->mesh.empty() && (gainsInstances || !std::all_of(homes.begin(), homes.end(), goesAlong)))
            return false;
        frame.lastSeen = sightingsOf(frame, m_level);
        moveOnto(part, first, node, frame);
        return true;
    }

    std::string meshNameOf(const LevelNode& node) const {
        const std::vector<std::uint32_t>& meshes =
            m_level.model->nodes[std::size_t(&node - m_level.nodes.data())].meshes;
        return meshes.empty() ? "" : m_level.model->meshes[meshes[0]].name;
    }

    /// An entry on a mesh, as one on the node that has taken the place of this instance.
    template <class Edit>
    Edit forInstance(Edit entry, std::size_t instance) const {
        std::string suffix = "@" + std::to_string(instance + 1);
        for (const Framed& part : framedPartsOf(entry)) {
            if (part.frame->mesh.empty() || instance >= part.frame->lastSeen.size()) continue;
            const Sighting seen = part.frame->lastSeen[instance];
            const LevelNode* home = m_finder.homeOf(part, seen);
            // An instance that has gone keeps its entry, as an orphan.
            EditFrame frame{home ? home->id : part.frame->mesh + suffix};
            frame.lastSeen =
                home ? sightingsOf(frame, m_level) : std::vector{Sighting{frame.node, seen.bounds, seen.toLevel}};
            moveOnto(part, seen, home ? *home : LevelNode{{}, seen.toLevel}, frame);
            if (home) suffix = "@" + home->id;
        }
        if constexpr (std::is_same_v<Edit, AddEdit>) entry.id += suffix;
        if constexpr (std::is_same_v<Edit, ChangeEdit>)
            if (entry.set.id) *entry.set.id += suffix;
        // An id names one anchor, and has no say in an entry on a mesh.
        if constexpr (requires { entry.target; })
            if (entry.target.at || !entry.target.span.empty()) entry.target.id.clear();
        return entry;
    }

    const Level& m_level;
    Finder m_finder;
};

} // namespace

void noteSightings(Edits& edits, const Level& level) {
    forEachFramed(edits, [&](const Framed& part) {
        if (std::vector<Sighting> now = sightingsOf(*part.frame, level); !now.empty())
            part.frame->lastSeen = std::move(now);
    });
    std::map<std::string, Sighting> before;
    for (const Sighting& seen : edits.lastSeen) before.emplace(seen.name, seen);
    edits.lastSeen.clear();
    std::set<std::string> names;
    forEachNodeName(edits, [&](const std::string& name) { names.insert(name); });
    for (const std::string& name : names) {
        if (const std::vector<Sighting> now = sightingsOf({name}, level); !now.empty())
            edits.lastSeen.push_back({name, now[0].bounds, {}});
        else if (before.contains(name))
            edits.lastSeen.push_back(before[name]);
    }
}

bool hasSightings(Edits edits) {
    bool any = !edits.lastSeen.empty();
    forEachFramed(edits, [&](const Framed& part) { any = any || !part.frame->lastSeen.empty(); });
    return any;
}

Edits withoutSightings(Edits edits) {
    forEachFramed(edits, [](const Framed& part) { part.frame->lastSeen.clear(); });
    edits.lastSeen.clear();
    return edits;
}

void followSightings(Edits& edits, const Level& level) {
    std::map<std::string, std::string> renamed;
    for (Sighting& seen : edits.lastSeen)
        if (const LevelNode* node = Finder(level).sameAs(seen, level.nodesOf({seen.name}))) {
            renamed.emplace(seen.name, node->id);
            seen.name = node->id;
        }
    forEachNodeName(edits, [&](std::string& name) {
        if (renamed.contains(name)) name = renamed[name];
    });
    forEachList([&](std::string_view /*key*/, auto list) { EditMover(level).follow(edits.*list); });
}

double likenessOf(std::string_view first, std::string_view second) {
    const std::string other = lowerCase(second);
    std::vector<std::size_t> common(other.size() + 1);
    for (const char letter : lowerCase(first)) {
        const std::vector<std::size_t> before = common;
        for (std::size_t i = 0; i < other.size(); ++i)
            common[i + 1] = letter == other[i] ? before[i] + 1 : std::max(before[i + 1], common[i]);
    }
    return 2 * double(common.back()) / double(std::max<std::size_t>(1, first.size() + second.size()));
}

} // namespace piton
