#include "authoring/import/recipe.hpp"
#include "authoring/pipeline/bake_job.hpp"
#include "authoring/pipeline/depfile.hpp"
#include "cli/commands/commands.hpp"
#include "formats/text.hpp"

#include <charconv>
#include <set>

namespace piton {
namespace {

struct BakeCall : Call {
    std::vector<Path> levels;
    std::string output, cache, depfile, shard = "1/1";
    bool noWatch = false, check = false, prove = false;

    void declare(CLI::App& parser) {
        addList(parser, "LEVEL", "", levels, "Level files, or folders of them.")->required();
        addText(parser, "-o,--output", "FILE|DIR", output,
                "By default NAME.piton.json beside each level. A folder mirrors the subfolders.");
        addJobs(parser);
        addText(parser, "--cache", "DIR", cache, "Reuse bakes whose inputs have the same content.");
        addText(parser, "--depfile", "FILE", depfile, "List every input, for Make or Ninja.");
        parser.add_flag("--no-watch", noWatch, "With --depfile: the build itself notices a level's first edits file.");
        parser.add_flag("--check", check, "Write nothing; exit 1 if a graph differs from a fresh bake.");
        parser.add_flag("--prove", prove, "Play every move, and leave out those that fail.");
        addText(parser, "--shard", "K/N", shard, "Bake only the Kth of every N levels.");
        parser.add_flag("-q,--quiet", quiet, "Print no summary.");
        addImportFlags(parser);
    }
};

struct Batch {
    Depfile depfile;
    std::size_t baked = 0, cached = 0, stale = 0, broken = 0;
    std::set<Path> clearedFolders;
    std::vector<Path> inputs;
};

Path folderOf(const Path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

/// For --check: reports whether the graph on disk is the same as the fresh one.
bool checkIsUpToDate(const BakeCall& call, const Path& graph, const std::string& fresh) {
    std::string onDisk = std::filesystem::exists(graph) ? readFile(graph) : "";
    std::erase(onDisk, '\r'); // Git may have converted the line endings.
    call.out << graph.string();
    if (onDisk == fresh) {
        call.out << ": up to date\n";
        return true;
    }
    call.out << (onDisk.empty() ? ": missing. Bake it.\n" : ": stale. Bake it again.\n");
    return false;
}

/// To Make and Ninja, a listed file that is missing is always out of date. So the folder stands for an edits file that
/// is not there yet: adding a file changes the folder's time.
std::vector<Path> inputsToList(const BakeCall& call, const BakeJob& job, const BakeOutcome& outcome) {
    std::vector<Path> inputs = outcome.inputs;
    if (job.edits.empty() && !std::filesystem::exists(editsPathOf(job.level)) && !call.noWatch)
        inputs.push_back(folderOf(job.level));
    return inputs;
}

/// A folder that the build itself writes to is always out of date too. There the edits file is begun at once.
void beginEditsIfBuildIsBeside(const BakeCall& call, const BakeJob& job) {
    if (call.depfile.empty() || call.noWatch || call.check || !job.edits.empty()) return;
    std::error_code ignored;
    const auto isLevelsFolder = [&](const Path& folder) {
        return std::filesystem::equivalent(folder, folderOf(job.level), ignored);
    };
    const bool isBeside =
        isLevelsFolder(".") || isLevelsFolder(folderOf(job.graph)) || isLevelsFolder(folderOf(call.depfile));
    if (isBeside && std::filesystem::exists(job.level) && !std::filesystem::exists(editsPathOf(job.level)))
        writeFile(editsPathOf(job.level), writeEdits({}));
}

void bakeOne(const BakeCall& call, const BakeJob& job, Batch& batch) {
    beginEditsIfBuildIsBeside(call, job);
    const BakeOutcome outcome =
        runBake(job, {call.cache, call.prove, ProgressBar(call, job.level.filename().string()).progress});
    for (const std::string& warning : outcome.warnings)
        call.err << job.level.string() << ": warning: " << warning << "\n";
    batch.inputs.insert(batch.inputs.end(), outcome.inputs.begin(), outcome.inputs.end());
    if (!call.depfile.empty()) batch.depfile.addRule(job.graph, inputsToList(call, job, outcome));
    if (call.check) {
        if (!checkIsUpToDate(call, job.graph, outcome.graph)) ++batch.stale;
    } else {
        outputOf(call.output, "--output", outcome.inputs); // Throws if the output would replace an input.
        if (batch.clearedFolders.insert(job.graph.parent_path()).second) clearAbandonedFiles(job.graph.parent_path());
        writeFile(job.graph, outcome.graph);
        if (!call.quiet)
            call.out << job.level.string() << " -> " << job.graph.string() << (outcome.cached ? " (cached)\n" : "\n")
                     << outcome.summary;
    }
    ++batch.baked;
    if (outcome.cached) ++batch.cached;
}

/// "2/5" keeps every fifth job, from the second on.
void keepShard(const BakeCall& call, std::vector<BakeJob>& jobs) {
    const std::string shard = call.shard;
    const char* const end = shard.data() + shard.size();
    std::uint32_t own = 0;
    std::uint32_t count = 0;
    const char* const slash = std::from_chars(shard.data(), end, own).ptr;
    if (*slash != '/' || std::from_chars(slash + 1, end, count).ptr != end || own < 1 || own > count)
        throw std::invalid_argument("--shard: '" + shard +
                                    "' should be K/N, whole numbers with K from 1 to N, such as 2/5.");
    std::vector<BakeJob> kept;
    for (std::size_t i = own - 1; i < jobs.size(); i += count) kept.push_back(jobs[i]);
    jobs = kept;
}

int runBakeCommand(const BakeCall& call) {
    const auto threads = limitThreads(call);
    std::vector<BakeJob> jobs = planBatch(call.levels, call.output, call.edits, call.importFlags());
    keepShard(call, jobs);
    if (jobs.empty() && !call.quiet) call.out << "The shard " << call.shard << " has no levels.\n";
    Batch batch{Depfile(call.depfile)};
    for (const BakeJob& job : jobs) {
        batch.inputs.insert(batch.inputs.end(), {job.level, editsPathOf(job.level), job.graph});
        try {
            bakeOne(call, job, batch);
        } catch (const std::exception& error) {
            const bool namesLevel = std::string_view(error.what()).starts_with(job.level.string());
            call.err << "piton: " << (namesLevel ? "" : job.level.string() + ": ") << error.what() << "\n";
            ++batch.broken;
        }
    }
    if (!call.depfile.empty() && batch.baked > 0) {
        clearAbandonedFiles(outputOf(call.depfile, "--depfile", batch.inputs).parent_path());
        batch.depfile.write();
    }
    if (jobs.size() > 1 && !call.quiet)
        call.out << counted(jobs.size(), "graph") << ": " << batch.baked << (call.check ? " checked (" : " baked (")
                 << batch.cached << " from the cache), " << (call.check ? std::to_string(batch.stale) + " stale, " : "")
                 << batch.broken << " failed\n";
    if (batch.broken > 0) return kCannotRun;
    return batch.stale > 0 ? kAnswerIsNo : kFine;
}

} // namespace

Command bakeCommand() {
    return commandOf("bake", "Find what can be climbed in levels, and write their graphs.", runBakeCommand);
}

} // namespace piton
