// A frame: choose the source of the pose, hide any cut, and then draw the limbs to their contacts.
#include "runtime/animation/footing.hpp"
#include "runtime/animation/hinges.hpp"
#include "runtime/animation/last_pass.hpp"
#include "runtime/animation/on_foot.hpp"
#include "runtime/animation/on_wall.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {

/// While this stays the same, the pose changes smoothly by itself.
struct PoseSource {
    Mode mode = Mode::Ground;
    std::optional<Stance> stance;
    const Animation* animation = nullptr;
    const Clip* row = nullptr;
    bool isCrouched = false, reaches = false, sidesteps = false;
    Direction direction = Direction::Any;
    std::string_view ownMove;
    bool canStay = false;
    friend bool operator==(const PoseSource&, const PoseSource&) = default;
};

static PoseSource sourceOf(const Cue& cue) {
    const Status& status = cue.status;
    const bool isOnFoot = status.mode == Mode::Ground;
    return {status.mode,   cue.contacts.stance,    isOnFoot ? nullptr : cue.playing,
            status.clip,   status.crouched,        cue.contacts.next.has_value(),
            cue.sidesteps, status.climb.direction, status.ownMove,
            status.canStay};
}

/// A mass on a spring.
struct Spring {
    Vec3 value, speed;

    /// It is integrated implicitly, so that a long frame cannot make it blow up.
    void advance(const Vec3& rest, double stiffness, double damping, double seconds) {
        speed =
            (speed + (rest - value) * (stiffness * seconds)) / (1 + damping * seconds + stiffness * squared(seconds));
        value += speed * seconds;
    }
};

/// All that is remembered from one frame to the next.
struct AnimatorState {
    std::optional<PoseSource> source;
    double sinceMode = 0, sinceCut = 0, clock = 0;
    bool hasJumped = false;
    Vec3 velocity; ///< In the world.
    Spring hips, legs;
    std::optional<Vec3> hanging;
    std::array<double, 4> grips{1, 1, 1, 1}; ///< How far each limb has been drawn to its contact since the last cut.
    OnFoot onFoot;
    FootPlanter feet;
    Inertialiser inertialiser;
};

class Animator::Player {
public:
    Player(const Skeleton& body, std::span<const Animation> animations, const Profile& settings)
        : skeleton(body), profile(settings), repertoire(animations, settings), pose(body.tPose()) {
        for (const Joint& joint : body.joints()) locals.push_back(joint.rest);
        toJoints(skeleton, pose, locals);
    }

    void update(const Status& status, const Contacts& contacts, double seconds, const CollisionWorld* ground) {
        Cue cue{skeleton,
                profile,
                repertoire,
                status,
                inFrame(status.pose, contacts),
                rotate(inverse(status.pose.rotation), status.velocity),
                seconds};
        if (!state.source || state.source->mode != status.mode || state.source->ownMove != status.ownMove)
            enterMode(cue);
        state.sinceMode += seconds;
        state.sinceCut += seconds;
        state.clock += seconds;
        swing(cue);
        BodyPose next;
        makePose(cue, ground, next);
        const PoseSource source = sourceOf(cue);
        const bool isFirst = !state.source;
        if (!isFirst && source != *state.source) cut(cue);
        state.source = source;
        state.velocity = status.velocity;
        state.inertialiser.apply(next, seconds);
        easeOntoContacts(cue);
        applyLocalContacts(skeleton.data(), status.mode, cue.contacts, next);
        // A clip moves as its animator made it, but not a blend between two, or one from a standstill into a walk.
        const bool isAsAnimated = cue.playing && status.mode != Mode::Ground && state.sinceCut > profile.pose.blendTime;
        if (!isFirst && !isAsAnimated) holdBackLimbs(cue, next);
        pose = next;
        playing = cue.playing;
        state.inertialiser.remember(pose, seconds);
        toJoints(skeleton, pose, locals);
    }

    Skeleton skeleton;
    const Profile& profile;
    Repertoire repertoire;
    AnimatorState state;
    BodyPose pose;
    std::vector<Transform> locals;
    const Animation* playing = nullptr;

private:
    static LimbContact& contactOf(Contacts& contacts, std::size_t limb) {
        return limb < 2 ? contacts.hands[limb] : contacts.feet[limb - 2];
    }

    void enterMode(const Cue& cue) {
        const bool wasInAir = state.source && state.source->mode == Mode::Air;
        state.sinceMode = 0;
        state.hasJumped = cue.velocity.y > 0;
        state.feet = {};
        state.hanging.reset();
        if (cue.status.mode == Mode::Ground)
            state.onFoot.land(wasInAir ? -state.velocity.y : 0, length(flat(cue.velocity)));
        // One that is first seen half way up did not hang where it was before.
        constexpr double kBeginning = 0.2;
        if (const auto& passage = cue.contacts.passage;
            passage && state.source && !lowers(passage->kind) && passage->progress < kBeginning)
            state.hanging = frameOf(*passage).toLocal(pose[Bone::Hips].position);
    }

    /// What the hands do, the hips and legs do a moment later.
    void swing(const Cue& cue) {
        constexpr double kMostJolt = 3; // In m/s.
        constexpr double kCarried = 0.45;
        const Vec3 jolt = rotate(inverse(cue.status.pose.rotation), cue.status.velocity - state.velocity);
        const bool hangs = cue.contacts.stance.has_value();
        if (hangs && state.source) state.hips.speed -= limited(flat(jolt), kMostJolt) * kCarried;
        state.hips.advance({}, 16, hangs ? 2.2 : 12, cue.seconds);
        state.hips.value = limited(state.hips.value, 0.4 * skeleton.measures().leg);
        state.legs.advance(state.hips.value * 1.3, 45, 6, cue.seconds);
    }

    void makePose(Cue& cue, const CollisionWorld* ground, BodyPose& next) {
        const Mode mode = cue.status.mode;
        const std::optional<Passage> passage = cue.contacts.passage;
        if (passage)
            poseCrossing(cue, *passage, state.hanging, next);
        else if (const std::optional<Contacts::Trunk> trunk = cue.contacts.trunk)
            poseOwnMove(cue, *trunk, state.sinceMode, next);
        else if (mode == Mode::Ground)
            state.onFoot.walk(cue, next);
        else if (cue.contacts.stance || isSurfaceMode(mode))
            poseAttached(cue, {state.hips.value, state.legs.value, state.clock}, next);
        else
            OnFoot::fly(cue, state.sinceMode, state.hasJumped, next);
        if (mode == Mode::Ground || (passage && cue.playing)) state.feet.plant(cue, ground, next);
    }

    /// A limb that is on its contact already stays there. Any other takes a moment to get there.
    void cut(Cue& cue) {
        const Measures& m = skeleton.measures();
        state.inertialiser.cut(profile.pose.blendTime);
        state.sinceCut = 0;
        for (std::size_t limb = 0; limb < state.grips.size(); ++limb) {
            const bool isHand = limb < 2;
            const Vec3 end = placeOf(pose, (isHand ? armOn(limb) : legOn(limb - 2)).end()).position;
            const double off = distance(end, contactOf(cue.contacts, limb).position);
            const double usual = isHand ? m.palm + m.handThickness : m.foot + m.ankle;
            state.grips[limb] = std::min(state.grips[limb], 1 - saturate(off / usual - 1.2));
        }
    }

    /// A limb that is pushed round an edge would snap from one face to the other.
    void holdBackLimbs(Cue& cue, BodyPose& next) const {
        const double most = std::max(profile.pose.limbSpeed, 2 * length(flat(cue.velocity))) * cue.seconds;
        for (std::size_t limb = 0; limb < state.grips.size() && most > 0; ++limb)
            if (contactOf(cue.contacts, limb).weight < 1)
                holdBack(limb < 2 ? armOn(limb) : legOn(limb - 2), pose, most, next);
    }

    void easeOntoContacts(Cue& cue) {
        for (std::size_t limb = 0; limb < state.grips.size(); ++limb) {
            state.grips[limb] = saturate(state.grips[limb] + cue.seconds / profile.pose.reachTime);
            contactOf(cue.contacts, limb).weight *= smoothStep(state.grips[limb]);
        }
    }
};

Animator::Animator(const Skeleton& skeleton, std::span<const Animation> animations, const Profile& profile)
    : m_player(std::make_unique<Player>(skeleton, animations, profile)) {}
Animator::Animator(Animator&& other) noexcept = default;
Animator& Animator::operator=(Animator&& other) noexcept = default;
Animator::~Animator() = default;

void Animator::update(const Status& status, const Contacts& contacts, double seconds, const CollisionWorld* ground) {
    constexpr double kLongestFrame = 0.25; // As for a step.
    m_player->update(status, contacts, seconds > 0 ? std::min(seconds, kLongestFrame) : 0, ground);
}

void Animator::update(const Context& context, const Character& character, double seconds) {
    const double stretch = stretchOf(m_player->skeleton, context.profile.body.height);
    update(statusOf(context, character), contactsOf(context, character, stretch), seconds, &context.collision);
}

const BodyPose& Animator::pose() const {
    return m_player->pose;
}
std::span<const Transform> Animator::locals() const {
    return m_player->locals;
}
const Animation* Animator::playing() const {
    return m_player->playing;
}
void Animator::setFirstPerson(bool isFirstPerson) {
    m_player->repertoire.isFirstPerson = isFirstPerson;
}
void Animator::reset() {
    m_player->state = {};
}

} // namespace piton
