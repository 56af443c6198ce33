// The 3D view: it draws the document, steers the camera, and hands the pointer to a tool or the keys to a character.
#pragma once
#include "authoring/editor/draw/renderer.hpp"
#include "authoring/editor/model/play_session.hpp"
#include "authoring/editor/views/overlay.hpp"
#include "authoring/editor/views/view_widgets.hpp"

#include <QElapsedTimer>
#include <QLabel>
#include <QOpenGLWidget>

namespace piton {

QSurfaceFormat viewportFormat();
/// Why there can be no viewport here, or empty.
QString whyNoOpenGl();

class Viewport : public QOpenGLWidget {
public:
    explicit Viewport(Workbench& bench);
    ~Viewport() override;

    Camera camera;
    Annotations notes;
    /// Call after a change to the view's options or to `notes`.
    void refresh();
    void frame(const Box& box);
    /// An orthographic view from that side. Orbiting ends it.
    void lookFromSide(Vec3 side);
    void setOrthographic(bool isOrthographic);
    /// Takes the camera's place and direction, and keeps the view's size.
    void jumpTo(const Camera& place);
    /// Nothing while the cursor is not over the view.
    std::optional<Pointer> cursor() const { return m_cursor ? std::optional(pointer()) : std::nullopt; }
    /// Off, every frame has full quality, however long it takes.
    bool allowsDrafts = true;
    bool showsHud = true;
    std::size_t trianglesDrawn() const { return m_renderer ? m_renderer->trianglesDrawn() : 0; }
    void setTool(ToolKind kind);
    Tool& tool() { return *m_tool; }
    /// Sets the time of the bodies' animations. A click with a tool resets it to 0, and calls `onClockReset`.
    void setClock(double seconds);
    std::function<void()> onClockReset;

    /// Starts playing on the anchor or ground under the cursor. With no cursor, it uses the middle of the view.
    void playHere();
    void play(const Scenario& scenario);
    void stopPlaying();
    const PlaySession* session() const { return m_session.get(); }
    const std::optional<Scenario>& lastRun() const { return m_lastRun; }
    std::function<void(const QString&)> onPlayFailed;
    /// Advances the flying camera, or the character, by `seconds`. A timer calls it.
    void advance(double seconds);
    /// Stops that timer, for a caller that advances it at a pace of its own.
    void stopTicking() { m_ticker.stop(); }

protected:
    void initializeGL() override;
    void resizeGL(int width, int height) override;
    void paintGL() override;
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    // viewport_input.cpp
    Pointer pointer() const;
    void track(const QMouseEvent& event);
    void steerCamera(QPointF moved, Qt::MouseButtons buttons, Qt::KeyboardModifiers modifiers);
    void pivotOnWhatIsAhead();
    double axis(int positive, int negative) const {
        return double(m_keys.contains(positive)) - double(m_keys.contains(negative));
    }
    void startTicking();
    void pressKeyWhilePlaying(int key);
    // viewport_play.cpp
    Input playerInput();
    void followCharacter();
    void updateHud();
    // viewport.cpp
    void updateFeedback();
    Frame frameNow() const;
    LevelShot shotNow() const;
    void placeFloatingWidgets();
    /// Frames are drafts, where that is needed, until a moment after the last call.
    void keepMoving();

    Workbench& m_bench;
    std::unique_ptr<Tool> m_tool;
    std::unique_ptr<Renderer> m_renderer;
    std::shared_ptr<const Groundwork> m_uploaded;
    bool m_sketchIsStale = true;
    QTimer m_moving;
    ViewCube* m_cube;
    LegendBox* m_legend;
    Feedback m_feedback;
    QLabel *m_tip, *m_hud;

    std::optional<QPointF> m_cursor;
    Qt::KeyboardModifiers m_modifiers;
    std::set<int> m_keys;
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;

    std::unique_ptr<PlaySession> m_session;
    std::optional<Scenario> m_lastRun;
    Camera m_editCamera; ///< Restored when play stops.
    Input m_presses;     ///< Buttons pressed since the last tick.
    bool m_firstPerson = false;
};

} // namespace piton
