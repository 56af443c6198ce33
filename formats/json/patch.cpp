#include "formats/json/patch.hpp"

#include "formats/json/writer.hpp"

namespace piton {
namespace {

constexpr std::string_view kJsonBlanks = " \t\r\n";

/// Just past the value that starts at `at`, in tidy JSON.
std::size_t endOfValue(std::string_view text, std::size_t at) {
    if (text[at] != '"' && text[at] != '{' && text[at] != '[') return text.find_first_of(",]} \t\r\n", at);
    int depth = 0;
    do {
        if (text[at] == '"')
            for (++at; text[at] != '"'; ++at) at += text[at] == '\\';
        depth += (text[at] == '{' || text[at] == '[') - (text[at] == '}' || text[at] == ']');
        ++at;
    } while (depth > 0);
    return at;
}

struct JsonEntry {
    std::string key; ///< In a list, its index.
    std::size_t begin = 0, end = 0;
};

/// The values of the object or list that starts at `open`.
std::vector<JsonEntry> entriesAt(std::string_view text, std::size_t open) {
    std::vector<JsonEntry> entries;
    const auto next = [&](std::size_t from) { return text.find_first_not_of(" \t\r\n,:", from); };
    for (std::size_t at = next(open + 1); text[at] != '}' && text[at] != ']'; at = next(entries.back().end)) {
        std::string key = std::to_string(entries.size());
        if (text[open] == '{') {
            const std::size_t end = endOfValue(text, at);
            key = text.substr(at + 1, end - at - 2);
            at = next(end);
        }
        entries.push_back({key, at, endOfValue(text, at)});
    }
    return entries;
}

} // namespace

std::string withJsonValue(std::string text, const JsonPath& path, const std::string& key, const std::string& value) {
    std::string tidy = text;
    tidyJson(tidy, {});
    std::size_t open = tidy.find_first_not_of(kJsonBlanks);
    for (const std::string& step : path)
        for (const JsonEntry& entry : entriesAt(tidy, open))
            if (entry.key == step) open = entry.begin;
    const std::vector<JsonEntry> entries = entriesAt(tidy, open);
    for (const JsonEntry& entry : entries)
        if (entry.key == key) return text.replace(entry.begin, entry.end - entry.begin, value);
    std::string added = entries.empty() ? "" : ",";
    added += text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
    added.append(path.size() + 1, ' ');
    if (tidy[open] == '{') {
        appendJson(added, key);
        added += ": ";
    }
    return text.insert(entries.empty() ? open + 1 : entries.back().end, added + value);
}

} // namespace piton
