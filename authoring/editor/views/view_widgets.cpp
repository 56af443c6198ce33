#include "authoring/editor/views/view_widgets.hpp"

#include "authoring/editor/views/theme.hpp"

#include <QtWidgets>

namespace piton {
namespace {

constexpr int kCubePixels = 92;
constexpr std::pair<Vec3, const char*> kCubeFaces[] = {{{0, 1, 0}, "Top"},   {{0, -1, 0}, "Below"},
                                                       {{0, 0, 1}, "Front"}, {{0, 0, -1}, "Back"},
                                                       {{1, 0, 0}, "Right"}, {{-1, 0, 0}, "Left"}};
/// The least cosine at which a face is wide enough to draw and click.
constexpr double kLeastFaceShown = 0.05;
constexpr int kLegendMargin = 6;
constexpr int kLegendSwatch = 16;

} // namespace

ViewCube::ViewCube(QWidget* parent) : QWidget(parent) {
    setObjectName("viewCube");
    setFixedSize(kCubePixels, kCubePixels);
    setCursor(Qt::PointingHandCursor);
    setToolTip("Click a face to look from that side. Orbit to get the perspective back.");
}

void ViewCube::follow(const Camera& camera) {
    if (camera.yaw != m_camera.yaw || camera.pitch != m_camera.pitch) update();
    m_camera = camera;
}

QPolygonF ViewCube::outlineOf(Vec3 side) const {
    constexpr double kHalfSide = 25; // Pixels.
    const Vec3 u = side.y == 0 ? kUp : kForward;
    const Vec3 v = cross(side, u);
    QPolygonF outline;
    for (const Vec3& corner : {side + u + v, side + u - v, side - u - v, side - u + v})
        outline << QRectF(rect()).center() +
                       QPointF(dot(corner, m_camera.right()), -dot(corner, m_camera.upwards())) * kHalfSide;
    return outline;
}

void ViewCube::paintEvent(QPaintEvent* /*event*/) {
    constexpr double kLeastFaceLabelled = 0.55;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    for (const auto& [side, label] : kCubeFaces) {
        const double facing = -dot(side, m_camera.forward());
        if (facing < kLeastFaceShown) continue;
        painter.setPen(QColor(30, 33, 38));
        painter.setBrush(toQColor(Colour{0.86, 0.88, 0.92} * (0.7 + 0.3 * facing)));
        painter.drawPolygon(outlineOf(side));
        if (facing > kLeastFaceLabelled) painter.drawText(outlineOf(side).boundingRect(), Qt::AlignCenter, label);
    }
}

void ViewCube::mousePressEvent(QMouseEvent* event) {
    for (const auto& [side, label] : kCubeFaces) {
        if (-dot(side, m_camera.forward()) < kLeastFaceShown ||
            !outlineOf(side).containsPoint(event->position(), Qt::OddEvenFill))
            continue;
        if (onPicked) onPicked(side);
        return;
    }
}

LegendBox::LegendBox(QWidget* parent) : QWidget(parent) {
    setObjectName("marks");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
}

void LegendBox::setEntries(std::vector<LegendEntry> entries) {
    m_entries = std::move(entries);
    int widest = 0;
    for (const LegendEntry& entry : m_entries)
        widest = std::max(widest, fontMetrics().horizontalAdvance(QString::fromStdString(entry.label)));
    resize(widest + kLegendSwatch + 3 * kLegendMargin,
           int(m_entries.size()) * fontMetrics().height() + 2 * kLegendMargin);
    setVisible(!m_entries.empty());
    update();
}

void LegendBox::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), QColor(20, 24, 30, 190));
    const int line = fontMetrics().height();
    int top = kLegendMargin;
    for (const LegendEntry& entry : m_entries) {
        painter.setPen(Qt::gray);
        painter.setBrush(toQColor(entry.colour));
        painter.drawRect(kLegendMargin, top + line / 4, kLegendSwatch, line / 2);
        painter.setPen(Qt::white);
        painter.drawText(kLegendSwatch + 2 * kLegendMargin, top + fontMetrics().ascent(),
                         QString::fromStdString(entry.label));
        top += line;
    }
}

} // namespace piton
