#include "authoring/bake/measures.hpp"

#include "runtime/rules/footing.hpp"

namespace piton {

std::vector<AnchorPoint> samplesOf(const Line& line, const Tuning& tuning) {
    std::vector<AnchorPoint> samples;
    for (const double along : placesToCheck(line.length(), tuning)) samples.push_back(line.at(along));
    return samples;
}

double measureHeight(const Env& env, Vec3 lip, Vec3 normal) {
    const auto ground =
        traceDown(env, lip + normal * env.standOff(), 0, env.tuning.body.handHeight + env.tuning.climb.maxDrop);
    return ground ? lip.y - ground->point.y : 0;
}

} // namespace piton
