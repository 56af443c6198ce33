#include "authoring/pipeline/diff.hpp"

#include "cli/commands/commands.hpp"

namespace piton {
namespace {

int runDiff(const Call& call) {
    const std::vector<Difference> differences =
        diffGraphs(loadGraphDoc(call.text("OLD")), loadGraphDoc(call.text("NEW")));
    const auto asJson = [](const Difference& d) {
        return JsonObject(
            JsonObject().add("change", d.change).add("kind", d.kind).add("id", d.id).addAny("detail", d.detail));
    };
    if (wantsJson(call))
        call.out << JsonObject(1).add("differences", orEmptyList(jsonLines(differences, asJson))).text() << "\n";
    else
        for (const Difference& d : differences)
            call.out << d.change << ' ' << d.kind << ' ' << d.id << (d.detail.empty() ? "" : ": ") << d.detail << "\n";
    return differences.empty() ? kFine : kAnswerIsNo;
}

} // namespace

Command diffCommand() {
    return {"diff",
            "List the anchors and links that were added, removed, moved or changed.",
            {{"OLD", "", "A graph.", true}, {"NEW", "", "Another.", true}, jsonOption()},
            runDiff};
}

} // namespace piton
