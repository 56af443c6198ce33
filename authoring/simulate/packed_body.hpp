// A body's pose as a short text, so that a trace can be drawn without being animated again.
#pragma once
#include "piton/avatar.hpp"

namespace piton {

/// Only its hips and rotations are kept: to about 2 mm, and a twentieth of a degree.
std::string packBody(const Animation::Frame& frame);
std::optional<Animation::Frame> unpackBody(std::string_view text);

} // namespace piton
