// The parts of the main window that are no panels.
#pragma once

#include "authoring/editor/model/performer.hpp"
#include "authoring/render/camera.hpp"
#include "formats/system.hpp"

#include <QMainWindow>
#include <optional>

namespace piton {

/// Opens a list of all the menus' commands over the window, to be searched by typing.
void showCommandPalette(QMainWindow& window);

/// Gives the keys to the view whenever the pointer moves over it, unless a field is in the middle of being typed in.
void makeFocusFollowPointer(QWidget& view);

/// A level's last camera is its bookmark 0. They are kept in the user's settings, so a team's files stay free of them.
void storeBookmark(const Path& level, int number, const Camera& camera);
std::optional<Camera> storedBookmark(const Path& level, int number);
/// The character that was chosen last, and its clips.
void storeCharacter(const Performer& performer);
void recallCharacter(Performer& performer);

} // namespace piton
