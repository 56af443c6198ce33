#include "authoring/validate/finding.hpp"

#include <algorithm>

namespace piton {
namespace {

constexpr Severity kError = Severity::Error;
constexpr Severity kWarning = Severity::Warning;

/// One row for each Code, indexed by its value.
constexpr CodeInfo kCatalogue[] = {
    {"schema", kError, "An anchor or link is malformed.", "Bake again; make hand changes in the edits file."},
    {"duplicate-id", kError, "Two anchors have one id.", "Bake again, or rename one of them."},
    {"dangling-link", kError, "A link names an anchor that does not exist.", "Bake again."},
    {"unknown-body", kError, "An anchor is on a body that the graph or the level lacks.",
     "Bake again with the same --body flags."},
    {"floating-anchor", kError, "An anchor has no geometry under the hands.",
     "Move it onto the level, or add the missing mesh."},
    {"buried-anchor", kError, "An anchor is inside a solid.", "Move it out, or delete it."},
    {"no-room", kError, "A body fits nowhere along an anchor.",
     "Move or flip the anchor, or clear the space in front of it."},
    {"action-refused", kError, "A ledge lists an action that the rules allow nowhere along it.",
     "Take the action away, or change the level; `piton explain` gives the measurements."},
    {"action-partly-refused", kWarning, "A ledge lists an action that the rules refuse along part of it.",
     "Split the ledge there, or clear the obstacle."},
    {"stale-level", kError, "The level's geometry has changed since the bake.", "Bake again."},
    {"stale-edits", kError, "The edits have changed since the bake.", "Bake again."},
    {"stale-profile", kError, "The profile has changed since the bake.", "Bake again."},
    {"orphaned-edit", kWarning, "A hand edit no longer fits the level. It is kept.",
     "Move the edit to where it belongs now, or delete it."},
    {"level-warning", Severity::Note, "The import passed something over, or doubts the scale.", "Follow the message."},
    {"route-broken", kError, "A route that must be reachable is not.",
     "Close the gap that the message names, or change the route's expect."},
    {"route-open", kError, "A route that must be unreachable can be climbed.",
     "Remove an anchor or forbid a link on the way that the message lists."},
    {"route-end-adrift", kError, "An end of a route, or a start, is on no ground or anchor.",
     "Move it onto the ground."},
    {"out-of-reach", kWarning, "Nobody can get to these anchors from a start, and they are not out of bounds.",
     "Add a way there, or remove them."},
    {"no-way-back", kWarning, "A player can get here from a start, but not back to any.",
     "Add a way out, or block the way in."},
    {"play-failed", kError, "The bot could not make a move that the graph offers.",
     "Replay its scenario with `piton simulate`; `piton bake --prove` leaves such moves out."},
    {"invalid-edit", kError, "An entry of the edits is wrong. It is kept in the file.",
     "Correct it as the message says, or delete it."},
    {"out-of-bounds", kError, "A player can get from a start into a volume that is out of bounds.",
     "Bar the way in the level or, if the finding has a fix, run `piton validate --fix`."},
    {"fall-out-of-world", Severity::Note, "A player can get from a start to a fall with nothing to land on.",
     "Bar the way in the level or, if the finding has a fix, run `piton validate --fix`."},
    {"no-start", kError, "The level has bounds but no start, so no leak can be found.",
     "Add a start to the edits or, if it is in another tile, pass --world."},
    {"stuck", kWarning, "A player can get into a spot that no input gets them out of.",
     "Fill the crevice, or cover it with a mesh whose role is block."},
    {"through-level", kWarning, "A player can pass through a surface of the level.",
     "Replay its scenario. Give the body room where something presses it into the surface."},
    {"route-needs-gone", Severity::Note, "A route that must be reachable counts on a body being gone, such as a door.",
     "See that the game opens it, or animate it in the level."},
    {"route-needs-feat", kWarning,
     "A route that must be reachable has no plain way, though a skilled player gets there.",
     "Close the gap that the message names, or accept the feat in a baseline."},
    {"route-bypassed", kError, "A route with `only` has a way that misses one of its `via` points.",
     "Remove an anchor of that way, or move the point."},
    {"unseen-anchor", Severity::Note, "A placed anchor has nothing there that a player could see to grip.",
     "Model it, or add the meshes of `piton export --what holds` to the game."},
};
static_assert(std::size(kCatalogue) == std::size_t(Code::UnseenAnchor) + 1);

} // namespace

std::span<const CodeInfo> findingCatalogue() {
    return kCatalogue;
}

std::size_t countOf(std::span<const Finding> findings, Severity severity) {
    return std::size_t(
        std::count_if(findings.begin(), findings.end(), [&](const Finding& f) { return f.severity == severity; }));
}

} // namespace piton
