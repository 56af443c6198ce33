// Severities and baselines: which findings are reported, and how seriously.
#include "authoring/validate/report.hpp"
#include "formats/json/reader.hpp"
#include "formats/json/writer.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

/// An accepted finding may move this many metres, as when its wall is nudged.
constexpr double kSameFinding = 0.5;

bool isAboutStaleGraph(Code code) {
    return code == Code::StaleLevel || code == Code::StaleEdits || code == Code::StaleProfile;
}

} // namespace

void applyPolicy(Report& report, const Policy& policy) {
    for (Finding& finding : report.findings) {
        if (const auto chosen = policy.severities.find(finding.code); chosen != policy.severities.end())
            finding.severity = chosen->second;
        if (policy.warningsAreErrors && finding.severity == Severity::Warning) finding.severity = Severity::Error;
    }
    std::erase_if(report.findings, [](const Finding& finding) { return finding.severity == Severity::Off; });
}

std::string writeBaseline(const Report& report, const Path& file) {
    std::vector<Finding> kept = report.findings;
    // To accept that a graph is stale would accept every later change to its level.
    std::erase_if(kept, [](const Finding& f) { return f.severity == Severity::Note || isAboutStaleGraph(f.code); });
    const RawJson lines = jsonLines(kept, [&](const Finding& f) {
        JsonObject json;
        json.add("graph", validUtf8(relativeTo(file, f.graph))).add("code", infoOf(f.code).name);
        if (f.at) json.add("at", rounded(*f.at, 100));
        return JsonObject(json.add("message", validUtf8(f.message)));
    });
    return fileHeader("baseline").add("accepted", orEmptyList(lines)).text() + "\n";
}

void applyBaseline(Report& report, const Path& file) {
    const JsonFile baseline(file);
    const Json root = baseline.rootAs("baseline");
    root.allowOnly({"format", "version", "accepted"});
    std::vector<std::string_view> codes;
    for (const CodeInfo& info : findingCatalogue()) codes.push_back(info.name);
    std::map<Path, std::string> names;
    for (const Path& graph : report.graphs) names[graph] = validUtf8(relativeTo(file, graph));
    for (const Json& entry : root.items("accepted")) {
        entry.allowOnly({"graph", "code", "at", "message"});
        const auto code = Code(entry["code"].choice(codes));
        const std::string graph = entry.textOr("graph");
        const std::string message = entry.textOr("message");
        const auto at = entry.vectorAt("at");
        // Each entry accepts one finding, the nearest, so a new one beside an old one still shows.
        auto best = report.findings.end();
        double nearest = kSameFinding;
        for (auto f = report.findings.begin(); f != report.findings.end(); ++f) {
            if (f->code != code || (!graph.empty() && names[f->graph] != graph)) continue;
            // An entry with a position is matched by that, and one without by its message.
            double gap = kSameFinding;
            if (at && f->at) gap = distance(*at, *f->at);
            if (!at && f->message == message) gap = 0;
            if (gap < nearest) {
                nearest = gap;
                best = f;
            }
        }
        if (best != report.findings.end()) {
            report.findings.erase(best);
            ++report.accepted;
        }
    }
}

} // namespace piton
