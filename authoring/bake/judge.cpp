#include "authoring/bake/judge.hpp"

#include "runtime/character/slide.hpp"
#include "runtime/rules/crossing.hpp"
#include "runtime/rules/grip.hpp"
#include "runtime/rules/hold.hpp"

namespace piton {

const Refusal* Judgement::refusalOf(Actions action) const {
    if (actions() & action) return nullptr;
    return action == kHang ? &hang.refusal() : action == kMantle ? &mantle.refusal() : &vault.refusal();
}

Judgement judgeLip(const Env& env, Vec3 lip, Vec3 normal) {
    const Tuning& t = env.tuning;
    const Ledge ledge{.point = lip, .normal = normal};
    Judgement judgement{planHang(env, ledge)};
    if (judgement.hang) {
        judgement.mantle = planPullUp(env, ledge, *judgement.hang, -normal);
        judgement.vault = Refusal{Rule::VaultMaxHeight, t.body.handHeight, t.vault.maxHeight, lip};
        if (t.body.handHeight > t.vault.maxHeight) return judgement;
    }
    const auto footing = standBelow(env, lip, normal, std::max(t.mantle.maxHeight, t.vault.maxHeight));
    if (!judgement.mantle && (footing || !judgement.hang))
        judgement.mantle = footing ? planMantle(env, ledge, footing->feet, -normal) : footing.refusal();
    judgement.vault = footing ? planVault(env, ledge, footing->feet, -normal) : footing.refusal();
    return judgement;
}

std::vector<AnchorPoint> samplesOf(const Line& line, const Tuning& tuning) {
    constexpr double kMostEachSide = 1000;
    const int count = 2 * int(std::min(kMostEachSide, line.length() / (3 * tuning.bake.spacing))) + 1;
    std::vector<AnchorPoint> samples;
    samples.reserve(std::size_t(count));
    for (int i = 0; i < count; ++i) samples.push_back(line.at(line.length() * (i + 0.5) / count));
    return samples;
}

double measureHeight(const Env& env, Vec3 lip, Vec3 normal) {
    const auto ground =
        traceDown(env, lip + normal * env.standOff(), 0, env.tuning.body.handHeight + env.tuning.climb.maxDrop);
    return ground ? lip.y - ground->point.y : 0;
}

bool hasRoom(const Env& env, const AnchorType& type, const AnchorPoint& at, double slimmer) {
    const Posture posture = postureOn(env, type, at);
    return !checkRoom(env, posture.feet, posture.grip, posture.normal, slimmer);
}

bool isBehindShell(const Env& env, const Vec3& feet) {
    return wayOutOfSolid(env, feet, env.tuning.body.height).has_value();
}

bool isBuried(const Env& env, const MeshWorld& world, const AnchorType& type, const AnchorPoint& at) {
    // The wrists are clear of the anchor's own surface, and of a pipe's or a bar's thickness.
    if (world.isInsideSolid(at.point + at.normal * 0.1 + up(0.06))) return true;
    // A body that has no room, as below a low ledge, is not there at all.
    return isBehindShell(env, postureOn(env, type, at).feet) && hasRoom(env, type, at);
}

} // namespace piton
