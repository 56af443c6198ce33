// A character in the editor, on the real runtime and Bullet: driven by a player, or by a scenario.
#pragma once
#include "authoring/render/figure.hpp"
#include "authoring/routes/bounds.hpp"
#include "authoring/simulate/simulate.hpp"

namespace piton {

class PlaySession : private DebugDraw {
public:
    /// A scenario with input is played back; one without waits for a player. Throws where it cannot start.
    PlaySession(std::vector<Tile> tiles, Scenario scenario, std::shared_ptr<const Avatar> avatar);

    /// Advances in fixed steps, so that a recording plays back exactly. A button press is kept until the next step.
    void advance(double seconds, const Input& input);

    const Status& status() const { return m_status; }
    /// In the first person it has no head, and plays the clips that are made for that view.
    FigureMesh figure() const { return figureMesh(*m_avatar, m_animator.pose(), m_status.pose, !m_isFirstPerson); }
    /// The rope that it swings on, if any.
    Sketch rope() const;
    void setFirstPerson(bool isFirstPerson);
    Vec3 eyes() const;
    double clock() const { return m_script.clock + double(m_recorder.steps()) / m_script.rate; }
    bool isPlayback() const { return !m_script.input.empty(); }
    /// The collision queries of the last step, as lines to draw.
    const Sketch& probes() const { return m_probes; }
    const std::optional<Refusal>& lastRefusal() const { return m_refusal; }
    std::string_view anchorId() const { return m_world.scene().anchor(m_status.anchor).id; }
    const CollisionWorld& collision() const { return m_stage.collision(); }
    Scenario recording() const { return m_recorder.scenario(); }

private:
    void respawnIfFallen();
    void probe(const Capsule& shape, const Vec3& motion, const Hit* hit) override;
    void target(std::string_view name, const Vec3& point) override;
    void refusal(const Refusal& /*refusal*/) override {}

    std::vector<Tile> m_tiles;
    Scenario m_script;
    World m_world;
    Stage m_stage;
    InputScript m_playback;
    Recorder m_recorder;
    Character m_character;
    Status m_status;
    Input m_pending;
    Sketch m_probes;
    std::optional<Refusal> m_refusal;
    double m_unsimulatedSeconds = 0;
    std::shared_ptr<const Avatar> m_avatar;
    Animator m_animator;
    bool m_isFirstPerson = false;
    std::vector<ExploreGoal> m_hazards;
    ScenarioStart m_respawn, m_lastStride;
    double m_bottom = 0;
};

} // namespace piton
