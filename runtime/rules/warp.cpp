#include "runtime/rules/warp.hpp"

#include "runtime/profile/traits.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

/// A clip's axes (X right, Y up, -Z forward) in the world.
Vec3 fromClipAxes(const Vec3& v, const Vec3& forward) {
    return rightOf(-forward) * v.x + up(v.y) - forward * v.z;
}

Vec3 unwarped(const Move& move, const Clip& clip, double time) {
    const Vec3 root = keyAt(clip, time).root - keyAt(clip, move.clipBegin).root;
    return move.start + fromClipAxes(root, getsOverLip(move.kind) ? headingOf(move) : move.startFacing);
}

/// How much of a stretch has passed. One of no length never does.
double shareOf(double time, double begin, double end) {
    return end > begin ? saturate((time - begin) / (end - begin)) : 0;
}

} // namespace

CurveKey keyAt(const Clip& clip, double time) {
    const auto next = std::partition_point(clip.curve.begin() + 1, clip.curve.end() - 1,
                                           [&](const CurveKey& key) { return key.time < time; });
    const CurveKey& a = next[-1];
    const CurveKey& b = *next;
    const double share = shareOf(time, a.time, b.time);
    return {time, mix(a.root, b.root, share) - clip.curve.front().root,
            mix(a.yaw, b.yaw, share) - clip.curve.front().yaw};
}

// Each window spreads over its time the offset by which the curve would miss its target. If time is left after the last
// one, it is used to end on the landing.
Vec3 bendAt(const Move& move, const Clip& clip, double time) {
    Vec3 bend;
    double since = move.clipBegin;
    const auto bendBy = [&](double begin, double end, const Vec3& miss) {
        begin = std::max(begin, move.clipBegin);
        // A run-in stays on the ground.
        const double rise = mix(bend.y, miss.y, shareOf(time, std::max<double>(begin, move.run.takeOff), end));
        bend = atHeight(mix(bend, miss, shareOf(time, begin, end)), rise);
        since = std::max(since, end);
    };
    for (const WarpWindow& window : clip.windows) {
        // A run-out keeps its shape, so the last bend is over by the touch-down, wherever the clip would have it.
        if (runsThrough(move) && (window.target == WarpTarget::Landing || window.end >= move.clipEnd)) continue;
        const Vec3 target = window.target == WarpTarget::Ledge ? move.ledgeTarget : move.landing;
        bendBy(window.begin, window.end,
               target + fromClipAxes(window.offset, headingOf(move)) - unwarped(move, clip, window.end));
    }
    const double settled = std::min<double>(move.run.touchDown, move.clipEnd);
    bendBy(since, since < settled ? settled : move.clipEnd, move.landing - unwarped(move, clip, move.clipEnd));
    return bend;
}

Vec3 warped(const Move& move, const Clip& clip, double time) {
    const Vec3 root = unwarped(move, clip, time) + bendAt(move, clip, time);
    // Bent down for a low obstacle, a run-through clip could dip into the ground just after its take-off.
    return runsThrough(move) ? atHeight(root, std::max(root.y, std::min(move.start.y, move.landing.y))) : root;
}

double turnOf(const Move& move, const Clip& clip, double time) {
    return clip.curve.empty() ? 0 : keyAt(clip, time).yaw - keyAt(clip, move.clipBegin).yaw;
}

} // namespace piton
