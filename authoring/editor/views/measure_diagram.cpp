#include "authoring/editor/views/measure_diagram.hpp"

#include "authoring/editor/model/naming.hpp"
#include "authoring/editor/views/theme.hpp"
#include "authoring/render/ghost.hpp"
#include "formats/key_help.hpp"
#include "formats/text.hpp"

#include <QtWidgets>

namespace piton {
namespace {

// Here X is the way that the character faces, and Y is up from its feet, in metres.

bool isNamedLike(const ProfileKey& key, const std::vector<std::string>& globs) {
    return matchesAny(globs, key.name);
}

bool isMeasuredHanging(const ProfileKey& key) {
    return isNamedLike(key, {"climb.*", "zip.*", "rope.*", "pose.*", "body.handHeight", "ledge.minDepth",
                             "ledge.fingerRoom", "ledge.minLength", "ledge.maxSlope", "climbOver.*", "air.reach"});
}

/// A speed is drawn as the way of one second. A setting that is no length, speed or angle has no line.
QLineF measureOf(const ProfileKey& key, const Tuning& t) {
    const double value = key.get(t);
    const std::string_view unit = helpOf(key).unit;
    const double front = t.body.radius + t.climb.wallGap;
    const bool isFromFeet = !isMeasuredHanging(key) || isNamedLike(key, {"body.handHeight", "climb.maxDrop"});
    const QPointF origin(front, isFromFeet ? 0 : t.body.handHeight);
    if (unit == "°") {
        const double degrees = isNamedLike(key, {"*Slope", "detect.*", "air.*"}) ? value : 90 - value;
        return {origin, origin + QPointF(cosDegrees(degrees), sinDegrees(degrees))};
    }
    if (unit != "m" && unit != "m/s") return {};
    if (isNamedLike(key, {"*Drop", "*Down", "*FallSpeed", "*CatchSpeed"})) return {origin, origin - QPointF(0, value)};
    if (isNamedLike(key, {"*Height", "*Up", "*Rise", "*Room", "*clearance", "*hopSpeed"}))
        return {origin, origin + QPointF(0, value)};
    if (isNamedLike(key, {"climb.wallGap"})) return {origin - QPointF(value, 0), origin};
    if (isNamedLike(key, {"body.radius", "*standOff", "*legReach", "detect.reach", "ground.*"}))
        return {0, t.body.height / 2, value, t.body.height / 2};
    if (isNamedLike(key, {"vault.maxDepth", "mantle.*epth"}))
        return {front, t.vault.maxHeight, front + value, t.vault.maxHeight};
    return {origin, origin + QPointF(value, 0)};
}

FigureMesh figureFor(const Workbench& bench, const ProfileKey& key) {
    const Profile& profile = bench.tile().doc.profile;
    if (!isMeasuredHanging(key)) return standingFigure(*bench.avatar(), profile, {}, {1, 0, 0});
    const Group nothing;
    const MeshWorld air(nothing);
    const Vec3 lip{profile.body.radius + profile.climb.wallGap, profile.body.handHeight, 0};
    return hangingFigure(*bench.avatar(), {air, profile}, *findType(profile, "ledge"),
                         {lip, {-1, 0, 0}, rightOf({-1, 0, 0})});
}

} // namespace

MeasureDiagram::MeasureDiagram(const Workbench& bench) : m_bench(bench) {
    setObjectName("measure");
    setFixedSize(130, 120);
}

void MeasureDiagram::showKey(const ProfileKey& key) {
    m_key = &key;
    update();
}

void MeasureDiagram::paintEvent(QPaintEvent* /*event*/) {
    if (!m_bench.document.isOpen()) return;
    const Profile& profile = m_bench.tile().doc.profile;
    const QLineF measure = measureOf(*m_key, profile);
    const QRectF body(-profile.body.radius, 0, 2 * profile.body.radius, profile.body.handHeight);
    const QRectF bounds = QPolygonF({body.topLeft(), body.bottomRight(), measure.p1(), measure.p2()}).boundingRect();
    constexpr double kFilled = 0.86; // Of the widget.
    const double scale = kFilled * std::min(width() / bounds.width(), height() / bounds.height());
    const auto onScreen = [&](QPointF point) {
        return QRectF(rect()).center() +
               QPointF(point.x() - bounds.center().x(), bounds.center().y() - point.y()) * scale;
    };
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setPen(palette().placeholderText().color());
    painter.drawLine(QLineF(0, onScreen({}).y(), width(), onScreen({}).y()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().placeholderText());
    for (const auto& [t, colour, finish] : figureFor(m_bench, *m_key))
        painter.drawPolygon(QPolygonF({onScreen({t.a.x, t.a.y}), onScreen({t.b.x, t.b.y}), onScreen({t.c.x, t.c.y})}));
    if (measure.isNull()) return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(255, 140, 0), 2));
    painter.drawLine(onScreen(measure.p1()), onScreen(measure.p2()));
    for (const QPointF& end : {measure.p1(), measure.p2()}) painter.drawEllipse(onScreen(end), 2, 2);
    painter.drawText(
        rect().adjusted(3, 1, -3, 0), Qt::AlignTop | Qt::AlignRight,
        QString::fromStdString(formatNumber(m_key->get(profile)) + " " + std::string(helpOf(*m_key).unit)));
}

} // namespace piton
