// The mouse and the keys.
#include "authoring/editor/views/viewport.hpp"

#include <QKeyEvent>

namespace piton {
namespace {

constexpr double kDegreesPerPixel = 0.3, kZoomPerNotch = 0.82;

bool isMovementKey(int key) {
    return key == Qt::Key_W || key == Qt::Key_A || key == Qt::Key_S || key == Qt::Key_D || key == Qt::Key_Q ||
           key == Qt::Key_E;
}

} // namespace

Pointer Viewport::pointer() const {
    const QPointF at = m_cursor.value_or(QPointF(-1e5, -1e5));
    return {camera, at.x(), at.y(), m_modifiers.testFlag(Qt::ShiftModifier), m_modifiers.testFlag(Qt::ControlModifier)};
}

void Viewport::track(const QMouseEvent& event) {
    m_cursor = event.position();
    m_modifiers = event.modifiers();
}

void Viewport::wake() {
    if (!m_ticker.isActive()) {
        m_sinceTick.start();
        m_ticker.start(15);
    }
}

void Viewport::pivotOnWhatIsAhead() {
    const auto ahead = m_bench.document.isOpen() ? pickSurface(*m_bench.tile().terrain, m_bench.view,
                                                               {camera, camera.width / 2, camera.height / 2})
                                                 : std::nullopt;
    if (ahead) {
        camera.distance = distance(camera.eye(), ahead->point);
        camera.target = ahead->point;
    }
}

void Viewport::steerCamera(QPointF moved, Qt::MouseButtons buttons, Qt::KeyboardModifiers modifiers) {
    if (!m_session && (buttons.testFlag(Qt::MiddleButton) || modifiers.testFlag(Qt::ShiftModifier)))
        return void(camera.target += (camera.upwards() * moved.y() - camera.right() * moved.x()) *
                                     (camera.distance / camera.focalLength()));
    const Vec3 eye = camera.eye();
    camera.yaw -= moved.x() * kDegreesPerPixel;
    camera.pitch = std::clamp(camera.pitch - moved.y() * kDegreesPerPixel, -89.0, 89.0);
    // In flight it looks about, rather than orbiting.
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
    if (m_session) return void(m_presses.grab = event->button() == Qt::LeftButton);
    if (event->button() != Qt::LeftButton || event->modifiers().testFlag(Qt::AltModifier)) return pivotOnWhatIsAhead();
    // Edits are made on the level at rest, so this click only takes it there.
    if (m_clock != 0) {
        setClock(0);
        return onClockReset ? onClockReset() : void();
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
    if (m_session && !rect().adjusted(width() / 4, height() / 4, -width() / 4, -height() / 4).contains(event->pos())) {
        m_cursor.reset();
        QCursor::setPos(mapToGlobal(rect().center()));
    }
    steers ? (m_tip->hide(), update()) : updateFeedback();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    track(*event);
    if (event->button() == Qt::LeftButton && !m_session && m_bench.document.isOpen()) m_tool->release(pointer());
    updateFeedback();
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
    track(*event);
    if (event->button() != Qt::LeftButton || m_session || !m_bench.document.isOpen()) return mousePressEvent(event);
    m_tool->doubleClick(pointer());
    updateFeedback();
}

void Viewport::wheelEvent(QWheelEvent* event) {
    if (m_session || !m_bench.document.isOpen()) return;
    m_cursor = event->position();
    // About the point under the cursor, which so stays where it is.
    const auto under = pickSurface(*m_bench.tile().terrain, m_bench.view, pointer());
    const double scale = std::max(std::pow(kZoomPerNotch, event->angleDelta().y() / 120.0), 0.2 / camera.distance);
    camera.target = mix(under ? under->point : camera.target, camera.target, scale);
    camera.distance *= scale;
    updateFeedback();
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    m_modifiers = event->modifiers();
    if (event->isAutoRepeat() || !m_bench.document.isOpen()) return;
    if (m_session) {
        m_keys.insert(key);
        m_presses.jump |= key == Qt::Key_Space;
        m_presses.grab |= key == Qt::Key_E;
        m_presses.drop |= key == Qt::Key_Q;
        m_presses.dash |= key == Qt::Key_Shift;
        m_firstPerson ^= key == Qt::Key_V;
        if (key == Qt::Key_V) camera.pitch = m_firstPerson && m_session->status().mode == Mode::Anchor ? 35 : -15;
        return key == Qt::Key_Escape ? stopPlaying() : void();
    }
    if (isMovementKey(key) && !event->modifiers().testFlag(Qt::ControlModifier)) {
        m_keys.insert(key);
        wake();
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
        return followCharacter();
    }
    if (m_keys.empty()) {
        m_ticker.stop();
        return updateFeedback();
    }
    const double speed = std::clamp(camera.distance / 2, 4.0, 60.0) * (m_modifiers.testFlag(Qt::ShiftModifier) ? 3 : 1);
    camera.target += (camera.forward() * axis(Qt::Key_W, Qt::Key_S) + camera.right() * axis(Qt::Key_D, Qt::Key_A) +
                      up(axis(Qt::Key_E, Qt::Key_Q))) *
                     (speed * std::min(seconds, 0.1));
    update();
}

} // namespace piton
