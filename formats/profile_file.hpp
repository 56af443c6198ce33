// Profiles in files: alone, inside a graph, or as a few keys in edits and scenarios.
#pragma once
#include "formats/json/reader.hpp"
#include "formats/json/writer.hpp"
#include "runtime/document/graph_doc.hpp"

#include <map>

namespace piton {

/// What one file says of a profile.
struct ProfilePatch {
    Overrides settings;
    std::vector<AnchorType> types;
    std::vector<Clip> clips;
};

ProfilePatch readProfilePatch(const Json& json);
Overrides readOverrides(const Json& json);
/// A type replaces the one of its name, and a clip the one for the same move, types and direction.
Profile patched(Profile profile, const ProfilePatch& patch);
/// Throws where the keys make no sense together.
void requireSound(const Profile& profile, const std::string& file);

JsonObject toJson(const Overrides& overrides);
JsonObject toJson(const ProfilePatch& patch, int indent);
/// With every default written out.
JsonObject toJson(const Profile& profile, int indent);

} // namespace piton
