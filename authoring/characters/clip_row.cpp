#include "authoring/characters/clip_row.hpp"

#include "piton/animation.hpp"
#include "runtime/animation/sampling.hpp"
#include "runtime/document/rounding.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

/// A file keeps millimetres, and thousandths of a clip.
constexpr double kRowSteps = 1e3;

class ClipTaker {
public:
    ClipTaker(const Skeleton& skeleton, const Animation& animation, const Profile& profile)
        : m_skeleton(skeleton), m_animation(animation), m_profile(profile), m_last(animation.frames.size() - 1) {
        for (std::size_t i = 0; i <= m_last; ++i) {
            const Animation::Frame& frame = animation.frames[i];
            const Vec3 root = Vec3{frame.root[0], frame.root[1], frame.root[2]} * skeleton.measures().leg;
            m_keys.push_back({timeOf(i), rounded(root, kRowSteps), rounded(frame.yaw, 10)});
            m_summit = std::max(m_summit, root.y);
        }
    }

    TakenClip take(Clip row) const {
        constexpr double kLeastTravel = 0.1; // In metres. With less it is on the spot, and Piton makes the path.
        row.name = m_animation.name;
        row.firstPersonName = row.name + "FirstPerson";
        row.duration = rounded(m_animation.duration, kRowSteps);
        row.contacts = findSpans();
        if (length(m_keys.back().root) < kLeastTravel) return {row};
        row.curve = {m_keys.front()};
        simplify(0, m_last, row.curve);
        if (!getsOverLip(row.move) || m_summit < kLeastTravel) return {row};
        const Obstacle obstacle = findObstacle(row);
        const double arrives =
            std::clamp(timeOf(firstFrameAbove(0.9 * std::min(m_summit, obstacle.height))), 0.1, 0.85);
        const double leaves = landsBeyond(row.move)
                                  ? timeOf(lastFrameAbove(0.5 * m_summit))
                                  : timeOf(firstFrameBeyond(obstacle.lip + m_profile.body.radius / 2));
        row.phases[1].begin = arrives;
        row.phases[2].begin = std::clamp(leaves, rounded(arrives + 0.05, kRowSteps), 0.95);
        const Vec3 target{0, obstacle.height, -obstacle.lip - m_profile.move.handDepth};
        const Vec3 root = m_keys[std::size_t(std::lround(arrives * double(m_last)))].root;
        row.windows = {{0, arrives, WarpTarget::Ledge, rounded(root - target, kRowSteps)}};
        return {row, obstacle};
    }

private:
    double timeOf(std::size_t frame) const { return rounded(double(frame) / double(m_last), kRowSteps); }
    std::size_t firstFrameAbove(double height) const {
        std::size_t i = 0;
        while (i < m_last && m_keys[i].root.y < height) ++i;
        return i;
    }
    std::size_t lastFrameAbove(double height) const {
        std::size_t i = m_last;
        while (i > 0 && m_keys[i].root.y < height) --i;
        return i;
    }
    std::size_t firstFrameBeyond(double forward) const {
        std::size_t i = 0;
        while (i < m_last && -m_keys[i].root.z < forward) ++i;
        return i;
    }

    /// Appends the keys after `first`, up to `last`, that a curve needs to stay within a centimetre and two degrees.
    void simplify(std::size_t first, std::size_t last, std::vector<CurveKey>& curve) const {
        std::size_t worst = first;
        double worstError = 1;
        for (std::size_t i = first + 1; i < last; ++i) {
            const double share = double(i - first) / double(last - first);
            const double error =
                std::max(distance(m_keys[i].root, mix(m_keys[first].root, m_keys[last].root, share)) / 0.01,
                         std::abs(m_keys[i].yaw - mix(m_keys[first].yaw, m_keys[last].yaw, share)) / 2);
            if (error > worstError) worst = i;
            worstError = std::max(worstError, error);
        }
        if (worst == first) return curve.push_back(m_keys[last]);
        simplify(first, worst, curve);
        simplify(worst, last, curve);
    }

    std::vector<ContactSpan> findSpans() const {
        std::vector<ContactSpan> spans;
        for (std::size_t limb = 0; limb < Planted().size(); ++limb)
            for (std::size_t i = 0; i <= m_last; ++i) {
                if (m_animation.frames[i].contacts[limb] < 1) continue;
                if (i == 0 || m_animation.frames[i - 1].contacts[limb] < 1)
                    spans.push_back({Extremity(limb), timeOf(i)});
                spans.back().end = timeOf(i);
            }
        // A foot that a run plants for a single frame is down for half a frame to each side of that.
        const double halfFrame = std::max(0.5 / double(m_last), 1 / kRowSteps);
        for (ContactSpan& span : spans) {
            if (span.begin < span.end) continue;
            span.begin = rounded(saturate(span.begin - halfFrame), kRowSteps);
            span.end = rounded(saturate(span.end + halfFrame), kRowSteps);
        }
        return spans;
    }

    /// The planted hand that is nearest to this height, if one is within a quarter of a metre.
    std::optional<Vec3> findHandAt(double height) const {
        std::optional<Vec3> found;
        double nearest = 0.25;
        for (std::size_t i = 0; i <= m_last; ++i)
            for (const std::size_t side : kSides) {
                if (m_animation.frames[i].contacts[side] < 1 ||
                    (i > 0 && i < m_last && m_keys[i - 1].root == m_keys[i + 1].root))
                    continue;
                BodyPose pose;
                sample(m_skeleton, m_animation, timeOf(i), pose);
                const Vec3 wrist = m_keys[i].root + yawed(placeOf(pose, armOn(side).end()).position, m_keys[i].yaw);
                if (std::abs(wrist.y - height) >= nearest) continue;
                nearest = std::abs(wrist.y - height);
                found = wrist - up(m_skeleton.measures().handThickness);
            }
        return found;
    }

    /// A planted hand shows where the top is. With none, the root's path must do.
    Obstacle findObstacle(const Clip& row) const {
        const double travel = -m_keys.back().root.z;
        if (!landsBeyond(row.move)) {
            const double height = m_keys.back().root.y;
            const auto hand = findHandAt(height);
            return {height, std::min(hand ? -hand->z : travel, travel - m_profile.mantle.depth)};
        }
        const auto hand = findHandAt(m_summit);
        const double near = -m_keys[firstFrameAbove(0.9 * m_summit)].root.z;
        const double far = -m_keys[lastFrameAbove(0.9 * m_summit)].root.z;
        const double depth =
            std::clamp(far - near - m_profile.body.radius, 0.05, std::max(0.05, m_profile.vault.maxDepth));
        return {hand ? std::min(hand->y, m_summit) : m_summit - m_profile.move.clearance, (near + far - depth) / 2,
                depth};
    }

    const Skeleton& m_skeleton;
    const Animation& m_animation;
    const Profile& m_profile;
    std::size_t m_last;
    std::vector<CurveKey> m_keys;
    double m_summit = 0;
};

} // namespace

TakenClip takeClip(const Skeleton& skeleton, const Animation& animation, const Profile& profile, const Clip& like) {
    return ClipTaker(skeleton, animation, profile).take(like);
}

} // namespace piton
