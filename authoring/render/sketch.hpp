// What is drawn over a level, as coloured lines. `piton render` and the editor draw the same sketches.
#pragma once
#include "authoring/import/volumes.hpp"

namespace piton {

/// Red, green and blue from 0 to 1, as a screen shows them.
using Colour = Vec3;

struct Stroke {
    Vec3 a, b; ///< The ends. Where they are equal, it is a dot.
    Colour colour;
    float width = 1; ///< In pixels.
};
using Sketch = std::vector<Stroke>;

/// How one kind of anchor is drawn. The colours are Okabe and Ito's, which colour-blind people can tell apart.
struct Style {
    std::string_view label;
    Colour colour;
};
inline constexpr std::size_t kAnchorStyleCount = 7;
std::span<const Style> anchorStyles();
/// An index into `anchorStyles()`.
std::size_t styleOf(const AnchorDoc& anchor, const Profile& profile);

inline constexpr Colour kSkyColour{0.11, 0.13, 0.16}, kLinkColour{0.92, 0.92, 0.96}, kTraceColour{1, 0.25, 0.6},
    kRefusedColour{0.55, 0.12, 0.12};
/// The colour of a part of the level. Parts of a moving body are tinted blue.
Colour colourOf(const Part& part, bool isBody);

/// `pose` is where the anchor's body is.
void sketchAnchor(Sketch& sketch, const Curve& curve, const Transform& pose, Colour colour, float width,
                  bool withNormals);
/// A rope that has swung to these hands. Nothing for any other kind of anchor.
void sketchHeldRope(Sketch& sketch, const AnchorDoc& anchor, const Profile& profile, const Transform& pose,
                    const Vec3& hands);
/// A curved arrow from where the link starts to where it arrives.
void sketchLink(Sketch& sketch, const GraphDoc& graph, const LinkDoc& link, const Transform& pose, Colour colour);
/// `bow` is the offset of the arrow's middle from the straight line.
void sketchArrow(Sketch& sketch, Vec3 from, Vec3 to, Vec3 bow, Colour colour, float width);
void sketchBox(Sketch& sketch, const NoClimbBox& box, const Transform& pose, Colour colour, float width);
void sketchVolume(Sketch& sketch, const Volume& volume, Colour colour, float width);
void sketchCapsule(Sketch& sketch, Vec3 a, Vec3 b, double radius, Colour colour);

} // namespace piton
