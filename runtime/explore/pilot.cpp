#include "runtime/explore/pilot.hpp"

#include "runtime/ai/steering.hpp"
#include "runtime/character/presses.hpp"
#include "runtime/rules/transition.hpp"

namespace piton::explore {
namespace {

/// In metres: at the aim, and near enough to turn to it or to press something.
constexpr double kAtAim = 0.2;
constexpr double kByAim = 0.6;

/// A stick has few positions, and a scenario is shorter for it.
Vec3 onStick(const Vec3& way) {
    constexpr double kPositions = 50;
    return {std::round(way.x * kPositions) / kPositions, std::round(way.y * kPositions) / kPositions,
            std::round(way.z * kPositions) / kPositions};
}

/// Up on the stick also stands for ahead.
Vec3 stickTo(const Status& now, const Vec3& feet) {
    const Vec3 way = rotate(inverse(now.pose.rotation), feet - now.pose.position);
    return stickOf(sectorOf(way.x, way.y - way.z));
}

/// The push that makes a flight come down on a point, or nothing while it would fall short.
std::optional<Vec3> brakingTo(const Status& now, const Vec3& feet, double gravity) {
    const Vec3 way = feet - now.pose.position;
    const double squaredSpeed = squared(now.velocity.y) - 2 * gravity * way.y;
    const double seconds = squaredSpeed > 0 ? (now.velocity.y + std::sqrt(squaredSpeed)) / gravity : 0;
    if (seconds <= 0) return {};
    const Vec3 wanted = flat(way) / seconds;
    if (dot(flat(now.velocity), wanted) <= dot(wanted, wanted)) return {};
    return heading(wanted - flat(now.velocity), {});
}

} // namespace

Pilot::Pilot(const Pad& pad, const Plan& plan, const Status& start, const Aim& aimInWorld, double gravity)
    : m_pad(pad), m_plan(plan), m_gravity(gravity), m_dice(plan.seed),
      m_firstWay(heading(aimInWorld.feet - start.pose.position, start.facing)) {}

Input Pilot::wander(const Status& now) {
    constexpr double kUsualTurn = 70;
    clearPresses(m_held);
    if (m_step >= m_nextChange) {
        m_nextChange = m_step + m_dice.whole(4, 30);
        const double turn = m_dice.chance(0.25) ? m_dice.between(-180, 180) : m_dice.around(kUsualTurn);
        m_firstWay = yawed(m_firstWay, m_step == 0 ? turn / 4 : turn);
        const Vec3 stick = m_dice.chance(0.3) ? kUp : stickOf(Direction(m_dice.whole(0, int(Direction::Back))));
        m_held = {.move = m_dice.chance(0.1) ? Vec3{} : onStick(m_firstWay), .climbRight = stick.x, .climbUp = stick.y};
        setButtons(m_held, m_pad.anyHeld(m_dice));
        if (m_dice.chance(0.6)) setButtons(m_held, m_pad.anyPress(m_dice, m_dice.chance(0.3)));
        if (m_pad.aims()) m_held.look = onStick(unit(m_firstWay + up(m_dice.between(-0.2, 2))));
        m_pumps = now.mode != Mode::Ground && m_dice.chance(0.3);
    }
    // Pushing with the motion builds up whatever swings.
    if (m_pumps && now.canStay) m_held.move = onStick(heading(now.velocity, m_firstWay));
    return m_held;
}

Vec3 Pilot::wayTo(const Status& now, const Aim& aim) const {
    if (m_step < m_plan.backSteps) return -m_firstWay;
    if (m_step < m_plan.veerSteps && m_aloft <= m_plan.veerAloft) return yawed(m_firstWay, m_plan.veer);
    if (m_plan.via && dot(*m_plan.via - now.pose.position, m_firstWay) > 0)
        return heading(*m_plan.via - now.pose.position);
    const Vec3 way = aim.feet - now.pose.position;
    const bool isAboveIt = now.mode == Mode::Ground && way.y < -kByAim;
    if (aim.facing != Vec3{} && length(flat(way)) < kByAim && !isAboveIt) return aim.facing;
    if (m_plan.brakes && now.mode == Mode::Air)
        if (const auto push = brakingTo(now, aim.feet, m_gravity)) return *push;
    return heading(way, now.facing);
}

bool Pilot::isCue(const Status& now, const Aim& aim) const {
    constexpr int kStepsAgainstWall = 2;
    if (m_step < m_plan.backSteps) return false;
    if (m_aloft > 0) return m_aloft >= m_plan.gambit.lateness;
    return m_step >= m_plan.cueStep || m_stalled >= kStepsAgainstWall ||
           (m_step >= m_plan.veerSteps && length(flat(aim.feet - now.pose.position)) <= m_plan.cueRange);
}

bool Pilot::isMashDue(const Status& now, const Aim& aim) const {
    constexpr int kStepsApart = 2;
    constexpr int kMashesOfEach = 5;
    const Vec3 way = aim.feet - now.pose.position;
    return m_plan.mashes && m_mashes < kMashesOfEach * int(m_pad.pressCount()) && m_step >= m_lastPress + kStepsApart &&
           length(flat(way)) < kByAim && std::abs(way.y) < 3 * kByAim;
}

void Pilot::press(Input& input, const Status& now, const Aim& aim) {
    const Gambit& gambit = m_plan.gambit;
    if (m_presses < gambit.count) {
        const Gambit::Press& next = gambit.presses[std::size_t(m_presses)];
        if (m_step < m_lastPress + next.delay) return;
        setButtons(input, next.button);
        ++m_presses;
    } else if (isMashDue(now, aim)) {
        setButtons(input, m_pad.press(m_plan.seed + std::size_t(m_mashes)));
        ++m_mashes;
    } else {
        return;
    }
    m_lastPress = m_step;
    m_stalled = 0;
}

Input Pilot::steer(const Status& now, const Aim& aimInWorld, const std::function<bool(const Input&)>& wouldLeave) {
    if (m_plan.style == Style::Ride) return {};
    if (m_plan.style == Style::Wander) return wander(now);
    const bool holdsOn = now.canStay && now.mode != Mode::Ground;
    Input input;
    if (!holdsOn || isFree(now.mode) || m_plan.style == Style::Leap) input.move = onStick(wayTo(now, aimInWorld));
    if (holdsOn) {
        const Vec3 stick = m_plan.stick.value_or(stickTo(now, aimInWorld.feet));
        input.climbRight = stick.x;
        input.climbUp = stick.y;
    }
    if (m_plan.looksAtAim) input.look = onStick(unit(aimInWorld.feet + up(m_plan.lookAbove) - now.pose.position));
    setButtons(input, m_presses == 0 ? m_plan.gambit.held : m_plan.gambit.heldAfter);
    const bool watchesEdge = m_plan.gambit.lateness == Gambit::kJustBeforeEdge && now.mode == Mode::Ground;
    if (m_presses > 0 || m_plan.gambit.count == 0 || isCue(now, aimInWorld) || (watchesEdge && wouldLeave(input)))
        press(input, now, aimInWorld);
    return input;
}

void Pilot::note(const Status& now, const Aim& aimInWorld) {
    constexpr double kStandstill = 0.4; // In m/s.
    ++m_step;
    const bool stays = now.canStay;
    m_hasLanded = m_hasLanded || (stays && m_aloft > 0);
    m_aloft = stays ? 0 : m_aloft + 1;
    const bool isWindingUp = now.mode != Mode::Anchor && now.climb.phase != ClimbPhase::Rest;
    // The first steps of a run, and of a turn about, are slow too.
    const bool hasSetOff = now.mode != Mode::Ground || m_step > 2 * m_plan.backSteps + 4;
    m_stalled = stays && hasSetOff && !isWindingUp && length(now.velocity) < kStandstill ? m_stalled + 1 : 0;
    m_hasArrived = stays && distance(aimInWorld.feet, now.pose.position) < kAtAim;
}

bool Pilot::isDone() const {
    constexpr int kStepsUntilStuck = 6;
    constexpr int kStepsForPress = 12; // A press that has led to nothing by then has failed.
    if (m_step >= m_plan.steps) return true;
    if (m_plan.style == Style::Ride || m_plan.style == Style::Wander) return false;
    const bool hasMorePresses = m_presses < m_plan.gambit.count;
    if (m_hasLanded || (m_hasArrived && !hasMorePresses && !m_plan.mashes)) return true;
    return !hasMorePresses &&
           (m_stalled >= kStepsUntilStuck || (m_presses > 0 && m_step >= m_lastPress + kStepsForPress));
}

} // namespace piton::explore
