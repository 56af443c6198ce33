// Pictures of the editor, taken with no user: for docs, and for looking at a level from a script.
#pragma once

#include "authoring/editor/views/main_window.hpp"

namespace piton {

struct PictureOrder {
    QString screenshot;                        ///< A picture of the whole window.
    std::optional<std::pair<Vec3, Vec3>> look; ///< The eye, and what it looks at.
    std::optional<Scenario> scenario;
    QString framesFolder; ///< Gets numbered pictures of the view, while the scenario plays.
};

/// Takes them once a level has opened, and then calls `onDone` with what went wrong, or with an empty text.
void takePictures(MainWindow& window, const PictureOrder& order, const std::function<void(const QString&)>& onDone);

} // namespace piton
