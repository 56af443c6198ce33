// The one catalogue of refusals: each rule's name, and how it is put into words.
#include "piton/moves.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/rules/env.hpp"

namespace piton {
namespace {

struct Wording {
    std::string_view name;
    std::string_view sentence; ///< A # stands for the measured value, and the limit then follows.
};

constexpr Wording kWordings[] = {
    {"nothingAhead", "there is nothing ahead to climb"},
    {"detect.angle", "the facing is #° from square to the wall"},
    {"notClimbable", "the game says that this body cannot be climbed"},
    {"blocked", "a hand edit or a mesh's role blocks this place"},
    {"disabled", "the game has disabled this anchor"},
    {"taken", "another character has this hold"},
    {"notOffered", "the anchor does not offer this action"},
    {"ledge.minHeight", "the drop in front is # m"},
    {"ledge.minDepth", "the top is # m deep"},
    {"ledge.fingerRoom", "there is # m of room above the lip"},
    {"ledge.minLength", "the lip is # m long"},
    {"buried", "the place is inside a solid"},
    {"ground.maxSlope", "the ground slopes at #°"},
    {"noRoom", "there is no room for the body"},
    {"noFooting", "there is no ground to start from"},
    {"noLanding", "there is no ground to land on"},
    {"pathBlocked", "something is in the way"},
    {"vault.maxHeight", "the obstacle is at least # m high"},
    {"vault.maxDepth", "the obstacle is at least # m deep"},
    {"vault.maxDrop", "the ground beyond is at least # m lower"},
    {"mantle.maxHeight", "the ledge is # m high"},
    {"mantle.minDepth", "the top is # m deep"},
    {"body.crouchHeight", "there is # m of headroom"},
    {"noLink", "no anchor lies that way"},
    {"climb.reach", "the reach needs # m"},
    {"climb.leapSide", "the leap needs # m"},
    {"climb.leapUp", "the leap needs # m"},
    {"climb.leapDown", "the drop needs # m"},
    {"ground.jumpHeight", "the jump needs # m"},
    {"surface.mode", "this surface is not climbable"},
    {"surface.minSlope", "the surface slopes at #°"},
    {"surface.maxOverhang", "the surface leans out by #°"},
    {"noSurface", "there is no surface that way"},
    {"stamina.dashCost", "the stamina left is #"},
    {"sideOfStairs", "the lip is the side of a flight of stairs"},
    {"ledge.maxSlope", "the roof slopes at #°"},
    {"climbOver.maxRise", "what stands on the ledge is over # m high"},
    {"holdGone", "what the hands would hold is gone"},
    {"climb.maxTilt", "the body has tilted by #°"},
    {"maxWarp", "the clip would have to be bent by # m"},
    {"air.maxCatchSpeed", "the fall is at # m/s"},
    {"noRoute", "no walks and moves lead there"},
    {"spikes", "the top is spikes, with nothing for a hand to rest on"},
    {"ornament", "it is small or thin, and not level, so nobody would take it for a hold"},
    {"nearLedge", "it is as short as a hand, and so near to a ledge that it leads nowhere new"},
    {"insideOut", "the collision is inside out, since its tops face down. Swap two corners of each triangle"},
};
static_assert(std::size(kWordings) == kRuleCount);

/// To the centimetre, or to the millimetre where that would read as within the limit.
double shownValue(const Refusal& refusal) {
    constexpr double kMillimetre = 0.001;
    const double excess = refusal.value - refusal.limit;
    const double centimetres = std::round(refusal.value * 100) / 100;
    if (excess == 0 || (centimetres - refusal.limit) * std::copysign(1.0, excess) >= kMillimetre) return centimetres;
    return refusal.limit + std::copysign(std::max(std::abs(excess), kMillimetre), excess);
}

} // namespace

std::string_view nameOf(Rule rule) {
    return kWordings[std::size_t(rule)].name;
}

std::string describe(const Refusal& refusal) {
    const Wording& wording = kWordings[std::size_t(refusal.rule)];
    std::string text(wording.sentence);
    const std::size_t mark = text.find('#');
    if (mark == std::string::npos) return text;
    text.replace(mark, 1, formatNumber(shownValue(refusal)));
    return text + "; " + std::string(wording.name) + " is " + formatNumber(refusal.limit);
}

} // namespace piton
