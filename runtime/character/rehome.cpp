#include "runtime/character/rehome.hpp"

#include "runtime/character/actor.hpp"
#include "runtime/rules/live_lip.hpp"
#include "runtime/rules/live_search.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

/// Whether the anchor is still about where it was. A game may move a graph a little in each step by adding it again.
bool isWhereItWas(const Env& env, const Placed& anchor, const RememberedPosition& memory) {
    if (memory.anchor != anchor.ref() || anchor.frame.body != kStillBody) return true;
    const Vec3 was = env.body(kStillBody).value_or(BodyState{}).pose.toWorld(memory.point);
    return distance(anchor.at(memory.along).point, was) <= env.tuning.body.handHeight;
}

std::optional<PlacedPosition> findAgain(const Env& env, const RememberedPosition& memory) {
    const auto body = env.bodyAt(memory.body, memory.point);
    if (!body) return {};
    const AnchorPoint at{body->pose.toWorld(memory.point), rotate(body->pose.rotation, memory.normal)};
    const Vec3 facing = -rotate(body->pose.rotation, memory.bodyNormal);
    if (const auto baked = anchorAt(env, at, memory.stance, kSameLip))
        return positionFacing(baked->anchor, baked->along, facing);
    const auto live = hasLip(memory.stance) ? liveAnchorAt(env, at.point, at.normal) : std::nullopt;
    if (!live) return {};
    const PlacedPosition position = positionFacing(*live, live->nearest(at.point), facing);
    const bool isHere = distance(live->at(position.along).point, at.point) <= kSameLip + insetOf(*live);
    return isHere ? std::optional(position) : std::nullopt;
}

Homing rehome(const Env& env, StoredPosition& grip, const RememberedPosition& memory) {
    const Scene* scene = env.context.scene;
    if (!grip.anchor || !scene || !scene->entry(grip.anchor.graph)) return Homing::Unchanged;
    // Packed bytes leave the generation out where it has no room, and version 1 has none.
    if (grip.anchor.generation == 0) grip.anchor.generation = scene->entry(grip.anchor.graph)->graph.generation();
    if (const auto anchor = place(env, grip.anchor); anchor && isWhereItWas(env, *anchor, memory))
        return Homing::Unchanged;
    auto position = memory.anchor && memory.anchor.graph == grip.anchor.graph ? findAgain(env, memory) : std::nullopt;
    if (!position) return Homing::Lost;
    position->stridePhase = grip.stridePhase + grip.along - position->along;
    position->rope = grip.rope;
    grip = gripOf(*position);
    return Homing::Moved;
}

} // namespace

RememberedPosition remembered(const Env& env, const PlacedPosition& position) {
    const Placed& anchor = position.anchor;
    const AnchorPoint at = anchor.at(position.along);
    const Transform toBody = inverse(env.poseUnder(anchor.frame.body, at.point));
    const Vec3 side = (facesAlong(*anchor.type) ? -at.tangent : at.normal) * (position.reversed ? -1 : 1);
    return {anchor.ref(),
            position.along,
            anchor.type->stance,
            anchor.frame.body,
            toBody.toWorld(at.point),
            rotate(toBody.rotation, at.normal),
            rotate(toBody.rotation, side)};
}

Homing rehome(const Env& env, State& state) {
    const bool needsGrip = state.mode == Mode::Anchor || (state.mode == Mode::Transition && !state.playsMove());
    const Homing grip = needsGrip ? rehome(env, state.grip, state.seen.grip) : Homing::Unchanged;
    const Homing target =
        state.mode == Mode::Transition ? rehome(env, state.target, state.seen.target) : Homing::Unchanged;
    return std::max(grip, target);
}

} // namespace piton
