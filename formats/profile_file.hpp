// Profiles in files: alone, inside a graph, or as a few keys in edits and scenarios.
#pragma once
#include "formats/json/reader.hpp"
#include "formats/json/writer.hpp"

#include <map>

namespace piton {

/// Figures by profile key. A flag is 0 or 1, and a choice its index.
using Overrides = std::map<std::string, double, std::less<>>;

/// What one file says of a profile.
struct ProfilePatch {
    Overrides figures;
    std::vector<AnchorType> types;
    std::vector<Clip> clips;
};

ProfilePatch readProfilePatch(const Json& json);
Overrides readOverrides(const Json& json);
/// A type replaces the one of its name, and a clip the one for the same move, types and direction.
Profile patched(Profile profile, const ProfilePatch& patch);
Tuning overridden(Tuning tuning, const Overrides& overrides);
/// Throws where the keys make no sense together.
void requireSound(const Profile& profile, const std::string& file);

JsonObject toJson(const Overrides& overrides);
JsonObject toJson(const ProfilePatch& patch, int indent);
/// With every default written out.
JsonObject toJson(const Profile& profile, int indent);

} // namespace piton
