// Changing one value of a file that somebody keeps by hand, and leaving its comments and layout alone.
#pragma once
#include "formats/json/outline.hpp"

namespace piton {

/// `text` must be valid JSON, and `path` must end in an object or a list of it. `value` is JSON text. It replaces the
/// member or item `key`, or is added at the end if there is none.
std::string withJsonValue(std::string text, const JsonPath& path, const std::string& key, const std::string& value);

} // namespace piton
