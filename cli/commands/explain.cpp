#include "authoring/validate/explain.hpp"

#include "authoring/simulate/trace.hpp"
#include "cli/commands/commands.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

struct ExplainCall : Call {
    std::string graph;
    std::optional<Vec3> at;
    std::optional<double> within;

    void declare(CLI::App& parser) {
        addText(parser, "GRAPH", "", graph, kGraphHelp)->required();
        addPoint(parser, "--at", at, "A place in the level, with its bodies at rest.")->required();
        addNumber(parser, "--within", "M", within, 0.01, 100, "How far to look; 2 by default.");
        addFormat(parser);
        addLevel(parser);
    }
};

std::string asJson(const Explanation& e, bool found) {
    JsonObject json(1);
    if (found)
        json.add("at", rounded(e.point))
            .add("normal", rounded(e.normal))
            .addAny("anchor", e.anchor)
            .addAny("type", e.type);
    const RawJson refusals = jsonLines(e.refusals, [](const auto& entry) {
        return JsonObject(JsonObject().add("action", entry.first).addMembers(toJson(entry.second)));
    });
    return json.add("actions", actionNames(e.actions)).add("refusals", orEmptyList(refusals)).text() + "\n";
}

int runExplain(const ExplainCall& call) {
    const Vec3 point = call.at.value_or(Vec3{});
    const double reach = call.within.value_or(2);
    const auto explanation = explainAt(loadTile(call.graph, call.level), point, reach);
    if (call.wantsJson())
        call.out << asJson(explanation.value_or(Explanation{}), explanation.has_value());
    else
        call.out << (explanation ? describe(*explanation) : "no edge within " + formatNumber(reach) + " m\n");
    return explanation ? kFine : kAnswerIsNo;
}

} // namespace

Command explainCommand() {
    return commandOf("explain", "Say what can be done at the nearest edge, and why not the rest.", runExplain);
}

} // namespace piton
