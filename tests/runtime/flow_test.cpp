// Moves that run into each other, that can be called off, and that hold on a body which tilts.
#include "piton/contacts.hpp"
#include "piton/prompts.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

/// Holds 0.8 m apart, from 2.5 m up.
TestLevel ladderOfHolds() {
    TestLevel level = TestLevel().withFloor().withWall(12);
    for (int i = 0; i < 11; ++i) level.withBox({-0.5, 2.4 + 0.8 * i, 0}, {0.5, 2.5 + 0.8 * i, 0.1});
    return level;
}

/// Three strips 4 m up, a leap apart. The first is a body if it `crumbles`.
TestLevel stripsToLeap(bool crumbles = false) {
    TestLevel level = TestLevel().withFloor().withWall(9, 3, 9);
    for (const double x : {-4.0, -1.2, 1.6}) level.withBox({x, 3.9, 0}, {x + 0.6, 4, 0.1}, x < -3 ? "First" : "Strip");
    return crumbles ? level.withBody("First") : level;
}

double slowestOf(std::span<const Status> steps) {
    double slowest = kEndless;
    for (const Status& step : steps) slowest = std::min(slowest, length(step.velocity));
    return slowest;
}

} // namespace

TEST_CASE("A run of holds goes at the climbing speed in every step, at any rate, and faster with sprint") {
    Rig rig(ladderOfHolds());
    rig.rate = GENERATE(24, 60, 144);
    const auto [sprints, setting, speed] =
        GENERATE(table<bool, double, double>({{false, 0, 1}, {true, 0, 2}, {true, 1.5, 1.5}}));
    rig.profile.climb.sprintSpeed = setting;
    rig.attachAt({0, 2.5, 0.1});
    CHECK(slowestOf(watchPlay(rig, {.climbUp = 1, .sprint = sprints}, 3)) == Approx(speed).epsilon(0.01));
    CHECK(rig.feet().y == Approx(0.5 + 3 * speed).margin(0.02));
    CHECK(rig.count(EventKind::Grab) == std::size_t(3 * speed / 0.8));
}

TEST_CASE("A shimmy keeps its pace round an inner and an outer corner") {
    const bool isInner = GENERATE(false, true);
    Rig rig(isInner ? TestLevel().withFloor().withWall(4).withBox({1.2, 0, 0}, {5, 4, 9})
                    : TestLevel().withFloor().withWall(4, 6, 1.2));
    rig.attachAt({0, 4, 0});
    CHECK(slowestOf(watchPlay(rig, {.climbRight = 1}, 3.5)) > 0.7);
    CHECK(std::abs(rig.status().facing.x) > 0.99);
}

TEST_CASE("A mantle runs on if the stick is held, and stands up if it is not") {
    Rig rig(TestLevel().withFloor().withWall(GENERATE(2, 4), 9));
    rig.spawnAt({0, 0, 0.5});
    if (!detectMove(rig.context(), rig.character)) rig.attachAt({0, 4, 0});
    const bool isHeld = GENERATE(false, true);
    rig.play({.jump = true}, 0.8);
    const double slowest = slowestOf(watchPlay(rig, {.move = isHeld ? kForward : Vec3{}}, 0.6));
    CHECK((isHeld ? slowest > 1.5 : slowest == 0));
    CHECK(rig.status().mode == Mode::Ground);
    CHECK(rig.count(EventKind::PhaseBegin) == 3);
    CHECK(rig.count(EventKind::PhaseEnd) == 3);
}

TEST_CASE("The stick turns a reach back, unless its clip says that nothing does") {
    const bool mayCancel = GENERATE(true, false);
    Rig rig(ladderOfHolds().withProfile(
        mayCancel ? "{}" : R"({"clips": [{"move": "reach", "phases": [{"name": "reach"}]}]})"));
    rig.attachAt({0, 4.1, 0.1});
    rig.play({.climbUp = 1}, 0.3);
    rig.play({.climbUp = -1}, 0.2);
    rig.play({}, 1);
    CHECK(rig.feet().y == Approx(mayCancel ? 2.1 : 2.9).margin(0.01));
    CHECK(rig.count(EventKind::Interrupted) + rig.count(EventKind::Release) == 0);
}

TEST_CASE("A reach that is turned back twice goes on at its own pace") {
    Rig rig(ladderOfHolds());
    rig.attachAt({0, 4.1, 0.1});
    for (const double way : {1, -1, 1}) rig.play({.climbUp = way}, 0.05);
    REQUIRE(rig.playUntil(Mode::Anchor, {}, 0.85));
    CHECK(rig.feet().y == Approx(2.9).margin(0.01));
}

TEST_CASE("A phase is called off by the input that its row names, and by no other") {
    const auto [cancel, input, isCalledOff] =
        GENERATE(table<std::string, Input, bool>({{"", {.drop = true}, true},
                                                  {"", {.climbUp = -1}, false},
                                                  {R"("stick")", {.climbUp = -1}, true},
                                                  {R"(["jump"])", {.plainJump = true}, true},
                                                  {R"([])", {.climbUp = -1}, false}}));
    const std::string row = R"({"clips": [{"move": "mantle", "phases": [{"name": "a", "cancel": )" + cancel +
                            R"(}, {"name": "b", "begin": 0.6}, {"name": "c", "begin": 0.9}]}]})";
    Rig rig(TestLevel().withFloor().withWall(4).withProfile(cancel.empty() ? "{}" : row));
    rig.attachAt({0, 4, 0});
    rig.play({.climbUp = 1}, 0.3);
    rig.play(input, 0.1);
    rig.play({}, 1.5);
    CHECK(rig.status().mode == (isCalledOff ? Mode::Anchor : Mode::Ground));
}

TEST_CASE("A press at any time in a leap waits for its end, and acts once") {
    Rig rig(stripsToLeap());
    rig.attachAt({-3.7, 4, 0.1});
    rig.play({.climbRight = 1, .jump = true}, GENERATE(0.05, 0.3, 0.55));
    rig.play({.climbRight = 1, .jump = true}, 3);
    CHECK(rig.status().mode == Mode::Anchor);
    CHECK(rig.feet().x == Approx(1.9).margin(0.3));
}

TEST_CASE("A drop that is pressed just before an edge is in reach lowers there") {
    Rig rig(TestLevel().withFloor().withWall(4, 6));
    const bool isInTime = GENERATE(true, false);
    rig.spawnAt({0, 4, isInTime ? -3.2 : -4.2}, -kForward);
    rig.play({.move = -kForward}, 0.5);
    rig.play({.move = -kForward, .drop = true}, 0.3);
    CHECK(rig.status().mode == (isInTime ? Mode::Transition : Mode::Ground));
}

TEST_CASE("A late jump from a hold that has gone takes the link that it would have taken") {
    const bool isBody = GENERATE(false, true);
    const BodyMotion crumbling{.body = "First", .until = 0.2};
    Rig rig(stripsToLeap(isBody), {&crumbling, isBody ? 1U : 0U});
    rig.attachAt({-3.7, 4, 0.1});
    if (!isBody) rig.shared.setEnabled(rig.status().anchor, false);
    REQUIRE(rig.playUntil(Mode::Air, {}));
    const bool isInTime = GENERATE(true, false);
    rig.play({}, isInTime ? 0.07 : 0.2);
    quantise(rig.character);
    rig.play({.climbRight = 1, .jump = true}, 0.05);
    CHECK(rig.playUntil(Mode::Anchor, {}, 1) == isInTime);
    if (isInTime) CHECK(rig.feet().x == Approx(-0.9).margin(0.3));
}

TEST_CASE("A hang leans with a hull that tilts, up to climb.maxTilt, and can be left over the top") {
    const double pitch = GENERATE(-44, -30, 30, 44, -60);
    const BodyMotion tilting{"Hull", up(8), {{0}, {.at = 2, .pitch = pitch}}};
    Rig rig(TestLevel().withFloor().withBox({-4, 3, -3}, {4, 8, 0}, "Hull").withBody("Hull"), {&tilting, 1});
    rig.attachAt({0, 8, 0});
    rig.play({}, 2);
    if (pitch < -45) {
        REQUIRE(rig.count(EventKind::AnchorLost) == 1);
        return;
    }
    rig.play({.climbRight = 1}, 1);
    CHECK(rig.feet().x == Approx(1).margin(0.02));
    // The wall comes up under the body, which lies on it; or it draws back, and the body hangs plumb.
    CHECK(degreesBetween(rotate(rig.status().pose.rotation, kUp), kUp) == Approx(std::max(0.0, -pitch)).margin(0.1));
    rig.play({}, 0.3);
    const Contacts contacts = contactsOf(rig.context(), rig.character);
    CHECK(contacts.hands[0].position.y == Approx(8).margin(0.01));
    CHECK((contacts.feet[0].weight == 1) == (pitch < 0));
    CHECK(rig.playUntil(Mode::Ground, {.climbUp = 1}, 3));
    CHECK(rig.feet().y > 7);
}

TEST_CASE("The prompts say what each direction does, and why the others do nothing") {
    Rig rig(stripsToLeap().withBox({-4, 4.7, 0}, {-3, 4.8, 0.1}, "Above"));
    rig.attachAt({-3.6, 4, 0.1});
    const Prompts prompts = promptsOf(rig.context(), rig.character);
    const auto stick = [&](Direction way) { return prompts.stick[std::size_t(way)]; };
    const auto jump = [&](Direction way) { return prompts.jump[std::size_t(way)]; };
    CHECK(stick(Direction::Up).move == MoveKind::Reach);
    CHECK_THAT(stick(Direction::Up).target, IsWithin(0.05, {-3.6, 4.8, 0.1}));
    CHECK(stick(Direction::Left).mode == Mode::Anchor);
    CHECK(stick(Direction::Down).refusal.value_or(Refusal{}).rule == Rule::NoLink);
    CHECK(jump(Direction::Right).move == MoveKind::Leap);
    CHECK(jump(Direction::Left).refusal);
    CHECK(jump(Direction::Back).mode == Mode::Air);
    rig.play({.climbRight = 1, .jump = true}, 0);
    CHECK(rig.status().anchor == jump(Direction::Right).anchor);
    CHECK(promptsOf(rig.context(), rig.character).jump[0].refusal);
}

TEST_CASE("A freed hand points along the look, while the other holds and the stick rests") {
    Rig rig(TestLevel().withFloor().withWall(4));
    rig.attachAt({0, 4, 0});
    rig.play({.climbRight = 1, .look = {1, 0, 1}, .freeHand = Hand::Right}, 0.5);
    Character remote;
    REQUIRE(unpack(pack(rig.character).span(), remote));
    for (const Character& character : {rig.character, remote}) {
        const Contacts contacts = contactsOf(rig.context(), character);
        CHECK(contacts.hands[0].weight == 1);
        CHECK(contacts.hands[1].weight == 0);
        CHECK(dot(contacts.hands[1].position - rig.feet(), unit({1, 0, 1})) > 0.6);
    }
    CHECK(rig.feet().x == Approx(0).margin(0.01));
    rig.play({}, 0.3);
    CHECK(contactsOf(rig.context(), rig.character).hands[1].weight == 1);
}

TEST_CASE("A child and an ogre, on two bakes of one level, keep out of each other's way and lose the same ledge") {
    const TestLevel level = TestLevel().withFloor().withWall(6, 3, 5).withBox({-4, 4.5, 0}, {-2, 4.6, 0.1}, "Strip");
    Rig child(TestLevel(level).withProfile(
        R"({"body": {"radius": 0.2, "height": 1.2, "crouchHeight": 0.8, "handHeight": 1.3}})"));
    Rig ogre(TestLevel(level).withProfile(
        R"({"body": {"radius": 0.6, "height": 3, "crouchHeight": 2, "handHeight": 3.3}, "ledge.minDepth": 0.2})"));
    Shared& shared = child.shared;
    for (const Rig* rig : {&child, &ogre}) shared.addBake(rig->tile.graph);
    Context ogres = ogre.context();
    ogres.shared = &shared;
    ogres.character = 1;
    ogre.attachAt({2, 6, 0});
    child.attachAt({0, 6, 0});
    REQUIRE(shared.claim(claimOf(ogres, ogre.character), 1.2));
    REQUIRE(shared.claim(claimOf(child.context(), child.character), 0.4));
    child.play({.climbRight = 1}, 3);
    CHECK(child.feet().x == Approx(1.2).margin(0.03));
    REQUIRE(child.status().mode == Mode::Anchor);

    // The ogre's claim outlasts a new bake of the child's graph.
    child.scene.replace(*child.tile.graph.scaled(1.001), 0, &shared);
    child.play({.climbRight = 1}, 1);
    CHECK(child.feet().x == Approx(1.2).margin(0.03));
    shared.setEnabled(ogre.status().anchor, false);
    child.play({}, 0.1);
    CHECK(child.count(EventKind::AnchorLost) == 1);
    CHECK(spawnAttached(child.context(), {-3, 4.6, 0.1}));
}

TEST_CASE("Whether an anchor has rungs is its type's to say, through a file and a cook") {
    const Tile tile = TestLevel()
                          .withFloor()
                          .withProfile(R"({"bake.maxGripWidth": 0.5, "types": {"pipe": {"handSpacing": 0.3},
        "trellis": {"stance": "climb", "handSpacing": 0.1, "rungs": true}, "vine": {"stance": "climb", "handSpacing": 0.1}}})")
                          .bake();
    const Profile again =
        patched({}, readProfilePatch(JsonFile(toJson(tile.graph.profile(), 1).text(), "profile").root()));
    for (const AnchorType& type : again.types)
        CHECK(isPole(type) == (type.name == "pipe" || type.name == "vine" || type.name == "swingRope"));
}

TEST_CASE("The edge of a sheet with no thickness is no row of spikes") {
    const std::array sheet{Triangle{{-3, 3, 0}, {3, 3, 0}, {3, 3, -3}}, Triangle{{-3, 3, 0}, {3, 3, -3}, {-3, 3, -3}}};
    Rig rig(TestLevel().withFloor().withTriangles(sheet).withProfile(R"({"detect.hang": "everywhere"})"));
    CHECK(spawnAttached({rig.stage.collision(), rig.profile}, {0, 3, 0}, kForward));
}

} // namespace piton::test
