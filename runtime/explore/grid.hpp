// How space is cut up: into cells that tell places apart, and into columns that are surveyed at once.
#pragma once
#include "piton/scene.hpp"
#include "runtime/explore/dice.hpp"
#include "runtime/geometry/vectors.hpp"

namespace piton::explore {

/// In metres: the width of a cell on the ground, and its length along an anchor.
inline constexpr double kCell = 1;
/// Two places in one cell are on different floors if their heights differ by more.
inline constexpr double kSameFloor = 0.22;
inline constexpr double kWallCell = 1.5;
inline constexpr double kGoalCell = 2;
inline constexpr double kColumn = 4;

struct Column {
    std::int64_t x = 0, z = 0;

    static Column at(const Vec3& point) { return {binOf(point.x, kColumn), binOf(point.z, kColumn)}; }
    Key key() const { return keyOf(x, z); }
    Box between(double low, double high) const {
        const Vec3 corner{double(x) * kColumn, low, double(z) * kColumn};
        return {corner, {corner.x + kColumn, high, corner.z + kColumn}};
    }
    friend auto operator<=>(const Column&, const Column&) = default;
};

template <class Visit>
void forEachColumn(const Box& box, const Visit& visit) {
    const Column last = Column::at(box.high);
    for (std::int64_t x = Column::at(box.low).x; x <= last.x; ++x)
        for (std::int64_t z = Column::at(box.low).z; z <= last.z; ++z) visit(Column{x, z});
}

inline Vec3 nearestIn(const Box& box, const Vec3& point) {
    return {std::clamp(point.x, box.low.x, box.high.x), std::clamp(point.y, box.low.y, box.high.y),
            std::clamp(point.z, box.low.z, box.high.z)};
}

inline Key cubeKey(const Vec3& point, double width) {
    return keyOf(binOf(point.x, width), binOf(point.y, width), binOf(point.z, width));
}

// The names by which a target and the cells that reach it know each other. Points are in their body's local space.

enum class Named : std::uint8_t { Ground, Plain, Deck, Hold, Lip, Wall, End, Own };

inline Key groundName(const Vec3& feet) {
    return keyOf(Named::Ground, binOf(feet.x, kCell), binOf(feet.z, kCell));
}
inline Key deckName(BodyId body, const Vec3& feet) {
    // Offset, so that a deck at a round height does not lie between two bins.
    return keyOf(Named::Deck, body, binOf(feet.x, kCell), binOf(feet.y + 0.13, 2 * kSameFloor), binOf(feet.z, kCell));
}
inline Key holdName(AnchorRef anchor, double along) {
    return keyOf(Named::Hold, anchor.graph, anchor.index, binOf(along, kCell));
}
inline Key lipName(AnchorRef anchor) {
    return keyOf(Named::Lip, anchor.graph, anchor.index);
}
/// For a move of the game's own in which the character rests.
inline Key ownName(BodyId body, const Vec3& feet) {
    return keyOf(Named::Own, body, cubeKey(feet, kWallCell));
}
inline Key wallName(BodyId body, const Vec3& feet) {
    return keyOf(Named::Wall, body, cubeKey(feet, kWallCell));
}

} // namespace piton::explore
