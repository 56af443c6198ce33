#include "tests/runtime/play.hpp"

#include <map>

namespace piton::test {
namespace {

constexpr double kFrameSeconds = 1.0 / 60;

/// A yard in which random play vaults, mantles, hangs, climbs, rides and swings.
const Tile& yardWithRides() {
    static const Tile tile = randomYard(3)
                                 .withEdits(R"({"add": [)" + anchorEntry("zip", "zipline", {-5, 4.5, 5}, {5, 2.6, 5}) +
                                            "," + anchorEntry("rope", "swingRope", {-4, 8, 0}, {-4, 1, 0}) + "," +
                                            anchorEntry("pipe", "pipe", {5, 3, -5.9}, {5, 9, -5.9}) + "]}")
                                 .bake();
    return tile;
}

/// One direction of a connection that is 150 ms long, and loses one packet in twenty.
template <class Packet>
class Wire {
public:
    explicit Wire(unsigned seed) : m_chance(seed) {}

    void send(int frame, const Packet& packet) {
        if (!m_chance.oneIn(20)) m_inFlight.emplace(frame + kDelayFrames, packet);
    }
    const Packet* arrivalAt(int frame) const {
        const auto found = m_inFlight.find(frame);
        return found == m_inFlight.end() ? nullptr : &found->second;
    }

    static constexpr int kDelayFrames = 9;

private:
    Chance m_chance;
    std::map<int, Packet> m_inFlight;
};

struct Snapshot {
    std::size_t tick = 0; ///< How many inputs it has had.
    Packed state;
    Input held;
};

void stepAndRound(const Context& context, Character& character, const Input& input) {
    step(context, character, input, kFrameSeconds);
    quantise(character);
}

double furthestLimb(const std::array<LimbTarget, 2>& a, const std::array<LimbTarget, 2>& b) {
    return std::max(distance(a[0].position, b[0].position), distance(a[1].position, b[1].position));
}

} // namespace

TEST_CASE("A character that is unpacked from nothing looks like its owner") {
    Rig rig(yardWithRides());
    const unsigned seed = GENERATE(1U, 2U, 3U, 4U);
    RandomPlayer player(seed);
    const Vec3 holds[] = {{-4, 4.3, 5}, {-4, 4, 0}, {5, 7, -5.9}, {0, 2.5, 0}};
    for (int frame = 0; frame < 2400; ++frame) {
        if (const auto held = frame % 300 ? Refusal{} : spawnAttached(rig.context(), holds[frame / 300 % 4]))
            rig.character = *held;
        const Mode before = rig.status().mode;
        rig.play(player.next(), 0);
        Character remote;
        REQUIRE(unpack(pack(rig.character).span(), remote));
        const Status status = statusOf(rig.context(), remote);
        CAPTURE(seed, frame, nameOf(status.mode));
        const Pose own = poseOf(rig.context(), rig.character);
        const Pose seen = poseOf(rig.context(), remote);
        REQUIRE(furthestLimb(own.hands, seen.hands) < 0.02);
        REQUIRE(furthestLimb(own.feet, seen.feet) < 0.02);
        REQUIRE(own.braced == seen.braced);
        REQUIRE(status.climb.direction == rig.status().climb.direction);
        if (status.mode == Mode::Ground && before == Mode::Ground)
            REQUIRE_THAT(status.velocity, IsWithin(0.06, rig.status().velocity));
        if (status.mode == Mode::Anchor) REQUIRE(pack(rig.character).size <= 32);
    }
}

TEST_CASE("An unpacked character has its owner's velocity in a shimmy, a leap, a vault and a climb") {
    const auto checkAfter = [](Rig& rig, const Input& input, double seconds, Mode mode) {
        rig.play(input, seconds);
        REQUIRE(rig.status().mode == mode);
        Character remote;
        REQUIRE(unpack(pack(rig.character).span(), remote));
        CHECK(length(rig.status().velocity) > 0.9);
        CHECK_THAT(statusOf(rig.context(), remote).velocity, IsWithin(0.2, rig.status().velocity));
    };
    Rig holds(levelOfAnchors(
        {anchorEntry("a", "ledge", {0, 6, 0}, {2, 6, 0}), anchorEntry("b", "ledge", {4, 6, 0}, {6, 6, 0})}));
    holds.attachAt({1.5, 6, 0});
    checkAfter(holds, {.climbRight = 1}, 0.2, Mode::Anchor);
    checkAfter(holds, {.climbRight = 1, .jump = true}, 0.3, Mode::Transition);
    Rig fence(TestLevel().withFloor().withWall(1, 0.2));
    fence.spawnAt({0, 0, 3});
    checkAfter(fence, {.move = kForward}, 0.45, Mode::Ground);
    checkAfter(fence, {.move = kForward, .jump = true}, 0.4, Mode::Vault);
    Rig wall(surfaceBesideRail());
    wall.spawnAt({-1, 0, 0.5});
    checkAfter(wall, {.climbUp = 1, .grab = true}, 1.2, Mode::Surface);
}

TEST_CASE("Over a slow and lossy connection, the client is never corrected, and a remote hand never jumps") {
    // Each packet repeats all the input that the server may lack. It plays this far behind, to ride out a loss.
    constexpr int kServerLag = Wire<Snapshot>::kDelayFrames + 4;
    const unsigned seed = GENERATE(1U, 2U, 3U);
    Rig rig(yardWithRides());
    const Context context = rig.context();
    rig.attachAt(seed == 1 ? Vec3{-4, 4, 0} : seed == 2 ? Vec3{5, 7, -5.9} : Vec3{-4, 4.3, 5});
    quantise(rig.character);
    Character client = rig.character;
    Character server = rig.character;
    Character remote;
    RandomPlayer player(seed);
    Wire<std::size_t> inputCounts(seed);
    Wire<Snapshot> toClient(seed + 10);
    Wire<Snapshot> toRemote(seed + 20);
    std::vector<Input> inputs;
    std::vector<Packed> predicted;
    std::vector<Pose> serverPoses;
    std::size_t received = 0;
    std::optional<Snapshot> shown;
    std::optional<Pose> lastPose;
    std::size_t framesUnheard = 0;
    int attachedFrames = 0;
    for (int frame = 0; frame < 3600; ++frame) {
        inputs.push_back(player.next());
        if (frame < 600) clearPresses(inputs.back()); // So that it stays on the anchor for a while.
        stepAndRound(context, client, inputs.back());
        predicted.push_back(pack(client));
        inputCounts.send(frame, inputs.size());

        if (const std::size_t* count = inputCounts.arrivalAt(frame)) received = *count;
        if (frame >= kServerLag) {
            REQUIRE(serverPoses.size() < received);
            Input input = inputs[serverPoses.size()];
            stepAndRound(context, server, input);
            serverPoses.push_back(poseOf(context, server));
            clearPresses(input);
            toClient.send(frame, {serverPoses.size(), pack(server), input});
            toRemote.send(frame, {serverPoses.size(), pack(server), input});
        }
        CAPTURE(seed, frame);
        if (const Snapshot* truth = toClient.arrivalAt(frame)) REQUIRE(truth->state == predicted[truth->tick - 1]);

        // Another player's machine shows each snapshot, and plays on with the held sticks where one is lost.
        const Snapshot* next = toRemote.arrivalAt(frame);
        if (!shown && !next) continue;
        if (next) {
            shown = *next;
            REQUIRE(unpack(next->state.span(), remote));
        } else {
            ++shown->tick;
            stepAndRound(context, remote, shown->held);
        }
        const Pose pose = poseOf(context, remote);
        const auto ownerAt = [&](std::size_t ticksAgo) { return serverPoses[shown->tick - 1 - ticksAgo].hands; };
        if (next) REQUIRE(furthestLimb(pose.hands, ownerAt(0)) < 0.01);
        // It moves no further than the owner's has since the last snapshot, and what it was off by in that time.
        framesUnheard += 1;
        double travel = 0.02;
        for (std::size_t i = 0; lastPose && i < framesUnheard; ++i)
            travel += furthestLimb(ownerAt(i), ownerAt(i + 1)) + (framesUnheard > 1 || !next ? 0.12 : 0);
        if (lastPose) REQUIRE(furthestLimb(pose.hands, lastPose->hands) < travel);
        lastPose = pose;
        if (next) framesUnheard = 0;
        attachedFrames += statusOf(context, remote).mode == Mode::Anchor;
    }
    CHECK(attachedFrames > 100);
}

} // namespace piton::test
