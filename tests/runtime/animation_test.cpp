#include "runtime/animation/sampling.hpp"
#include "tests/support/actor.hpp"

namespace piton::test {
namespace {

constexpr std::array kWatchedBones{Bone::Hips,     Bone::Head,      Bone::LeftLowerArm, Bone::RightLowerArm,
                                   Bone::LeftHand, Bone::RightHand, Bone::LeftLowerLeg, Bone::RightLowerLeg,
                                   Bone::LeftFoot, Bone::RightFoot};

/// It holds one pose, with the spine bent by this much.
Animation bowing(const std::string& name, double degrees, double stride = 0) {
    const Skeleton& skeleton = mannequin().skeleton;
    BodyPose pose = skeleton.tPose();
    pose[Bone::Spine].rotation = rotationAbout(kRight, -degrees);
    return {name, 1, skeleton.measures().leg, std::vector(2, frameOf(skeleton, pose)), stride};
}

double bowOf(const BodyPose& pose) {
    const Vec3 way = rotate(pose[Bone::Spine].rotation, kUp);
    return atan2Degrees(-way.z, way.y);
}

} // namespace

TEST_CASE("Contacts lie on the lip and on the wall, and are turned as those are") {
    const Transform turned{{40, 3, -7}, rotationAbout(kUp, GENERATE(0, 37))};
    Rig rig(placedAt(TestLevel().withFloor().withWall(4), turned));
    rig.attachAt(turned.toWorld({0, 4, 0}));
    rig.play({}, 1);
    const Contacts contacts = contactsOf(rig.context(), rig.character);
    const Vec3 out = rotate(turned.rotation, kBack);
    CHECK(contacts.stance == Stance::Hang);
    CHECK(contacts.brace == 1);
    for (std::size_t side = 0; side < 2; ++side) {
        CHECK(contacts.hands[side].grasp == Grasp::Lip);
        CHECK(turned.toLocal(contacts.hands[side].position).y == Approx(4).margin(0.01));
        CHECK_THAT(rotate(contacts.hands[side].rotation, kUp), IsWithin(0.01, kUp));
        CHECK_THAT(rotate(contacts.hands[side].rotation, kForward), IsWithin(0.01, -out));
        CHECK_THAT(rotate(contacts.feet[side].rotation, kUp), IsWithin(0.01, out));
    }
}

TEST_CASE("Arms of any length reach the lip, and the hands stay there") {
    AnimatedRig rig(TestLevel().withFloor().withWall(4), withArms(GENERATE(0.55, 1, 1.3)));
    rig.attachAt({0, 4, 0});
    rig.act({}, 1);
    const Vec3 wrist = rig.at(Bone::LeftHand);
    CHECK_THAT(wrist, IsWithin(0.14, contactsOf(rig.context(), rig.character).hands[0].position));
    rig.act({}, 1, [&] { REQUIRE_THAT(rig.at(Bone::LeftHand), IsWithin(0.003, wrist)); });
    CHECK(rig.at(Bone::Head).z > 0.05);
}

TEST_CASE("Over any wall no joint pops or enters it, and knees and elbows bend only as hinges") {
    const auto [height, depth, start] = GENERATE(
        table<double, double, double>({{1, 0.2, 1.6}, {1, 3, 0.6}, {1.9, 3, 0.6}, {2, 0.06, 0.6}, {2.8, 3, 0.6}}));
    AnimatedRig rig(TestLevel().withFloor().withWall(height, depth), withArms(GENERATE(0.7, 1)));
    rig.spawnAt({0, 0, start});
    rig.act({}, 0.2);
    PerBone<Vec3> was;
    for (const Bone bone : kWatchedBones) was[bone] = rig.at(bone) - rig.feet();
    double pop = 0;
    double inside = 0;
    double offHinge = 0;
    const Box wall{{-3, 0, -depth}, {3, height, 0}};
    const auto watch = [&] {
        for (const Bone bone : kWatchedBones) {
            const Vec3 at = rig.at(bone);
            pop = std::max(pop, distance(std::exchange(was[bone], at - rig.feet()), at - rig.feet()));
            inside = std::max(inside, std::min({wall.high.y - at.y, wall.high.z - at.z, at.z - wall.low.z}));
        }
        for (const Limb& limb : {armOn(0), armOn(1), legOn(0), legOn(1)})
            offHinge = std::max(offHinge,
                                distance(rotate(rig.animator.pose()[limb.lower()].rotation, limb.hinge), limb.hinge));
    };
    rig.act({.move = start > 1 ? kForward : Vec3{}}, 0.2, watch);
    rig.act({.move = kForward, .climbUp = 1, .jump = true}, 0.5, watch);
    rig.act({.climbUp = 1}, 2.5, watch);
    CAPTURE(height, depth, rig.modes);
    CHECK(rig.feet().z < 0);
    CHECK(pop < 0.22);
    CHECK(inside < 0.06);
    CHECK(offHinge < 0.02);
}

TEST_CASE("Each foot stands on its own stair, and does not skate in a walk") {
    AnimatedRig rig(TestLevel().withFloor().withBox({0, 0, -3}, {3, 0.2, 3}));
    rig.spawnAt({0.02, 0.2, 0});
    rig.act({}, 1);
    CHECK(rig.at(Bone::RightFoot).y - rig.at(Bone::LeftFoot).y == Approx(0.2).margin(0.03));
    rig.spawnAt({-5, 0, 5});
    const Input walk{.move = kForward * GENERATE(0.3, 1)};
    rig.act(walk, 1);
    int stillFrames = 0;
    Vec3 was = rig.at(Bone::LeftToes);
    rig.act(walk, 2, [&] {
        stillFrames += distance(std::exchange(was, rig.at(Bone::LeftToes)), rig.at(Bone::LeftToes)) < 0.008;
    });
    CHECK(stillFrames > 20);
}

TEST_CASE("A clip is found by its name or by the profile, and chosen by speed") {
    Avatar avatar = mannequin();
    avatar.animations = {bowing("Armature|Idle_Loop", 10), bowing("Walk_Fwd", 20, 1.5), bowing("Jog", 30, 4.5),
                         bowing("Sulk", 40)};
    AnimatedRig rig(TestLevel().withFloor(), avatar);
    rig.spawnAt({0, 0, 15});
    for (const auto& [stick, degrees] : {std::pair(0.0, 10), {0.33, 20}, {1.0, 30}}) {
        rig.act({.move = kForward * stick}, 1);
        CHECK(bowOf(rig.animator.pose()) == Approx(degrees).margin(0.5));
    }
    Profile profile;
    profile.animations[std::size_t(Cycle::Idle)] = "sulk";
    CHECK(findAnimation(avatar.animations, profile, Cycle::Idle) == &avatar.animations[3]);
    profile.animations[std::size_t(Cycle::Idle)] = "none";
    CHECK(findAnimation(avatar.animations, profile, Cycle::Idle) == nullptr);
}

TEST_CASE("A move and a wall cycle play the user's clips, in the first person too, with the hands on the real holds") {
    Avatar avatar = mannequin();
    avatar.animations = {bowing("hang", 5), bowing("hangFirstPerson", 6), bowing("mantle", 7)};
    AnimatedRig rig(TestLevel().withFloor().withWall(4), avatar);
    const bool isFirstPerson = GENERATE(false, true);
    rig.animator.setFirstPerson(isFirstPerson);
    rig.attachAt({0, 4, 0});
    rig.act({}, 1);
    CHECK(rig.animator.playing() == &rig.avatar.animations[isFirstPerson ? 1 : 0]);
    CHECK(rig.at(Bone::RightHand).y == Approx(4).margin(0.14));
    rig.act({.climbUp = 1}, 0.4);
    REQUIRE(rig.status().mode == Mode::Mantle);
    CHECK(rig.animator.playing() == &rig.avatar.animations[2]);
}

TEST_CASE("A pose is retargeted in leg lengths, blended, and cut to without a jump") {
    const Avatar small = scaledTo(mannequin(), 0.9);
    BodyPose bowed;
    sample(small.skeleton, bowing("", 40), 0.5, bowed);
    CHECK(bowed[Bone::Hips].position.y == Approx(small.skeleton.tPose()[Bone::Hips].position.y));
    BodyPose half = small.skeleton.tPose();
    blend(half, bowed, 0.5);
    CHECK(bowOf(half) == Approx(20).margin(0.1));

    Inertialiser inertialiser;
    inertialiser.remember(bowed, 0.02);
    inertialiser.cut(0.2);
    std::vector<double> bows;
    for (int i = 0; i < 11; ++i) {
        BodyPose pose = small.skeleton.tPose();
        inertialiser.apply(pose, 0.02);
        bows.push_back(bowOf(pose));
    }
    CHECK(bows.front() > 38);
    CHECK(std::is_sorted(bows.rbegin(), bows.rend()));
    CHECK(bows.back() == Approx(0).margin(1e-9));
}

TEST_CASE("The last pass draws a game's own pose to a contact, by its weight") {
    const Skeleton& skeleton = mannequin().skeleton;
    std::vector<Transform> locals;
    for (const Joint& joint : skeleton.joints()) locals.push_back(joint.rest);
    const auto wristWith = [&](double weight) {
        BodyPose pose;
        fromJoints(skeleton, locals, pose);
        Contacts contacts;
        contacts.hands[1] = {{0.3, 1.3, -0.45}, {}, weight};
        applyContacts(skeleton, {.mode = Mode::Ground}, contacts, pose);
        return placeOf(pose, Bone::RightHand).position;
    };
    CHECK_THAT(wristWith(1), IsWithin(0.12, {0.3, 1.3, -0.45}));
    CHECK_THAT(wristWith(0.5), IsWithin(0.01, mix(wristWith(0), wristWith(1), 0.5)));
    CHECK(distance(wristWith(0), wristWith(1)) > 0.3);
}

TEST_CASE("A cooked character opens as it was, and a damaged one is refused with a reason") {
    Avatar avatar = mannequin();
    avatar.animations = {bowing("Walk", 20, 1.5)};
    std::vector<std::byte> bytes = cookAvatar(avatar);
    const Avatar opened = openAvatar(bytes).value_or(withArms(2));
    CHECK(cookAvatar(opened) == bytes);
    CHECK(opened.animations.at(0).stride == 1.5);
    if (GENERATE(false, true))
        bytes.resize(bytes.size() / 2);
    else
        bytes[bytes.size() / 2] ^= std::byte{1};
    std::string error;
    CHECK_FALSE(openAvatar(bytes, &error));
    CHECK_THAT(error, Mentions("again"));
}

TEST_CASE("A cycle is not taken for its start or for a ledge's, and a word in all the names is passed over") {
    const std::string suffix = GENERATE("", "_hero_rig");
    std::vector<Animation> animations;
    for (const char* name : {"Ledge_Idle", "Stand_Idle_Loop", "Run_Start", "Run_Fwd_Loop", "Jump_Start"})
        animations.push_back(bowing(name + suffix, 0));
    CHECK(findAnimation(animations, {}, Cycle::Hang) == animations.data());
    CHECK(findAnimation(animations, {}, Cycle::Idle) == &animations[1]);
    CHECK(findAnimation(animations, {}, Cycle::Run) == &animations[3]);
    CHECK(findAnimation(animations, {}, Cycle::Jump) == &animations[4]);
}

TEST_CASE("Legs that swing on a rope stay out of the wall that stops the swing") {
    AnimatedRig rig(TestLevel()
                        .withFloor()
                        .withBox({-3, 0, -5}, {3, 8.5, -2.5})
                        .withEdits(editsAdding("rope", "swingRope", {0, 11, 0}, {0, 4, 0})));
    rig.spawnAt({0, 4, 0.5});
    launch(rig.context(), rig.character, kForward * 8);
    double nearest = 0;
    rig.act({.move = kForward}, 2, [&] {
        nearest = std::min({nearest, rig.at(Bone::LeftFoot).z, rig.at(Bone::RightFoot).z});
    });
    CHECK(lastRefusalOf(rig).rule == Rule::PathBlocked);
    CHECK(nearest > -2.5);
}

TEST_CASE("In a dash no foot touches the wall for a single frame") {
    AnimatedRig rig(TestLevel().withFloor().withBox({-4, 0, -3}, {4, 12, 0}, "ClimbWall"));
    rig.spawnAt({0, 0, 0.5});
    rig.act({.grab = true}, 0.5);
    rig.act({.climbUp = 1}, 1);
    double before = 1;
    int frames = 0;
    rig.act({.climbUp = 1, .jump = true}, 1, [&] {
        const double weight = contactsOf(rig.context(), rig.character).feet[0].weight;
        const bool flies = rig.status().mode == Mode::Dash && length(rig.status().velocity) > 3;
        if (flies && before == 0) CHECK(weight < 0.05);
        frames += flies;
        before = weight;
    });
    CHECK(frames > 3);
}

} // namespace piton::test
