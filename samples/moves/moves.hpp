#pragma once
#include <piton/own_moves.hpp>

namespace cove {

const piton::OwnMove& swim();
const piton::OwnMove& grapple();

} // namespace cove
