// What `validate` can find. The one catalogue behind the text, JSON, SARIF and JUnit reports, and docs/findings.md.
#pragma once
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
};

struct CodeInfo {
    std::string_view name;
    Severity severity;
    std::string_view meaning, cure;
};
std::span<const CodeInfo> findingCatalogue();
inline const CodeInfo& infoOf(Code code) {
    return findingCatalogue()[std::size_t(code)];
}

struct Finding {
    Code code = Code::Schema;
    std::string message;
    std::string anchor;
    std::optional<Vec3> at; ///< In level space.
    Path file;
    int line = 0;
    Path graph; ///< The one that was being checked; `file` may be its edits.
    Severity severity = infoOf(code).severity;
    Path scenario; ///< Replays a failed play.
};

std::size_t countOf(std::span<const Finding> findings, Severity severity);

} // namespace piton
