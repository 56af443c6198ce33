#include "authoring/editor/views/route_chart.hpp"

#include <QPainter>

namespace piton {

QColor colourOfDifficulty(double difficulty) {
    if (difficulty >= kAtTheLimit) return {213, 94, 0};
    return difficulty >= kDemanding ? QColor(230, 185, 0) : QColor(0, 158, 115);
}

void RouteChart::present(std::vector<WayStep> steps, Rating rating) {
    m_steps = std::move(steps);
    m_rating = std::move(rating);
    mark(-1);
}

void RouteChart::mark(int step) {
    m_marked = step;
    update();
}

void RouteChart::paintEvent(QPaintEvent* /*event*/) {
    constexpr double kThinnestBar = 3; // Pixels.
    if (m_steps.empty()) return;
    Box all;
    for (const WayStep& step : m_steps) all.add(Box::between(step.points.front(), step.points.back()));
    const int line = fontMetrics().height();
    const QString top = QString("%1 m").arg(all.size().y, 0, 'f', 1);
    const QRectF plot = QRectF(rect()).adjusted(fontMetrics().horizontalAdvance(top) + 6, 4, -4, -line - 2);
    const auto yOf = [&](const Vec3& feet) {
        return plot.bottom() - plot.height() * (feet.y - all.low.y) / std::max(1.0, all.size().y);
    };
    QPainter painter(this);
    for (std::size_t i = 0; i < m_steps.size(); ++i) {
        const Effort& effort = m_rating.efforts[i];
        const double from = yOf(m_steps[i].points.front());
        const double to = yOf(m_steps[i].points.back());
        const double height = std::max(kThinnestBar, std::abs(to - from) - 1);
        const QRectF bar(plot.left(), (from + to - height) / 2, plot.width() * effort.difficulty, height);
        painter.fillRect(bar, int(i) == m_marked ? palette().text().color() : colourOfDifficulty(effort.difficulty));
        painter.setPen(QPen(palette().text().color(), 1, Qt::DotLine));
        if (effort.isRest) painter.drawLine(QLineF(plot.left(), to, plot.right(), to));
    }
    painter.setPen(palette().text().color());
    painter.drawPolyline(QPolygonF({plot.topLeft(), plot.bottomLeft(), plot.bottomRight()}));
    painter.drawText(QPointF(0, plot.top() + fontMetrics().ascent()), top);
    painter.drawText(QPointF(0, plot.bottom()), "0 m");
    const QRectF below(plot.left(), plot.bottom(), plot.width(), line + 2);
    painter.drawText(below, Qt::AlignLeft | Qt::AlignBottom, "easy");
    painter.drawText(below, Qt::AlignRight | Qt::AlignBottom, "at the limit");
}

} // namespace piton
