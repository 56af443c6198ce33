// Parts of long takes, which a rig file names.
#include "authoring/import/character/read_avatar.hpp"
#include "authoring/import/character/takes.hpp"
#include "piton/animation.hpp"
#include "runtime/animation/bones.hpp"
#include "runtime/document/rounding.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

/// The take that a cut is of, and the range of that.
std::pair<const Take*, Interval> readCut(const Json& cut, const RigFile& file, const std::string& name) {
    cut.allowOnly({"of", "range"});
    const std::string wanted = cut["of"].text();
    const auto take = std::find_if(file.takes.begin(), file.takes.end(),
                                   [&](const Take& one) { return nameOfTake(one, name) == wanted; });
    if (take == file.takes.end())
        cut["of"].fail(name + " has no animation '" + wanted + "'. `piton rig` lists those that it has.");
    const std::vector<Json> ends = cut["range"].items();
    constexpr double kAFrame = 0.04;
    const double duration = durationOf(*take);
    if (ends.size() != 2 || ends[0].number(0) >= ends[1].number(0) || ends[1].number(0) > duration + kAFrame)
        cut["range"].fail("should be two times in seconds, the earlier first, within the " +
                          formatNumber(rounded(duration, 100)) + " s of '" + wanted + "'.");
    return {&*take, {ends[0].number(0), ends[1].number(0)}};
}

/// Moves a part of a take, so that it begins at the origin and faces forward, which is where the wall is.
void faceWall(const Skeleton& skeleton, Performance& performance) {
    constexpr double kGoesAhead = 0.5; // A cosine.
    const BodyPose& first = performance.poses.front();
    const Transform hips = first[Bone::Hips];
    // Hips twist with each step, so their mean over the first third counts. A long way forwards is truer still.
    Vec3 right;
    for (std::size_t i = 0; i <= performance.poses.size() / 3; ++i)
        right += rotate(performance.poses[i][Bone::Hips].rotation, kRight);
    Vec3 facing = cross(kUp, heading(right, kRight));
    const Vec3 way = flat(performance.poses.back()[Bone::Hips].position - hips.position);
    if (length(way) > skeleton.measures().leg && dot(unit(way), facing) > kGoesAhead) facing = unit(way);
    const double ankles =
        std::min(placeOf(first, Bone::LeftFoot).position.y, placeOf(first, Bone::RightFoot).position.y);
    const Transform back =
        inverse(Transform{atHeight(hips.position, ankles - skeleton.measures().ankle), lookRotation(facing)});
    for (BodyPose& pose : performance.poses) pose[Bone::Hips] = back * pose[Bone::Hips];
    performance.roots.clear();
}

} // namespace

void addCuts(Avatar& avatar, const RigFile& file, const std::string& name, const Json& cuts) {
    const Armature armature = armatureOf(file);
    for (const auto& [own, cut] : cuts.members()) {
        if (findAnimation(avatar.animations, own))
            cut.fail("the character has an animation '" + own + "' already. Give the cut another name.");
        const auto [take, range] = readCut(cut, file, name);
        Performance part = perform(file, *take, armature, avatar.skeleton, range);
        faceWall(avatar.skeleton, part);
        avatar.animations.push_back(analyse(avatar.skeleton, part, own));
    }
}

} // namespace piton
