// On a node with pivots, Assimp takes an axis that has no curve for zero, and turns the short way between two keys. So
// the keys of such a node's helpers are worked out again here.
#include "authoring/import/fbx/fbx.hpp"
#include "formats/text.hpp"

#include <set>

namespace piton {
namespace {

constexpr std::array kAxes{&Vec3::x, &Vec3::y, &Vec3::z};

/// One animated property of one model.
struct KeyChannel {
    const FbxRecord* model = nullptr;
    std::string property;
    std::array<const FbxRecord*, 3> curves{}; ///< Null for an axis that has none.
};

std::size_t keyCountOf(const FbxRecord& curve) {
    return std::min(curve.child("KeyTime").array.size(), curve.child("KeyValueFloat").array.size());
}

double valueOn(const FbxRecord& curve, double tick) {
    const std::span times = std::span(curve.child("KeyTime").array).first(keyCountOf(curve));
    const std::vector<double>& values = curve.child("KeyValueFloat").array;
    const auto next = std::size_t(std::upper_bound(times.begin(), times.end(), tick) - times.begin());
    if (next == 0 || next == times.size()) return values[next == 0 ? 0 : next - 1];
    return mix(values[next - 1], values[next], (tick - times[next - 1]) / (times[next] - times[next - 1]));
}

/// In the order of the file's curve nodes.
std::map<const FbxRecord*, KeyChannel> findChannels(const FbxObjects& objects) {
    std::map<const FbxRecord*, KeyChannel> channels;
    for (const FbxRecord& curve : objects.all()) {
        if (curve.name != "AnimationCurve" || keyCountOf(curve) == 0) continue;
        const FbxObjects::Owner node = objects.ownerOf(curve, "AnimationCurveNode");
        const FbxObjects::Owner target = node.record ? objects.ownerOf(*node.record, "Model") : FbxObjects::Owner{};
        const std::size_t axis =
            node.property.empty() ? std::string::npos : std::string_view("XYZ").find(node.property.back());
        if (!target.record || axis == std::string::npos) continue;
        channels.try_emplace(node.record, KeyChannel{target.record, target.property}).first->second.curves[axis] =
            &curve;
    }
    return channels;
}

/// A key wherever any axis has one. Times are from the first, plus `start`.
std::vector<Keyframe<Vec3>> keysOfChannel(const KeyChannel& channel, Vec3 still, double start) {
    std::set<double> ticks;
    for (const FbxRecord* curve : channel.curves)
        for (std::size_t i = 0; curve && i < keyCountOf(*curve); ++i)
            if (const double tick = curve->child("KeyTime").array[i]; std::isfinite(tick)) ticks.insert(tick);
    std::vector<Keyframe<Vec3>> keys;
    for (const double tick : ticks) {
        Vec3 value = still;
        for (std::size_t axis = 0; axis < kAxes.size(); ++axis)
            if (channel.curves[axis]) value.*kAxes[axis] = valueOn(*channel.curves[axis], tick);
        if (isFinite(value)) keys.push_back({start + (tick - *ticks.begin()) / kFbxTicksPerSecond, value});
    }
    if (keys.empty()) keys.push_back({start, still});
    return keys;
}

Quat rotationOfAngles(const Vec3& degrees, const FbxRecord& model) {
    // By the value of "RotationOrder": the axes in the order in which they are turned about.
    constexpr std::string_view kOrders[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    const double order = numberOf(model, "RotationOrder", 0);
    Quat rotation;
    for (const char letter : kOrders[order >= 0 && order < std::size(kOrders) ? std::size_t(order) : 0]) {
        const auto member = kAxes[std::size_t(letter - 'X')];
        Vec3 axis;
        axis.*member = 1;
        rotation = rotationAbout(axis, degrees.*member) * rotation;
    }
    return rotation;
}

/// With keys between those that are far apart, since a quaternion would take the short way.
std::vector<Keyframe<Quat>> rotationKeys(const std::vector<Keyframe<Vec3>>& angles, const FbxRecord& model) {
    constexpr double kMostDegreesApart = 15;
    constexpr double kMostPieces = 2400;
    std::vector<Keyframe<Quat>> keys{{angles[0].seconds, rotationOfAngles(angles[0].value, model)}};
    for (std::size_t i = 1; i < angles.size(); ++i) {
        const int pieces = int(std::clamp(std::ceil(distance(angles[i - 1].value, angles[i].value) / kMostDegreesApart),
                                          1.0, kMostPieces));
        for (int piece = 1; piece <= pieces; ++piece) {
            const double fraction = double(piece) / pieces;
            keys.push_back({mix(angles[i - 1].seconds, angles[i].seconds, fraction),
                            rotationOfAngles(mix(angles[i - 1].value, angles[i].value, fraction), model)});
        }
    }
    return keys;
}

Motion motionOfChannel(const KeyChannel& channel, double metresPerUnit, double start) {
    Motion motion{.positions = {{start, {}}}, .rotations = {{start, {}}}, .scales = {{start, {1, 1, 1}}}};
    const std::vector<Keyframe<Vec3>> keys = keysOfChannel(channel, vectorOf(*channel.model, channel.property), start);
    if (channel.property == "Lcl Rotation") {
        motion.rotations = rotationKeys(keys, *channel.model);
    } else {
        motion.positions = keys;
        for (Keyframe<Vec3>& key : motion.positions) key.value = key.value * metresPerUnit;
    }
    return motion;
}

} // namespace

void redoPivotAnimation(std::vector<ModelNode>& nodes, const FbxObjects& objects) {
    std::map<std::string, ModelNode*> byName;
    for (ModelNode& node : nodes) byName.emplace(node.name, &node);
    std::map<std::string, std::set<const FbxRecord*>> namesakes;
    for (const FbxRecord& object : objects.all())
        if (object.name == "Model") namesakes[object.value(1)].insert(&object);
    for (const auto& [record, channel] : findChannels(objects)) {
        if (channel.property != "Lcl Rotation" && channel.property != "Lcl Translation") continue;
        if (namesakes[channel.model->value(1)].size() > 1) continue;
        const auto helper =
            byName.find(validUtf8(channel.model->value(1)) + std::string(kFbxHelperMark) + channel.property.substr(4));
        if (helper == byName.end()) continue;
        ModelNode& node = *helper->second;
        const double start = node.isAnimated()
                                 ? std::max(node.motions[0].positions[0].seconds, node.motions[0].rotations[0].seconds)
                                 : 0;
        Motion motion = motionOfChannel(channel, objects.metresPerUnit(), start);
        if (!motion.moves()) continue;
        node.local = motion.at(start);
        node.motions = {std::move(motion)};
        // The first take that moves it is the one that is played.
        byName.erase(helper);
    }
}

} // namespace piton
