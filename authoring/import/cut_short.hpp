// Telling that a text STL or PLY has lost its end. Assimp reads what there is of one, and says nothing.
#pragma once
#include <string>
#include <string_view>

namespace piton {

/// What the file lacks, such as "its 'endsolid' line"; empty where it is whole, or is binary.
std::string findLackInStl(std::string_view bytes);
std::string findLackInPly(std::string_view bytes);

} // namespace piton
