#include "authoring/routes/way.hpp"

#include "runtime/ai/steering.hpp"
#include "runtime/document/rounding.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/names.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/hold.hpp"

namespace piton {
namespace {

/// The character after one step of time.
struct Glimpse {
    Status status;
    Vec3 place;                   ///< The feet or, on the way to an anchor or on it, the grip.
    std::optional<MoveKind> move; ///< Of its clip, which does not outlive the play.
    double seconds = 0;
};

/// A run of steps of time in which the character does one thing.
struct Stretch {
    Glimpse first, last;
    std::vector<Vec3> points;
    bool hasJump = false;
    bool hasRelease = false;
};

Glimpse glimpseOf(const Moment& now, const Profile& profile) {
    const Context context{.collision = *now.collision, .profile = profile, .scene = now.scene, .bending = now.bending};
    const Status& status = now.status;
    const bool hasGrip = status.mode == Mode::Anchor || status.mode == Mode::Transition;
    const auto anchor = hasGrip ? place(Env(context), status.anchor) : std::nullopt;
    return {status, anchor ? anchor->at(status.along).point : status.pose.position,
            status.clip ? std::optional(status.clip->move) : std::nullopt, now.seconds};
}

bool isOneStretch(const Glimpse& first, const Glimpse& second) {
    const Status& a = first.status;
    const Status& b = second.status;
    const bool areOnWall = isSurfaceMode(a.mode) && isSurfaceMode(b.mode);
    return areOnWall || (a.mode == b.mode && a.ownMove == b.ownMove && a.anchor == b.anchor &&
                         first.move == second.move && a.body == b.body);
}

std::vector<Stretch> stretchesOf(const World& world, const Scenario& scenario) {
    constexpr double kPointSpacing = 0.75; // In metres.
    std::vector<Stretch> stretches;
    simulate(world, scenario, [&](const Moment& moment) {
        const Glimpse now = glimpseOf(moment, world.profile());
        const Vec3& feet = now.status.pose.position;
        if (stretches.empty() || !isOneStretch(stretches.back().last, now))
            stretches.push_back({now, now, {stretches.empty() ? feet : stretches.back().last.status.pose.position}});
        Stretch& stretch = stretches.back();
        stretch.last = now;
        const auto has = [&](EventKind kind) { return std::ranges::count(moment.events, kind, &Event::kind) > 0; };
        stretch.hasJump = stretch.hasJump || has(EventKind::Jump);
        stretch.hasRelease = stretch.hasRelease || has(EventKind::Release);
        if (distance(feet, stretch.points.back()) > kPointSpacing) stretch.points.push_back(feet);
    });
    for (Stretch& stretch : stretches) stretch.points.push_back(stretch.last.status.pose.position);
    return stretches;
}

class Teller {
public:
    explicit Teller(const World& world) : m_world(world) {}

    std::vector<WayStep> stepsOf(const Scenario& scenario) {
        const std::vector<Stretch> all = stretchesOf(m_world, scenario);
        for (std::size_t i = 0; i < all.size(); ++i)
            tell(all[i], i > 0 ? all[i - 1].last : all[i].first, i + 1 < all.size() ? &all[i + 1].first : nullptr);
        return std::move(m_steps);
    }

private:
    bool moves(const Glimpse& glimpse) const { return m_world.animationOf(glimpse.status.body).first > 0; }

    void tell(const Stretch& stretch, const Glimpse& before, const Glimpse* after) {
        const Status& status = stretch.first.status;
        const bool stays = canStay(status.mode);
        if (stays && canStay(before.status.mode) && before.status.mode != status.mode)
            add({status.mode == Mode::Ground ? "stepOff" : "grab",
                 status.anchor,
                 {},
                 {stretch.points[0], stretch.points[0]},
                 stretch.first.place});
        // One move may run on from the anchor that another has just come to.
        const bool arrives = status.mode == Mode::Transition && after && after->status.mode != Mode::Air;
        const Glimpse& end = stays || arrives || !after ? stretch.last : *after;
        // A move is named by the anchor that it ends on; failing that, by the one that it leaves or crosses.
        AnchorRef anchor = end.status.mode == Mode::Anchor ? end.status.anchor : status.anchor;
        if (stretch.first.move && !arrives && end.status.mode != Mode::Anchor && before.status.anchor)
            anchor = before.status.anchor;
        const bool hasMoved = stretch.points.size() > 3 ||
                              distance(stretch.points.front(), stretch.points.back()) > m_world.profile().body.radius;
        if (!hasMoved && (stays || !(stretch.first.move || anchor))) return;
        const bool isTimed = moves(before) != moves(end) || (!stays && moves(end));
        add({std::string(nameOf(stretch, before.status, after)),
             anchor,
             {},
             stretch.points,
             end.place,
             isTimed ? std::optional(rounded(before.seconds, 100)) : std::nullopt,
             stretch.last.seconds - before.seconds});
    }

    std::string_view nameOf(const Stretch& stretch, const Status& before, const Glimpse* after) const {
        const Status& status = stretch.first.status;
        if (const auto move = stretch.first.move) return piton::nameOf(isMantle(*move) ? MoveKind::Mantle : *move);
        if (status.mode == Mode::Ground) return moves(stretch.first) ? "ride" : "walk";
        if (isSurfaceMode(status.mode)) return "climb";
        if (status.mode == Mode::Air) return nameOfFlight(stretch, before, after);
        if (status.mode != Mode::Anchor) return stateNameOf(status);
        const AnchorDoc* doc = m_world.docOf(status.anchor);
        const AnchorType* type = doc ? findType(m_world.profile(), doc->type) : nullptr;
        return type && isRide(*type) ? "ride" : "shimmy";
    }

    std::string_view nameOfFlight(const Stretch& stretch, const Status& before, const Glimpse* after) const {
        const Tuning& t = m_world.profile();
        const double fall = stretch.points.front().y - stretch.points.back().y;
        if (!after && fall > t.body.height) return "fall";
        const bool staysOnFoot = before.mode == Mode::Ground && (!after || after->status.mode == Mode::Ground);
        if (!stretch.hasJump) return staysOnFoot && fall < t.ground.stepHeight ? "walk" : "drop";
        if (stretch.hasRelease || before.mode == Mode::Anchor) return "leap";
        return length(flat(before.velocity)) > (t.ground.speed + t.ground.sprintSpeed) / 2 ? "sprintJump" : "jump";
    }

    void add(WayStep step) {
        step.anchor = m_world.scene().anchor(step.ref).id;
        const bool goesOn = !m_steps.empty() && m_steps.back().move == step.move && m_steps.back().ref == step.ref &&
                            (step.move == "walk" || step.move == "climb" || step.move == "ride");
        if (!goesOn) return m_steps.push_back(std::move(step));
        m_steps.back().points.insert(m_steps.back().points.end(), step.points.begin() + 1, step.points.end());
        m_steps.back().to = step.to;
        m_steps.back().seconds += step.seconds;
    }

    const World& m_world;
    std::vector<WayStep> m_steps;
};

} // namespace

Way wayOf(const World& world, Scenario recording) {
    // A recording runs on for a moment with no input, which is no part of the way.
    Scenario played = recording;
    played.seconds = 0;
    for (const ScriptedInput& entry : played.input) played.seconds += entry.after;
    Way way{.steps = Teller(world).stepsOf(played), .seconds = played.seconds};
    for (const BodyMotion& motion : recording.motion) way.gone.push_back(motion.body);
    way.scenario = std::move(recording);
    return way;
}

std::string describe(const Way& way) {
    std::string text;
    for (const WayStep& step : way.steps)
        text += (text.empty() ? "" : ", ") + step.move + (step.anchor.empty() ? "" : " '" + step.anchor + "'");
    return text;
}

std::string describeGone(const Way& way) {
    std::string names;
    for (const std::string& body : way.gone) names += (names.empty() ? "'" : " and '") + body + "'";
    return names.empty() ? "" : "once " + names + (way.gone.size() == 1 ? " is gone" : " are gone");
}

} // namespace piton
