// Findings for people and for CI servers.
#pragma once
#include "authoring/routes/played.hpp"
#include "authoring/validate/finding.hpp"

#include <map>

namespace piton {

struct Report {
    std::vector<Path> graphs;
    std::vector<Finding> findings;
    std::optional<Played> played;
    std::size_t accepted = 0; ///< Left out, because the baseline has them.
};

std::string reportAsText(const Report& report);
std::string reportAsJson(const Report& report);
std::string reportAsSarif(const Report& report);
std::string reportAsJunit(const Report& report);

struct Policy {
    std::map<Code, Severity> severities;
    bool warningsAreErrors = false;
};
void applyPolicy(Report& report, const Policy& policy);

/// A baseline lists accepted findings by graph, code and place, so it outlives changes of wording, ids and line
/// numbers.
std::string writeBaseline(const Report& report, const Path& file);
void applyBaseline(Report& report, const Path& file);

} // namespace piton
