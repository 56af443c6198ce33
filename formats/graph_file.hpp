// The graph as NAME.piton.json.
#pragma once
#include "formats/curve_json.hpp"
#include "formats/import_settings.hpp"
#include "formats/profile_file.hpp"

namespace piton {

inline constexpr int kNewestGraphVersion = 2;

/// A malformed anchor or link that was skipped.
struct EntryFault {
    int line = 0;
    std::string message;
};

/// Throws FileError for a malformed file. If `faults` is given, a malformed anchor or link is listed there and skipped.
GraphDoc readGraph(const JsonFile& file, std::vector<EntryFault>* faults = nullptr);
std::string writeGraph(const GraphDoc& graph);
/// Calls `work` for each index below `count`, on any threads.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;
std::string writeGraph(const GraphDoc& graph, const ForEach& forEach);

LevelRecord readLevelRecord(const Json& json);
JsonObject toJson(const LevelRecord& level);
JsonObject toJson(const AnchorDoc& anchor);
JsonObject toJson(const LinkDoc& link);

Actions readActions(const Json& json);
std::vector<std::string_view> actionNames(Actions actions);
/// The profile's own spelling of the type that `json` names.
std::string readTypeName(const Json& json, const Profile& profile);

} // namespace piton
