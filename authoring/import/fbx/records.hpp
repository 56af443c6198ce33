// The records of an FBX file, binary or ASCII. Values stay in the file's bytes until they are asked for.
#pragma once
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace piton {

/// Why an FBX cannot be read, without the file's name.
struct FbxFault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct FbxValue {
    /// The kinds that only an ASCII file has: a word that is not in quotes, and an array.
    static constexpr char kWord = 'w', kWordArray = '*';

    char kind = kWord; ///< Or the letter that a binary file has for it, such as 'S' for a text.
    std::string_view bytes;
};

struct FbxRecord {
    std::string_view name;
    std::vector<FbxValue> values;
    std::vector<FbxRecord> children;

    /// An empty record where it has no such child.
    const FbxRecord& child(std::string_view childName) const;

    // Each of these gives an empty text or 0 for a value that is not there.
    std::string_view text(std::size_t index) const;
    double number(std::size_t index) const;
    std::int64_t id(std::size_t index) const;
    bool isNumber(std::size_t index) const;

    /// A text as UTF-8, with its quotes and line ends.
    std::string plainText(std::size_t index) const;
    /// For an object, its name as UTF-8, without its class.
    std::string objectName() const;
    /// The numbers of a record that is an array. It throws an FbxFault if they are damaged.
    std::vector<double> array() const;
    /// The bytes of a record that is an embedded file.
    std::string content() const;
};

/// The records at the top of the file are the children of the result, which borrows the bytes. It throws an FbxFault.
FbxRecord readFbxRecords(std::string_view bytes);

} // namespace piton
