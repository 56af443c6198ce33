// An FBX's animations, from its curves.
#include "authoring/import/fbx/fbx.hpp"
#include "formats/text.hpp"

#include <set>
#include <utility>

namespace piton {
namespace {

constexpr std::array kAxes{&Vec3::x, &Vec3::y, &Vec3::z};
constexpr std::array<std::string_view, 3> kCurveNames{"d|X", "d|Y", "d|Z"};
constexpr std::array<std::string_view, 3> kAnimated{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

struct Keys {
    std::span<const double> ticks, values;

    static Keys of(const FbxRecord& curve) {
        const std::span ticks(curve.child("KeyTime").array);
        const std::span values(curve.child("KeyValueFloat").array);
        const auto isNumber = [](double value) { return std::isfinite(value); };
        if (!std::all_of(ticks.begin(), ticks.end(), isNumber) || !std::is_sorted(ticks.begin(), ticks.end()))
            return {};
        return {ticks.first(std::min(ticks.size(), values.size())), values};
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

/// A model in one take. Its channels are in the order of kAnimated.
class AnimatedModel {
public:
    AnimatedModel(const FbxObjects& objects, const FbxRecord& model) : m_objects(objects), m_model(model) {
        for (std::size_t i = 0; i < kAnimated.size(); ++i)
            m_channels[i].still = vectorOf(model, kAnimated[i], i == 2 ? Vec3{1, 1, 1} : Vec3{});
    }

    /// Of several layers that animate a property, the first counts.
    void add(const FbxRecord& curveNode, std::size_t property) {
        KeyChannel& channel = m_channels[property];
        if (std::exchange(channel.isSet, true)) return;
        for (const FbxRecord* curve : m_objects.partsOf(&curveNode, "AnimationCurve")) {
            const std::string name = m_objects.ownerOf(*curve, "AnimationCurveNode").property;
            const Keys keys = Keys::of(*curve);
            for (std::size_t i = 0; i < kCurveNames.size(); ++i)
                if (name == kCurveNames[i]) channel.axes[i] = keys;
            ticks.insert(keys.ticks.begin(), keys.ticks.end());
        }
    }

    /// Has no keys where the model has none. Time counts from the tick `start`, and keys after `stop` are left out.
    Motion motion(double start, double stop) const {
        Motion motion{.before = geometricTransformOf(m_objects, m_objects.ownerOf(m_model, "Model").record).inverted(),
                      .after = geometricTransformOf(m_objects, &m_model)};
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

    /// FBX turns and scales a model about pivots, each with an offset. That comes to one shift, turn and scale.
    void addKey(Motion& motion, double tick, double start) const {
        const Vec3 scale = m_channels[2].at(tick);
        const Quat turn = m_preRotation * rotationOfAngles(m_channels[1].at(tick), m_order) * inverse(m_postRotation);
        const Vec3 scaledPivot{m_scalingPivot.x * scale.x, m_scalingPivot.y * scale.y, m_scalingPivot.z * scale.z};
        const Vec3 shift = m_channels[0].at(tick) + m_rotationOffset + m_rotationPivot +
                           rotate(turn, m_scalingOffset + m_scalingPivot - scaledPivot - m_rotationPivot);
        if (!isFinite(shift + scale)) return;
        const double seconds = (tick - start) / kFbxTicksPerSecond;
        motion.positions.push_back({seconds, shift * m_metresPerUnit});
        motion.rotations.push_back({seconds, turn});
        motion.scales.push_back({seconds, scale});
    }

    const FbxObjects& m_objects;
    const FbxRecord& m_model;
    std::array<KeyChannel, 3> m_channels;
    double m_metresPerUnit = m_objects.metresPerUnit();
    double m_order = numberOf(m_model, "RotationOrder", 0);
    Quat m_preRotation = rotationOfAngles(vectorOf(m_model, "PreRotation"));
    Quat m_postRotation = rotationOfAngles(vectorOf(m_model, "PostRotation"));
    Vec3 m_rotationOffset = vectorOf(m_model, "RotationOffset");
    Vec3 m_rotationPivot = vectorOf(m_model, "RotationPivot");
    Vec3 m_scalingOffset = vectorOf(m_model, "ScalingOffset");
    Vec3 m_scalingPivot = vectorOf(m_model, "ScalingPivot");
};

Take readTake(const FbxObjects& objects, const FbxRecord& stack,
              const std::map<const FbxRecord*, std::size_t>& nodeOf) {
    std::map<std::size_t, AnimatedModel> animated;
    for (const FbxRecord* layer : objects.partsOf(&stack, "AnimationLayer"))
        for (const FbxRecord* curveNode : objects.partsOf(layer, "AnimationCurveNode")) {
            const FbxObjects::Owner target = objects.ownerOf(*curveNode, "Model");
            const auto property =
                std::size_t(std::find(kAnimated.begin(), kAnimated.end(), target.property) - kAnimated.begin());
            if (property == kAnimated.size() || !nodeOf.contains(target.record)) continue;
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
    Take take{validUtf8(stack.value(1))};
    for (const auto& [node, model] : animated)
        if (Motion motion = model.motion(start, stop); !motion.positions.empty())
            take.motions[node] = std::move(motion);
    return take;
}

} // namespace

std::vector<Take> readFbxTakes(const FbxObjects& objects, const FbxModels& models) {
    std::map<const FbxRecord*, std::size_t> nodeOf;
    for (std::size_t i = 0; i < models.size(); ++i)
        if (models[i]) nodeOf[models[i]] = i;
    std::vector<Take> takes;
    for (const FbxRecord& object : objects.all())
        if (object.name == "AnimationStack") takes.push_back(readTake(objects, object, nodeOf));
    return takes;
}

} // namespace piton
