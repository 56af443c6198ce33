#include "authoring/pipeline/cache.hpp"

#include "formats/hash.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

/// Hexadecimal digits in each hash.
constexpr std::size_t kDigits = 32;

std::string hashOfFile(const Path& path) {
    return Hash().add(readFile(path)).hex(kDigits);
}

/// Includes a hash of the executable, so that a rebuilt Piton never reuses an older build's bakes.
const std::string& bakerVersion() {
    static const std::string version = PITON_VERSION + (programPath().empty() ? "" : hashOfFile(programPath()));
    return version;
}

} // namespace

CacheEntry::CacheEntry(const Path& folder, const BakeJob& job, const Recipe& recipe, const Profile& profile,
                       bool proven)
    : m_level(job.level), m_levelHash(hashOfFile(job.level)) {
    // The record has the settings, the hashes of edits and profile, and the paths as the graph will have them.
    Hash key;
    key.add(bakerVersion())
        .add(m_levelHash)
        .add(toJson(recordOf(recipe, Level{}, profile, job.graph)).text())
        .addValue(proven);
    for (const Path& input : recipe.inputs()) key.add(relativeTo(m_level, input));
    for (const std::string& neighbour : recipe.settings().context)
        key.addValue(std::filesystem::exists(editsPathOf(neighbour)));
    const std::string name = key.hex(kDigits);
    m_file = folder / name.substr(0, 2) / name.substr(2);
}

// An entry is three parts: a checksum of the rest, a line of JSON, and the graph.
std::optional<BakeOutcome> CacheEntry::load() const try {
    std::string bytes = readFile(m_file);
    if (bytes.size() < kDigits || !bytes.starts_with(Hash().add(std::string_view(bytes).substr(kDigits)).hex(kDigits)))
        return {};
    const std::size_t graph = bytes.find('\n') + 1;
    const JsonFile header(bytes.substr(kDigits, graph - kDigits), m_file.string());
    BakeOutcome outcome{
        .summary = header.root()["summary"].text(), .warnings = header.root().texts("warnings"), .cached = true};
    for (const Json& input : header.root().items("inputs")) {
        const Path& path = outcome.inputs.emplace_back(resolvedFrom(m_level, input["path"].text()));
        if (input["path"].text() != validUtf8(m_level.filename().string()) && hashOfFile(path) != input["hash"].text())
            return {};
    }
    outcome.graph = std::move(bytes.erase(0, graph));
    return outcome;
} catch (const FileError&) {
    return {};
}

void CacheEntry::store(BakeOutcome& outcome) const try {
    // A level that was saved again during the bake must not be filed under its old content.
    if (hashOfFile(m_level) != m_levelHash) return;
    std::vector<JsonObject> inputs;
    inputs.reserve(outcome.inputs.size());
    for (const Path& input : outcome.inputs)
        inputs.push_back(JsonObject().add("path", relativeTo(m_level, input)).add("hash", hashOfFile(input)));
    const std::string rest =
        JsonObject().add("summary", outcome.summary).add("warnings", outcome.warnings).add("inputs", inputs).text() +
        "\n" + outcome.graph;
    clearAbandonedFiles(m_file.parent_path());
    writeFile(m_file, Hash().add(rest).hex(kDigits) + rest);
} catch (const FileError& error) {
    outcome.warnings.push_back("the bake was not cached: " + validUtf8(error.what()));
}

} // namespace piton
