#include "authoring/bake/shadowed.hpp"

#include "authoring/bake/ids.hpp"
#include "authoring/bake/measures.hpp"
#include "runtime/document/cook.hpp"
#include "runtime/rules/detect.hpp"

namespace piton {
namespace {

/// On a longer ledge, some place is clear of the neighbours.
bool mayBeShadowed(const AnchorDoc& anchor, const Tuning& tuning) {
    const auto& points = anchor.curve.points;
    return !(anchor.actions & kHang) && !anchor.curve.closed &&
           distance(points.front(), points.back()) <= 2 * tuning.body.radius;
}

/// Without the actions that a press never picks, since a neighbour or another action comes first.
Actions chosenActions(const AnchorDoc& anchor, const Context& context) {
    const Env env(context);
    if (!mayBeShadowed(anchor, env.tuning)) return anchor.actions;
    const Line line = Line::of(anchor.curve);
    if (line.length() > 2 * env.tuning.body.radius) return anchor.actions;
    const Judgement moves = judgeFromGround(env, ledgeAt(env.tuning, line.at(line.length() / 2)), anchor.actions);
    Actions chosen = 0;
    for (const Actions action : kCrossings)
        if (moves.crossing(action) && findChoiceOf(context, *moves.crossing(action))) chosen |= action;
    return chosen & anchor.actions;
}

} // namespace

void dropShadowed(std::vector<AnchorDoc>& anchors, const Context& context, const Jobs& jobs) {
    const auto isInDoubt = [&](const AnchorDoc& anchor) { return mayBeShadowed(anchor, context.profile); };
    if (std::none_of(anchors.begin(), anchors.end(), isInDoubt)) return;
    sortAndNumber(anchors);
    GraphDoc draft{.profile = context.profile, .anchors = std::move(anchors)};
    Scene scene;
    scene.add(indexAnchors(draft));
    const Context withGraph{context.collision, context.profile, &scene};
    anchors = jobs.gather<AnchorDoc>(draft.anchors.size(), [&](std::size_t i, std::vector<AnchorDoc>& kept) {
        draft.anchors[i].actions = chosenActions(draft.anchors[i], withGraph);
        if (draft.anchors[i].actions != 0) kept.push_back(std::move(draft.anchors[i]));
    });
}

} // namespace piton
