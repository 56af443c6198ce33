#include "tests/runtime/play.hpp"

#include <set>

namespace piton::test {
namespace {

/// Lets go of everything, and waits.
bool comesToGround(Rig& rig) {
    for (int i = 0; i < 12 && rig.status().mode != Mode::Ground; ++i) rig.play({.drop = true}, 0.5);
    return rig.status().mode == Mode::Ground;
}

/// Plays at random from where the character is, checks every step, and notes the modes that it went through.
void playAtRandom(Rig& rig, unsigned seed, int steps, std::set<Mode>& seen) {
    // What is shown eases after the body, so it cuts the corner of a step or a lip by a little.
    constexpr double kCore = 0.15;
    constexpr double kTopSpeed = 14;
    // Each level here is walled in, with its floor at 0.
    constexpr double kLowestFeet = -0.1;
    RandomPlayer player(seed);
    Status before = rig.status();
    for (int i = 0; i < steps; ++i) {
        rig.play(player.next(), 0);
        const Status now = rig.status();
        const Pose pose = poseOf(rig.context(), rig.character);
        const Vec3 feet = now.pose.position;
        const Vec3 velocity = (feet - before.pose.position) * rig.rate;
        const bool finite = isFinite(feet + now.facing + now.velocity + pose.hips.position + pose.hands[0].position +
                                     pose.hands[1].position + pose.feet[0].position + pose.feet[1].position);
        const auto contact = rig.stage.collision().overlap({feet + up(0.4), feet + up(0.9), kCore});
        const bool inStill = contact && contact->body == kStillBody && now.body == kStillBody;
        const double speed = length(before.mode == Mode::Air ? flat(velocity) : velocity);
        // A lift that goes down carries its climber a little way into the floor, before that knocks it off.
        const bool fellThrough = feet.y < kLowestFeet - (before.body != kStillBody ? kCore : 0);
        if (!finite || inStill || fellThrough || speed > kTopSpeed) {
            CAPTURE(seed, i, before.mode, now.mode, before.pose.position, feet, finite, inStill, fellThrough, speed);
            FAIL("The character broke a promise");
        }
        seen.insert(now.mode);
        before = now;
    }
    CAPTURE(seed, rig.feet(), rig.status().mode);
    CHECK(comesToGround(rig));
    CHECK(rig.feet().y > kLowestFeet);
}

} // namespace

TEST_CASE("Random input on random boxes never ends in a solid, a NaN, a teleport or a trap") {
    std::set<Mode> seen;
    for (unsigned seed = 1; seed <= 6; ++seed) {
        Rig rig(randomYard(seed, seed % 2 ? 0 : 60));
        rig.rate = seed % 3 == 0 ? 20 : 60;
        rig.spawnAt({0, 7, 0});
        playAtRandom(rig, seed, 2500, seen);
        CHECK(rig.feet().y > -0.01);
    }
    CHECK(seen.size() >= 6);
}

TEST_CASE("Random input among boxes that slide, sink and spin never leaves the yard") {
    const unsigned seed = GENERATE(9U, 27U, 204U, 223U, 226U, 271U);
    Chance chance(seed);
    TestLevel level = randomYard(seed);
    std::vector<BodyMotion> motion;
    for (const std::string name : {"Crate0", "Crate1", "Crate2", "Crate3", "Crate4"}) {
        level.withBody(name);
        BodyMotion& body = motion.emplace_back(BodyMotion{name, Vec3{}, {{0}}});
        for (int key = 1; key <= 10; ++key) body.keys.push_back({3.0 * key, chance.within(2), 30.0 * key});
    }
    Rig rig(level, motion);
    rig.spawnAt({0, 7, 0});
    RandomPlayer player(seed);
    for (int i = 0; i < 1800; ++i) {
        rig.play(player.next(), 0);
        const Vec3 feet = rig.feet();
        // Half a body's width may be in the floor or a wall before a climber is knocked off.
        if (!(feet.y > -0.6 && std::max(std::abs(feet.x), std::abs(feet.z)) < 6.2)) {
            CAPTURE(seed, i, feet);
            FAIL("The character has left the yard");
        }
    }
}

TEST_CASE("Random input from the sample's anchors never ends in a solid, a NaN, a teleport or a trap") {
    // The sample's ground ends in the open, so it gets walls: a fall can then only be through something.
    const Box ground = courtyard().terrain->level.bounds;
    const Box outer = ground.grown(1);
    const std::vector<Prop> walls{{outer.low, {ground.low.x, 40, outer.high.z}, false},
                                  {{ground.high.x, -1, outer.low.z}, atHeight(outer.high, 40), false},
                                  {outer.low, {outer.high.x, 40, ground.low.z}, false},
                                  {{outer.low.x, -1, ground.high.z}, atHeight(outer.high, 40), false}};
    Rig rig(courtyard(), {}, walls);
    const Graph& graph = rig.tile.graph;
    std::set<Mode> seen;
    for (std::uint32_t i = 0; i < graph.anchorCount(); i += 4) {
        const auto start = spawnAttached(rig.context(), graph.pointOn(i, graph.anchor(i).length / 2).point, {},
                                         rig.context().scene->at(i));
        if (!start) continue;
        rig.character = *start;
        playAtRandom(rig, i, 200, seen);
    }
    CHECK(seen.size() >= 5);
}

} // namespace piton::test
