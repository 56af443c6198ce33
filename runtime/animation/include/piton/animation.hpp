// Posing a skeleton: status and contacts in, local joint transforms out. Use an Animator for all of it, or the plain
// jobs for a part. Nothing here allocates in a frame, or changes the character.
#pragma once
#include "piton/avatar.hpp"
#include "piton/contacts.hpp"

namespace piton {

/// The animation at a `fraction` of its length, retargeted to this skeleton, and without its root motion.
void sample(const Skeleton& skeleton, const Animation& animation, double fraction, BodyPose& pose);
/// Moves `pose` towards `other`: not at all with a weight of 0, and all the way with 1.
void blend(BodyPose& pose, const BodyPose& other, double weight);

/// Hides a cut from one source of poses to another. It carries the old pose's offset and speed over, and lets them die
/// away, so only the new source is ever evaluated.
class Inertialiser {
public:
    /// The next pose comes from another source, and takes over in this many seconds. It takes longer if an arm or a leg
    /// would otherwise swing half way round in less than `secondsToSwing`.
    void cut(double seconds, double secondsToSwing = 0) {
        m_cutSeconds = seconds;
        m_secondsToSwing = secondsToSwing;
    }
    /// Adds what is left of the offset, `seconds` after the last call.
    void apply(BodyPose& pose, double seconds);
    /// Call it with each frame's finished pose.
    void remember(const BodyPose& pose, double seconds);

private:
    struct Offset {
        Vec3 value, speed;
    };
    std::array<BodyPose, 2> m_past;
    std::size_t m_frames = 0;
    PerBone<Offset> m_turns;
    Offset m_hips;
    double m_cutSeconds = 0, m_secondsToSwing = 0, m_lastSeconds = 0, m_duration = 0, m_time = 0;
};

/// The last pass, over any pose: it puts hands and feet on their contacts by their weights, closes the fingers, shifts
/// the body where a limb is too short, and keeps it out of the wall. Knees and elbows bend only as hinges.
void applyContacts(const Skeleton& skeleton, const Status& status, const Contacts& contacts, BodyPose& pose);

/// A game's own pose, from a transform for each joint, relative to its parent.
void fromJoints(const Skeleton& skeleton, std::span<const Transform> locals, BodyPose& pose);
/// Writes a pose into such transforms. They must hold a pose already, such as the joints' `rest`: a joint that is no
/// bone keeps its own, unless it is a twist bone of the forearm, or a control that lies on a bone.
void toJoints(const Skeleton& skeleton, const BodyPose& pose, std::span<Transform> locals);
/// Each joint in the world, for a character at `place`.
void placeJoints(const Skeleton& skeleton, std::span<const Transform> locals, const Transform& place,
                 std::span<Transform> placed);
/// Where each vertex of a part is, from what `placeJoints` gave.
void skinVertices(const Skeleton& skeleton, const SkinPart& part, std::span<const Transform> placed,
                  std::span<Vec3> vertices);

/// The animation that is played for a cycle: the one that the profile names, or else one that is called like it.
const Animation* findAnimation(std::span<const Animation> animations, const Profile& profile, Cycle cycle);
/// The one with this name, in any letter case.
const Animation* findAnimation(std::span<const Animation> animations, std::string_view name);

/// Animates one character: with its animations where it has them, and procedurally where it has none.
class Animator {
public:
    /// The skeleton should be about `body.height` tall; see `scaledTo`. The animations may come from any rig. They and
    /// the profile must outlive the animator.
    Animator(const Skeleton& skeleton, std::span<const Animation> animations, const Profile& profile);
    Animator(Animator&& other) noexcept;
    Animator& operator=(Animator&& other) noexcept;
    ~Animator();

    /// Call it once a frame, after `step`. With `ground`, the feet stand on stairs and slopes.
    void update(const Status& status, const Contacts& contacts, double seconds, const CollisionWorld* ground = nullptr);
    /// The same, with the character's own status and contacts.
    void update(const Context& context, const Character& character, double seconds);

    const BodyPose& pose() const;
    /// That pose, as a transform for each joint, relative to its parent.
    std::span<const Transform> locals() const;
    /// The animation that shows most, or null while the pose is procedural.
    const Animation* playing() const;

    /// Plays a move's `firstPersonName`, and a cycle's name with "FirstPerson" added, where there is such an animation.
    void setFirstPerson(bool isFirstPerson);
    /// Call it after a teleport or a respawn, so that the next pose is not blended from the last.
    void reset();

private:
    class Player;
    std::unique_ptr<Player> m_player;
};

} // namespace piton
