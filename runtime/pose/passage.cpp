// The contacts of a move over a lip. A Move keeps only the lip and the path, so the top is felt for.
#include "runtime/pose/contacts.hpp"
#include "runtime/pose/limbs.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

/// How far below a top its faces are felt for, in metres: clear of a bevel, and within a handrail.
constexpr double kBelowTop = 0.025;

double summitOf(const Move& move, const Clip& clip) {
    constexpr int kSamples = 8;
    double summit = move.start.y;
    for (int i = 1; i <= kSamples; ++i) summit = std::max(summit, pointOnPath(move, clip, double(i) / kSamples).y);
    return summit;
}

/// The near edge of what stands on the lip of a climb-over, whose top is at most `summit` high.
Vec3 findHighestTop(const Env& env, const Passage& passage, double summit) {
    constexpr double kStep = 0.05; // In metres.
    const Vec3 inwards = -passage.normal * (env.tuning.climbOver.maxSetback + kMargin);
    for (int i = 0; i < 3; ++i) {
        const Vec3 level = atHeight(passage.lip, summit - kBelowTop - i * kStep);
        if (level.y <= passage.lip.y + kStep) break;
        if (const auto hit = env.ray(level - inwards, level + inwards, Probe::Limb)) return hit->point + up(kBelowTop);
    }
    return passage.lip;
}

double measureDepth(const Env& env, const Passage& passage) {
    const Vec3 near = passage.top - up(kBelowTop);
    const double beyond = std::max(kSkin, dot(passage.top - passage.landing, passage.normal));
    const auto far = env.ray(near - passage.normal * beyond, near, Probe::Limb);
    return far ? beyond * (1 - far->fraction) : 0;
}

double measureRoom(const Env& env, const Passage& passage) {
    const double wanted = env.tuning.body.height / 2;
    const Vec3 over = passage.top + up(env.tuning.body.radius) - passage.normal * (passage.depth.value_or(0) / 2);
    const auto side = env.ray(over, over + rightOf(passage.normal) * wanted, Probe::Limb);
    return side ? wanted * side->fraction : wanted;
}

} // namespace

Passage passageOf(const Env& env, const Move& move, const Transform& since) {
    Passage passage{.kind = move.kind,
                    .start = since.toWorld(move.start),
                    .landing = since.toWorld(move.landing),
                    .heading = heading(rotate(since.rotation, headingOf(move))),
                    .lip = since.toWorld(move.ledge.point),
                    .normal = heading(rotate(since.rotation, move.ledge.normal)),
                    .runs = carriesRun(move),
                    .endsCrouched = move.endsCrouched};
    passage.top = passage.lip;
    if (crossesCrest(move.kind)) {
        const double summit = summitOf(move, clipOf(env, move)) + passage.lip.y - move.ledge.point.y;
        passage.top = findHighestTop(env, passage, summit - env.tuning.move.clearance);
    }
    if (landsBeyond(move.kind) && passage.landing.y < passage.top.y - env.tuning.ground.stepHeight / 2)
        passage.depth = measureDepth(env, passage);
    if (passage.depth) passage.room = measureRoom(env, passage);
    return passage;
}

Contacts contactsOver(const Tuning& t, const Passage& passage) {
    const bool isThin = passage.depth && *passage.depth < t.move.handDepth;
    Contacts contacts{.hold = {passage.top, lookRotation(-passage.normal)}, .passage = passage};
    contacts.next = passage.landing;
    for (std::size_t i = 0; i < 2; ++i) {
        const Vec3 aside = rightOf(passage.normal) * (sideOf(i) * kHalfShoulders * t.body.height);
        contacts.hands[i] = {passage.top + aside, contacts.hold.rotation, 1, isThin ? Grasp::Round : Grasp::Lip};
    }
    return contacts;
}

Contacts crossingContacts(const Actor& actor, const Build& /*build*/) {
    const Mode before = actor.state.seen.cameFrom;
    Passage passage = passageOf(actor.env, actor.state.move, actor.sincePlanned());
    passage.progress = actor.state.progress;
    passage.hangs = lowers(passage.kind) || before == Mode::Anchor || isSurfaceMode(before);
    const Pose pose = crossingPose(actor, {});
    Contacts contacts = contactsOver(actor.env.tuning, passage);
    for (std::size_t i = 0; i < 2; ++i) {
        contacts.hands[i].weight = pose.hands[i].weight;
        contacts.feet[i] = {pose.feet[i].position, lookRotation(actor.facing)};
    }
    return contacts;
}

} // namespace piton
