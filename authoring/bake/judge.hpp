// All that the rules say of one place on a lip. The baker, the validator, `explain` and the editor's hover ask this.
#pragma once
#include "authoring/bake/fit.hpp"
#include "authoring/collision/mesh_world.hpp"
#include "runtime/rules/env.hpp"

namespace piton {

struct Judgement {
    Verdict<Vec3> hang = Refusal{};
    Verdict<Move> mantle = Refusal{}, vault = Refusal{};

    Actions actions() const { return Actions((hang ? kHang : 0) | (mantle ? kMantle : 0) | (vault ? kVault : 0)); }
    /// For one action's bit; null where it is allowed.
    const Refusal* refusalOf(Actions action) const;
};

/// Whether fingers hold there is `checkGrip`'s question, not this one's.
Judgement judgeLip(const Env& env, Vec3 lip, Vec3 normal);

/// The places at which a stored anchor is checked, in order. There is an odd number, so one is at its middle.
std::vector<AnchorPoint> samplesOf(const Line& line, const Tuning& tuning);

/// The lip's height above the ground in front; 0 where there is none to drop to.
double measureHeight(const Env& env, Vec3 lip, Vec3 normal);

/// Whether a body fits at this place on an anchor of this type.
bool hasRoom(const Env& env, const AnchorType& type, const AnchorPoint& at, double slimmer = 0);

/// Whether a body that touches nothing is on the wrong side of the level's one-sided shell, where nobody can get.
bool isBehindShell(const Env& env, const Vec3& feet);
/// Whether the hands are inside a solid at this place on an anchor, or the body is.
bool isBuried(const Env& env, const MeshWorld& world, const AnchorType& type, const AnchorPoint& at);

} // namespace piton
