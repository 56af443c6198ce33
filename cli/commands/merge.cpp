#include "cli/commands/commands.hpp"
#include "formats/edits_merge.hpp"

namespace piton {
namespace {

/// Git gives an empty base for a file that both sides have added.
Edits editsIn(const std::string& text, const Path& path) {
    return text.empty() ? Edits{} : readEdits(JsonFile(text, path.string()));
}

int runMerge(const Call& call) {
    const Path base = call.text("BASE");
    const Path ours = call.text("OURS");
    const Path theirs = call.text("THEIRS");
    const std::string ourText = readFile(ours);
    const std::string theirText = readFile(theirs);
    const MergedEdits merged =
        mergeEdits(editsIn(readFile(base), base), editsIn(ourText, ours), editsIn(theirText, theirs));
    writeFile(ours, writeEditsKeepingComments(merged.edits, ourText, theirText), Durability::HandWork);
    for (const std::string& conflict : merged.conflicts)
        call.err << call.text("--name", ours.string()) << ": conflict: " << conflict << "\n";
    return merged.conflicts.empty() ? kFine : kAnswerIsNo;
}

} // namespace

Command mergeCommand() {
    return {"merge",
            "Merge two versions of an edits file, entry by entry. It serves as a merge driver for git.",
            {{"BASE", "", "The version that both began from.", true},
             {"OURS", "", "One version. The result is written here.", true},
             {"THEIRS", "", "The other version.", true},
             {"--name", "FILE", "What messages call the file."}},
            runMerge};
}

} // namespace piton
