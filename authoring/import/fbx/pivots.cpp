#include "authoring/import/fbx/fbx.hpp"

namespace piton {
namespace {

/// Puts a helper's transform and motion in front of those of its child.
void foldInto(ModelNode& child, const ModelNode& helper) {
    if (!helper.isAnimated() && child.isAnimated())
        child.motions.front().before = helper.local * child.motions.front().before;
    if (helper.isAnimated()) {
        std::vector<Motion> motions = helper.motions;
        if (!child.isAnimated()) motions.back().after = motions.back().after * child.local;
        child.motions.insert(child.motions.begin(), motions.begin(), motions.end());
    }
    child.local = helper.local * child.local;
    child.parent = helper.parent;
}

bool isHelper(const ModelNode& node) {
    return node.name.find(kFbxHelperMark) != std::string::npos && node.parent >= 0;
}

} // namespace

std::string withoutHelperName(std::string warning) {
    const std::size_t mark = warning.find(kFbxHelperMark);
    return mark == std::string::npos ? warning : warning.erase(mark, warning.find('\'', mark) - mark);
}

std::vector<ModelNode> withoutPivotHelpers(std::vector<ModelNode> nodes) {
    // Parents come first, so a helper has taken in the helpers above it by the time that its child is reached.
    for (ModelNode& node : nodes)
        if (node.parent >= 0 && isHelper(nodes[std::size_t(node.parent)]))
            foldInto(node, nodes[std::size_t(node.parent)]);
    std::vector<ModelNode> kept;
    std::vector<int> renumbered;
    for (ModelNode& node : nodes) {
        renumbered.push_back(int(kept.size()));
        if (isHelper(node)) continue;
        if (node.parent >= 0) node.parent = renumbered[std::size_t(node.parent)];
        kept.push_back(std::move(node));
    }
    return kept;
}

} // namespace piton
