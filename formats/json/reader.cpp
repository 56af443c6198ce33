#include "formats/json/reader.hpp"

#include "formats/json/outline.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"

#include <nlohmann/json.hpp>

namespace piton {

// NOLINTNEXTLINE(bugprone-exception-escape): the library's destructor allocates, to avoid recursion.
struct JsonFile::Parsed {
    nlohmann::json root;
};

namespace {

constexpr std::uint64_t kLargestJson = std::uint64_t(1) << 30;
/// Anything up to this is reported as a newer version, not as a number out of range.
constexpr double kLargestVersion = 1e9;

const nlohmann::json& tree(const void* value) {
    return *static_cast<const nlohmann::json*>(value);
}

/// Searches the tree for a value, and gives its path and a label such as ".anchors[3] 'a'.type". This is slow, but only
/// needed when there is something to report.
bool findPath(const nlohmann::json& from, const void* wanted, JsonPath& path, std::string& label) {
    if (&from == wanted) return true;
    if (!from.is_structured()) return false;
    for (const auto& item : from.items()) {
        path.push_back(item.key());
        if (findPath(item.value(), wanted, path, label)) {
            const auto id = item.value().is_object() ? item.value().find("id") : item.value().end();
            const std::string name =
                id != item.value().end() && id->is_string() ? " '" + id->get<std::string>() + "'" : "";
            label = (from.is_array() ? "[" + item.key() + "]" + name : "." + item.key()) + label;
            return true;
        }
        path.pop_back();
    }
    return false;
}

std::string shownValue(const nlohmann::json& value) {
    if (value.is_structured()) return value.is_array() ? "a list" : "an object";
    return validUtf8(value.dump().substr(0, 60));
}

bool isRemark(std::string_view key) {
    return key == "comment" || key == "$schema";
}

} // namespace

JsonFile::JsonFile(std::string bytes, std::string name)
    : m_name(std::move(name)), m_text(withoutByteOrderMark(std::move(bytes), m_name)),
      m_parsed(std::make_unique<Parsed>()) {
    if (const std::string_view valid(m_text.data(), lengthOfText(m_text)); valid.size() < m_text.size())
        throw FileError(m_name + ": line " + std::to_string(1 + std::count(valid.begin(), valid.end(), '\n')) +
                        ": this is not UTF-8 text. Save the file as UTF-8, or check that it is the right file.");
    tidyJson(m_text, m_name);
    if (m_text.find_first_not_of(" \t\r\n") == std::string::npos)
        throw FileError(m_name + ": is empty. It should hold a JSON object; restore it, or write {}.");
    try {
        m_parsed->root = nlohmann::json::parse(m_text);
    } catch (const nlohmann::json::parse_error& error) {
        const std::size_t at = std::min(error.byte, m_text.size());
        const std::string what = error.what();
        const std::string line =
            std::to_string(1 + std::count(m_text.begin(), m_text.begin() + std::ptrdiff_t(at) - (at > 0), '\n'));
        if (error.byte > m_text.size())
            throw FileError(
                m_name + ": line " + line +
                ": the file ends in the middle of a value. It was cut short; restore it, or close its brackets.");
        const std::size_t detail = what.find(" - ");
        throw FileError(m_name + ": line " + line + ": this is not JSON (" +
                        validUtf8(what.substr(detail == std::string::npos ? 0 : detail + 3, 160)) +
                        "). Look for a missing comma, quote or bracket.");
    } catch (const nlohmann::json::exception& error) {
        throw FileError(m_name + ": holds a number that is too large to read (" +
                        validUtf8(std::string(error.what()).substr(0, 160)) + "). Correct it.");
    }
}

JsonFile::JsonFile(const Path& path) : JsonFile(readFile(path, kLargestJson), path.string()) {}
JsonFile::~JsonFile() = default;
Json JsonFile::root() const {
    return {&m_parsed->root, *this};
}

Json JsonFile::rootAs(std::string_view kind, bool mustSay, int newestVersion) const {
    const std::string wanted = "piton-" + std::string(kind);
    const std::string what = "this is not a Piton " + std::string(kind) + " file";
    if (!root().isObject()) root().fail(what + ": it should be a JSON object.");
    const auto format = root().find("format");
    if (!format && mustSay)
        root().fail(what + ": it lacks \"format\": \"" + wanted + "\". Check that it is the right file.");
    if (format && lowerCase(format->text()) != wanted)
        format->fail(what + ", which would say \"" + wanted + "\". Check that it is the right file.");
    if (const auto version = root().find("version"); version && version->number(1, kLargestVersion) > newestVersion)
        version->fail("version " + version->dump() + " is newer than this Piton reads (" +
                      std::to_string(newestVersion) + "). Update Piton.");
    return root();
}

std::vector<int> JsonFile::linesOf(std::string_view key) const {
    std::vector<int> lines;
    outlineJson(m_text, 2, [&](const JsonPath& path, int line) {
        if (path.size() == 2 && path[0] == key) lines.push_back(line);
    });
    return lines;
}

int Json::line() const {
    JsonPath wanted;
    std::string label;
    findPath(m_file->m_parsed->root, m_value, wanted, label);
    int found = 1;
    outlineJson(m_file->m_text, wanted.size(), [&](const JsonPath& path, int line) {
        if (path == wanted) found = line;
    });
    return found;
}

void Json::fail(const std::string& what) const {
    JsonPath path;
    std::string label;
    findPath(m_file->m_parsed->root, m_value, path, label);
    throw JsonError(m_file->m_name, line(), (label.empty() ? "" : label.substr(label[0] == '.') + ": ") + what);
}

bool Json::isText() const {
    return tree(m_value).is_string();
}
bool Json::isList() const {
    return tree(m_value).is_array();
}
bool Json::isObject() const {
    return tree(m_value).is_object();
}

void Json::requireObject() const {
    if (!isObject()) fail("should be an object in { }, not " + shownValue(tree(m_value)) + ".");
}

std::optional<Json> Json::find(std::string_view key) const {
    requireObject();
    const auto found = tree(m_value).find(key);
    return found == tree(m_value).end() || found->is_null() ? std::nullopt : std::optional(Json(&*found, *m_file));
}

Json Json::operator[](std::string_view key) const {
    const auto found = find(key);
    if (!found) fail("lacks \"" + std::string(key) + "\". Add it.");
    return *found;
}

std::vector<Json> Json::items() const {
    if (!isList()) fail("should be a list in [ ], not " + shownValue(tree(m_value)) + ".");
    std::vector<Json> all;
    all.reserve(tree(m_value).size());
    for (const nlohmann::json& item : tree(m_value)) all.push_back({&item, *m_file});
    return all;
}

std::vector<Json> Json::items(std::string_view key) const {
    const auto list = find(key);
    return list ? list->items() : std::vector<Json>{};
}

std::vector<std::pair<std::string, Json>> Json::members() const {
    requireObject();
    std::vector<std::pair<std::string, Json>> all;
    for (auto item = tree(m_value).begin(); item != tree(m_value).end(); ++item)
        if (!item->is_null() && !isRemark(item.key())) all.emplace_back(item.key(), Json(&*item, *m_file));
    return all;
}

std::string Json::text() const {
    if (!isText()) fail("should be text in quotes, not " + shownValue(tree(m_value)) + ".");
    return tree(m_value).get<std::string>();
}

bool Json::flag() const {
    if (!tree(m_value).is_boolean())
        fail("should be true or false, with no quotes, not " + shownValue(tree(m_value)) + ".");
    return tree(m_value).get<bool>();
}

double Json::number(double low, double high) const {
    const nlohmann::json& value = tree(m_value);
    if (!value.is_number())
        fail("should be a number with no quotes or unit, such as 1.5, not " + shownValue(value) + ".");
    const double read = value.get<double>();
    if (!(read >= low && read <= high))
        fail(shownValue(value) + " is out of range. Use a value from " + formatNumber(low) + " to " +
             formatNumber(high) + ".");
    return read;
}

Vec3 Json::vector(double farthest) const {
    const nlohmann::json& list = tree(m_value);
    if (!isList() || list.size() != 3) fail("should be three numbers, [x, y, z].");
    const auto coordinate = [&](std::size_t axis) { return Json(&list[axis], *m_file).number(-farthest, farthest); };
    return {coordinate(0), coordinate(1), coordinate(2)};
}

Vec3 Json::direction() const {
    constexpr double kShortestDirection = 1e-6; // Anything shorter is zero with rounding noise.
    constexpr double kUnitLengthError = 1e-3;   // More than the rounding of a normal in our own files.
    const Vec3 v = vector();
    if (length(v) < kShortestDirection) fail("points nowhere. Give a direction, such as [0, 0, 1].");
    return std::abs(length(v) - 1) < kUnitLengthError ? v : unit(v);
}

std::size_t Json::choice(Words words) const {
    const std::string typed = isText() ? text() : "";
    if (const auto exact = std::find(words.begin(), words.end(), typed); exact != words.end())
        return std::size_t(exact - words.begin());
    for (std::size_t i = 0; i < words.size(); ++i)
        if (lowerCase(words[i]) == lowerCase(typed)) return i;
    fail(shownValue(tree(m_value)) + " is not known. Use " + listed(words) + ".");
}

std::string Json::dump() const {
    return tree(m_value).dump();
}

std::string Json::textOr(std::string_view key, std::string fallback) const {
    const auto value = find(key);
    return value ? value->text() : std::move(fallback);
}

bool Json::flagOr(std::string_view key, bool fallback) const {
    const auto value = find(key);
    return value ? value->flag() : fallback;
}

double Json::numberOr(std::string_view key, double fallback, double low, double high) const {
    const auto value = find(key);
    return value ? value->number(low, high) : fallback;
}

std::optional<Vec3> Json::vectorAt(std::string_view key, double farthest) const {
    const auto value = find(key);
    return value ? std::optional(value->vector(farthest)) : std::nullopt;
}

std::vector<Vec3> Json::vectors(std::string_view key, double farthest) const {
    std::vector<Vec3> all;
    for (const Json& item : items(key)) all.push_back(item.vector(farthest));
    return all;
}

std::vector<std::string> Json::texts(std::string_view key) const {
    if (const auto one = find(key); one && one->isText()) return {one->text()};
    std::vector<std::string> all;
    for (const Json& item : items(key)) all.push_back(item.text());
    return all;
}

void Json::failUnknown(const std::string& key, Words known) const {
    const std::string_view meant = likelyMeant(key, known);
    fail("'" + key + "' is not a known key. " +
         (meant.empty() ? "Use " + listed(known) + "." : "Did you mean '" + std::string(meant) + "'?"));
}

Extras Json::extras(std::initializer_list<std::string_view> keys) const {
    requireObject();
    Extras unknown;
    for (auto item = tree(m_value).begin(); item != tree(m_value).end(); ++item) {
        if (std::find(keys.begin(), keys.end(), item.key()) != keys.end()) continue;
        // These are real words, not typos, though they are close to "node" and "data".
        const bool isWord = item.key() == "note" || item.key() == "notes" || item.key() == "date";
        if (!isWord && !likelyMeant(item.key(), keys).empty()) Json(&*item, *m_file).failUnknown(item.key(), keys);
        unknown.emplace_back(item.key(), item->dump());
    }
    return unknown;
}

void Json::allowOnly(std::initializer_list<std::string_view> keys) const {
    requireObject();
    for (auto item = tree(m_value).begin(); item != tree(m_value).end(); ++item)
        if (std::find(keys.begin(), keys.end(), item.key()) == keys.end() && !isRemark(item.key()))
            Json(&*item, *m_file).failUnknown(item.key(), keys);
}

} // namespace piton
