#include "formats/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace piton {

Hash& Hash::add(std::string_view bytes) {
    const XXH128_hash_t part = XXH3_128bits(bytes.data(), bytes.size());
    const std::uint64_t joined[] = {m_low, m_high, part.low64, part.high64};
    const XXH128_hash_t sum = XXH3_128bits(joined, sizeof joined);
    m_low = sum.low64;
    m_high = sum.high64;
    return *this;
}

std::string Hash::hex(std::size_t digits) const {
    std::string text;
    for (std::size_t i = 0; i < digits && i < 32; ++i) {
        const std::uint64_t half = i < 16 ? m_low : m_high;
        text += "0123456789abcdef"[(half >> (4 * (i % 16))) & 15];
    }
    return text;
}

} // namespace piton
