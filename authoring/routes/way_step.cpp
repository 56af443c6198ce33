#include "authoring/routes/way_step.hpp"

namespace piton {

JsonObject toJson(const WayStep& step) {
    constexpr double kMillimetresPerMetre = 1e3;
    return JsonObject()
        .add("move", step.move)
        .addAny("anchor", step.anchor)
        .add("to", rounded(step.to, kMillimetresPerMetre))
        .addAny("clock", step.clock);
}

} // namespace piton
