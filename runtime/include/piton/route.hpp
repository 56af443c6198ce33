// For AI characters: finding a way from one place on the ground to another, and giving the input that follows it.
// Distances are in metres, and times in seconds.
#pragma once
#include "piton/character.hpp"

namespace piton {

/// Somewhere that a character can stay. In a route, `point` and `facing` are in the local space of `body`, so they
/// move with it; on the static level they are as before any shift of the origin.
struct RoutePlace {
    Mode mode = Mode::Ground; ///< Ground, Anchor or Surface. As the end of a manoeuvre, Air stands for anywhere.
    BodyId body = kStillBody;
    Vec3 point{}; ///< The feet; on an anchor, the grip.
    Vec3 facing{0, 0, -1};
    AnchorRef anchor{};
    double along = 0;
    bool reversed = false; ///< On a bar: on the side away from its normal. On a beam: facing its start.
};

/// The input for one move, such as a jump or a mantle, from one place to the next.
struct Manoeuvre {
    /// The sticks are held until a move begins, and buttons are pressed once. Directions are in the local space of the
    /// body that it starts on.
    Input input{};
    double pressAfter = 0;      ///< When the buttons are pressed.
    double moveAfter = 0;       ///< From when `input.move` is held.
    double startTimeout = 0.25; ///< It has failed if no move has begun by then.
    bool rides = false;         ///< It starts on a zip line or a rope, and goes with that.
    /// On a zip line: how far along to let go. Without it, the ride goes on for as long as it can.
    std::optional<double> dropAlong{};
    double swingAngle = 0; ///< On a rope: it is pumped this many degrees towards `input.move`, and then left.
    /// For a move of the game's own: buttons that are pressed, or held from then on, `thenAfter` seconds in.
    Buttons then = 0;
    double thenAfter = 0;
};

enum class StepKind : std::uint8_t {
    Walk,   ///< In a straight line.
    Shimmy, ///< Along an anchor.
    Climb,  ///< About one step on a surface.
    Move,   ///< A manoeuvre.
};

struct RouteStep {
    StepKind kind = StepKind::Walk;
    RoutePlace from{}, to{};
    MoveKind move = MoveKind::Reach; ///< For StepKind::Move, unless it rides.
    AnchorRef anchor{};              ///< What the move ends on; failing that, what it leaves or crosses.
    Manoeuvre manoeuvre{};
    bool stops = false; ///< A walk ends at rest on its point, and turned to `to.facing` unless that is zero.
    double seconds = 0; ///< About how long it takes.
};

/// A stretch of a navmesh's outline.
struct WalkEdge {
    Vec3 from, to;
    Vec3 out; ///< Horizontal, and away from the ground.
};

/// Implement it over the game's own navmesh. Points are in world space.
class Walkways {
public:
    virtual ~Walkways() = default;
    /// Appends the corners of a walk between two points on the ground, or returns false if there is none. The points
    /// may be up to a body's radius nearer to an edge than the navmesh goes.
    virtual bool findWalk(const Vec3& from, const Vec3& to, std::vector<Vec3>& corners) = 0;
    /// A number that is the same for all points that walks join, or nothing for a point off the navmesh. It spares the
    /// calls of `findWalk` that would fail, which are a navmesh's slowest; without it, a large level is slow to search.
    virtual std::optional<std::uint32_t> islandAt(const Vec3& /*point*/) { return 0; }
    /// Appends at least the stretches of the outline that meet a box. Routes then also drop and jump from edges that
    /// have no anchor, and take to climbable walls.
    virtual void findEdges(const Vec3& /*low*/, const Vec3& /*high*/, std::vector<WalkEdge>& /*edges*/) {}
};

/// What a second of each kind of step costs. Infinity forbids it.
class RouteCosts {
public:
    RouteCosts() { m_moves.fill(1); }

    double walk = 1, shimmy = 1, ride = 1;
    /// With Context::shared: the seconds that it costs when another character has claimed a place on the way,
    double claimed = 2;
    /// and a factor on the wait behind the characters that this finder has sent through the same move.
    double queue = 1;
    /// A jump across a gap is a Jump, a step off an edge is a Drop, and a leap with no link is a Leap.
    double& operator[](MoveKind move) { return m_moves[std::size_t(move)]; }
    double operator[](MoveKind move) const { return m_moves[std::size_t(move)]; }
    friend bool operator==(const RouteCosts&, const RouteCosts&) = default;

private:
    std::array<double, 32> m_moves{};
};

enum class SearchState : std::uint8_t { Searching, Found, NoRoute };

/// Finds the cheapest route over all the graphs of a scene, with each moving body where it is now. It keeps what it
/// learns about the static level, so use one for each profile and thread, and keep
/// it. A search allocates.
class RouteFinder {
public:
    RouteFinder();
    RouteFinder(RouteFinder&& other) noexcept;
    RouteFinder& operator=(RouteFinder&& other) noexcept;
    ~RouteFinder();

    /// The steps from one point on the ground to another, both in world space. They stay valid until the next search.
    /// Without `walkways` it walks only short straight lines: enough to join the two ends of an off-mesh link.
    Verdict<std::span<const RouteStep>> find(const Context& context, Vec3 from, Vec3 to, Walkways* walkways = nullptr,
                                             const RouteCosts& costs = {});
    /// The same from where a character is. It is refused with Rule::NoFooting unless that is on the ground, an
    /// anchor or a wall.
    Verdict<std::span<const RouteStep>> findFrom(const Context& context, const Character& character, Vec3 to,
                                                 Walkways* walkways = nullptr, const RouteCosts& costs = {});

    /// Starts the same search, to be run in pieces by `resume`. It ends any other. `walkways` must outlive it.
    void begin(const Context& context, const Character& character, Vec3 to, Walkways* walkways = nullptr,
               const RouteCosts& costs = {});
    /// Goes on for about this many units of work. A unit takes about as long as one step of a character.
    SearchState resume(const Context& context, std::size_t budget);
    /// The route of the last search. If that has none, or none yet, it leads to the place nearest to the goal.
    std::span<const RouteStep> bestRoute(const Context& context);

    /// From now on, the searches for exactly this goal are one search: each goes on from the walks and the costs that
    /// those before it found. Call it again when the navmesh, or a body that is in the way of walks, has changed.
    void shareGoal(Vec3 goal);
    /// Give it a failed follower's `stepsLeft`. The move that failed, or that the walk led to, then costs more.
    void noteFailure(std::span<const RouteStep> stepsLeft);
    /// Takes a character out of the queues, when it has arrived or given up. Its next search does so too.
    void release(std::uint32_t character);
    /// Call it when the profile or the static collision has changed. It notices by itself when the scene's graphs have.
    void forget();

private:
    class Search;
    std::unique_ptr<Search> m_search;
};

enum class FollowState : std::uint8_t {
    Following,
    Arrived,
    Stuck,      ///< A walk, a shimmy or a climb gets no nearer to its end.
    NotStarted, ///< A move did not begin: a Refused event says why, or another character stayed in its way.
    Astray,     ///< A move did not end, or ended somewhere else.
};
/// Such as "stuck".
std::string_view nameOf(FollowState state);

/// Gives the input that takes a character along a route, as a player would hold it. Once it has failed, search again
/// from where the character is.
class RouteFollower {
public:
    /// Copies the steps, and starts on the first. Only this allocates.
    void follow(std::span<const RouteStep> steps);
    /// The input for the next step of `seconds`. Call it once before each step. It is empty unless still following.
    Input steer(const Context& context, const Character& character, double seconds);

    FollowState state() const { return m_state; }
    bool hasFailed() const { return m_state != FollowState::Following && m_state != FollowState::Arrived; }
    /// The steps that are not yet done. After a failure, the first is the one that failed.
    std::span<const RouteStep> stepsLeft() const { return std::span(m_steps).subspan(m_next); }

    /// How far the first of those has got, for Piton's own use.
    struct Progress {
        double seconds = 0;
        std::optional<double> nearest{};
        double sinceNearer = 0, waited = 0, heldUntil = 0;
        std::optional<double> sinceArrival{};
        Mode modeBefore = Mode::Ground;
        BodyId bodyBefore = kStillBody;
        Quat turn{};
        bool isUnderWay = false, hasPressed = false, hasPressedAgain = false, runsOn = false;
    };

private:
    std::vector<RouteStep> m_steps;
    std::size_t m_next = 0;
    FollowState m_state = FollowState::Arrived;
    Progress m_progress;
};

} // namespace piton
