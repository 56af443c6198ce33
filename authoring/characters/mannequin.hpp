#pragma once
#include "piton/avatar.hpp"

namespace piton {

/// Piton's own character: an adult of 1.8 m, with every bone but the eyes and the jaw, and no animations.
const Avatar& mannequin();

} // namespace piton
