#include "authoring/validate/report.hpp"

#include "formats/json/writer.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

std::string pathText(const Path& path) {
    return validUtf8(path.generic_string());
}
std::string_view nameOf(Severity severity) {
    return kSeverityNames[std::size_t(severity)];
}

std::string fullMessage(const Finding& f) {
    return validUtf8(f.message) + (f.at ? " (at " + spelled(*f.at) + ")" : "") +
           (f.scenario.empty() ? "" : "; replay " + pathText(f.scenario));
}

/// A name from a level must not be able to forge a line of the report, or send control codes to the terminal.
std::string onOneLine(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](char letter) { return std::uint8_t(letter) < 0x20 || letter == 0x7f; }, ' ');
    return text;
}

std::string placeText(const Finding& f) {
    return pathText(f.file) + (f.line > 0 ? ":" + std::to_string(f.line) : "");
}

std::string escapedForXml(const std::string& text) {
    std::string clean = onOneLine(validUtf8(text));
    // These two are valid in UTF-8, but not in XML.
    for (const std::string_view barred : {"\xef\xbf\xbe", "\xef\xbf\xbf"})
        for (std::size_t at = clean.find(barred); at != std::string::npos; at = clean.find(barred, at))
            clean.replace(at, barred.size(), "\ufffd");
    std::string out;
    for (const char letter : clean) {
        const std::size_t special = std::string_view("<>&\"").find(letter);
        if (special == std::string::npos)
            out += letter;
        else
            out += wordList("&lt;", "&gt;", "&amp;", "&quot;")[special];
    }
    return out;
}

std::string uriOf(const Path& path) {
    std::string uri = path.is_absolute() ? "file://" : "";
    for (const char letter : path.generic_string()) {
        const auto byte = std::uint8_t(letter);
        if (byte < 128 && (std::isalnum(byte) || std::string_view("/-._~").find(letter) != std::string::npos)) {
            uri += letter;
        } else {
            constexpr std::string_view kHexDigits = "0123456789ABCDEF";
            uri += {'%', kHexDigits[byte >> 4], kHexDigits[byte & 15]};
        }
    }
    return uri;
}

JsonObject addWayAndFix(JsonObject entry, const Finding& f) {
    std::vector<JsonObject> steps;
    steps.reserve(f.way.size());
    for (const WayStep& step : f.way) steps.push_back(toJson(step));
    if (!steps.empty() || f.code == Code::OutOfBounds) entry.add("way", steps);
    if (f.cure) entry.add("fix", listsAsJson(f.cure->entries)).add("fixFile", pathText(f.cure->file));
    if (f.renaming) entry.add("likelyName", f.renaming->to);
    return entry;
}

JsonObject sarifText(std::string_view text) {
    return JsonObject().add("text", text);
}

JsonObject sarifResult(const Finding& f) {
    JsonObject physical;
    JsonObject location;
    physical.add("artifactLocation", JsonObject().add("uri", uriOf(f.file)))
        .add("region", JsonObject().add("startLine", std::max(1, f.line)));
    location.add("physicalLocation", physical);
    if (!f.anchor.empty()) location.add("logicalLocations", std::vector{JsonObject().add("name", f.anchor)});
    // In SARIF's plain text, brackets make a link.
    std::string message;
    for (const char letter : fullMessage(f)) {
        if (letter == '[' || letter == ']') message += '\\';
        message += letter;
    }
    return JsonObject()
        .add("ruleId", infoOf(f.code).name)
        .add("ruleIndex", std::size_t(f.code))
        .add("level", nameOf(f.severity))
        .add("message", sarifText(message))
        .add("locations", std::vector{location});
}

/// A CI server merges test cases with the same name, so repeats are numbered. `taken` counts the uses of each name.
std::string junitCase(const Finding& f, std::map<std::string, int>& taken) {
    const CodeInfo& info = infoOf(f.code);
    const std::string stem = escapedForXml(std::string(info.name) + " " + (f.anchor.empty() ? placeText(f) : f.anchor));
    std::string name = stem;
    while (taken.contains(name)) {
        ++taken[stem];
        name = stem + " (" + std::to_string(taken[stem]) + ")";
    }
    taken[name] = 1;
    const std::string text = escapedForXml(placeText(f) + ": " + fullMessage(f) + ". " + std::string(info.cure));
    const std::string body = f.severity == Severity::Error
                                 ? "<failure type=\"" + std::string(info.name) + "\" message=\"" +
                                       escapedForXml(fullMessage(f)) + "\">" + text + "</failure>"
                                 : "<system-out>" + std::string(nameOf(f.severity)) + ": " + text + "</system-out>";
    return "  <testcase classname=\"" + escapedForXml(pathText(f.graph)) + "\" name=\"" + name + "\" file=\"" +
           escapedForXml(pathText(f.file)) + "\" line=\"" + std::to_string(f.line) + "\">" + body + "</testcase>\n";
}

} // namespace

std::string reportAsText(const Report& report) {
    std::string text;
    std::vector<Code> explained;
    for (const Finding& f : report.findings) {
        text += onOneLine(placeText(f)) + ": " + std::string(nameOf(f.severity)) + ": " + onOneLine(fullMessage(f));
        text += " [" + std::string(infoOf(f.code).name) + "]\n";
        if (f.cure) text += "    fix: " + onOneLine(validUtf8(f.cure->summary)) + "\n";
        // The cure is printed only under the first finding with each code.
        if (f.severity == Severity::Note || std::find(explained.begin(), explained.end(), f.code) != explained.end())
            continue;
        explained.push_back(f.code);
        text += "    " + std::string(infoOf(f.code).cure) + "\n";
    }
    text += counted(report.graphs.size(), "graph") + ": " +
            counted(countOf(report.findings, Severity::Error), "error") + ", " +
            counted(countOf(report.findings, Severity::Warning), "warning");
    if (report.accepted > 0) text += ", " + std::to_string(report.accepted) + " accepted";
    if (report.played)
        text += "; " + counted(report.played->moves, "move") + " played, " + std::to_string(report.played->failed) +
                " failed";
    if (report.explored)
        text += "; explored " + counted(report.explored->states, "state") + " in " +
                std::to_string(report.explored->tries) + " tries, with nothing new in the last " +
                std::to_string(report.explored->triesSinceNew);
    return text + "\n";
}

std::string reportAsJson(const Report& report) {
    JsonObject json(1);
    json.add("findings", orEmptyList(jsonLines(report.findings, [](const Finding& f) {
                 JsonObject entry;
                 entry.add("code", infoOf(f.code).name)
                     .add("severity", nameOf(f.severity))
                     .add("message", validUtf8(f.message))
                     .addAny("anchor", f.anchor)
                     .addAny("moreAnchors", f.moreAnchors);
                 if (f.at) entry.add("at", rounded(*f.at));
                 entry.add("file", pathText(f.file)).addAny("line", f.line).addAny("scenario", pathText(f.scenario));
                 return addWayAndFix(entry, f);
             })));
    if (report.played)
        json.add("played", JsonObject()
                               .add("moves", report.played->moves)
                               .add("failed", report.played->failed)
                               .add("seconds", rounded(report.played->seconds, 10)));
    if (report.explored)
        json.add("explored", JsonObject()
                                 .add("states", report.explored->states)
                                 .add("tries", report.explored->tries)
                                 .add("triesSinceNew", report.explored->triesSinceNew));
    return json.addAny("accepted", report.accepted).text() + "\n";
}

std::string reportAsSarif(const Report& report) {
    const RawJson rules = jsonLines(findingCatalogue(), [](const CodeInfo& info) {
        return JsonObject()
            .add("id", info.name)
            .add("shortDescription", sarifText(info.meaning))
            .add("fullDescription", sarifText(std::string(info.meaning) + " " + std::string(info.cure)))
            .add("help", sarifText(info.cure))
            .add("defaultConfiguration", JsonObject().add("level", nameOf(info.severity)));
    });
    JsonObject run;
    run.add("tool", JsonObject().add(
                        "driver", JsonObject().add("name", "Piton").add("version", PITON_VERSION).add("rules", rules)))
        .add("results", orEmptyList(jsonLines(report.findings, sarifResult)));
    return JsonObject(1)
               .add("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
               .add("version", "2.1.0")
               .add("runs", std::vector{run})
               .text() +
           "\n";
}

std::string reportAsJunit(const Report& report) {
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"piton validate\">\n";
    for (const Path& graph : report.graphs) {
        std::string cases;
        std::map<std::string, int> names;
        std::size_t count = 0;
        std::size_t failures = 0;
        for (const Finding& f : report.findings) {
            if (f.graph != graph) continue;
            cases += junitCase(f, names);
            ++count;
            failures += f.severity == Severity::Error;
        }
        // A graph with no errors still shows as one test that passed.
        if (failures == 0) {
            cases += "  <testcase classname=\"" + escapedForXml(pathText(graph)) + "\" name=\"valid\"/>\n";
            ++count;
        }
        text += " <testsuite name=\"" + escapedForXml(pathText(graph)) + "\" tests=\"" + std::to_string(count) +
                "\" failures=\"" + std::to_string(failures) + "\">\n";
        text += cases;
        text += " </testsuite>\n";
    }
    return text + "</testsuites>\n";
}

} // namespace piton
