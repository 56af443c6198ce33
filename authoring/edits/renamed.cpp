#include "authoring/edits/renamed.hpp"

#include "authoring/edits/select.hpp"
#include "authoring/import/edit_frames.hpp"
#include "authoring/import/roles.hpp"
#include "authoring/import/sightings.hpp"
#include "formats/text.hpp"
#include "runtime/geometry/queries.hpp"

#include <set>

namespace piton {
namespace {

/// Of the name's likeness and the entries' fit, each from 0 to 1, added up.
constexpr double kLeastLikelihood = 0.6;

bool isSameFrame(const EditFrame& a, const EditFrame& b) {
    return a.node == b.node && a.mesh == b.mesh;
}

/// Some points of the entries in a frame that lie on a surface of its node.
std::vector<Vec3> pointsIn(const EditFrame& frame, Edits edits) {
    constexpr std::size_t kMostPoints = 16;
    edits.starts.clear();
    edits.routes.clear();
    std::vector<Vec3> points;
    forEachFramed(edits, [&](const Framed& part) {
        for (const Vec3* point : part.points)
            if (isSameFrame(*part.frame, frame) && points.size() < kMostPoints) points.push_back(*point);
    });
    return points;
}

/// The share of the points that lie on the node, when they are taken to be in its space.
double fitOf(std::span<const Vec3> points, std::uint32_t node, const Terrain& terrain) {
    const LevelNode& placed = terrain.level.nodes[node];
    const MeshWorld& world = terrain.worlds[placed.group];
    const auto liesOnIt = [&](const Vec3& local) {
        const Vec3 point = placed.world.point(local);
        bool isNear = false;
        world.tree().inBox(Box::around(point, kEditReach), [&](const Face& face, std::uint32_t index) {
            isNear = isNear || (terrain.level.parts[world.group().partOf[index]].node == node &&
                                distanceToTriangle(point, face.triangle()) < kEditReach);
        });
        return isNear;
    };
    return points.empty() ? 0 : double(std::count_if(points.begin(), points.end(), liesOnIt)) / double(points.size());
}

/// "Wall3" may have been deleted, and "Wall1" or "Wall3.001" be its twin.
bool differOnlyInNumber(std::string first, std::string second) {
    for (std::string* name : {&first, &second})
        std::erase_if(*name,
                      [](char letter) { return std::string_view("0123456789._#").find(letter) != std::string::npos; });
    return first == second;
}

/// Whether a name is another with a prefix or a suffix.
bool hasAffix(const std::string& name, const std::string& stem) {
    const bool goesOnInWord = name.size() > stem.size() && std::isalnum(std::uint8_t(name[stem.size()]));
    return name.ends_with(stem) || (name.starts_with(stem) && !goesOnInWord);
}

} // namespace

std::optional<EditFrame> lostFrameOf(const Edits& edits, const Orphan& orphan, const Level& level) {
    if (orphan.list == "roles" && orphan.index < edits.roles.size()) {
        const EditFrame frame{edits.roles[orphan.index].node, {}};
        const bool isOneName = !frame.isLevel() && frame.node.find_first_of("*?") == std::string::npos;
        return isOneName && level.nodesOf(frame).empty() ? std::optional(frame) : std::nullopt;
    }
    std::optional<EditFrame> lost;
    forEachList([&](std::string_view key, auto list) {
        if (key != orphan.list || orphan.index >= (edits.*list).size()) return;
        auto entry = (edits.*list)[orphan.index];
        for (const Framed& part : framedPartsOf(entry))
            if (instancesOf(*part.frame, level).empty()) lost = *part.frame;
    });
    return lost;
}

std::optional<Renaming> likelyRenaming(const EditFrame& lost, const Edits& edits, const Terrain& terrain) {
    constexpr double kGoodFit = 0.75;
    const std::vector<Vec3> points = pointsIn(lost, edits);
    const std::string oldName = lowerCase(lost.name());
    std::optional<Renaming> best;
    double highest = kLeastLikelihood;
    std::set<std::string> fitting;
    std::set<std::string> related; // Those of them whose name is the old one, with something added or taken away.
    for (const Part& part : terrain.level.parts) {
        const std::string& name = lost.mesh.empty() ? terrain.level.nodes[part.node].id : part.mesh;
        if (part.isContext || name.empty()) continue;
        const double fit = fitOf(points, part.node, terrain);
        if (fit >= kGoodFit) fitting.insert(name);
        if ((points.empty() || fit >= kGoodFit) &&
            (hasAffix(lowerCase(name), oldName) || hasAffix(oldName, lowerCase(name))))
            related.insert(name);
        const double likelihood = likenessOf(oldName, name) + fit;
        if (likelihood <= highest) continue;
        highest = likelihood;
        best = {lost, name};
    }
    const std::set<std::string>& sure = related.empty() ? fitting : related;
    if (sure.size() == 1 && !differOnlyInNumber(oldName, lowerCase(*sure.begin())))
        return Renaming{lost, *sure.begin(), true};
    return best;
}

std::vector<Renaming> sureRenamings(const Edits& edits, const Terrain& terrain) {
    std::set<std::pair<std::string, std::string>> frames;
    Edits visited = edits;
    forEachFramed(visited, [&](const Framed& part) { frames.emplace(part.frame->node, part.frame->mesh); });
    const std::vector<bool> isUsed = RoleMatcher(edits.roles).findUsed(terrain.level);
    for (std::size_t i = 0; i < edits.roles.size(); ++i)
        if (const auto lost = isUsed[i] ? std::nullopt : lostFrameOf(edits, {"roles", i}, terrain.level))
            frames.emplace(lost->node, "");
    std::vector<Renaming> renamings;
    for (const auto& [node, mesh] : frames) {
        const EditFrame frame{node, mesh};
        const auto renaming =
            terrain.level.nodesOf(frame).empty() ? likelyRenaming(frame, edits, terrain) : std::nullopt;
        if (renaming && renaming->isSure) renamings.push_back(*renaming);
    }
    return renamings;
}

void applyRenaming(Edits& edits, const Renaming& renaming) {
    forEachFramed(edits, [&](const Framed& part) {
        if (isSameFrame(*part.frame, renaming.from))
            *part.frame = renaming.from.mesh.empty() ? EditFrame{renaming.to} : EditFrame{.mesh = renaming.to};
    });
    forEachNodeName(edits, [&](std::string& name) {
        if (name == renaming.from.node) name = renaming.to;
    });
}

} // namespace piton
