// A Context as the rules use it: probes that report to the debug view, and settings that an anchor may override.
#pragma once
#include "piton/moves.hpp"
#include "runtime/graph/tables.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/tolerances.hpp"

namespace piton {

/// refusal.cpp checks this against its table of wordings.
inline constexpr std::size_t kRuleCount = std::size_t(Rule::InsideOut) + 1;

/// The least dot product between a facing and the direction into a wall that `detect.angle` allows.
inline double leastFacingDot(const Tuning& tuning) {
    constexpr double kCosineRounding = 3e-4; // So that exactly that angle passes, though a graph rounds its normals.
    return cosDegrees(tuning.detect.angle) - kCosineRounding;
}

/// The speed along and between anchors.
inline double climbingSpeed(const Tuning& tuning, bool sprints) {
    const auto& climb = tuning.climb;
    if (!sprints) return climb.speed;
    return climb.sprintSpeed > 0 ? std::max(climb.speed, climb.sprintSpeed) : 2 * climb.speed;
}

/// The same context with no debug view, for probes that are not the character's own.
inline Context quiet(Context context) {
    context.debug = nullptr;
    return context;
}

class Env {
public:
    explicit Env(const Context& from) : Env(from, from.profile) {}
    Env(const Context& from, const Tuning& settings) : context(from), tuning(settings) {}

    const Context& context;
    const Tuning& tuning;
    /// For a bake, which asks only whether a crossing can be made. Its duration and `endsCrouched` are left out.
    bool isVerdictOnly = false;
    const Gait* gait = nullptr; ///< For a crossing. Null is from a standstill, with any clip.

    std::optional<Hit> ray(const Vec3& from, const Vec3& to, Probe probe = Probe::Body) const;
    std::optional<Hit> sweep(const Capsule& capsule, const Vec3& motion) const;
    std::optional<Contact> overlap(const Capsule& capsule) const;
    Refusal refuse(const Refusal& refusal) const;
    void showTarget(std::string_view name, const Vec3& point) const;

    /// The still level counts as a body at minus the scene's origin, so positions in its frame survive an origin shift.
    std::optional<BodyState> body(BodyId id) const;
    /// How far the body's surface may be from where its pose puts it: 0 unless it bends.
    double bendOf(BodyId id) const { return context.bending && id > kLooseBody ? context.bending->reachOf(id) : 0; }
    /// The same as `body`, but one that bends is taken as it is at this point of its local space,
    std::optional<BodyState> bodyAt(BodyId id, const Vec3& local) const;
    /// or at this point of the world.
    std::optional<BodyState> bodyUnder(BodyId id, const Vec3& point) const;
    /// The poses of those two. A body that is gone is at the origin.
    Transform poseAt(BodyId id, const Vec3& local) const { return bodyAt(id, local).value_or(BodyState{}).pose; }
    Transform poseUnder(BodyId id, const Vec3& point) const { return bodyUnder(id, point).value_or(BodyState{}).pose; }
    Vec3 velocityAt(BodyId id, const Vec3& point) const;

    Capsule capsuleAt(const Vec3& feet, double height, double slimmer = 0) const {
        const double radius = tuning.body.radius;
        return {feet + up(radius), feet + up(std::max(radius, height - radius)),
                std::max(radius - slimmer, radius / 2)};
    }
    Capsule standing(const Vec3& feet, double slimmer = 0) const {
        return capsuleAt(feet, tuning.body.height, slimmer);
    }
    Capsule crouching(const Vec3& feet) const { return capsuleAt(feet, tuning.body.crouchHeight); }
    /// The level distance from a lip to the axis of a body that hangs or rises in front of it.
    double standOff() const { return tuning.body.radius + tuning.climb.wallGap; }
};

/// The bodies that the game's broadphase has near a box.
class NearBodies {
public:
    NearBodies(const Env& env, const Box& box);

    bool isKnown = false; ///< False if the game cannot tell, so that any body may be near.
    /// In rising order, so that no result depends on the broadphase.
    std::span<const BodyId> ids() const { return {m_ids.data(), m_count}; }

private:
    std::array<BodyId, 128> m_ids;
    std::size_t m_count = 0;
};

/// The settings with an anchor's or a link's overrides applied. They are copied only if there are overrides.
class Overridden {
public:
    Overridden(const Env& base, const GraphTables* graph, cooked::Range overrides);
    Overridden(const Overridden&) = delete;
    Overridden& operator=(const Overridden&) = delete;

    Env env() const { return {m_base.context, m_tuning ? *m_tuning : m_base.tuning}; }

private:
    Env m_base;
    std::optional<Tuning> m_tuning;
};

} // namespace piton
