// What the schema, the manual and the editor say about each key of a profile.
#pragma once
#include "runtime/profile/keys.hpp"

namespace piton {

struct KeyHelp {
    std::string_view unit; ///< Empty if the setting has none.
    std::string_view meaning;
};

/// `key` must be an element of `profileKeys()`, not a copy.
const KeyHelp& helpOf(const ProfileKey& key);

} // namespace piton
