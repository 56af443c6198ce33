#include "common.hpp"

namespace piton {

std::array<const OwnMove*, 5> abilities() {
    return {&ability::doubleJump(), &ability::airDash(), &ability::wallRun(), &ability::glide(), &ability::slide()};
}

std::string_view addAbilities(MoveSet& moves) {
    for (const OwnMove* move : abilities())
        if (const std::string_view fault = moves.add(*move); !fault.empty()) return fault;
    return {};
}

} // namespace piton
