#include "cli/commands/commands.hpp"
#include "formats/edits_merge.hpp"

namespace piton {
namespace {

struct MergeCall : Call {
    std::string base, ours, theirs, name;

    void declare(CLI::App& parser) {
        addText(parser, "BASE", "", base, "The version that both began from.")->required();
        addText(parser, "OURS", "", ours, "One version. The result is written here.")->required();
        addText(parser, "THEIRS", "", theirs, "The other version.")->required();
        addText(parser, "--name", "FILE", name, "What messages call the file.");
    }
};

/// Git gives an empty base for a file that both sides have added.
Edits editsIn(const std::string& text, const Path& path) {
    return text.empty() ? Edits{} : readEdits(JsonFile(text, path.string()));
}

int runMerge(const MergeCall& call) {
    const Path base = call.base;
    const Path ours = call.ours;
    const Path theirs = call.theirs;
    const std::string ourText = readFile(ours);
    const std::string theirText = readFile(theirs);
    const MergedEdits merged =
        mergeEdits(editsIn(readFile(base), base), editsIn(ourText, ours), editsIn(theirText, theirs));
    writeFile(ours, writeEditsKeepingComments(merged.edits, ourText, theirText), Durability::HandWork);
    for (const std::string& conflict : merged.conflicts)
        call.err << orElse(call.name, ours.string()) << ": conflict: " << conflict << "\n";
    return merged.conflicts.empty() ? kFine : kAnswerIsNo;
}

} // namespace

Command mergeCommand() {
    return commandOf(
        "merge", "Merge two versions of an edits file, entry by entry. It serves as a merge driver for git.", runMerge);
}

} // namespace piton
