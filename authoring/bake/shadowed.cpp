#include "authoring/bake/shadowed.hpp"

#include "authoring/bake/measures.hpp"
#include "runtime/document/cook.hpp"

namespace piton {
namespace {

bool isEverChosen(const AnchorDoc& anchor, const Context& context) {
    const Env env(context);
    const Line line = Line::of(anchor.curve);
    // On a longer one, some place is clear of the neighbours.
    if ((anchor.actions & kHang) || line.length() > 2 * env.tuning.body.radius) return true;
    const Judgement moves = judgeFromGround(env, ledgeAt(env.tuning, line.at(line.length() / 2)), anchor.actions);
    return std::any_of(std::begin(kCrossings), std::end(kCrossings), [&](Actions action) {
        return moves.crossing(action) && findChoiceOf(context, *moves.crossing(action));
    });
}

} // namespace

std::optional<Choice> findChoiceOf(const Context& context, const Move& move) {
    // If `jump` alone would pick a vault or a lower ledge, looking up may make it pick this one.
    for (const Vec3& look : {Vec3{}, unit(move.startFacing + kUp)}) {
        const auto chosen = detectMove(context, move.start, move.startFacing, look);
        if (chosen && chosen->kind == move.kind &&
            distance(chosen->landing, move.landing) < 2 * context.profile.body.radius)
            return Choice{*chosen, look};
    }
    return {};
}

void dropShadowed(std::vector<AnchorDoc>& anchors, const Context& context, const Jobs& jobs) {
    GraphDoc draft{.profile = context.profile, .anchors = std::move(anchors)};
    Scene scene;
    scene.add(indexAnchors(draft));
    const Context withGraph{context.collision, context.profile, &scene};
    anchors = jobs.gather<AnchorDoc>(draft.anchors.size(), [&](std::size_t i, std::vector<AnchorDoc>& kept) {
        if (isEverChosen(draft.anchors[i], withGraph)) kept.push_back(std::move(draft.anchors[i]));
    });
}

} // namespace piton
