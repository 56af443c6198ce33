#include "formats/key_help.hpp"

namespace piton {
namespace {

#define PITON_NUMBER(field, low, high, unit, meaning) {unit, meaning},
#define PITON_COUNT(field, low, high, meaning) {{}, meaning},
#define PITON_FLAG(field, meaning) {{}, meaning},
#define PITON_CHOICE_AS(key, field, names, meaning) {{}, meaning},
constexpr KeyHelp kKeyHelp[] = {
#include "runtime/profile/key_list.inc"
};

} // namespace

std::vector<std::string_view> wordsAfter(const std::string& prefix) {
    std::vector<std::string_view> words;
    for (const ProfileKey& key : profileKeys()) {
        if (!key.name.starts_with(prefix)) continue;
        const std::string_view rest = key.name.substr(prefix.size());
        const std::string_view word = rest.substr(0, rest.find('.'));
        if (words.empty() || words.back() != word) words.push_back(word);
    }
    return words;
}

std::string switchOf(const std::string& key) {
    constexpr std::string_view kAbilities = "abilities.";
    if (!key.starts_with(kAbilities)) return {};
    const std::string flag = key.substr(0, key.find('.', kAbilities.size())) + ".enabled";
    return findKey(flag) ? flag : "";
}

const KeyHelp& helpOf(const ProfileKey& key) {
    return kKeyHelp[&key - profileKeys().data()];
}

} // namespace piton
