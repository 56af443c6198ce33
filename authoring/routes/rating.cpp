#include "authoring/routes/rating.hpp"

#include "formats/text.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/rules/transition.hpp"

namespace piton {
namespace {

/// Difficulty rises from `least`, for a move that needs nothing, to `most` at its limit.
Effort effortWithin(std::string_view setting, double need, double limit, double least, double most) {
    return {setting, need, limit, mix(least, most, limit > 0 ? saturate(need / limit) : 1)};
}

/// The gap that the rules measure, which is from the leading hand to the nearest place on the next anchor.
Vec3 gapCrossed(const Env& env, const WayStep& before, const WayStep& step) {
    const auto from = place(env, before.ref);
    const auto to = place(env, step.ref);
    if (!from || !to || from->frame.body != kStillBody || to->frame.body != kStillBody) return step.to - before.to;
    const Vec3 there = to->at(to->nearest(before.to)).point;
    const double along = from->nearest(before.to);
    return there - from->at(std::clamp(from->nearest(there), along - insetOf(*from), along + insetOf(*from))).point;
}

Effort effortOfJump(const Tuning& t, const WayStep& step) {
    const Vec3 way = step.points.back() - step.points.front();
    const double height = t.ground.jumpHeight;
    const double speed = step.move == "leap"   ? t.climb.leapSpeed
                         : step.move == "jump" ? t.ground.speed
                                               : t.ground.sprintSpeed;
    const double airTime = std::sqrt(2 * height / t.gravity) + std::sqrt(2 * std::max(0.0, height - way.y) / t.gravity);
    const std::string_view setting = step.move == "leap"   ? "climb.leapSpeed"
                                     : step.move == "jump" ? "ground.speed"
                                                           : "ground.sprintSpeed";
    const Effort across =
        effortWithin(setting, length(flat(way)), speed * airTime, step.move == "jump" ? 0 : kDemanding, 1);
    const Effort upwards = effortWithin("ground.jumpHeight", way.y, height, 0.1, 0.4);
    return across.difficulty > upwards.difficulty ? across : upwards;
}

Effort effortOf(const World& world, const Env& env, const WayStep* before, const WayStep& step) {
    const Tuning& t = env.tuning;
    const AnchorDoc* anchor = world.docOf(step.ref);
    const bool isFromAnchor = before && before->ref && step.ref && step.ref != before->ref && before->move != "mantle";
    const Vec3 gap = isFromAnchor ? gapCrossed(env, *before, step) : Vec3{};
    if (step.move == "reach" || step.move == "corner")
        return effortWithin("climb.reach", length(gap), t.climb.reach, 0.15, 0.35);
    if (isFromAnchor && (step.move == "leap" || step.move == "drop")) return effortOfLeap(t, length(gap), gap.y);
    if (step.move == "jump" || step.move == "sprintJump" || step.move == "leap") return effortOfJump(t, step);
    if (step.move == "vault" && anchor)
        return effortWithin("vault.maxHeight", anchor->height, t.vault.maxHeight, 0.1, 0.2);
    if (step.move == "mantle" && (!before || before->move == "walk"))
        return effortWithin("mantle.maxHeight", step.to.y - step.points.front().y, t.mantle.maxHeight, 0.1, 0.3);
    if (step.move == "walk") return {};
    const bool isOwnMove =
        std::ranges::any_of(world.moves().all(), [&](const OwnMove* move) { return move->traits.name == step.move; });
    return {.difficulty = isOwnMove ? kDemanding : 0.15};
}

Grade gradeOf(std::span<const Effort> efforts) {
    Grade grade = Grade::Easy;
    int run = 0;
    for (const Effort& effort : efforts) {
        run = effort.isRest ? 0 : run + int(effort.difficulty >= kDemanding);
        if (effort.difficulty >= kAtTheLimit || run >= kLongRun) return Grade::Hard;
        if (run > 0) grade = Grade::Medium;
    }
    return grade;
}

} // namespace

std::size_t Rating::rests() const {
    return std::size_t(std::ranges::count_if(efforts, &Effort::isRest));
}

Effort effortOfLeap(const Tuning& tuning, double gap, double rise) {
    const auto& climb = tuning.climb;
    const Effort side = effortWithin("climb.leapSide", std::sqrt(std::max(0.0, squared(gap) - squared(rise))),
                                     climb.leapSide, kDemanding, 1);
    const Effort upright = rise > 0 ? effortWithin("climb.leapUp", rise, climb.leapUp, kDemanding, 1)
                                    : effortWithin("climb.leapDown", -rise, climb.leapDown, kDemanding, 1);
    return side.difficulty > upright.difficulty ? side : upright;
}

Rating rate(const World& world, const Way& way) {
    const Stage stage(world);
    const Context context = stage.context(world.profile());
    Rating rating{.seconds = way.seconds};
    for (std::size_t i = 0; i < way.steps.size(); ++i) {
        Effort& effort = rating.efforts.emplace_back(
            effortOf(world, Env(context), i > 0 ? &way.steps[i - 1] : nullptr, way.steps[i]));
        effort.isRest = way.steps[i].move == "walk" && i > 0 && i + 1 < way.steps.size();
        if (effort.difficulty > (rating.crux ? rating.efforts[*rating.crux].difficulty : 0)) rating.crux = i;
    }
    rating.grade = gradeOf(rating.efforts);
    return rating;
}

std::string describe(const Rating& rating, const Way& way) {
    std::string text = std::string(kGradeNames[std::size_t(rating.grade)]) + ": " +
                       formatNumber(std::round(rating.seconds)) + " s, " + counted(rating.rests(), "rest");
    if (!rating.crux) return text;
    const Effort& crux = rating.efforts[*rating.crux];
    text += "; the crux is the " + way.steps[*rating.crux].move + " to " + spelled(way.steps[*rating.crux].to);
    return crux.setting.empty()
               ? text
               : text + ", with " + formatNumber(rounded(std::max(0.0, crux.margin()), 100)) + " m to spare";
}

} // namespace piton
