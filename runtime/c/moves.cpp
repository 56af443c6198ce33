// Finding, confirming and sampling moves.
#include "runtime/c/handles.hpp"
#include "runtime/profile/names.hpp"

using namespace piton;
using namespace piton::c;

struct PitonPlan {
    const PitonWorld* world;
    std::optional<Profile> profile;
    std::optional<Move> move;

    Context context() const { return world->context(profile ? &*profile : nullptr); }
};

namespace {

int writeMove(PitonMove* out, const Verdict<Move>& found, const Profile& profile) {
    if (!found) {
        writeSized(out, {.refusal = toC(found.refusal())});
        return 0;
    }
    const Move& m = *found;
    writeSized(out, {0,
                     toC(profile.clips[m.clip].name),
                     0,
                     m.duration,
                     toC(m.ledge.point),
                     toC(m.ledge.normal),
                     toC(m.landing),
                     {},
                     toC(nameOf(m.kind)),
                     toC(m.start),
                     toC(m.startFacing),
                     toC(m.velocity),
                     m.ledge.body,
                     m.landingBody,
                     toC(m.frame),
                     m.endsCrouched});
    return 1;
}

int keepMove(PitonPlan& plan, const Verdict<Move>& found, PitonMove* out) {
    plan.move = found ? std::optional(*found) : std::nullopt;
    return writeMove(out, found, plan.context().profile);
}

/// Nothing if the profile has no clip of that name for that move.
std::optional<Move> claimedMove(const PitonMove& claim, const Profile& profile) {
    for (std::size_t i = 0; i < profile.clips.size(); ++i) {
        const Clip& clip = profile.clips[i];
        if (clip.name != fromC(claim.clip) || nameOf(clip.move) != fromC(claim.kind)) continue;
        return Move{.kind = clip.move,
                    .clip = std::uint16_t(i),
                    .ledge = {.point = fromC(claim.ledge), .body = claim.body},
                    .start = fromC(claim.start),
                    .landing = fromC(claim.landing),
                    .startFacing = fromC(claim.facing),
                    .frame = fromC(claim.frame),
                    .velocity = fromC(claim.velocity)};
    }
    return {};
}

} // namespace

int piton_detect_move(const PitonWorld* world, const PitonVec3* feet, const PitonVec3* facing, const PitonVec3* look,
                      PitonMove* move) {
    return world && feet && facing &&
           writeMove(move, detectMove(world->context(), fromC(*feet), fromC(*facing), orZero(look)), *world->profile);
}

int piton_character_detect_move(const PitonCharacter* character, const PitonVec3* look, PitonMove* move) {
    return character && writeMove(move, detectMove(character->context(), character->state, orZero(look)),
                                  character->context().profile);
}

uint32_t piton_character_start_move(PitonCharacter* character, const PitonPlan* plan) {
    if (!character || !plan || !plan->move || plan->move->clip >= character->context().profile.clips.size()) return 0;
    character->events = startMove(character->context(), character->state, *plan->move);
    return character->events.count;
}

PitonPlan* piton_plan_create(const PitonWorld* world, const PitonProfile* profile) {
    return world ? new PitonPlan{world, profile ? std::optional(profile->profile) : std::nullopt, {}} : nullptr;
}

void piton_plan_destroy(PitonPlan* plan) {
    delete plan;
}

int piton_plan_detect(PitonPlan* plan, const PitonApproach* approach, PitonMove* move) {
    if (!plan || !approach) return 0;
    const PitonApproach in = readSized(approach);
    const Gait gait{fromC(in.velocity), footOf(in.foot), clipNamed(plan->context().profile, in.clip)};
    return keepMove(*plan, detectMove(plan->context(), fromC(in.feet), fromC(in.facing), fromC(in.look), gait), move);
}

int piton_plan_confirm(PitonPlan* plan, const PitonMove* claim, double tolerance, PitonMove* move) {
    if (!plan || !claim) return 0;
    const std::optional<Move> claimed = claimedMove(readSized(claim), plan->context().profile);
    return keepMove(*plan, claimed ? confirmMove(plan->context(), *claimed, tolerance) : Refusal{Rule::NotOffered},
                    move);
}

int piton_plan_sample(const PitonPlan* plan, double seconds, PitonMoveSample* sample) {
    if (!plan || !plan->move || plan->move->clip >= plan->context().profile.clips.size()) return 0;
    const auto at = sampleMove(plan->context(), *plan->move, seconds);
    if (!at) return 0;
    const std::vector<Phase>& phases = plan->context().profile.clips[plan->move->clip].phases;
    return writeSized(sample, {0, toC(at->position), toC(at->facing), toC(at->velocity),
                               nameOrNone(at->phase < phases.size() ? &phases[at->phase] : nullptr), at->progress,
                               at->finished});
}

int piton_plan_hang(const PitonPlan* plan, const PitonApproach* approach, PitonVec3* feet, PitonRefusal* refusal) {
    if (!plan || !approach || !feet) return 0;
    const PitonApproach in = readSized(approach);
    const Verdict<Ledge> ledge = findLedge(plan->context(), fromC(in.feet), fromC(in.facing));
    const Verdict<Vec3> hang = ledge ? planHang(plan->context(), *ledge) : ledge.refusal();
    if (hang)
        *feet = toC(*hang);
    else if (refusal)
        *refusal = toC(hang.refusal());
    return bool(hang);
}
