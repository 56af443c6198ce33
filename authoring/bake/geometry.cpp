#include "authoring/bake/geometry.hpp"
#include "runtime/geometry/bits.hpp"

#include <bit>

namespace piton {
namespace {

std::uint64_t hashOf(const Face& face) {
    constexpr std::uint64_t kOddMultiplier = 0x9e3779b97f4a7c15;
    std::uint64_t hash = 0;
    for (const Float3& corner : face.corners) {
        const auto bits = [&](std::size_t axis) { return std::uint64_t(patternOf(corner[axis])); };
        hash = (std::rotl(hash, 29) ^ (bits(0) << 32 | bits(1)) ^ bits(2) << 13) * kOddMultiplier;
    }
    return hash;
}

/// As `a < b`, but with no branch to mispredict.
bool isBefore(const Float3& a, const Float3& b) {
    const auto order = [&](std::size_t axis) { return int(a[axis] > b[axis]) - int(a[axis] < b[axis]); };
    return 4 * order(0) + 2 * order(1) + order(2) < 0;
}

} // namespace

const Group* Geometry::findGroup(std::string_view body) const {
    const auto found =
        std::find_if(groups.begin(), groups.end(), [&](const Group& group) { return group.body == body; });
    return found == groups.end() ? nullptr : &*found;
}

bool isWithinLimits(const Face& face) {
    const auto isNear = [](const Float3& corner) {
        return dot(widened(corner), widened(corner)) < squared(kFarthestPlace);
    };
    return std::all_of(face.corners.begin(), face.corners.end(), isNear);
}

bool addFace(Group& group, const Face& face, std::uint32_t part) {
    constexpr double kLeastArea = 1e-9; // Twice the area, in square metres.
    const Vec3 normal = face.triangle().areaNormal();
    if (dot(normal, normal) < squared(kLeastArea)) return false;
    // Rounding depends on the order of the corners, so the choice of the first is not left to the exporter.
    const std::size_t lesser = isBefore(face.corners[1], face.corners[0]);
    const std::size_t first = isBefore(face.corners[2], face.corners[lesser]) ? 2 : lesser;
    group.faces.push_back({{face.corners[first], face.corners[(first + 1) % 3], face.corners[(first + 2) % 3]}});
    group.partOf.push_back(part);
    return true;
}

void dropStackedFaces(Group& group) {
    constexpr int kMostCopies = 3;
    constexpr std::uint32_t kFree = 0xffffffff;
    std::vector<Face>& faces = group.faces;
    // A hash table with open addressing, of the faces that are kept.
    std::vector<std::uint32_t> slots(std::bit_ceil(2 * faces.size() + 2), kFree);
    const int shift = std::countl_zero(std::uint64_t(slots.size() - 1));
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        int copies = 0;
        std::size_t slot = hashOf(faces[i]) >> shift;
        for (; slots[slot] != kFree; slot = (slot + 1) & (slots.size() - 1))
            copies += faces[slots[slot]].corners == faces[i].corners;
        if (copies >= kMostCopies) continue;
        slots[slot] = kept;
        faces[kept] = faces[i];
        group.partOf[kept] = group.partOf[i];
        ++kept;
    }
    faces.resize(kept);
    group.partOf.resize(kept);
}

} // namespace piton
