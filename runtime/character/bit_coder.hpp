// The bit stream that a packed character is made of.
#pragma once
#include "piton/character.hpp"
#include "runtime/geometry/vectors.hpp"

#include <bit>

namespace piton {

/// Writes values to a bit stream, or reads them from one, depending on how it was constructed.
class BitCoder {
public:
    BitCoder() = default;
    explicit BitCoder(std::span<const std::byte> bytes) : m_reading(true), m_source(bytes) {}

    bool isSound() const { return m_sound && (!m_reading || (m_bit + 7) / 8 == m_source.size()); }
    Packed packed() const { return {m_bytes, std::uint8_t((m_bit + 7) / 8)}; }
    void require(bool holds) { m_sound = m_sound && holds; }

    void bits(std::uint64_t& value, int count) {
        require(m_bit + std::size_t(count) <= 8 * (m_reading ? m_source.size() : m_bytes.size()));
        if (m_reading || !m_sound) value = 0;
        for (int i = 0; i < count && m_sound; ++i, ++m_bit) {
            if (m_reading)
                value |= (std::uint64_t(m_source[m_bit / 8]) >> m_bit % 8 & 1) << i;
            else
                m_bytes[m_bit / 8] |= std::byte((value >> i & 1) << m_bit % 8);
        }
    }

    /// An enum, bool or count from 0 to `most`, in as few bits as that takes.
    template <class Small>
    void upTo(Small& value, Small most) {
        auto wide = std::uint64_t(value);
        bits(wide, int(std::bit_width(std::uint64_t(most))));
        require(wide <= std::uint64_t(most));
        value = m_sound ? Small(wide) : Small{};
    }
    bool flag(bool value) {
        upTo(value, true);
        return value;
    }

    /// An unsigned integer: in `usual` bits if it fits, otherwise in `most`.
    template <class Whole>
    void whole(Whole& value, int usual, int most = 8 * sizeof(Whole)) {
        auto wide = std::uint64_t(value);
        bits(wide, flag(wide >> usual != 0) ? most : usual);
        value = Whole(wide);
    }

    /// A value from `low` to `high`, in `count` bits. Both ends and the midpoint are stored exactly.
    void ranged(double& value, double low, double high, int count) {
        const double quanta = double((std::uint64_t(1) << count) - 2);
        auto wide = std::uint64_t(std::llround(saturate((value - low) / (high - low)) * quanta));
        bits(wide, count);
        value = low + (high - low) * saturate(double(wide) / quanta);
    }

    /// A signed value, in quanta of 1 / `perUnit`. The sign is in the lowest bit, so small values need few bits.
    void number(double& value, double perUnit, int usual) {
        constexpr int kMost = 42;
        const long long quanta = std::llround(std::clamp(value * perUnit, -0x1p40, 0x1p40));
        auto zigzag = std::uint64_t(quanta < 0 ? -2 * quanta - 1 : 2 * quanta);
        whole(zigzag, usual, kMost);
        value = (zigzag & 1 ? -double((zigzag + 1) >> 1) : double(zigzag >> 1)) / perUnit;
    }

    void vector(Vec3& v, double perUnit, int usual) {
        number(v.x, perUnit, usual);
        number(v.y, perUnit, usual);
        number(v.z, perUnit, usual);
    }

    void offset(Vec3& point, Vec3 from, double perUnit, int usual) {
        Vec3 way = point - from;
        vector(way, perUnit, usual);
        point = from + way;
    }

    /// As a yaw and a pitch.
    void direction(Vec3& v, int count) {
        double yaw = yawBetween(kForward, heading(v));
        double pitch = atan2Degrees(v.y, length(flat(v)));
        ranged(yaw, -180, 180, count);
        if (flag(std::abs(pitch) > 90.0 / double(1 << (count - 1))))
            ranged(pitch, -90, 90, count - 1);
        else
            pitch = 0;
        v = yawed(kForward, yaw) * cosDegrees(pitch) + up(sinDegrees(pitch));
    }

private:
    bool m_reading = false, m_sound = true;
    std::span<const std::byte> m_source;
    decltype(Packed::bytes) m_bytes{};
    std::size_t m_bit = 0;
};

} // namespace piton
