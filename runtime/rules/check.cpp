// A graph against a game's own collision.
#include "runtime/rules/crossing.hpp"
#include "runtime/rules/detect.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/hold.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

std::optional<Refusal> checkActionAt(const Env& env, const Placed& anchor, Actions action, double along) {
    const Hold hold{anchor, clampAlong(anchor, along)};
    const Posture posture = postureAt(env, hold);
    if (action == kHang) {
        if (!env.overlap({posture.grip, posture.grip, kSameLip}))
            return Refusal{.rule = Rule::NoSurface, .at = posture.grip};
        return checkRoom(env, posture.feet, posture.grip, posture.normal, kSlack);
    }
    const Ledge ledge = ledgeOn(env, anchor, along);
    const auto footing =
        standBelow(env, ledge.point, ledge.normal, std::max(env.tuning.mantle.maxHeight, env.tuning.vault.maxHeight));
    const auto move = action == kMantle && anchor.holdsBody() ? planTopOut(env, hold)
                      : footing ? (action == kVault ? planVault(env, ledge, footing->feet, -ledge.normal)
                                                    : planMantle(env, ledge, footing->feet, -ledge.normal))
                                : footing.refusal();
    return move ? std::nullopt : std::optional(move.refusal());
}

} // namespace

std::vector<Mismatch> checkGraph(const Context& context, GraphKey key) {
    std::vector<Mismatch> mismatches;
    const Scene::Entry* entry = context.scene ? context.scene->entry(key) : nullptr;
    for (std::uint32_t i = 0; entry && i < entry->graph.anchorCount(); ++i) {
        const auto anchor = place(Env(context), {key, i});
        if (!anchor)
            mismatches.push_back(
                {{key, i}, 0, {.rule = Rule::NoSurface, .body = bodyId(entry->graph.anchor(i).body, key)}});
        for (const Actions action : {kHang, kMantle, kVault}) {
            if (!anchor || !(anchor->record().actions & action)) continue;
            const Overridden figures(Env(context), anchor->frame.graph, anchor->record().overrides);
            const int count = 2 * int(std::min(anchor->length(), 100.0) / (3 * context.profile.bake.spacing)) + 1;
            std::optional<Refusal> refusal;
            for (int place = 0; place < count && (place == 0 || refusal); ++place)
                refusal = checkActionAt(figures.env(), *anchor, action, anchor->length() * (place + 0.5) / count);
            if (refusal) mismatches.push_back({{key, i}, action, *refusal});
        }
    }
    return mismatches;
}

} // namespace piton
