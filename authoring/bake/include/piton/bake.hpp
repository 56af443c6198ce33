// Baking in a game: triangles in, a graph out. Link Piton::bake, which needs nothing but the runtime.
// It is the baker that `piton bake` and the editor use, so the same triangles give the same anchors and links.
#pragma once
#include "piton/moves.hpp"

#include <functional>

namespace piton {

/// What the baker makes of a mesh. Every mesh is solid.
enum class MeshRole : std::uint8_t {
    Anchors,   ///< Its ledges, bars, pipes, beams and ladders are found.
    Block,     ///< It gets no anchors, and live probes do not offer its ledges either.
    Climbable, ///< As Anchors, and its bare surface can be climbed too.
};

/// One mesh, in metres with Y up. The baker only borrows its name and its arrays, for the length of the call.
struct BakeMesh {
    std::string_view name;                  ///< The ids of its anchors start with this.
    std::span<const float> positions;       ///< X, Y and Z of each vertex.
    std::span<const std::uint32_t> indices; ///< Three for each triangle, anticlockwise as seen from outside.
    Transform placement;                    ///< From the mesh to the level. For a body, where it rests.
    MeshRole role = MeshRole::Anchors;
    /// Empty for the still level. Else its anchors follow the body `bodyId(body, key)`, whose pose at rest is the
    /// `placement` of the first mesh with that name.
    std::string_view body;
};

/// A box with its sides along the level's axes.
struct BakeBounds {
    Vec3 low, high;
};

/// Calls `work` once for each index below `count`, on any threads, and returns when all calls have. `work` may start
/// such a loop again.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

struct BakeOptions {
    /// Anchors are made only within this box. Triangles outside it still block and support, so pass those that lie
    /// within about five metres of it too.
    std::optional<BakeBounds> bounds;
    /// Without one, the bake runs on the calling thread. The result is the same.
    ParallelFor parallelFor;
    /// A faster world to ask about the still level, in place of the baker's own. It must hold just the still meshes,
    /// and be safe to ask from all of `parallelFor`'s threads.
    const CollisionWorld* collision = nullptr;
    /// Called from any of those threads, with the fraction of a stage that is done.
    std::function<void(std::string_view stage, double fraction)> onProgress;
};

/// A graph for Scene::add. It reads no file and shares nothing, so it may run on any thread while the game goes on.
/// Bad input, such as an index out of range, gives nothing, and in `error` a sentence that names the mesh and the cure.
std::optional<Graph> bake(std::span<const BakeMesh> meshes, const Profile& profile, const BakeOptions& options = {},
                          std::string* error = nullptr);

/// The same as bytes for Graph::open, to store or send.
std::optional<std::vector<std::byte>> bakeCooked(std::span<const BakeMesh> meshes, const Profile& profile,
                                                 const BakeOptions& options = {}, std::string* error = nullptr);

/// A copy of all that `rebake` reads, so that the game may change its world while that runs.
struct BakeRegion {
    /// The graph to change. If another region of it was being baked when this one was gathered, put that one's result
    /// here, or its changes are lost.
    Graph graph;
    /// The rest is for Piton's own use, and is in the graph's own space.
    BakeBounds bounds;
    std::vector<Vec3> corners;
    Scene neighbours;
};

/// Copies the static level's triangles in and round a box of the world, for the graph `key`. Call it between steps. If
/// the scene has no such graph, it starts from an empty one for the context's profile. It gives nothing, and a sentence
/// in `error`, if the box is invalid or the collision world has no `gatherTriangles`.
std::optional<BakeRegion> gatherRegion(const Context& context, const BakeBounds& box, GraphKey key = 0,
                                       std::string* error = nullptr);

struct Rebaked {
    Graph graph; ///< For Scene::replace.
    /// A sentence for each hand edit that no longer fits, and was cut short or left out. The graph remembers such an
    /// edit, and a later `rebake` applies it again where it fits.
    std::vector<std::string> lostEdits;
};

/// Bakes the region again, on any thread. Anchors that still fit keep their ids, and ledges and links join across the
/// box's edge. Of the options, only `parallelFor` and `onProgress` count. It gives nothing, and a sentence in `error`,
/// if a triangle is invalid.
std::optional<Rebaked> rebake(const BakeRegion& region, const BakeOptions& options = {}, std::string* error = nullptr);

/// An anchor that a game makes in code. It is in the local space of its body, or of the graph's level.
struct NewAnchor {
    std::string id;
    std::string type = "ledge"; ///< The name of an AnchorType in the graph's profile.
    std::vector<Vec3> points;   ///< One for a point, two for a segment, more for a spline.
    Vec3 normal{0, 0, 1};       ///< Towards the character.
    Actions actions = kAllActions;
    std::string body; ///< The name of a moving body, or empty for the still level.
    std::vector<std::string> tags;
    std::string data; ///< JSON text, or empty.
};

/// A graph with one more anchor, for Scene::replace. Characters find the ways to and from it as they climb; a `rebake`
/// round it also gives it links, for AnchorSearch. Bad input gives nothing, and a sentence in `error`.
std::optional<Graph> addAnchor(const Graph& graph, const NewAnchor& anchor, std::string* error = nullptr);
/// A graph without this anchor and its links. If the baker found it, live probes and `rebake` leave its lip alone from
/// then on, as after a designer's `remove`. It also forgets an anchor that a `rebake` has left out.
std::optional<Graph> removeAnchor(const Graph& graph, std::string_view id, std::string* error = nullptr);

} // namespace piton
