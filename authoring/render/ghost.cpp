#include "authoring/render/ghost.hpp"

#include "formats/cook.hpp"
#include "runtime/pose/contacts.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

FigureMesh stillFigure(const Avatar& avatar, const Profile& profile, const Status& status, const Contacts& contacts) {
    return figureMesh(avatar, stillPose(avatar, profile, status, contacts), status.pose);
}

} // namespace

FigureMesh standingFigure(const Avatar& avatar, const Profile& profile, Vec3 feet, Vec3 facing) {
    return stillFigure(avatar, profile, {Mode::Ground, {feet, lookRotation(facing)}, facing}, {});
}

// A character is really put on a short anchor there, so the ghost braces its feet where a player's would.
FigureMesh hangingFigure(const Avatar& avatar, const Context& context, const AnchorType& type, const AnchorPoint& at) {
    const Vec3 half = at.tangent * context.profile.body.height;
    GraphDoc graph;
    graph.profile = context.profile;
    graph.anchors.push_back({.id = "ghost",
                             .type = type.name,
                             .curve = {{at.point - half, at.point + half}, {at.normal, at.normal}},
                             .actions = kHang});
    graph.anchors.back().placed = true;
    Scene scene;
    scene.add(toRuntime(graph));
    const Context there{context.collision, context.profile, &scene};
    const Verdict<Character> attached = spawnAttached(there, at.point, -at.normal, scene.at(0));
    if (!attached) return {};
    constexpr double kSettling = 0.25; // Seconds, in which the feet find the wall.
    Character character = *attached;
    step(there, character, {}, kSettling);
    return stillFigure(avatar, context.profile, statusOf(there, character),
                       contactsOf(there, character, stretchOf(avatar.skeleton, context.profile.body.height)));
}

FigureMesh crossingFigure(const Avatar& avatar, const Context& context, const Move& move) {
    constexpr double kMoment = 0.45;
    Passage passage = passageOf(Env(context), move);
    passage.progress = kMoment;
    const Transform place{pointOnPath(move, context.profile.clips[move.clip], kMoment), lookRotation(passage.heading)};
    return stillFigure(avatar, context.profile, {Mode::Mantle, place, passage.heading},
                       contactsOver(Env(context), passage));
}

} // namespace piton
