#include "runtime/rules/arc.hpp"

#include "runtime/rules/path.hpp"
#include "runtime/rules/running.hpp"

namespace piton {
namespace {

/// The feet rise steadily for half of the time and then ease off, so they start at this multiple of their mean speed.
constexpr double kRiseRate = 4.0 / 3;

double riseAt(double share) {
    return share < 0.5 ? kRiseRate * share : 1 - kRiseRate * squared(1 - share);
}

/// The level way up to a fraction of the duration. The speed changes evenly within each part of the arc.
double wayUntil(const Move::Run& run, double fraction) {
    const auto over = [&](double begin, double end, double first, double last) {
        const double time = std::clamp(fraction, begin, end) - begin;
        return time * mix(first, last, time / (end - begin) / 2);
    };
    return over(0, run.risen, run.entry, run.slowest) + over(run.risen, run.falls, run.slowest, 1) +
           over(run.falls, 1, 1, 1);
}

/// One try at an arc. Lengths are along the heading, from the start.
struct ArcWish {
    double speed = 0, exitSpeed = 0;
    double top = 0;   ///< The height of the feet as they cross, above the start.
    double risen = 0; ///< Where they have got up there.
    double falls = 0; ///< Where they start down.
    double leastLanding = 0;
    double drop = 0; ///< How far they come down.
};

/// Gives the move its timing, and returns the length of the arc.
double layOutArc(const Tuning& t, const ArcWish& wish, Move& move) {
    // A late press leaves too little room to rise in. The run then brakes, and picks up again over the top.
    const double rising =
        std::max(kRiseRate * wish.top / t.move.maxSpeed, 2 * wish.risen / (wish.speed + wish.exitSpeed));
    const double mean = wish.risen / rising;
    const double slowest = std::max(2 * mean - wish.speed, std::min(mean, t.move.runSpeed / 2));
    const double crossing = 2 * (wish.falls - wish.risen) / (slowest + wish.exitSpeed);
    const double falling = std::max(std::sqrt(2 * wish.drop / (t.vault.descent * t.gravity)),
                                    (wish.leastLanding - wish.falls) / wish.exitSpeed);
    move.duration = rising + crossing + falling;
    move.run = {.entry = float((2 * mean - slowest) / wish.exitSpeed),
                .slowest = float(slowest / wish.exitSpeed),
                .risen = float(rising / move.duration),
                .falls = float((rising + crossing) / move.duration),
                .top = float(wish.top)};
    return wish.falls + falling * wish.exitSpeed;
}

std::optional<Move> proveArc(const Env& env, Move move, const ArcWish& wish) {
    const Tuning& t = env.tuning;
    const Vec3 spot = move.start + move.heading * layOutArc(t, wish, move);
    const double lowest = landsBeyond(move.kind) ? std::min(move.landing.y, move.start.y - t.vault.maxDrop)
                                                 : move.landing.y - t.ground.stepHeight;
    const auto landing = findRunningLanding(env, atHeight(spot, move.landing.y), lowest);
    // A run must not be thrown off the far side of what it has got onto.
    const Vec3 stop = move.heading * (squared(wish.exitSpeed) / (2 * t.ground.acceleration));
    if (!landing || !traceDown(env, landing->feet + stop, t.body.height / 2, t.vault.maxDrop)) return {};
    move.landing = landing->feet;
    move.landingBody = landing->body;
    move.run.top = float(std::max(wish.top, landing->feet.y + t.move.clearance - move.start.y));
    if (provePath(env, move, t.body.crouchHeight)) return {};
    return move;
}

} // namespace

std::optional<Move> planArc(const Env& env, const Move& standing, double depth, double crossY) {
    // Where the full run-out is not clear, it lands at half of the speed, and then at a quarter.
    constexpr int kMostSlowings = 2;
    const Tuning& t = env.tuning;
    const bool vaults = landsBeyond(standing.kind);
    const auto way = goesAtARun(standing.kind) ? runningHeading(env, standing) : std::nullopt;
    if (!way) return {};
    Move move = standing;
    move.heading = *way;
    move.endFacing = *way;
    const Ledge& ledge = move.ledge;
    const auto reaching = [&](double behindLip) {
        return (dot(move.start - ledge.point, ledge.normal) + behindLip) / -dot(*way, ledge.normal);
    };
    const double leastLanding = reaching(dot(ledge.point - move.landing, ledge.normal));
    ArcWish wish{.speed = length(move.velocity),
                 .exitSpeed = length(move.velocity),
                 .falls = vaults ? reaching(depth + t.body.radius / 2) : leastLanding,
                 .leastLanding = leastLanding};
    for (int i = 0; i <= kMostSlowings && wish.exitSpeed >= t.move.runSpeed; ++i) {
        // Skimming the top, and then higher and sooner, for one that is rough or stands out.
        for (const auto& [lift, early] : {std::pair(0.0, 0.5), {t.ground.stepHeight / 2, 0.9}}) {
            wish.top = std::max(0.0, crossY + lift - move.start.y);
            wish.risen = reaching(-early * t.body.radius);
            wish.drop = std::max(t.move.clearance, crossY + lift - move.landing.y);
            if (const auto arc = wish.risen > kSkin ? proveArc(env, move, wish) : std::nullopt) return arc;
        }
        wish.exitSpeed /= 2;
    }
    return {};
}

Vec3 pointOnArc(const Move& move, double fraction) {
    const Move::Run& run = move.run;
    const double top = move.start.y + run.top;
    const double y = fraction < run.risen
                         ? mix(move.start.y, top, riseAt(fraction / run.risen))
                         : mix(top, move.landing.y, squared(saturate((fraction - run.falls) / (1 - run.falls))));
    return atHeight(mix(move.start, move.landing, wayUntil(run, fraction) / wayUntil(run, 1)), y);
}

double nextBreakOfArc(const Move& move, double after) {
    constexpr int kPieces = 5; // For the rise, and again for the fall.
    for (int i = 1; i <= kPieces; ++i)
        if (const double time = double(move.run.risen) * i / kPieces; time > after) return time;
    for (int i = 0; i < kPieces; ++i)
        if (const double time = mix(move.run.falls, 1, double(i) / kPieces); time > after) return time;
    return 1;
}

} // namespace piton
