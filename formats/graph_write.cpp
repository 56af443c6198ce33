#include "formats/graph_file.hpp"

namespace piton {
namespace {

JsonObject surfaceJson(const SurfaceDoc& surface) {
    std::vector<Vec3> corners;
    for (const Triangle& t : surface.triangles) corners.insert(corners.end(), {t.a, t.b, t.c});
    const auto patchJson = [](const SurfacePatch& patch) {
        return JsonObject().add("centre", patch.centre).add("size", patch.size).add("normal", patch.normal);
    };
    return JsonObject()
        .add("id", surface.id)
        .addAny("body", surface.body)
        .add("climbable", surface.climbable)
        .add("triangles", corners)
        .addAny("patches", jsonLines(surface.patches, patchJson, 3));
}

JsonObject blockedJson(const BlockedLip& lip) {
    JsonObject json;
    json.addAny("body", lip.body);
    addCurve(json, lip.curve);
    return json;
}

JsonObject volumeJson(const NoClimbBox& box) {
    return JsonObject()
        .addAny("id", box.id)
        .addAny("body", box.body)
        .add("centre", box.centre)
        .add("size", box.size)
        .addAny("yaw", box.yaw)
        .addAny("sparesAnchors", box.sparesAnchors);
}

template <class Item>
RawJson linesOf(const std::vector<Item>& items, const ForEach& forEach) {
    constexpr std::size_t kLinesInBatch = 256;
    std::vector<RawJson> batches((items.size() + kLinesInBatch - 1) / kLinesInBatch);
    forEach(batches.size(), [&](std::size_t batch) {
        std::string lines;
        for (std::size_t i = batch * kLinesInBatch; i < std::min(items.size(), (batch + 1) * kLinesInBatch); ++i) {
            if (!lines.empty()) lines += ",\n  ";
            toJson(items[i]).appendTo(lines);
        }
        batches[batch].text = std::move(lines);
    });
    return orEmptyList(jsonLines(batches, std::identity()));
}

} // namespace

std::vector<std::string_view> actionNames(Actions actions) {
    std::vector<std::string_view> names;
    for (std::size_t bit = 0; bit < kActionNames.size(); ++bit)
        if (actions >> bit & 1) names.push_back(kActionNames[bit]);
    return names;
}

JsonObject toJson(const LevelRecord& level) {
    JsonObject json;
    JsonObject flags;
    json.add("path", level.path).addAny("edits", level.edits);
    addImportSettings(json, level.settings);
    addImportSettings(flags, level.flags);
    return json.addAny("flags", flags)
        .addAny("hashes", JsonObject()
                              .addAny("geometry", level.geometryHash)
                              .addAny("edits", level.editsHash)
                              .addAny("profile", level.profileHash));
}

JsonObject toJson(const AnchorDoc& a) {
    JsonObject json;
    json.add("id", a.id)
        .add("type", a.type)
        .add("shape", kShapeNames[std::size_t(a.curve.shape())])
        .add("actions", actionNames(a.actions))
        .addAny("body", a.body);
    addCurve(json, a.curve);
    json.addAny("length", rounded(flatten(a.curve).back().along, 100))
        .addAny("height", a.height)
        .addAny("depth", a.depth);
    json.addAny("locked", a.locked)
        .addAny("placed", a.placed)
        .addAny("tags", a.tags)
        .addAny("data", RawJson{a.data})
        .addAny("profile", toJson(a.overrides));
    return json;
}

JsonObject toJson(const LinkDoc& l) {
    JsonObject json;
    json.addAny("from", l.from).addAny("to", l.to).add("move", nameOf(l.move));
    if (l.direction != Direction::Any) json.add("direction", nameOf(l.direction));
    json.addAny("fromReversed", l.fromReversed)
        .addAny("toReversed", l.toReversed)
        .addAny("reach", l.reach)
        .addAny("rise", l.rise);
    json.add("span", std::vector{l.begin, l.end});
    if (l.at != l.begin) json.add("at", l.at);
    if (!l.from.empty() && !l.to.empty()) json.add("arrive", std::vector{l.arriveBegin, l.arriveEnd});
    json.addAny("ground", l.ground).addAny("placed", l.placed).addAny("profile", toJson(l.overrides));
    return json;
}

std::string writeGraph(const GraphDoc& graph) {
    return writeGraph(graph, [](std::size_t count, const std::function<void(std::size_t)>& work) {
        for (std::size_t i = 0; i < count; ++i) work(i);
    });
}

std::string writeGraph(const GraphDoc& g, const ForEach& forEach) {
    JsonObject json = fileHeader("graph", g.version());
    json.add("level", toJson(g.level)).add("profile", toJson(g.profile, 2));
    json.add("bodies", orEmptyList(jsonLines(g.bodies, [](const BodyDoc& b) {
                 return JsonObject().add("id", b.id).add("position", b.rest.position).add("rotation", b.rest.rotation);
             })));
    json.add("anchors", linesOf(g.anchors, forEach)).add("links", linesOf(g.links, forEach));
    json.addAny("forbidden", jsonLines(g.forbidden, [](const auto& pair) {
                    return JsonObject().add("from", pair.first).add("to", pair.second);
                }));
    json.addAny("blocked", jsonLines(g.blocked, blockedJson))
        .addAny("volumes", jsonLines(g.volumes, volumeJson))
        .addAny("surfaces", jsonLines(g.surfaces, surfaceJson));
    json.addAny(
        "orphans", jsonLines(g.orphans, [](const Orphan& o) {
            return JsonObject().add("list", o.list).add("index", o.index).add("message", o.message).addAny("at", o.at);
        }));
    return json.text() + '\n';
}

} // namespace piton
