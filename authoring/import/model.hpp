// A level file as it stands, before any settings apply.
#pragma once
#include "authoring/bake/geometry.hpp"
#include "authoring/import/motion.hpp"
#include "formats/system.hpp"

#include <array>
#include <vector>

namespace piton {

/// Custom properties whose names start with "piton_", without that prefix. Of two with one name, the later counts.
using Properties = std::vector<std::pair<std::string, std::string>>;

/// Whether an import also reads what only the eye needs.
enum class Detail : std::uint8_t { Shape, Looks };

struct Texture {
    int width = 0; ///< 0 for one that is missing or cannot be read.
    int height = 0;
    std::vector<std::uint8_t> pixels; ///< Red, green, blue and alpha, from the top row down.
};

/// Each list has an item for each vertex, or is empty.
struct MeshLook {
    std::vector<Float3> normals;
    std::vector<std::array<float, 2>> uvs;
    std::vector<Float3> colours; ///< In linear light.
    int texture = -1;
    bool isUnlit = false;  ///< Its light is painted in.
    bool hasHoles = false; ///< Where its texture is clear, as in leaves.
};

struct Influence {
    std::uint32_t joint = 0; ///< Index into the skin's binds.
    float weight = 0;
};

struct Bind {
    std::size_t node = 0;
    Affine unbind; ///< From the mesh's space to the node's, as they were when it was bound.
};

/// How a mesh bends with its bones. It is empty for a mesh that does not.
struct MeshSkin {
    std::vector<Bind> binds;
    std::vector<Float3> bound;                      ///< Each vertex, as it was bound.
    std::vector<std::vector<Influence>> influences; ///< For each vertex.
};

struct ModelMesh {
    std::string name, material;
    std::vector<Float3> vertices;
    Float3 colour{0.5F, 0.5F, 0.5F};             ///< Its material's, in linear light; for pictures only.
    std::vector<std::uint32_t> triangles, lines; ///< Three and two indices each.
    Properties properties;                       ///< Its own and its material's.
    int bone = -1;                               ///< For a rigid part of a skinned mesh, the node that it moves with.
    MeshLook look;
    MeshSkin skin{};
};

struct ModelNode {
    std::string name;
    int parent = -1; ///< Always before its children.
    Affine local;    ///< At its first key, where it is animated.
    std::vector<std::uint32_t> meshes;
    Properties properties;
    Motion motion; ///< It has no keys where nothing moves.
    /// Another name that stored edits may have for it: the first word of an OBJ object's name.
    std::string formerName;
    bool isHidden = false; ///< The file says so, of this node and so of all below it.
    /// Where the file lists levels of detail: a number that they share, or -1; and this node's place, from the finest.
    int detailGroup = -1;
    int detail = 0;

    bool isAnimated() const { return !motion.positions.empty(); }
    /// An animation that ends where it began loops; another holds its last key.
    Affine localAt(double seconds) const;
    double animationSeconds() const { return isAnimated() ? motion.duration() : 0; }
};

struct Model {
    std::vector<ModelNode> nodes;
    std::vector<ModelMesh> meshes;
    Affine axes;                       ///< From the axes that the file states to Piton's. It has not been applied.
    bool rootIsScene = true;           ///< False where the first node is one that the artist made and named.
    bool idsArePaths = true;           ///< Whether nodes with one name are told apart by their parents' names.
    std::vector<std::string> files;    ///< All that were read: the level, its buffers and its materials.
    std::vector<std::string> warnings; ///< What the file asks for that is not honoured.
    std::vector<Texture> textures;

    /// Whether the file says that something other than +Y is up. Then `--up` has no say.
    bool statesOtherUp() const { return axes.y != kUp; }
};

/// The deepest that nodes may be nested.
inline constexpr std::size_t kDeepestNode = 1000;

/// From a file with Z up to Piton's axes.
inline constexpr Affine kFromZUp{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {}};

/// Gives a node the motion that one of the file's animations has for it, if that moves it and no earlier one did.
void offerMotion(ModelNode& node, Motion motion, const std::string& animation, std::vector<std::string>& warnings);

/// The error for a file that took its importer's process with it.
std::string importerCrashedOn(const Path& path);

bool isLevelFile(const Path& path);
/// "glb, gltf, ... or stl".
std::string levelExtensions();

/// In a process of its own, so that a file that crashes a library gives a FileError like any other.
Model readModel(const Path& path, Detail detail = Detail::Shape);
/// In this process.
Model readModelHere(const Path& path, Detail detail = Detail::Shape);

} // namespace piton
