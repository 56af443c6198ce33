// Which corners of a soup of faces are one vertex.
#pragma once
#include "authoring/import/level.hpp"

#include <bit>

namespace piton {

/// A flat table from keys to the order in which they first came: a level has too many corners for a node each.
class KeyNumbers {
public:
    explicit KeyNumbers(std::size_t most) : m_slots(std::bit_ceil(most + most / 2 + 2), kFree) {}

    /// `isKey(number)` says whether an earlier number stands for this key. A new key gets `fresh`; kFree only looks.
    template <class IsKey>
    std::uint32_t numberOf(std::uint64_t hash, std::uint32_t fresh, const IsKey& isKey) {
        hash *= 0x9e3779b97f4a7c15;
        for (std::size_t slot = hash >> 32;; ++slot) {
            std::uint32_t& number = m_slots[slot & (m_slots.size() - 1)];
            if (number == kFree) return number = fresh;
            if (isKey(number)) return number;
        }
    }
    static constexpr std::uint32_t kFree = 0xffffffff;

private:
    std::vector<std::uint32_t> m_slots;
};

/// For each corner, three to a face, the first corner that lies at exactly the same place.
std::vector<std::uint32_t> weldCorners(std::span<const Face> faces);

} // namespace piton
