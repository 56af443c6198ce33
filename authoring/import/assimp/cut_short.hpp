// Telling that a text STL, or any PLY, has lost its end. Assimp reads what is left, and says nothing.
#pragma once
#include <string>
#include <string_view>

namespace piton {

/// What the file lacks, such as "its 'endsolid' line"; empty where it is whole, or is a binary STL.
std::string findLackInStl(std::string_view bytes);
std::string findLackInPly(std::string_view bytes);

} // namespace piton
