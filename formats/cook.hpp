// Cooked graphs as files.
#pragma once
#include "formats/graph_file.hpp"
#include "runtime/document/cook.hpp"

namespace piton {

/// The bytes include a record of how to load the graph's level, for `piton simulate`.
std::vector<std::byte> cook(const GraphDoc& graph);
/// Cooks the graph and opens the result.
Graph toRuntime(const GraphDoc& graph);

bool isCooked(std::string_view bytes);
/// Copies the bytes. Throws FileError, starting with `name`, if they are damaged.
Graph openCooked(std::string_view bytes, const std::string& name);

} // namespace piton
