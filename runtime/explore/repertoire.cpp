#include "runtime/explore/repertoire.hpp"

#include "piton/triangles.hpp"
#include "runtime/explore/pilot.hpp"
#include "runtime/geometry/vectors.hpp"

namespace piton::explore {
namespace {

constexpr int kLongestDelay = 45;

/// Ground where Z is positive.
class Platform final : public TriangleWorld {
public:
    void findTriangles(const Vec3& low, const Vec3& /*high*/, Probe /*probe*/, TriangleSink& sink) const override {
        constexpr double kSize = 1000;
        if (low.y <= 0) sink.add({kSize, 0, 0}, {-kSize, 0, 0}, {0, 0, kSize});
    }
};

Gambit mutated(Gambit gambit, Dice& dice) {
    Gambit::Press& press = gambit.presses[std::size_t(dice.whole(0, std::max(0, gambit.count - 1)))];
    switch (dice.whole(0, 4)) {
    case 0: gambit.lateness = std::max(Gambit::kJustBeforeEdge, gambit.lateness + dice.whole(-3, 3)); break;
    case 1: press.delay = &press == gambit.presses.data() ? 0 : std::max(1, press.delay + dice.whole(-8, 8)); break;
    case 2: (dice.chance(0.5) ? gambit.held : gambit.heldAfter) = std::uint8_t(dice.bits()); break;
    default:
        if (gambit.count == Gambit::kMostPresses) break;
        gambit.presses[std::size_t(gambit.count)] = {std::uint8_t(dice.whole(0, int(std::size(kPressed)) - 1)),
                                                     gambit.count == 0 ? 0 : dice.whole(1, kLongestDelay)};
        ++gambit.count;
    }
    return gambit;
}

} // namespace

Gambit anyGambit(Dice& dice, bool isDownwards) {
    Gambit gambit{.held = anyHeld(dice)};
    gambit.heldAfter = dice.chance(0.8) ? gambit.held : anyHeld(dice);
    gambit.lateness = dice.chance(0.5) ? Gambit::kJustBeforeEdge : dice.whole(0, 8);
    if (dice.chance(isDownwards ? 0.35 : 0.05)) return gambit;
    for (gambit.count = 0; gambit.count < Gambit::kMostPresses && (gambit.count == 0 || dice.chance(0.2));
         ++gambit.count)
        gambit.presses[std::size_t(gambit.count)] = {anyButton(dice, isDownwards),
                                                     gambit.count == 0 ? 0 : dice.whole(1, kLongestDelay)};
    return gambit;
}

Repertoire::Repertoire(Playground& playground, const Profile& profile) {
    constexpr int kGuesses = 30;
    constexpr int kRefinements = 150;
    const Platform platform;
    const Context context{platform, profile};
    Dice dice(0);
    for (int i = 0; i < kGuesses; ++i) tryOut(playground, context, anyGambit(dice, false));
    for (int i = 0; i < kRefinements; ++i) {
        const auto lowest = int(dice.chance(0.5) ? 0 : std::min(bandOf(0), m_highest));
        tryOut(playground, context, mutated(m_records[std::size_t(dice.whole(lowest, int(m_highest)))].gambit, dice));
    }
}

std::size_t Repertoire::bandOf(double rise) {
    return std::size_t(std::clamp((rise - kLowest) / kBand, 0.0, double(kBands - 1)));
}

void Repertoire::tryOut(Playground& playground, const Context& context, const Gambit& gambit) {
    constexpr int kMostSteps = 900;
    constexpr double kGainForAPress = 0.1; // In metres, so that a press which does nothing is not kept.
    const auto& ground = context.profile.ground;
    const double runUp = squared(std::max(ground.speed, ground.sprintSpeed)) / ground.acceleration;
    Character character = spawn(context, {0, 0, runUp}, kForward);
    Status status = statusOf(context, character);
    const Plan plan{.style = Style::Leap, .aim = {kForward * 1e3}, .gambit = gambit, .cueStep = kMostSteps};
    Pilot pilot(plan, status, plan.aim, context.profile.gravity);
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

double Repertoire::carry(double rise) const {
    if (rise > kLowest + kBand * double(m_highest + 1)) return -1;
    if (rise >= kLowest) return m_records[std::min(bandOf(rise), m_highest)].carry;
    // A flight gets steeper, so its last slope overstates the rest.
    constexpr double kLastMetres = 3;
    const double slope = (m_records[0].carry - m_records[bandOf(kLowest + kLastMetres)].carry) / kLastMetres;
    return m_records[0].carry + slope * (kLowest - rise);
}

const Gambit& Repertoire::bestFor(double rise) const {
    return m_records[std::min(bandOf(rise), m_highest)].gambit;
}

} // namespace piton::explore
