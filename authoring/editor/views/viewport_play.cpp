// Playing in the view.
#include "authoring/editor/views/viewport.hpp"

namespace piton {

void Viewport::playHere() {
    if (!m_bench.document.isOpen()) return;
    const Pointer at = m_cursor ? pointer() : Pointer{camera, camera.width / 2, camera.height / 2};
    const Tile& tile = m_bench.tile();
    const auto item = m_bench.itemAt(at);
    const AnchorDoc* anchor = item && item->item.kind == Item::Anchor ? tile.doc.find(item->item.id) : nullptr;
    const auto surface = pickSurface(*tile.terrain, m_bench.view, at);
    ScenarioStart start{.facing = rounded(heading(camera.forward()))};
    if (item && anchor && (anchor->actions & kHang)) {
        start.position = rounded(item->point);
        start.attached = true;
        start.anchor = anchor->id;
    } else if (surface)
        start.position = rounded(
            surface->point + (surface->normal.y > 0.7 ? Vec3{} : surface->normal * (2 * tile.doc.profile.body.radius)));
    else
        return onPlayFailed ? onPlayFailed("Point at the level first: the character is dropped at the cursor.")
                            : void();
    play({.start = start});
}

void Viewport::play(const Scenario& scenario) try {
    stopPlaying();
    m_session = std::make_unique<PlaySession>(m_bench.tile(), scenario);
    m_editCamera = camera;
    camera.pitch = -15;
    camera.yaw = yawBetween(kForward, m_session->status().facing);
    m_keys.clear();
    m_presses = {};
    m_cursor.reset();
    setFocus();
    setCursor(Qt::BlankCursor);
    wake();
    followCharacter();
    updateFeedback();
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
    updateFeedback();
}

// Rounded, so that a recording is short and reads back as it was played.
Input Viewport::playerInput() {
    const Vec3 stick = unit({axis(Qt::Key_D, Qt::Key_A), axis(Qt::Key_W, Qt::Key_S), 0});
    Input input = std::exchange(m_presses, {});
    input.move = rounded(camera.right() * stick.x + heading(camera.forward()) * stick.y, 1e3);
    input.climbRight = rounded(stick.x, 1e3);
    input.climbUp = rounded(stick.y, 1e3);
    input.look = rounded(camera.forward(), 20);
    input.crouch = m_keys.contains(Qt::Key_C);
    return input;
}

void Viewport::followCharacter() {
    constexpr double kBehind = 4.5;
    const Status& status = m_session->status();
    const Mannequin figure = m_session->mannequin();
    if (m_session->isPlayback()) camera.yaw += 0.03 * yawBetween(heading(camera.forward()), status.facing);
    camera.target = m_firstPerson ? figure.joints[Mannequin::kHead] : status.pose.position + up(0.6 * figure.height);
    const auto wall = m_session->collision().sweep({camera.target, camera.target, 0.12}, camera.forward() * -kBehind);
    camera.fieldOfView = m_firstPerson ? 85 : 65;
    camera.distance = m_firstPerson ? 0.01 : std::max(0.6, kBehind * (wall ? wall->fraction : 1));

    std::string text(nameOf(status.mode));
    if (status.clip) text += ": " + status.clip->name;
    if (status.anchor) text.append("  '").append(m_session->anchorId()) += "'";
    if (status.stamina < 1) text += "  stamina " + std::to_string(int(100 * status.stamina)) + "%";
    if (const auto& refusal = m_session->lastRefusal()) text += "\nlast refusal: " + describe(*refusal);
    text += m_session->isPlayback()
                ? "\nThe bot is playing. Esc returns."
                : "\nWASD move, Space jump, E grab, Q drop, Shift dash, C crouch, V view, Esc return";
    m_hud->setText(QString::fromStdString(text));
    m_hud->adjustSize();
    m_hud->move(8, 8);
    m_hud->show();
    update();
}

} // namespace piton
