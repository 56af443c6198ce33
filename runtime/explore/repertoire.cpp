#include "runtime/explore/repertoire.hpp"

#include "piton/triangles.hpp"
#include "runtime/explore/pilot.hpp"
#include "runtime/geometry/vectors.hpp"

namespace piton::explore {
namespace {

/// Ground where Z is positive, and perhaps a wall that runs along the right of the Z axis.
class Platform final : public TriangleWorld {
public:
    explicit Platform(std::optional<double> wallX) : m_wallX(wallX) {}

    void findTriangles(const Vec3& low, const Vec3& /*high*/, Probe /*probe*/, TriangleSink& sink) const override {
        constexpr double kSize = 1000;
        if (low.y <= 0) sink.add({kSize, 0, 0}, {-kSize, 0, 0}, {0, 0, kSize});
        if (m_wallX) sink.add({*m_wallX, -kSize, -kSize}, {*m_wallX, -kSize, kSize}, {*m_wallX, kSize, 0});
    }

private:
    std::optional<double> m_wallX;
};

Gambit mutated(Gambit gambit, const Pad& pad, Dice& dice) {
    Gambit::Press& press = gambit.presses[std::size_t(dice.whole(0, std::max(0, gambit.count - 1)))];
    switch (dice.whole(0, 4)) {
    case 0: gambit.lateness = std::max(Gambit::kJustBeforeEdge, gambit.lateness + dice.whole(-3, 3)); break;
    case 1: press.delay = &press == gambit.presses.data() ? 0 : std::max(1, press.delay + dice.whole(-8, 8)); break;
    case 2: (dice.chance(0.5) ? gambit.held : gambit.heldAfter) = pad.anyMixOfHeld(dice); break;
    default:
        if (gambit.count == Gambit::kMostPresses) break;
        gambit.presses[std::size_t(gambit.count)] = {pad.press(std::size_t(dice.whole(0, int(pad.pressCount()) - 1))),
                                                     gambit.count == 0 ? 0 : dice.whole(1, Gambit::kLongestDelay)};
        ++gambit.count;
    }
    return gambit;
}

} // namespace

Repertoire::Repertoire(Playground& playground, const Pad& pad) : m_aims(pad.aims()) {
    const Context game = playground.stillContext();
    const Platform open(std::nullopt);
    m_inOpen.learn(playground, {.collision = open, .profile = game.profile, .moves = game.moves}, pad);
    const Platform walled(game.profile.body.radius + game.profile.climb.wallGap);
    if (pad.hasOwnMoves())
        m_byWall.learn(playground, {.collision = walled, .profile = game.profile, .moves = game.moves}, pad);
}

double Repertoire::carry(double rise) const {
    // In metres. A move does not say how far it reaches, and few reach further.
    constexpr double kFarthestAimed = 30;
    const double unaimed = unaimedCarry(rise);
    return m_aims && rise < kFarthestAimed ? std::max(unaimed, kFarthestAimed) : unaimed;
}

const Gambit& Repertoire::bestFor(double rise, bool isByWall) const {
    return (isByWall && m_byWall.carry(rise) > m_inOpen.carry(rise) ? m_byWall : m_inOpen).bestFor(rise);
}

void Repertoire::Records::learn(Playground& playground, const Context& context, const Pad& pad) {
    const int zeal = pad.hasOwnMoves() ? 3 : 1;
    const int guesses = 30 * zeal;
    const int refinements = 150 * zeal;
    Dice dice(0);
    for (int i = 0; i < guesses; ++i) tryOut(playground, context, pad, pad.anyGambit(dice, false));
    for (int i = 0; i < refinements; ++i) {
        const auto lowest = int(dice.chance(0.5) ? 0 : std::min(bandOf(0), m_highest));
        const Gambit& known = m_records[std::size_t(dice.whole(lowest, int(m_highest)))].gambit;
        tryOut(playground, context, pad, mutated(known, pad, dice));
    }
}

std::size_t Repertoire::Records::bandOf(double rise) {
    return std::size_t(std::clamp((rise - kLowest) / kBand, 0.0, double(kBands - 1)));
}

void Repertoire::Records::tryOut(Playground& playground, const Context& context, const Pad& pad, const Gambit& gambit) {
    constexpr int kMostSteps = 900;
    constexpr double kGainForAPress = 0.1; // In metres, so that a press which does nothing is not kept.
    const auto& ground = context.profile.ground;
    const double runUp = squared(std::max(ground.speed, ground.sprintSpeed)) / ground.acceleration;
    Character character = spawn(context, {0, 0, runUp}, kForward);
    Status status = statusOf(context, character);
    const Plan plan{.style = Style::Leap, .aim = {kForward * 1e3}, .gambit = gambit, .cueStep = kMostSteps};
    Pilot pilot(pad, plan, status, plan.aim, context.profile.gravity);
    const std::function<bool(const Input&)> wouldLeave = [&](const Input& input) {
        Character copy = character;
        playground.step(context, copy, input, kStepSeconds);
        return statusOf(context, copy).mode != Mode::Ground;
    };
    std::array<double, kBands> carries;
    carries.fill(-1);
    for (int i = 0; i < kMostSteps && status.pose.position.y > kLowest; ++i) {
        playground.step(context, character, pilot.steer(status, plan.aim, wouldLeave), kStepSeconds);
        status = statusOf(context, character);
        pilot.note(status, plan.aim);
        carries[bandOf(status.pose.position.y)] = std::max(0.0, -status.pose.position.z);
    }
    double carry = -1;
    for (std::size_t band = kBands; band-- > 0;) {
        carry = std::max(carry, carries[band]);
        Record& record = m_records[band];
        const double toBeat = record.carry + kGainForAPress * (gambit.count - record.gambit.count);
        if (carry < 0 || (record.carry >= 0 && carry <= toBeat)) continue;
        record = {carry, gambit};
        m_highest = std::max(m_highest, band);
    }
}

double Repertoire::Records::carry(double rise) const {
    if (rise > kLowest + kBand * double(m_highest + 1)) return -1;
    if (rise >= kLowest) return m_records[std::min(bandOf(rise), m_highest)].carry;
    // A flight gets steeper, so its last slope overstates the rest.
    constexpr double kLastMetres = 3;
    const double slope = (m_records[0].carry - m_records[bandOf(kLowest + kLastMetres)].carry) / kLastMetres;
    return m_records[0].carry + slope * (kLowest - rise);
}

} // namespace piton::explore
