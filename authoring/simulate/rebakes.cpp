#include "authoring/simulate/rebakes.hpp"

#include "formats/text.hpp"
#include "piton/bake.hpp"

namespace piton {
namespace {

/// The first tile takes whatever is new. The others only lose what no longer fits.
Scene bakedAgain(Scene scene, const Rebake& box, const World& world, const Stage& stage) {
    for (GraphKey key = 0; key < world.tiles().size(); ++key) {
        if (key > 0 && !world.tiles()[key].terrain->level.bounds.meets({box.low, box.high})) continue;
        std::string error;
        const auto region =
            gatherRegion({stage.collision(), world.profile(), &scene}, {box.low, box.high}, key, &error);
        const auto baked = region ? rebake(*region, {}, &error) : std::nullopt;
        if (!baked) throw FileError("the box from " + spelled(box.low) + " cannot be baked again: " + error + ".");
        scene.replace(baked->graph, key);
    }
    return scene;
}

} // namespace

const Scene& SceneHistory::at(double seconds, const Stage& stage) {
    const Scene* scene = &m_world.scene();
    for (std::size_t i = 0; i < m_rebakes.size() && hasCome(m_rebakes[i].at, seconds); ++i) {
        if (i == m_after.size()) m_after.push_back(bakedAgain(*scene, m_rebakes[i], m_world, stage));
        scene = &m_after[i];
    }
    return *scene;
}

} // namespace piton
