// What the editor calls things, for a designer.
#pragma once

#include "formats/edits_file.hpp"
#include "runtime/document/graph_doc.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {

/// "4.2 m".
std::string shownMetres(double metres, double stepsPerMetre = 100);
/// "ledge, 4.2 m, hang and mantle". One that somebody has named starts with that name.
std::string readableName(const AnchorDoc& anchor);

/// By VolumeKind.
inline constexpr std::array kVolumeKindLabels{"No climbing", "Out of bounds", "Invisible wall", "Kills", "In bounds"};

/// For `climb.leapUp`: "Climbing", and "Leap up".
std::string groupLabelOf(const ProfileKey& key);
std::string labelOf(const ProfileKey& key);

} // namespace piton
