#include "authoring/import/gltf/animation.hpp"

#include "runtime/profile/names.hpp"

namespace piton {
namespace {

enum class Interpolation : std::uint8_t { Linear, Step, CubicSpline };

/// A curve is cut into straight pieces, one for each step of a game at 60 Hz, but no more than this between two keys.
constexpr double kPiecesPerSecond = 60;
constexpr double kMostPieces = 240;
constexpr std::size_t kMostKeys = 1'000'000;

/// A vector or a quaternion.
using Components = std::array<double, 4>;

Components hermite(const Components& from, const Components& leaving, const Components& to, const Components& arriving,
                   double seconds, double fraction) {
    Components value{};
    for (std::size_t i = 0; i < value.size(); ++i)
        value[i] = mix(from[i], to[i], smoothStep(fraction)) +
                   (leaving[i] * (1 - fraction) - arriving[i] * fraction) * fraction * (1 - fraction) * seconds;
    return value;
}

/// A sampler as keys with straight lines between them.
std::vector<Keyframe<Components>> readKeys(GltfFile& file, const Json& sampler, std::size_t width) {
    const auto interpolation =
        sampler.choiceOr("interpolation", wordList("LINEAR", "STEP", "CUBICSPLINE"), Interpolation::Linear);
    const std::vector<float> times = file.floats(sampler["input"], 1);
    const std::vector<float> values = file.floats(sampler["output"], width);
    // A cubic key is three elements: the tangent that arrives, the value, and the tangent that leaves.
    const std::size_t perKey = interpolation == Interpolation::CubicSpline ? 3 : 1;
    const auto isNumber = [](float value) { return std::isfinite(value); };
    if (times.empty() || values.size() != times.size() * perKey * width ||
        !std::all_of(times.begin(), times.end(), isNumber) || !std::all_of(values.begin(), values.end(), isNumber) ||
        !std::is_sorted(times.begin(), times.end()))
        sampler.fail(
            "should have a value for each time, all of them numbers, with the times in order. Export the level again.");
    const auto element = [&](std::size_t index) {
        Components components{};
        std::copy_n(&values[index * width], width, components.begin());
        return components;
    };
    std::vector<Keyframe<Components>> keys;
    for (std::size_t i = 0; i < times.size(); ++i) {
        if (i > 0 && interpolation == Interpolation::Step) keys.push_back({times[i], keys.back().value});
        if (i > 0 && interpolation == Interpolation::CubicSpline && keys.size() < kMostKeys) {
            const double seconds = double(times[i]) - times[i - 1];
            const int pieces = int(std::min(kMostPieces, std::ceil(seconds * kPiecesPerSecond)));
            for (int piece = 1; piece < pieces; ++piece) {
                const double fraction = double(piece) / pieces;
                keys.push_back({times[i - 1] + fraction * seconds,
                                hermite(element(3 * i - 2), element(3 * i - 1), element(3 * i + 1), element(3 * i),
                                        seconds, fraction)});
            }
        }
        keys.push_back({times[i], element(i * perKey + perKey / 2)});
    }
    return keys;
}

std::vector<Keyframe<Vec3>> readVectors(GltfFile& file, const Json& sampler) {
    std::vector<Keyframe<Vec3>> keys;
    for (const auto& [seconds, v] : readKeys(file, sampler, 3)) keys.push_back({seconds, {v[0], v[1], v[2]}});
    return keys;
}

std::vector<Keyframe<Quat>> readRotations(GltfFile& file, const Json& sampler) {
    std::vector<Keyframe<Quat>> keys;
    for (const auto& [seconds, q] : readKeys(file, sampler, 4))
        keys.push_back({seconds, normalised({q[0], q[1], q[2], q[3]})});
    return keys;
}

Motion stillMotionOf(const Json& node) {
    const GltfPose pose = poseOf(node);
    return {
        .positions = {{0, pose.position}}, .rotations = {{0, normalised(pose.rotation)}}, .scales = {{0, pose.scale}}};
}

} // namespace

std::map<std::size_t, Motion> readMotions(GltfFile& file, const Json& animation,
                                          const std::function<bool(std::size_t node, const std::string& path)>& wants) {
    const std::vector<Json> samplers = animation.items("samplers");
    std::map<std::size_t, Motion> motions;
    for (const Json& channel : animation.items("channels")) {
        const auto target = channel["target"].find("node");
        const std::size_t node = target ? file.indexInto("nodes", *target) : 0;
        const std::string path = channel["target"].textOr("path");
        if (!target || !wants(node, path)) continue;
        const std::size_t index = countIn(channel, "sampler");
        if (index >= samplers.size()) channel.fail("names a sampler that its animation lacks. Export the level again.");
        Motion& motion = motions.try_emplace(node, stillMotionOf(file.list("nodes")[node])).first->second;
        if (path == "translation") motion.positions = readVectors(file, samplers[index]);
        if (path == "rotation") motion.rotations = readRotations(file, samplers[index]);
        if (path == "scale") motion.scales = readVectors(file, samplers[index]);
    }
    return motions;
}

void animateNodes(GltfFile& file, std::span<ModelNode> nodes, std::span<const int> placeOf,
                  std::vector<std::string>& warnings) {
    const auto wants = [&](std::size_t node, const std::string& path) -> bool {
        if (placeOf[node] >= 0 && path != "translation" && path != "rotation" && path != "scale")
            warnings.push_back("'" + nodes[std::size_t(placeOf[node])].name + "': its animation of '" + path +
                               "' is not played. It is baked as it stands.");
        return placeOf[node] >= 0;
    };
    for (const Json& animation : file.list("animations"))
        for (auto& [node, motion] : readMotions(file, animation, wants))
            offerMotion(nodes[std::size_t(placeOf[node])], std::move(motion), animation.textOr("name"), warnings);
}

} // namespace piton
