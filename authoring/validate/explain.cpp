#include "authoring/validate/explain.hpp"

#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/ornament.hpp"
#include "runtime/rules/placed.hpp"
#include "runtime/rules/zones.hpp"

namespace piton {
namespace {

/// An anchor is taken for the edge that it was fitted to, though that edge may be a little nearer.
constexpr double kAnchorFirst = 0.1;

struct NearbyAnchor {
    const AnchorDoc* anchor = nullptr;
    const AnchorType* type = nullptr;
    AnchorPoint at;
};

std::optional<NearbyAnchor> findAnchorNear(const Tile& tile, const Scene& scene, Vec3 point, double reach) {
    std::optional<NearbyAnchor> best;
    for (const MeshWorld& world : tile.terrain->worlds) {
        const Context context{world, tile.graph.profile(), &scene};
        forEachAnchorNear(Env(context), Box::around(point, reach), [&](const Placed& anchor) {
            const AnchorPoint at = anchor.at(anchor.nearest(point));
            if (distance(at.point, point) <= (best ? distance(best->at.point, point) : reach))
                best = {tile.doc.find(tile.graph.anchor(anchor.index).id), anchor.type, at};
        });
    }
    return best;
}

/// Why an action that the rules allow at this very place is not offered all the same.
Refusal whyNotOffered(const Env& env, const Explanation& e, bool isUnderside) {
    const Refusal notOffered{.rule = Rule::NotOffered, .at = e.point};
    if (!e.anchor.empty()) return notOffered;
    if (isLipBlocked(env, e.point, e.normal) || hasAnchorsOnly(env, e.point))
        return {.rule = Rule::Blocked, .at = e.point};
    if (isUnderside && !isSeenFromGround(env, e.point, e.normal)) return {.rule = Rule::Buried, .at = e.point};
    const LipSpan lip = measureLip(env, {.point = e.point, .normal = e.normal});
    if (const auto refusal = checkWorthAnAnchor(env, lip, lip, e.judgement.actions())) return *refusal;
    bool isNearLedge = false;
    forEachAnchorNear(env, Box::around(lip.middle.point, shadowOfLedge(env.tuning)), [&](const Placed& other) {
        isNearLedge = isNearLedge || (hasLip(*other.type) && other.length() > 0 && other.holdsBody() &&
                                      isInShadowOf(env.tuning, other.at(other.nearest(lip.middle.point)), lip.middle));
    });
    return isNearLedge && lip.length < env.tuning.ledge.minLength + kMargin
               ? Refusal{.rule = Rule::NearLedge, .at = e.point}
               : notOffered;
}

/// Nobody misses a climb-over where there is an easier way across, or nothing of the kind to climb.
bool isClimbOverMissed(const Explanation& e) {
    if ((e.actions | e.judgement.actions()) & (kMantle | kVault)) return false;
    const Rule rule = e.judgement.climbOver.refusal().rule;
    return e.judgement.climbOver || (rule != Rule::NotOffered && rule != Rule::NothingAhead);
}

} // namespace

std::optional<NearbyEdge> findEdge(const Terrain& terrain, const Profile& profile, Vec3 point, double reach) {
    std::vector<NearbyEdge> edges;
    for (const MeshWorld& world : terrain.worlds)
        world.tree().inBox(Box::around(point, reach), [&](const Face& face, std::uint32_t index) {
            for (const Lip& lip : lipsOfFace(face, world.group().partOf[index], profile)) {
                // In metres. The very end of an edge belongs to the next face as much as to this one.
                constexpr double kEndInset = 0.01;
                const double inset = std::min(0.5, kEndInset / lip.length());
                const Vec3 nearest =
                    mix(lip.a, lip.b, std::clamp(nearestFraction(lip.a, lip.b, point), inset, 1 - inset));
                if (distance(nearest, point) <= reach && !terrain.level.parts[lip.part].isContext)
                    edges.push_back({lip, nearest, &world});
            }
        });
    const auto key = [&](const NearbyEdge& e) {
        return std::tuple(distance(e.point, point), e.point.x, e.point.y, e.point.z, e.lip.a.x, e.lip.a.z);
    };
    std::sort(edges.begin(), edges.end(), [&](const NearbyEdge& a, const NearbyEdge& b) { return key(a) < key(b); });
    for (const NearbyEdge& edge : edges) {
        const Context context{*edge.world, profile};
        const auto refusal = checkGrip(Env(context), edge.point, edge.lip.normal());
        if (!refusal || (!edge.lip.flipped && isNoticeable(*refusal))) return edge;
    }
    return {};
}

std::optional<Explanation> explainAt(const Tile& tile, Vec3 point, double reach) {
    Scene scene;
    scene.add(tile.graph);
    const auto edge = findEdge(*tile.terrain, tile.doc.profile, point, reach);
    const auto known = findAnchorNear(tile, scene, point, edge ? distance(edge->point, point) + kAnchorFirst : reach);
    const MeshWorld* world = known ? tile.terrain->worldOf(known->anchor->body) : edge ? edge->world : nullptr;
    if (!world) return {};
    Explanation e = known ? Explanation{known->at.point, heading(known->at.normal), known->anchor->id,
                                        known->anchor->type, known->anchor->actions}
                          : Explanation{edge->point, edge->lip.normal()};
    if (known && !hasLip(*known->type)) return e;

    const Context context{*world, tile.graph.profile(), &scene};
    const Tuning tuning = overridden(tile.doc.profile, known ? known->anchor->overrides : Overrides{});
    const Env env(context, tuning);
    const LipSource source = !known ? LipSource::Edge : known->anchor->placed ? LipSource::Designer : LipSource::Baked;
    const Ledge ledge = known ? ledgeAt(tuning, known->at) : Ledge{.point = e.point, .normal = e.normal};
    e.judgement = judgeLedge(env, ledge, source);
    for (std::size_t bit = 0; bit < kActionNames.size(); ++bit) {
        const Refusal* own = e.judgement.refusalOf(Actions(1 << bit));
        if ((e.actions >> bit & 1) || (1 << bit == kClimbOver && !isClimbOverMissed(e))) continue;
        Refusal refusal = own ? *own : whyNotOffered(env, e, edge && edge->lip.flipped);
        // The bake stops at "too high"; a person wants to know how high.
        if (refusal.rule == Rule::VaultMaxHeight)
            refusal.value = std::max(refusal.value, measureHeight(env, e.point, e.normal));
        e.refusals.emplace_back(kActionNames[bit], refusal);
    }
    return e;
}

std::string describe(const Explanation& e) {
    std::string text = (e.anchor.empty() ? "an edge with no anchor" : e.type + " '" + e.anchor + "'") + " at " +
                       spelled(e.point) + "\n";
    for (const std::string_view action : actionNames(e.actions)) text.append("  ").append(action) += ": yes\n";
    for (const auto& [action, refusal] : e.refusals) {
        const bool isElsewhere = distance(refusal.at, e.point) > kAnchorFirst && refusal.limit == 0;
        text.append("  ")
            .append(action)
            .append(": no, ")
            .append(describe(refusal))
            .append(isElsewhere ? " (at " + spelled(refusal.at) + ")" : "") += "\n";
    }
    return text;
}

} // namespace piton
