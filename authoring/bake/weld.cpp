#include "authoring/bake/weld.hpp"
#include "runtime/geometry/bits.hpp"

#include <bit>
#include <numeric>

namespace piton {
namespace {

/// A face's neighbours are mostly near it in the file, and the vertices of this many faces fit a core's cache.
constexpr std::size_t kFacesInBatch = 1024;

/// Numbers positions in the order in which they first appear. It is a flat hash table, since a level has too many to
/// allocate a node for each.
class PlaceNumbers {
public:
    explicit PlaceNumbers(std::size_t most) : m_slots(std::bit_ceil(most + most / 3 + 2), kFree) {
        places.reserve(most);
    }

    std::uint32_t numberOf(const Float3& place) {
        // Adding zero makes -0 into 0.
        const auto bits = [&](std::size_t axis) { return std::uint64_t(patternOf(place[axis] + 0.0F)); };
        const std::uint64_t hash =
            bits(0) * 0x9e3779b97f4a7c15 + bits(1) * 0xff51afd7ed558ccd + bits(2) * 0xc4ceb9fe1a85ec53;
        for (std::size_t slot = hash >> std::countl_zero(std::uint64_t(m_slots.size() - 1));; ++slot) {
            std::uint32_t& number = m_slots[slot & (m_slots.size() - 1)];
            if (number == kFree) {
                places.push_back(place);
                number = std::uint32_t(places.size() - 1);
                return number;
            }
            if (places[number] == place) return number;
        }
    }

    std::vector<Float3> places;

private:
    static constexpr std::uint32_t kFree = 0xffffffff;
    std::vector<std::uint32_t> m_slots;
};

/// Welds each batch by itself, and then welds the batches to each other. Returns the number of vertices.
std::size_t numberVertices(std::span<const Face> faces, std::span<std::uint32_t> vertexOf, const Jobs& jobs) {
    std::vector<std::vector<Float3>> batches((faces.size() + kFacesInBatch - 1) / kFacesInBatch);
    const auto cornersOf = [&](std::size_t batch) {
        return vertexOf.subspan(3 * batch * kFacesInBatch,
                                3 * std::min(kFacesInBatch, faces.size() - batch * kFacesInBatch));
    };
    jobs.forEach(batches.size(), [&](std::size_t batch) {
        const std::span<std::uint32_t> corners = cornersOf(batch);
        PlaceNumbers numbers(corners.size());
        std::size_t corner = 0;
        for (const Face& face : faces.subspan(batch * kFacesInBatch, corners.size() / 3))
            for (const Float3& place : face.corners) corners[corner++] = numbers.numberOf(place);
        batches[batch] = numbers.places;
    });
    std::size_t most = 0;
    for (const std::vector<Float3>& places : batches) most += places.size();
    PlaceNumbers numbers(most);
    std::vector<std::uint32_t> renumbered;
    for (std::size_t batch = 0; batch < batches.size(); ++batch) {
        renumbered.clear();
        for (const Float3& place : batches[batch]) renumbered.push_back(numbers.numberOf(place));
        for (std::uint32_t& vertex : cornersOf(batch)) vertex = renumbered[vertex];
    }
    return numbers.places.size();
}

} // namespace

Weld::Weld(std::span<const Face> faces, const Jobs& jobs) : m_vertexOf(3 * faces.size()), m_corners(3 * faces.size()) {
    m_firstOf.resize(numberVertices(faces, m_vertexOf, jobs) + 1);
    for (const std::uint32_t vertex : m_vertexOf) ++m_firstOf[vertex];
    std::partial_sum(m_firstOf.begin(), m_firstOf.end(), m_firstOf.begin());
    for (auto corner = std::uint32_t(m_vertexOf.size()); corner-- > 0;) {
        std::uint32_t& first = m_firstOf[m_vertexOf[corner]];
        --first;
        m_corners[first] = corner;
    }
}

} // namespace piton
