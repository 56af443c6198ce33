// Finds where a player can get to, by playing. It keeps one character for each place that has been reached, goes back
// to one, tries some input, and keeps what is new. Distances are in metres, and times in seconds.
#pragma once
#include "piton/character.hpp"

#include <functional>
#include <memory>

namespace piton {

/// The steps in a second of the explorer's play. Step `i` of a way is made with the clock at `(i + 1) / kExploreRate`.
inline constexpr double kExploreRate = 60;

/// A world to play in. The explorer asks for one for each thread. All must give the same answers.
class Playground {
public:
    virtual ~Playground() = default;
    /// The static level with no bodies. Its `gatherTriangles` shows the explorer what to aim at.
    virtual Context stillContext() = 0;
    /// The world at a time on the bodies' clock, without the bodies that are `gone`. Only those that are `near` need
    /// to be moved. It is called before each step, and time may run backwards.
    virtual Context contextAt(double /*clock*/, std::span<const BodyId> /*near*/, std::span<const BodyId> /*gone*/) {
        return stillContext();
    }
    /// The moves in Context::moves are played without it. Override it for what else the game does to a character, such
    /// as a `launch` from a jump pad. All that it remembers must be in the character.
    virtual Events step(const Context& context, Character& character, const Input& input, double seconds) {
        return piton::step(context, character, input, seconds);
    }
};

struct ExploreBody {
    BodyId id = kStillBody;
    std::vector<Vec3> corners; ///< Three for each of its triangles, in its local space.
    /// How long its animation runs. A body with none, such as a door, is tried both in place and gone.
    double seconds = 0;
    bool loops = false;
};

/// A box for the feet to get into.
struct ExploreGoal {
    Transform frame; ///< Of its centre.
    Vec3 halfSize;
    bool mustStay = false;  ///< It counts only for a character that stands or holds on there.
    bool isAwaited = false; ///< The search ends once all such goals have been entered.
    bool isFatal = false;   ///< A try ends where it enters. Nothing is aimed at it.
    /// For a shape that is no box: whether these feet, which are in the box, are in the goal. Any thread may call it.
    std::function<bool(const Vec3& feet)> holds{};
};

/// How far a search has gone.
struct ExploreStats {
    std::size_t states = 0;
    std::size_t tries = 0;
    std::size_t triesSinceNew = 0; ///< Since the last that came to a new place.
};

struct ExploreSetup {
    std::function<std::unique_ptr<Playground>()> makePlayground;
    /// Calls `work` for each index, on any threads. Without it, all runs on the calling one. The result is the same.
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)> parallelFor;
    /// Called now and then on the calling thread. Return false to stop.
    std::function<bool(const ExploreStats&)> onProgress;

    std::vector<Character> starts; ///< At 0 on the clock.
    Vec3 low, high;                ///< The bounds of the static level.
    std::vector<ExploreBody> bodies;
    std::vector<ExploreGoal> goals;
    std::uint64_t seed = 1;
    double effort = 1; ///< A factor on the tries.
};

enum class PlaceKind : std::uint8_t {
    Stay,    ///< The character stands or holds on. Play goes on only from these.
    Goal,    ///< It has just entered a goal.
    Void,    ///< It falls out of the world. The place is where that fall began.
    Through, ///< It has passed through a surface of the static level.
    Hanging, ///< It is in the air, and does not come down.
};

struct ExploredPlace {
    PlaceKind kind = PlaceKind::Stay;
    Mode mode = Mode::Ground;
    BodyId body = kStillBody;
    AnchorRef anchor{};
    Vec3 feet{};             ///< In the world, at the time when it was first reached.
    double clock = 0;        ///< That time.
    std::uint32_t goal = 0;  ///< For PlaceKind::Goal: its index.
    bool isFleeting = false; ///< The character has landed too fast to stop there.
    bool needsGone = false;  ///< It was first reached with a body gone.
};

/// What took a character from one place to the next.
enum class Means : std::uint8_t {
    Along, ///< It stayed on the ground, or on what it held.
    Fall,  ///< It left that with no press.
    Press, ///< It left that with a press, and took hold of nothing.
    Hold,  ///< It took hold of something, or went over a lip.
};

struct ExploredLink {
    std::uint32_t from = 0, to = 0; ///< Indices of places.
    Means means = Means::Along;
    AnchorRef anchor{};       ///< For Means::Hold. Empty for a bare wall, or a lip that probes found.
    BodyId body = kStillBody; ///< Of `at`.
    Vec3 at{};                ///< Where it took hold, or else where it ended, in the local space of `body`.
    Vec3 takeOff{};           ///< In the world.
    double seconds = 0;
    bool needsGone = false;
    bool isPlayed = true; ///< False for the way back along a walk or a shimmy, which is taken for granted.
};

/// The input of every step from a start. Playing it again gives the same path.
struct PlayedWay {
    std::size_t start = 0;
    std::vector<Input> inputs;
    std::vector<std::pair<BodyId, double>> gone; ///< Each body that goes, and the time from which it is gone.
};

/// A place's part in Explorer::cross.
enum class Side : std::uint8_t { Neither, From, To };

/// It is a search: a way that it has is real, but it may lack one. The same setup gives the same result.
class Explorer {
public:
    explicit Explorer(ExploreSetup setup);
    Explorer(Explorer&& other) noexcept;
    Explorer& operator=(Explorer&& other) noexcept;
    ~Explorer();

    /// Plays until its tries are spent. The first places are then the starts, in their order.
    void run();
    std::span<const ExploredPlace> places() const;
    /// `run` looks for new places, so it does not find every link between those that it has.
    std::span<const ExploredLink> links() const;
    /// The anchors by which a character got to a place. A move that ends in the place where it began has no link.
    std::span<const AnchorRef> crossed() const;
    ExploreStats stats() const;
    /// The place that stands for this point on the static ground, if that has been reached.
    std::optional<std::uint32_t> placeAt(Vec3 feet) const;

    /// Looks for more links from one set of places into another, and returns whether it found any. `sides` has an entry
    /// for each place. With `bodiesGo` off, no body goes.
    bool cross(std::span<const Side> sides, bool bodiesGo);
    /// Looks for ways back, and tells for each place whether one leads to a start.
    std::vector<bool> findWaysBack();

    PlayedWay wayTo(std::uint32_t place) const;
    /// A way that takes the first of these links, which must be played, and then keeps near to the others until it
    /// comes to the same kind of end. Nothing if it does not get there.
    std::optional<PlayedWay> wayAlong(std::span<const std::uint32_t> links);

private:
    struct Work;
    std::unique_ptr<Work> m_work;
};

} // namespace piton
