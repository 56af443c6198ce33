// A libFuzzer target for the code of our own that reads levels and characters. The first byte picks the reader.
#include "authoring/import/assimp/cut_short.hpp"
#include "authoring/import/character/read_avatar.hpp"
#include "authoring/import/fbx/fbx.hpp"
#include "authoring/import/gltf/gltf_level.hpp"
#include "authoring/import/obj/obj_level.hpp"
#include "authoring/import/polygon.hpp"
#include "authoring/import/properties.hpp"
#include "piton/animation.hpp"
#include "runtime/animation/cooked_avatar.hpp"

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

void animateOnce(const Avatar& avatar) {
    const Profile profile;
    Animator animator(avatar.skeleton, avatar.animations, profile);
    for (const Mode mode : {Mode::Ground, Mode::Air, Mode::Surface})
        animator.update({.mode = mode, .velocity = kForward}, {}, 0.1);
    std::vector<Transform> placed(avatar.skeleton.joints().size());
    placeJoints(avatar.skeleton, animator.locals(), {}, placed);
    for (const SkinPart& part : avatar.skin) {
        std::vector<Vec3> vertices(part.vertices.size());
        skinVertices(avatar.skeleton, part, placed, vertices);
    }
}

/// With the size and checksum put right, or the fuzzer would never get past them.
void readCookedAvatar(std::string_view text) {
    const auto given = std::as_bytes(std::span(text));
    std::vector<std::byte> bytes(given.begin(), given.end());
    sealAvatar(bytes);
    if (const auto avatar = openAvatar(bytes)) animateOnce(*avatar);
}

void readLevel(char reader, std::string_view bytes) {
    Properties properties;
    if (reader == 'g') readGltfLevel(bytes, "fuzz", [&](const std::string&) { return std::string(bytes); });
    if (reader == 'a') readCookedAvatar(bytes);
    if (reader == 'r')
        animateOnce(
            avatarOf(readGltfRig(bytes, "fuzz", [&](const std::string&) { return std::string(bytes); }), "fuzz"));
    SourceFiles files("fuzz.obj");
    if (reader == 'o') readObjLevel(bytes, "fuzz.obj", files, Detail::Looks);
    if (reader == 't') findLackInPly(bytes).append(findLackInStl(bytes));
    if (reader == 'f') posedLevel(readFbx(bytes, "fuzz.fbx", Detail::Looks));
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
