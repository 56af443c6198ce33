// Reading Piton's files, for a game's tools or its development builds. Link Piton::formats.
// A shipped game needs none of it: it opens cooked bytes with Graph::open.
#pragma once
#include "piton/graph.hpp"

#include <filesystem>
#include <stdexcept>

namespace piton {

/// Thrown for a file that cannot be read or written. `what()` names the file and, where it can, the line
/// and how to fix it.
class FileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Reads a graph, either JSON or cooked; the format is told from the contents. Throws FileError if the file is missing
/// or malformed.
Graph loadGraph(const std::filesystem::path& path);
/// Reads a profile. Settings that the file leaves out keep their defaults. Throws FileError if the file is missing or
/// malformed, or if its settings are out of range or contradict each other.
Profile loadProfile(const std::filesystem::path& path);
/// Converts a graph's JSON text into the bytes that Graph::open takes. Throws FileError if the text is malformed, with
/// `name` in place of a file name.
std::vector<std::byte> cookGraph(std::string_view json, std::string_view name = "graph");

} // namespace piton
