#include "formats/cook.hpp"
#include "runtime/graph/layout.hpp"
#include "tests/runtime/play.hpp"

#include <LinearMath/btAlignedAllocator.h>

#include <cstdlib>
#include <cstring>
#include <set>
#include <utility>

namespace {
thread_local std::size_t heapRequests = 0;

void* countedMalloc(std::size_t size) {
    ++heapRequests;
    return std::malloc(std::max<std::size_t>(size, 1));
}
} // namespace

// For the whole test program. Each form that the plain delete frees is replaced, or a sanitizer would see a mismatch.
void* operator new(std::size_t size) {
    if (void* memory = countedMalloc(size)) return memory;
    throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return countedMalloc(size);
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}

namespace piton::test {
namespace {

constexpr double kTick = 1.0 / 60;

/// Fences, roofs and holds close together, so that random play goes through every mode.
const Tile& playground() {
    static const Tile tile = randomYard(3)
                                 .withEdits(R"({"add": [)" + anchorEntry("a", "hold", {0, 6, 0}, {0, 6, 0}) + "," +
                                            anchorEntry("b", "pipe", {0.8, 4, 0}, {0.8, 8, 0}) + "," +
                                            anchorEntry("c", "ledge", {-3, 6, 0}, {-0.7, 6, 0}) + "]}")
                                 .bake();
    return tile;
}

struct Rival {
    Context context;
    Character character;
    const Phase* phase = nullptr;

    Rival(const Rig& rig, std::uint32_t number, Vec3 hands)
        : context{rig.stage.collision(), rig.profile, &rig.scene, &rig.shared, number},
          character(startCharacter(context, {.position = hands, .attached = true})) {}
    void play(const Input& input) {
        for (const Event& event : step(context, character, input, kTick)) {
            if (event.kind == EventKind::PhaseBegin) CHECK(std::exchange(phase, event.phase) == nullptr);
            if (event.kind == EventKind::PhaseEnd) CHECK(std::exchange(phase, nullptr) == event.phase);
        }
    }
    Status status() const { return statusOf(context, character); }
};

/// Both step from the same shared state, and then claim.
void playRivals(Rig& rig, Rival& left, Rival& right, Input leftInput, Input rightInput, int steps) {
    for (int i = 0; i < steps; ++i) {
        left.play(leftInput);
        right.play(rightInput);
        for (const Rival* rival : {&left, &right})
            rig.shared.claim(claimOf(rival->context, rival->character), 2 * rig.profile.body.radius);
        leftInput.jump = rightInput.jump = false;
    }
}

std::vector<std::byte> cookedWall() {
    return cook(TestLevel().withFloor().withWall(3).bake().doc);
}

} // namespace

TEST_CASE("A copy of a character is a save, and playing on from it gives the same again") {
    Rig rig(playground());
    rig.attachAt(up(6));
    RandomPlayer player(1);
    for (int round = 0; round < 40; ++round) {
        const Character saved = rig.character;
        RandomPlayer again = player;
        for (int i = 0; i < 30; ++i) rig.play(player.next(), 0);
        const Transform first = rig.status().pose;
        rig.character = saved;
        for (int i = 0; i < 30; ++i) rig.play(again.next(), 0);
        REQUIRE(rig.status().pose == first);
    }
}

TEST_CASE("Packing keeps the place, is small while attached, and rounds only once") {
    Rig rig(playground());
    // Large keys take the most room.
    rig.scene.remove(0);
    rig.scene.add(rig.tile.graph, 0xfffffff0);
    rig.profile.stamina.enabled = true;
    std::set<Mode> seen;
    for (unsigned seed = 0; seed < 16; ++seed) {
        rig.attachAt(up(6));
        RandomPlayer player(seed);
        for (int i = 0; i < 600; ++i) {
            rig.play(player.next(), 0);
            const Status status = rig.status();
            const Packed packed = pack(rig.character);
            CAPTURE(seed, i, status.mode);
            seen.insert(status.mode);
            const bool betweenAnchors = status.mode == Mode::Transition && status.clip->move != MoveKind::Lower;
            if (status.mode == Mode::Anchor || betweenAnchors) REQUIRE(int(packed.size) <= 32);
            Character once;
            REQUIRE(unpack(packed.span(), once));
            REQUIRE(distance(statusOf(rig.context(), once).pose.position, status.pose.position) < 0.015);
            Character twice = once;
            quantise(twice);
            REQUIRE(pack(twice) == pack(once));
            REQUIRE(statusOf(rig.context(), twice).pose == statusOf(rig.context(), once).pose);
        }
    }
    CHECK(seen.size() >= 6);
}

TEST_CASE("The packed form does not depend on the order in which graphs were loaded") {
    Rig client(playground());
    Rig server(playground());
    const Transform above{up(20), {}};
    const Transform higher{up(40), {}};
    client.scene.add(client.tile.graph, 5, above);
    client.scene.add(client.tile.graph, 9, higher);
    server.scene.add(server.tile.graph, 9, higher);
    server.scene.add(server.tile.graph, 2, {up(60), {}});
    server.scene.add(server.tile.graph, 5, above);
    client.attachAt(up(26));
    REQUIRE(unpack(pack(client.character).span(), server.character));
    CHECK(server.status().anchor == server.scene.find("a", 5));
    CHECK_THAT(server.feet(), IsWithin(0.001, client.feet()));
}

TEST_CASE("Bytes that are cut, too long or newer are refused, and the character is left alone") {
    Rig rig(playground());
    rig.attachAt(up(6));
    const Packed good = pack(rig.character);
    Character other;
    for (std::size_t size = 0; size < good.size + 3U; ++size)
        if (size != good.size) CHECK_FALSE(unpack({good.bytes.data(), size}, other));
    Packed newer = good;
    newer.bytes[0] |= std::byte{0xf};
    CHECK_FALSE(unpack(newer.span(), other));
    CHECK(pack(other) == pack(Character{}));
}

TEST_CASE("Damaged bytes that still unpack give a character that can be stepped") {
    Rig rig(playground());
    Chance chance(4);
    RandomPlayer player(4);
    int accepted = 0;
    for (int i = 0; i < 3000; ++i) {
        if (i % 300 == 0) rig.attachAt(up(6));
        rig.play(player.next(), 0);
        Packed packed = pack(rig.character);
        packed.bytes[std::size_t(chance.between(0, packed.size))] ^= std::byte(int(chance.between(1, 256)));
        Character damaged;
        if (!unpack(packed.span(), damaged)) continue;
        ++accepted;
        step(rig.context(), damaged, {.move = kForward, .climbRight = 1}, 0.05);
        const Status status = statusOf(rig.context(), damaged);
        REQUIRE(isFinite(status.pose.position + status.facing + poseOf(rig.context(), damaged).hips.position));
    }
    CHECK(accepted > 100);
}

TEST_CASE("Of two that leap for one hold in the same step, one gets it and the other turns back") {
    Rig rig(levelOfAnchors({anchorEntry("left", "hold", {-2, 6, 0}, {-2, 6, 0}),
                            anchorEntry("middle", "hold", up(6), up(6)),
                            anchorEntry("right", "hold", {2, 6, 0}, {2, 6, 0})}));
    Rival left(rig, 1, {-2, 6, 0});
    Rival right(rig, 2, {2, 6, 0});
    playRivals(rig, left, right, {}, {}, 1);
    playRivals(rig, left, right, {.climbRight = 1, .jump = true}, {.climbRight = -1, .jump = true}, 90);
    CHECK(left.status().anchor == rig.scene.find("middle"));
    CHECK(right.status().anchor == rig.scene.find("right"));
    const Events events = step(right.context, right.character, {.climbRight = -1, .jump = true}, kTick);
    REQUIRE(events.count == 1);
    CHECK(events.items[0].refusal.rule == Rule::Taken);
}

TEST_CASE("Two that shimmy towards each other stop a body apart") {
    Rig rig(TestLevel().withFloor().withWall(5));
    Rival left(rig, 1, {-1, 5, 0});
    Rival right(rig, 2, {1, 5, 0});
    playRivals(rig, left, right, {.climbRight = 1}, {.climbRight = -1}, 120);
    CHECK(left.status().mode == Mode::Anchor);
    CHECK(right.status().mode == Mode::Anchor);
    CHECK(distance(left.status().pose.position, right.status().pose.position) == Approx(0.6).margin(0.04));
}

TEST_CASE("A client with 150 ms of delay and lost packets converges with its server") {
    constexpr std::size_t kDelay = 9;
    constexpr std::size_t kLossy = 600;
    constexpr std::size_t kSteps = kLossy + 4 * kDelay;
    Rig rig(playground());
    rig.attachAt(up(6));
    const auto advance = [&](Character& character, const Input& input) {
        step(rig.context(), character, input, kTick);
        quantise(character);
    };
    const unsigned seed = GENERATE(1U, 2U);
    Chance network(seed);
    RandomPlayer player(seed);
    Character client = rig.character;
    Character server = rig.character;
    std::vector<Input> inputs;
    std::vector<Packed> predicted;
    std::vector<Packed> decided;
    int corrections = 0;
    int lostInputs = 0;
    for (std::size_t now = 0; now < kSteps + kDelay; ++now) {
        const bool lossy = now < kLossy;
        if (now < kSteps) {
            advance(client, inputs.emplace_back(player.next()));
            predicted.push_back(pack(client));
        }
        if (now >= kDelay) {
            const bool lost = lossy && network.oneIn(20);
            lostInputs += lost;
            advance(server, lost ? Input{} : inputs[now - kDelay]);
            decided.push_back(pack(server));
        }
        if (now < 2 * kDelay || (lossy && network.oneIn(5))) continue;
        const std::size_t heard = now - 2 * kDelay;
        if (predicted[heard] == decided[heard]) continue;
        ++corrections;
        REQUIRE(unpack(decided[heard].span(), client));
        for (std::size_t i = heard + 1; i < inputs.size(); ++i) {
            advance(client, inputs[i]);
            predicted[i] = pack(client);
        }
    }
    CHECK(corrections > 0);
    CHECK(corrections <= lostInputs); // Nothing but a lost input makes the two differ.
    CHECK(pack(client) == pack(server));
}

TEST_CASE("A step, a pose and a packing take nothing from the heap") {
    Rig rig(courtyard());
    const Graph& graph = rig.tile.graph;
    RandomPlayer player(1);
    std::size_t requests = 0;
    std::size_t steps = 0;
    for (std::uint32_t anchor = 0; anchor < graph.anchorCount(); anchor += 8) {
        const auto start = spawnAttached(rig.context(), graph.pointOn(anchor, 0).point);
        if (!start) continue;
        Character character = *start;
        btAlignedAllocSetCustom(countedMalloc, std::free);
        const std::size_t before = heapRequests;
        for (int i = 0; i < 200; ++i, ++steps) {
            step(rig.context(), character, player.next(), kTick);
            statusOf(rig.context(), character);
            poseOf(rig.context(), character);
            quantise(character);
        }
        requests += heapRequests - before;
        btAlignedAllocSetCustom(nullptr, nullptr);
    }
    CHECK(requests == 0);
    CHECK(steps > 1000);
    CHECK(heapRequests > 0);
}

TEST_CASE("A cooked graph opens at any alignment") {
    const std::vector<std::byte> bytes = cookedWall();
    for (std::size_t offset = 0; offset < 8; ++offset) {
        std::vector<std::byte> moved(offset);
        moved.insert(moved.end(), bytes.begin(), bytes.end());
        const auto graph = Graph::open(std::span(moved).subspan(offset));
        if (offset > 0) std::fill(moved.begin(), moved.end(), std::byte{}); // It has made its own copy.
        REQUIRE(graph);
        CHECK(graph->pointOn(graph->anchorCount() - 1, 0).point.y == Approx(3));
    }
}

TEST_CASE("A cooked graph that is cut, damaged or newer is refused with the reason") {
    const std::vector<std::byte> bytes = cookedWall();
    const auto whyNot = [](std::vector<std::byte> from) {
        std::string_view error;
        return Graph::adopt(std::move(from), &error) ? std::string("opened") : std::string(error);
    };
    CHECK_THAT(whyNot({}), Mentions("not a cooked graph"));
    for (std::ptrdiff_t size = 8; size < std::ssize(bytes); size += 37)
        REQUIRE_THAT(whyNot({bytes.begin(), bytes.begin() + size}), Mentions("cut short"));
    for (std::size_t at = cooked::kChecksumFrom; at < bytes.size(); at += 13) {
        std::vector<std::byte> damaged = bytes;
        damaged[at] ^= std::byte(1 << at % 8);
        REQUIRE_THAT(whyNot(damaged), Mentions("damaged"));
    }
    std::vector<std::byte> newer = bytes;
    newer[offsetof(cooked::Header, version)] = std::byte{200};
    CHECK_THAT(whyNot(newer), Mentions("newer"));
}

TEST_CASE("A cooked graph with wrong contents and a right checksum is refused or safe to climb") {
    const std::vector<std::byte> bytes = cookedWall();
    Rig rig(TestLevel().withFloor().withWall(3));
    Chance chance(1);
    int opened = 0;
    int refused = 0;
    for (int i = 0; i < 1500; ++i) {
        std::vector<std::byte> wrong = bytes;
        wrong[std::size_t(chance.between(cooked::kChecksumFrom, double(bytes.size())))] ^=
            std::byte(int(chance.between(1, 256)));
        const std::uint64_t sum = cooked::checksum(std::span(wrong).subspan(cooked::kChecksumFrom));
        std::memcpy(wrong.data() + offsetof(cooked::Header, checksum), &sum, sizeof sum);
        const auto graph = Graph::adopt(std::move(wrong));
        ++(graph ? opened : refused);
        if (!graph) continue;
        rig.scene.add(*graph);
        const auto start = spawnAttached(rig.context(), {3, 3, 0});
        if (!start) continue;
        rig.character = *start;
        step(rig.context(), rig.character, {.climbRight = 1}, 0.05);
        REQUIRE(isFinite(rig.feet()));
    }
    CHECK(opened > 0);
    CHECK(refused > 0);
}

TEST_CASE("A remote character turns the same way as its owner when it lowers over a lip, on a level at any yaw") {
    for (int yaw = 0; yaw < 90; yaw += 7) {
        const Transform turn{{}, rotationAbout(kUp, yaw)};
        Rig rig(placedAt(TestLevel().withFloor(5).withWall(3), turn));
        rig.spawnAt(turn.toWorld({0, 3, -0.4}), yawed(-kForward, yaw));
        rig.play({.drop = true}, 0.1);
        REQUIRE(rig.status().mode == Mode::Transition);
        Character remote;
        REQUIRE(unpack(pack(rig.character).span(), remote));
        CHECK_THAT(statusOf(rig.context(), remote).facing, IsWithin(0.01, rig.status().facing));
    }
}

} // namespace piton::test
