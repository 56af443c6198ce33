#include "authoring/pipeline/export.hpp"

#include "authoring/edits/edited_bake.hpp"
#include "authoring/pipeline/glb_writer.hpp"
#include "authoring/render/sketch.hpp"
#include "formats/text.hpp"
#include "runtime/ai/offers.hpp"
#include "runtime/profile/move_kinds.hpp"

namespace piton {
namespace {

std::string joined(std::span<const std::string> words) {
    std::string text;
    for (const std::string& word : words) {
        if (!text.empty()) text += ",";
        text += word;
    }
    return text;
}

/// A property for each key, as an artist would write them. Data that is not a JSON object is added whole.
void addData(JsonObject& extras, const std::string& data) {
    if (data.empty()) return;
    const JsonFile file(data, "data");
    if (!file.root().isObject()) {
        extras.add("data", RawJson{data});
        return;
    }
    for (const auto& [key, value] : file.root().members())
        extras.add("piton_data_" + std::string(key), value.isText() ? value.text() : value.dump());
}

struct Connection {
    Vec3 start;
    Vec3 end;
    std::string_view move;
    std::vector<std::string_view> anchors;
};

/// For each link from the ground to an anchor, a breadth-first search over the links for ground at the other end of the
/// climb: a mantle onto a top, or for a climb that starts by lowering, a way off at the bottom.
void addClimbs(std::vector<Connection>& all, const Env& env, const Tile& tile) {
    constexpr std::size_t kMostAnchors = 64;
    const GraphTables& graph = tile.graph.tables();
    for (const cooked::Link& entry : graph.links) {
        const auto first = entry.from == kGround ? offerOfLink(env, 0, entry, entry.at) : std::nullopt;
        if (!first) continue;
        // Each place, with the index of the one that it was reached from.
        std::vector<std::pair<RoutePlace, std::size_t>> seen{{first->to, 0}};
        std::optional<Vec3> end;
        std::size_t last = 0;
        for (; last < std::min(seen.size(), kMostAnchors) && !end; ++last) {
            const RoutePlace here = seen[last].first;
            const auto anchor = place(env, here.anchor);
            if (!anchor) continue;
            const bool goesDown = first->move == MoveKind::Lower;
            if (!goesDown && (anchor->record().actions & (kMantle | kClimbOver)))
                if (const auto top = offerOfAction(env, *anchor, kMantle, here.along, false)) end = top->to.point;
            for (const cooked::Link& link : slice(graph.links, anchor->record().links)) {
                if (bool(link.fromReversed) != here.reversed) continue;
                const double along =
                    link.to == kGround ? link.at : std::clamp<double>(here.along, link.begin, link.end);
                const auto next = offerOfLink(env, 0, link, along);
                if (!next) continue;
                const auto isNext = [&](const auto& known) { return known.first.anchor == next->to.anchor; };
                if (link.to == kGround) {
                    const bool exitsDown = !getsOverLip(next->move);
                    if (!end && exitsDown == goesDown) end = next->to.point;
                } else if (std::none_of(seen.begin(), seen.end(), isNext)) {
                    seen.emplace_back(next->to, last);
                }
            }
        }
        if (!end) continue;
        Connection& connection = all.emplace_back(Connection{first->from.point, *end, "climb", {}});
        for (std::size_t i = last - 1;; i = seen[i].second) {
            connection.anchors.insert(connection.anchors.begin(), tile.graph.anchor(seen[i].first.anchor.index).id);
            if (i == 0) break;
        }
    }
}

} // namespace

Affine toModellerSpace(const Path& level, const ImportSettings& settings) {
    const std::string extension = lowerCase(level.extension().string());
    const bool mayStateAxes = extension == ".fbx" || extension == ".dae";
    const Model model = mayStateAxes && settings.up == UpAxis::Z ? readModel(level) : Model{};
    const Affine toFile = rootOf(model, settings).inverted();
    // A modelling tool imports PLY and STL unchanged, with Z up. It rotates the other formats just as it does a GLB.
    return extension == ".ply" || extension == ".stl" ? kFromZUp * toFile : model.axes * toFile;
}

std::string anchorsAsGlb(const GraphDoc& graph, const Affine& fromLevel) {
    GlbWriter glb;
    for (const AnchorDoc& anchor : graph.anchors) {
        const Curve curve = curveInLevel(graph, anchor);
        const Transform pose{
            fromLevel.point(curve.points.front()),
            lookRotation(unit(fromLevel.direction(-heading(curve.normals.front()))), unit(fromLevel.y))};
        const auto inNode = [&](const Vec3& point) { return narrowed(pose.toLocal(fromLevel.point(point))); };
        const std::vector<cooked::Knot> knots = flatten(curve);
        std::vector<Float3> ends;
        for (std::size_t i = 1; i < knots.size(); ++i)
            ends.insert(ends.end(), {inNode(knots[i - 1].point), inNode(knots[i].point)});
        const std::vector<std::string_view> actions = actionNames(anchor.actions);
        // Lists are joined with commas, since Blender shows a list of strings badly as a custom property. The names are
        // those that the importer reads.
        JsonObject extras;
        JsonObject node;
        extras.add("piton_type", anchor.type)
            .add("piton_actions", joined(std::vector<std::string>(actions.begin(), actions.end())))
            .addAny("piton_tags", joined(anchor.tags));
        extras.addAny("body", anchor.body).addAny("height", anchor.height).addAny("depth", anchor.depth);
        extras.add("colour", anchorStyles()[styleOf(anchor, graph.profile)].colour);
        addData(extras, anchor.data);
        node.add("name", anchor.id)
            .add("translation", pose.position)
            .add("rotation", pose.rotation)
            .add("extras", extras);
        if (!ends.empty()) node.add("mesh", glb.addMesh(anchor.id, GlbWriter::kLines, ends));
        glb.addRoot(node);
    }
    return glb.bytes();
}

std::string collisionAsGlb(const Level& level) {
    GlbWriter glb;
    for (const Group& group : level.groups) glb.addGroup(level, group);
    return glb.bytes();
}

std::string offMeshLinks(const Tile& tile) {
    Scene scene;
    scene.add(tile.graph);
    const Context context{tile.terrain->worlds.front(), tile.graph.profile(), &scene};
    const Env env(context);
    std::vector<Connection> all;
    for (std::uint32_t i = 0; i < tile.graph.anchorCount(); ++i) {
        const auto anchor = place(env, {0, i});
        if (!anchor) continue;
        const int count = int(anchor->length() / (2 * env.tuning.bake.linkSpacing)) + 1;
        for (int sample = 0; sample < count; ++sample)
            for (const Actions action : {kVault, kMantle, kClimbOver}) {
                if (!(anchor->record().actions & action)) continue;
                const double along = anchor->length() * (sample + 0.5) / count;
                if (const auto offer = offerOfAction(env, *anchor, action, along, true))
                    all.push_back(
                        {offer->from.point, offer->to.point, actionNames(action)[0], {tile.graph.anchor(i).id}});
            }
    }
    addClimbs(all, env, tile);
    constexpr double kMillimetres = 1e3;
    const RawJson lines = jsonLines(all, [&](const Connection& c) {
        return JsonObject(JsonObject()
                              .add("start", rounded(c.start, kMillimetres))
                              .add("end", rounded(c.end, kMillimetres))
                              .add("radius", 2 * env.tuning.body.radius)
                              .add("bidirectional", false)
                              .add("move", c.move)
                              .add("anchors", c.anchors));
    });
    return fileHeader("offmesh").add("connections", orEmptyList(lines)).text() + "\n";
}

} // namespace piton
