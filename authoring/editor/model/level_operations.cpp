// The operations on links, volumes, starts, routes and import settings, and those that take any kind of item.
#include "authoring/editor/model/operations.hpp"
#include "authoring/edits/edited_bake.hpp"
#include "authoring/edits/select.hpp"
#include "authoring/import/volumes.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

/// The list in the edits that an item's index refers to. Empty for the kinds that have an id instead.
std::string_view editListOf(Item::Kind kind) {
    switch (kind) {
    case Item::Removal: return "remove";
    case Item::Link: return "links";
    case Item::Volume: return "volumes";
    case Item::Start: return "starts";
    case Item::Route: return "routes";
    case Item::Anchor:
    case Item::Node: break;
    }
    return {};
}

template <class Entry>
void eraseAt(std::vector<Entry>& list, std::size_t index) {
    if (index < list.size()) list.erase(list.begin() + std::ptrdiff_t(index));
}

std::size_t indexOfNode(const Level& level, const std::string& id) {
    const auto found = level.nodesById.find(id);
    return found == level.nodesById.end() ? 0 : found->second;
}

void addSelector(Box& box, const Selector& selector, const Tile& tile) {
    const Selector placed = inLevelSpace(selector, placementOf(selector.frame, tile.terrain->level));
    for (const Vec3 point : placed.span) box.add(point);
    if (placed.at)
        box.add(*placed.at);
    else if (tile.doc.find(placed.id))
        box.add(boundsOf(tile, {Item::Anchor, placed.id}));
}

} // namespace

void EditBuilder::eraseEntry(std::string_view list, std::size_t index) {
    forEachList([&](std::string_view key, auto entries) {
        if (key == list) eraseAt(edits.*entries, index);
    });
    if (list == "setAside") eraseAt(edits.setAside, index);
}

void EditBuilder::requireValid() {
    checkAgainstProfile(edits, m_tile.doc.profile);
    const std::vector<InvalidEdit> before = invalidEdits(m_tile.recipe.edits);
    for (const InvalidEdit& invalid : invalidEdits(edits)) {
        const auto isSame = [&](const InvalidEdit& old) { return old.message == invalid.message; };
        if (std::none_of(before.begin(), before.end(), isSame)) throw FileError(invalid.message);
    }
}

void EditBuilder::erase(const Selection& items) {
    // From the back, so that erasing one entry does not shift the indices of the rest.
    for (auto item = items.rbegin(); item != items.rend(); ++item) eraseEntry(editListOf(item->kind), item->index);
    for (const AnchorDoc* anchor : anchorsIn(items)) {
        eraseAnchor(*anchor);
        std::erase_if(edits.links,
                      [&](const LinkEdit& link) { return link.from.id == anchor->id || link.to.id == anchor->id; });
    }
}

void EditBuilder::link(const std::string& from, Vec3 fromPoint, const std::string& to, Vec3 toPoint, bool forbid) {
    const auto endAt = [&](const std::string& id, Vec3 point) {
        const Frame frame = frameAt(point);
        return Selector{.id = id, .at = storedPoint(point, frame.fromLevel), .frame = frame.name};
    };
    std::erase_if(edits.links, [&](const LinkEdit& old) { return old.from.id == from && old.to.id == to; });
    LinkEdit& link = edits.links.emplace_back(LinkEdit{{}, endAt(from, fromPoint), endAt(to, toPoint), forbid});
    made.insert({Item::Link, {}, edits.links.size() - 1});
    // A designer who draws a link wants it to work, so the leap limits are raised to cover its gap.
    // Each is rounded up to the next 10 cm, with at least 5 cm to spare.
    constexpr double kLongestDrawnLeap = 20; // Metres.
    const auto& climb = m_tile.doc.profile.climb;
    const Vec3 gap = toPoint - fromPoint;
    for (const auto& [key, need, limit] : {std::tuple{"climb.leapSide", length(flat(gap)), climb.leapSide},
                                           {"climb.leapUp", gap.y, climb.leapUp},
                                           {"climb.leapDown", -gap.y, climb.leapDown}})
        if (!forbid && need > limit) link.overrides[key] = std::min(kLongestDrawnLeap, std::ceil(need * 10 + 0.5) / 10);
}

void EditBuilder::addVolume(const Box& box, VolumeKind kind) {
    constexpr const char* kStems[] = {"no-climb", "out-of-bounds", "wall", "kill", "in-bounds"}; // By VolumeKind.
    const Frame frame = frameAt(box.centre());
    const std::vector<Instance> on = instancesOf(frame.name, m_tile.terrain->level);
    std::string body = frame.body;
    if (body.empty() && !on.empty() && on[0].node) body = m_tile.terrain->level.groups[on[0].node->group].body;
    edits.volumes.push_back({{},
                             {freshId(kStems[std::size_t(kind)]), kind == VolumeKind::NoClimb ? body : "",
                              rounded(box.centre(), kPickedStepsPerMetre), rounded(box.size(), kPickedStepsPerMetre)},
                             {},
                             kind});
    made.insert({Item::Volume, {}, edits.volumes.size() - 1});
}

void EditBuilder::addStart(Vec3 position, Vec3 facing) {
    edits.starts.push_back(
        {{}, freshId("start"), rounded(position, kPickedStepsPerMetre), rounded(heading(facing)), {}});
    made.insert({Item::Start, {}, edits.starts.size() - 1});
}

void EditBuilder::addRoute(Vec3 from, Vec3 to, bool reachable) {
    edits.routes.push_back(
        {{}, freshId("route"), rounded(from, kPickedStepsPerMetre), rounded(to, kPickedStepsPerMetre), reachable, {}});
    made.insert({Item::Route, {}, edits.routes.size() - 1});
}

void EditBuilder::setRole(const std::string& node, Role role) {
    std::erase_if(edits.roles, [&](const RoleEdit& old) { return old.node == node && old.material.empty(); });
    edits.roles.push_back({{}, node, {}, role});
    made.insert({Item::Node, node});
}

void EditBuilder::setBody(const std::string& node, bool isBody) {
    // The list in the edits replaces the project's list, so it starts as a copy of the one in use.
    std::vector<std::string>& bodies = edits.import.bodies;
    if (bodies.empty()) bodies = m_tile.recipe.settings().bodies;
    const bool wasListed = std::erase(bodies, node) > 0;
    std::erase(bodies, "!" + node);
    // An empty list would bring the project's back, and the node may also move by a glob, a property or an animation.
    const bool isPlainlyStill =
        wasListed && m_tile.recipe.projectSettings.bodies.empty() && !matchesAny(bodies, node) &&
        !m_tile.terrain->level.model->nodes[indexOfNode(m_tile.terrain->level, node)].isAnimated();
    if (isBody)
        bodies.push_back(node);
    else if (!isPlainlyStill)
        bodies.push_back("!" + node);
    made.insert({Item::Node, node});
}

void EditBuilder::setImport(const ImportSettings& import) {
    Recipe recipe = m_tile.recipe;
    recipe.edits = edits;
    const Affine before = rootOf(*m_tile.terrain->level.model, recipe.settings());
    edits.import = import;
    recipe.edits.import = import;
    const Affine carry = rootOf(*m_tile.terrain->level.model, recipe.settings()) * before.inverted();
    constexpr double kCarriedStepsPerMetre = 1e6; // Fine enough that scaling down and up again loses nothing visible.
    forEachList([&](std::string_view /*key*/, auto list) {
        for (auto& entry : edits.*list)
            for (const Framed& part : framedPartsOf(entry)) {
                if (!part.frame->isLevel()) continue;
                for (Vec3* point : part.points) *point = rounded(carry.point(*point), kCarriedStepsPerMetre);
                for (Vec3* normal : part.normals) *normal = rounded(carry.normal(*normal));
                if (part.box) *part.box = transformed(*part.box, carry);
            }
    });
    for (VolumeEdit& volume : edits.volumes) volume.height *= length(carry.y);
}

std::vector<bool> nodesUnder(const Level& level, const std::set<std::string>& ids) {
    std::vector<bool> isUnder(level.nodes.size());
    for (std::size_t i = 0; i < isUnder.size() && !ids.empty(); ++i) {
        const int parent = level.model->nodes[i].parent;
        isUnder[i] = (parent >= 0 && isUnder[std::size_t(parent)]) || ids.contains(level.nodes[i].id);
    }
    return isUnder;
}

Box boundsOf(const Tile& tile, const Item& item) {
    const Edits& edits = tile.recipe.edits;
    const Level& level = tile.terrain->level;
    Box box;
    const auto with = [&](Item::Kind kind, const auto& list, const auto& add) {
        if (item.kind == kind && item.index < list.size()) add(list[item.index]);
    };
    with(Item::Removal, edits.remove, [&](const RemoveEdit& e) { addSelector(box, e.target, tile); });
    with(Item::Link, edits.links, [&](const LinkEdit& e) {
        addSelector(box, e.from, tile);
        addSelector(box, e.to, tile);
    });
    with(Item::Start, edits.starts,
         [&](const StartEdit& e) { box.add(placementOf(e.frame, level).point(e.position)); });
    with(Item::Route, edits.routes, [&](const RouteEdit& e) {
        box.add(placementOf(e.frame, level).point(e.from));
        box.add(placementOf(e.frame, level).point(e.to));
    });
    with(Item::Volume, edits.volumes,
         [&](const VolumeEdit& e) { box = volumeOf(e, placementOf(e.frame, level)).bounds(); });
    if (const AnchorDoc* anchor = item.kind == Item::Anchor ? tile.doc.find(item.id) : nullptr)
        for (const Vec3 point : curveInLevel(tile.doc, *anchor).points) box.add(point);
    if (item.kind != Item::Node) return box;
    const std::vector<bool> isUnderNode = nodesUnder(level, {item.id});
    for (const Group& group : level.groups)
        for (std::size_t i = 0; i < group.faces.size(); ++i)
            if (isUnderNode[level.parts[group.partOf[i]].node]) box.add(group.faces[i].triangle().bounds());
    return box;
}

Box boundsOf(const Tile& tile, const Selection& items) {
    Box box;
    for (const Item& item : items) box.add(boundsOf(tile, item));
    return box;
}

} // namespace piton
