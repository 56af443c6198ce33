// An OBJ rewritten so that Assimp reads it rightly, with what was taken out of it to that end.
#pragma once
#include "authoring/import/model.hpp"

namespace piton {

/// In the text each object and group is named by a number, so that names can be neither cut nor confused.
struct PlainObj {
    std::string text;
    std::vector<ModelNode> nodes; ///< By number, with their real names. A group's `parent` is its object.
    std::vector<std::string> warnings;
};

/// Joins continued lines, and makes a group of each `o` and `g`.
PlainObj plainObj(std::string_view text, Detail detail);

} // namespace piton
