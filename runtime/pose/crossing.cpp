// The contacts in a vault, a mantle, a climb-over or a lowering: each limb's holds, timed by the move's beats.
#include "runtime/pose/contacts.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

class LimbsOverLip {
public:
    LimbsOverLip(const Env& env, const Passage& passage, const std::optional<Contacts>& attached)
        : m_env(env), m_passage(passage), m_attached(attached), m_tall(env.tuning.body.height),
          m_level(lookRotation(-passage.normal)) {}

    LimbContact hand(std::size_t side) const {
        Itinerary itinerary(m_passage.seconds, (m_passage.normal + kUp) * (0.03 * m_tall));
        if (lowers(m_passage.kind))
            lowerByHand(side, itinerary);
        else if (m_passage.runs || goesAtARun(m_passage.kind))
            touchInPassing(side, itinerary);
        else
            climbByHand(side, itinerary);
        return itinerary.at(m_passage.progress);
    }

    LimbContact foot(std::size_t side) const {
        Itinerary itinerary(m_passage.seconds, (m_passage.normal + kUp) * (0.06 * m_tall));
        if (lowers(m_passage.kind))
            lowerByFoot(side, itinerary);
        else if (!m_passage.runs)
            climbByFoot(side, itinerary);
        return itinerary.at(m_passage.progress);
    }

private:
    double at(Beat beat) const { return m_passage.at(beat); }
    /// The time of a beat, or of the last one before it that the move has.
    double by(Beat beat) const {
        return *std::max_element(m_passage.beats.begin(), m_passage.beats.begin() + std::ptrdiff_t(beat) + 1);
    }
    Vec3 aside(std::size_t side, double width) const {
        return rightOf(m_passage.normal) * (sideOf(side) * width * m_tall);
    }

    /// A hand that hangs from this edge already stays where it is. A top that is hopped onto needs no hands.
    LimbContact handOn(const Vec3& edge, std::size_t side) const {
        constexpr double kHandAside = 0.1;
        const Vec3 place = edge + aside(side, kHandAside);
        if (const LimbContact* held = m_attached ? &m_attached->hands[side] : nullptr;
            held && held->grasp == Grasp::Lip && distance(held->position, place) < kHandAside * m_tall)
            return *held;
        const bool isThin = m_passage.depth && *m_passage.depth < m_env.tuning.move.handDepth;
        LimbContact hand = plantedOn(place, m_level, isThin ? Grasp::Round : Grasp::Lip);
        const double low = lowers(m_passage.kind) ? m_passage.landing.y : m_passage.start.y;
        hand.weight = hand.guided = smoothStep(((m_passage.top.y - low) / (kHipHeight * m_tall) - 0.55) / 0.35);
        return hand;
    }

    /// On the wall or ladder that it has climbed, or else on the one under the lip.
    LimbContact footOnWall(std::size_t side, double belowTop) const {
        const Vec3 place = atHeight(m_passage.lip, m_passage.top.y - belowTop * m_tall) + aside(side, 0.11);
        return footholdNear(m_env, {place, m_level}, m_env.tuning.pose.legReach - m_env.standOff());
    }

    LimbContact standingAt(const Vec3& feet, std::size_t side) const {
        constexpr double kBallAhead = 0.065;
        return plantedOn(feet + aside(side, kHalfStance) - m_passage.normal * (kBallAhead * m_tall), m_level);
    }

    /// Only one hand is put down, as the body goes by.
    void touchInPassing(std::size_t side, Itinerary& itinerary) const {
        const double middle = std::max(at(Beat::Over), at(Beat::Step));
        const double passed = m_passage.depth ? mix(middle, at(Beat::Off), 0.1) : mix(at(Beat::Press), middle, 0.4);
        if (m_attached) itinerary.stay(m_attached->hands[side], 0, 0);
        // Onto a top, it is the hand that the leading knee does not pass.
        if (side == (m_passage.depth ? 0U : 1U))
            itinerary.catchHold(handOn(m_passage.top, side), mix(at(Beat::Press), passed, 0.55), passed);
    }

    void climbByHand(std::size_t side, Itinerary& itinerary) const {
        constexpr double kReachSeconds = 0.22;
        const double reach = kReachSeconds / m_passage.seconds;
        const double lag = side == 0 ? 0 : 0.5;
        const double step = at(Beat::Step);
        const double letsGo =
            m_passage.depth ? mix(step, at(Beat::Over), side == 0 ? -0.2 : 0.1) : mix(by(Beat::Press), step, 0.75);
        if (m_attached) itinerary.stay(m_attached->hands[side], 0, lag * reach);
        double arrives =
            std::min(m_attached ? (1 + lag) * reach : std::max(at(Beat::Gather) + 0.7 * reach, reach), 0.75 * step);
        if (at(Beat::Haul) > 0) {
            const double leaves = std::max(arrives, mix(at(Beat::Haul), by(Beat::Pull), lag / 2));
            itinerary.stay(handOn(m_passage.lip, side), arrives, leaves);
            arrives = leaves + 1.3 * reach;
        }
        const LimbContact top = handOn(m_passage.top, side);
        const bool isThere = m_attached && top.position == m_attached->hands[side].position;
        itinerary.stay(top, isThere ? 0 : arrives, std::max(arrives, letsGo));
    }

    /// The left foot walks up the wall and onto the top. The right one pushes off, trails, and lands first.
    void climbByFoot(std::size_t side, Itinerary& itinerary) const {
        const double step = at(Beat::Step);
        const double press = by(Beat::Press);
        const double pushes = m_attached ? by(Beat::Pull) * (side == 0 ? 0.05 : 0.45) : at(Beat::Gather);
        if (m_attached) itinerary.stay(m_attached->feet[side], 0, pushes);
        if (step == 0) return;
        if (side == 1) {
            if (!m_passage.depth)
                itinerary.catchHold(standingAt(m_passage.landing, side), mix(at(Beat::Off), 1, 0.5), 1);
            return;
        }
        const LimbContact wall = at(Beat::Pull) > 0 ? footOnWall(side, 0.5) : LimbContact{};
        const LimbContact top = plantedOn(m_passage.foothold, m_level);
        const double leaves = m_passage.depth ? mix(step, at(Beat::Over), 0.85) : mix(at(Beat::Off), 1, 0.1);
        if (wall.guided > 0) {
            itinerary.stay(wall, at(Beat::Pull), mix(at(Beat::Pull), press, 0.5));
            itinerary.stay(top, step, leaves);
        } else {
            itinerary.catchHold(top, step, leaves);
        }
        if (!m_passage.depth) itinerary.stay(standingAt(m_passage.landing, side), 1, 1);
    }

    /// The hands take the lip once the body has turned, and go on from there to a hold that is not that lip.
    void lowerByHand(std::size_t side, Itinerary& itinerary) const {
        const LimbContact top = handOn(m_passage.top, side);
        const bool goesOn = m_attached && top.position != m_attached->hands[side].position;
        const double leaves = mix(at(Beat::Press), at(Beat::Pull), side == 0 ? 0.3 : 1);
        itinerary.stay(top, at(Beat::Step), goesOn ? leaves : 1);
        if (goesOn) itinerary.stay(m_attached->hands[side], side == 0 ? mix(leaves, 1, 0.7) : 1, 1);
    }

    /// The right leg goes down first, and finds its hold while the left foot still bears on the top.
    void lowerByFoot(std::size_t side, Itinerary& itinerary) const {
        if (side == 0) itinerary.stay(plantedOn(m_passage.foothold, m_level), 0.85 * at(Beat::Step), at(Beat::Step));
        if (m_attached) itinerary.catchHold(m_attached->feet[side], side == 0 ? 1 : mix(at(Beat::Pull), 1, 0.7), 1);
    }

    const Env& m_env;
    const Passage& m_passage;
    const std::optional<Contacts>& m_attached;
    double m_tall;
    Quat m_level;
};

} // namespace

Contacts contactsOver(const Env& env, const Passage& passage, const std::optional<Contacts>& attached) {
    const LimbsOverLip crossing(env, passage, attached);
    return {.hands = {crossing.hand(0), crossing.hand(1)},
            .feet = {crossing.foot(0), crossing.foot(1)},
            .hold = {passage.top, lookRotation(-passage.normal)},
            .brace = attached ? attached->brace : 0,
            .next = passage.landing,
            .passage = passage};
}

Contacts crossingContacts(const Actor& actor, const Build& build) {
    const Move& move = actor.state.move;
    const Mode before = actor.state.seen.cameFrom;
    const bool hangs = lowers(move.kind) || before == Mode::Anchor || isSurfaceMode(before);
    Passage passage = passageOf(actor.env, move, actor.sincePlanned(), hangs);
    passage.progress = actor.state.progress;
    const Vec3 lowEnd = lowers(move.kind) ? passage.landing : passage.start;
    return contactsOver(actor.env, passage, hangs ? attachedAt(actor, lowEnd, -passage.normal, build) : std::nullopt);
}

} // namespace piton
