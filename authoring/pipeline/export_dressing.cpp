// The exports that a game adds to its level: paint, holds and volumes.
#include "authoring/bake/fit.hpp"
#include "authoring/import/volumes.hpp"
#include "authoring/pipeline/export.hpp"
#include "authoring/pipeline/glb_writer.hpp"
#include "authoring/validate/checks.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

int addShadedMesh(GlbWriter& glb, const Dressing& dressing, const Affine& toMesh, int material) {
    std::vector<Float3> points;
    std::vector<Float3> normals;
    std::vector<std::array<float, 2>> places;
    for (std::size_t i = 0; i < dressing.corners.size(); ++i) {
        const Dressing::Corner& corner = dressing.corners[i];
        points.push_back(narrowed(toMesh.point(corner.point)));
        normals.push_back(narrowed(toMesh.normal(unit(dressing.triangle(i - i % 3).areaNormal(), kUp))));
        places.push_back({float(corner.u), float(corner.v)});
    }
    tinygltf::Primitive primitive = glb.primitiveOf(points);
    primitive.attributes["NORMAL"] = glb.addAccessor(normals, TINYGLTF_TYPE_VEC3);
    primitive.attributes["TEXCOORD_0"] = glb.addAccessor(places, TINYGLTF_TYPE_VEC2);
    primitive.material = material;
    return glb.addMesh(dressing.anchor, {primitive});
}

/// The role keeps it out of a bake, if the artist adds it to the level's own file.
tinygltf::Node nodeOfDressing(const std::string& name, const std::string& body, int mesh, const Transform& pose = {},
                              GltfExtras extras = {}) {
    extras.emplace("piton_role", std::string("ignore"));
    extras.emplace("body", body);
    return gltfNode(name, pose, mesh, extras);
}

Dressing dressingOfProp(const Path& file) {
    const Level prop = placeNodes(std::make_shared<Model>(readModel(file)), {}, file.string());
    Dressing dressing{file.stem().string()};
    for (std::size_t i = 0; i < prop.nodes.size(); ++i)
        for (const std::uint32_t index : prop.model->nodes[i].meshes)
            for (const ModelMesh& mesh = prop.model->meshes[index]; const std::uint32_t corner : mesh.triangles)
                dressing.corners.push_back({prop.nodes[i].world.point(widened(mesh.vertices[corner]))});
    if (dressing.corners.empty()) throw FileError(file.string() + ": has no triangles. Name the file of a mesh.");
    return dressing;
}

/// Side by side along the lip, as many as fill it.
void addProps(GlbWriter& glb, const Tile& tile, const AnchorDoc& anchor, int mesh, double width,
              const Affine& fromLevel) {
    const Line line = Line::of(curveInLevel(tile.doc, anchor));
    const int count = std::max(1, int(std::lround(line.length() / width)));
    for (int i = 0; i < count; ++i) {
        const AnchorPoint at = line.at(line.length() * (i + 0.5) / count);
        const Quat turn = lookRotation(unit(fromLevel.direction(-heading(at.normal))), unit(fromLevel.y));
        tinygltf::Node node = nodeOfDressing(anchor.id, anchor.body, mesh, {fromLevel.point(at.point), turn});
        node.scale.assign(3, length(fromLevel.y));
        glb.addRoot(node);
    }
}

} // namespace

Exported paintAsGlb(std::span<const Dressing> strips, const Affine& fromLevel) {
    GlbWriter glb;
    const int material = appended(glb.model.materials, gltfMaterial("ClimbPaint", kPaintColour));
    for (const Dressing& strip : strips)
        glb.addRoot(nodeOfDressing(strip.anchor, strip.body, addShadedMesh(glb, strip, fromLevel, material)));
    return exportedFrom(glb);
}

Exported holdsAsGlb(const Tile& tile, const Affine& fromLevel, const Path& propFile) {
    constexpr double kNarrowestProp = 0.1; // In metres.
    GlbWriter glb;
    const int material = appended(glb.model.materials, gltfMaterial("ClimbHold", kHoldColour));
    const Dressing prop = propFile.empty() ? Dressing{} : dressingOfProp(propFile);
    const int propMesh = propFile.empty() ? 0 : addShadedMesh(glb, prop, {}, material);
    Box bounds;
    for (const Dressing::Corner& corner : prop.corners) bounds.add(corner.point);
    for (const Dressing& hold : holdsFor(tile)) {
        const AnchorDoc& anchor = *tile.doc.find(hold.anchor);
        if (!propFile.empty() && hasLip(*findType(tile.doc.profile, anchor.type)))
            addProps(glb, tile, anchor, propMesh, std::max(kNarrowestProp, bounds.size().x), fromLevel);
        else
            glb.addRoot(nodeOfDressing(hold.anchor, hold.body, addShadedMesh(glb, hold, fromLevel, material)));
    }
    return exportedFrom(glb);
}

Exported volumesAsGlb(const Tile& tile, const Affine& fromLevel) {
    GlbWriter glb;
    for (const Volume& volume : volumesOf(tile.recipe.edits.volumes, tile.terrain->level)) {
        std::vector<Float3> corners;
        for (const Triangle& t : volume.triangles())
            for (const Vec3& corner : {t.a, t.b, t.c}) corners.push_back(narrowed(fromLevel.point(corner)));
        const std::string_view kind = kVolumeKindNames[std::size_t(volume.kind)];
        const std::string name = volume.id.empty() ? std::string(kind) : volume.id;
        const int mesh = glb.addMesh(name, {glb.primitiveOf(corners)});
        glb.addRoot(nodeOfDressing(name, volume.body, mesh, {}, {{"kind", tinygltf::Value(std::string(kind))}}));
    }
    return exportedFrom(glb);
}

} // namespace piton
