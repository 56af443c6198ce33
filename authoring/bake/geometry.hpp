// What the baker is given: triangles in metres with Y up, each body at rest, and the artist's marks on them.
#pragma once
#include "runtime/document/graph_doc.hpp"

namespace piton {

using Float3 = std::array<float, 3>;
inline Vec3 widened(const Float3& p) {
    return {p[0], p[1], p[2]};
}
inline Float3 narrowed(Vec3 p) {
    return {float(p.x), float(p.y), float(p.z)};
}

/// The properties that an artist set on a node. Its children inherit them, and may override them.
struct Marks {
    std::optional<Role> role;
    std::string type; ///< An anchor type, "none", or empty.
    std::optional<Actions> actions;
    std::vector<std::string> tags;
    std::vector<std::pair<std::string, std::string>> data; ///< Names, each with a value as JSON text.
    std::string dataJson;                                  ///< The same as one JSON object, or empty.
    bool isBody = false;                                   ///< Not inherited.
};

/// A triangle in floats, as a game's collision stores it.
struct Face {
    std::array<Float3, 3> corners;
    Triangle triangle() const { return {widened(corners[0]), widened(corners[1]), widened(corners[2])}; }
};

/// One mesh of one node.
struct Part {
    std::uint32_t node = 0;
    std::string name, mesh, material;
    Role role = Role::Anchors;
    bool isContext = false; ///< It belongs to no node of this level: solid, but with no anchors.
    Marks marks;
    Float3 colour{0.5F, 0.5F, 0.5F};
    bool isVolume = false; ///< It is an invisible wall of the edits, and not a neighbouring level.
};

/// An anchor that an artist placed in the file.
struct Marker {
    std::string id;
    Curve curve;
    Marks marks;
    std::size_t group = 0;
};

/// Faces that move together: the still level, which is always the first group, or one body.
struct Group {
    std::string body;
    std::uint32_t node = 0;
    Transform rest;
    std::vector<Face> faces;
    std::vector<std::uint32_t> partOf; ///< For each face.
};

struct Geometry {
    std::vector<Part> parts;
    std::vector<Group> groups;
    std::vector<Marker> markers;

    /// Null for a body that it does not have. The still level's name is empty.
    const Group* findGroup(std::string_view body) const;
};

/// Whether every corner is a number, and within the distance limit.
bool isWithinLimits(const Face& face);
/// Adds a face of that part, unless it has no area. Returns whether it did.
bool addFace(Group& group, const Face& face, std::uint32_t part);
/// Keeps only the first three copies of each face, for a mesh that was pasted many times in one place. More copies
/// change no answer and slow every probe. Fewer would change answers, since solids that share a face are told apart by
/// counting its copies.
void dropStackedFaces(Group& group);

} // namespace piton
