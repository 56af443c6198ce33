// Prints the size and a hash of the cooked graph of each OBJ that it is given. scripts/bindings.sh holds the
// WebAssembly build's output equal to the native one's.
#include "piton/bake.hpp"

#include <cstdio>
#include <fstream>
#include <sstream>

namespace {

struct ObjMesh {
    std::vector<float> positions;
    std::vector<std::uint32_t> indices;
};

ObjMesh readObjMesh(const char* path) {
    ObjMesh mesh;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        std::string kind;
        words >> kind;
        std::vector<std::uint32_t> corners;
        for (std::string word; (kind == "v" || kind == "f") && words >> word;) {
            if (kind == "v")
                mesh.positions.push_back(float(std::stod(word)));
            else
                corners.push_back(std::uint32_t(std::stoul(word) - 1));
        }
        for (std::size_t i = 2; i < corners.size(); ++i)
            mesh.indices.insert(mesh.indices.end(), {corners[0], corners[i - 1], corners[i]});
    }
    return mesh;
}

} // namespace

int main(int argc, char** argv) try {
    for (const char* path : std::span(argv + 1, argv + argc)) {
        const ObjMesh obj = readObjMesh(path);
        const piton::BakeMesh mesh{.name = "Level", .positions = obj.positions, .indices = obj.indices};
        const auto cooked = piton::bakeCooked({&mesh, 1}, {});
        if (!cooked || obj.indices.empty()) return 1;
        std::uint64_t hash = 0xcbf29ce484222325; // FNV-1a.
        for (const std::byte part : *cooked) hash = (hash ^ std::uint64_t(part)) * 0x100000001b3;
        std::printf("%016llx, %zu bytes\n", static_cast<unsigned long long>(hash), cooked->size());
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
