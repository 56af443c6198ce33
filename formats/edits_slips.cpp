#include "formats/edits_slips.hpp"

#include "formats/text.hpp"

namespace piton {
namespace {

bool isRemarkKey(std::string_view key) {
    return findWord(key, wordList("comment", "note", "notes", "name", "description", "why", "todo")).has_value();
}

bool looksLikeEntry(const Json& json) {
    if (!json.isObject()) return false;
    const auto has = [&](std::string_view key) { return json.find(key).has_value(); };
    return has("points") || has("span") || has("position") || has("outline") || (has("from") && has("to")) ||
           (has("size") && (has("centre") || has("center")));
}

} // namespace

std::optional<std::size_t> findWord(std::string_view typed, Words words) {
    std::string letters = lowerCase(typed);
    std::erase_if(letters, [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
    for (std::size_t i = 0; i < words.size(); ++i)
        if (letters == lowerCase(words[i])) return i;
    return {};
}

std::string findSlipOfChoice(const Json& entry, const Extras& unknown, std::string_view key, Words words) {
    const bool isChosen = entry.find(key).has_value();
    for (const auto& [name, text] : unknown) {
        const auto value = entry.find(name);
        const bool hasOurWord = findWord(name, words) || (value && value->isText() && findWord(value->text(), words));
        const bool isKeyMeant = name == "type" || !likelyMeant(name, std::array{key}).empty();
        if (name == key || (!isChosen && !isRemarkKey(name) && (hasOurWord || isKeyMeant)))
            return "'" + entry.textOr("id") + "' has \"" + name + "\": " + text + ", which is not known. Write \"" +
                   std::string(key) + "\", with " + listed(words) + ".";
    }
    return {};
}

std::vector<Entry> findStrayLists(const Json& root, const Extras& unknown) {
    std::vector<Entry> stray;
    for (const auto& [name, text] : unknown) {
        const auto value = root.find(name);
        if (!value || isRemarkKey(name)) continue;
        const std::vector<Json> items = value->isList() ? value->items() : std::vector{*value};
        if (std::any_of(items.begin(), items.end(), looksLikeEntry))
            stray.push_back({.line = value->line(),
                             .slip = "\"" + name +
                                     "\" is no list of the edits, so its entries do nothing. Use add, only, remove, "
                                     "change, links, volumes, starts or routes; or \"notes\" to keep them aside."});
    }
    return stray;
}

} // namespace piton
