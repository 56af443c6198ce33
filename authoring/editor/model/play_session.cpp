#include "authoring/editor/model/play_session.hpp"

#include "runtime/animation/bones.hpp"
#include "runtime/character/presses.hpp"
#include "runtime/rules/hold.hpp"

namespace piton {

PlaySession::PlaySession(std::vector<Tile> tiles, Scenario scenario, std::shared_ptr<const Avatar> avatar)
    : m_tiles(std::move(tiles)), m_script(std::move(scenario)), m_world(m_tiles),
      m_stage(m_world, m_script.motion, m_script.props), m_playback(m_script.input), m_recorder(m_script),
      m_avatar(std::move(avatar)), m_animator(m_avatar->skeleton, m_avatar->animations, m_world.profile()),
      m_hazards(hazardsOf(m_tiles)), m_respawn(m_script.start), m_lastStride(m_script.start) {
    Box bounds = Box::around(m_script.start.position, 0);
    for (const Tile& tile : m_tiles) bounds.add(tile.terrain->level.bounds);
    constexpr double kLongestFall = 15; // In metres below the level.
    m_bottom = bounds.low.y - kLongestFall;
    m_stage.setTime(m_script.clock, 1 / m_script.rate);
    m_character = startCharacter(m_stage.context(m_world.profile()), m_script.start);
    m_status = statusOf(m_stage.context(m_world.profile()), m_character);
    m_animator.update(m_stage.context(m_world.profile()), m_character, 0);
}

void PlaySession::advance(double seconds, const Input& input) {
    constexpr double kLongestCatchUp = 0.25; // Seconds. After a stall, time is dropped rather than simulated.
    const Buttons waiting = buttonsOf(m_pending) & kPresses;
    m_pending = input;
    setButtons(m_pending, waiting);
    const double dt = 1 / m_script.rate;
    const Context context = m_stage.context(m_world.profile(), this);
    m_unsimulatedSeconds += std::min(seconds, kLongestCatchUp);
    while (m_unsimulatedSeconds >= dt) {
        m_unsimulatedSeconds -= dt;
        const Input now = isPlayback() ? m_playback.next(clock() - m_script.clock, m_status) : m_pending;
        clearPresses(m_pending);
        m_recorder.add(now);
        m_stage.setTime(clock(), dt);
        m_probes.clear();
        for (const Event& event : step(context, m_character, now, dt))
            if (event.kind == EventKind::Refused) m_refusal = event.refusal;
        m_status = statusOf(m_stage.context(m_world.profile()), m_character);
        m_animator.update(m_stage.context(m_world.profile()), m_character, dt);
        if (!isPlayback()) respawnIfFallen();
    }
}

/// It comes back a stride before the edge that it fell from. The recording begins again there.
void PlaySession::respawnIfFallen() {
    const Vec3 feet = m_status.pose.position;
    if (feet.y >= m_bottom && !isInAny(m_hazards, feet)) {
        const bool hasStridden = m_status.mode == Mode::Ground && m_status.body == kStillBody &&
                                 distance(feet, m_lastStride.position) > m_world.profile().body.height / 2;
        if (hasStridden) m_respawn = std::exchange(m_lastStride, {feet, m_status.facing});
        return;
    }
    m_script.clock = clock();
    m_script.start = m_lastStride = m_respawn;
    m_recorder = Recorder(m_script);
    m_character = startCharacter(m_stage.context(m_world.profile()), m_script.start);
    m_status = statusOf(m_stage.context(m_world.profile()), m_character);
}

Sketch PlaySession::rope() const {
    Sketch sketch;
    if (m_status.mode != Mode::Anchor) return sketch;
    const Context context = m_stage.context(m_world.profile());
    const auto anchor = place(Env(context), m_status.anchor);
    if (const AnchorDoc* held = anchor ? m_world.docOf(m_status.anchor) : nullptr)
        sketchHeldRope(sketch, *held, m_world.profile(), anchor->frame.pose,
                       contactsOf(context, m_character).hold.position);
    return sketch;
}

void PlaySession::setFirstPerson(bool isFirstPerson) {
    m_isFirstPerson = isFirstPerson;
    m_animator.setFirstPerson(isFirstPerson);
}

Vec3 PlaySession::eyes() const {
    return (m_status.pose * placeOf(m_animator.pose(), Bone::Head)).toWorld(m_avatar->skeleton.measures().headCentre);
}

void PlaySession::probe(const Capsule& shape, const Vec3& motion, const Hit* hit) {
    constexpr Colour kProbeHitRed{1, 0.45, 0.4};
    constexpr Colour kProbeClearGreen{0.55, 0.9, 0.6};
    const Colour colour = hit ? kProbeHitRed : kProbeClearGreen;
    const Vec3 way = hit ? motion * hit->fraction : motion;
    if (way != Vec3{}) m_probes.push_back({shape.a, shape.a + way, colour, 1.5F});
    if (shape.radius > 0 && length(way) > shape.radius)
        sketchCapsule(m_probes, shape.a + way, shape.b + way, shape.radius, colour);
    if (hit) m_probes.push_back({hit->point, hit->point, colour, 6});
}

void PlaySession::target(std::string_view /*name*/, const Vec3& point) {
    constexpr Colour kTargetYellow{1, 0.9, 0.2};
    m_probes.push_back({point, point, kTargetYellow, 10});
}

} // namespace piton
