// What the schema, the manual and the editor say about each key of a profile.
#pragma once
#include "runtime/profile/keys.hpp"

namespace piton {

struct KeyHelp {
    std::string_view unit, meaning;
};

/// `key` is one of `profileKeys()`.
const KeyHelp& helpOf(const ProfileKey& key);

} // namespace piton
