// Slips of the pen that would switch a check off. An edits file may have keys of its author's own, so an unknown key
// is a slip only where it seems to be meant for Piton.
#pragma once
#include "formats/edits_file.hpp"

namespace piton {

/// The index of a word, in any letter case and with any dashes, underscores or spaces in it.
std::optional<std::size_t> findWord(std::string_view typed, Words words);

/// What is wrong, if one of an entry's unknown keys seems meant as the choice `key` among these words. Else empty.
std::string findSlipOfChoice(const Json& entry, const Extras& unknown, std::string_view key, Words words);

/// An Entry with a `slip` for each unknown key at the top of the file that seems to hold entries.
std::vector<Entry> findStrayLists(const Json& root, const Extras& unknown);

} // namespace piton
