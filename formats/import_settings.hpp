// Import settings in a file.
#pragma once
#include "formats/json/reader.hpp"
#include "formats/json/writer.hpp"
#include "runtime/document/import_settings.hpp"

namespace piton {

/// These read and write only the import keys; the object may have others.
ImportSettings readImportSettings(const Json& json);
JsonObject& addImportSettings(JsonObject& json, const ImportSettings& settings);

} // namespace piton
