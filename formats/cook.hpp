// Cooked graphs as files.
#pragma once
#include "formats/graph_file.hpp"
#include "runtime/document/cook.hpp"

namespace piton {

/// With a record of how to load its level, for `piton simulate`.
std::vector<std::byte> cook(const GraphDoc& graph);
Graph toRuntime(const GraphDoc& graph);

bool isCooked(std::string_view bytes);
Graph openCooked(std::string_view bytes, const std::string& name);

} // namespace piton
