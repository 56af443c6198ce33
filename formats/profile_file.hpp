// Profiles in files: alone, inside a graph, or as a few keys in edits and scenarios.
#pragma once
#include "formats/json/reader.hpp"
#include "formats/json/writer.hpp"
#include "runtime/document/graph_doc.hpp"

#include <map>

namespace piton {

/// The limits of an anchor type's and a clip's values, for the reader and the schema. They are wide, and only there to
/// catch typing mistakes and wrong units.
inline constexpr double kLeastTypeSpeed = 0.01;
inline constexpr double kMostTypeSpeed = 100;
inline constexpr double kShortestClipSeconds = 0.05;
inline constexpr double kLongestClipSeconds = 15;

/// The parts of a profile that one file sets.
struct ProfilePatch {
    Overrides settings;
    std::vector<AnchorType> types;
    std::vector<Clip> clips;
    std::map<Cycle, std::string> animations{};
};

ProfilePatch readProfilePatch(const Json& json);
/// The same, where only settings are allowed, and no types or clips.
Overrides readOverrides(const Json& json);
/// Applies the patch. A type replaces the one with the same name, and a clip the one for the same move, types and
/// direction; others are added.
Profile patched(Profile profile, const ProfilePatch& patch);
/// The patch that gives this whole profile.
ProfilePatch patchOf(const Profile& profile);
/// Throws FileError, starting with `file`, if the settings contradict each other.
void requireSound(const Profile& profile, const std::string& file);

JsonObject toJson(const Clip& clip);
JsonObject toJson(const Overrides& overrides);
JsonObject toJson(const ProfilePatch& patch, int indent);
/// With every default written out.
JsonObject toJson(const Profile& profile, int indent);

} // namespace piton
