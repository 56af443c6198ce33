// The digits come from the 128-bit XXH3 hash. The baker links no library, and needs only inputs of 24 and 32 bytes, so
// that one case of the published algorithm is written out here. A test holds it equal to the library's.
#include "authoring/bake/id_hash.hpp"
#include "runtime/geometry/bits.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace piton {
namespace {

using Word = std::uint64_t;

struct Digest {
    Word low = 0;
    Word high = 0;
};

constexpr std::array<Word, 4> kSecret{0xbe4ba423396cfeb8, 0x1cad21f72c81017c, 0xdb979083e96dd4de, 0x1f67b3b7a4a44072};
constexpr Word kPrime1 = 0x9e3779b185ebca87;
constexpr Word kPrime2 = 0xc2b2ae3d27d4eb4f;
constexpr Word kPrime4 = 0x85ebca77c2b2ae63;
constexpr Word kAvalanchePrime = 0x165667919e3779f9;

/// The two halves of the 128-bit product, combined by exclusive or.
Word foldedProduct(Word a, Word b) {
    constexpr Word kLowHalf = 0xffffffff;
    const Word lowByLow = (a & kLowHalf) * (b & kLowHalf);
    const Word highByLow = (a >> 32) * (b & kLowHalf);
    const Word middle = (lowByLow >> 32) + (highByLow & kLowHalf) + (a & kLowHalf) * (b >> 32);
    const Word high = (a >> 32) * (b >> 32) + (highByLow >> 32) + (middle >> 32);
    return high ^ a * b;
}

Word avalanche(Word value) {
    value = (value ^ value >> 37) * kAvalanchePrime;
    return value ^ value >> 32;
}

/// Of three or four words. It mixes the first two with the last two.
Digest digestOf(std::span<const Word> words) {
    const std::span<const Word> head = words.first(2);
    const std::span<const Word> tail = words.last(2);
    const Word size = words.size_bytes();
    const Word low = (size * kPrime1 + foldedProduct(head[0] ^ kSecret[0], head[1] ^ kSecret[1])) ^ (tail[0] + tail[1]);
    const Word high = foldedProduct(tail[0] ^ kSecret[2], tail[1] ^ kSecret[3]) ^ (head[0] + head[1]);
    return {avalanche(low + high), 0 - avalanche(low * kPrime1 + high * kPrime4 + size * kPrime2)};
}

Digest withVector(const Digest& sum, const Vec3& v) {
    const Digest part = digestOf(std::array{patternOf(v.x), patternOf(v.y), patternOf(v.z)});
    return digestOf(std::array{sum.low, sum.high, part.low, part.high});
}

} // namespace

std::string hashForId(const Vec3& place, const Vec3& facing) {
    constexpr int kDigits = 8;
    const Word hash = withVector(withVector({}, place), facing).low;
    std::string text;
    for (int i = 0; i < kDigits; ++i) text += "0123456789abcdef"[hash >> 4 * i & 15];
    return text;
}

} // namespace piton
