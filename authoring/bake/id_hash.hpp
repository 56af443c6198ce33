// The hash in a baked anchor's id.
#pragma once
#include "piton/math.hpp"

#include <string>

namespace piton {

/// Eight hexadecimal digits. Stored edits name anchors by them, so this must never change.
std::string hashForId(const Vec3& place, const Vec3& facing);

} // namespace piton
