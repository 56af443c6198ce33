#include "authoring/routes/maze.hpp"

#include "authoring/bake/fit.hpp"
#include "authoring/routes/floors.hpp"
#include "runtime/profile/keys.hpp"

#include <queue>

namespace piton {
namespace {

/// In metres: the size of a handhold that is no anchor.
constexpr double kHandholdCell = 3;

Handhold cellAt(const Vec3& point) {
    const auto index = [](double value) { return long(std::floor(value / kHandholdCell)); };
    return {{}, {index(point.x), index(point.y), index(point.z)}};
}

/// An anchor that the edits add cannot be taken away by another entry, since removals are applied first.
bool isAddedByEdits(const World& world, AnchorRef anchor) {
    const AnchorDoc* doc = docOf(world, anchor);
    const std::vector<AddEdit>& added = world.tiles()[anchor.graph].recipe.edits.add;
    return doc && doc->placed && std::any_of(added.begin(), added.end(), [&](const AddEdit& add) {
               return doc->id == add.id || doc->id.starts_with(add.id + "@");
           });
}

/// What a hop takes hold of. One that only leaves an anchor has nothing, as the hop onto that anchor had it.
std::optional<Handhold> handholdOf(const World& world, const Hop& hop) {
    if (hop.to.mode == Mode::Surface) {
        const bool staysInCell =
            hop.from.mode == Mode::Surface && cellAt(hop.from.point).cell == cellAt(hop.to.point).cell;
        return staysInCell ? std::nullopt : std::optional(cellAt(hop.to.point));
    }
    const AnchorRef anchor = hop.to.anchor ? hop.to.anchor : hop.anchor;
    if (anchor && anchor != hop.from.anchor)
        return Handhold{.anchor = anchor, .isFixed = isAddedByEdits(world, anchor)};
    if (hop.from.mode != Mode::Ground) return {};
    if (hop.lip) return cellAt(*hop.lip);
    if (!hop.trick.manoeuvre.input.jump) return {};
    return Handhold{.cell = cellAt(hop.to.point).cell, .isFixed = true};
}

} // namespace

const AnchorDoc* docOf(const World& world, AnchorRef anchor) {
    return anchor ? world.tiles()[anchor.graph].doc.find(world.scene().anchor(anchor).id) : nullptr;
}

std::optional<Vec3> lipOf(const World& world, const Hop& hop) {
    if (hop.lip) return hop.lip;
    const AnchorDoc* doc = docOf(world, hop.anchor);
    if (!doc || hop.from.mode != Mode::Ground || hop.to.mode != Mode::Ground) return {};
    const Line line = Line::of(curveInLevel(world.tiles()[hop.anchor.graph].doc, *doc));
    return line.at(line.nearest(mix(hop.from.point, hop.to.point, 0.5))).point;
}

Maze::Maze(RouteMap& map, std::span<const std::pair<NodeId, RestingPlace>> starts,
           std::span<const NoClimbBox> outOfBounds)
    : m_map(map), m_outOfBounds(outOfBounds) {
    for (const auto& [node, place] : starts) {
        m_starts.push_back(roomOf(node));
        m_rooms[m_starts.back()].place = place;
    }
    explore();
    // A level with no bounds is not meant to be closed, so it is spared the dearest part of the search.
    for (std::size_t dared = 0; !outOfBounds.empty() && dared < m_inBounds.size(); explore()) {
        const std::vector<NodeId> nodes(m_inBounds.begin() + std::ptrdiff_t(dared), m_inBounds.end());
        dared = m_inBounds.size();
        map.dareFrom(nodes);
        for (const NodeId node : nodes)
            for (const Hop& hop : map.nodes()[node].daringHops) roomOf(hop.node);
    }
    for (const NodeId node : m_inBounds) {
        for (const Hop& hop : map.nodes()[node].hops) addPassage(m_roomOfNode.at(node), hop);
        for (const Hop& hop : map.nodes()[node].daringHops) addPassage(m_roomOfNode.at(node), hop);
        for (const Hop& hop : map.nodes()[node].falls) addPassage(m_roomOfNode.at(node), hop);
    }
}

/// Gives a room to all that the rooms so far lead to. Exploring one node may add hops to another, so it goes on until
/// none has more.
void Maze::explore() {
    std::map<NodeId, std::size_t> hopsSeen;
    for (bool hasGrown = true; hasGrown;) {
        hasGrown = false;
        for (std::size_t i = 0; i < m_inBounds.size(); ++i) { // NOLINT(modernize-loop-convert): it grows.
            m_map.progress().stopIfCancelled();
            const std::vector<Hop>& hops = m_map.hopsFrom(m_inBounds[i]);
            for (std::size_t& seen = hopsSeen[m_inBounds[i]]; seen < hops.size(); ++seen) {
                roomOf(hops[seen].node);
                hasGrown = true;
            }
        }
    }
}

std::size_t Maze::roomOf(NodeId node) {
    const auto [entry, isNew] = m_roomOfNode.try_emplace(node, m_rooms.size());
    if (!isNew) return entry->second;
    m_rooms.push_back({m_map.nodes()[node].place, exitAt(m_map.nodes()[node])});
    if (!m_rooms.back().exit) m_inBounds.push_back(node);
    return entry->second;
}

/// `feet` is a point, a line or a piece of ground.
std::optional<Maze::Exit> Maze::exitAlong(const std::vector<Vec3>& feet) const {
    for (std::size_t volume = 0; volume < m_outOfBounds.size(); ++volume) {
        const std::vector<Vec3> inside = standingInside(feet, m_outOfBounds[volume], m_map.world().profile());
        if (inside.empty()) continue;
        Vec3 middle;
        for (const Vec3& corner : inside) middle += corner / double(inside.size());
        return Exit{volume, middle};
    }
    return {};
}

Vec3 Maze::feetAt(const RestingPlace& place) const {
    const Profile& profile = m_map.world().profile();
    const AnchorDoc* anchor = place.mode == Mode::Anchor ? docOf(m_map.world(), place.anchor) : nullptr;
    const AnchorType* type = anchor ? findType(profile, anchor->type) : nullptr;
    return type && type->stance != Stance::Balance ? place.point - up(profile.body.handHeight) : place.point;
}

std::optional<Maze::Exit> Maze::exitAt(const RouteMap::Node& node) const {
    if (m_outOfBounds.empty()) return {};
    if (!node.polygon) return exitAlong({feetAt(node.place)});
    for (const Triangle& piece : node.polygon->surface)
        if (const auto exit = exitAlong({piece.a, piece.b, piece.c})) return exit;
    return {};
}

/// Where a trick passes through a volume: in its flight, over its lip, or on its way down.
std::optional<Maze::Exit> Maze::exitDuring(const Hop& hop) const {
    for (std::size_t i = 1; i < hop.path.size(); ++i)
        if (const auto exit = exitAlong({hop.path[i - 1], hop.path[i]})) return exit;
    if (const auto lip = lipOf(m_map.world(), hop))
        if (const auto exit = exitAlong({*lip})) return exit;
    const bool isFall = hop.to.mode == Mode::Air;
    if (!isFall && !hop.path.empty()) return {};
    const Vec3 top = hop.path.empty() ? atHeight(feetAt(hop.to), feetAt(hop.from).y) : hop.path.back();
    const double bottom = isFall ? top.y - kFarthestPlace : feetAt(hop.to).y;
    return top.y > bottom ? exitAlong({top, atHeight(top, bottom)}) : std::nullopt;
}

void Maze::addPassage(std::size_t from, const Hop& hop) {
    const bool isFall = hop.to.mode == Mode::Air;
    std::optional<Exit> onTheWay;
    if (hop.kind == HopKind::Trick && !m_outOfBounds.empty() && (isFall || !m_rooms[m_roomOfNode.at(hop.node)].exit))
        onTheWay = exitDuring(hop);
    if (isFall && !onTheWay) onTheWay = Exit{{}, hop.from.point};
    if (onTheWay) m_rooms.push_back({hop.to, onTheWay});
    const std::size_t to = onTheWay ? m_rooms.size() - 1 : m_roomOfNode.at(hop.node);
    m_rooms[from].passagesOut.push_back(m_passages.size());
    m_rooms[to].passagesIn.push_back(m_passages.size());
    m_passages.push_back({from, to, &hop, handholdOf(m_map.world(), hop)});
}

std::vector<bool> Maze::reached(const IsOpen& isOpen) const {
    std::vector<bool> isReached(m_rooms.size());
    std::vector<std::size_t> pending = m_starts;
    while (!pending.empty()) {
        const std::size_t room = pending.back();
        pending.pop_back();
        if (isReached[room]) continue;
        isReached[room] = true;
        for (const std::size_t passage : m_rooms[room].passagesOut)
            if (isOpen(passage)) pending.push_back(m_passages[passage].to);
    }
    return isReached;
}

std::optional<std::pair<Way, std::size_t>> Maze::wayTo(const std::function<bool(std::size_t room)>& isGoal,
                                                       const IsOpen& isOpen) const {
    constexpr std::size_t kFromStart = std::numeric_limits<std::size_t>::max();
    std::vector<std::optional<std::size_t>> cameBy(m_rooms.size());
    // Seconds, room and passage. The seconds are negated, since the queue gives its largest entry first.
    std::priority_queue<std::tuple<double, std::size_t, std::size_t>> open;
    for (const std::size_t start : m_starts) open.emplace(0, start, kFromStart);
    while (!open.empty()) {
        const auto [seconds, room, by] = open.top();
        open.pop();
        if (cameBy[room]) continue;
        cameBy[room] = by;
        const RestingPlace& here = by == kFromStart ? m_rooms[room].place : m_passages[by].hop->to;
        if (isGoal(room)) {
            std::vector<Hop> hops;
            std::size_t first = room;
            for (; cameBy[first].value_or(kFromStart) != kFromStart; first = m_passages[cameBy[first].value_or(0)].from)
                hops.push_back(*m_passages[cameBy[first].value_or(0)].hop);
            std::reverse(hops.begin(), hops.end());
            const std::optional<Exit>& exit = m_rooms[room].exit;
            if (exit && exit->volume && here.mode == Mode::Air) hops.back().to.point = exit->at;
            RestingPlace goal = hops.empty() ? here : hops.back().to;
            if (exit && goal.mode == Mode::Ground &&
                std::abs(exit->at.y - goal.point.y) < m_map.world().profile().body.height)
                goal.point = exit->at;
            return std::pair(wayAlong(hops, m_rooms[first].place, goal), room);
        }
        for (const std::size_t index : m_rooms[room].passagesOut) {
            const Hop& hop = *m_passages[index].hop;
            const double walk = distance(here.point, hop.from.point) / m_map.world().profile().ground.speed;
            if (!cameBy[m_passages[index].to] && isOpen(index))
                open.emplace(seconds - hop.seconds - walk, m_passages[index].to, index);
        }
    }
    return {};
}

} // namespace piton
