#include "authoring/pipeline/diff.hpp"

#include "cli/commands/commands.hpp"

namespace piton {
namespace {

struct DiffCall : Call {
    std::string older, newer;

    void declare(CLI::App& parser) {
        addText(parser, "OLD", "", older, "A graph.")->required();
        addText(parser, "NEW", "", newer, "Another.")->required();
        addFormat(parser);
    }
};

int runDiff(const DiffCall& call) {
    const std::vector<Difference> differences = diffGraphs(loadGraphDoc(call.older), loadGraphDoc(call.newer));
    const auto asJson = [](const Difference& d) {
        return JsonObject(
            JsonObject().add("change", d.change).add("kind", d.kind).add("id", d.id).addAny("detail", d.detail));
    };
    if (call.wantsJson())
        call.out << JsonObject(1).add("differences", orEmptyList(jsonLines(differences, asJson))).text() << "\n";
    else
        for (const Difference& d : differences)
            call.out << d.change << ' ' << d.kind << ' ' << d.id << (d.detail.empty() ? "" : ": ") << d.detail << "\n";
    return differences.empty() ? kFine : kAnswerIsNo;
}

} // namespace

Command diffCommand() {
    return commandOf("diff", "List the anchors and links that were added, removed, moved or changed.", runDiff);
}

} // namespace piton
