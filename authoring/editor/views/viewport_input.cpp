// The mouse and the keys.
#include "authoring/editor/views/viewport.hpp"

#include <QKeyEvent>

namespace piton {
namespace {

/// A drag across a 1200-pixel view is one full turn.
constexpr double kDegreesPerPixel = 0.3;
/// About twelve notches of the wheel zoom in ten times.
constexpr double kZoomPerNotch = 0.82;
/// Short of straight up or down, where the camera would have no heading.
constexpr double kSteepestPitch = 89;

bool isMovementKey(int key) {
    return key == Qt::Key_W || key == Qt::Key_A || key == Qt::Key_S || key == Qt::Key_D || key == Qt::Key_Q ||
           key == Qt::Key_E;
}

} // namespace

Pointer Viewport::pointer() const {
    constexpr QPointF kFarOffScreen(-1e5, -1e5); // Where nothing can be picked.
    const QPointF at = m_cursor.value_or(kFarOffScreen);
    return {camera, at.x(), at.y(), m_modifiers.testFlag(Qt::ShiftModifier), m_modifiers.testFlag(Qt::ControlModifier)};
}

void Viewport::track(const QMouseEvent& event) {
    m_cursor = event.position();
    m_modifiers = event.modifiers();
}

void Viewport::startTicking() {
    if (!m_ticker.isActive()) {
        m_sinceTick.start();
        m_ticker.start(15);
    }
}

void Viewport::pivotOnWhatIsAhead() {
    if (camera.isOrthographic()) return;
    const auto ahead = m_bench.surfaceAt({camera, camera.width / 2, camera.height / 2});
    if (ahead) {
        camera.distance = distance(camera.eye(), ahead->point);
        camera.target = ahead->point;
    }
}

void Viewport::steerCamera(QPointF moved, Qt::MouseButtons buttons, Qt::KeyboardModifiers modifiers) {
    if (!m_session && (buttons.testFlag(Qt::MiddleButton) || modifiers.testFlag(Qt::ShiftModifier))) {
        camera.target +=
            (camera.upwards() * moved.y() - camera.right() * moved.x()) * (camera.distance / camera.focalLength());
        return;
    }
    camera.orthographicDepth = 0;
    const Vec3 eye = camera.eye();
    camera.yaw -= moved.x() * kDegreesPerPixel;
    camera.pitch = std::clamp(camera.pitch - moved.y() * kDegreesPerPixel, -kSteepestPitch, kSteepestPitch);
    // While flying, the camera turns about the eye instead of orbiting the target.
    if (!m_session && !m_keys.empty()) camera.target += eye - camera.eye();
}

bool Viewport::event(QEvent* event) {
    if (event->type() == QEvent::FocusOut) m_keys.clear();
    if (event->type() == QEvent::Leave && !m_session) {
        m_cursor.reset();
        updateFeedback();
    }
    // While playing, the keys are the character's and not the menus'.
    const auto* key = event->type() == QEvent::ShortcutOverride && m_session ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key && !key->modifiers().testFlag(Qt::ControlModifier) && key->key() != Qt::Key_F5) {
        event->accept();
        return true;
    }
    return QOpenGLWidget::event(event);
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    track(*event);
    if (!m_bench.document.isOpen()) return;
    if (m_session) {
        m_presses.grab = event->button() == Qt::LeftButton;
        return;
    }
    if (event->button() != Qt::LeftButton || event->modifiers().testFlag(Qt::AltModifier)) {
        pivotOnWhatIsAhead();
        return;
    }
    // Edits are made on the level at rest, so this click only rewinds the animations.
    if (m_bench.view.clock != 0) {
        setClock(0);
        if (onClockReset) onClockReset();
        return;
    }
    m_tool->press(pointer());
    updateFeedback();
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = event->position() - m_cursor.value_or(event->position());
    track(*event);
    const bool isLeft = event->buttons().testFlag(Qt::LeftButton);
    const bool steers = event->buttons() != Qt::NoButton && (!isLeft || event->modifiers().testFlag(Qt::AltModifier));
    if (m_session || steers)
        steerCamera(moved, event->buttons(), event->modifiers());
    else if (isLeft && m_bench.document.isOpen())
        m_tool->drag(pointer());
    // The section tool changes the picture at every move.
    if (isLeft && m_bench.view.section) keepMoving();
    // Mouse look: the hidden cursor is put back in the middle before it can leave the view.
    if (m_session && !rect().adjusted(width() / 4, height() / 4, -width() / 4, -height() / 4).contains(event->pos())) {
        m_cursor.reset();
        QCursor::setPos(mapToGlobal(rect().center()));
    }
    if (steers) {
        m_tip->hide();
        keepMoving();
    } else {
        updateFeedback();
    }
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    track(*event);
    if (event->button() == Qt::LeftButton && !m_session && m_bench.document.isOpen()) m_tool->release(pointer());
    updateFeedback();
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
    track(*event);
    if (event->button() != Qt::LeftButton || m_session || !m_bench.document.isOpen()) {
        mousePressEvent(event);
        return;
    }
    m_tool->doubleClick(pointer());
    updateFeedback();
}

void Viewport::wheelEvent(QWheelEvent* event) {
    if (m_session || !m_bench.document.isOpen()) return;
    m_cursor = event->position();
    constexpr double kWheelUnitsPerNotch = 120; // Qt counts eighths of a degree.
    constexpr double kClosestZoom = 0.2;        // Metres: clear of the near plane.
    // It zooms towards the point under the cursor, so that this point stays still on screen.
    const auto under = m_bench.surfaceAt(pointer());
    const double scale = std::max(std::pow(kZoomPerNotch, event->angleDelta().y() / kWheelUnitsPerNotch),
                                  kClosestZoom / camera.distance);
    camera.target = mix(under ? under->point : camera.target, camera.target, scale);
    camera.distance *= scale;
    keepMoving();
    updateFeedback();
}

void Viewport::pressKeyWhilePlaying(int key) {
    m_keys.insert(key);
    m_presses.jump |= key == Qt::Key_Space;
    m_presses.grab |= key == Qt::Key_E;
    m_presses.drop |= key == Qt::Key_Q;
    m_presses.dash |= key == Qt::Key_Shift;
    if (key == Qt::Key_V) {
        m_firstPerson = !m_firstPerson;
        m_session->setFirstPerson(m_firstPerson);
        // On an anchor, the first-person view looks up at the hands.
        camera.pitch = m_firstPerson && m_session->status().mode == Mode::Anchor ? 35 : -15;
    }
    if (key == Qt::Key_Escape) stopPlaying();
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    m_modifiers = event->modifiers();
    if (event->isAutoRepeat() || !m_bench.document.isOpen()) return;
    if (m_session) {
        pressKeyWhilePlaying(key);
        return;
    }
    if (isMovementKey(key) && !event->modifiers().testFlag(Qt::ControlModifier)) {
        m_keys.insert(key);
        startTicking();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter)
        m_tool->confirm();
    else if (key != Qt::Key_Escape)
        QOpenGLWidget::keyPressEvent(event);
    else if (!m_tool->cancel())
        m_bench.document.select({});
    updateFeedback();
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
    m_modifiers = event->modifiers();
    if (!event->isAutoRepeat()) m_keys.erase(event->key());
}

void Viewport::advance(double seconds) {
    if (m_session) {
        m_session->advance(seconds, playerInput());
        followCharacter();
        return;
    }
    if (m_keys.empty()) {
        m_ticker.stop();
        updateFeedback();
        return;
    }
    // Metres a second. The camera flies faster when it is zoomed out.
    constexpr double kSlowestFlight = 4;
    constexpr double kFastestFlight = 60;
    constexpr double kLongestFlightTick = 0.1; // Seconds, so that a stall does not make the camera jump.
    const double speed = std::clamp(camera.distance / 2, kSlowestFlight, kFastestFlight) *
                         (m_modifiers.testFlag(Qt::ShiftModifier) ? 3 : 1);
    const Vec3 ahead = camera.isOrthographic() ? camera.upwards() : camera.forward();
    camera.target += (ahead * axis(Qt::Key_W, Qt::Key_S) + camera.right() * axis(Qt::Key_D, Qt::Key_A) +
                      up(axis(Qt::Key_E, Qt::Key_Q))) *
                     (speed * std::min(seconds, kLongestFlightTick));
    keepMoving();
}

} // namespace piton
