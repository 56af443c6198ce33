// Reading Piton's files, for a game's tools or its development builds. Link Piton::formats.
// A shipped game needs none of it: it opens cooked bytes with Graph::open.
#pragma once
#include "piton/graph.hpp"

#include <filesystem>
#include <stdexcept>

namespace piton {

/// Thrown for a file that cannot be read or written. Its text names the file, the place and the cure.
class FileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A graph as JSON or cooked; the contents tell which.
Graph loadGraph(const std::filesystem::path& path);
/// The defaults, with the file's keys laid over them.
Profile loadProfile(const std::filesystem::path& path);
/// The text of a graph, as the bytes that Graph::open takes. `name` is for messages.
std::vector<std::byte> cookGraph(std::string_view json, std::string_view name = "graph");

} // namespace piton
