// Seeded chance, and hashes of whole numbers. The standard distributions differ between libraries, so these are ours.
#pragma once
#include <cmath>
#include <cstdint>

namespace piton::explore {

/// The mixing step of SplitMix64.
constexpr std::uint64_t scrambled(std::uint64_t bits) {
    bits += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

using Key = std::uint64_t;

template <class... Whole>
constexpr Key keyOf(Whole... parts) {
    Key key = 0;
    ((key = scrambled(key ^ Key(parts))), ...);
    return key;
}

inline std::int64_t binOf(double value, double width) {
    return std::int64_t(std::floor(value / width));
}

class Dice {
public:
    explicit Dice(std::uint64_t seed) : m_state(seed) {}

    std::uint64_t bits() {
        m_state = scrambled(m_state);
        return m_state;
    }
    double between(double low, double high) { return low + (high - low) * (double(bits() >> 11) * 0x1p-53); }
    /// From `low` to `high`, both included.
    int whole(int low, int high) { return low + int(bits() % std::uint64_t(high - low + 1)); }
    bool chance(double share) { return between(0, 1) < share; }
    /// At most `most` either way, and more often near zero.
    double around(double most) {
        const double first = between(0, most);
        return first - between(0, most);
    }

private:
    std::uint64_t m_state;
};

} // namespace piton::explore
