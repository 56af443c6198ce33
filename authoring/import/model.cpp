#include "authoring/import/model.hpp"

#include "formats/text.hpp"
#include "runtime/profile/names.hpp"

#include <cstring>

namespace piton {
namespace {

constexpr auto kExtensions = wordList("glb", "gltf", "fbx", "obj", "dae", "ply", "stl");
constexpr int kLongestImportSeconds = 900;

/// Carries a model from one process to another of the same program. `carry` lists the fields once for both ways.
struct Courier {
    std::string sent;
    std::optional<std::string_view> received;

    void bytes(void* data, std::size_t size) {
        if (!received)
            sent.append(static_cast<const char*>(data), size);
        else if (size > 0)
            std::memcpy(data, received->data(), size), received->remove_prefix(size);
    }
    template <class... Fields>
    void carry(Fields&... fields) {
        (one(fields), ...);
    }

    template <class Field>
    void one(Field& field) {
        if constexpr (std::is_trivially_copyable_v<Field>) {
            bytes(&field, sizeof field);
        } else {
            std::size_t size = field.size();
            one(size);
            field.resize(size);
            if constexpr (std::is_trivially_copyable_v<typename Field::value_type>)
                bytes(field.data(), size * sizeof(field[0]));
            else
                for (auto& item : field) one(item);
        }
    }
    void one(std::pair<std::string, std::string>& pair) { carry(pair.first, pair.second); }
    void one(ModelMesh& m) { carry(m.name, m.material, m.vertices, m.colour, m.triangles, m.lines); }
    void one(ModelNode& n) {
        carry(n.name, n.parent, n.local, n.meshes, n.properties, n.positions, n.scales, n.rotations);
    }
    void one(Model& m) { carry(m.nodes, m.meshes, m.saysZUp, m.files); }
};

Vec3 between(Vec3 a, Vec3 b, double share) {
    return mix(a, b, share);
}

/// At an even rate of turn, so that a turntable with a key each quarter does not surge.
Quat between(Quat a, Quat b, double share) {
    const Quat turn = inverse(a) * b;
    const Vec3 axis = Vec3{turn.x, turn.y, turn.z} * std::copysign(1.0, turn.w);
    return a * rotationAbout(unit(axis, kUp), 2 * share * atan2Degrees(length(axis), std::abs(turn.w)));
}

template <class Value>
Value valueAt(const std::vector<Keyframe<Value>>& keys, double seconds) {
    const auto next = std::partition_point(keys.begin(), keys.end(),
                                           [&](const Keyframe<Value>& key) { return key.seconds <= seconds; });
    if (next == keys.begin()) return next->value;
    if (next == keys.end()) return keys.back().value;
    return between(next[-1].value, next->value, (seconds - next[-1].seconds) / (next->seconds - next[-1].seconds));
}

} // namespace

double ModelNode::animationSeconds() const {
    return isAnimated() ? std::max({positions.back().seconds, rotations.back().seconds, scales.back().seconds}) : 0;
}

Affine ModelNode::localAt(double seconds) const {
    if (!isAnimated()) return local;
    const auto at = [&](double time) {
        return Affine::from(valueAt(positions, time), valueAt(rotations, time), valueAt(scales, time));
    };
    const double end = animationSeconds();
    if (seconds <= end || end <= 0) return at(seconds);
    const Affine last = at(end);
    const bool loops = distance(last.origin, local.origin) + distance(unit(last.x), unit(local.x)) +
                           distance(unit(last.y), unit(local.y)) <
                       1e-3;
    return loops ? at(std::fmod(seconds, end)) : last;
}

bool isLevelFile(const Path& path) {
    const std::string extension = lowerCase(path.extension().string());
    return !extension.empty() &&
           std::find(kExtensions.begin(), kExtensions.end(), extension.substr(1)) != kExtensions.end();
}

std::string levelExtensions() {
    return listed(kExtensions);
}

Model readModel(const Path& path) {
    const auto work = [&] {
        Model model = readWithAssimp(path);
        Courier courier;
        courier.one(model);
        return std::move(courier.sent);
    };
    const std::string bytes = runIsolated(
        work,
        path.string() + ": the importer crashed on it, so it is probably damaged. Export it again, as GLB if you can.",
        kLongestImportSeconds);
    Model model;
    Courier{{}, bytes}.one(model);
    return model;
}

} // namespace piton
