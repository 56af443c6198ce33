// The nodes of an FBX, from its models.
#include "authoring/import/fbx/parts.hpp"
#include "authoring/import/fbx/pivots.hpp"
#include "authoring/import/properties.hpp"
#include "formats/json/writer.hpp"
#include "formats/text.hpp"
#include "runtime/document/rounding.hpp"

namespace piton {
namespace {

bool isHiddenModel(const FbxObjects& objects, const FbxRecord& model) {
    const FbxRecord* displayLayer = objects.ownerOf(model, "CollectionExclusive").record;
    return numberOf(model, "Visibility", 1) == 0 || numberOf(model, "Show", 1) == 0 ||
           (displayLayer && numberOf(*displayLayer, "Show", 1) == 0);
}

/// A property's value as JSON would have it, or as plain text.
std::string textOfProperty(const FbxRecord& property) {
    constexpr double kStepsPerUnit = 1e6;
    const auto number = [&](std::size_t i) { return property.number(kFirstOfProperty + i); };
    if (!property.isNumber(kFirstOfProperty)) return property.plainText(kFirstOfProperty);
    if (lowerCase(property.text(1)) == "bool") return number(0) != 0 ? "true" : "false";
    // A number of Maya's is followed by its least and its greatest value.
    const bool isVector = property.text(1).starts_with("Vector") || property.text(1).starts_with("Color");
    std::string text;
    if (isVector)
        appendJson(text, rounded(Vec3{number(0), number(1), number(2)}, kStepsPerUnit));
    else
        appendJson(text, rounded(number(0), kStepsPerUnit));
    return text;
}

Properties propertiesOf(const FbxRecord& model) {
    Properties properties;
    for (const FbxRecord& property : model.child("Properties70").children) {
        const std::string_view name = property.text(0);
        if (name == "UDP3DSMAX" || name == "UserProperties")
            addPropertiesInText(properties, textOfProperty(property));
        else if (isPitonProperty(name))
            addProperty(properties, validUtf8(name), textOfProperty(property));
    }
    std::ranges::sort(properties);
    return properties;
}

/// A model that is to become a node.
struct Child {
    const FbxRecord* model = nullptr;
    int parent = 0;
    std::optional<int> detail; ///< Its place among the children of a group of levels of detail.
};

void addChildrenOf(std::vector<Child>& pending, const FbxObjects& objects, const FbxRecord* model, int node) {
    const std::vector<const FbxRecord*> children = objects.partsOf(model, "Model");
    const bool isGroup = model && model->text(2) == "LodGroup";
    for (std::size_t i = children.size(); i-- > 0;)
        pending.push_back({children[i], node, isGroup ? std::optional(int(i)) : std::nullopt});
}

} // namespace

FbxNodeIndices addFbxNodes(Model& model, const FbxObjects& objects) {
    FbxNodeIndices indices;
    model.nodes.push_back({"RootNode"});
    std::vector<Child> pending;
    addChildrenOf(pending, objects, nullptr, 0);
    while (!pending.empty()) {
        const Child child = pending.back();
        pending.pop_back();
        // That also ends a loop, where a model is its own ancestor.
        if (!indices.emplace(child.model, model.nodes.size()).second) {
            model.warnings.push_back(
                "'" + child.model->objectName() +
                "': it has several parents, and is baked under the first only. Make it an instance.");
            continue;
        }
        addChildrenOf(pending, objects, child.model, int(model.nodes.size()));
        model.nodes.push_back({.name = child.model->objectName(),
                               .parent = child.parent,
                               .local = FbxPivots(objects, *child.model).local(),
                               .properties = propertiesOf(*child.model),
                               .isHidden = isHiddenModel(objects, *child.model),
                               .detailGroup = child.detail ? child.parent : -1,
                               .detail = child.detail.value_or(0)});
    }
    return indices;
}

} // namespace piton
