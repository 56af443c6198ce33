// The JSON Schemas of the file formats. They describe files as Piton writes them; its readers also take comments,
// trailing commas and any letter case. The copies in formats/schemas are made by `piton schema`.
#pragma once
#include "runtime/profile/names.hpp"

#include <string>

namespace piton {

inline constexpr auto kSchemaNames = wordList("graph", "edits", "profile", "scenario", "project", "baseline", "rig");

/// The schema's text; empty if the name is not in kSchemaNames.
std::string schemaOf(std::string_view name);

} // namespace piton
