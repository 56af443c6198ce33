#include "authoring/import/fbx/fbx.hpp"

#include "authoring/import/fbx/parts.hpp"
#include "authoring/import/source_files.hpp"

namespace piton {

RawScene readFbx(std::string_view bytes, const Path& path, Detail detail) try {
    const FbxObjects objects(bytes);
    RawScene scene{{.axes = objects.axes(), .warnings = findUnhonouredInFbx(objects)}};
    const FbxNodeIndices nodes = addFbxNodes(scene.model, objects);
    addFbxMeshes(scene, objects, nodes, path, detail);
    scene.takes = readFbxTakes(objects, nodes);
    return scene;
} catch (const FbxFault& fault) {
    throw unreadableLevel(path, fault.what());
}

} // namespace piton
