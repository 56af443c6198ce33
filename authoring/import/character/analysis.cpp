// What an animation does: where it goes, when its limbs are planted, and how it repeats. Limits are in leg lengths.
#include "authoring/import/character/takes.hpp"
#include "piton/animation.hpp"
#include "runtime/animation/grasp.hpp"
#include "runtime/animation/sampling.hpp"

namespace piton {
namespace {

using Track = std::vector<Vec3>;

class Analysis {
public:
    Analysis(const Skeleton& skeleton, const Performance& performance)
        : m_skeleton(skeleton), m_sizes(skeleton.measures()), m_given(performance), m_count(performance.poses.size()),
          m_step(performance.duration / double(m_count - 1)) {
        for (const BodyPose& pose : performance.poses)
            for (const std::size_t side : kSides) {
                const Transform foot = placeOf(pose, legOn(side).end());
                m_limbs[side].push_back(placeOf(pose, armOn(side).end()).position);
                m_limbs[kFirstFoot + side].push_back(foot.toWorld(ballOffset(m_sizes)));
                m_soles[side].push_back(
                    std::min(m_limbs[kFirstFoot + side].back().y, foot.toWorld(up(-m_sizes.ankle)).y));
            }
    }

    Animation run(const std::string& name) {
        if (!takeRootFromJoint()) takeRootFromHips();
        for (const std::size_t side : kSides)
            for (std::size_t i = 0; i < m_count; ++i)
                m_floors[side] = std::min(m_floors[side], m_soles[side][i] - m_roots[i].y);
        Animation animation{name, m_given.duration, m_sizes.leg};
        const Transform toStart = inverse(rootAt(0));
        for (std::size_t i = 0; i < m_count; ++i) {
            BodyPose pose = m_given.poses[i];
            pose[Bone::Hips] = inverse(rootAt(i)) * pose[Bone::Hips];
            Animation::Frame& frame = animation.frames.emplace_back(frameOf(m_skeleton, pose));
            frame.root = narrowed(toStart.toWorld(m_roots[i]) / m_sizes.leg);
            frame.yaw = float(m_yaws[i] - m_yaws[0]);
            animation.hands +=
                toLegLengths(m_sizes, rootAt(i).toLocal(mix(m_limbs[0][i], m_limbs[1][i], 0.5))) / double(m_count);
        }
        const double treadmill = findTreadmillSpeed();
        findCycle(animation, treadmill);
        for (std::size_t limb = 0; limb < m_limbs.size(); ++limb) findContacts(animation, limb, treadmill);
        return animation;
    }

    /// A walk on the spot, with its hips over the root and its last frame the same as its first. Animators often leave
    /// that frame out, and lean the whole body ahead. Call it after `run`. Anything else gives nothing.
    std::optional<Performance> asTidyCycle() const {
        constexpr double kMostMissingFrames = 3;
        if (findTreadmillSpeed() == 0) return {};
        const auto apart = [&](std::size_t a, std::size_t b) {
            return distance(m_limbs[kFirstFoot][a], m_limbs[kFirstFoot][b]) +
                   distance(m_limbs[kFirstFoot + 1][a], m_limbs[kFirstFoot + 1][b]);
        };
        double step = 0;
        Vec3 lean;
        for (std::size_t i = 1; i < m_count; ++i) {
            step += apart(i - 1, i) / double(m_count - 1);
            lean += flat(hipsAt(i)) / double(m_count - 1);
        }
        const double missing = std::round(apart(m_count - 1, 0) / step);
        if (!(missing <= kMostMissingFrames)) return {};
        Performance cycle{m_given};
        cycle.roots.clear();
        cycle.duration += missing * m_step;
        for (int i = 1; i <= int(missing); ++i) {
            cycle.poses.push_back(m_given.poses.back());
            blend(cycle.poses.back(), m_given.poses.front(), i / missing);
        }
        for (BodyPose& pose : cycle.poses) pose[Bone::Hips].position -= lean;
        return cycle;
    }

private:
    Transform rootAt(std::size_t i) const { return {m_roots[i], rotationAbout(kUp, m_yaws[i])}; }
    Vec3 hipsAt(std::size_t i) const { return m_given.poses[i][Bone::Hips].position; }
    double lowestSoleAt(std::size_t i) const { return std::min(m_soles[0][i], m_soles[1][i]); }
    Vec3 velocityOf(const Track& track, std::size_t i) const {
        const std::size_t before = i > 0 ? i - 1 : 0;
        const std::size_t after = std::min(i + 1, m_count - 1);
        return (track[after] - track[before]) / (m_step * double(after - before));
    }

    /// The right-hand axis is followed, since it stays level through a roll. The turn may go past 180 degrees.
    template <class RotationAt>
    void takeYaws(const RotationAt& rotationAt) {
        m_yaws.clear();
        Vec3 right = kRight;
        for (std::size_t i = 0; i < m_count; ++i) {
            const Vec3 next = heading(rotate(rotationAt(i), kRight), right);
            m_yaws.push_back((i > 0 ? m_yaws.back() : 0) + yawBetween(right, next));
            right = next;
        }
    }

    bool takeRootFromJoint() {
        constexpr double kLeastTravel = 0.05;
        constexpr double kLeastTurnDegrees = 5;
        if (m_given.roots.empty()) return false;
        takeYaws([&](std::size_t i) { return m_given.roots[i].rotation; });
        bool moves = false;
        for (std::size_t i = 0; i < m_count; ++i) {
            m_roots.push_back(m_given.roots[i].position);
            moves = moves || distance(m_roots[i], m_roots[0]) > kLeastTravel * m_sizes.leg ||
                    std::abs(m_yaws[i] - m_yaws[0]) > kLeastTurnDegrees;
        }
        return moves;
    }

    /// With no root joint that moves, the root is on the level of the lower foot, under the hips. A cycle keeps its
    /// sway and bounce, as its root goes steadily.
    void takeRootFromHips() {
        constexpr double kLeastTravel = 0.3;
        constexpr double kLeastTurnDegrees = 45;
        constexpr double kMostBounce = 0.4;
        const std::size_t last = m_count - 1;
        takeYaws([&](std::size_t i) { return m_given.poses[i][Bone::Hips].rotation; });
        const double turn = m_yaws[last] - m_yaws[0];
        const double firstYaw = m_yaws[0];
        for (double& yaw : m_yaws) yaw = std::abs(turn) > kLeastTurnDegrees ? yaw - firstYaw : 0;
        const Vec3 travel = atHeight(hipsAt(last) - hipsAt(0), lowestSoleAt(last) - lowestSoleAt(0));
        double bounce = 0;
        for (std::size_t i = 0; i < m_count; ++i)
            bounce =
                std::max(bounce, std::abs(lowestSoleAt(i) - lowestSoleAt(0) - travel.y * double(i) / double(last)));
        const bool isSteady = bounce < kMostBounce * m_sizes.leg && endsAsItBegins();
        m_roots.assign(m_count, {});
        if (std::min(length(travel), distance(hipsAt(last), hipsAt(0))) < kLeastTravel * m_sizes.leg) return;
        for (std::size_t i = 0; i < m_count; ++i)
            m_roots[i] = isSteady ? travel * (double(i) / double(last)) : atHeight(hipsAt(i), lowestSoleAt(i));
    }

    /// In the middle of a stride, too: a clip from one stand to another is no cycle.
    bool endsAsItBegins() const {
        constexpr double kSamePose = 0.15;
        const std::size_t last = m_count - 1;
        double apart = 0;
        for (const Track& limb : m_limbs)
            apart = std::max(apart, distance(limb[0] - hipsAt(0), limb[last] - hipsAt(last)));
        const double opening = distance(hipsAt(1), hipsAt(0)) * double(last);
        return apart < kSamePose * m_sizes.leg && opening > 0.3 * distance(hipsAt(last), hipsAt(0));
    }

    bool isLow(std::size_t side, std::size_t i) const {
        constexpr double kOnGround = 0.035;
        return m_soles[side][i] - m_roots[i].y < m_floors[side] + kOnGround * m_sizes.leg;
    }

    /// How fast the ground goes by under a walk on the spot. It is 0 for any other animation.
    double findTreadmillSpeed() const {
        constexpr double kSlowestWalk = 0.25;
        std::vector<double> speeds;
        for (const std::size_t side : kSides)
            for (std::size_t i = 0; i < m_count; ++i)
                if (isLow(side, i)) speeds.push_back(velocityOf(m_limbs[kFirstFoot + side], i).z);
        if (m_roots.back() != m_roots.front() || speeds.empty()) return 0;
        std::sort(speeds.begin(), speeds.end());
        const double usual = speeds[speeds.size() / 2];
        return usual > kSlowestWalk * m_sizes.leg ? usual : 0;
    }

    /// The feet pass each other twice in a cycle, along whichever axis they part most.
    void findCycle(Animation& animation, double treadmill) const {
        Track apart;
        Box range;
        for (std::size_t i = 0; i < m_count; ++i) {
            apart.push_back(m_limbs[kFirstFoot][i] - m_limbs[kFirstFoot + 1][i]);
            range.add(apart.back());
        }
        const Vec3 size = range.size();
        const Vec3 axis = size.z >= std::max(size.x, size.y) ? kBack : size.y >= size.x ? kUp : kRight;
        const double margin = dot(size, axis) / 4;
        const auto offsetAt = [&](std::size_t i) { return dot(apart[i % (m_count - 1)] - range.centre(), axis); };
        int passes = 0;
        bool isAhead = false;
        // Twice round, so that the count does not depend on where in the cycle it begins.
        for (std::size_t i = 0; i < 2 * (m_count - 1); ++i) {
            isAhead = isAhead || offsetAt(i) < -margin;
            if (!isAhead || offsetAt(i) > 0 || offsetAt(i + 1) <= 0) continue;
            isAhead = false;
            passes += i >= m_count - 1;
            animation.footPhase =
                wrapped((double(i) + offsetAt(i) / (offsetAt(i) - offsetAt(i + 1))) / double(m_count - 1));
        }
        animation.cycles = std::max(1, passes);
        const double way =
            treadmill > 0 ? treadmill * m_given.duration : length(flat(m_roots.back() - m_roots.front()));
        animation.stride = way / (m_sizes.leg * animation.cycles);
        double fastest = 0;
        for (std::size_t i = 0; i < m_count; ++i) {
            const Vec3 velocity = velocityOf(m_limbs[0], i);
            const double pace = length(velocity) + velocity.y / 2;
            if (pace > fastest) animation.handPhase = double(i) / double(m_count - 1);
            fastest = std::max(fastest, pace);
        }
    }

    /// A limb is planted while it is about still. The weight eases in and out over a frame.
    void findContacts(Animation& animation, std::size_t limb, double treadmill) const {
        constexpr double kStill = 0.45;
        constexpr double kShareOfRun = 0.4;
        std::vector<float> planted;
        for (std::size_t i = 0; i < m_count; ++i) {
            const double run = treadmill + length(flat(velocityOf(m_roots, i)));
            const bool isDown = limb >= kFirstFoot && isLow(limb - kFirstFoot, i);
            const double speed = length(velocityOf(m_limbs[limb], i) - kBack * treadmill);
            planted.push_back(speed < kStill * m_sizes.leg + (isDown ? kShareOfRun * run : 0) ? 1.0F : 0.0F);
        }
        for (std::size_t i = 0; i < m_count; ++i) {
            const float beside = planted[i > 0 ? i - 1 : 0] + planted[std::min(i + 1, m_count - 1)];
            animation.frames[i].contacts[limb] = planted[i] > 0 && (beside > 0 || limb >= kFirstFoot) ? 1 : beside / 4;
        }
    }

    const Skeleton& m_skeleton;
    const Measures& m_sizes;
    const Performance& m_given;
    std::size_t m_count;
    double m_step;
    std::array<Track, 4> m_limbs; ///< The wrists, and the balls of the feet.
    std::array<std::vector<double>, 2> m_soles;
    std::array<double, 2> m_floors{Box::kHuge, Box::kHuge}; ///< The lowest that each sole gets, above the root.
    Track m_roots;
    std::vector<double> m_yaws;
};

} // namespace

Animation analyse(const Skeleton& skeleton, const Performance& performance, const std::string& name) {
    Analysis analysis(skeleton, performance);
    Animation animation = analysis.run(name);
    const auto cycle = analysis.asTidyCycle();
    return cycle ? Analysis(skeleton, *cycle).run(name) : animation;
}

} // namespace piton
