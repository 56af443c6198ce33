// The animation part of piton/piton.h.
#include "piton/animation.hpp"
#include "runtime/c/handles.hpp"

using namespace piton;
using namespace piton::c;

struct PitonAvatar {
    std::shared_ptr<const Avatar> avatar;
};

struct PitonAnimator {
    std::shared_ptr<const Avatar> avatar;
    const PitonCharacter* character;
    std::shared_ptr<const Profile> profile; ///< The one that `animator` was made for.
    std::optional<Animator> animator;
    bool isFirstPerson = false;
    // Room to work in, so that no frame allocates.
    std::vector<Transform> joints;
    std::vector<Vec3> vertices;

    /// Starts afresh if the character has been given another profile.
    Animator& current() {
        const Profile* now = &character->context().profile;
        if (animator && profile.get() == now) return *animator;
        animator.reset();
        profile = character->profile ? character->profile : character->world->profile;
        Animator& made = animator.emplace(avatar->skeleton, avatar->animations, *profile);
        made.setFirstPerson(isFirstPerson);
        return made;
    }
};

PitonAvatar* piton_avatar_open(const void* cooked, size_t length, double height, PitonMessage* error) {
    std::string fault = "there are no bytes, or the height is not a number of metres";
    const bool isSound = cooked && height >= 0 && std::isfinite(height);
    std::optional<Avatar> avatar =
        isSound ? openAvatar({static_cast<const std::byte*>(cooked), length}, &fault) : std::nullopt;
    writeMessage(error, avatar ? "" : fault);
    if (!avatar) return nullptr;
    return new PitonAvatar{
        std::make_shared<const Avatar>(height > 0 ? scaledTo(std::move(*avatar), height) : std::move(*avatar))};
}

void piton_avatar_destroy(PitonAvatar* avatar) {
    delete avatar;
}

int piton_avatar_joint(const PitonAvatar* avatar, uint32_t index, PitonJoint* joint) {
    if (!avatar || index >= avatar->avatar->skeleton.joints().size()) return 0;
    const Skeleton& skeleton = avatar->avatar->skeleton;
    const Joint& found = skeleton.joints()[index];
    PitonText bone{};
    for (std::size_t i = 0; i < kBoneCount; ++i)
        if (skeleton.bones()[i] == index) bone = toC(nameOf(Bone(i)));
    return writeSized(joint, {0, toC(found.name), bone, found.parent, toC(found.rest), found.unit});
}

int piton_avatar_skin_part(const PitonAvatar* avatar, uint32_t index, PitonSkinPart* part) {
    if (!avatar || index >= avatar->avatar->skin.size()) return 0;
    const SkinPart& p = avatar->avatar->skin[index];
    return writeSized(part, {0,
                             p.indices.data(),
                             std::uint32_t(p.vertices.size()),
                             std::uint32_t(p.indices.size() / 3),
                             {p.colour[0], p.colour[1], p.colour[2]}});
}

int piton_avatar_placement(const PitonAvatar* avatar, PitonPose* placement) {
    if (avatar && placement) *placement = toC(avatar->avatar->skeleton.placement());
    return avatar && placement;
}

PitonAnimator* piton_animator_create(const PitonAvatar* avatar, const PitonCharacter* character) {
    if (!avatar || !character) return nullptr;
    auto* made = new PitonAnimator{avatar->avatar, character};
    made->joints.resize(avatar->avatar->skeleton.joints().size());
    for (const SkinPart& part : avatar->avatar->skin)
        made->vertices.resize(std::max(made->vertices.size(), part.vertices.size()));
    piton_animator_update(made, 0);
    return made;
}

void piton_animator_destroy(PitonAnimator* animator) {
    delete animator;
}

int piton_animator_update(PitonAnimator* animator, double seconds) {
    if (animator) animator->current().update(animator->character->context(), animator->character->state, seconds);
    return animator != nullptr;
}

void piton_animator_reset(PitonAnimator* animator) {
    if (animator) animator->current().reset();
}

void piton_animator_set_first_person(PitonAnimator* animator, int is_first_person) {
    if (!animator) return;
    animator->isFirstPerson = is_first_person != 0;
    animator->current().setFirstPerson(animator->isFirstPerson);
}

int piton_animator_locals(const PitonAnimator* animator, PitonPose* locals, uint32_t count) {
    if (!animator || !animator->animator || !locals || count != animator->joints.size()) return 0;
    for (const Transform& local : animator->animator->locals()) *locals++ = toC(local);
    return 1;
}

int piton_animator_apply_contacts(PitonAnimator* animator, PitonPose* locals, uint32_t count) {
    if (!animator || !locals || count != animator->joints.size()) return 0;
    const Skeleton& skeleton = animator->avatar->skeleton;
    const Context context = animator->character->context();
    const Character& state = animator->character->state;
    for (std::size_t i = 0; i < count; ++i) animator->joints[i] = fromC(locals[i]);
    BodyPose pose;
    fromJoints(skeleton, animator->joints, pose);
    applyContacts(skeleton, statusOf(context, state),
                  contactsOf(context, state, stretchOf(skeleton, context.profile.body.height)), pose);
    toJoints(skeleton, pose, animator->joints);
    for (std::size_t i = 0; i < count; ++i) locals[i] = toC(animator->joints[i]);
    return 1;
}

int piton_animator_skin(PitonAnimator* animator, uint32_t part, float* positions, uint32_t vertex_count) {
    if (!animator || !positions || part >= animator->avatar->skin.size()) return 0;
    const Avatar& avatar = *animator->avatar;
    if (vertex_count != avatar.skin[part].vertices.size()) return 0;
    const std::span vertices(animator->vertices.data(), vertex_count);
    placeJoints(avatar.skeleton, animator->current().locals(), {}, animator->joints);
    skinVertices(avatar.skeleton, avatar.skin[part], animator->joints, vertices);
    for (const Vec3& vertex : vertices)
        for (const double value : {vertex.x, vertex.y, vertex.z}) *positions++ = float(value);
    return 1;
}
