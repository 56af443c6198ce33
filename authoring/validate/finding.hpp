// What `validate` can find. The one catalogue behind the text, JSON, SARIF and JUnit reports, and docs/findings.md.
#pragma once
#include "authoring/edits/renamed.hpp"
#include "authoring/routes/way_step.hpp"
#include "formats/scenario_file.hpp"
#include "formats/system.hpp"
#include "runtime/profile/names.hpp"

#include <optional>
#include <vector>

namespace piton {

enum class Severity : std::uint8_t { Error, Warning, Note, Off };
inline constexpr auto kSeverityNames = wordList("error", "warning", "note", "off");

/// Users' baselines and flags hold these codes, so they never change.
enum class Code : std::uint8_t {
    Schema,
    DuplicateId,
    DanglingLink,
    UnknownBody,
    FloatingAnchor,
    BuriedAnchor,
    NoRoom,
    ActionRefused,
    ActionPartlyRefused,
    StaleLevel,
    StaleEdits,
    StaleProfile,
    OrphanedEdit,
    LevelWarning,
    RouteBroken,
    RouteOpen,
    RouteEndAdrift,
    OutOfReach,
    NoWayBack,
    PlayFailed,
    InvalidEdit,
    OutOfBounds,
    FallOutOfWorld,
    NoStart,
    Stuck,
    ThroughLevel,
    RouteNeedsGone,
    RouteNeedsFeat,
    RouteBypassed,
    UnseenAnchor,
};

struct CodeInfo {
    std::string_view name;
    Severity severity; ///< The default; a Policy may change it.
    std::string_view meaning;
    std::string_view cure; ///< What the user can do about it.
};
std::span<const CodeInfo> findingCatalogue();
inline const CodeInfo& infoOf(Code code) {
    return findingCatalogue()[std::size_t(code)];
}

/// Entries to append to an edits file. A bake with them has been searched, and no longer has the finding.
struct Cure {
    Path file;
    Edits entries;
    std::string summary; ///< Such as "remove 4.2 m of 'Wall.3f2a'".
};

struct Finding {
    Code code = Code::Schema;
    std::string message;
    std::string anchor;     ///< Its id; empty if the finding is not about an anchor.
    std::optional<Vec3> at; ///< In level space.
    Path file;              ///< The file to look at: the graph, its edits or the level.
    int line = 0;           ///< Counted from 1; 0 if there is none.
    Path graph;             ///< The graph that was being checked.
    Severity severity = infoOf(code).severity;
    std::shared_ptr<const Scenario> run; ///< Replays its way, or a failed play.
    Path scenario;                       ///< Where that has been saved.
    std::vector<WayStep> way;
    std::shared_ptr<const Cure> cure;
    std::optional<Renaming> renaming;       ///< A guess, so it is no cure.
    std::vector<std::string> moreAnchors{}; ///< Those that it is about besides `anchor`.
};

/// Makes one finding of those about single anchors that have one cause and lie together.
std::vector<Finding> groupedByPlace(const std::vector<Finding>& findings);

std::size_t countOf(std::span<const Finding> findings, Severity severity);

} // namespace piton
