#include "formats/cook.hpp"

namespace piton {
namespace {

Graph adoptOrThrow(std::vector<std::byte> bytes, const std::string& name) {
    std::string_view error;
    auto graph = Graph::adopt(std::move(bytes), &error);
    if (!graph) throw FileError(name + ": " + std::string(error) + ".");
    return std::move(*graph);
}

} // namespace

std::vector<std::byte> cook(const GraphDoc& graph) {
    return cook(graph, toJson(graph.level).text());
}
Graph toRuntime(const GraphDoc& graph) {
    return adoptOrThrow(cook(graph), "the graph");
}
bool isCooked(std::string_view bytes) {
    return bytes.starts_with(std::string_view(cooked::kMagic.data(), cooked::kMagic.size()));
}

Graph openCooked(std::string_view bytes, const std::string& name) {
    const auto raw = std::as_bytes(std::span(bytes));
    return adoptOrThrow({raw.begin(), raw.end()}, name);
}

std::vector<std::byte> cookGraph(std::string_view json, std::string_view name) {
    return cook(readGraph(JsonFile(std::string(json), std::string(name))));
}

Graph loadGraph(const Path& path) {
    const std::string bytes = readFile(path);
    return isCooked(bytes) ? openCooked(bytes, path.string())
                           : adoptOrThrow(cookGraph(bytes, path.string()), path.string());
}

} // namespace piton
