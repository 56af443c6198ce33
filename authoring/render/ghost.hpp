// A character as it would be at a place, with no play.
#pragma once
#include "authoring/render/figure.hpp"

namespace piton {

FigureMesh standingFigure(const Avatar& avatar, const Profile& profile, Vec3 feet, Vec3 facing);
FigureMesh hangingFigure(const Avatar& avatar, const Context& context, const AnchorType& type, const AnchorPoint& at);
/// Half way through the move.
FigureMesh crossingFigure(const Avatar& avatar, const Context& context, const Move& move);

} // namespace piton
