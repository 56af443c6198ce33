// From the graph that tools hold to the one that a game reads.
#pragma once
#include "formats/graph_file.hpp"

namespace piton {

/// Links to anchors that do not exist are left out; `piton validate` is what reports them.
std::vector<std::byte> cook(const GraphDoc& graph);
Graph toRuntime(const GraphDoc& graph);

/// Without its overrides, which are stored apart.
cooked::Link cookLink(const LinkDoc& link, std::uint32_t from, std::uint32_t to);

bool isCooked(std::string_view bytes);
Graph openCooked(std::string_view bytes, const std::string& name);

} // namespace piton
