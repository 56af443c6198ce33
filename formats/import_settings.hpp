// How a level file becomes triangles. Flags, edits, project and graph all say it in this form.
#pragma once
#include "formats/json/reader.hpp"
#include "formats/json/writer.hpp"
#include "runtime/profile/names.hpp"

namespace piton {

enum class UpAxis : std::uint8_t { Y, Z };
inline constexpr auto kUpAxisNames = wordList("y", "z");
inline constexpr double kSmallestScale = 1e-6, kLargestScale = 1e6;

/// What is left out is left to the next source in line.
struct ImportSettings {
    std::optional<double> scale;
    std::optional<UpAxis> up;
    std::string profile;                               ///< A path, from the file that holds these settings.
    std::vector<std::string> bodies, include, exclude; ///< Globs of node names.
    std::vector<std::string> context;                  ///< Paths of neighbouring levels, which block and support.

    /// These, with the gaps filled from `fallback`.
    ImportSettings over(const ImportSettings& fallback) const;
    /// With its paths changed.
    ImportSettings withPaths(const std::function<std::string(const std::string&)>& change) const;
    friend bool operator==(const ImportSettings&, const ImportSettings&) = default;
};

/// Reads and writes only its own keys of the object.
ImportSettings readImportSettings(const Json& json);
JsonObject& addImportSettings(JsonObject& json, const ImportSettings& settings);

} // namespace piton
