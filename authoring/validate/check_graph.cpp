#include "authoring/edits/edited_bake.hpp"
#include "authoring/validate/checks.hpp"

#include <unordered_set>

namespace piton {
namespace {

int lineOfEdit(const Edits& edits, const Orphan& orphan) {
    int line = 0;
    forEachList([&](std::string_view key, auto list) {
        if (key == orphan.list && orphan.index < (edits.*list).size()) line = (edits.*list)[orphan.index].line;
    });
    return line;
}

/// A reader's message without the "FILE: line N: " at its start, since a finding has fields for those.
std::string withoutFileAndLine(const std::string& message) {
    const std::size_t afterFile = message.find(": line ") + 2;
    return message.substr(message.find(": ", afterFile) + 2);
}

} // namespace

Finding locatedAt(Finding finding, const Tile& tile, const AnchorDoc& anchor) {
    finding.anchor = anchor.id;
    finding.file = tile.path;
    finding.line = anchor.line;
    if (!finding.at) finding.at = curveInLevel(tile.doc, anchor).points.front();
    for (const AddEdit& add : tile.recipe.edits.add)
        if (anchor.placed && (add.id == anchor.id || anchor.id.starts_with(add.id + "@"))) {
            finding.file = tile.recipe.editsPath;
            finding.line = add.line;
        }
    return finding;
}

std::vector<Finding> checkStructure(const Tile& tile) {
    std::vector<Finding> findings;
    for (const EntryFault& fault : tile.faults)
        findings.push_back({.code = Code::Schema,
                            .message = withoutFileAndLine(fault.message),
                            .file = tile.path,
                            .line = fault.line});
    std::unordered_set<std::string_view> ids;
    for (const AnchorDoc& anchor : tile.doc.anchors) {
        const auto isItsBody = [&](const BodyDoc& body) { return body.id == anchor.body; };
        if (!ids.insert(anchor.id).second)
            findings.push_back(
                locatedAt({Code::DuplicateId, "two anchors have the id '" + anchor.id + "'"}, tile, anchor));
        if (!anchor.body.empty() && (std::none_of(tile.doc.bodies.begin(), tile.doc.bodies.end(), isItsBody) ||
                                     !tile.terrain->worldOf(anchor.body)))
            findings.push_back(locatedAt(
                {Code::UnknownBody, "'" + anchor.id + "' is on the body '" + anchor.body + "', which does not exist"},
                tile, anchor));
    }
    for (const LinkDoc& link : tile.doc.links)
        for (const std::string* end : {&link.from, &link.to})
            if (!end->empty() && !ids.contains(*end))
                findings.push_back({.code = Code::DanglingLink,
                                    .message = "the " + link.label() + " names '" + *end + "', which is no anchor",
                                    .anchor = *end,
                                    .file = tile.path,
                                    .line = link.line});
    return findings;
}

std::vector<Finding> checkFreshness(const Tile& tile) {
    std::vector<Finding> findings;
    const auto stale = [&](Code code, const std::string& what) {
        findings.push_back({.code = code, .message = what, .file = tile.path, .line = 1});
    };
    Recipe recipe = tile.recipe;
    const std::string profileFile = recipe.settings().profile;
    const bool hasProfile = profileFile.empty() || std::filesystem::exists(profileFile);
    const Profile profile = hasProfile ? recipe.loadProfile() : tile.doc.profile;
    const LevelRecord& was = tile.doc.level;
    const LevelRecord now = recordOf(recipe, tile.terrain->level, profile, tile.path);
    // A graph that some other tool wrote has no hashes, so it is never reported as stale.
    if (!was.geometryHash.empty()) {
        if (was.geometryHash != now.geometryHash)
            stale(Code::StaleLevel, "'" + recipe.level.string() + "' has changed since this graph was baked");
        if (was.editsHash != now.editsHash)
            stale(Code::StaleEdits, "'" + recipe.editsPath.string() + "' has changed since this graph was baked");
        // Settings and clips that Piton has gained since the bake change the hash, though nobody changed the profile.
        ProfilePatch baked = patchOf(tile.doc.profile);
        for (const std::string& key : tile.doc.lackedKeys) baked.settings.erase(key);
        if (was.profileHash != now.profileHash && toJson(patched({}, baked), 1).text() != toJson(profile, 1).text())
            stale(Code::StaleProfile, "the profile " + (profileFile.empty() ? "" : "'" + profileFile + "' ") +
                                          "has changed since this graph was baked");
    }
    if (!hasProfile)
        findings.push_back({.code = Code::LevelWarning,
                            .message = "the profile '" + profileFile + "' is gone; the copy in the graph serves",
                            .file = tile.path,
                            .line = 1});
    for (const std::string& warning : tile.terrain->level.warnings)
        findings.push_back({.code = Code::LevelWarning, .message = warning, .file = recipe.level});
    return findings;
}

std::vector<Finding> checkEdits(const Tile& tile) {
    std::vector<Finding> findings;
    for (const InvalidEdit& invalid : invalidEdits(tile.recipe.edits))
        findings.push_back({.code = Code::InvalidEdit,
                            .message = invalid.message,
                            .file = tile.recipe.editsPath,
                            .line = invalid.line});
    for (const Orphan& orphan : tile.doc.orphans) {
        findings.push_back({.code = Code::OrphanedEdit,
                            .message = orphan.message,
                            .at = orphan.at,
                            .file = tile.recipe.editsPath,
                            .line = lineOfEdit(tile.recipe.edits, orphan)});
        if (const auto lost = lostFrameOf(tile.recipe.edits, orphan, tile.terrain->level))
            suggestRenaming(findings.back(), *lost, tile);
    }
    // The bake does not look at bounds, so it lists none among its orphans.
    for (const VolumeEdit& volume : tile.recipe.edits.volumes) {
        if (shapesBake(volume.kind) || volume.frame.isLevel() || !tile.terrain->level.nodesOf(volume.frame).empty())
            continue;
        findings.push_back({.code = Code::OrphanedEdit,
                            .message = "the volume '" + volume.box.id + "' is on '" + volume.frame.node +
                                       volume.frame.mesh + "', which the level no longer has",
                            .file = tile.recipe.editsPath,
                            .line = volume.line});
        suggestRenaming(findings.back(), volume.frame, tile);
    }
    return findings;
}

void suggestRenaming(Finding& finding, const EditFrame& lost, const Tile& tile) {
    finding.renaming = likelyRenaming(lost, tile.recipe.edits, *tile.terrain);
    if (finding.renaming) finding.message += "; it may be '" + finding.renaming->to + "' now";
}

} // namespace piton
