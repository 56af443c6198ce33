#include "authoring/validate/explain.hpp"

#include "authoring/simulate/trace.hpp"
#include "cli/commands/commands.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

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

int runExplain(const Call& call) {
    const Vec3 point = call.point("--at").value_or(Vec3{});
    const double reach = call.number("--within", 0.01, 100).value_or(2);
    const auto explanation = explainAt(loadTile(call.text("GRAPH"), call.text("--level")), point, reach);
    if (wantsJson(call))
        call.out << asJson(explanation.value_or(Explanation{}), explanation.has_value());
    else
        call.out << (explanation ? describe(*explanation) : "no edge within " + formatNumber(reach) + " m\n");
    return explanation ? kFine : kAnswerIsNo;
}

} // namespace

Command explainCommand() {
    return {"explain",
            "Say what can be done at the nearest edge, and why not the rest.",
            {graphOption(),
             {"--at", "X,Y,Z", "A place in the level, with its bodies at rest.", true},
             {"--within", "M", "How far to look; 2 by default."},
             jsonOption(),
             levelOption()},
            runExplain};
}

} // namespace piton
