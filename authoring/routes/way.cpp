#include "authoring/routes/way.hpp"

#include "runtime/ai/steering.hpp"
#include "runtime/document/rounding.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/move_kinds.hpp"
#include "runtime/profile/names.hpp"
#include "runtime/rules/hold.hpp"

namespace piton {
namespace {

/// A run of steps of time in which the character does one thing.
struct Stretch {
    Status first, last;
    double begin = 0, end = 0;
    std::vector<Vec3> points;
    std::optional<MoveKind> move{}; ///< Of its clip, which does not outlive the play.
    bool hasJump = false;
};

bool isOneStretch(const Status& a, const Status& b) {
    const bool areOnWall = isSurfaceMode(a.mode) && isSurfaceMode(b.mode);
    return areOnWall || (a.mode == b.mode && a.anchor == b.anchor && a.clip == b.clip && a.body == b.body);
}

std::vector<Stretch> stretchesOf(const World& world, const Scenario& scenario) {
    constexpr double kPointSpacing = 0.75; // In metres.
    std::vector<Stretch> stretches;
    simulate(world, scenario, [&](const Moment& now) {
        const Vec3& feet = now.status.pose.position;
        if (stretches.empty() || !isOneStretch(stretches.back().last, now.status)) {
            const Vec3 from = stretches.empty() ? feet : stretches.back().last.pose.position;
            stretches.push_back({now.status, now.status, now.seconds - 1 / scenario.rate, 0, {from}});
        }
        Stretch& stretch = stretches.back();
        stretch.last = now.status;
        if (now.status.clip) stretch.move = now.status.clip->move;
        stretch.end = now.seconds;
        stretch.hasJump = stretch.hasJump ||
                          std::ranges::any_of(now.events, [](const Event& e) { return e.kind == EventKind::Jump; });
        if (distance(feet, stretch.points.back()) > kPointSpacing) stretch.points.push_back(feet);
    });
    for (Stretch& stretch : stretches) stretch.points.push_back(stretch.last.pose.position);
    return stretches;
}

class Teller {
public:
    Teller(const World& world, const Scenario& scenario) : m_world(world), m_stretches(stretchesOf(world, scenario)) {}

    std::vector<WayStep> steps() {
        for (std::size_t i = 0; i < m_stretches.size(); ++i) {
            const Stretch& stretch = m_stretches[i];
            const Status& before = m_stretches[i - (i > 0)].last;
            const Status& after = m_stretches[std::min(i + 1, m_stretches.size() - 1)].first;
            const bool hasMoved =
                distance(stretch.points.front(), stretch.points.back()) > m_world.profile().body.radius;
            if (canStay(before.mode) && canStay(stretch.first.mode) && before.mode != stretch.first.mode)
                add(stretch.first.mode == Mode::Ground ? "stepOff" : "grab", stretch.first.anchor,
                    {stretch.points[0], stretch.points[0]}, {});
            const bool isTimed = moves(before.body) || moves(after.body) || moves(stretch.first.body);
            const AnchorRef anchor =
                stretch.first.mode == Mode::Air && after.mode == Mode::Anchor ? after.anchor : stretch.first.anchor;
            if (hasMoved || stretch.points.size() > 3 || anchor != before.anchor || stretch.move)
                add(nameOf(stretch, before, i + 1 == m_stretches.size()), anchor, stretch.points,
                    isTimed && !canStay(stretch.first.mode) ? std::optional(rounded(stretch.begin, 100))
                                                            : std::nullopt);
        }
        return std::move(m_steps);
    }

private:
    bool moves(BodyId body) const { return m_world.animationOf(body).first > 0; }

    std::string_view nameOf(const Stretch& stretch, const Status& before, bool isLast) const {
        const Status& status = stretch.first;
        const Tuning& t = m_world.profile();
        if (stretch.move) return piton::nameOf(isMantle(*stretch.move) ? MoveKind::TallMantle : *stretch.move);
        if (status.mode == Mode::Ground) return moves(status.body) ? "ride" : "walk";
        if (isSurfaceMode(status.mode)) return "climb";
        if (status.mode == Mode::Anchor) {
            const AnchorDoc* doc = m_world.docOf(status.anchor);
            const AnchorType* type = doc ? findType(m_world.profile(), doc->type) : nullptr;
            return type && isRide(*type) ? "ride" : "shimmy";
        }
        if (status.mode != Mode::Air) return piton::nameOf(status.mode);
        const double fall = stretch.points.front().y - stretch.points.back().y;
        if (isLast && fall > t.body.height) return "fall";
        if (!stretch.hasJump) return before.mode == Mode::Ground && fall < t.ground.stepHeight ? "walk" : "drop";
        if (before.mode != Mode::Ground) return "leap";
        return length(flat(before.velocity)) > (t.ground.speed + t.ground.sprintSpeed) / 2 ? "sprintJump" : "jump";
    }

    void add(std::string_view move, AnchorRef anchor, const std::vector<Vec3>& points, std::optional<double> clock) {
        const bool goesOn = !m_steps.empty() && m_steps.back().move == move && m_steps.back().ref == anchor &&
                            (move == "walk" || move == "climb" || move == "ride");
        if (goesOn)
            m_steps.back().points.insert(m_steps.back().points.end(), points.begin() + 1, points.end());
        else
            m_steps.push_back(
                {std::string(move), anchor, std::string(m_world.scene().anchor(anchor).id), points, clock});
    }

    const World& m_world;
    std::vector<Stretch> m_stretches;
    std::vector<WayStep> m_steps;
};

} // namespace

Way wayOf(const World& world, Scenario recording) {
    // A recording runs on for a moment with no input, which is no part of the way.
    Scenario played = recording;
    played.seconds = 0;
    for (const ScriptedInput& entry : played.input) played.seconds += entry.after;
    Way way{.steps = Teller(world, played).steps(), .seconds = played.seconds};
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
