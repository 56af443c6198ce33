// A graph on its level, as a picture.
#pragma once
#include "authoring/render/canvas.hpp"
#include "authoring/simulate/trace.hpp"

namespace piton {

struct PictureOptions {
    Camera camera;
    double ceiling = 1e30;  ///< Nothing above it is drawn: for interiors.
    bool backFaces = false; ///< Without them, one looks into a room through its near wall.
    bool links = false;
    std::vector<TracedStep> trace;
    int mannequins = 0; ///< Along the trace, over the steps where the body is posed.
};

Image drawPicture(const Level& level, const GraphDoc& graph, const PictureOptions& options);
/// Each of the figures in a panel of its own, seen from close by.
Image drawStrip(const Level& level, const GraphDoc& graph, const PictureOptions& options);

/// What is worth framing: the anchors, rather than a floor that runs to the horizon.
Box interestingPart(const Level& level, const GraphDoc& graph);

} // namespace piton
