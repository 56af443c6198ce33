// How a level file becomes triangles. Command-line flags and the edits, project and graph files all use this form.
#pragma once
#include "runtime/profile/names.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace piton {

/// What a mesh is to the baker: solid with anchors, solid without, not there at all, or solid with a climbable surface
/// too.
enum class Role : std::uint8_t { Anchors, Block, Ignore, Climbable };
inline constexpr auto kRoleNames = wordList("anchors", "block", "ignore", "climbable");

enum class UpAxis : std::uint8_t { Y, Z };
inline constexpr auto kUpAxisNames = wordList("y", "z");
inline constexpr double kSmallestScale = 1e-6, kLargestScale = 1e6;

/// A setting that is unset or empty is taken from the next source: see `over`.
struct ImportSettings {
    std::optional<double> scale;
    std::optional<UpAxis> up;
    std::string profile;                               ///< A path, from the file that holds these settings.
    std::vector<std::string> bodies, include, exclude; ///< Globs of node names.
    std::vector<std::string> context;                  ///< Paths of neighbouring levels, which block and support.

    /// These, with the gaps filled from `fallback`.
    ImportSettings over(const ImportSettings& fallback) const;
    /// A copy in which each path has been passed through `change`.
    ImportSettings withPaths(const std::function<std::string(const std::string&)>& change) const;
    friend bool operator==(const ImportSettings&, const ImportSettings&) = default;
};

} // namespace piton
