// Playing in the view.
#include "authoring/editor/views/viewport.hpp"

namespace piton {

void Viewport::playHere() {
    if (!m_bench.document.isOpen()) return;
    const Pointer at = m_cursor ? pointer() : Pointer{camera, camera.width / 2, camera.height / 2};
    const Tile& tile = m_bench.tile();
    const auto item = m_bench.itemAt(at);
    const AnchorDoc* anchor = item && item->item.kind == Item::Anchor ? tile.doc.find(item->item.id) : nullptr;
    const auto surface = m_bench.surfaceAt(at);
    // Anchors are picked where they are at rest.
    if (anchor && !anchor->body.empty() && m_bench.view.clock > 0) anchor = nullptr;
    ScenarioStart start{.facing = rounded(heading(camera.forward()))};
    if (item && anchor && (anchor->actions & kHang)) {
        start.position = rounded(item->point);
        start.attached = true;
        start.anchor = anchor->id;
    } else if (surface) {
        constexpr double kGroundNormalY = 0.7; // About 45°. On a steeper face, the character starts clear of it.
        start.position = rounded(surface->point + (surface->normal.y > kGroundNormalY
                                                       ? Vec3{}
                                                       : surface->normal * (2 * tile.doc.profile.body.radius)));
    } else {
        if (onPlayFailed) onPlayFailed("Point at the level first: the character is dropped at the cursor.");
        return;
    }
    play({.clock = m_bench.view.clock, .start = start});
}

void Viewport::play(const Scenario& scenario) try {
    stopPlaying();
    m_session = std::make_unique<PlaySession>(worldOf(m_bench.tile(), *m_bench.document.groundwork()), scenario,
                                              m_bench.avatar());
    m_session->setFirstPerson(m_firstPerson);
    m_editCamera = camera;
    camera.pitch = -15;
    camera.orthographicDepth = 0;
    camera.yaw = yawBetween(kForward, m_session->status().facing);
    m_keys.clear();
    m_presses = {};
    m_cursor.reset();
    setFocus();
    setCursor(Qt::BlankCursor);
    startTicking();
    followCharacter();
    refresh();
} catch (const FileError& error) {
    if (onPlayFailed) onPlayFailed(error.what());
}

void Viewport::stopPlaying() {
    if (!m_session) return;
    m_lastRun = m_session->recording();
    m_session.reset();
    m_editCamera.width = camera.width;
    m_editCamera.height = camera.height;
    camera = m_editCamera;
    m_keys.clear();
    m_hud->hide();
    unsetCursor();
    refresh();
}

Input Viewport::playerInput() {
    // The input is rounded, so that a recording is short and reads back exactly as it was played.
    constexpr double kStickSteps = 1e3;
    constexpr double kLookSteps = 20; // Coarse, or every twitch of the mouse would be recorded.
    const Vec3 stick = unit({axis(Qt::Key_D, Qt::Key_A), axis(Qt::Key_W, Qt::Key_S), 0});
    Input input = std::exchange(m_presses, {});
    input.move = rounded(camera.right() * stick.x + heading(camera.forward()) * stick.y, kStickSteps);
    input.climbRight = rounded(stick.x, kStickSteps);
    input.climbUp = rounded(stick.y, kStickSteps);
    input.look = rounded(camera.forward(), kLookSteps);
    input.crouch = m_keys.contains(Qt::Key_C);
    input.sprint = m_keys.contains(Qt::Key_Shift);
    input.glide = m_keys.contains(Qt::Key_G);
    input.own1 = m_keys.contains(Qt::Key_1);
    input.own2 = m_keys.contains(Qt::Key_2);
    input.own3 = m_keys.contains(Qt::Key_3);
    input.own4 = m_keys.contains(Qt::Key_4);
    if (m_keys.contains(Qt::Key_R)) input.freeHand = Hand::Right;
    return input;
}

void Viewport::followCharacter() {
    // Metres.
    constexpr double kBehind = 4.5;
    constexpr double kClosestBehind = 0.6;        // Just outside the body.
    constexpr double kFirstPersonDistance = 0.01; // The eye is at the head.
    constexpr double kCameraRadius = 0.12;        // Keeps the near plane out of walls.
    constexpr double kAimHeight = 0.6;            // A fraction of the body's height: about the waist.
    constexpr double kPlaybackTurnRate = 0.03;    // The fraction of the way to the bot's facing that each tick turns.
    const Status& status = m_session->status();
    const double height = m_bench.tile().doc.profile.body.height;
    if (m_session->isPlayback()) camera.yaw += kPlaybackTurnRate * yawBetween(heading(camera.forward()), status.facing);
    camera.target = m_firstPerson ? m_session->eyes() : status.pose.position + up(kAimHeight * height);
    const auto wall =
        m_session->collision().sweep({camera.target, camera.target, kCameraRadius}, camera.forward() * -kBehind);
    camera.fieldOfView = m_firstPerson ? 85 : 65;
    camera.distance =
        m_firstPerson ? kFirstPersonDistance : std::max(kClosestBehind, kBehind * (wall ? wall->fraction : 1));
    updateHud();
    update();
}

void Viewport::updateHud() {
    const Status& status = m_session->status();
    std::string text(stateNameOf(status));
    if (status.clip) text += ": " + status.clip->name;
    if (status.anchor) text += "  '" + std::string(m_session->anchorId()) + "'";
    if (status.stamina < 1) text += "  stamina " + std::to_string(int(100 * status.stamina)) + "%";
    if (const auto& refusal = m_session->lastRefusal()) text += "\nlast refusal: " + describe(*refusal);
    text += m_session->isPlayback()
                ? "\nThe bot is playing. Esc returns."
                : "\nWASD move, Space jump, E grab, Q drop, Shift sprint or dash, C crouch, V view, Esc return"
                  "\nG glide, R free a hand, 1 to 4 the game's own moves";
    m_hud->setText(QString::fromStdString(text));
    m_hud->adjustSize();
    m_hud->move(8, 8);
    m_hud->setVisible(showsHud);
}

} // namespace piton
