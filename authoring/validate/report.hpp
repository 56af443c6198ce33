// Reports of findings, for people and for CI servers.
#pragma once
#include "authoring/routes/played.hpp"
#include "authoring/validate/finding.hpp"
#include "piton/explore.hpp"

#include <map>

namespace piton {

struct Report {
    std::vector<Path> graphs;
    std::vector<Finding> findings;
    std::optional<Played> played;
    std::optional<ExploreStats> explored;
    std::size_t accepted = 0; ///< How many findings were left out because the baseline lists them.
};

std::string reportAsText(const Report& report);
std::string reportAsJson(const Report& report);
std::string reportAsSarif(const Report& report);
std::string reportAsJunit(const Report& report);

/// The user's changes to the default severities.
struct Policy {
    std::map<Code, Severity> severities;
    bool warningsAreErrors = false;
};
void applyPolicy(Report& report, const Policy& policy);

/// A baseline lists accepted findings by graph, code and place, so it outlives changes of wording, ids and line
/// numbers.
std::string writeBaseline(const Report& report, const Path& file);
/// Removes from the report the findings that the baseline lists.
void applyBaseline(Report& report, const Path& file);

} // namespace piton
