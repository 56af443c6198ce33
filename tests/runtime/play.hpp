// What the runtime's tests share: chance, random levels and players, and checks of places and refusals.
#pragma once
#include "runtime/character/presses.hpp"
#include "tests/support/test_level.hpp"

#include <ostream>
#include <random>

namespace piton {

inline std::ostream& operator<<(std::ostream& out, Vec3 v) {
    return out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}
inline std::ostream& operator<<(std::ostream& out, Rule rule) {
    return out << nameOf(rule);
}

} // namespace piton

namespace piton::test {

inline constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();
inline constexpr double kEndless = std::numeric_limits<double>::infinity();

/// The standard distributions differ between libraries; these draws are the same everywhere.
class Chance {
public:
    explicit Chance(unsigned seed) : m_engine(seed) {}

    double between(double low, double high) { return mix(low, high, double(m_engine()) / 0x1p32); }
    bool oneIn(unsigned count) { return m_engine() % count == 0; }
    Vec3 within(double half) { return {between(-half, half), between(-half, half), between(-half, half)}; }
    Vec3 bearing() { return yawed(kForward, between(0, 360)); }

private:
    std::mt19937 m_engine;
};

/// Crates, fences and floating slabs, which overlap freely, in a walled yard 12 m across. Each leans by up to `tilt`.
inline TestLevel randomYard(unsigned seed, double tilt = 0) {
    Chance chance(seed);
    TestLevel level;
    level.withBox({-7, -1, -7}, {7, 0, 7}, "Floor");
    level.withBox({-7, 0, -7}, {-6, 12, 7}).withBox({6, 0, -7}, {7, 12, 7});
    level.withBox({-7, 0, -7}, {7, 12, -6}).withBox({-7, 0, 6}, {7, 12, 7});
    for (int i = 0; i < 12; ++i) {
        const Vec3 centre = flat(chance.within(5));
        const Vec3 way = chance.oneIn(2) ? kForward : chance.bearing();
        const Quat lean = tilt > 0 ? rotationAbout(chance.bearing(), chance.between(0, tilt)) : Quat{};
        const bool isFence = i % 4 == 3;
        const Vec3 along = rotate(lean, way) * chance.between(isFence ? 1 : 0.3, 1.6);
        const Vec3 across = rotate(lean, rightOf(way)) * chance.between(0.05, isFence ? 0.25 : 1.2);
        const Vec3 base = centre + up(chance.oneIn(4) ? chance.between(0.8, 3) : 0);
        level.withPrism({base - along - across, base - along + across, base + along + across, base + along - across},
                        rotate(lean, up(chance.between(0.2, isFence ? 1.2 : 3.2))), "Crate" + std::to_string(i));
    }
    return level;
}

/// Holds the sticks for about half a second at a time, and presses buttons now and then.
class RandomPlayer {
public:
    explicit RandomPlayer(unsigned seed) : m_chance(seed) {}

    Input next() {
        if (m_chance.oneIn(30)) {
            const Vec3 stick = m_chance.bearing();
            m_held = {.move = m_chance.oneIn(6) ? Vec3{} : m_chance.bearing(),
                      .climbRight = stick.x,
                      .climbUp = stick.z,
                      .crouch = m_chance.oneIn(10)};
        }
        Input input = m_held;
        input.jump = m_chance.oneIn(25);
        input.grab = m_chance.oneIn(25);
        input.drop = m_chance.oneIn(120);
        return input;
    }

private:
    Chance m_chance;
    Input m_held;
};

inline auto IsWithin(double metres, Vec3 of) {
    return Catch::Matchers::Predicate<Vec3>([=](Vec3 point) { return distance(point, of) <= metres; },
                                            "within " + std::to_string(metres) + " of " +
                                                Catch::StringMaker<Vec3>::convert(of));
}

template <class Value>
void checkRefused(const Verdict<Value>& verdict, Rule rule, double value = 0, double limit = 0) {
    REQUIRE_FALSE(verdict);
    CHECK(verdict.refusal().rule == rule);
    CHECK(verdict.refusal().value == Approx(value).margin(0.026));
    CHECK(verdict.refusal().limit == Approx(limit));
}

/// Of the last `refused` event.
inline Refusal lastRefusalIn(std::span<const Event> events) {
    const auto found = std::find_if(events.rbegin(), events.rend(),
                                    [](const Event& event) { return event.kind == EventKind::Refused; });
    REQUIRE(found != events.rend());
    return found->refusal;
}
inline Refusal lastRefusalOf(const Rig& rig) {
    return lastRefusalIn(rig.events);
}

/// An entry for an edits file's "add", facing +z: a point, or a segment where `to` differs.
inline std::string anchorEntry(const std::string& id, const std::string& type, Vec3 from, Vec3 to) {
    const auto list = [](Vec3 v) {
        return "[" + std::to_string(v.x) + "," + std::to_string(v.y) + "," + std::to_string(v.z) + "]";
    };
    return R"({"id": ")" + id + R"(", "type": ")" + type + R"(", "points": [)" + list(from) +
           (from == to ? R"(], "shape": "point", "normals": [[0,0,1]]})"
                       : "," + list(to) + R"(], "shape": "segment", "normals": [[0,0,1],[0,0,1]]})");
}

/// A wall that is climbable up to x = 1, with a ledge 6 m up that runs on from there.
inline TestLevel surfaceBesideRail() {
    return TestLevel()
        .withFloor()
        .withBox({-4, 0, -3}, {1, 12, 0}, "ClimbWall")
        .withBox({1, 0, -3}, {6, 12, 0})
        .withEdits(R"({"add": [)" + anchorEntry("rail", "ledge", {1.1, 6, 0.05}, {5, 6, 0.05}) + "]}");
}

/// An edits file that adds only this anchor.
inline std::string editsAdding(const std::string& id, const std::string& type, Vec3 from, Vec3 to) {
    return R"({"add": [)" + anchorEntry(id, type, from, to) + "]}";
}

/// The level with each vertex moved, as if it had been modelled there.
inline TestLevel placedAt(TestLevel level, const Transform& placement) {
    for (ModelMesh& mesh : level.model().meshes)
        for (Float3& vertex : mesh.vertices) vertex = narrowed(placement.toWorld(widened(vertex)));
    return level;
}

/// The status after each step of this long, with presses in the first only.
inline std::vector<Status> watchPlay(Rig& rig, Input input, double seconds) {
    std::vector<Status> seen;
    for (long steps = std::lround(seconds * rig.rate); steps > 0; --steps) {
        rig.play(input, 0);
        seen.push_back(rig.status());
        clearPresses(input);
    }
    return seen;
}

/// Anchors alone, high above a floor.
inline TestLevel levelOfAnchors(std::initializer_list<std::string> entries) {
    std::string list;
    for (const std::string& entry : entries) list += (list.empty() ? "" : ",") + entry;
    return TestLevel().withFloor().withEdits(R"({"add": [)" + list + "]}");
}

} // namespace piton::test
