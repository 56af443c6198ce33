#include "authoring/import/raw_scene.hpp"

#include <utility>

namespace piton {
namespace {

bool startsElsewhere(const Motion& motion, const Affine& own) {
    constexpr double kSamePose = 1e-3;
    const Affine start = motion.at(0);
    return distance(start.origin, own.origin) + distance(unit(start.x), unit(own.x)) +
               distance(unit(start.y), unit(own.y)) >
           kSamePose;
}

/// Blender writes each action for every object that it would fit. A node's own starts where the node stands.
void playTakes(Model& model, std::span<const Take> takes) {
    std::vector<Affine> still;
    for (const ModelNode& node : model.nodes) still.push_back(node.local);
    for (const bool elsewhere : {false, true})
        for (const Take& take : takes)
            for (const auto& [node, motion] : take.motions)
                if (startsElsewhere(motion, still[node]) == elsewhere)
                    offerMotion(model.nodes[node], motion, take.name, model.warnings);
}

} // namespace

Model posedLevel(RawScene scene) {
    Model& model = scene.model;
    playTakes(model, scene.takes);
    for (std::size_t node = 0; node < model.nodes.size(); ++node)
        for (const std::uint32_t mesh : std::exchange(model.nodes[node].meshes, {})) {
            if (scene.skins[mesh].binds.empty())
                model.nodes[node].meshes.push_back(mesh);
            else
                addSkinnedMesh(model, node, ModelMesh(model.meshes[mesh]), scene.skins[mesh]);
        }
    return std::move(model);
}

} // namespace piton
