// The small widgets that float over the 3D view.
#pragma once

#include "authoring/editor/model/reach.hpp"
#include "authoring/render/camera.hpp"

#include <QWidget>

namespace piton {

/// Shows which way the camera looks. A click on a face asks for the view from that side.
class ViewCube : public QWidget {
public:
    explicit ViewCube(QWidget* parent);
    void follow(const Camera& camera);
    /// `side` is the face's outward direction.
    std::function<void(Vec3 side)> onPicked;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    QPolygonF outlineOf(Vec3 side) const;
    Camera m_camera;
};

/// Explains the marks that are in the level, and the paint on its floors.
class LegendBox : public QWidget {
public:
    explicit LegendBox(QWidget* parent);
    void setEntries(std::vector<LegendEntry> entries);
    const std::vector<LegendEntry>& entries() const { return m_entries; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<LegendEntry> m_entries;
};

} // namespace piton
