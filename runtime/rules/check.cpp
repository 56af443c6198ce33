// A graph against a game's own collision.
#include "runtime/rules/grip.hpp"
#include "runtime/rules/hold.hpp"
#include "runtime/rules/judge.hpp"

namespace piton {
namespace {

/// The game's collision as the baker sees it: one body, or the still level, alone. A lift that stands in front of a
/// ledge just now is no mismatch.
class OneBodyWorld final : public CollisionWorld {
public:
    OneBodyWorld(const CollisionWorld& whole, BodyId body) : m_whole(whole), m_body(body) {}

    std::optional<Hit> raycast(const Vec3& from, const Vec3& to, Probe probe) const override {
        constexpr int kMostSurfaces = 8;
        const Vec3 way = unit(to - from);
        Vec3 start = from;
        for (int i = 0; i < kMostSurfaces && dot(to - start, way) > 0; ++i) {
            auto hit = m_whole.raycast(start, to, probe);
            if (hit) hit->fraction = distance(from, hit->point) / distance(from, to);
            if (!hit || hit->body == m_body) return hit;
            start = hit->point + way * kSkin;
        }
        return {};
    }
    std::optional<Hit> sweep(const Capsule& capsule, const Vec3& motion) const override {
        return noted(m_whole.sweep(capsule, motion));
    }
    std::optional<Contact> overlap(const Capsule& capsule) const override { return noted(m_whole.overlap(capsule)); }
    std::optional<BodyState> body(BodyId id) const override { return m_whole.body(id); }

    /// A sweep or an overlap cannot see past another body. Once one has met such a body, a refusal proves nothing.
    mutable bool hasMetOther = false;

private:
    template <class Touch>
    std::optional<Touch> noted(const std::optional<Touch>& touch) const {
        hasMetOther = hasMetOther || (touch && touch->body != m_body);
        return touch;
    }

    const CollisionWorld& m_whole;
    BodyId m_body;
};

Judgement judgeAnchorAt(const Env& env, const Placed& anchor, double along) {
    const AnchorPoint at = anchor.at(along);
    if (const auto refusal = checkSurfaceNear(env, at.point)) return Judgement::refusing(*refusal);
    if (hasLip(*anchor.type)) {
        Ledge ledge = ledgeAt(env.tuning, at);
        ledge.body = anchor.frame.body;
        ledge.anchor = anchor.ref();
        return judgeLedge(env, ledge, LipSource::Designer);
    }
    const HangPose hangPose = hangPoseOn(env, *anchor.type, at);
    const auto refusal = checkRoom(env, hangPose.feet, hangPose.grip, hangPose.normal, kSlimming);
    return refusal ? Judgement::refusing(*refusal) : Judgement{hangPose.feet};
}

void addMismatches(std::vector<Mismatch>& mismatches, const Context& context, const Placed& anchor) {
    const OneBodyWorld alone(context.collision, anchor.frame.body);
    const Context own{alone, context.profile, context.scene, nullptr, 0, context.debug, nullptr, context.bending};
    const Overridden settings = settingsOn(Env(own), anchor);
    Actions unproven = anchor.record().actions;
    Judgement last;
    for (const double along : placesToCheck(anchor.length(), settings.env().tuning)) {
        last = judgeAnchorAt(settings.env(), anchor, along);
        unproven &= Actions(~last.actions());
        if (!unproven || alone.hasMetOther) return;
    }
    for (const Actions action : {kHang, kMantle, kVault, kClimbOver})
        if (unproven & action) mismatches.push_back({anchor.ref(), action, *last.refusalOf(action)});
}

/// A surface blocks from both sides, so no move shows this. Yet the character would take the open air for a solid.
std::optional<Mismatch> checkWinding(const Env& env, GraphKey key, std::uint32_t anchorCount) {
    int moreBacks = 0;
    std::optional<Mismatch> first;
    for (std::uint32_t i = 0; i < anchorCount; ++i) {
        const auto anchor = place(env, key, i);
        if (!anchor || !hasLip(*anchor->type)) continue;
        const AnchorPoint at = anchor->at(anchor->length() / 2);
        const Vec3 fingers = at.point - heading(at.normal) * (env.tuning.ledge.minDepth / 2);
        const auto top = env.ray(fingers + up(env.tuning.ledge.fingerRoom / 2), fingers - up(kHand));
        if (top) moreBacks += top->backFace ? 1 : -1;
        if (top && top->backFace && !first)
            first = {anchor->ref(), 0, {.rule = Rule::InsideOut, .at = top->point, .body = top->body}};
    }
    return moreBacks > 0 ? first : std::nullopt;
}

} // namespace

std::vector<Mismatch> checkGraph(const Context& context, GraphKey key) {
    std::vector<Mismatch> mismatches;
    const Scene::Entry* entry = context.scene ? context.scene->entry(key) : nullptr;
    if (const auto wound = entry ? checkWinding(Env(context), key, entry->graph.anchorCount()) : std::nullopt)
        return {*wound};
    for (std::uint32_t i = 0; entry && i < entry->graph.anchorCount(); ++i) {
        if (const auto anchor = place(Env(context), key, i))
            addMismatches(mismatches, context, *anchor);
        else
            mismatches.push_back({context.scene->at(i, key),
                                  0,
                                  {.rule = Rule::NoSurface, .body = bodyId(entry->graph.anchor(i).body, key)}});
    }
    return mismatches;
}

} // namespace piton
