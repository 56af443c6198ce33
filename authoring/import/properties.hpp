// Finding Piton's custom properties in the forms that modellers write.
#pragma once
#include "authoring/import/model.hpp"

namespace piton {

/// Whether the name starts with "piton_", in any letter case.
bool isPitonProperty(std::string_view name);
/// Adds the property if it is one of those.
void addProperty(Properties& properties, std::string_view name, std::string value);
/// Adds those among lines of `name = value`, as 3ds Max keeps its user properties.
void addPropertiesInText(Properties& properties, std::string_view lines);

} // namespace piton
