// The window's colours and icons.
#pragma once

#include "authoring/render/sketch.hpp"

#include <QIcon>

namespace piton {

void applyTheme(bool isDark);
bool isThemeDark();

/// Drawn in the theme's text colour at any size. A name that has no drawing gives an empty icon.
QIcon iconNamed(const QString& name);

inline QColor toQColor(Colour colour) {
    return QColor::fromRgbF(float(saturate(colour.x)), float(saturate(colour.y)), float(saturate(colour.z)));
}

} // namespace piton
