#include "authoring/pipeline/batch.hpp"

#include "authoring/import/recipe.hpp"
#include "formats/project_file.hpp"
#include "formats/text.hpp"

#include <set>

namespace piton {
namespace {

namespace fs = std::filesystem;

std::vector<Path> filesUnder(const Path& folder, bool (*isWanted)(const Path&)) {
    std::vector<Path> files;
    for (auto entry = fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied);
         entry != fs::recursive_directory_iterator(); ++entry) {
        // Hidden folders are tools' caches, and hidden files what macOS leaves on shared drives.
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (!entry->is_directory() && isWanted(entry->path()))
            files.push_back(entry->path());
    }
    std::sort(files.begin(), files.end());
    return files;
}

std::vector<Path> levelsUnder(const Path& folder) {
    std::vector<Path> levels = filesUnder(folder, isLevelFile);
    if (levels.empty()) throw FileError(folder.string() + ": holds no level. Piton reads " + levelExtensions() + ".");
    return levels;
}

bool isGraphFile(const Path& path) {
    return lowerCase(path.filename().string()).ends_with(".piton.json");
}

/// Empty if the project cannot be read. The level's own job then fails with the reason, and the batch goes on.
std::map<std::string, std::string> profilesOf(const Path& level, const Path& project) try {
    return readProject(JsonFile(project)).settingsFor(relativeTo(project, level)).profiles;
} catch (const FileError&) {
    return {};
}

/// Adds the job, and one more for each extra profile that the level's project lists for it.
void addJobs(std::vector<BakeJob>& jobs, const BakeJob& job, bool withProfiles) {
    jobs.push_back(job);
    const Path project = withProfiles && job.flags.profile.empty() ? findProject(job.level) : Path();
    if (project.empty()) return;
    for (const auto& [name, profile] : profilesOf(job.level, project)) {
        BakeJob& more = jobs.emplace_back(job);
        more.graph.replace_filename(job.level.stem().string() + "." + name + ".piton.json");
        more.flags.profile = resolvedFrom(project, profile).string();
    }
}

/// A canonical path, for telling whether two paths are one file. A pipe, which /dev/stdout may be, has none and keeps
/// the path as given.
Path identityOf(const Path& path) {
    std::error_code error;
    const Path real = fs::weakly_canonical(fs::absolute(path), error);
    return error ? path : real;
}

/// Throws if a job would overwrite its own input, or another job's graph.
void requireSafeOutputs(std::span<const BakeJob> jobs) {
    std::map<Path, const BakeJob*> outputs;
    for (const BakeJob& job : jobs) {
        for (const Path& input : {job.edits, editsPathOf(job.level), Path(job.flags.profile)})
            if (!input.empty() && identityOf(input) == identityOf(job.graph))
                throw FileError(job.graph.string() +
                                ": that is an input of this bake. Give the graph a name that ends in .piton.json.");
        if (const auto [other, isNew] = outputs.emplace(identityOf(job.graph), &job); !isNew)
            throw FileError(job.graph.string() + ": both " + other->second->level.string() + " and " +
                            job.level.string() + " would be baked to it. Rename one, or bake them with -o apart.");
    }
}

} // namespace

std::vector<BakeJob> planBatch(std::span<const Path> inputs, const Path& output, const Path& edits,
                               const ImportSettings& flags) {
    const bool isOneLevel = inputs.size() == 1 && !fs::is_directory(inputs[0]);
    const bool namesFile = !output.empty() && !fs::is_directory(output) &&
                           (lowerCase(output.extension().string()) == ".json" ||
                            (isOneLevel && (output.has_extension() || fs::exists(output))));
    if (isLevelFile(output))
        throw FileError(output.string() +
                        ": that is the name of a level. Give the graph a name that ends in .piton.json.");
    std::vector<BakeJob> jobs;
    for (const Path& input : inputs)
        for (const Path& level : fs::is_directory(input) ? levelsUnder(input) : std::vector{input}) {
            const Path mirrored = output / (level == input ? level.filename() : level.lexically_relative(input));
            addJobs(jobs, {level, namesFile ? output : graphPathOf(output.empty() ? level : mirrored), edits, flags},
                    !namesFile);
        }
    if (!edits.empty() && !isOneLevel)
        throw FileError(edits.string() +
                        ": --edits is for one level. Put each level's edits beside it, as NAME.edits.json.");
    // A list of changed files may name a level twice, or a level and its folder.
    std::set<std::pair<Path, Path>> seen;
    std::erase_if(
        jobs, [&](const BakeJob& job) { return !seen.emplace(identityOf(job.level), identityOf(job.graph)).second; });
    requireSafeOutputs(jobs);
    return jobs;
}

std::vector<Path> graphsAmong(std::span<const Path> inputs) {
    std::vector<Path> graphs;
    std::set<Path> seen;
    for (const Path& input : inputs) {
        const std::vector<Path> found = fs::is_directory(input) ? filesUnder(input, isGraphFile) : std::vector{input};
        if (found.empty()) throw FileError(input.string() + ": holds no .piton.json file. Bake its levels first.");
        for (const Path& graph : found)
            if (seen.insert(identityOf(graph)).second) graphs.push_back(graph);
    }
    return graphs;
}

} // namespace piton
