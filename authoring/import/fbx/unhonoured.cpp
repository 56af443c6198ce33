#include "authoring/import/fbx/fbx.hpp"
#include "authoring/import/fbx/records.hpp"
#include "formats/text.hpp"

#include <map>

namespace piton {
namespace {

constexpr double kTicksPerSecond = 46'186'158'000;
/// Between keys that are closer than this, as in a baked animation, a straight line is as good as the curve.
constexpr double kBakedKeySeconds = 0.11;
/// The values of a property start after its name, its two types and its flags.
constexpr std::size_t kFirstPropertyValue = 4;

const FbxRecord* findProperty(const FbxRecord& object, std::string_view name) {
    for (const FbxRecord& property : object.child("Properties70").children)
        if (property.value(0) == name) return &property;
    return nullptr;
}

Vec3 vectorOf(const FbxRecord& object, std::string_view name, Vec3 fallback = {}) {
    const FbxRecord* p = findProperty(object, name);
    return p ? Vec3{p->number(kFirstPropertyValue), p->number(kFirstPropertyValue + 1),
                    p->number(kFirstPropertyValue + 2)}
             : fallback;
}

bool hasPivots(const FbxRecord& model) {
    for (const std::string_view name : {"RotationPivot", "RotationOffset", "PreRotation", "PostRotation",
                                        "ScalingPivot", "ScalingOffset", "GeometricTranslation", "GeometricRotation"})
        if (vectorOf(model, name) != Vec3{}) return true;
    return vectorOf(model, "GeometricScaling", {1, 1, 1}) != Vec3{1, 1, 1};
}

class FbxInspector {
public:
    explicit FbxInspector(const FbxRecord& root) : m_objects(root.child("Objects").children) {
        std::map<std::string, const FbxRecord*> byId;
        for (const FbxRecord& object : m_objects) byId[object.value(0)] = &object;
        for (const FbxRecord& link : root.child("Connections").children)
            if (byId.contains(link.value(1)) && byId.contains(link.value(2)))
                m_owners.emplace(byId[link.value(1)], Owner{byId[link.value(2)], link.value(3)});
    }

    std::vector<std::string> inspect() {
        for (const FbxRecord& object : m_objects) {
            if (object.name == "AnimationLayer")
                m_firstLayers.emplace(ownerOf(object, "AnimationStack").record, &object);
            if (object.name == "Geometry") inspectGeometry(object);
            if (object.name == "Model") inspectInheritance(object);
            if (object.name == "Constraint")
                warn(object, "constraints are not played. Bake the animation when you export.");
        }
        for (const FbxRecord& object : m_objects)
            if (object.name == "AnimationCurve") inspectCurve(object);
        return std::move(m_warnings);
    }

private:
    struct Owner {
        const FbxRecord* record = nullptr;
        std::string property; ///< Of the owner, where the connection is to one.
    };

    Owner ownerOf(const FbxRecord& object, std::string_view kind) const {
        for (auto [entry, end] = m_owners.equal_range(&object); entry != end; ++entry)
            if (entry->second.record->name == kind) return entry->second;
        return {};
    }

    void warn(const FbxRecord& object, const std::string& what) {
        m_warnings.push_back(validUtf8("'" + object.value(1) + "': " + what));
    }

    void inspectGeometry(const FbxRecord& geometry) {
        const FbxRecord* model = ownerOf(geometry, "Model").record;
        const std::string kind = geometry.value(2);
        if (!model) return;
        if (kind != "Mesh" && kind != "Line") warn(*model, "its " + kind + " is left out. Convert it to a mesh.");
        if (!geometry.child("LayerElementHole").name.empty())
            warn(*model, "faces that are marked as holes are baked as solid. Delete them.");
    }

    /// Assimp always applies a parent's whole transform. FBX has two other ways to pass on a scale.
    void inspectInheritance(const FbxRecord& model) {
        constexpr double kScaleAfterTurning = 0;
        constexpr double kNoParentScale = 2;
        constexpr double kSameScale = 1e-3;
        const FbxRecord* parent = ownerOf(model, "Model").record;
        if (!parent) return;
        const FbxRecord* property = findProperty(model, "InheritType");
        const double way = property ? property->number(kFirstPropertyValue) : kScaleAfterTurning;
        const Vec3 scale = vectorOf(*parent, "Lcl Scaling", {1, 1, 1});
        const bool isUneven = distance(scale, {scale.x, scale.x, scale.x}) > kSameScale * length(scale);
        if ((way == kScaleAfterTurning && isUneven && vectorOf(model, "Lcl Rotation") != Vec3{}) ||
            (way == kNoParentScale && distance(scale, {1, 1, 1}) > kSameScale))
            warn(model, "its InheritType is not honoured, so it takes its parent's scale in the usual way. Apply the "
                        "parent's scale.");
    }

    void inspectCurve(const FbxRecord& curve) {
        const FbxRecord* channel = ownerOf(curve, "AnimationCurveNode").record;
        const Owner target = channel ? ownerOf(*channel, "Model") : Owner{};
        if (!target.record || !target.property.starts_with("Lcl ")) return;
        const FbxRecord* layer = ownerOf(*channel, "AnimationLayer").record;
        if (layer && m_firstLayers[ownerOf(*layer, "AnimationStack").record] != layer)
            warn(*target.record,
                 "the animation layer '" + layer->value(1) +
                     "' is not blended with the others. Merge the layers, or bake the animation when you export.");

        constexpr unsigned kConstantOrCubic = 0x2 | 0x8;
        constexpr double kLargestFlags = 1U << 31;
        const std::vector<double>& flags = curve.child("KeyAttrFlags").array;
        const bool isShaped = std::any_of(flags.begin(), flags.end(), [](double f) {
            return f >= 0 && f < kLargestFlags && (unsigned(f) & kConstantOrCubic);
        });
        const std::vector<double>& times = curve.child("KeyTime").array;
        const std::vector<double>& values = curve.child("KeyValueFloat").array;
        bool changesSlowly = false;
        double largestChange = 0;
        for (std::size_t i = 1; i < std::min(times.size(), values.size()); ++i) {
            changesSlowly = changesSlowly || (values[i] != values[i - 1] &&
                                              times[i] - times[i - 1] > kBakedKeySeconds * kTicksPerSecond);
            largestChange = std::max(largestChange, std::abs(values[i] - values[i - 1]));
        }
        if (isShaped && changesSlowly)
            warn(*target.record,
                 "its eased or stepped keys are played as straight lines. Bake the animation when you export.");
        if (target.property == "Lcl Rotation" && largestChange >= 180 && changesSlowly && hasPivots(*target.record))
            warn(*target.record, "it turns by 180° or more between two keys, which is played the short way round. Add "
                                 "keys between them.");
    }

    const std::vector<FbxRecord>& m_objects;
    std::multimap<const FbxRecord*, Owner> m_owners;
    std::map<const FbxRecord*, const FbxRecord*> m_firstLayers; ///< By their stack.
    std::vector<std::string> m_warnings;
};

} // namespace

std::vector<std::string> findUnhonouredInFbx(std::string_view bytes) {
    const FbxRecord root = readFbxRecords(bytes);
    return FbxInspector(root).inspect();
}

} // namespace piton
