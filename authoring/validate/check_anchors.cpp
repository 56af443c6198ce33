#include "authoring/bake/fit.hpp"
#include "authoring/bake/measures.hpp"
#include "authoring/edits/edited_bake.hpp"
#include "authoring/validate/checks.hpp"
#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/hold.hpp"

namespace piton {
namespace {

/// A lip may be this many metres from the level's geometry before it counts as floating.
constexpr double kFloatingLip = 0.12;
/// Other anchors get more, since the line of a ladder runs through the gaps between its rungs.
constexpr double kFloatingFixture = 0.25;
/// In metres. A shorter refused stretch may lie between two of the bake's probes, and a character moves past it.
constexpr double kNoticeableStretch = 0.6;

/// If more than half of the samples pass the test, the middle one of those; else null.
template <class Test>
const AnchorPoint* whereMost(const std::vector<AnchorPoint>& samples, const Test& test) {
    std::vector<const AnchorPoint*> found;
    for (const AnchorPoint& at : samples)
        if (test(at)) found.push_back(&at);
    return 2 * found.size() > samples.size() ? found[found.size() / 2] : nullptr;
}

/// Whether the action is also refused between the sample at `along` and the next. Two refused samples may each have hit
/// one of a row of brackets, with free space in between.
bool isRefusedAfter(const Env& env, const Line& line, LipSource source, double along, double step, Actions action) {
    const auto isRefusedAt = [&](double fraction) {
        return judgeLedge(env, ledgeAt(env.tuning, line.at(along + fraction * step)), source).refusalOf(action) !=
               nullptr;
    };
    // Unevenly spaced, so that they do not fall into step with evenly spaced obstacles.
    constexpr double kFirstProbe = 0.3;
    constexpr double kSecondProbe = 0.55;
    return isRefusedAt(kFirstProbe) || isRefusedAt(kSecondProbe);
}

void checkActions(std::vector<Finding>& findings, const AnchorDoc& anchor, const Env& env, const Line& line,
                  const std::vector<AnchorPoint>& samples) {
    const double step = line.length() / double(samples.size());
    const LipSource source = anchor.placed ? LipSource::Designer : LipSource::Baked;
    std::vector<Judgement> judgements;
    judgements.reserve(samples.size());
    for (const AnchorPoint& at : samples) judgements.push_back(judgeLedge(env, ledgeAt(env.tuning, at), source));
    for (std::size_t bit = 0; bit < kActionNames.size(); ++bit) {
        const auto action = Actions(1 << bit);
        std::size_t run = 0;
        std::size_t longest = 0;
        std::size_t middle = 0;
        for (std::size_t i = 0; i < samples.size() && (anchor.actions & action); ++i) {
            if (!judgements[i].refusalOf(action))
                run = 0;
            else if (run > 0 && isRefusedAfter(env, line, source, (double(i) - 0.5) * step, step, action))
                ++run;
            else
                run = 1;
            if (run > longest) {
                longest = run;
                middle = i - run / 2;
            }
        }
        if (longest == 0 || (longest < samples.size() && double(longest - 1) * step < kNoticeableStretch)) continue;
        const Rule rule = judgements[middle].refusalOf(action)->rule;
        const bool lacksRoom = action == kHang && (rule == Rule::NoRoom || rule == Rule::PathBlocked);
        const std::string offer = "'" + anchor.id + "' offers " + std::string(kActionNames[bit]) + ", but ";
        const std::string why = describe(*judgements[middle].refusalOf(action));
        if (longest == samples.size()) {
            findings.push_back(
                {lacksRoom ? Code::NoRoom : Code::ActionRefused, offer + why, anchor.id, samples[middle].point});
        } else {
            const std::string metres = formatNumber(rounded(double(longest) * step, 10));
            findings.push_back(
                {Code::ActionPartlyRefused, offer + "for " + metres + " m " + why, anchor.id, samples[middle].point});
        }
    }
}

} // namespace

std::vector<Finding> checkAnchor(const AnchorDoc& anchor, const MeshWorld& world, const Profile& profile) {
    const AnchorType& type = *findType(profile, anchor.type);
    const Context context{world, profile};
    const Tuning tuning = overridden(profile, anchor.overrides);
    const Env env(context, tuning);
    const Line line = Line::of(anchor.curve);
    const std::vector<AnchorPoint> samples = samplesOf(line, tuning);
    const std::string name = "'" + anchor.id + "'";

    const auto buried = [&](const AnchorPoint& at) { return isBuried(env, type, at); };
    if (const AnchorPoint* at =
            buried(samples[samples.size() / 2]) || anchor.placed ? whereMost(samples, buried) : nullptr)
        return {{Code::BuriedAnchor, name + " is inside a solid", anchor.id, at->point}};
    std::vector<Finding> findings;
    const double reach = hasLip(type) ? std::max(kFloatingLip, 2 * tuning.bake.tolerance) : kFloatingFixture;
    const auto floats = [&](const AnchorPoint& at) { return !world.nearestFace(at.point, reach); };
    // A zip line or a rope is meant to be in the air.
    if (const AnchorPoint* at = isRide(type) ? nullptr : whereMost(samples, floats))
        findings.push_back({Code::FloatingAnchor,
                            name + " floats: there is no geometry within " + formatNumber(reach) + " m", anchor.id,
                            at->point});
    // A baked anchor that floats has nothing to grip, so checking its actions would only repeat the finding.
    if (!findings.empty() && !anchor.placed) return findings;
    if (hasLip(type))
        checkActions(findings, anchor, env, line, samples);
    else if (std::none_of(samples.begin(), samples.end(),
                          [&](const AnchorPoint& at) { return hasRoom(env, type, at, kSlimming); }))
        findings.push_back(
            {Code::NoRoom, "a body fits nowhere on " + name, anchor.id, samples[samples.size() / 2].point});
    return findings;
}

bool isUnseen(const Tile& tile, const AnchorDoc& anchor) {
    const MeshWorld* world = tile.terrain->worldOf(anchor.body);
    const AnchorType* type = findType(tile.doc.profile, anchor.type);
    if (!anchor.placed || !world || !type) return false;
    const Context context{*world, tile.doc.profile};
    const Env env(context);
    const auto isBare = [&](const AnchorPoint& at) {
        if (hasLip(*type)) return checkGripOf(env, ledgeAt(env.tuning, at), LipSource::Baked).has_value();
        // A rod, or the rail of a ladder, is met on the way across it. A bare wall is not.
        const Vec3 across = unit(cross(at.tangent, at.normal), kUp) * (kFloatingFixture + type->handSpacing / 2);
        return !env.ray(at.point - across, at.point + across);
    };
    return whereMost(samplesOf(Line::of(curveInLevel(tile.doc, anchor)), env.tuning), isBare) != nullptr;
}

std::vector<Finding> checkAnchors(const Tile& tile, bool onlyPlaced) {
    return groupedByPlace(onAllCores().gather<Finding>(tile.doc.anchors.size(), [&](std::size_t i) {
        AnchorDoc anchor = tile.doc.anchors[i];
        const MeshWorld* world = tile.terrain->worldOf(anchor.body);
        if (!world || (onlyPlaced && !anchor.placed && !anchor.locked)) return std::vector<Finding>{};
        anchor.curve = curveInLevel(tile.doc, anchor);
        std::vector<Finding> findings = checkAnchor(anchor, *world, tile.doc.profile);
        if (findings.empty() && isUnseen(tile, tile.doc.anchors[i]))
            findings.push_back({Code::UnseenAnchor, "'" + anchor.id + "' has nothing that a player could see to grip"});
        for (Finding& finding : findings) finding = locatedAt(finding, tile, tile.doc.anchors[i]);
        return findings;
    }));
}

} // namespace piton
