// Import settings in a file.
#pragma once
#include "formats/json/reader.hpp"
#include "formats/json/writer.hpp"
#include "runtime/document/import_settings.hpp"

namespace piton {

/// Reads and writes only its own keys of the object.
ImportSettings readImportSettings(const Json& json);
JsonObject& addImportSettings(JsonObject& json, const ImportSettings& settings);

} // namespace piton
