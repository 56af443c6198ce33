// What the schema, the manual and the editor say about each key of a profile.
#pragma once
#include "runtime/profile/keys.hpp"

namespace piton {

struct KeyHelp {
    std::string_view unit; ///< Empty if the setting has none.
    std::string_view meaning;
};

/// The words that may follow `prefix` in a key, each once. After "vault.", one of them is "maxHeight".
std::vector<std::string_view> wordsAfter(const std::string& prefix);
/// The flag that turns on the ability which a key or a group belongs to; empty for any other.
std::string switchOf(const std::string& key);
/// `key` must be an element of `profileKeys()`, not a copy.
const KeyHelp& helpOf(const ProfileKey& key);

} // namespace piton
