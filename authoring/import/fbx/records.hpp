// The outline of an FBX file, binary or ASCII. It skips the geometry, which Assimp reads.
#pragma once
#include <string>
#include <string_view>
#include <vector>

namespace piton {

struct FbxRecord {
    std::string name;
    std::vector<std::string> values; ///< Texts and single numbers. An object's name is without its class.
    std::vector<double> array;       ///< Read only for a curve's keys, a bone's bind and a blend shape's weights.
    std::vector<FbxRecord> children;

    /// An empty record where it has no such child.
    const FbxRecord& child(std::string_view childName) const;
    /// Empty, or 0, beyond the last.
    std::string value(std::size_t index) const { return index < values.size() ? values[index] : ""; }
    double number(std::size_t index) const;
};

/// The records at the top of the file are the children of the result. Of a damaged file it gives what it can.
FbxRecord readFbxRecords(std::string_view bytes);

} // namespace piton
