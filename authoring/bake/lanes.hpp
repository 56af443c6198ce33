// Arithmetic on four floats at once: with SSE on x86, with the vectors of GCC and Clang on other processors, and
// else in plain loops.
#pragma once
#include <array>
#include <cstring>

#if defined(__SSE__) || defined(_M_X64)
#include <xmmintrin.h>
#define PITON_SSE
#endif

namespace piton {

struct alignas(16) Lanes {
#ifdef PITON_SSE
    __m128 all;
#elif defined(__GNUC__)
    float all __attribute__((vector_size(16)));
#else
    std::array<float, 4> all;
#endif

    float operator[](std::size_t lane) const {
        float value = 0;
        std::memcpy(&value, reinterpret_cast<const char*>(this) + lane * sizeof value, sizeof value);
        return value;
    }
    void set(std::size_t lane, float value) {
        std::memcpy(reinterpret_cast<char*>(this) + lane * sizeof value, &value, sizeof value);
    }
};

constexpr Lanes lanesOf(float a, float b, float c, float d) {
    return {decltype(Lanes::all){a, b, c, d}};
}
constexpr Lanes inAllLanes(double value) {
    const auto narrow = float(value);
    return lanesOf(narrow, narrow, narrow, narrow);
}

// `greaterOf` and `lesserOf` give `b` where either is not a number. `whereAtMost` has a bit for each lane in which `a`
// is at most `b`.
#ifdef PITON_SSE
inline Lanes operator+(Lanes a, Lanes b) {
    return {_mm_add_ps(a.all, b.all)};
}
inline Lanes operator-(Lanes a, Lanes b) {
    return {_mm_sub_ps(a.all, b.all)};
}
inline Lanes operator*(Lanes a, Lanes b) {
    return {_mm_mul_ps(a.all, b.all)};
}
inline Lanes greaterOf(Lanes a, Lanes b) {
    return {_mm_max_ps(a.all, b.all)};
}
inline Lanes lesserOf(Lanes a, Lanes b) {
    return {_mm_min_ps(a.all, b.all)};
}
inline unsigned whereAtMost(Lanes a, Lanes b) {
    return unsigned(_mm_movemask_ps(_mm_cmple_ps(a.all, b.all)));
}
#elif defined(__GNUC__)
inline Lanes operator+(Lanes a, Lanes b) {
    return {a.all + b.all};
}
inline Lanes operator-(Lanes a, Lanes b) {
    return {a.all - b.all};
}
inline Lanes operator*(Lanes a, Lanes b) {
    return {a.all * b.all};
}
inline Lanes greaterOf(Lanes a, Lanes b) {
    return {a.all > b.all ? a.all : b.all};
}
inline Lanes lesserOf(Lanes a, Lanes b) {
    return {a.all < b.all ? a.all : b.all};
}
inline unsigned whereAtMost(Lanes a, Lanes b) {
    const auto isAtMost = a.all <= b.all;
    const auto bits = isAtMost & decltype(isAtMost){1, 2, 4, 8};
    return unsigned(bits[0] | bits[1] | bits[2] | bits[3]);
}
#else
template <class Combine>
Lanes inEachLane(const Lanes& a, const Lanes& b, const Combine& combine) {
    return lanesOf(combine(a.all[0], b.all[0]), combine(a.all[1], b.all[1]), combine(a.all[2], b.all[2]),
                   combine(a.all[3], b.all[3]));
}
inline Lanes operator+(Lanes a, Lanes b) {
    return inEachLane(a, b, [](float x, float y) { return x + y; });
}
inline Lanes operator-(Lanes a, Lanes b) {
    return inEachLane(a, b, [](float x, float y) { return x - y; });
}
inline Lanes operator*(Lanes a, Lanes b) {
    return inEachLane(a, b, [](float x, float y) { return x * y; });
}
inline Lanes greaterOf(Lanes a, Lanes b) {
    return inEachLane(a, b, [](float x, float y) { return x > y ? x : y; });
}
inline Lanes lesserOf(Lanes a, Lanes b) {
    return inEachLane(a, b, [](float x, float y) { return x < y ? x : y; });
}
inline unsigned whereAtMost(Lanes a, Lanes b) {
    unsigned bits = 0;
    for (unsigned i = 0; i < 4; ++i) bits |= unsigned(a.all[i] <= b.all[i]) << i;
    return bits;
}
#endif

} // namespace piton
