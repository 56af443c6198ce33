#include "authoring/bake/survey.hpp"

#include "authoring/bake/cut.hpp"
#include "authoring/bake/fixtures.hpp"
#include "authoring/bake/ids.hpp"
#include "authoring/bake/measures.hpp"
#include "authoring/bake/shadowed.hpp"
#include "authoring/bake/surfaces.hpp"
#include "authoring/bake/weave.hpp"
#include "authoring/bake/weld.hpp"
#include "authoring/bake/winding.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/footing.hpp"

namespace piton {
namespace {

/// A number for each part, equal for parts that the artist marked alike. A ledge continues only across such parts.
std::vector<std::uint32_t> kindsOfParts(const Geometry& level) {
    std::map<std::tuple<bool, std::string, std::optional<Actions>, std::vector<std::string>, std::string>,
             std::uint32_t>
        seen;
    std::vector<std::uint32_t> kinds;
    kinds.reserve(level.parts.size());
    for (const Part& part : level.parts) {
        const Marks& m = part.marks;
        const bool isBuiltIn = m.type == "none" || m.type == "ledge" || m.type == "hold" || m.type == "bar" ||
                               m.type == "pipe" || m.type == "ladder" || m.type == "beam";
        kinds.push_back(
            seen.try_emplace({part.role == Role::Block, isBuiltIn ? "" : m.type, m.actions, m.tags, m.dataJson},
                             std::uint32_t(seen.size()))
                .first->second);
    }
    return kinds;
}

void addFound(Survey& survey, Found found, const Geometry& level, const Group& group, const Profile& profile) {
    const Part& part = level.parts[found.part];
    AnchorDoc& anchor = found.anchor;
    anchor.body = group.body;
    const bool isLip = hasLip(*findType(profile, anchor.type));
    if (isLip && part.marks.actions) {
        anchor.actions &= *part.marks.actions;
        anchor.locked = true;
    }
    if (part.role == Role::Block) return;
    if (!anchor.actions) {
        survey.blocked.push_back(blockedLipOf(anchor));
        return;
    }
    if (const AnchorType* named = findType(profile, part.marks.type);
        isLip && named && hasLip(*named) && named->name != "ledge" && named->name != "hold")
        anchor.type = named->name;
    anchor.id = idFor(part.name, anchor);
    anchor.tags = part.marks.tags;
    anchor.data = part.marks.dataJson;
    survey.anchors.push_back(std::move(anchor));
}

AnchorDoc anchorOf(const Marker& marker, const MeshWorld& world, const Profile& profile) {
    const bool isUpright = std::abs(unit(marker.curve.points.back() - marker.curve.points.front()).y) > kDiagonalDot;
    const std::string plainType = marker.curve.shape() == Shape::Point ? "hold" : isUpright ? "pipe" : "ledge";
    AnchorDoc anchor{.id = marker.id,
                     .type = marker.marks.type.empty() ? plainType : marker.marks.type,
                     .curve = marker.curve,
                     .locked = marker.marks.actions.has_value(),
                     .placed = true,
                     .body = world.group().body,
                     .tags = marker.marks.tags,
                     .data = marker.marks.dataJson};
    // A line has no front, and artists seldom rotate an empty node, so the anchor faces the side with the most room.
    constexpr double kMiddlesOfFifths[] = {0.1, 0.3, 0.5, 0.7, 0.9};
    const Context context{world, profile};
    const Line line = Line::of(anchor.curve);
    int most = -1;
    for (const double turn : {0.0, 180.0, 90.0, 270.0}) {
        if (std::fmod(turn, 180) != 0 && !isUpright && line.length() > 0) break;
        int room = 0;
        for (const double fraction : kMiddlesOfFifths) {
            AnchorPoint at = line.at(fraction * line.length());
            at.normal = yawed(at.normal, turn);
            room += hasRoom(Env(context), *findType(profile, anchor.type), at) &&
                    !world.isInsideSolid(at.point + at.normal * profile.body.radius - up(profile.body.radius));
        }
        if (room <= most) continue;
        most = room;
        for (std::size_t i = 0; i < marker.curve.normals.size(); ++i)
            anchor.curve.normals[i] = yawed(marker.curve.normals[i], turn);
    }
    anchor.curve = rounded(anchor.curve);
    anchor.actions = marker.marks.actions.value_or(actionsAlong(world, profile, anchor));
    return anchor;
}

/// The part of a lip that is in a box, if any.
std::optional<Lip> clipped(Lip lip, const Box& box) {
    double first = 0;
    double last = 1;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const double run = lip.b.*axis - lip.a.*axis;
        if (run == 0) continue;
        const double atLow = (box.low.*axis - lip.a.*axis) / run;
        const double atHigh = (box.high.*axis - lip.a.*axis) / run;
        first = std::max(first, std::min(atLow, atHigh));
        last = std::min(last, std::max(atLow, atHigh));
    }
    if (!box.meets(Box::between(lip.a, lip.b)) || (first >= last)) return {};
    const Lip whole = lip;
    if (first > 0) lip.a = mix(whole.a, whole.b, first);
    if (last < 1) lip.b = mix(whole.a, whole.b, last);
    return lip.length() > kSamePlace || (first == 0 && last == 1) ? std::optional(lip) : std::nullopt;
}

/// Keeps lips a little outside the bounds too: they add to the length of a ledge, which decides whether it is one.
void keepNear(std::vector<Lip>& lips, const Box& bounds, const Tuning& tuning) {
    const Box near = bounds.grown(tuning.ledge.minLength + kMargin);
    std::vector<Lip> kept;
    for (const Lip& lip : lips)
        if (const auto part = clipped(lip, near)) kept.push_back(*part);
    lips = std::move(kept);
}

void keepMeeting(std::vector<Chain>& chains, const Box& bounds) {
    std::erase_if(chains, [&](const Chain& chain) {
        Box box;
        for (const cooked::Knot& knot : chain.line.knots) box.add(knot.point);
        return !box.meets(bounds.grown(kMargin));
    });
}

void keepWithin(std::vector<AnchorDoc>& anchors, const Box& bounds, const Tuning& tuning) {
    const auto isWithin = [&](const AnchorPoint& at) { return bounds.holds({at.point, at.point}); };
    std::vector<AnchorDoc> kept;
    for (const AnchorDoc& anchor : anchors)
        for (AnchorPiece& piece : cutAnchor(anchor, isWithin, tuning.bake.minHoldLength, tuning))
            if (piece.isIn) kept.push_back(std::move(piece.anchor));
    anchors = std::move(kept);
}

} // namespace

BlockedLip blockedLipOf(const AnchorDoc& anchor) {
    return {anchor.body, anchor.curve};
}

Actions actionsAlong(const MeshWorld& world, const Profile& profile, const AnchorDoc& anchor) {
    const AnchorType* type = findType(profile, anchor.type);
    if (!type || !hasLip(*type)) return kHang;
    const Context context{world, profile};
    const Tuning tuning = overridden(profile, anchor.overrides);
    const Line line = Line::of(anchor.curve);
    // Stay a body's radius from the ends, since a designer draws a ledge right up to the wall that ends it.
    const double inset = std::min(line.length() / 2, tuning.body.radius + kMargin);
    const double inner = line.length() - 2 * inset;
    const int gaps = int(std::ceil(inner / (2 * tuning.bake.spacing)));
    Actions everywhere = kAllActions;
    Actions somewhere = 0;
    for (int i = 0; i <= gaps; ++i) {
        const AnchorPoint at = line.at(inset + (gaps ? inner * i / gaps : 0));
        const Actions here = judgeMoves({context, tuning}, ledgeAt(tuning, at)).actions();
        everywhere &= here;
        somewhere |= here;
    }
    const auto actions = Actions(everywhere | (somewhere & kHang));
    return actions ? actions : somewhere ? somewhere : kHang;
}

Survey surveyLevel(const MeshWorlds& terrain, const Profile& profile, const Jobs& jobs, const SurveyOptions& options) {
    const Geometry& level = terrain.geometry;
    const std::vector<std::uint32_t> kinds = kindsOfParts(level);
    Survey survey;
    Tally tally(options.keepsRefusedEdges);
    for (const MeshWorld& world : terrain.worlds) {
        const Group& group = world.group();
        const Context context{world, profile};
        Env env(context);
        env.isVerdictOnly = true;
        const Weld weld(group.faces, jobs);
        std::vector<Lip> candidates =
            profile.bake.ledges ? findCandidateLips(level, group, weld, profile, jobs) : std::vector<Lip>{};
        if (options.bounds) keepNear(candidates, *options.bounds, profile);
        const std::vector<Lip> lips = withoutDoubles(probeLips(candidates, env, tally, jobs), jobs);
        std::vector<Chain> chains = weaveChains(chainLips(lips, kinds, profile, jobs), kinds, env, jobs);
        if (options.bounds) keepMeeting(chains, *options.bounds);
        std::vector<Found> found;
        std::vector<Fixture> fixtures;
        jobs.sideBySide([&] { found = findLedges(chains, env, tally, jobs); },
                        [&] { fixtures = findFixtures(level, world, weld, chains, env, jobs); });
        addFixtures(found, fixtures, level, profile);
        for (Found& one : found) addFound(survey, std::move(one), level, group, profile);
        // The still level comes first, so only its anchors are here yet.
        if (group.body.empty()) dropShadowed(survey.anchors, context, jobs);
    }
    // A level with a ledge to climb onto is never refused, and a box that is baked again may well hold only a ceiling.
    const bool hasMantle = std::any_of(survey.anchors.begin(), survey.anchors.end(),
                                       [](const AnchorDoc& one) { return one.actions & kMantle; });
    survey.isInsideOut = !hasMantle && !options.bounds && isInsideOut(terrain.worlds[0], profile);
    for (const Marker& marker : level.markers)
        survey.anchors.push_back(anchorOf(marker, terrain.worlds[marker.group], profile));
    if (options.bounds) keepWithin(survey.anchors, *options.bounds, profile);
    survey.surfaces = findSurfaces(terrain, profile);
    sortAndNumber(survey.anchors);
    survey.refused = tally.lengths();
    survey.refusedEdges = tally.takeEdges();
    return survey;
}

} // namespace piton
