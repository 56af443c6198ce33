// The shape and the timing of a move over a lip. A Move keeps only the lip and the path, so the top is felt for.
#include "runtime/pose/contacts.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/path.hpp"

#include <numeric>

namespace piton {
namespace {

/// How far below a top its faces are felt for, in metres: clear of a bevel, and within a handrail.
constexpr double kBelowTop = 0.025;

double summitOf(const Move& move, const Clip& clip) {
    constexpr int kSamples = 8;
    double summit = move.start.y;
    for (int i = 1; i <= kSamples; ++i) summit = std::max(summit, pointOnPath(move, clip, double(i) / kSamples).y);
    return summit;
}

/// The near edge of what stands on the lip of a climb-over, whose top is at most `summit` high.
Vec3 findHighestTop(const Env& env, const Passage& passage, double summit) {
    constexpr double kStep = 0.05; // In metres.
    const Vec3 inwards = -passage.normal * (env.tuning.climbOver.maxSetback + kMargin);
    for (int i = 0; i < 3; ++i) {
        const Vec3 level = atHeight(passage.lip, summit - kBelowTop - i * kStep);
        if (level.y <= passage.lip.y + kStep) break;
        if (const auto hit = env.ray(level - inwards, level + inwards, Probe::Limb)) return hit->point + up(kBelowTop);
    }
    return passage.lip;
}

double measureDepth(const Env& env, const Passage& passage) {
    const Vec3 near = passage.top - up(kBelowTop);
    const double beyond = std::max(kSkin, dot(passage.top - passage.landing, passage.normal));
    const auto far = env.ray(near - passage.normal * beyond, near, Probe::Limb);
    return far ? beyond * (1 - far->fraction) : 0;
}

/// To the right with a `side` of 1, and to the left with -1.
double measureRoom(const Env& env, const Passage& passage, double side) {
    const double wanted = env.tuning.body.height / 2;
    const Vec3 over = passage.top + up(env.tuning.body.radius) - passage.normal * (passage.depth.value_or(0) / 2);
    const auto wall = env.ray(over, over + rightOf(passage.normal) * (side * wanted), Probe::Limb);
    return wall ? wanted * wall->fraction : wanted;
}

/// A foot comes up outside the left hand, or as far out as there is room.
Vec3 findFoothold(const Env& env, const Passage& passage) {
    constexpr double kBesideHand = 0.22;
    constexpr double kBehindLip = 0.08;
    const double tall = env.tuning.body.height;
    const double wanted = goesAtARun(passage.kind) ? kHalfStance : kBesideHand;
    const double aside = std::min(wanted * tall, measureRoom(env, passage, -1) - kHalfStance * tall);
    const double behind =
        passage.depth ? *passage.depth / 2 : std::abs(dot(passage.landing - passage.start, passage.normal));
    const Vec3 place = passage.top - passage.normal * std::min(kBehindLip * tall, behind);
    const Vec3 beside = place - rightOf(passage.normal) * aside;
    const auto top = env.ray(beside + up(kBehindLip * tall), beside - up(kBehindLip * tall), Probe::Limb);
    return top ? top->point : place;
}

/// A run sets its own pace: the feet are up by one fraction of it, and start down at another.
void timeRun(const Move& move, Passage& passage) {
    const double risen = isArc(move) ? move.run.risen : mix(move.run.takeOff, move.run.touchDown, 0.35);
    const double falls = isArc(move) ? move.run.falls : mix(move.run.takeOff, move.run.touchDown, 0.65);
    auto& beats = passage.beats;
    beats[std::size_t(Beat::Press)] = 0.55 * risen;
    beats[std::size_t(passage.depth ? Beat::Over : Beat::Step)] =
        passage.depth ? (risen + falls) / 2 : mix(risen, falls, 0.1);
    beats[std::size_t(Beat::Off)] = passage.depth ? mix(falls, 1, 0.45) : mix(risen, 1, 0.55);
}

/// Each beat gets a share of the move by what it takes a person, in seconds. A body that starts high leaves out the
/// first.
void timeClimb(const Tuning& t, Passage& passage) {
    constexpr double kHipsInPull = 0.24; // Below the top.
    constexpr double kSecondsPerHeight = 0.7;
    const double tall = t.body.height;
    const double start = (passage.top.y - passage.start.y) / tall - kHipHeight;
    const double away = dot(passage.start - passage.lip, passage.normal) / tall;
    const double toPull = start - kHipsInPull;
    const bool hasRailing = passage.top.y - passage.lip.y > kHipsInPull * tall;
    const bool springs = goesAtARun(passage.kind);
    const double haul = hasRailing ? toPull - (passage.top.y - passage.lip.y) / tall : 0;
    const auto rising = [&](double height) { return height > 0.05 ? 0.06 + kSecondsPerHeight * height : 0; };
    const std::array<double, kBeatCount> seconds{passage.hangs || springs ? 0 : 0.14 + std::max(0.0, away - 0.3) / 2,
                                                 rising(haul),
                                                 rising(toPull - std::max(0.0, haul)),
                                                 springs ? 0.2 : rising(std::min(start, kHipsInPull)),
                                                 !springs        ? 0.28
                                                 : passage.depth ? 0
                                                                 : 0.2,
                                                 passage.depth ? 0.24 : 0,
                                                 0.2};
    const double fall = std::sqrt(2 * std::max(0.0, passage.top.y - passage.landing.y - kHipHeight * tall) / t.gravity);
    const double whole = std::accumulate(seconds.begin(), seconds.end(), std::max(0.18, fall));
    double sum = 0;
    for (std::size_t i = 0; i < kBeatCount; ++i) {
        sum += seconds[i];
        if (seconds[i] > 0) passage.beats[i] = sum / whole;
    }
}

/// It squats as it turns, puts one leg down, and lets itself down on its arms.
void timeLowering(Passage& passage) {
    for (const auto& [beat, time] :
         {std::pair(Beat::Off, 0.22), {Beat::Step, 0.4}, {Beat::Press, 0.57}, {Beat::Pull, 0.74}})
        passage.beats[std::size_t(beat)] = time;
}

} // namespace

Passage passageOf(const Env& env, const Move& move, const Transform& since, bool hangs) {
    Passage passage{.kind = move.kind,
                    .start = since.toWorld(move.start),
                    .landing = since.toWorld(move.landing),
                    .heading = heading(rotate(since.rotation, headingOf(move))),
                    .lip = since.toWorld(move.ledge.point),
                    .normal = heading(rotate(since.rotation, move.ledge.normal)),
                    .hangs = hangs,
                    .runs = carriesRun(move),
                    .endsCrouched = move.endsCrouched,
                    .seconds = move.duration};
    passage.top = passage.lip;
    if (crossesCrest(move.kind)) {
        const double summit = summitOf(move, clipOf(env, move)) + passage.lip.y - move.ledge.point.y;
        passage.top = findHighestTop(env, passage, summit - env.tuning.move.clearance);
    }
    if (landsBeyond(move.kind) && passage.landing.y < passage.top.y - env.tuning.ground.stepHeight / 2)
        passage.depth = measureDepth(env, passage);
    if (passage.depth) passage.room = measureRoom(env, passage, 1);
    passage.foothold = findFoothold(env, passage);
    if (lowers(move.kind))
        timeLowering(passage);
    else if (passage.runs)
        timeRun(move, passage);
    else
        timeClimb(env.tuning, passage);
    return passage;
}

} // namespace piton
