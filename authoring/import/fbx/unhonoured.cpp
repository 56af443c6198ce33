#include "authoring/import/fbx/parts.hpp"
#include "authoring/import/properties.hpp"
#include "formats/text.hpp"

#include <map>

namespace piton {
namespace {

class FbxInspector {
public:
    explicit FbxInspector(const FbxObjects& objects) : m_objects(objects) {}

    std::vector<std::string> inspect() {
        for (const FbxRecord& object : m_objects.all()) {
            if (object.name == "AnimationLayer")
                m_firstLayers.emplace(m_objects.ownerOf(object, "AnimationStack").record, &object);
            if (object.name == "Geometry") inspectGeometry(object);
            if (object.name == "Model") inspectInheritance(object);
            if (object.name == "Geometry" || object.name == "Material") inspectProperties(object);
            if (object.name == "Constraint")
                warn(object, "constraints are not played. Bake the animation when you export.");
        }
        for (const FbxRecord& object : m_objects.all())
            if (object.name == "AnimationCurve") inspectCurve(object);
        return std::move(m_warnings);
    }

private:
    void warn(const FbxRecord& object, const std::string& what) {
        m_warnings.push_back("'" + object.objectName() + "': " + validUtf8(what));
    }

    void inspectProperties(const FbxRecord& object) {
        const FbxRecord* model = m_objects.ownerOf(object, "Model").record;
        for (const FbxRecord& property : object.child("Properties70").children)
            if (model && isPitonProperty(property.text(0)))
                warn(*model, "the property " + std::string(property.text(0)) +
                                 " is on its mesh data or material, where an FBX's is not read. Put it on the object.");
    }

    void inspectGeometry(const FbxRecord& geometry) {
        const FbxRecord* model = m_objects.ownerOf(geometry, "Model").record;
        const std::string kind(geometry.text(2));
        if (!model) return;
        if (kind != "Mesh" && kind != "Line") warn(*model, "its " + kind + " is left out. Convert it to a mesh.");
        if (!geometry.child("LayerElementHole").name.empty())
            warn(*model, "faces that are marked as holes are baked as solid. Delete them.");
    }

    /// A node always takes its parent's whole transform. FBX has two other ways to pass on a scale.
    void inspectInheritance(const FbxRecord& model) {
        constexpr double kScaleAfterTurning = 0;
        constexpr double kNoParentScale = 2;
        constexpr double kSameScale = 1e-3;
        const FbxRecord* parent = m_objects.parentOf(model);
        if (!parent) return;
        const double way = numberOf(model, "InheritType", kScaleAfterTurning);
        const Vec3 scale = vectorOf(*parent, "Lcl Scaling", {1, 1, 1});
        const bool isUneven = distance(scale, {scale.x, scale.x, scale.x}) > kSameScale * length(scale);
        if ((way == kScaleAfterTurning && isUneven && vectorOf(model, "Lcl Rotation") != Vec3{}) ||
            (way == kNoParentScale && distance(scale, {1, 1, 1}) > kSameScale))
            warn(model, "its InheritType is not honoured, so it takes its parent's scale in the usual way. Apply the "
                        "parent's scale.");
    }

    void inspectCurve(const FbxRecord& curve) {
        const FbxRecord* channel = m_objects.ownerOf(curve, "AnimationCurveNode").record;
        const FbxObjects::Link target = channel ? m_objects.ownerOf(*channel, "Model") : FbxObjects::Link{};
        const std::vector<double> values = curve.child("KeyValueFloat").array();
        const FbxRecord* shape = channel ? m_objects.ownerOf(*channel, "Deformer").record : nullptr;
        if (shape && std::adjacent_find(values.begin(), values.end(), std::not_equal_to()) != values.end())
            warn(*shape, "the animation of this blend shape is not played. It is baked as it stands.");
        if (!target.record || !target.property.starts_with("Lcl ")) return;
        const FbxRecord* layer = m_objects.ownerOf(*channel, "AnimationLayer").record;
        if (layer && m_firstLayers[m_objects.ownerOf(*layer, "AnimationStack").record] != layer)
            warn(*target.record,
                 "the animation layer '" + layer->objectName() +
                     "' is not blended with the others. Merge the layers, or bake the animation when you export.");

        constexpr unsigned kConstantOrCubic = 0x2 | 0x8;
        constexpr double kLargestFlags = 1U << 31;
        const std::vector<double> flags = curve.child("KeyAttrFlags").array();
        const bool isShaped = std::any_of(flags.begin(), flags.end(), [](double f) {
            return f >= 0 && f < kLargestFlags && (unsigned(f) & kConstantOrCubic);
        });
        const std::vector<double> times = curve.child("KeyTime").array();
        bool changesSlowly = false;
        for (std::size_t i = 1; i < std::min(times.size(), values.size()); ++i) {
            changesSlowly = changesSlowly || (values[i] != values[i - 1] &&
                                              times[i] - times[i - 1] > kBakedKeySeconds * kFbxTicksPerSecond);
        }
        if (isShaped && changesSlowly)
            warn(*target.record,
                 "its eased or stepped keys are played as straight lines. Bake the animation when you export.");
    }

    const FbxObjects& m_objects;
    std::map<const FbxRecord*, const FbxRecord*> m_firstLayers; ///< By their stack.
    std::vector<std::string> m_warnings;
};

} // namespace

std::vector<std::string> findUnhonouredInFbx(const FbxObjects& objects) {
    return FbxInspector(objects).inspect();
}

} // namespace piton
