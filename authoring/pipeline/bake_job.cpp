#include "authoring/pipeline/bake_job.hpp"

#include "authoring/bake/winding.hpp"
#include "authoring/edits/edited_bake.hpp"
#include "authoring/pipeline/cache.hpp"
#include "authoring/pipeline/summary.hpp"
#include "authoring/routes/proof.hpp"
#include "authoring/validate/checks.hpp"

namespace piton {
namespace {

BakeOutcome bakeAfresh(const BakeJob& job, Recipe recipe, const Profile& profile, const BakeJobOptions& options) {
    BakeOutcome outcome{.inputs = recipe.inputs()};
    if (options.progress.report) options.progress.report("importing", 0);
    const auto terrain = std::make_shared<const Terrain>(loadLevel(recipe, profile, {}, &outcome.inputs));
    const Survey survey = surveyLevel(*terrain, profile, onAllCores(options.progress));
    GraphDoc graph = completeGraph(survey, *terrain, profile, recipe.edits, options.progress);
    graph.level = recordOf(recipe, terrain->level, profile, job.graph);

    outcome.warnings = terrain->level.warnings;
    if (survey.isInsideOut) outcome.warnings.push_back(std::string(kInsideOut) + ".");
    if (options.prove)
        for (const std::string& note : dropUnproven(graph, terrain, options.progress)) outcome.warnings.push_back(note);
    for (const Orphan& orphan : graph.orphans) outcome.warnings.push_back(orphan.message + ". The edit is kept.");
    for (const AnchorDoc& stored : graph.anchors) {
        if (!stored.placed) continue;
        AnchorDoc anchor = stored;
        anchor.curve = curveInLevel(graph, anchor);
        for (const Finding& finding : checkAnchor(anchor, *terrain->worldOf(anchor.body), profile))
            outcome.warnings.push_back(finding.message + ".");
    }
    outcome.summary = summarise(graph) + summariseRefusals(survey.refused);
    outcome.graph = writeOnAllCores(graph);
    std::sort(outcome.inputs.begin(), outcome.inputs.end());
    outcome.inputs.erase(std::unique(outcome.inputs.begin(), outcome.inputs.end()), outcome.inputs.end());
    return outcome;
}

BakeOutcome bakeCached(const BakeJob& job, const Recipe& recipe, const Profile& profile,
                       const BakeJobOptions& options) {
    const CacheEntry entry(options.cache, job, recipe, profile, options.prove);
    if (auto outcome = entry.load()) return std::move(*outcome);
    BakeOutcome outcome = bakeAfresh(job, recipe, profile, options);
    entry.store(outcome);
    return outcome;
}

} // namespace

BakeOutcome runBake(const BakeJob& job, const BakeJobOptions& options) {
    Recipe recipe = loadRecipe(job.level, job.edits, job.flags);
    const Profile profile = recipe.loadProfile();
    BakeOutcome outcome =
        options.cache.empty() ? bakeAfresh(job, recipe, profile, options) : bakeCached(job, recipe, profile, options);
    // These warnings are not cached, since invalid edits are not part of the cache's key.
    for (const InvalidEdit& invalid : invalidEdits(recipe.edits))
        outcome.warnings.push_back(recipe.editsPath.string() + ": line " + std::to_string(invalid.line) + ": " +
                                   invalid.message + (invalid.isApplied ? "" : " The entry is set aside, and kept."));
    return outcome;
}

} // namespace piton
