#include "runtime/rules/grip.hpp"
#include "runtime/rules/path.hpp"
#include "tests/runtime/play.hpp"

#include <set>

namespace piton::test {
namespace {

constexpr Vec3 kBeforeWall{0, 0.002, 0.7}, kOutOfWall{0, 0, 1};

Ledge wallLipAt(double height) {
    return {.point = up(height), .normal = kOutOfWall};
}

Context withoutGraph(const Rig& rig) {
    return {rig.stage.collision(), rig.profile};
}

/// A vault as an animator might make it, for a lower and nearer fence than any that it is played on.
Clip animatedVault() {
    Clip clip = builtInClips()[std::size_t(MoveKind::Vault)];
    clip.name = "animated";
    clip.curve = {{0, {}}, {0.3, {0, 0.8, -0.1}}, {0.45, {0, 0.8, -0.6}}, {0.7, {0, 0.8, -1.3}}, {1, {0, 0, -1.4}}};
    clip.windows = {{0, 0.3, WarpTarget::Ledge, {0, 0.1, 0.55}}, {0.7, 1, WarpTarget::Landing, {}}};
    return clip;
}

struct ProbeLog : DebugDraw {
    int clear = 0, blocked = 0;
    std::map<std::string, Vec3> targets;
    std::vector<Rule> rules;

    void probe(const Capsule&, const Vec3&, const Hit* hit) override { ++(hit ? blocked : clear); }
    void target(std::string_view name, const Vec3& point) override { targets[std::string(name)] = point; }
    void refusal(const Refusal& refusal) override { rules.push_back(refusal.rule); }
};

} // namespace

TEST_CASE("Fingers need a drop in front, a top behind and room above") {
    TestLevel level = TestLevel().withFloor().withWall(3);
    const auto gripOn = [&](double height) {
        const Rig rig(level);
        const auto refusal = checkGrip(Env(rig.context()), up(height), kOutOfWall);
        return refusal ? Verdict<bool>(*refusal) : Verdict<bool>(true);
    };
    SECTION("a plain lip holds") {
        CHECK(gripOn(3));
    }
    SECTION("a stair") {
        level.withBox({-3, 0, 0}, {3, 2.8, 1});
        checkRefused(gripOn(3), Rule::LedgeMinHeight, 0.2, 0.5);
    }
    SECTION("a wall 2 cm behind the lip") {
        level.withBox({-3, 3, -3}, {3, 5, -0.02});
        checkRefused(gripOn(3), Rule::LedgeMinDepth, 0.02, 0.05);
    }
    SECTION("a slab 8 cm above it") {
        level.withBox({-3, 3.08, -3}, {3, 5, 1});
        checkRefused(gripOn(3), Rule::LedgeFingerRoom, 0.08, 0.1);
    }
}

TEST_CASE("A body hangs a hand's height below the lip, where it fits") {
    const Rig rig(TestLevel().withFloor().withWall(3).withBox({1, 0, 0}, {3, 1.5, 1}));
    const auto feet = planHang(rig.context(), wallLipAt(3));
    REQUIRE(feet);
    CHECK_THAT(*feet, IsWithin(1e-6, {0, 1, 0.42}));
    checkRefused(planHang(rig.context(), {.point = {2, 3, 0}, .normal = kOutOfWall}), Rule::NoRoom);
    checkRefused(planHang(rig.context(), {.point = up(3), .normal = kOutOfWall, .allowed = kMantle}), Rule::NotOffered);
}

TEST_CASE("The graph and live probes choose the same move for an obstacle") {
    const auto [height, depth, kind] = GENERATE(table<double, double, MoveKind>({{0.6, 0.1, MoveKind::Vault},
                                                                                 {1.24, 0.58, MoveKind::Vault},
                                                                                 {1.0, 0.7, MoveKind::ShortMantle},
                                                                                 {1.24, 3, MoveKind::ShortMantle},
                                                                                 {1.3, 0.5, MoveKind::Mantle},
                                                                                 {2.24, 3, MoveKind::Mantle}}));
    CAPTURE(height, depth);
    const Rig rig(TestLevel().withFloor().withWall(height, depth));
    const auto baked = detectMove(rig.context(), kBeforeWall, kForward);
    const auto live = detectMove(withoutGraph(rig), kBeforeWall, kForward);
    REQUIRE(baked);
    REQUIRE(live);
    CHECK(baked->kind == kind);
    CHECK(live->kind == kind);
    CHECK(baked->ledge.anchor);
    CHECK_FALSE(live->ledge.anchor);
    CHECK_THAT(baked->ledge.point, IsWithin(0.01, up(height)));
    CHECK_THAT(live->landing, IsWithin(0.01, baked->landing));
    CHECK_THAT(baked->ledgeTarget, IsWithin(0.01, {0, height, -0.1}));
    CHECK(baked->landing.y == Approx(kind == MoveKind::Vault ? 0 : height).margin(0.01));
    CHECK_FALSE(baked->endsCrouched);
}

TEST_CASE("A vault is refused with the measurement that decides") {
    const auto vaultOver = [](const TestLevel& level, double height) {
        return planVault(Rig(level).context(), wallLipAt(height), kBeforeWall, kForward);
    };
    const TestLevel fence = TestLevel().withBox({-5, -9, -0.2}, {5, 0, 5}).withWall(1, 0.2);
    checkRefused(vaultOver(TestLevel().withFloor().withWall(1.6, 0.3), 1.6), Rule::VaultMaxHeight, 1.6, 1.25);
    checkRefused(vaultOver(TestLevel().withFloor().withWall(1, 2), 1), Rule::VaultMaxDepth, 0.615, 0.6);
    checkRefused(vaultOver(fence, 1), Rule::NoLanding);
    checkRefused(vaultOver(TestLevel(fence).withBox({-5, -9, -5}, {5, -2, -0.2}), 1), Rule::VaultMaxDrop, 2, 1);
    checkRefused(vaultOver(TestLevel().withFloor().withWall(1, 0.2).withBox({-3, 1.8, -0.2}, {3, 3, 0}), 1),
                 Rule::PathBlocked);
}

TEST_CASE("A wall is too high, not too low, for feet that have sunk a little into the floor") {
    const Rig rig(TestLevel().withFloor().withWall(2.5));
    checkRefused(detectMove(withoutGraph(rig), kBeforeWall - up(0.04), kForward), Rule::MantleMaxHeight, 2.54, 2.25);
}

TEST_CASE("A mantle is refused with the measurement that decides") {
    const auto mantleOnto = [](const TestLevel& level, double height) {
        return planMantle(Rig(level).context(), wallLipAt(height), kBeforeWall, kForward);
    };
    const TestLevel wall = TestLevel().withFloor().withWall(2);
    checkRefused(mantleOnto(TestLevel().withFloor().withWall(2.5), 2.5), Rule::MantleMaxHeight, 2.5, 2.25);
    checkRefused(mantleOnto(TestLevel().withFloor().withWall(2, 0.04), 2), Rule::MantleMinDepth, 0.04, 0.1);
    checkRefused(mantleOnto(TestLevel(wall).withBox({-3, 3, -3}, {3, 4, 0}), 2), Rule::BodyCrouchHeight, 1, 1.2);
    checkRefused(mantleOnto(TestLevel(wall).withBox({-3, 2, -3}, {3, 6, -0.2}), 2), Rule::NoRoom);
}

TEST_CASE("A mantle under a low ceiling ends crouched") {
    Rig rig(TestLevel().withFloor().withWall(2).withBox({-3, 3.4, -3}, {3, 4, 0}));
    rig.spawnAt(kBeforeWall);
    const auto move = detectMove(rig.context(), rig.character);
    REQUIRE(move);
    CHECK(move->endsCrouched);
    rig.play({.jump = true}, 2);
    CHECK(rig.status().crouched);
    CHECK_THAT(rig.feet(), IsWithin(0.01, move->landing));
}

TEST_CASE("A move needs the wall ahead, near, and faced within the tolerance") {
    const Rig rig(TestLevel().withFloor().withWall(1));
    for (const Context& context : {rig.context(), withoutGraph(rig)}) {
        CHECK(detectMove(context, {0, 0, 0.5}, yawed(kForward, 44)));
        checkRefused(detectMove(context, {0, 0, 0.5}, yawed(kForward, 50)), Rule::DetectAngle, 50, 45);
        checkRefused(detectMove(context, {0, 0, 0.5}, kOutOfWall), Rule::NothingAhead);
        CHECK(findLedge(context, {0, 0, 0.98}, kForward));
        checkRefused(findLedge(context, {0, 0, 1.05}, kForward), Rule::NothingAhead);
    }
}

TEST_CASE("Looking up at a fence asks for its top rather than its far side") {
    const Rig rig(TestLevel().withFloor().withWall(1, 0.5));
    const auto move = detectMove(rig.context(), kBeforeWall, kForward, {0, 1, -1});
    REQUIRE(move);
    CHECK(move->kind == MoveKind::ShortMantle);
}

TEST_CASE("A crate that the bake never saw is climbed only where the game and the profile allow") {
    const bool climbable = GENERATE(true, false);
    const Prop crate{.low = {-1, 0, -2}, .high = {1, 1, 0}, .climbable = climbable, .id = "Crate"};
    Rig rig(TestLevel().withFloor(), {}, {&crate, 1});
    const auto move = detectMove(rig.context(), kBeforeWall, kForward);
    if (climbable) {
        REQUIRE(move);
        CHECK(move->landingBody == bodyId("Crate"));
    } else {
        checkRefused(move, Rule::NotClimbable);
        CHECK(move.refusal().body == bodyId("Crate"));
    }
    rig.profile.detect.live = false;
    checkRefused(detectMove(rig.context(), kBeforeWall, kForward), Rule::NothingAhead);
}

TEST_CASE("Live probes mantle a crate with a moulding, a wall with a plinth, and a balcony overhead") {
    const auto [level, feet, lip] = GENERATE(table<TestLevel, Vec3, Vec3>(
        {{TestLevel().withFloor().withWall(1.5).withBox({-3, 0.8, 0}, {3, 0.87, 0.07}), {0, 0, 0.6}, up(1.5)},
         {TestLevel().withFloor().withWall(1.8).withBox({-3, 0, 0}, {3, 0.7, 0.15}), {0, 0, 0.6}, up(1.8)},
         {TestLevel().withFloor().withBox({-3, 2, -3}, {3, 2.15, 0}), {0, 0, 0.6}, up(2.15)}}));
    const Rig rig(level);
    const auto live = detectMove(withoutGraph(rig), feet, kForward);
    CAPTURE(lip);
    REQUIRE(live);
    CHECK_THAT(live->ledge.point, IsWithin(0.01, lip));
    CHECK_THAT(live->landing, IsWithin(0.01, detectMove(rig.context(), feet, kForward)->landing));
}

TEST_CASE("A lintel overhead is nothing to live probes") {
    const Rig rig(TestLevel().withFloor().withBox({-3, 2, -1}, {3, 6, 0}));
    checkRefused(detectMove(withoutGraph(rig), kBeforeWall, kForward), Rule::NothingAhead);
}

TEST_CASE("With live probes off the graph answers, and the way is still checked") {
    const Prop crate{.low = {1, 2, -2}, .high = {3, 5, 0}, .id = "Crate"};
    Rig rig(TestLevel().withFloor().withWall(2), {}, {&crate, 1});
    rig.profile.detect.live = false;
    CHECK(detectMove(rig.context(), kBeforeWall, kForward));
    const auto blocked = detectMove(rig.context(), {2, 0, 0.7}, kForward);
    REQUIRE_FALSE(blocked);
    CHECK(blocked.refusal().body == bodyId("Crate"));
}

TEST_CASE("Live probes do not offer a lip that is disabled or removed") {
    Rig rig(TestLevel().withFloor().withWall(2));
    const auto ledge = findLedge(rig.context(), kBeforeWall, kForward);
    REQUIRE(ledge);
    rig.shared.setEnabled(ledge->anchor, false);
    checkRefused(detectMove(rig.context(), kBeforeWall, kForward), Rule::Disabled);
    const Rig edited(TestLevel().withFloor().withWall(2).withEdits(R"({"remove": [{"at": [0, 2, 0]}]})"));
    checkRefused(detectMove(edited.context(), kBeforeWall, kForward), Rule::Blocked);
}

TEST_CASE("No query makes a plan out of places that are not finite") {
    const Rig rig(TestLevel().withFloor().withWall(1, 0.3));
    const Context context = rig.context();
    const Vec3 bad = GENERATE(Vec3{kNotANumber, 0, 0}, Vec3{0, kNotANumber, 0}, Vec3{0, 0, kEndless});
    CAPTURE(bad);
    CHECK_FALSE(findLedge(context, bad, kForward));
    CHECK_FALSE(detectMove(context, bad, kForward));
    CHECK_FALSE(planVault(context, wallLipAt(1), bad, kForward));
    CHECK_FALSE(planMantle(context, wallLipAt(1), bad, kForward));
    CHECK_FALSE(planHang(context, {.point = bad, .normal = kOutOfWall}));
    CHECK_FALSE(planHang(context, {.point = up(5), .normal = bad}));
}

TEST_CASE("A refusal is put into words with its measurement and its limit") {
    CHECK(describe({Rule::VaultMaxHeight, 1.6, 1.25}) ==
          "the obstacle is at least 1.6 m high; vault.maxHeight is 1.25");
    CHECK_THAT(describe({Rule::VaultMaxHeight, 1.253, 1.25}), Mentions("1.253 m"));
    std::set<std::string_view> names;
    for (int i = 0; i <= int(Rule::Stamina); ++i) {
        CHECK(names.insert(nameOf(Rule(i))).second);
        CHECK_THAT(describe({Rule(i), 2, 1}), !Mentions("#"));
    }
}

TEST_CASE("A server confirms an honest claim and no other") {
    const Rig rig(TestLevel().withFloor().withWall(1, 0.3));
    const auto honest = detectMove(rig.context(), kBeforeWall, kForward);
    REQUIRE(honest);
    Move claim = *honest;
    SECTION("what comes back is the rules' move") {
        claim.duration = 0.01;
        const auto confirmed = confirmMove(rig.context(), claim);
        REQUIRE(confirmed);
        CHECK(confirmed->duration == honest->duration);
    }
    SECTION("a landing further on") {
        claim.landing.z -= 0.5;
        checkRefused(confirmMove(rig.context(), claim), Rule::NotOffered);
        CHECK(confirmMove(rig.context(), claim, 0.6));
    }
    SECTION("a start far from any wall") {
        claim.start.z = 5;
        checkRefused(confirmMove(rig.context(), claim), Rule::NothingAhead);
    }
}

TEST_CASE("A move is sampled from its start to its landing, following its body") {
    const BodyMotion drift{"Wall", {}, {{0}, {1, {2, 0, 0}}}};
    Rig rig(TestLevel().withFloor().withWall(2).withBody("Wall"), {&drift, 1});
    const auto move = detectMove(rig.context(), kBeforeWall, kForward);
    REQUIRE(move);
    const auto at = [&](double seconds) { return sampleMove(rig.context(), *move, seconds).value(); };
    CHECK_THAT(at(-1).position, IsWithin(1e-9, kBeforeWall));
    CHECK_FALSE(at(move->duration * 0.99).finished);
    CHECK(at(move->duration).finished);
    CHECK(at(move->duration * 0.7).phase == 1);
    CHECK(at(move->duration * 0.55).position.z > 0.3); // Up first, then across.
    rig.stage.setTime(1, 0);
    CHECK_THAT(at(99).position, IsWithin(1e-5, move->landing + Vec3{2, 0, 0}));
    CHECK(confirmMove(rig.context(), *move));
    rig.stage.isolate(kStillBody);
    CHECK_FALSE(sampleMove(rig.context(), *move, 0));
}

TEST_CASE("Each phase of a move begins and ends once, in order, at any rate") {
    Rig rig(TestLevel().withFloor().withWall(1, 0.3));
    rig.rate = GENERATE(4, 60, 240);
    rig.spawnAt(kBeforeWall);
    rig.play({.jump = true}, 1.5);
    std::string told;
    for (const Event& event : rig.events) {
        if (event.kind == EventKind::PhaseBegin) told += "<" + event.phase->name + (event.phase->collision ? "!" : "");
        if (event.kind == EventKind::PhaseEnd) told += ">";
        if (event.kind == EventKind::PhaseTick) CHECK(event.progress == saturate(event.progress));
    }
    CHECK(told == "<launch><cross><land!>");
    CHECK(rig.count(EventKind::PhaseTick) > 0);
    CHECK(rig.count(EventKind::Land) == 1);
}

TEST_CASE("A vault ends early on ground that has come up under it") {
    const BodyMotion rise{"Hatch", {}, {{0.1}, {0.2, up(0.5)}}};
    Rig rig(TestLevel().withFloor().withWall(1, 0.3).withBox({-2, -1, -3}, {2, -0.1, -0.35}, "Hatch").withBody("Hatch"),
            {&rise, 1});
    rig.spawnAt(kBeforeWall);
    REQUIRE(rig.playUntil(Mode::Ground, {.jump = true}));
    CHECK(rig.modes.front() == Mode::Vault);
    CHECK(rig.feet().y == Approx(0.4).margin(0.01));
    CHECK(rig.status().body == bodyId("Hatch"));
}

TEST_CASE("A root-motion curve is bent to hit its targets") {
    const double height = GENERATE(0.7, 1.2);
    const double start = GENERATE(0.5, 0.95);
    Rig rig(TestLevel().withFloor().withWall(height, 0.2));
    rig.profile.clips.push_back(animatedVault());
    REQUIRE(findFault(rig.profile).empty());
    const auto move = planVault(rig.context(), wallLipAt(height), {0, 0.002, start}, kForward);
    REQUIRE(move);
    CHECK(rig.profile.clips[move->clip].name == "animated");
    const auto at = [&](double fraction) {
        return sampleMove(rig.context(), *move, fraction * move->duration)->position;
    };
    CHECK_THAT(at(0), IsWithin(0.01, {0, 0, start}));
    CHECK_THAT(at(0.3), IsWithin(0.01, {0, height + 0.1, 0.45}));
    CHECK_THAT(at(0.9999), IsWithin(0.01, move->landing));
}

TEST_CASE("The warped curve is what is swept") {
    Rig rig(TestLevel().withFloor().withWall(1, 0.2).withBox({-3, 2.6, -3}, {3, 3, 3}));
    Clip& clip = rig.profile.clips.emplace_back(animatedVault());
    CHECK(planVault(rig.context(), wallLipAt(1), kBeforeWall, kForward));
    clip.curve[2].root.y += 0.5;
    const auto move = planVault(rig.context(), wallLipAt(1), kBeforeWall, kForward);
    // The built-in row stands in for it.
    REQUIRE((move && move->passedOver));
    CHECK(move->passedOver->rule == Rule::PathBlocked);
    CHECK(move->passedOver->at.y == Approx(2.6));
}

TEST_CASE("The most specific row of the clip table is played") {
    Profile profile;
    const auto add = [&](const char* name, const char* from, const char* to, Direction direction) {
        profile.clips.push_back({.move = MoveKind::Leap, .from = from, .to = to, .direction = direction, .name = name});
    };
    add("exact", "bar", "pipe", Direction::Left);
    add("toPipe", "", "pipe", Direction::Any);
    add("fromBar", "bar", "", Direction::Any);
    add("left", "", "", Direction::Left);
    const auto played = [&](const char* from, const char* to, Direction direction, MoveKind kind = MoveKind::Leap) {
        return profile.clips[chooseClip(profile, kind, from, to, direction)].name;
    };
    CHECK(played("bar", "pipe", Direction::Left) == "exact");
    CHECK(played("bar", "pipe", Direction::Up) == "toPipe");
    CHECK(played("bar", "hold", Direction::Left) == "fromBar");
    CHECK(played("hold", "hold", Direction::Left) == "left");
    CHECK(played("hold", "hold", Direction::Up) == "leap");
    CHECK(played("bar", "pipe", Direction::Left, MoveKind::Reach) == "reach");
}

TEST_CASE("A debug view gets the probes, the targets and the refusals") {
    const Rig rig(TestLevel().withFloor().withWall(2));
    ProbeLog log;
    const auto move = detectMove(rig.stage.context(rig.profile, &log), kBeforeWall, kForward);
    REQUIRE(move);
    CHECK(log.clear > 0);
    CHECK(log.blocked > 0);
    CHECK(log.targets == std::map<std::string, Vec3>{{"ledge", move->ledgeTarget}, {"landing", move->landing}});
    CHECK(log.rules == std::vector{Rule::VaultMaxHeight});
}

TEST_CASE("The rules give the same answers on the baker's world and on Bullet") {
    const unsigned seed = GENERATE(range(1U, 5U));
    const Rig rig(randomYard(seed));
    const Context bullet = withoutGraph(rig);
    const Context mesh{*rig.tile.terrain->worldOf(""), rig.profile};
    Chance chance(seed);
    int moves = 0;
    for (int i = 0; i < 500; ++i) {
        const Vec3 feet = atHeight(chance.within(5.5), kSkin);
        const Vec3 facing = chance.bearing();
        CAPTURE(seed, feet, facing);
        const auto a = detectMove(mesh, feet, facing);
        const auto b = detectMove(bullet, feet, facing);
        REQUIRE(bool(a) == bool(b));
        if (a) {
            ++moves;
            REQUIRE(a->kind == b->kind);
            REQUIRE_THAT(a->landing, IsWithin(1e-6, b->landing));
            REQUIRE(bool(planHang(mesh, a->ledge)) == bool(planHang(bullet, b->ledge)));
        } else {
            REQUIRE(describe(a.refusal()) == describe(b.refusal()));
        }
    }
    CHECK(moves > 5);
}

} // namespace piton::test
