// A libFuzzer target for the code of our own that reads level files before and after Assimp. The first byte picks the
// reader.
#include "authoring/import/fbx/fbx.hpp"
#include "authoring/import/plain_file.hpp"
#include "authoring/import/polygon.hpp"
#include "authoring/import/properties.hpp"

#include <numeric>

namespace piton {
namespace {

/// Three bytes to a corner, so that corners often fall in a line or on each other.
void readPolygon(std::string_view bytes) {
    constexpr std::size_t kMostCorners = 200;
    std::vector<Float3> vertices;
    for (std::size_t i = 0; i + 3 <= bytes.size() && vertices.size() < kMostCorners; i += 3)
        vertices.push_back({float(bytes[i]), float(bytes[i + 1]), float(bytes[i + 2])});
    std::vector<std::uint32_t> corners(vertices.size());
    std::iota(corners.begin(), corners.end(), 0);
    std::vector<std::uint32_t> triangles;
    if (corners.size() >= 3) triangulate(vertices, corners, triangles);
}

void readFbx(std::string_view bytes) {
    const FbxObjects objects(bytes);
    findUnhonouredInFbx(objects);
    std::vector<ModelNode> helpers{{.name = "Door" + std::string(kFbxHelperMark) + "Rotation"}};
    redoPivotAnimation(helpers, objects);
}

void readLevel(char reader, std::string_view bytes) {
    Properties properties;
    if (reader == 'g') plainGltf(bytes, "fuzz", [&](const std::string&) { return std::string(bytes); });
    if (reader == 'o') plainObj(bytes);
    if (reader == 'f') readFbx(bytes);
    if (reader == 'u') addPropertiesInText(properties, bytes);
    if (reader == 'p') readPolygon(bytes);
}

} // namespace
} // namespace piton

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
    if (size > 0) piton::readLevel(data[0], {data + 1, size - 1});
    return 0;
} catch (const piton::FileError&) {
    return 0;
}
