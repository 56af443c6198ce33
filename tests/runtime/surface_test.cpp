#include "runtime/character/state.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

const std::string kClimbEverywhere = R"({"surface": {"mode": "everywhere"}})";

TestLevel ivyWall(double height = 12, double halfWidth = 6) {
    return TestLevel().withFloor().withWall(height, 3, halfWidth, "ClimbWall");
}

bool grabsWall(Rig& rig, Vec3 feet = {0, 0, 0.5}) {
    rig.spawnAt(feet, {0, 0, -1});
    rig.play({.grab = true}, 0);
    return rig.status().mode == Mode::Surface;
}

/// At rest, with room to go every way.
void hangOnWall(Rig& rig, double height = 4) {
    REQUIRE(grabsWall(rig, {0, height, 0.5}));
    rig.play({}, 0.5);
}

/// Its face leans back from z = 0, or out over the floor for more than 90 degrees.
TestLevel wallSloping(double degrees) {
    const Vec3 top = Vec3{0, sinDegrees(degrees), -cosDegrees(degrees)} * 8;
    return TestLevel().withFloor().withPrism({{-4, 0, 0}, Vec3{-4, 0, 0} + top, {-4, top.y, -9}, {-4, 0, -9}},
                                             {8, 0, 0}, "ClimbWall");
}

/// Blocks and tilted slabs stand out of it by up to `roughness`.
TestLevel roughWall(unsigned seed, double roughness) {
    Chance chance(seed);
    TestLevel level = TestLevel().withFloor().withWall(14, 3, 6).withProfile(
        R"({"surface": {"mode": "everywhere"}, "bake": {"ledges": false, "fixtures": false}})");
    for (int i = 0; i < 50; ++i) {
        const Vec3 centre{chance.between(-5, 5), chance.between(1, 13), -0.3};
        const Quat turn = rotationAbout(unit(chance.within(1)), chance.between(0, 15));
        const Vec3 a = rotate(turn, {chance.between(0.2, 0.8), 0, 0});
        const Vec3 b = rotate(turn, up(chance.between(0.2, 0.8)));
        level.withPrism({centre - a - b, centre + a - b, centre + a + b, centre - a + b},
                        rotate(turn, {0, 0, 0.3 + chance.between(0, roughness)}), "Lump");
    }
    return level;
}

/// Whether some way of the stick takes it 5 cm or off the wall. It leaves the character as it was.
bool canMoveOnWall(Rig& rig) {
    const Character saved = rig.character;
    rig.play({}, 1.5);
    const Character rested = rig.character;
    const Vec3 start = rig.feet();
    bool moved = false;
    for (int way = 0; way < 8 && !moved; ++way) {
        rig.character = rested;
        rig.play({.climbRight = cosDegrees(45.0 * way), .climbUp = sinDegrees(45.0 * way)}, 0.6);
        moved = rig.status().mode != Mode::Surface || distance(rig.feet(), start) > 0.05;
    }
    rig.character = saved;
    return moved;
}

} // namespace

TEST_CASE("A bare wall holds a climber by the mode, its name, a property or a role") {
    const auto [name, mode, holds] = GENERATE(table<std::string, std::string, bool>({{"Wall", "tagged", false},
                                                                                     {"Old_CLIMB_2", "tagged", true},
                                                                                     {"NoClimb", "tagged", false},
                                                                                     {"Wall", "everywhere", true},
                                                                                     {"NoClimb", "everywhere", false},
                                                                                     {"Climb", "off", false},
                                                                                     {"ByProperty", "tagged", true},
                                                                                     {"ByRole", "tagged", true}}));
    CAPTURE(name, mode);
    TestLevel level;
    level.withFloor().withWall(8, 3, 3, name).withProfile(R"({"surface": {"mode": ")" + mode + R"("}})");
    if (name == "ByProperty") level.withProperty("climbable", "true");
    if (name == "ByRole") level.withEdits(R"({"roles": [{"node": "By*", "role": "climbable"}]})");
    Rig rig(level);
    CHECK(grabsWall(rig) == holds);
    if (name == "Wall" && !holds) CHECK(lastRefusalOf(rig).rule == Rule::SurfaceMode);
}

TEST_CASE("The game's say on a surface counts before the graph's") {
    struct Game final : CollisionWorld {
        const CollisionWorld* level = nullptr;
        std::optional<Hit> raycast(const Vec3& a, const Vec3& b, Probe probe) const override {
            return level->raycast(a, b, probe);
        }
        std::optional<Hit> sweep(const Capsule& c, const Vec3& motion) const override {
            return level->sweep(c, motion);
        }
        std::optional<Contact> overlap(const Capsule& c) const override { return level->overlap(c); }
        std::optional<bool> holdsClimber(const Hit& hit) const override { return hit.point.x > 0; }
    } game;
    Rig rig(TestLevel().withFloor().withWall(8, 3, 3, GENERATE("Wall", "ClimbWall")));
    game.level = &rig.stage.collision();
    const Context context{game, rig.profile, &rig.scene};
    for (const double x : {-1.0, 1.0}) {
        Character character = spawn(context, {x, 0, 0.5}, {0, 0, -1});
        step(context, character, {.grab = true}, 1.0 / 60);
        CHECK((statusOf(context, character).mode == Mode::Surface) == (x > 0));
    }
}

TEST_CASE("A wall is climbed within the limits of slope and overhang, and refused with the figure beyond them") {
    SECTION("within") {
        const double degrees = GENERATE(60, 75, 110);
        CAPTURE(degrees);
        Rig rig(wallSloping(degrees));
        REQUIRE(grabsWall(rig, {0, 0, degrees > 90 ? 1 : 0.25}));
        rig.play({.climbUp = 1}, 3);
        CHECK(rig.status().mode == Mode::Surface);
        CHECK(rig.feet().y > 2);
    }
    SECTION("too flat") {
        Rig rig(wallSloping(70).withProfile(R"({"surface": {"minSlope": 80}})"));
        CHECK_FALSE(grabsWall(rig, {0, 0, 0.3}));
        checkRefused(Verdict<int>(lastRefusalOf(rig)), Rule::SurfaceMinSlope, 70, 80);
    }
    SECTION("too far over") {
        Rig rig(wallSloping(110).withProfile(R"({"surface": {"maxOverhang": 10}})"));
        CHECK_FALSE(grabsWall(rig, {0, 0, 1}));
        checkRefused(Verdict<int>(lastRefusalOf(rig)), Rule::SurfaceMaxOverhang, 20, 10);
    }
}

TEST_CASE("A climber goes round outer and inner corners, and back") {
    const bool isInner = GENERATE(false, true);
    TestLevel level = ivyWall(12, 2);
    if (isInner) level.withBox({2, 0, -3}, {4, 12, 5}, "ClimbWing");
    Rig rig(level);
    hangOnWall(rig);
    rig.play({.climbRight = 1}, 4);
    CHECK_THAT(rig.status().facing, IsWithin(0.02, {isInner ? 1.0 : -1.0, 0, 0}));
    rig.play({.climbRight = -1}, 4);
    CHECK_THAT(rig.status().facing, IsWithin(0.02, {0, 0, -1}));
    CHECK(rig.modes == std::vector{Mode::Surface});
    CHECK(rig.feet().y == Approx(4).margin(0.1));
}

TEST_CASE("A surface is left over its top, taken again from there, and left at its foot") {
    Rig rig(ivyWall(5).withProfile(R"({"bake": {"ledges": false}})"));
    REQUIRE(grabsWall(rig));
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = 1}));
    CHECK(rig.modes == std::vector{Mode::Surface, Mode::Mantle, Mode::Ground});
    CHECK(rig.feet().y == Approx(5).margin(0.02));
    rig.spawnAt({0, 5, -0.4}, {0, 0, 1});
    REQUIRE(rig.playUntil(Mode::Surface, {.drop = true}, 3));
    REQUIRE(rig.playUntil(Mode::Ground, {.climbUp = -1}));
    rig.play({}, 0.5);
    CHECK(rig.feet().y == Approx(0).margin(0.02));
    CHECK(std::count(rig.modes.begin(), rig.modes.end(), Mode::Air) == 0);
}

TEST_CASE("A climber goes from a surface to an anchor beside it, and back") {
    Rig rig(surfaceBesideRail());
    hangOnWall(rig);
    REQUIRE(rig.playUntil(Mode::Anchor, {.climbRight = 1}, 4));
    rig.play({.climbRight = 1}, 1);
    CHECK(rig.playUntil(Mode::Surface, {.climbRight = -1}, 4));
}

TEST_CASE("A tap is a start, a move and a settling, of 20 frames each") {
    Rig rig(ivyWall());
    hangOnWall(rig);
    const Vec3 start = rig.feet();
    std::map<ClimbPhase, int> frames;
    for (int i = 0; i < 90; ++i) {
        rig.play({.climbRight = i == 0 ? -1.0 : 0}, 0);
        const auto climb = rig.status().climb;
        ++frames[climb.phase];
        if (climb.phase != ClimbPhase::Move) continue;
        CHECK((climb.direction == Direction::Left && !climb.cycleB && climb.right == -1));
        CHECK(climb.length == Approx(1.0 / 3).margin(0.001));
    }
    for (const ClimbPhase phase : {ClimbPhase::Start, ClimbPhase::Move, ClimbPhase::Settle})
        CHECK(frames[phase] == Approx(20).margin(1));
    CHECK_THAT(rig.feet(), IsWithin(0.002, start + Vec3{-1.0 / 3, 0, 0}));
}

TEST_CASE("With the stick held the cycles alternate, and the direction changes only between moves") {
    Rig rig(ivyWall());
    hangOnWall(rig);
    rig.play({.climbUp = 1}, 0.5);
    for (int move = 0; move < 4; ++move) {
        CHECK(rig.status().climb.phase == ClimbPhase::Move);
        CHECK(rig.status().climb.cycleB == (move % 2 == 1));
        rig.play({.climbUp = 1}, 1.0 / 3);
    }
    rig.play({.climbRight = 1}, 0.1);
    CHECK(rig.status().climb.direction == Direction::Up);
    rig.play({.climbRight = 1}, 0.2);
    CHECK(rig.status().climb.direction == Direction::Right);
}

TEST_CASE("New input interrupts the settling at once") {
    Rig rig(ivyWall());
    hangOnWall(rig);
    rig.play({.climbUp = 1}, 0);
    rig.play({}, GENERATE(0.7, 0.95));
    REQUIRE(rig.status().climb.phase == ClimbPhase::Settle);
    rig.play({.climbRight = 1}, 0);
    CHECK(rig.status().climb.phase == ClimbPhase::Move);
    CHECK(rig.status().climb.direction == Direction::Right);
}

TEST_CASE("A dash pauses, then covers its distance the way that it began, and up without a stick") {
    Rig rig(ivyWall());
    for (int way = 0; way <= 8; ++way) {
        CAPTURE(way);
        const Vec3 stick = way < 8 ? Vec3{cosDegrees(45.0 * way), sinDegrees(45.0 * way), 0} : Vec3{0.05, 0, 0};
        hangOnWall(rig);
        const Vec3 start = rig.feet();
        rig.play({.climbRight = stick.x, .climbUp = stick.y, .dash = true}, 0.2);
        CHECK_THAT(rig.feet(), IsWithin(0.001, start));
        rig.play({.climbRight = -stick.x, .climbUp = -stick.y}, 0.1);
        CHECK(std::hypot(rig.status().climb.right, rig.status().climb.up) == Approx(7.5));
        rig.play({}, 0.3);
        CHECK(rig.status().mode == Mode::Surface);
        CHECK_THAT(rig.feet(), IsWithin(0.02, start + (way < 8 ? stick : kUp) * 1.5));
    }
}

TEST_CASE("A dash mantles at the top, follows a tower, and takes the game's root motion") {
    SECTION("top") {
        Rig rig(ivyWall(7));
        hangOnWall(rig);
        REQUIRE(rig.playUntil(Mode::Ground, {.dash = true}, 3));
        CHECK(rig.modes == std::vector{Mode::Surface, Mode::Dash, Mode::Mantle, Mode::Ground});
        CHECK(rig.feet().y == Approx(7).margin(0.02));
    }
    SECTION("tower") {
        Rig rig(TestLevel().withFloor().withTower({0, 0, -1.5}, 1.5, 12).withProfile(kClimbEverywhere));
        hangOnWall(rig);
        rig.play({.climbRight = 1, .dash = true}, 0.6);
        CHECK(rig.feet().x > 1.1);
        CHECK(length(flat(rig.feet() - Vec3{0, 0, -1.5})) == Approx(1.75).margin(0.05));
    }
    SECTION("root motion") {
        Rig rig(ivyWall());
        hangOnWall(rig);
        const Vec3 start = rig.feet();
        rig.play({.dash = true, .dashSpeed = 4}, 0.5);
        CHECK_THAT(rig.feet(), IsWithin(0.01, start + up(2)));
    }
}

TEST_CASE("Stamina pays for dashes and moves, ends in a fall, and comes back on the ground") {
    Rig rig(ivyWall().withProfile(R"({"stamina": {"enabled": true, "dashCost": 0.6, "drain": 0.2}})"));
    hangOnWall(rig);
    rig.play({.dash = true}, 1);
    CHECK(rig.status().stamina == Approx(0.4).margin(0.02));
    rig.play({.dash = true}, 0);
    checkRefused(Verdict<int>(lastRefusalOf(rig)), Rule::Stamina, 0.4, 0.6);
    REQUIRE(rig.playUntil(Mode::Air, {.climbUp = 1}, 3));
    CHECK(rig.count(EventKind::Exhausted) == 1);
    REQUIRE(rig.playUntil(Mode::Ground, {.grab = true}, 3));
    rig.play({}, 3);
    CHECK(rig.status().stamina == 1);
}

TEST_CASE("A wall that moves and turns carries its climber") {
    const BodyMotion motion{"ClimbWall", Vec3{}, {{0.5}, {2.5, {3, 1, 0}, 90}}};
    Rig rig(ivyWall().withBody("ClimbWall"), {&motion, 1});
    REQUIRE(grabsWall(rig, {0, 4, 0.5}));
    rig.play({}, 0.45);
    const Vec3 start = rig.feet();
    rig.play({.dash = true}, 2.5);
    CHECK_THAT(rig.feet(), IsWithin(0.02, yawed(start, 90) + Vec3{3, 2.5, 0}));
    CHECK_THAT(rig.status().facing, IsWithin(0.01, yawed({0, 0, -1}, 90)));
}

TEST_CASE("On a surface 32 bytes hold the state, and a client that has only them keeps in step") {
    Rig rig(roughWall(1, 0.1));
    hangOnWall(rig);
    Chance chance(5);
    Input input;
    quantise(rig.character);
    for (int i = 0; i < 1500 && (rig.status().mode == Mode::Surface || rig.status().mode == Mode::Dash); ++i) {
        if (i % 25 == 0) input = {.climbRight = chance.between(-1, 1), .climbUp = rig.feet().y > 5 ? -0.6 : 0.6};
        input.dash = chance.oneIn(150);
        const Packed packed = pack(rig.character);
        Character client;
        REQUIRE(unpack(packed.span(), client));
        step(rig.context(), client, input, 1 / rig.rate);
        quantise(client);
        rig.play(input, 0);
        quantise(rig.character);
        CAPTURE(i);
        REQUIRE(int(packed.size) <= 32);
        REQUIRE((pack(client) == pack(rig.character)));
    }
    CHECK(rig.seconds > 10);
}

TEST_CASE("Random input on rough walls never sticks, enters a solid or teleports") {
    const unsigned seed = GENERATE(1U, 3U, 14U, 26U, 34U, 36U, 55U, 99U);
    Rig rig(roughWall(seed, 0.1 * (1 + seed % 4)));
    RandomPlayer player(seed);
    Chance chance(seed);
    int onWall = 0;
    double fastestChest = 0;
    Vec3 lastChest;
    bool wasOnWall = false;
    for (int i = 0; i < 10000; ++i) {
        // A grab may find a niche that no step leads into or out of. The way back from there is to let go.
        if (rig.status().mode != Mode::Surface && rig.status().mode != Mode::Dash)
            while (!grabsWall(rig, {chance.between(-5, 5), chance.between(2, 11), 0.9}) || !canMoveOnWall(rig)) {
            }
        Input input = player.next();
        input.dash = chance.oneIn(100);
        input.jump = input.drop = false;
        const Vec3 before = rig.feet();
        rig.play(input, 0);
        const Status now = rig.status();
        const State state = CharacterAccess::load(rig.character);
        const bool climbs = now.mode == Mode::Surface || now.mode == Mode::Dash;
        const Vec3 realChest = state.surface.step.at(state.progress).chest;
        if (wasOnWall && climbs) fastestChest = std::max(fastestChest, distance(realChest, lastChest) * rig.rate);
        lastChest = realChest;
        wasOnWall = climbs;
        const Vec3 chest = now.pose.toWorld(up(1.1));
        const bool inSolid = climbs && rig.stage.collision().overlap({chest, chest, 0.03});
        const bool sticks = climbs && i % 50 == 0 && !canMoveOnWall(rig);
        const double speed = distance(before, now.pose.position) * rig.rate;
        onWall += climbs;
        if (inSolid || sticks || !(speed <= 14)) {
            CAPTURE(seed, i, before, now.pose.position, now.mode, inSolid, sticks, speed);
            FAIL("The climber broke a promise");
        }
    }
    CHECK(onWall > 9000);
    // A dash caps the speed that is shown, so that speed cannot tell whether the body itself jumps. Its chest can.
    const auto& dash = rig.profile.dash;
    CHECK(fastestChest <= 2 * dash.distance / (dash.rise + dash.decay));
    CHECK(fastestChest > 2 * rig.profile.climb.speed);
}

} // namespace piton::test
