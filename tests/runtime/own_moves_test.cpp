// The interface for a game's own moves, and the small inputs that spare a game from writing one.
#include "piton/abilities.hpp"
#include "piton/contacts.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

/// It starts on `own1`, and does what the test says.
struct ScriptedMove final : OwnMove {
    explicit ScriptedMove(std::function<void(Mover&, double)> script, std::string_view name = "scripted",
                          std::size_t bytes = 4)
        : OwnMove({.name = name, .buttons = kOwn1Button, .memorySize = bytes}), play(std::move(script)) {}

    bool starts(Mover& mover) const override { return mover.input().own1; }
    void step(Mover& mover, double seconds) const override { play(mover, seconds); }
    void show(const Mover& /*mover*/, Pose& pose) const override { pose.hands[1] = {{0.2, 2, -0.5}, kUp, 1}; }

    std::function<void(Mover&, double)> play;
};

struct RigWithMove : Rig {
    RigWithMove(const TestLevel& level, std::function<void(Mover&, double)> script,
                std::span<const BodyMotion> motion = {})
        : Rig(level, motion), move(std::move(script)) {
        REQUIRE(set.add(move).empty());
        moves = &set;
    }
    void start() { play({.own1 = true}, 0); }

    ScriptedMove move;
    MoveSet set;
};

std::vector<std::string_view> namesOfEvents(const Rig& rig) {
    std::vector<std::string_view> names;
    for (const Event& event : rig.events)
        if (!event.phase) names.push_back(nameOf(event.kind));
    return names;
}

} // namespace

TEST_CASE("A move set refuses a name that is taken, and more than fits") {
    const ScriptedMove first({}, "first", 90);
    MoveSet set;
    CHECK(set.add(first).empty());
    CHECK_THAT(std::string(set.add(first)), Mentions("name"));
    CHECK_THAT(std::string(set.add(ScriptedMove({}, "ground"))), Mentions("name"));
    CHECK_THAT(std::string(set.add(ScriptedMove({}, "second", 7))), Mentions("96 bytes"));
    CHECK(set.all().size() == 1);
}

TEST_CASE("A game's move hands back to each built-in state with no false event") {
    using Names = std::vector<std::string_view>;
    const auto [height, script, mode, events] = GENERATE(table<double, std::function<void(Mover&)>, Mode, Names>({
        {2.2, [](Mover& m) { m.fly(up(3)); }, Mode::Air, {}},
        {2.2, [](Mover& m) { m.jump(up(3)); }, Mode::Air, {"jump"}},
        {2.2, [](Mover& m) { m.stand(); }, Mode::Ground, {}},
        {2.2, [](Mover& m) { m.grab(); }, Mode::Anchor, {"grab"}},
        {1.5, [](Mover& m) { m.cross(*detectMove(m.context(), m.feet(), m.facing())); }, Mode::Mantle, {}},
    }));
    RigWithMove rig(TestLevel().withFloor().withWall(height), [act = script](Mover& mover, double) { act(mover); });
    rig.rate = 240; // The button is held, and in a longer step would start the move again.
    rig.spawnAt({0, 0, 0.5});
    rig.start();
    CHECK(rig.status().mode == mode);
    CHECK(namesOfEvents(rig) == events);
}

TEST_CASE("A game's move stops at walls, takes a character off its hold, and shows its own contacts") {
    RigWithMove rig(TestLevel().withFloor().withWall(4).withBox({-3, 0, 3}, {3, 9, 4}),
                    [](Mover& mover, double seconds) {
                        mover.setFacing(-kForward);
                        mover.travel(-kForward * 900, seconds);
                    });
    rig.attachAt({0, 4, 0});
    rig.start();
    rig.play({}, 0.5);
    CHECK(stateNameOf(rig.status()) == "scripted");
    CHECK(namesOfEvents(rig) == std::vector<std::string_view>{"release"});
    CHECK_THAT(rig.feet(), IsWithin(0.01, {0, 2, 2.7}));
    const Contacts contacts = contactsOf(rig.context(), rig.character);
    CHECK(contacts.hands[1].weight == 1);
    CHECK_THAT(contacts.hands[1].position, IsWithin(0.01, {-0.2, 4, 3.2}));
}

TEST_CASE("A game's move that walks on a lift goes with it, and one that gives no number does no harm") {
    const BodyMotion rising{"Lift", {}, {{0}, {2, up(4)}}};
    const double speed = GENERATE(0.5, kNotANumber);
    RigWithMove rig(TestLevel().withFloor().withBox({-3, 0, -3}, {3, 1, 3}, "Lift").withBody("Lift"),
                    [=](Mover& mover, double seconds) { mover.walk(kForward * speed, seconds); }, {&rising, 1});
    rig.spawnAt({0, 1, 0});
    rig.start();
    rig.play({}, 2.5);
    CHECK_THAT(rig.feet(), IsWithin(0.03, {0, 5, speed > 0 ? -1.26 : 0}));
}

TEST_CASE("A move's memory and height are packed, and a character whose move is missing falls") {
    RigWithMove rig(TestLevel().withFloor(), [](Mover& mover, double seconds) {
        mover.remember(mover.recall<std::int32_t>() + 1);
        mover.setHeight(0.9);
        mover.travel(up(mover.recall<std::int32_t>() / 10.0), seconds);
    });
    rig.spawnAt({});
    rig.start();
    rig.play({}, 19 / rig.rate);
    const Packed packed = pack(rig.character);
    rig.character = {};
    REQUIRE(unpack(packed.span(), rig.character));
    rig.play({}, 0);
    CHECK(rig.status().velocity.y == Approx(2.1));
    CHECK(rig.status().crouched);
    rig.moves = nullptr;
    rig.play({}, 0);
    CHECK(rig.status().mode == Mode::Air);
}

TEST_CASE("An air velocity throws a character with no event, ban or skid") {
    Rig rig(TestLevel().withFloor().withWall(9));
    rig.rate = GENERATE(30, 144);
    SECTION("from the ground") {
        rig.spawnAt({-8, 0, 8});
        rig.play({.airVelocity = Vec3{6, 7, 0}}, 0);
        REQUIRE(rig.playUntil(Mode::Ground, {}));
        const Vec3 landed = rig.feet();
        rig.play({}, 1);
        CHECK(landed.x == Approx(-8 + 6 * 2 * 7 / 9.81).margin(0.2));
        CHECK(rig.feet().x - landed.x < 0.5);
        CHECK(namesOfEvents(rig) == std::vector<std::string_view>{"land"});
    }
    SECTION("back to the ledge that it left") {
        rig.attachAt({0, 9, 0});
        rig.play({.drop = true}, 0.4);
        rig.play({.airVelocity = up(5)}, 0);
        CHECK(rig.playUntil(Mode::Anchor, {.move = kForward}, 1));
    }
}

TEST_CASE("A gravity scale slows a fall, and a facing lets a character strafe") {
    Rig rig(TestLevel().withFloor());
    rig.spawnAt(up(10));
    rig.play({.gravityScale = 0.25}, 1);
    CHECK(rig.feet().y == Approx(10 - 9.81 / 8).margin(0.01));
    rig.play({.move = {1, 0, 0}, .facing = -kForward}, 3);
    CHECK_THAT(rig.status().facing, IsWithin(1e-6, -kForward));
    CHECK_THAT(rig.status().velocity, IsWithin(1e-6, {4, 0, 0}));
}

TEST_CASE("An unpacked character steps to exactly the bytes of its quantised original") {
    const char* const asked = std::getenv("PITON_SEEDS");
    const unsigned seed = GENERATE_COPY(range(1U, 1 + (asked ? unsigned(std::atoi(asked)) : 8)));
    TestLevel level = randomYard(seed, seed % 2 * 10);
    level.withProperty("role", "climbable")
        .withEdits(R"({"add": [)" + anchorEntry("zip", "zipline", {-5, 4.5, 5}, {5, 2.6, 5}) + "," +
                   anchorEntry("rope", "swingRope", {-4, 8, 0}, {-4, 1, 0}) + "]}");
    if (seed % 4 == 0)
        level.withProfile(
            R"({"abilities": {"doubleJump": {}, "airDash": {}, "glide": {}, "wallRun": {}, "slide": {}}})");
    if (seed % 4 == 3) level.withProfile(R"({"detect.hang": "everywhere", "bake.ledges": false})");
    Rig rig(level);
    RandomPlayer player(seed);
    Chance chance(seed);
    rig.spawnAt({0, 5, 0});
    for (int i = 0; i < 3000; ++i) {
        Input input = player.next();
        input.sprint = i / 100 % 2 == 0;
        input.glide = i / 70 % 3 == 0;
        input.dash = chance.oneIn(40);
        quantise(rig.character);
        Character remote;
        REQUIRE(unpack(pack(rig.character).span(), remote));
        const std::string_view from = stateNameOf(rig.status());
        step(rig.context(), remote, input, 1 / rig.rate);
        rig.play(input, 0);
        if (pack(remote) == pack(rig.character)) continue;
        FAIL_CHECK("seed " << seed << ", step " << i << ": from " << from << " to " << stateNameOf(rig.status()));
    }
    CHECK(rig.modes.size() > 10);
}

} // namespace piton::test
