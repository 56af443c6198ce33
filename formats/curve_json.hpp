// An anchor's shape in a file.
#pragma once
#include "formats/json/reader.hpp"
#include "formats/json/writer.hpp"
#include "runtime/document/curve.hpp"

namespace piton {

/// These read and write the keys "shape", "points", "normals" and "closed" of an anchor.
Curve readCurve(const Json& anchor, double farthest = kFarthestPlace);
void addCurve(JsonObject& anchor, const Curve& curve);

} // namespace piton
