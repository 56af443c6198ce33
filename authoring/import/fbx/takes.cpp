// An FBX's animations, from its curves.
#include "authoring/import/fbx/parts.hpp"
#include "authoring/import/fbx/pivots.hpp"

#include <set>
#include <utility>

namespace piton {
namespace {

constexpr std::array kAxes{&Vec3::x, &Vec3::y, &Vec3::z};
constexpr std::array<std::string_view, 3> kCurveNames{"d|X", "d|Y", "d|Z"};

struct Keys {
    std::vector<double> ticks, values;

    static Keys of(const FbxRecord& curve) {
        Keys keys{curve.child("KeyTime").array(), curve.child("KeyValueFloat").array()};
        const auto isNumber = [](double value) { return std::isfinite(value); };
        if (!std::ranges::all_of(keys.ticks, isNumber) || !std::ranges::is_sorted(keys.ticks)) return {};
        keys.ticks.resize(std::min(keys.ticks.size(), keys.values.size()));
        return keys;
    }

    double at(double tick) const {
        const auto next = std::size_t(std::upper_bound(ticks.begin(), ticks.end(), tick) - ticks.begin());
        if (next == 0 || next == ticks.size()) return values[next == 0 ? 0 : next - 1];
        return mix(values[next - 1], values[next], (tick - ticks[next - 1]) / (ticks[next] - ticks[next - 1]));
    }
};

/// One of a model's properties in one take.
struct KeyChannel {
    Vec3 still;                 ///< For the axes that have no keys.
    std::array<Keys, 3> axes{}; ///< X, Y and Z.
    bool isSet = false;

    Vec3 at(double tick) const {
        Vec3 value = still;
        for (std::size_t i = 0; i < axes.size(); ++i)
            if (!axes[i].ticks.empty()) value.*kAxes[i] = axes[i].at(tick);
        return value;
    }
};

/// A model in one take. Its channels are in the order of kFbxChannels.
class AnimatedModel {
public:
    AnimatedModel(const FbxObjects& objects, const FbxRecord& model) : m_objects(objects), m_pivots(objects, model) {
        for (std::size_t i = 0; i < kFbxChannels.size(); ++i) m_channels[i].still = m_pivots.still[i];
    }

    /// Of several layers that animate a property, the first counts.
    void add(const FbxRecord& curveNode, std::size_t property) {
        KeyChannel& channel = m_channels[property];
        if (std::exchange(channel.isSet, true)) return;
        for (std::size_t i = 0; i < kCurveNames.size(); ++i)
            for (const FbxRecord* curve : m_objects.partsOf(&curveNode, "AnimationCurve", kCurveNames[i])) {
                channel.axes[i] = Keys::of(*curve);
                ticks.insert(channel.axes[i].ticks.begin(), channel.axes[i].ticks.end());
            }
    }

    /// Has no keys where the model has none. Time counts from the tick `start`, and keys after `stop` are left out.
    Motion motion(double start, double stop) const {
        Motion motion{.before = m_pivots.before, .after = m_pivots.after};
        std::optional<double> last;
        for (const double key : ticks) {
            const double tick = std::clamp(key, start, stop);
            if (tick == last) continue;
            const int pieces = last ? piecesBetween(*last, tick) : 1;
            for (int piece = 1; piece <= pieces; ++piece)
                addKey(motion, mix(last.value_or(tick), tick, double(piece) / pieces), start);
            last = tick;
        }
        return motion;
    }

    std::set<double> ticks; ///< Of all its keys.

private:
    /// A turn between two keys is cut up, since a quaternion would take the short way and a pivot a straight line.
    int piecesBetween(double from, double to) const {
        constexpr double kDegreesToAPiece = 2;
        constexpr double kMostPieces = 3600;
        const double degrees = distance(m_channels[1].at(from), m_channels[1].at(to));
        // Between the frames of a baked animation, an angle may jump by a whole turn that is not meant.
        if (to - from < kBakedKeySeconds * kFbxTicksPerSecond || !(degrees > kDegreesToAPiece)) return 1;
        return int(std::min(std::ceil(degrees / kDegreesToAPiece), kMostPieces));
    }

    void addKey(Motion& motion, double tick, double start) const {
        const Vec3 scale = m_channels[2].at(tick);
        const Transform place = m_pivots.placeIn({m_channels[0].at(tick), m_channels[1].at(tick), scale});
        if (!isFinite(place.position + scale)) return;
        const double seconds = (tick - start) / kFbxTicksPerSecond;
        motion.positions.push_back({seconds, place.position});
        motion.rotations.push_back({seconds, place.rotation});
        motion.scales.push_back({seconds, scale});
    }

    const FbxObjects& m_objects;
    FbxPivots m_pivots;
    std::array<KeyChannel, 3> m_channels;
};

Take readTake(const FbxObjects& objects, const FbxRecord& stack, const FbxNodeIndices& nodeOf) {
    std::map<std::size_t, AnimatedModel> animated;
    for (const FbxRecord* layer : objects.partsOf(&stack, "AnimationLayer"))
        for (const FbxRecord* curveNode : objects.partsOf(layer, "AnimationCurveNode")) {
            const FbxObjects::Link target = objects.ownerOf(*curveNode, "Model");
            const auto property = std::size_t(std::find(kFbxChannels.begin(), kFbxChannels.end(), target.property) -
                                              kFbxChannels.begin());
            if (property == kFbxChannels.size() || !nodeOf.contains(target.record)) continue;
            animated.try_emplace(nodeOf.at(target.record), objects, *target.record)
                .first->second.add(*curveNode, property);
        }
    double start = numberOf(stack, "LocalStart", 0);
    double stop = numberOf(stack, "LocalStop", 0);
    // A take that states no span runs from its first key to its last.
    if (!(start < stop)) {
        start = stop = Box::kHuge;
        for (const auto& [node, model] : animated)
            if (!model.ticks.empty()) start = std::min(start, *model.ticks.begin());
    }
    Take take{stack.objectName()};
    for (const auto& [node, model] : animated)
        if (Motion motion = model.motion(start, stop); !motion.positions.empty())
            take.motions[node] = std::move(motion);
    return take;
}

} // namespace

std::vector<Take> readFbxTakes(const FbxObjects& objects, const FbxNodeIndices& nodes) {
    std::vector<Take> takes;
    for (const FbxRecord& object : objects.all())
        if (object.name == "AnimationStack") takes.push_back(readTake(objects, object, nodes));
    return takes;
}

} // namespace piton
