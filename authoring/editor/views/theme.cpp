#include "authoring/editor/views/theme.hpp"

#include <QtWidgets>

namespace piton {
namespace {

/// Each is drawn on a grid of 24 by 24, as strokes that are parted by semicolons. A stroke is the points of a line, or
/// "o" or "*" and then the centre and radius of a ring or a dot.
const QHash<QString, QString>& iconDrawings() {
    static const QHash<QString, QString> kDrawings{
        {"Select", "6 3 6 19 10 15 13 21 16 20 13 14 19 14 6 3"},
        {"Point", "* 12 12 2.5; o 12 12 8"},
        {"Segment", "5 17 19 7; * 5 17 2; * 19 7 2"},
        {"Spline", "3 17 5 11 8 8 11 10 13 14 16 16 19 13 21 7; * 3 17 1.5; * 12 12 1.5; * 21 7 1.5"},
        {"Edge", "3 20 3 10 15 10 15 20; 3 10 9 5 21 5 15 10; 21 5 21 15 15 20; 3 11 15 11"},
        {"Vault ledge", "10 21 10 13 14 13 14 21; 3 15 6 8 12 5 18 8 21 15; 17 14 21 15 22 11"},
        {"Mantle ledge", "10 21 10 12 22 12; 5 20 5 10 9 6 18 6; 15 3 18 6 15 9"},
        {"Split", "2 12 9 12; 15 12 22 12; 14 4 10 20"},
        {"Link", "2 19 9 19; 15 5 22 5; 6 15 15 9; 11 8 15 9 14 13"},
        {"Forbid link", "2 19 9 19; 15 5 22 5; 8 8 16 16; 16 8 8 16"},
        {"No-climb", "4 4 20 4 20 20 4 20 4 4; 4 20 20 4"},
        {"Out of bounds", "o 12 12 9; 7 12 17 12; 7 11 17 11"},
        {"In bounds", "4 7 13 3 21 9 18 20 6 19 4 7; * 12 12 2"},
        {"Invisible wall", "3 7 21 7 21 19 3 19 3 7; 3 13 21 13; 12 7 12 13; 8 13 8 19; 16 13 16 19"},
        {"Via point", "3 20 9 14; 15 10 21 4; o 12 12 3.5"},
        {"Start", "6 21 6 3 19 7 6 12"},
        {"Route", "* 4 19 2; 4 19 12 19 12 6 17 6; o 19.5 6 2.5"},
        {"Ruler", "2 8 22 8 22 16 2 16 2 8; 7 8 7 12; 12 8 12 13; 17 8 17 12"},
        {"Section box", "6 2 6 18 22 18; 2 6 18 6 18 22"},
        {"Play here", "7 4 19 12 7 20 7 4"},
        {"Open", "3 19 3 5 9 5 11 8 20 8 20 11; 3 19 6 11 22 11 19 19 3 19"},
        {"Save", "4 4 17 4 20 7 20 20 4 20 4 4; 8 4 8 9 15 9; 8 20 8 14 16 14 16 20"},
        {"Undo", "8 4 4 9 8 14; 4 9 15 9 19 12 19 16 15 19 10 19"},
        {"Redo", "16 4 20 9 16 14; 20 9 9 9 5 12 5 16 9 19 14 19"},
        {"Find a command", "o 10 10 6; 15 15 21 21"},
        {"Check everything", "4 13 9 19 20 5"},
        {"shown", "2 12 7 7 12 6 17 7 22 12 17 17 12 18 7 17 2 12; * 12 12 2"},
        {"hidden", "3 11 8 15 16 15 21 11; 7 15 5 18; 12 16 12 19; 17 15 19 18"},
        {"locked", "6 11 18 11 18 21 6 21 6 11; 8 11 8 6 10 4 14 4 16 6 16 11"},
        {"unlocked", "* 12 12 0.7"},
        {"remove", "7 7 17 17; 17 7 7 17"}};
    return kDrawings;
}

void paintIconStroke(QPainter& painter, QStringList words, const QColor& colour) {
    const QString kind = words.first() == "o" || words.first() == "*" ? words.takeFirst() : QString();
    QPolygonF points;
    for (qsizetype i = 0; i + 1 < words.size(); i += 2) points << QPointF(words[i].toDouble(), words[i + 1].toDouble());
    painter.setBrush(kind == "*" ? QBrush(colour) : QBrush());
    if (kind.isEmpty())
        painter.drawPolyline(points);
    else
        painter.drawEllipse(points.first(), words.last().toDouble(), words.last().toDouble());
}

class DrawnIcon final : public QIconEngine {
public:
    explicit DrawnIcon(QString drawing) : m_drawing(std::move(drawing)) {}
    QIconEngine* clone() const override { return new DrawnIcon(m_drawing); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        constexpr double kGrid = 24;
        const QColor colour = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::Text);
        const double side = std::min(rect.width(), rect.height());
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(QRectF(rect).center() - QPointF(side, side) / 2);
        painter->scale(side / kGrid, side / kGrid);
        painter->setPen(QPen(colour, 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        for (const QString& stroke : m_drawing.split(';'))
            paintIconStroke(*painter, stroke.split(' ', Qt::SkipEmptyParts), colour);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixels(size);
        pixels.fill(Qt::transparent);
        QPainter painter(&pixels);
        paint(&painter, pixels.rect(), mode, state);
        return pixels;
    }

private:
    QString m_drawing;
};

} // namespace

void applyTheme(bool isDark) {
    if (QApplication::style()->name() != "fusion") QApplication::setStyle("Fusion");
    QPalette palette = isDark ? QPalette(QColor(0x3b, 0x3f, 0x46), QColor(0x2b, 0x2e, 0x33))
                              : QPalette(QColor(0xe8, 0xe8, 0xea), QColor(0xf0, 0xf0, 0xf2));
    const QColor text = isDark ? QColor(0xe4, 0xe6, 0xea) : QColor(0x1c, 0x1e, 0x22);
    const QColor faint = isDark ? QColor(0x8a, 0x8f, 0x98) : QColor(0x80, 0x84, 0x8c);
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, faint);
    }
    palette.setColor(QPalette::PlaceholderText, faint);
    palette.setColor(QPalette::Base, isDark ? QColor(0x1f, 0x21, 0x25) : QColor(Qt::white));
    palette.setColor(QPalette::Highlight, QColor(0x2f, 0x74, 0xc8));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    QApplication::setPalette(palette);
}

bool isThemeDark() {
    return QApplication::palette().window().color().lightnessF() < 0.5;
}

QIcon iconNamed(const QString& name) {
    return iconDrawings().contains(name) ? QIcon(new DrawnIcon(iconDrawings()[name])) : QIcon();
}

} // namespace piton
