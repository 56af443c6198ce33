// A frame: choose the source of the pose, hide any cut, and then draw the limbs to their contacts.
#include "runtime/animation/footing.hpp"
#include "runtime/animation/last_pass.hpp"
#include "runtime/animation/on_foot.hpp"
#include "runtime/animation/on_wall.hpp"
#include "runtime/profile/traits.hpp"

#include <utility>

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

/// All that is remembered from one frame to the next.
struct AnimatorState {
    std::optional<PoseSource> source;
    double sinceMode = 0, sinceCut = 0, clock = 0;
    bool hasJumped = false;
    Vec3 velocity; ///< In the world.

    Vec3 legs;                   ///< How far feet that dangle have swung beyond the hips.
    Vec3 hips;                   ///< As last shown.
    std::optional<Vec3> hanging; ///< The hips, as a move over a lip began.
    std::optional<Vec3> aim;     ///< The last Contacts::next.
    Momenta momenta;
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

    /// The pose is made in an upright frame, since the character's own may tilt or right itself at once.
    void update(const Status& given, const Contacts& contacts, double seconds, const CollisionWorld* ground) {
        Status status = given;
        if (rotate(given.pose.rotation, kUp).y < 1) status.pose.rotation = lookRotation(heading(given.facing));
        const Quat upright = inverse(status.pose.rotation);
        Cue cue{skeleton,
                profile,
                repertoire,
                status,
                inFrame(status.pose, contacts),
                rotate(upright, status.velocity),
                seconds,
                upright * given.pose.rotation};

        const bool hasNewAim = noteAim(cue);
        if (!state.source || state.source->mode != status.mode || state.source->ownMove != status.ownMove ||
            (hasNewAim && contacts.passage))
            enterMode(cue);
        state.sinceMode += seconds;
        state.sinceCut += seconds;
        state.clock += seconds;
        swingLegs(seconds);
        makePose(cue, ground, pose);
        if (const PoseSource source = sourceOf(cue);
            std::exchange(state.source, source).value_or(source) != source || hasNewAim) {
            // The legs must be as planned by the time that they get to an obstacle.
            const double toObstacle = contacts.passage ? 0.3 * contacts.passage->seconds : Box::kHuge;
            state.inertialiser.cut(std::min(profile.pose.blendTime, toObstacle),
                                   std::min(2 * profile.pose.blendTime, 1.2 * toObstacle));
            state.sinceCut = 0;
        }
        finishPose(cue, ground);
        state.velocity = status.velocity;
        state.hips = pose[Bone::Hips].position;
        if (status.pose.rotation != given.pose.rotation)
            pose[Bone::Hips] = inverse(Transform{{}, cue.tilt}) * pose[Bone::Hips];
        playing = cue.playing;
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
    /// Returns whether it makes for another hold than a frame ago, as where one move runs into the next of its kind.
    bool noteAim(const Cue& cue) {
        const std::optional<Vec3> before = std::exchange(state.aim, cue.contacts.next);
        const double drift = skeleton.measures().arm / 2 + length(cue.velocity) * cue.seconds;
        return before && cue.contacts.next &&
               distance(*before, *cue.contacts.next) >
                   drift + length(flat(*before)) * (kPi / 180) * profile.ground.turnSpeed * cue.seconds;
    }

    void finishPose(const Cue& cue, const CollisionWorld* ground) {
        state.inertialiser.apply(pose, cue.seconds);
        BodyPose blended = pose;
        const InMotion motion{state.momenta, profile, motionOf(cue), !cue.playing,
                              state.sinceCut <= profile.pose.blendTime};
        applyLocalContacts(dataOf(skeleton), cue.status.mode, cue.contacts, wallsOf(cue, ground), pose, &motion);
        // The trunk and limbs have their momentum to go on with. How hands and feet lie is blended away at a cut.
        for (const std::size_t side : kSides)
            for (const Bone bone : {armOn(side).end(), legOn(side).end(), legOn(side).end() + 1})
                blended[bone] = pose[bone];
        const auto fingers = std::ptrdiff_t(fingerBone(0, 0));
        std::copy(pose.begin() + fingers, pose.end(), blended.begin() + fingers);
        state.inertialiser.remember(blended, cue.seconds);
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
            state.hanging = frameOf(*passage).toLocal(state.hips);
    }

    /// What the hips do, the legs do a moment later.
    void swingLegs(double seconds) {
        constexpr double kLagSeconds = 0.12;
        const Vec3 hips = limited(flat(state.momenta.hips.offset()), 0.4 * skeleton.measures().leg);
        state.legs = mix(state.legs, hips, seconds / (kLagSeconds + seconds));
    }

    /// The capsule stops or starts at once. The body takes up as much of that as it has room for, and an animation that
    /// lands does its own taking up.
    FrameMotion motionOf(const Cue& cue) const {
        constexpr double kMostTakenUp = 4.5; // In m/s: a landing from a jump.
        const Quat into = inverse(cue.status.pose.rotation);
        const Vec3 jolt = cue.velocity - rotate(into, state.velocity);
        const double room = std::sqrt(profile.pose.strength * profile.body.radius);
        const double level = isFree(cue.status.mode) ? std::min(room, kMostTakenUp) : kMostTakenUp;
        const bool landsByItself = cue.status.mode == Mode::Ground && repertoire[Cycle::Land];
        const double squat = std::sqrt(profile.pose.strength * skeleton.measures().leg);
        const double upright = landsByItself                  ? 0
                               : cue.status.mode == Mode::Air ? kMostTakenUp
                                                              : std::min(squat, kMostTakenUp);
        const Vec3 taken = limited(flat(jolt), level) + up(std::clamp(jolt.y, -upright, upright));
        return {cue.seconds, cue.velocity, taken};
    }

    Walls wallsOf(const Cue& cue, const CollisionWorld* ground) const {
        const Measures& m = skeleton.measures();
        Walls walls(cue.status.mode, cue.contacts);
        const Vec3 hips = pose[Bone::Hips].position;
        const Vec3 swing = state.legs + flat(cue.velocity) * cue.profile.pose.reachTime;
        if (ground && isTwoSided(cue.contacts.stance) && length(swing) > 0.02 * m.leg)
            walls.feel(*ground, cue.status.pose, up(hips.y - m.leg / 2), unit(swing) * (1.5 * m.leg));
        else if (ground && !walls.isEmpty() && cue.contacts.brace > 0 && !cue.contacts.passage)
            for (const std::size_t side : kSides)
                walls.feel(*ground, cue.status.pose, hips + up(m.torso),
                           kRight * (signOf(side) * (m.shoulderWidth / 2 + 0.75 * m.arm)));
        return walls;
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
            poseAttached(cue, {state.legs, state.clock}, next);
        else
            OnFoot::fly(cue, state.sinceMode, state.hasJumped, next);
        if (mode == Mode::Ground || (passage && cue.playing)) state.feet.plant(cue, ground, next);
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
