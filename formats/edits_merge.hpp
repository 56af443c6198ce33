// Merges two designers' versions of one edits file, entry by entry and then field by field.
#pragma once
#include "formats/edits_file.hpp"

namespace piton {

struct MergedEdits {
    /// Where the two disagree about a field, it has ours. An entry that one changed and the other deleted is kept.
    /// Of two new entries with one id, theirs is kept under another.
    Edits edits;
    std::vector<std::string> conflicts; ///< A sentence for each of those cases.
};

MergedEdits mergeEdits(const Edits& base, const Edits& ours, const Edits& theirs);

} // namespace piton
