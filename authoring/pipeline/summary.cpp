#include "authoring/pipeline/summary.hpp"

#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

struct Counts {
    std::map<std::string_view, std::size_t> types;
    std::map<std::string_view, std::size_t> moves;
    std::array<double, kActionNames.size()> metres{}; ///< The length of anchor that offers each action.

    explicit Counts(const GraphDoc& graph) {
        for (const AnchorDoc& anchor : graph.anchors) {
            ++types[anchor.type];
            const double length = flatten(anchor.curve).back().along;
            for (std::size_t bit = 0; bit < metres.size(); ++bit)
                if (anchor.actions >> bit & 1) metres[bit] += length;
        }
        for (const LinkDoc& link : graph.links) ++moves[nameOf(link.move)];
    }
};

std::string metresText(double metres) {
    return formatNumber(rounded(metres, metres < 10 ? 10 : 1)) + " m";
}

std::string countsText(const std::map<std::string_view, std::size_t>& counts) {
    std::string text;
    for (const auto& [name, count] : counts) {
        text += text.empty() ? " (" : ", ";
        text += std::to_string(count) + " " + std::string(name);
    }
    return text.empty() ? text : text + ")";
}

} // namespace

std::string summarise(const GraphDoc& graph) {
    const Counts counts(graph);
    std::string text = "  anchors  " + std::to_string(graph.anchors.size()) + countsText(counts.types) + "\n  actions ";
    for (std::size_t bit = 0; bit < counts.metres.size(); ++bit) {
        text += bit ? ", " : " ";
        text += std::string(kActionNames[bit]) + " " + metresText(counts.metres[bit]);
    }
    text += "\n  links    " + std::to_string(graph.links.size()) + countsText(counts.moves) + "\n";
    for (std::size_t i = 0; i < graph.bodies.size(); ++i) {
        text += i ? ", " : "  bodies   ";
        text += graph.bodies[i].id;
    }
    if (!graph.bodies.empty()) text += "\n";
    std::string climbable;
    for (const SurfaceDoc& surface : graph.surfaces)
        if (surface.climbable) climbable += (climbable.empty() ? "  surfaces " : ", ") + surface.id;
    if (!climbable.empty()) text += climbable + "\n";
    return text;
}

std::string summariseRefusals(std::span<const std::pair<Rule, double>> refused) {
    std::string text;
    constexpr double kLeastShown = 0.05; // Less would be printed as 0 m.
    for (const auto& [rule, metres] : refused) {
        if (metres < kLeastShown) continue;
        text += text.empty() ? "  refused  " : ", ";
        text += std::string(nameOf(rule)) + " " + metresText(metres);
    }
    return text.empty() ? text : text + "\n";
}

std::string summariseAsJson(const GraphDoc& graph) {
    const Counts counts(graph);
    JsonObject types;
    JsonObject moves;
    JsonObject metres;
    for (const auto& [name, count] : counts.types) types.add(name, count);
    for (const auto& [name, count] : counts.moves) moves.add(name, count);
    for (std::size_t bit = 0; bit < counts.metres.size(); ++bit)
        metres.add(kActionNames[bit], rounded(counts.metres[bit], 100));
    std::vector<std::string> bodies;
    bodies.reserve(graph.bodies.size());
    for (const BodyDoc& body : graph.bodies) bodies.push_back(body.id);
    const RawJson transitions = jsonLines(transitionsIn(graph), [](const TransitionUse& use) {
        return JsonObject()
            .add("from", use.from)
            .add("to", use.to)
            .add("move", nameOf(use.move))
            .add("direction", nameOf(use.direction))
            .add("links", use.links)
            .add("clip", use.clip->name);
    });
    return JsonObject(1)
               .add("level", graph.level.path)
               .add("anchors", graph.anchors.size())
               .add("types", types)
               .add("metres", metres)
               .add("links", graph.links.size())
               .add("moves", moves)
               .add("bodies", bodies)
               .add("transitions", orEmptyList(transitions))
               .text() +
           "\n";
}

std::string summarise(const Level& level) {
    std::string text = "  " + counted(level.faceCount(), "triangle") + ", from " + spelled(level.bounds.low) + " to " +
                       spelled(level.bounds.high) + " (m)\n";
    std::vector<std::size_t> faces(level.parts.size());
    for (const Group& group : level.groups)
        for (const std::uint32_t part : group.partOf) ++faces[part];
    for (std::size_t i = 0; i < level.parts.size(); ++i) {
        const Part& part = level.parts[i];
        if (part.isContext) continue;
        const LevelNode& node = level.nodes[part.node];
        text += "  '" + node.id + "': " + counted(faces[i], "triangle");
        text += ", mesh '" + part.mesh + "', material '" + part.material + "'";
        text += ", role " + std::string(kRoleNames[std::size_t(part.role)]);
        if (!part.marks.type.empty()) text += ", type " + part.marks.type;
        if (node.group) text += ", body '" + level.groups[node.group].body + "'";
        text += "\n";
    }
    for (const Marker& marker : level.markers) text += "  '" + marker.id + "': an anchor\n";
    return text;
}

std::vector<TransitionUse> transitionsIn(const GraphDoc& graph) {
    std::map<std::tuple<std::string, std::string, MoveKind, Direction>, std::size_t> counts;
    for (const LinkDoc& link : graph.links) {
        const AnchorDoc* from = link.from.empty() ? nullptr : graph.find(link.from);
        const AnchorDoc* to = link.to.empty() ? nullptr : graph.find(link.to);
        if (from && to && hasClip(link.move)) ++counts[{from->type, to->type, link.move, link.direction}];
    }
    std::vector<TransitionUse> uses;
    for (const auto& [key, count] : counts) {
        const auto& [from, to, move, direction] = key;
        uses.push_back({from, to, move, direction, count,
                        &graph.profile.clips[chooseClip(graph.profile, move, from, to, direction)]});
    }
    std::stable_sort(uses.begin(), uses.end(),
                     [](const TransitionUse& a, const TransitionUse& b) { return a.links > b.links; });
    return uses;
}

} // namespace piton
