#include "authoring/routes/links_across.hpp"

#include "authoring/bake/fit.hpp"
#include "runtime/rules/transition.hpp"

namespace piton {
namespace {

using LinksByPair = std::map<std::pair<AnchorRef, AnchorRef>, LinkAcross>;

void addLinksAcrossFrom(LinksByPair& links, const Env& env, const PlacedPosition& from, double reach) {
    const Vec3 start = from.anchor.at(from.along).point;
    forEachAnchorNear(env, Box::around(start, reach), [&](const Placed& target) {
        if (target.ref().graph == from.anchor.ref().graph || !target.holdsBody()) return;
        for (const Transition& move : approachesTo(env, from, hangPoseAt(env, from), target)) {
            const LinkAcross link{from.anchor.ref(), target.ref(), start, target.at(move.to.along).point};
            const auto known = links.find({link.from, link.to});
            if (known != links.end() &&
                distance(known->second.start, known->second.end) <= distance(link.start, link.end))
                continue;
            if (!checkRange(env, move) && proveTransition(env, move)) links[{link.from, link.to}] = link;
        }
    });
}

} // namespace

std::vector<LinkAcross> linksAcross(const World& world, const Progress& progress) {
    const Stage stage(world);
    const Context context = stage.context(world.profile());
    const Env env(context);
    const auto& climb = env.tuning.climb;
    const double reach = std::max({climb.reach, climb.leapSide, climb.leapUp, climb.leapDown});
    LinksByPair byPair;
    for (GraphKey key = 0; key < world.tiles().size(); ++key)
        for (const AnchorDoc& doc : world.tiles()[key].doc.anchors) {
            progress.stopIfCancelled();
            const auto anchor = place(env, world.scene().find(doc.id, key));
            if (!anchor || !anchor->holdsBody()) continue;
            const int steps = int(std::ceil(anchor->length() / env.tuning.bake.linkSpacing)) + 1;
            for (int i = 0; i <= steps; ++i)
                addLinksAcrossFrom(byPair, env, {*anchor, clampAlong(*anchor, anchor->length() * i / steps)}, reach);
        }
    std::vector<LinkAcross> links;
    for (const auto& [pair, link] : byPair) links.push_back(link);
    return links;
}

} // namespace piton
