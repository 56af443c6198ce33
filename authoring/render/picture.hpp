// A graph on its level, as a picture.
#pragma once
#include "authoring/render/canvas.hpp"
#include "authoring/simulate/trace.hpp"

namespace piton {

struct PictureOptions {
    Camera camera;
    double ceiling = 1e30;  ///< Nothing above this height is drawn, so that interiors can be seen.
    bool backFaces = false; ///< When false, the camera sees into a room through its near wall.
    bool links = false;
    std::vector<TracedStep> trace;
    int figures = 0;                ///< How many to draw, spread over the trace's vaults, mantles and climbs.
    bool posesAll = false;          ///< Spreads them over all of the trace instead.
    const Avatar* avatar = nullptr; ///< Who the figures are, scaled to the profile.
    bool isAsTraced = true;         ///< Whether the trace was made with that character.
    std::optional<double>
        closeUp{}; ///< In a strip: shows this many metres round the hands, rather than the whole body.
};

Image drawPicture(const Level& level, const GraphDoc& graph, const PictureOptions& options);
/// A row of close-ups, one for each figure. Throws a FileError if the trace has no step to pose.
Image drawStrip(const Level& level, const GraphDoc& graph, const PictureOptions& options);

/// What is worth framing: the anchors, rather than a floor that runs to the horizon.
Box interestingPart(const Level& level, const GraphDoc& graph);

} // namespace piton
