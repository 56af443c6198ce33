// Over a lip, as a row of key postures round the real edge. The capsule goes up and then across; a body does not, so
// only its two ends are tied to the capsule's path.
#include "runtime/animation/postures.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

/// A curve through the keys that never overshoots them, so a limb that is in one place in two keys stays there.
class KeyPostures {
public:
    /// A run goes on at both ends. Anything else begins and ends at rest.
    explicit KeyPostures(bool runs) : m_runs(runs) {}

    void add(double time, const Posture& key) {
        m_times[m_count] = time;
        m_keys[m_count++] = key;
    }
    const Posture& last() const { return m_keys[m_count - 1]; }

    Posture at(double fraction) const {
        const double time = saturate(fraction);
        std::size_t to = 1;
        while (to + 1 < m_count && m_times[to] < time) ++to;
        const std::size_t before = to > 1 ? to - 2 : 0;
        const std::size_t after = std::min(to + 1, m_count - 1);
        const double span = m_times[to] - m_times[to - 1];
        const double share = (time - m_times[to - 1]) / span;
        // The slope at a key, from the rise of this stretch and that of its neighbour. A run goes on at both ends.
        const auto slope = [&](double rise, double other, double otherSpan) {
            if (otherSpan == 0) return m_runs ? rise : 0.0;
            other *= span / otherSpan;
            return rise * other > 0 ? 2 * rise * other / (rise + other) : 0;
        };
        const auto curve = [&](double a, double b, double c, double d) {
            const double leaving = slope(c - b, b - a, m_times[to - 1] - m_times[before]);
            const double arriving = slope(c - b, d - c, m_times[after] - m_times[to]);
            return mix(b, c, smoothStep(share)) + (leaving * (1 - share) - arriving * share) * share * (1 - share);
        };
        const auto each = [&](const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
            return Vec3{curve(a.x, b.x, c.x, d.x), curve(a.y, b.y, c.y, d.y), curve(a.z, b.z, c.z, d.z)};
        };
        return combined(each, m_keys[before], m_keys[to - 1], m_keys[to], m_keys[after]);
    }

private:
    std::array<Posture, kBeatCount + 2> m_keys;
    std::array<double, kBeatCount + 2> m_times{};
    std::size_t m_count = 0;
    bool m_runs;
};

/// A posture for each beat of a move. The contacts put the hands and feet on their holds; these postures only have them
/// near.
class Choreography {
public:
    Choreography(const Measures& measures, const Passage& passage)
        : m(measures), m_passage(passage), m_keys(passage.runs) {
        const Transform frame = frameOf(passage);
        const bool isLowering = lowers(passage.kind);
        m_low = frame.toLocal(isLowering ? passage.landing : passage.start);
        m_far = frame.toLocal(isLowering ? passage.start : passage.landing);
        m_lip = frame.toLocal(passage.lip);
        m_foothold = frame.toLocal(passage.foothold);
        m_lowHips = m_low.y + standingHips(m);
        m_handwork = smoothStep((-m_low.y / standingHips(m) - 0.55) / 0.35);
    }

    Posture goingUp(const std::optional<Vec3>& hanging) {
        const std::optional<double>& depth = m_passage.depth;
        const bool steps = m_passage.at(Beat::Step) > 0;
        m_keys.add(0, m_passage.hangs ? hang(hanging) : onFoot(m_low, 0, 0));
        add(Beat::Gather, [&] { return gather(); });
        add(Beat::Haul, [&] { return aboveFloor(shifted(pull(), m_lip)); });
        add(Beat::Pull, [&] { return aboveFloor(pull()); });
        add(Beat::Press, [&] { return steps && !springs() ? aboveFloor(press()) : takeOff(); });
        add(Beat::Step, [&] { return springs() ? hopUp() : footUp(); });
        add(Beat::Over, [&] { return steps ? perch(depth.value_or(0)) : over(depth.value_or(0)); });
        add(Beat::Off, [&] { return depth ? off(*depth) : rise(); });
        m_keys.add(1, onFoot(m_far, m_passage.endsCrouched ? 1 : depth ? 0.15 : 0.05, 1));
        return springs() ? clearing(m_keys.at(m_passage.progress)) : m_keys.at(m_passage.progress);
    }

    /// It looks down past its right shoulder, for the leg that goes first.
    Posture goingDown() {
        const auto lookingDown = [](Posture p, double twist) {
            p.gaze = {0.5, -1, -0.4};
            p.bend.y -= twist;
            return p;
        };
        m_keys.add(0, onFoot(m_far, 0, 1));
        add(Beat::Off, [&] { return squat(); });
        add(Beat::Step, [&] { return lookingDown(legDown(), 14); });
        add(Beat::Press, [&] { return lookingDown(onStraightArms(), 10); });
        add(Beat::Pull, [&] { return lookingDown(pull(1), 0); });
        m_keys.add(1, hang({}));
        return m_keys.at(m_passage.progress);
    }

private:
    template <class Make>
    void add(Beat beat, const Make& make) {
        if (m_passage.at(beat) > 0) m_keys.add(m_passage.at(beat), make());
    }

    bool springs() const { return m_passage.runs || goesAtARun(m_passage.kind); }

    /// A body that springs keeps up with the capsule in a run, and draws its feet up on a slope that clears the top.
    Posture clearing(Posture p) const {
        constexpr double kSlope = 1.5;
        if (m_passage.runs) p = shifted(p, kBack * (frameOf(m_passage).toLocal({}).z - p.hips.z));
        const double far = m_passage.depth ? -*m_passage.depth : -Box::kHuge;
        for (Vec3& ankle : p.ankles) {
            const double away = std::max({0.0, ankle.z - 1.5 * m.foot, far - m.ankle - ankle.z});
            const double lacks = m.ankle - kSlope * away - ankle.y;
            // It sets in gently, and leaves a foot alone that is at either end of the move.
            const double within = smoothStep(std::min(6 * m_passage.progress, 4 * (1 - m_passage.progress)));
            ankle.y += within * (lacks + std::sqrt(squared(lacks) + squared(0.12 * m.leg))) / 2;
        }
        return p;
    }

    /// A long body on a low wall is higher at each beat than a short one.
    Posture aboveFloor(Posture key) const {
        if (m_passage.hangs) return key;
        key.hips.y = std::max(key.hips.y, m_lowHips + 0.05 * m.leg);
        for (Vec3& ankle : key.ankles) ankle.y = std::max(ankle.y, m_low.y + 2 * m.ankle);
        return key;
    }

    Vec3 besideHips(const Posture& p, std::size_t side, const Vec3& inLegs) const {
        return p.hips + onSide(side, kRight * (0.55 * m.hipWidth)) + inLegs * m.leg;
    }
    /// With the toes against the wall, this many legs below the hips.
    Vec3 onWall(const Posture& p, std::size_t side, double below) const {
        return {signOf(side) * 0.75 * m.hipWidth, p.hips.y - below * m.leg, 1.25 * m.foot};
    }
    void freeArm(Posture& p, std::size_t side, const Vec3& inArms) const {
        p.wrists[side] = shoulderOf(m, p, side) + onSide(side, inArms) * m.arm;
        p.elbows[side] = onSide(side, {0.4, -0.3, 1});
    }
    /// On a low top the hand stays as free as it was.
    void holdTop(Posture& p, std::size_t side, const Vec3& elbow) const {
        p.wrists[side] =
            mix(p.wrists[side], onSide(side, {m.shoulderWidth / 2, m.handThickness, 0.5 * m.palm}), m_handwork);
        p.elbows[side] = onSide(side, elbow);
    }
    /// A short arm or a long back bends further, until the hands reach.
    void stoopToHands(Posture& p) const {
        constexpr int kRounds = 3;
        for (int round = 0; round < kRounds; ++round) {
            const double lacks =
                std::max(distance(shoulderOf(m, p, 0), p.wrists[0]), distance(shoulderOf(m, p, 1), p.wrists[1])) -
                0.92 * m.arm;
            p.tilt.x += 45 * std::max(0.0, lacks) / m.torso;
            p.hips.z += 0.4 * std::max(0.0, lacks);
        }
    }
    Posture trunk(const Vec3& hips, const Vec3& tilt, const Vec3& bend) const {
        Posture p{.hips = hips, .tilt = tilt, .bend = bend, .gaze = {0, -0.3, -1}};
        for (const std::size_t side : kSides) {
            freeArm(p, side, {0.35, -0.6, -0.3 - 0.2 * signOf(side)});
            p.knees[side] = onSide(side, {0.3, 0.3, -1});
            p.feet[side] = {0, -10 * signOf(side), 0.7};
        }
        return p;
    }

    /// In a run, the right foot pushes off and the left lands.
    Posture onFoot(const Vec3& feet, double crouch, double landed) const {
        std::array<bool, 2> planted{};
        const Vec3 run = kForward * (m_passage.runs ? 4 * m.leg : 0);
        return shifted(walking(m, run, mix(0.58, 0.96, landed), m_passage.runs ? 0 : crouch, planted), feet);
    }

    Posture hang(const std::optional<Vec3>& hips) const {
        Posture p = trunk(hips.value_or(m_lip + Vec3{0, -0.7 * m.arm - 0.7 * m.palm - 0.95 * m.torso, 0.5 * m.leg}),
                          {4, 0, 0}, {16, 0, 0});
        p.gaze = {0, 0.6, -1};
        for (const std::size_t side : kSides) {
            holdTop(p, side, {0.8, -0.7, 0.1});
            p.wrists[side] += m_lip;
            p.ankles[side] = onWall(p, side, 0.7) + flat(m_lip);
            p.knees[side] = onSide(side, {0.45, 0.4, -1});
            p.feet[side] = {-30, -15 * signOf(side), 0};
        }
        return p;
    }

    /// The knees are bent, and the hands go up to the top. From far off, the left foot steps in.
    Posture gather() const {
        const Vec3 near{m_low.x, m_low.y, std::min(m_low.z, m_lip.z + 0.65 * m.leg)};
        Posture p = shifted(standing(m, 0.22), near);
        p.hips.z = near.z;
        p.ankles[1].z = mix(near.z, m_low.z, 0.6);
        p.tilt.x = 4;
        p.gaze = {0, 0.5, -1};
        for (const std::size_t side : kSides) {
            const Vec3 shoulder = shoulderOf(m, p, side);
            holdTop(p, side, {0.8, -0.7, 0.3});
            p.wrists[side] = shoulder + limited(p.wrists[side] + m_lip + kBack * m.palm - shoulder, 0.85 * m.arm);
        }
        return p;
    }

    /// The chest is at the lip, and one foot is higher on the wall than the other.
    Posture pull(std::size_t higher = 0) const {
        Posture p = trunk({0, -0.8 * m.torso, std::max(0.46 * m.leg, 1.4 * m.headRadius)}, {2, 0, 0}, {16, 0, 0});
        p.gaze = {0, 0.1, -1};
        for (const std::size_t side : kSides) {
            holdTop(p, side, {1, -0.6, 0.3});
            p.ankles[side] = onWall(p, side, side == higher ? 0.6 : 0.84);
            p.knees[side] = onSide(side, {0.5, 0.3, -1});
            p.feet[side] = {-20, -15 * signOf(side), 0};
        }
        return p;
    }

    /// The shoulders are over the hands, and the arms push.
    Posture press() const {
        Posture p = trunk({0, 0.88 * m.arm - 0.78 * m.torso, 0.6 * m.torso}, {26, 0, 0}, {26, 0, 0});
        for (const std::size_t side : kSides) {
            holdTop(p, side, {0.6, 0.2, 1});
            p.ankles[side] = onWall(p, side, side == 0 ? 0.62 : 0.88) + kBack * (0.08 * m.leg);
        }
        p.knees[0] = {-0.9, 0.3, -0.7};
        return p;
    }

    Vec3 leadingAnkle() const { return m_foothold + Vec3{0, m.ankle, m.foot}; }

    /// The left foot is on the top, beside the hands, and the right leg hangs behind.
    Posture footUp() const {
        const double height = std::max(0.28 * m.leg + m.ankle, m_lowHips + 0.1 * m.leg);
        Posture p = trunk({0.1 * m_foothold.x, height, 0.34 * m.leg}, {mix(15, 40, m_handwork), -4, 10 * m_handwork},
                          {mix(12, 34, m_handwork), 4, -6 * m_handwork});
        p.gaze = {0, -0.6, -1};
        for (const std::size_t side : kSides) holdTop(p, side, {side == 0 ? 0 : 0.9, 0.1, 1});
        stoopToHands(p);
        p.ankles = {leadingAnkle(), besideHips(p, 1, {0, -0.8, 0.18})};
        p.knees = {Vec3{-0.2 + 2 * m_foothold.x, 0.8, -0.8}, kForward};
        p.feet[0] = {0, 12, 0};
        return p;
    }

    /// In the air over a low top, with the left foot coming down on it and the right one drawn up behind.
    Posture hopUp() const {
        Posture p = trunk({0, std::max(0.56 * m.leg + m.ankle, m_lowHips + 0.15 * m.leg), 0.25 * m.leg},
                          {mix(15, 30, m_handwork), 0, 0}, {14, 0, 0});
        freeArm(p, 0, {0.55, -0.6, 0});
        freeArm(p, 1, {0.4, -0.75, -0.2});
        p.ankles = {leadingAnkle(), besideHips(p, 1, {0.05, -0.42, 0.4})};
        p.knees = {Vec3{-0.1, 0.5, -1}, {0.7, 0.3, -1}};
        return p;
    }

    /// The hands have let go, and the weight comes over the left foot as the right knee comes through.
    Posture rise() const {
        const double low = m_passage.endsCrouched ? 0.52 : 0.76;
        const double height = std::max(low * m.leg + m.ankle, m_keys.last().hips.y);
        Posture p = trunk({0.3 * m_foothold.x, height, std::max(0.5 * m_far.z + 0.1 * m.leg, -0.4 * m.leg)}, {26, 0, 0},
                          {mix(10, 18, m_handwork), 0, 0});
        for (const std::size_t side : kSides) freeArm(p, side, {0.5, -0.6, -0.3});
        if (!springs()) {
            freeArm(p, 0, {0, -0.35, -0.75});
            p.elbows[0] = {0, -1, 0.5};
        }
        p.ankles = {leadingAnkle(), atHeight(besideHips(p, 1, {0, 0, 0.25}), m.ankle + 0.12 * m.leg)};
        p.knees = {Vec3{0.5 * m_foothold.x, 0.3, -1}, kForward};
        p.feet[0] = {0, 12, 0};
        return p;
    }

    /// Crouched over a fence on the left foot and the right hand, while the right leg is drawn through between them.
    Posture perch(double depth) const {
        Posture p =
            trunk({0.35 * m_foothold.x, 0.52 * m.leg + m.ankle, 0.08 * m.leg - depth / 2}, {30, 0, 8}, {22, 0, 8});
        freeArm(p, 0, {0.7, -0.1, -0.45});
        freeArm(p, 1, {0.55, -0.65, 0});
        p.ankles = {leadingAnkle() + Vec3{0, 0.05, -0.12} * m.leg,
                    atHeight(besideHips(p, 1, {0, 0, -0.1}), m.ankle + 0.14 * m.leg)};
        p.knees = {Vec3{-0.6, 0.5, -1}, {0.05, 0.5, -1}};
        p.gaze = {0, -0.8, -1};
        return p;
    }

    /// On the top, on both feet, with the hands going down.
    Posture squat() const {
        Posture p = shifted(standing(m, 0.75), mix(m_far, atHeight(m_foothold, m_far.y), 0.3));
        p.gaze = {0, -0.9, -1};
        for (const std::size_t side : kSides) {
            freeArm(p, side, {side == 0 ? 0.05 : 0.45, -0.7, -0.45});
            p.knees[side] = {side == 0 ? -0.9 : 0, 0, -1};
        }
        return p;
    }

    /// The right leg has gone over the edge, and feels for the wall.
    Posture legDown() const {
        Posture p = footUp();
        p.ankles[1] = besideHips(p, 1, {0.05, -0.68, 0.3});
        return p;
    }

    /// Both legs hang down the wall.
    Posture onStraightArms() const {
        Posture p = press();
        p.ankles = {besideHips(p, 0, {-0.3, -0.62, 0.15}), onWall(p, 1, 0.85)};
        return p;
    }

    /// Off the ground, with a hand going for the top.
    Posture takeOff() const {
        const double height = std::max(m_lowHips + 0.16 * m.leg, 0.14 * m.leg);
        Posture p = trunk({0.04 * m.leg, height, std::min(0.75 * m_low.z, 0.62 * m.leg)}, {24, 0, -8},
                          {mix(8, 24, m_handwork), -10, -6});
        const double aside = m_passage.depth ? 1 : 0;
        freeArm(p, 0, {0.55, -0.5, 0});
        freeArm(p, m_passage.depth ? 0 : 1, {0.2, -0.55, -0.6});
        p.ankles = {besideHips(p, 0, {0.4 * aside, -0.4 - 0.08 * aside, 0.08 - 0.18 * aside}),
                    besideHips(p, 1, {0.42 * aside, -0.6, 0.4})};
        p.knees = {Vec3{0.5 * aside, 0.6, -1}, {0.7 * aside, 0.3, -1}};
        p.gaze = {0, -0.4, -1};
        return p;
    }

    /// On the left hand, with both legs swung out to the right; or drawn up, where there is no room for that.
    Posture over(double depth) const {
        const double aside = smoothStep((m_passage.room / m.leg - 0.4) / 0.5) * mix(0.3, 1, m_handwork);
        const double height = std::max(mix(0.52, 0.3, aside) * m.leg, m_lowHips + 0.05 * m.leg);
        Posture p = trunk({0.16 * m.leg * aside, height, -depth / 2}, {mix(35, 12, aside), 0, -52 * aside},
                          {mix(30, 18, aside), 0, 14 * aside});
        freeArm(p, 1, mix({0.3, -0.5, -0.5}, Vec3{0.75, 0.25, -0.35}, aside));
        holdTop(p, 0, {0.3, 0, 1});
        const double clear = m.ankle + 0.08 * m.leg;
        p.ankles = {atHeight(besideHips(p, 0, {0.5 * aside, 0, -0.25 - 0.25 * aside}), clear),
                    atHeight(besideHips(p, 1, {0.55 * aside, 0, 0.05}), clear + 0.12 * m.leg * aside)};
        p.knees = {Vec3{0.1, 1, -0.6}, {0.2, 0.7, -1}};
        p.gaze = {0, -0.5, -1};
        return p;
    }

    /// Past the far edge, with the legs reaching for the ground.
    Posture off(double depth) const {
        const double beyond = std::min(0.7 * (-m_far.z - depth), 0.62 * m.leg);
        const double height = std::max(m_far.y + standingHips(m) + 0.08 * m.leg, 0.08 * m.leg);
        Posture p = trunk({0.08 * m.leg, height, -depth - beyond}, {0, 0, -16}, {12, 8, 6});
        freeArm(p, 0, {0.4, -0.65, 0.5});
        freeArm(p, 1, {0.7, -0.15, -0.4});
        p.ankles = {besideHips(p, 0, {0.1, -0.82, -0.36}), besideHips(p, 1, {0.28, -0.55, -0.05})};
        p.knees[1] = {0.7, 0.3, -1};
        p.gaze = {0, -0.5, -1};
        return p;
    }

    const Measures& m;
    const Passage& m_passage;
    KeyPostures m_keys;
    Vec3 m_low, m_far, m_lip, m_foothold;
    double m_lowHips = 0;
    double m_handwork = 0; ///< From 0 for a top that is hopped onto, to 1 for one that needs the hands.
};

} // namespace

Transform frameOf(const Passage& passage) {
    return {passage.top, lookRotation(passage.heading)};
}

Posture crossing(const Measures& m, const Passage& passage, const std::optional<Vec3>& hanging) {
    Choreography choreography(m, passage);
    return lowers(passage.kind) ? choreography.goingDown() : choreography.goingUp(hanging);
}

} // namespace piton
